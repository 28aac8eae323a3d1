import pytest

from dicecam.core.events import PlayerJoined, Redone, Undone
from dicecam.games.bowling.events import BowlingStarted
from dicecam.games.spelling.events import SpellingStarted
from dicecam.store import StoreError
from dicecam.store.players import Player
from scoring.spell import SpellRules
from tests.dicecam.playing import play_stored


def test_merging_two_spellings_gives_one_player_all_the_games(store):
    zoe, zoey, bob = store.players.ids(["Zoë", "Zoey", "Bob"])
    own = SpellRules(dice=8)
    store.players.set_badge(zoey, 4)
    play_stored(store, store.games.start(SpellingStarted((zoe,), rounds=1)), 5)
    words = play_stored(store, store.games.start(SpellingStarted((bob, zoey), new_spellers={zoey: own})), 1, 2)
    pins = play_stored(store, store.games.start(BowlingStarted((bob,))), 2, PlayerJoined(zoey), Undone())
    store.players.merge(zoey, zoe)

    assert store.players.all() == [Player(bob, "Bob"), Player(zoe, "Zoë", 4)]
    seat = store.games.get(words.id).seat(zoe)
    assert (seat.name, seat.scores, seat.rules) == ("Zoë", (2,), own)
    assert [(result.player, result.name) for result in store.games.history()[1].results] == [(zoe, "Zoë"), (bob, "Bob")]
    rejoined = play_stored(store, store.games.get(pins.id), Redone())
    assert (rejoined.seats[1].player, rejoined.seats[0].pad.rolls) == (zoe, (2,))


@pytest.mark.parametrize("undone", [False, True])
def test_two_who_shared_a_game_are_not_merged(store, undone):
    ann, anne = store.players.ids(["Ann", "Anne"])
    play_stored(store, store.games.start(BowlingStarted((ann,))), PlayerJoined(anne), *[Undone()] * undone)
    before = store.players.all(), store.games.history(), store.revision()
    with pytest.raises(StoreError, match="both in game 1"):
        store.players.merge(anne, ann)
    assert (store.players.all(), store.games.history(), store.revision()) == before
