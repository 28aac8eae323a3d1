from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from benchmarks import kills
from dicecam.core.events import PlayerJoined, Undone
from dicecam.games import REGISTRY
from dicecam.games.bowling.events import BowlingStarted, Rolled
from dicecam.games.spelling.events import SpellingStarted, Spilled
from dicecam.store import StaleMove, Store
from dicecam.store.errors import BadName, NotFound
from scoring.errors import ScoringError
from tests.dicecam.playing import ODD_NAMES, RULEBOOK, layout, marked, play_stored


@pytest.fixture
def game(store):
    return store.games.start(BowlingStarted(store.players.ids(["Ann", "Bob"])))


def test_a_restarted_app_resumes_where_it_was_timer_and_all(store, clock):
    game = store.games.start(SpellingStarted(store.players.ids(["Ann"])))
    game = play_stored(store, game, layout("CAT"), 7, Undone(), Spilled(1))
    clock.now += 25
    with Store(REGISTRY, store.folder) as again:
        assert again.games.get(game.id) == game
        assert again.games.get(game.id).timer.left(clock.now) == 35


def test_commits_are_durable(store):
    with store.database.reading() as connection:
        modes = [connection.execute(f"PRAGMA {name}").fetchone()[0] for name in ("journal_mode", "synchronous")]
    assert modes == ["wal", 2]


def test_a_double_tap_makes_one_move_and_a_different_one_is_refused(store, game):
    first = store.games.play(game, Rolled(1, 3))
    assert store.games.play(game, Rolled(1, 3, ("pin",) * 7 + ("blank",) * 3, "photo")) == first
    with pytest.raises(StaleMove):
        store.games.play(game, Rolled(1, 4))
    store.games.play(first, Undone())
    with pytest.raises(StaleMove):
        store.games.play(game, Rolled(1, 3))


def test_devices_at_once_make_one_move(store, game):
    together = Barrier(6)

    def tap(pins):
        with Store(REGISTRY, store.folder) as own:
            together.wait(30)
            try:
                return own.games.play(game, Rolled(1, pins)).seats[0].pad.rolls
            except StaleMove:
                return None

    with ThreadPoolExecutor(6) as pool:
        entered = [rolls for rolls in pool.map(tap, range(6)) if rolls]
    assert entered == [store.games.get(game.id).seats[0].pad.rolls]


def test_a_double_tap_on_start_makes_one_game(store, game, clock):
    clock.now += 60
    assert store.games.start(BowlingStarted((1, 2))) == game
    clock.now += 24 * 3600
    assert store.games.start(BowlingStarted((1, 2))).id != game.id


def test_a_refused_move_or_start_leaves_no_trace(store, game):
    revision = store.revision()
    with pytest.raises(ScoringError):
        store.games.play(game, Rolled(1, 11), marked())
    with pytest.raises(ScoringError):
        store.games.start(BowlingStarted(()))
    assert (store.revision(), store.games.get(game.id), len(store.games.history())) == (revision, game, 1)


def test_two_games_go_on_at_once(store, game, clock):
    other = store.games.start(BowlingStarted((2,)))
    clock.now += 1
    play_stored(store, game, 4)
    assert [summary.id for summary in store.games.running()] == [game.id, other.id]
    play_stored(store, other, *RULEBOOK)
    assert [summary.id for summary in store.games.running()] == [game.id]
    assert [summary.results[0].points for summary in store.games.history()] == [196, 4]


def test_the_revision_shows_another_processs_changes_and_only_changes(store, game):
    store.settings.set("caller", True)
    before = store.revision()
    store.settings.set("caller", True)
    store.players.ids(["ann"])
    assert store.revision() == before
    store.games.get(game.id)
    with Store(REGISTRY, store.folder) as other:
        other.games.play(game, Rolled(1, 3))
        other.players.rename(1, "Anna")
    assert store.revision() > before
    assert (store.games.get(game.id).current.name, store.games.get(game.id).dice_to_roll) == ("Anna", 7)


def test_a_deleted_game_is_gone_with_its_photos(store, game):
    game = store.games.play(game, Rolled(1, 3), marked())
    store.games.delete(game.id)
    assert (store.games.history(), store.photos.bytes_used()) == ([], 0)
    assert store.games.start(BowlingStarted((1,))).id != game.id
    with pytest.raises(NotFound):
        store.games.play(game, Rolled(1, 3))


