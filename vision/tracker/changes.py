"""What happened between one rest and the next: were dice thrown, or only taken, uncovered or pushed about?"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum
from itertools import combinations
from statistics import median

from vision.reading import Reading
from vision.tracker.frames import Frame
from vision.tracker.rests import Rest, Sight, Tracked
from vision.tracker.tracker import Tracker
from vision.tracker.votes import apart

_A_HAND_HIDES = 4
"""More dice than this, all missing at once, have been picked up."""
_A_CUPFUL = 9
"""A shove does not send this many dice sliding clear of the hand."""
_A_HEAP = 5
"""In die sides, between any two dice. A hand of the table's colour can gather them this close unseen."""


class Cause(Enum):
    NOTHING = "nothing"
    """No die is new. Some may have been taken or nudged."""
    MOVED = "moved"
    """A hand put the same dice somewhere else."""
    UNSURE = "unsure"
    THROWN = "thrown"


@dataclass(frozen=True)
class Change:
    rest: Rest
    new: tuple[Tracked, ...]
    """The dice that were not there before."""
    new_maybes: tuple[Tracked, ...]
    left: tuple[Tracked, ...]
    """The dice that no longer lie where they did, as they were."""
    nudged: tuple[Tracked, ...]
    """The dice that slid a little, as they were."""
    seen_gone: frozenset[int]
    """The numbers of those that were already missing at a look past a hand."""
    final: bool
    """False while a hand is in view, when a later change will tell the same story more surely."""

    @property
    def kept(self) -> tuple[Tracked, ...]:
        return tuple(one for one in self.rest.dice if one not in self.new)

    @property
    def tumbled(self) -> bool:
        """Whether most of the new dice were seen to come to their places by themselves."""
        return sum(one.tumbled for one in self.new) > len(self.new) / 2

    @property
    def cause(self) -> Cause:
        new = self.new
        if not new:
            return Cause.NOTHING
        if sum(one.held for one in new) > len(new) / 2:
            return Cause.MOVED
        more = max(0, len(new) - len(self.left))
        # A heap may hold a die or two that had been overlooked.
        if more and (more > len(self.left) / 4 or any(one.tumbled for one in new)):
            return Cause.THROWN
        turned_up = (_faces(new) - _faces(self.left)).total() - more
        if turned_up:
            return Cause.THROWN if self.tumbled or turned_up >= len(new) / 2 else Cause.UNSURE
        was_cleared = sum(one.number not in self.seen_gone for one in self.left) < len(new) / 2
        if self.tumbled:
            a_cupful = sum(one.tumbled for one in new) >= _A_CUPFUL and _spread(new) > _A_HEAP
            return Cause.THROWN if was_cleared or a_cupful else Cause.UNSURE
        # Pale dice on a pale table, or dice that stop close to the cup, are not all seen to tumble.
        return Cause.UNSURE if was_cleared and any(one.tumbled for one in new) else Cause.MOVED

    @property
    def reading(self) -> Reading:
        """Every die in view, with `thrown` set on those that are new or have moved."""
        moved = {one.number for one in (*self.new, *self.nudged)}
        dice = tuple(replace(one.die, thrown=one.number in moved) for one in self.rest.dice)
        return replace(self.rest.reading, dice=dice)


class Changes:
    """Compares each rest with the last one that was settled: one with no hand over it, or one that was taken up."""

    def __init__(self) -> None:
        self._before: dict[int, Tracked] = {}
        self._overlooked: dict[int, Tracked] = {}
        """Dice of earlier rests. One that comes to light again under its old number is not new."""
        self._seen_gone: set[int] = set()
        self._glimpse: Change | None = None
        """Dice that seem thrown, seen past a hand."""

    def feed(self, rest: Rest) -> Iterator[Change]:
        """Usually one change; two when dice glimpsed past a hand were taken again before it had left."""
        if self._glimpse is not None and self._was_taken(self._glimpse, rest):
            yield from self.finish()
        change = self._compare(rest)
        if change.final:
            self.settle(rest)
        elif change.cause in (Cause.THROWN, Cause.UNSURE):
            if self._glimpse is None or len(change.new) >= len(self._glimpse.new):
                self._glimpse = change
        else:
            self._seen_gone |= {one.number for one in change.left}
        yield change

    def finish(self) -> Iterator[Change]:
        """No better look will come: what was glimpsed is all there is."""
        if (glimpse := self._glimpse) is not None:
            self.settle(glimpse.rest)
            yield replace(glimpse, final=True)

    def settle(self, rest: Rest) -> None:
        """Compare with this rest from now on."""
        self._overlooked = dict(list((self._overlooked | self._before).items())[-200:])
        self._before = {one.number: one for one in rest.tracked}
        self._seen_gone, self._glimpse = set(), None

    def _compare(self, rest: Rest) -> Change:
        now = {one.number: one for one in rest.tracked}
        known = self._before.keys() | self._overlooked.keys()
        fresh = [one for one in rest.tracked if one.arrived and one.number not in known]
        were = [old for old in self._before.values() if not old.maybe]
        return Change(
            rest,
            new=tuple(one for one in fresh if not one.maybe),
            new_maybes=tuple(one for one in fresh if one.maybe),
            left=tuple(old for old in were if old.number not in now),
            nudged=tuple(old for old in were if old.number in now and now[old.number].nudges > old.nudges),
            seen_gone=frozenset(self._seen_gone),
            final=rest.sight is not Sight.HAND,
        )

    def _was_taken(self, glimpse: Change, rest: Rest) -> bool:
        earlier = {one.number for one in glimpse.rest.tracked}
        now = {one.number for one in rest.tracked}
        missing = sum(one.number not in now for one in glimpse.new)
        added = sum(one.number not in earlier for one in self._compare(rest).new)
        gone_for_good = rest.sight is not Sight.HAND or added > 0 or missing == len(glimpse.new) > _A_HAND_HIDES
        return missing >= max(1, min(added, len(glimpse.new))) and gone_for_good


def rolls(tracker: Tracker, frames: Iterable[Frame]) -> Iterator[Change]:
    """Each roll that comes to rest in `frames`."""
    changes = Changes()

    def every_change() -> Iterator[Change]:
        for frame in frames:
            if rest := tracker.feed(frame):
                yield from changes.feed(rest)
        if rest := tracker.finish():
            yield from changes.feed(rest)
        yield from changes.finish()

    return (change for change in every_change() if change.final and change.cause in (Cause.THROWN, Cause.UNSURE))


def _spread(tracked: Iterable[Tracked]) -> float:
    return median(apart(one.die, other.die) for one, other in combinations(tracked, 2))


def _faces(tracked: Iterable[Tracked]) -> Counter[str]:
    return Counter(one.die.face for one in tracked)
