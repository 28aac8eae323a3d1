import json
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings

from scoring.bowling import OPEN, Pad
from scoring.errors import GameOver, NegativePins, TooManyPins
from scoring.ranking import places, winners
from scoring.rolls import parse_rolls
from tests.scoring.strategies import pads

EXERCISM = Path(__file__).parents[3] / "shared" / "exercism" / "bowling.json"
NINE_EMPTY_FRAMES = (0,) * 18


def exercism_cases():
    if not EXERCISM.exists():
        return [pytest.param(None, marks=pytest.mark.skip(reason=f"exercism's cases are not at {EXERCISM}"))]
    cases = json.loads(EXERCISM.read_text(encoding="utf-8"))["cases"]
    return [pytest.param(case, id=case["description"]) for case in cases]


@pytest.mark.parametrize("case", exercism_cases())
def test_exercism(case):
    pad, expected = Pad(tuple(case["input"]["previousRolls"])), case["expected"]
    if case["property"] == "roll":
        errors = {"Negative": NegativePins, "Pin": TooManyPins, "Cannot": GameOver}
        with pytest.raises(errors[expected["error"].split()[0]]):
            pad.roll(case["input"]["roll"])
    elif isinstance(expected, int):
        assert (pad.finished, pad.total) == (True, expected)
    else:
        assert not pad.finished
        assert pad.running_totals[-1] is None


def test_the_rulebooks_game():
    pad = Pad((8, 2, 10, 8, 1, 10, 10, 7, 3, 10, 10, 5, 3, 10, 10, 10))
    assert pad.running_totals == (20, 39, 48, 75, 95, 115, 140, 158, 166, 196)
    assert ["".join(frame.marks) for frame in pad.frames] == ["/", "X", OPEN, "X", "X", "/", "X", "X", OPEN, "XXX"]


@pytest.mark.parametrize(
    ("rolls", "totals", "earned"),
    [
        ("", [], 0),
        ("7", [], 7),
        ("72", [9], 9),
        ("7/", [], 10),
        ("7/ 4", [14], 18),
        ("X X", [], 30),
        ("X X 7", [27], 51),
        ("X X 72", [27, 46, 55], 55),
    ],
)
def test_a_total_waits_for_its_bonus_but_what_is_earned_does_not(rolls, totals, earned):
    pad = parse_rolls(rolls).pad
    assert list(pad.running_totals) == totals + [None] * (10 - len(totals))
    assert (pad.total, pad.earned) == (max(totals, default=0), earned)


@pytest.mark.parametrize(
    ("tenth", "standing", "fresh", "marks"),
    [
        ((), 10, True, ""),
        ((0,), 10, False, ""),
        ((7,), 3, False, ""),
        ((7, 2), 0, False, OPEN),
        ((7, 3), 10, True, "/"),
        ((7, 3, 4), 0, False, "/"),
        ((0, 10, 10), 0, False, "/X"),
        ((10,), 10, True, "X"),
        ((10, 7), 3, False, "X"),
        ((10, 7, 2), 0, False, "X" + OPEN),
        ((10, 0, 10), 0, False, "X/"),
        ((10, 10), 10, True, "XX"),
    ],
)
def test_the_tenth_frame(tenth, standing, fresh, marks):
    pad = Pad(NINE_EMPTY_FRAMES + tenth)
    assert (pad.standing, pad.fresh_rack, "".join(pad.frame.marks)) == (standing, fresh, marks)
    assert pad.finished == (standing == 0)


@pytest.mark.parametrize(
    ("rolls", "error"),
    [((-1,), NegativePins), ((11,), TooManyPins), ((6, 5), TooManyPins), ((0,) * 21, GameOver), ((10,) * 13, GameOver)],
)
def test_an_impossible_pad_cannot_be_made(rolls, error):
    with pytest.raises(error):
        Pad(rolls)


def ways_to_finish_frame(pad, number):
    if pad.frames[number - 1].finished:
        return [pad]
    return [done for pins in range(pad.standing + 1) for done in ways_to_finish_frame(pad.roll(pins), number)]


def test_there_are_241_tenth_frames():
    assert len(ways_to_finish_frame(Pad(NINE_EMPTY_FRAMES), 10)) == 241


def test_the_number_of_different_games_and_of_those_that_score_290_and_280():
    # Games whose frames await the same bonuses go on alike, so one pad stands for them all.
    games = [(Pad(), Counter({0: 1}))]
    for number in range(1, 11):
        merged = {}
        for pad, scores in games:
            for longer in ways_to_finish_frame(pad, number):
                waiting = tuple(frame.is_strike for frame in longer.frames[:number] if frame.score is None)
                counts = merged.setdefault(waiting, (longer, Counter()))[1]
                gain = longer.earned - pad.earned
                counts.update({score + gain: count for score, count in scores.items()})
        games = merged.values()
    ((_, scores),) = games
    assert scores.total() == 5_726_805_883_325_784_576
    assert (scores[300], scores[290], scores[280]) == (1, 11, 26)


@settings(derandomize=True, deadline=None)
@given(pads())
def test_the_highest_possible_score_is_that_of_clearing_every_rack(pad):
    best = pad
    while not best.finished:
        best = best.roll(best.standing)
    assert pad.total <= pad.earned <= pad.highest_possible == best.total


def test_ties_share_the_place_and_the_win():
    assert places([9, 12, 12, -3]) == (3, 1, 1, 4)
    assert winners([9, 12, 12, -3]) == (1, 2)
    assert winners([]) == ()