def test_players_are_remembered_whatever_their_names(store):
    ids = store.players.ids(ODD_NAMES)
    assert {player.name for player in store.players.all()} == set(ODD_NAMES)
    assert store.players.ids(["  zoe\u0308   ÅNGSTRÖM\x00\n"]) == (ids[2],)


@pytest.mark.parametrize("name", ["", " \t", "x" * 201, "BOB"])
def test_names_that_cannot_be_used(store, game, name):
    with pytest.raises(BadName):
        store.players.rename(1, name)


def test_a_deleted_player_is_forgotten_and_the_others_keep_their_games(store, game):
    play_stored(store, game, 10, 3)
    play_stored(store, store.games.start(BowlingStarted((2,))), 5)
    store.players.delete(2)
    (summary,) = store.games.history()
    assert [(result.name, result.points) for result in summary.results] == [("Ann", 10), ("Former player 2", 3)]
    assert store.games.get(game.id).current.name == "Ann"
    assert [player.name for player in store.players.all()] == ["Ann"]
    (new_bob,) = store.players.ids(["Bob"])
    assert len(store.games.play(store.games.get(game.id), PlayerJoined(new_bob)).seats) == 3
    store.players.rename(new_bob, "Rob")
    store.close()
    assert b"Bob" not in store.database.path.read_bytes()


def test_settings_keep_their_type(store):
    store.settings.set("odds", False)
    store.settings.set("chance", 1)
    assert [store.settings.get("odds", True), store.settings.get("chance", 0.5)] == [False, 1.0]
    assert [store.settings.get("odds", "on"), store.settings.get("unset", 3)] == ["on", 3]


def test_house_words_advise_from_now_on_and_rescore_nothing(store):
    words = store.house_words
    assert (store.word_check(None)("CAT"), store.word_check(None)("ZZAP")) == (True, False)
    words.add(" zzap ")
    game = play_stored(store, store.games.start(SpellingStarted(store.players.ids(["Ann"]))), layout("ZZAP"))
    assert (words.all(), store.word_check(None)("ZZAP")) == (["ZZAP"], True)
    words.remove("zzap")
    with Store(REGISTRY, store.folder) as again:
        assert (again.house_words.all(), again.games.get(game.id).seats[0].points) == ([], 8 - 18)
    with pytest.raises(BadName, match="A to Z"):
        words.add("<b>")


def test_killing_the_writer_loses_no_confirmed_move_and_leaves_no_half_move(tmp_path):
    outcome = kills.kill_and_check(tmp_path, 4)
    assert (outcome.faults, len(outcome.confirmed) >= 4) == ([], True)
    # The check itself must be able to see a loss.
    with Store(REGISTRY, tmp_path) as store, store.database.writing() as connection:
        connection.execute("DELETE FROM events WHERE game = 1 AND version > 1")
    assert "game 1, move 2: lost" in kills.faults(tmp_path, outcome.confirmed)


def test_a_key_starts_one_game_however_late_it_comes_again(store, clock):
    start = BowlingStarted(store.players.ids(["Ann"]))
    game = play_stored(store, store.games.start(start, key="rematch"), 7)
    clock.now += 3600
    assert store.games.start(start, key="rematch") == game
    assert store.games.start(start, key="another").id == game.id + 1


def test_live_state_and_waiting_photos_last_as_long_as_their_game(store):
    game = store.games.start(BowlingStarted(store.players.ids(["Ann"])))
    first, second = (store.waiting_photos.add(game.id, name, name.encode()) for name in ("one", "two"))
    store.waiting_photos.remove(first)
    revision = store.revision()
    store.live_states.put(game.id, "old")
    store.live_states.put(game.id, "new")
    assert (store.live_states.get(game.id), store.revision()) == ("new", revision)
    assert [photo.name for photo in store.waiting_photos.of(game.id)] == ["two"]
    assert store.waiting_photos.get(second) == b"two"
    store.games.delete(game.id)
    store.live_states.put(game.id, "late")
    assert (store.live_states.get(game.id), store.waiting_photos.get(second)) == (None, None)
