import random

import pytest

from scoring.fairness import Tally, fairness


@pytest.mark.parametrize(
    ("throws", "pins", "verdict"),
    [
        (0, 0, "too few"),
        (30, 30, "too few"),
        (150, 25, "too few"),
        (150, 36, "too few"),
        (150, 60, "too many pins"),
        (150, 0, "too few pins"),
        (150, 150, "too many pins"),
        (600, 105, "fair"),
        (60_000, 10_900, "too many pins"),
    ],
)
def test_verdicts(throws, pins, verdict):
    check = fairness(Tally(throws, pins), 1 / 6)
    assert check.verdict == verdict
    assert 0 <= check.low <= (1 / 6 if check.observed is None else check.observed) <= check.high <= 1


def test_the_odds_keep_one_in_six_until_the_rolls_say_otherwise():
    assert fairness(Tally(600, 110), 1 / 6).pin_chance == 1 / 6
    assert fairness(Tally(600, 200), 1 / 6).pin_chance == pytest.approx(1 / 3, abs=0.001)
    assert 0 < fairness(Tally(600, 0), 1 / 6).pin_chance < 0.001


def checks_after_each_roll(chance, rolls, rng):
    seen = Tally()
    for _ in range(rolls):
        seen += Tally(10, sum(rng.random() < chance for _ in range(10)))
        yield fairness(seen, 1 / 6)


@pytest.mark.parametrize("chance", [1 / 6, 1 / 3])
def test_the_interval_holds_for_19_sets_in_20_though_it_is_looked_at_after_every_roll(chance):
    rng = random.Random(0)
    sets = [checks_after_each_roll(chance, 80, rng) for _ in range(100)]
    assert sum(all(check.low <= chance <= check.high for check in checks) for checks in sets) >= 95


def test_a_second_pin_face_is_noticed_within_two_games():
    rng = random.Random(0)
    verdicts = [list(checks_after_each_roll(1 / 3, 25, rng))[-1].verdict for _ in range(50)]
    assert verdicts.count("too many pins") >= 48
