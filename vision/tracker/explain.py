"""What may have happened between two rests: a fate for each die, and how likely each whole story is."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from heapq import nlargest
from math import exp, log
from statistics import fmean, median
from typing import TypeVar

from vision.reading import Die
from vision.tracker.follow import THROW_SECONDS, WIDE
from vision.tracker.rests import Rest, apart
from vision.tracker.weights import Cues, as_cue, chance

T = TypeVar("T")

BEST = 64
"""How many explanations are kept. Whatever probability they leave over is that of the unlisted ones."""
TOPPLES = 0.2
"""The chance that a die next to where one has left is that one, knocked onto another face. The films show none."""


class Fate(Enum):
    STAYED = "stayed"
    SLID = "slid"
    """Pushed, knocked or set down: it came to a new place without being thrown."""
    THROWN = "thrown"
    HIDDEN = "hidden"
    REMOVED = "removed"
    NEVER_A_DIE = "never a die"


@dataclass(frozen=True)
class Explanation:
    fates: tuple[tuple[Die, Fate], ...]
    log_probability: float

    @property
    def probability(self) -> float:
        return exp(self.log_probability)

    def dice(self, *fates: Fate) -> list[Die]:
        return [die for die, fate in self.fates if fate in fates]


def explain(before: Rest | None, after: Rest) -> list[Explanation]:
    """The best few, likeliest first. With no `before` it is a photo, whose dice were all thrown."""
    new, left = (arrivals(before, after), departures(before, after)) if before else (list(after.finds), [])
    certain = (
        *((die, Fate.STAYED) for die in after.finds if die not in new),
        *((die, Fate.HIDDEN) for die in after.hidden),
        *((die, Fate.REMOVED) for die in left),
    )
    if not new:
        return [Explanation(certain, 0.0)]

    # The dice of one throw are measured together and err together, so the throw is weighed first, and then each die.
    throw = 1.0 if before is None else chance("throw", throw_cues(new, left))
    options = []
    for die in new:
        thrown = 1.0 if before is None else chance("thrown", die_cues(die, new, left))
        thrown, real = min(thrown, 1 - TOPPLES * _nearness(die, left) / max(1, len(left))), die.presence
        options.append([(Fate.THROWN, real * thrown), (Fate.SLID, real * (1 - thrown)), (Fate.NEVER_A_DIE, 1 - real)])
    stories = [(fates, probability * throw) for fates, probability in likeliest(options)]
    stories.append((tuple(Fate.SLID if die in after.dice else Fate.NEVER_A_DIE for die in new), 1 - throw))
    return [
        Explanation((*zip(new, fates, strict=True), *certain), log(probability))
        for fates, probability in sorted(stories, key=lambda story: -story[1])
        if probability > 0
    ]


def likeliest(options: Iterable[Sequence[tuple[T, float]]]) -> list[tuple[tuple[T, ...], float]]:
    """The best ways to choose one of each set of independent options, with their probabilities."""
    ways: list[tuple[tuple[T, ...], float]] = [((), 1.0)]
    for choices in options:
        longer = (((*way, choice), so_far * odds) for way, so_far in ways for choice, odds in choices if odds > 0)
        ways = nlargest(BEST, longer, key=lambda way: way[1])
    return ways


def arrivals(before: Rest, after: Rest) -> list[Die]:
    """The finds that `before` did not have. If the picture changed at none of them, they had only been overlooked."""
    new = [die for die in after.finds if die.number > before.newest]
    return new if any(die.thrown for die in new) else []


def departures(before: Rest, after: Rest) -> list[Die]:
    still_there = {die.number for die in after.finds + after.hidden}
    return [die for die in before.dice + before.hidden if die.number not in still_there]


def throw_cues(new: Sequence[Die], left: Sequence[Die]) -> Cues:
    """For whether any dice were thrown. Others may have moved before or after, so the likeliest batch is judged."""
    found = [die for die in new if die.presence > 1 / 2] or new
    batches = ([other for other in found if 0 <= other.since - die.since < THROW_SECONDS] for die in found)
    dice = max(batches, key=lambda batch: sum(die.tumbled**2 for die in batch))
    tumbled = sorted(as_cue(die.tumbled) for die in dice)
    gaps = [min((apart(die, other) for other in found if other is not die), default=WIDE) for die in dice]
    return {
        "mean tumbled": fmean(tumbled),
        "second most tumbled": tumbled[-2:][0],
        "most surely tumbled": max(0, tumbled[-1]) ** 3,
        "how many tumbled": sum(2 * die.tumbled - 1 for die in dice) / 10,
        "near where their like left": fmean(_nearness(die, _alike(die, left)) for die in dice),
        "heaped": exp(1 - max(1, median(gaps))),
    }


def die_cues(die: Die, new: Sequence[Die], left: Sequence[Die]) -> Cues:
    """For whether one die was part of a throw, and not knocked by it or put there beforehand."""
    like = _alike(die, left)
    return {
        "tumbled less than others": as_cue(max(other.tumbled for other in new)) - as_cue(die.tumbled),
        "came earlier": min(1, max(other.since for other in new) - die.since),
        "its like left": 1 / len(like) if like else 0.0,
        "knocked": _nearness(die, like) / max(1, len(like)),
        "any left": float(bool(left)),
    }


def _alike(die: Die, others: Iterable[Die]) -> list[Die]:
    return [other for other in others if other.face == die.face]


def _nearness(die: Die, others: Iterable[Die]) -> float:
    return max((exp(-((apart(die, other) / WIDE) ** 2)) for other in others), default=0.0)
