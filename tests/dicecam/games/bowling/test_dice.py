import pytest

from dicecam.core.events import Undone
from dicecam.core.summary import SAMPLE_PLAYER
from dicecam.games.bowling.dice import Make, all_checks, chances_of, check_of, make_of, set_figure
from dicecam.games.bowling.events import BowlingStarted, Rolled
from scoring.bowling_dice import BowlingDice
from scoring.fairness import Tally
from scoring.odds import DiceChances
from tests.dicecam.playing import play_stored

A_THIRD_PINS = (7, 2, 6, 3) * 5


def bowl(store, *rolls, dice_set=None, **dice):
    game = store.games.start(BowlingStarted(store.players.ids(["Ann"]), BowlingDice(**dice), dice_set=dice_set))
    return play_stored(store, game, *rolls)


def chances(store, game):
    return chances_of(store, check_of(store, game))


def test_the_odds_follow_the_edition(store):
    assert chances(store, bowl(store, 8)) == DiceChances(1 / 6)
    assert chances(store, bowl(store, 8, edition="pips", pin_faces=(1, 6))) == DiceChances(2 / 6)
    assert chances(store, bowl(store, 8, edition="marked", idle_marks_stand=True)) == DiceChances(1 / 6, 1, 1, True)


def test_the_host_describes_each_set(store):
    set_figure(store, "Old", "pin_faces", 2)
    set_figure(store, "Old", "spare_dice", 3)
    assert chances(store, bowl(store, 8, dice_set="Old", edition="marked")) == DiceChances(2 / 6, 1, 3)
    assert chances(store, bowl(store, 8)) == DiceChances(1 / 6)


def test_a_stored_figure_out_of_range_is_brought_within_it(store):
    set_figure(store, None, "pin_faces", 9)
    set_figure(store, None, "strike_dice", -1)
    assert make_of(store, None) == Make(pin_faces=3, strike_dice=0)


def test_the_rolls_overrule_one_in_six_for_their_own_set_only(store):
    game = bowl(store, *A_THIRD_PINS, dice_set="Old")
    assert check_of(store, game).result.verdict == "too many pins"
    assert chances(store, game).pin == pytest.approx(1 / 3, abs=0.01)
    assert chances(store, bowl(store, 8)).pin == 1 / 6
    assert [(check.dice_set, check.result.tally) for check in all_checks(store)] == [
        (None, Tally(10, 2)),
        ("Old", Tally(135, 45)),
    ]
    set_figure(store, "Old", "pin_faces", 2)
    assert check_of(store, game).result.verdict == "too few"


def test_sample_games_are_not_checked(store):
    play_stored(store, store.games.start(BowlingStarted(store.players.ids([SAMPLE_PLAYER]))), 8)
    assert all_checks(store) == []


def test_an_undone_roll_is_not_counted(store):
    game = bowl(store, 8, 1)
    assert check_of(store, game).result.tally == Tally(12, 3)
    assert check_of(store, play_stored(store, game, Undone())).result.tally == Tally(10, 2)


@pytest.mark.parametrize("edition", ["pins", "marked"])
def test_dice_that_never_fall_still_have_odds(store, edition):
    (ann,) = store.players.ids(["Ann"])
    game = bowl(store, *[Rolled(ann, 0, ("pin",) * 10)] * 12, edition=edition)
    assert 0.6 < chances(store, game).pin < 1
