"""Which of the dice now at rest are those that lay there before, and how the others came to their places."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from math import inf

import numpy as np

from vision.reading import Die
from vision.tracker.motion import Mask, Move
from vision.tracker.rests import apart
from vision.tracker.votes import SAME_PLACE
from vision.tracker.watcher import Motion
from vision.tracker.weights import Cues, chance

# Half the side of a square around a die's centre, in die sides.
CORE = 0.5
"""The die itself."""
NEAR = 1.15
"""Its sides and its shadow too, and fingers that hold it."""
WIDE = 2.5
"""A hand or a cup over it."""

IN_MOTION = 0.25
"""A find with this share of it on the move has not come to rest."""
THROW_SECONDS = 0.6
"""It takes longer than this to pick a die up, throw it, and have it stop."""
VOUCHED = 10
"""A faint find that tumbled to a place of its own is this many times likelier to be a die."""
REMEMBERED = 40
"""How many dice that went out of sight are known again if they come to light where they were."""
_numbers = count(1)
"""Shared, so that a die seen by one follower is never taken for one seen by another."""


@dataclass(frozen=True)
class Places:
    """Where the pixels of a picture lie in the masks of its `Motion`."""

    zoom: float
    """A view's size over the picture's."""
    move: Move

    def around(self, die: Die, reach: float) -> tuple[slice, slice]:
        at = (complex(die.x, die.y) * self.zoom - complex(*self.move[:, 2])) / complex(*self.move[:, 0])
        half = max(1.0, die.size * self.zoom * reach)
        rows, columns = (slice(max(0, round(to - half)), max(0, round(to + half) + 1)) for to in (at.imag, at.real))
        return rows, columns

    def share(self, mask: Mask, die: Die, reach: float) -> float:
        return _share(mask[self.around(die, reach)])

    def covering(self, dice: Sequence[Die], reach: float, blank: Mask) -> Mask:
        for die in dice:
            blank[self.around(die, reach)] = True
        return blank

    def carried(self, die: Die) -> Die:
        """A die of the last rest, where the camera's move has put it."""
        x, y = self.move[:, :2] @ (die.x, die.y) + self.move[:, 2] / self.zoom
        return replace(die, x=float(x), y=float(y))


class Follower:
    def __init__(self) -> None:
        self.lying: list[Die] = []
        self.hidden: list[Die] = []
        """Under a hand, if they are still there."""
        self.newest = 0
        self.watched = True
        self.cues: dict[int, Cues] = {}
        """What was measured of each new die of the latest rest, by its number, for fitting."""
        self._gone: list[Die] = []
        self._t = -inf

    def follow(self, finds: Sequence[Die] | None, history: Sequence[Motion], places: Places) -> None:
        """Take in a rest, whose frame ends `history`. With no `finds` it was not read, because nothing had changed."""
        now = history[-1]
        known, gone = ([places.carried(die) for die in dice] for dice in (self.lying + self.hidden, self._gone))
        still = [die for die in finds or () if places.share(now.moving, die, CORE) < IN_MOTION]
        dice = places.covering(still, NEAR, now.view.blank())
        measured = [arrival(die, history, places, dice) for die in still]
        since_rest = [then for then in history if then.t > self._t]

        # Thrown dice do not all land on the very places of others with their faces.
        uncovered = all(
            any(old.face == find.face and apart(old, find) < SAME_PLACE / 2 for old in known + gone) for find in still
        )

        def is_same(old: Die, find: Die) -> bool:
            alike, in_place = old.face == find.face or old.doubtful or find.doubtful, apart(old, find) < SAME_PLACE
            if old in known and in_place and not find.thrown:
                return True
            early = (then for then in since_rest if then.t < find.since - THROW_SECONDS)
            if old in known and not any(places.share(then.since_rest.broad, old, CORE) > 1 / 2 for then in early):
                return alike if in_place else old.face == find.face  # It has had no time to be thrown again.
            return alike and in_place and (uncovered or find.tumbled < 1 / 2)

        pairs = ((apart(old, find), index, old) for index, (find, *_) in enumerate(measured) for old in known + gone)
        same: dict[int, Die] = {}
        for _, index, old in sorted((pair for pair in pairs if pair[0] < NEAR), key=lambda pair: pair[0]):
            if index not in same and old not in same.values() and is_same(old, measured[index][0]):
                same[index] = old

        self.lying, self.hidden, self.cues, self.watched, self._t = [], [], {}, True, now.t
        for index, (find, cues, watched) in enumerate(measured):
            self.lying.append(_again(same[index], find) if index in same else self._new(find, cues, still))
            self.watched &= watched or index in same
        for die in known:
            if die not in same.values():
                hidden = places.share(now.hands, die, CORE)
                (self.hidden if hidden else self.lying if finds is None else gone).append(die)
        self._gone = [die for die in gone if die not in same.values()][-REMEMBERED:]

    def _new(self, find: Die, cues: Cues, others: Sequence[Die]) -> Die:
        self.newest = next(_numbers)
        self.cues[self.newest] = cues
        if sum(apart(find, other) < NEAR for other in others) == 1:
            odds = find.presence * (1 + (VOUCHED - 1) * find.tumbled * bool(find.thrown))
            find = find.weighed(odds / (odds + 1 - find.presence), askew=find.askew)
        return replace(find, number=self.newest)


def _again(old: Die, find: Die) -> Die:
    """A die found again, with the surer of its two readings."""
    if find.doubtful and not old.doubtful:
        return replace(old, x=find.x, y=find.y, held=find.held)
    return replace(find, number=old.number, tumbled=old.tumbled, since=old.since, thrown=old.thrown)


def arrival(die: Die, history: Sequence[Motion], places: Places, dice: Mask) -> tuple[Die, Cues, bool]:
    """The die with how it came, what was round it when its place last stirred, and whether the camera saw that.

    A thrown die lands on a bare table. One that is pushed or set down comes out from under something much larger.
    """
    now = history[-1]
    core, near, wide, far = (places.around(die, reach) for reach in (CORE, NEAR, WIDE, 2 * WIDE))
    stirs = [index for index, then in enumerate(history) if then.moving[core].any()]
    last = stirs[-1] if stirs else len(history) - 1
    at, before = history[last], history[max(0, last - 1)]
    lately = [then for then in history[: last + 1] if then.t >= at.t - THROW_SECONDS]
    bare = ~now.since_rest.broad | now.hands
    between = bare[far] & ~dice[far]

    def cover(then: Motion) -> float:
        """The share of the table round it that is bare now, and was not then."""
        return np.count_nonzero(then.since_rest.broad[wide] & bare[wide]) / (np.count_nonzero(bare[wide]) + 1)

    changed = bool(now.since_rest.sharp[core].any())
    cues = {
        "stirred": float(bool(stirs)),
        "stirred clear of a hand": float(at.loose[core].any()),
        "hand round it": max(_share(then.hands[wide]) for then in (at, before)),
        "table moving round it": np.count_nonzero(at.moving[far] & between) / (np.count_nonzero(between) + 1),
        "moving round it lately": sum(_share(then.moving[far]) for then in lately) / len(lately),
        "covered lately": max(map(cover, lately)),
        "covered as it stopped": cover(at),
        "its place was never bare": min(
            _share(then.since_rest.broad[core]) for then in history[max(0, last - 3) : last + 1]
        ),
    }
    die = replace(die, thrown=changed, tumbled=chance("tumbled", cues), since=at.t, held=_share(now.hands[near]))
    return die, cues, not (changed and at.after_gap)


def _share(part: Mask) -> float:
    return np.count_nonzero(part) / max(1, part.size)
