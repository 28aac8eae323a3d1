"""Are these dice fair? How often a pin came up, against how often it should."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeAlias

Verdict: TypeAlias = Literal["too few", "fair", "too many pins", "too few pins"]

CONFIDENCE = 0.95
ENOUGH_THROWS = 100
"""Below this nothing is said, whatever came up."""
WIDEST_FAIR = 0.1
"""Dice are not called fair while the interval is wider than this: it would fit unfair dice as well."""
_PRIOR_THROWS = 40


@dataclass(frozen=True)
class Tally:
    """Throws of single dice, and how many of them showed a pin."""

    throws: int = 0
    pins: int = 0

    def __add__(self, other: Tally) -> Tally:
        return Tally(self.throws + other.throws, self.pins + other.pins)


@dataclass(frozen=True)
class Fairness:
    tally: Tally
    expected: float
    low: float
    high: float
    """The true chance of a pin lies from `low` to `high`."""

    @property
    def observed(self) -> float | None:
        return self.tally.pins / self.tally.throws if self.tally.throws else None

    @property
    def verdict(self) -> Verdict:
        if self.tally.throws < ENOUGH_THROWS:
            return "too few"
        if not self.low <= self.expected <= self.high:
            return "too many pins" if self.low > self.expected else "too few pins"
        return "fair" if self.high - self.low <= WIDEST_FAIR else "too few"

    @property
    def pin_chance(self) -> float:
        """The chance to reckon odds with: the expected one, unless the rolls have shown it to be wrong."""
        if self.verdict in ("too few", "fair"):
            return self.expected
        return (self.tally.pins + 0.5) / (self.tally.throws + 1)


def fairness(seen: Tally, expected: float) -> Fairness:
    """A 95% interval that holds however often the players look at it.

    An ordinary interval, looked at after every roll, would sooner or later accuse any fair set. This is Robbins's
    confidence sequence: the chances under which the throws are at least a twentieth as likely as under a beta mixture.
    """
    pins, blanks = seen.pins, seen.throws - seen.pins
    a, b = _PRIOR_THROWS * expected, _PRIOR_THROWS * (1 - expected)
    floor = _log_beta(a + pins, b + blanks) - _log_beta(a, b) + math.log(1 - CONFIDENCE)

    def plausible(chance: float) -> bool:
        return pins * math.log(chance) + blanks * math.log1p(-chance) >= floor

    observed = pins / seen.throws if seen.throws else expected
    low = _edge(plausible, observed, 0.0) if pins else 0.0
    high = _edge(plausible, observed, 1.0) if blanks else 1.0
    return Fairness(seen, expected, low, high)


def _log_beta(a: float, b: float) -> float:
    return math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)


def _edge(holds: Callable[[float], bool], inside: float, outside: float) -> float:
    for _ in range(30):
        middle = (inside + outside) / 2
        inside, outside = (middle, outside) if holds(middle) else (inside, middle)
    return outside
