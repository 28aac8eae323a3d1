from itertools import product
from math import comb, prod

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.odds import DICE, largest_miss
from scoring.bowling import Pad
from scoring.errors import InvalidOption
from scoring.odds import DiceChances, final_scores, lead_history, odds
from scoring.ranking import winners
from scoring.rolls import parse_rolls
from tests.scoring.strategies import pads

FAIR = DiceChances()
SEVEN_FRAMES = "8/ X 81 X X 7/ X "


def endings(pad):
    """The chance of each final score, by making every roll that is left."""
    if pad.finished:
        return np.eye(1, 301, pad.total)[0]
    up = pad.standing
    return sum(comb(up, down) * 5**down / 6**up * endings(pad.roll(down)) for down in range(up + 1))


def test_the_figures_for_one_pin_face_in_six():
    assert round(odds([Pad()], FAIR)[0].expected) == 165
    assert final_scores(Pad(), FAIR)[300] == pytest.approx(((5 / 6) ** 10) ** 12, rel=1e-9, abs=0)


@pytest.mark.parametrize(
    "rest", ["X 8", "X X", "X 9/", "9- 9-", "X X X", "X X X7", "X X XX", "X 7/ -", "X X 7/", "X X 72"]
)
def test_the_last_rolls_equal_trying_every_one(rest):
    pad = parse_rolls(SEVEN_FRAMES + rest).pad
    assert final_scores(pad, FAIR) == pytest.approx(endings(pad), abs=1e-12)


def test_ties_are_shared_exactly():
    table = [parse_rolls(SEVEN_FRAMES + "X 53 " + tenth).pad for tenth in ("X8", "X7", "9/", "X81")]
    finals = [endings(pad) for pad in table]
    shares = [0.0] * len(table)
    for totals in product(*map(np.flatnonzero, finals)):
        chance = prod(final[total] for final, total in zip(finals, totals, strict=True))
        for winner in winners(totals):
            shares[winner] += chance / len(winners(totals))
    assert [player.win for player in odds(table, FAIR)] == pytest.approx(shares, abs=1e-12)


@pytest.mark.parametrize("name", DICE)
def test_the_odds_agree_with_throwing_dice(name):
    table = [parse_rolls(SEVEN_FRAMES).pad, parse_rolls(SEVEN_FRAMES + "9/").pad]
    assert largest_miss(table, DICE[name], games=400, seed=0) < 3.5


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.lists(pads(), min_size=1, max_size=8), st.sampled_from(list(DICE.values())))
def test_the_chances_sum_to_one_and_scores_lie_between_earned_and_highest(table, dice):
    players = odds(table, dice)
    assert sum(player.win for player in players) == pytest.approx(1, abs=1e-9)
    for pad, player in zip(table, players, strict=True):
        assert pad.earned - 1e-9 <= player.expected <= player.highest + 1e-9
        assert np.flatnonzero(final_scores(pad, dice))[-1] == player.highest


def test_forty_equal_players_have_equal_chances():
    assert [player.win for player in odds([Pad((9, 1))] * 40, FAIR)] == pytest.approx([1 / 40] * 40)


def test_a_finished_game_is_certain():
    table = [parse_rolls(rolls * 10).pad for rolls in ("9- ", "81 ", "71 ")]
    assert [player.win for player in odds(table, FAIR)] == pytest.approx([0.5, 0.5, 0])


def test_a_result_is_settled_only_when_no_rolls_can_change_it():
    leader, trailer = parse_rolls("9- " * 10).pad, parse_rolls("-- " * 7).pad
    assert [player.settled for player in odds([leader, trailer.roll(0)], FAIR)] == [True, True]
    assert [player.settled for player in odds([leader, trailer], FAIR)] == [False, False]


def test_nobody_playing():
    assert odds([], FAIR) == ()


def test_the_lead_at_the_start_after_each_frame_and_now():
    table = [parse_rolls("X -- X").pad, parse_rolls("9- X").pad]
    start, first, second, now = lead_history(table, FAIR)
    assert start == pytest.approx((0.5, 0.5))
    assert first[0] > 0.5 > second[0]
    assert now == pytest.approx(tuple(player.win for player in odds(table, FAIR)))
    assert len(lead_history([Pad(), Pad()], FAIR)) == 1
    assert len(lead_history([Pad((10,) * 12)], FAIR)) == 11


@pytest.mark.parametrize("option", [{"pin": 0}, {"pin": 1}, {"strike_dice": 11}, {"pin": 0.9, "spare_dice": 1}])
def test_impossible_dice(option):
    with pytest.raises(InvalidOption):
        DiceChances(**option)
