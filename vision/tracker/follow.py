"""Which of the dice now at rest are those that lay there before."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, count

import numpy as np

from vision.reading import Die
from vision.tracker.rests import Tracked
from vision.tracker.votes import apart

# In die sides.
_SAME_PLACE = 0.35
_UNCOVERED = 0.25
_NUDGE = 1.2
_PART_OF_IT = 1.15
"""So near to a die, a find may be its side or its shadow."""

_BUMP = 0.25
"""A bump turns the picture by at most about this many radians, and scales it by at most this share."""
_MOST_HIDDEN = 60
_numbers = count(1)
"""Shared, so that a die seen by one follower is never taken for one seen by another."""


@dataclass(frozen=True)
class Seen:
    """A die in the new reading, and what the frames showed at its place."""

    die: Die
    maybe: bool
    changed: bool
    tumbled: bool
    held: bool


class Follower:
    def __init__(self) -> None:
        self._lying: list[Tracked] = []
        self._hidden: list[Tracked] = []
        """Dice that went out of sight. They may only be under a hand or the cup, or overlooked."""

    def follow(self, seen: Sequence[Seen], shift: complex, *, clear: bool) -> tuple[Tracked, ...]:
        """Number the dice of a new rest. `shift` is how far the picture slid; `clear` says that no hand is in it."""
        move = _camera_move([known.die for known in self._lying], [one.die for one in seen], shift)
        lying, hidden = ([_moved(known, move) for known in group] for group in (self._lying, self._hidden))
        bumped = move != (1, 0)

        def unchanged(known: Tracked, one: Seen) -> bool:
            return not one.changed or (bumped and known.die.face == one.die.face)

        def same_face(known: Tracked, one: Seen) -> bool:
            return known.die.face == one.die.face

        def undisturbed(known: Tracked, one: Seen) -> bool:
            return not one.tumbled and (same_face(known, one) or known.die.doubtful or one.die.doubtful)

        same = _pair(lying + hidden, seen, {}, _SAME_PLACE, unchanged)
        stayed = len(same)
        loosely = _pair(lying + hidden, seen, same, _UNCOVERED, undisturbed)
        loosely = _pair(lying, seen, loosely, _NUDGE, same_face)
        # Among many thrown dice, some land near where others lay by mere chance.
        strangers = sum(not one.maybe for index, one in enumerate(seen) if index not in loosely)
        if not strangers or stayed >= max(1, len(lying) / 2) or len(loosely) > 3 * strangers:
            same = loosely

        numbered = tuple(self._number(one, same.get(index)) for index, one in enumerate(seen))
        found = {known.number for known in numbered}
        missing = [known for known in hidden + lying if known.number not in found]
        played_on = clear and any(one.tumbled and index not in same for index, one in enumerate(seen))
        self._lying, self._hidden = list(numbered), [] if played_on else missing[-_MOST_HIDDEN:]
        return numbered

    def _number(self, one: Seen, known: Tracked | None) -> Tracked:
        if known is None:
            return Tracked(next(_numbers), one.die, one.maybe, one.changed, one.tumbled, one.held)
        nudged = apart(known.die, one.die) > _SAME_PLACE
        held = one.held and not known.tumbled
        return replace(known, die=one.die, maybe=one.maybe, held=held, nudges=known.nudges + nudged)


def vouched_for(tracked: Sequence[Tracked]) -> tuple[Tracked, ...]:
    """Something faint that was seen to tumble to a place of its own is a die. Dice come first, then maybes."""

    def weighed(one: Tracked) -> Tracked:
        if not (one.die.faint and one.tumbled and one.arrived):
            return one
        if any(apart(one.die, other.die) < _PART_OF_IT for other in tracked if other is not one):
            return one
        return replace(one, maybe=False, die=replace(one.die, doubtful=False, faint=False))

    return tuple(sorted(map(weighed, tracked), key=lambda one: one.maybe))


def _pair(
    known: Sequence[Tracked],
    seen: Sequence[Seen],
    paired: dict[int, Tracked],
    reach: float,
    fits: Callable[[Tracked, Seen], bool],
) -> dict[int, Tracked]:
    """`paired`, with more of the seen dice given the nearest known one that fits."""
    paired = dict(paired)
    taken = {known.number for known in paired.values()}
    near = [
        (distance, index, old)
        for index, one in enumerate(seen)
        if index not in paired
        for old in known
        if (distance := apart(old.die, one.die)) <= reach and fits(old, one)
    ]
    for _, index, old in sorted(near, key=lambda pair: pair[0]):
        if index not in paired and old.number not in taken:
            paired[index] = old
            taken.add(old.number)
    return paired


def _camera_move(before: Sequence[Die], after: Sequence[Die], shift: complex) -> tuple[complex, complex]:
    """The turn and the shift that take old places to new ones. On a plain table only the dice show a bump."""
    if not before or not after:
        return 1, shift
    old, new = (np.array([complex(die.x, die.y) for die in dice]) for dice in (before, after))
    alike = np.array([[one.face == other.face for other in after] for one in before])
    reach = _SAME_PLACE * float(np.median([die.size for die in after]))

    def matches(move: tuple[complex, complex]) -> int:
        return int(((np.abs((old * move[0] + move[1])[:, None] - new) < reach) & alike).any(axis=1).sum())

    best = max([(complex(1), shift), (complex(1), 0j)], key=matches)
    most = max(len(before), len(after))
    enough = max(min(most, 4), 3, 0.6 * most)
    if matches(best) >= min(enough, len(before) / 2):
        return best
    some = range(0, len(before), 1 + len(before) // 12)
    for first, second in sorted(combinations(some, 2), key=lambda pair: -abs(old[pair[0]] - old[pair[1]]))[:20]:
        turns = (new - new[:, None]) / ((old[second] - old[first]) or 1)
        for start, end in np.argwhere((np.abs(turns - 1) < _BUMP) & alike[first][:, None] & alike[second]):
            move = complex(turns[start, end]), complex(new[start] - old[first] * turns[start, end])
            if (found := matches(move)) >= enough and found > matches(best):
                best = move
    return best


def _moved(known: Tracked, move: tuple[complex, complex]) -> Tracked:
    place = complex(known.die.x, known.die.y) * move[0] + move[1]
    return replace(known, die=replace(known.die, x=place.real, y=place.imag))
