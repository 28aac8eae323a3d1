"""The tracker: it watches every frame cheaply, and reads the dice only when they have come to rest."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import Enum
from math import exp, inf
from statistics import median
from typing import TypeAlias

import numpy as np

from vision.crossword import arrange
from vision.reading import Die, IsWord, Pixels, Reading
from vision.tracker.follow import Follower, Seen, vouched_for
from vision.tracker.frames import Area, Frame
from vision.tracker.motion import Difference, Mask, View, compare, find_hands, grown, small_parts
from vision.tracker.rests import Rest, Sight
from vision.tracker.votes import agree, tally

Read: TypeAlias = Callable[[Pixels, float | None], Reading]
"""Reads a picture, given the side of a die in it if that is known."""

# In seconds.
_STEP = 0.085
"""Frames are compared this far apart, whatever their rate."""
_SETTLE = 0.17
"""Dice that have rolled are read at the first still frame; after anything else the table must be still this long."""
_HAND_AT_WORK = 0.8
"""While a hand moves dice about, the table is looked at no more often than this."""
_LINGER = 2.0
_RESTLESS = 3.0
"""What keeps moving on the spot for about this long is a screen or a candle, and no die."""
_GAP = 5.0

_MOST_VOTES = 4
_CUP = 2.5
"""In die sides."""
_MARGIN = 0.04
"""The reader sees this much beyond the play area, so that a die on the line is whole."""
# In preview pixels.
_TREMBLE = 4
_BUMP = 30
_HAND_REACH = 6
_SHADOW_REACH = 14
"""What moves this near to a hand, and nowhere else, is its shadow."""
_ROLLING = 10
"""Fewer moving pixels than this are no die."""


class Activity(Enum):
    STILL = "still"
    ROLLING = "rolling"
    HAND = "hand"


@dataclass
class _Look:
    """The table as it was when it settled, and the readings taken since."""

    t: float
    pixels: Pixels
    since_rest: Difference
    moving: Mask
    tumbling: Mask
    lingering: bool
    readings: list[Reading] = field(default_factory=list)
    last_read: float = -inf


class Tracker:
    """Feed it every frame, in order. Not thread-safe."""

    def __init__(self, read: Read, area: Area | None = None, is_word: IsWord | None = None) -> None:
        self.area = area or Area()
        self.activity = Activity.STILL
        self._read = read
        self._is_word = is_word
        self._follower = Follower()
        self._die_size: float | None = None
        self._recent: deque[tuple[float, View, Mask]] = deque()
        """The last few frames, each with its hands."""
        self._table: View | None = None
        """The picture at the last rest; under a hand, the picture from before the hand."""
        self._on_table: tuple[Die, ...] = ()
        """What lay there when no hand was last in that picture."""
        self._look: _Look | None = None
        self._last: Rest | None = None
        self._watched = False
        self._owes_a_look = True

    @property
    def busy(self) -> bool:
        """Whether the next frames matter more than usual."""
        return self.activity is not Activity.STILL or self._look is not None or self._owes_a_look

    @property
    def up_to_date(self) -> bool:
        """Whether the dice that can be seen still lie as they did at the last rest."""
        return self._last is not None and self._changed_since == inf and self.activity is not Activity.ROLLING

    def interrupt(self) -> None:
        """The next frame does not follow on from the last. The dice are remembered."""
        self._recent.clear()

    def feed(self, frame: Frame) -> Rest | None:
        left, top, right, bottom = self.area.bounds(frame.preview)
        view = View.smoothed(frame.preview[top:bottom, left:right])
        if self._table is None or self._table.pixels.shape != view.pixels.shape:
            self._table, self._follower, self._die_size, self._last = view, Follower(), None, None
            self._start(frame.t, view)
        elif not self._recent or not 0 <= frame.t - self._recent[-1][0] <= _GAP:
            self._start(frame.t, view)
        self._origin, self._zoom_from = (left, top), max(frame.preview.shape)
        since_rest = compare(self._table, view, slide=_BUMP, turn=True)
        moving, hands, rolling = self._watch(frame.t, view, since_rest)

        if self._look is not None and rolling and frame.t - self._look.t < 1.5 * _SETTLE:
            self._look = None  # The dice had only paused.
        if self._look is not None:
            return self._conclude() if rolling or self._disturbs(self._look, moving) else self._vote(frame)
        if not rolling and self._worth_a_look(frame.t, since_rest, hands):
            lingering = bool(hands.any()) and frame.t - self._still_since >= _LINGER
            stopped = max(self._calm_since, frame.t - 0.5) if moving.any() else self._still_since
            self._look = _Look(stopped, frame.pixels(), since_rest, moving, self._tumbling.copy(), lingering)
            return self._vote(frame)
        if not (self.busy or since_rest.sharp.any()) and frame.t - self._still_since >= _SETTLE and since_rest.relit:
            self._table = view  # Against the old light, the next throw would seem to change everything.
        return None

    def finish(self) -> Rest | None:
        """The stream has ended: report a rest that was still being read."""
        return self._conclude() if self._look is not None else None

    def _start(self, t: float, view: View) -> None:
        self._recent = deque([(t, view, view.blank())])
        self._calm_since = self._still_since = t
        """Since when nothing but hands has moved, and since when nothing at all has."""
        self._changed_since = inf
        self._tumbling = view.blank()
        self._restless = np.zeros(view.pixels.shape[:2], np.float32)
        self._look, self._watched, self._owes_a_look = None, False, True

    def _watch(self, t: float, view: View, since_rest: Difference) -> tuple[Mask, Mask, bool]:
        """What moves, where the hands are, and whether anything but a hand moves."""
        while len(self._recent) > 1 and t - self._recent[1][0] >= _STEP:
            self._recent.popleft()
        _, earlier, earlier_hands = self._recent[0]
        moving = compare(earlier, view, slide=_TREMBLE).sharp
        hands = view.blank() if since_rest.new_scene else find_hands(since_rest, moving)
        free = moving & ~grown(hands | earlier_hands, _HAND_REACH)

        fading = exp(-min(t - self._recent[-1][0], 0.3) / _RESTLESS)
        self._restless *= fading
        self._restless[grown(free, 4)] += 1 - fading
        moving, free = (mask & (self._restless < 0.45) for mask in (moving, free))
        self._recent.append((t, view, hands))
        if len(self._recent) > 30:  # Frames that all bear the same time must not pile up.
            del self._recent[1]

        rolling = bool((free & ~grown(hands | earlier_hands, _SHADOW_REACH)).sum() >= _ROLLING)
        if moving.sum() >= _ROLLING:
            self._still_since = t
            self._tumbling &= ~(moving & hands)
        if rolling:
            self._calm_since = t
            if not since_rest.new_scene and free.mean() < 0.25:
                self._tumbling |= small_parts(free)
        self.activity = Activity.HAND if hands.any() else Activity.ROLLING if rolling else Activity.STILL
        return moving, hands, rolling

    def _worth_a_look(self, t: float, since_rest: Difference, hands: Mask) -> bool:
        changes = since_rest.sharp & ~grown(hands, _HAND_REACH) & (self._restless < 0.2)
        changed = bool(changes.any()) or bool(np.hypot(*since_rest.shift) > _TREMBLE)
        self._changed_since = min(self._changed_since, t) if changed else inf
        still_for, calm_for = t - self._still_since, t - self._calm_since
        rolled = bool((changes & self._tumbling).sum() >= _ROLLING)
        if not hands.any():
            if not changed:
                self._tumbling[:] = False
            return (rolled and still_for >= _STEP / 2) or (still_for >= _SETTLE and (changed or self._owes_a_look))
        # What keeps still at the edge may be a die with its shadow: only a look can tell.
        looked = self._last is not None and self._last.t >= self._still_since
        if still_for >= _LINGER or (still_for >= _SETTLE and (changed or not looked)):
            return True
        return calm_for >= _SETTLE and (rolled or t - self._changed_since >= _HAND_AT_WORK)

    def _disturbs(self, look: _Look, moving: Mask) -> bool:
        """Whether a hand has come so near the dice that further frames would only mislead."""
        return any(self._patch(moving, look, die, 1.5).any() for die in look.readings[0].dice)

    def _vote(self, frame: Frame) -> Rest | None:
        look = self._look
        assert look is not None
        if frame.t - look.last_read < _STEP:
            return None
        if look.since_rest.new_scene:
            self._die_size = None
        in_doubt = look.readings and self._news(look, look.readings[-1]).doubtful
        try:
            look.readings.append(self._read_area(frame.pixels(), None if in_doubt else self._die_size))
        except Exception:
            self._look = None
            raise
        look.last_read = frame.t
        first, *others = news = [self._news(look, reading) for reading in look.readings]
        if others:
            settled = all(agree(first, other) for other in others) and not any(die.doubtful for die in tally(news).dice)
        else:
            settled = not first.dice and not first.maybes
        return self._conclude() if settled or len(look.readings) == _MOST_VOTES else None

    def _news(self, look: _Look, reading: Reading) -> Reading:
        """The part of a reading that is worth more votes: what lies where the picture has changed."""
        if self._last is None or any(die.doubtful for die in self._last.reading.dice):
            return reading
        dice, maybes = (
            tuple(die for die in found if self._patch(look.since_rest.sharp, look, die, 0.5).any())
            for found in (reading.dice, reading.maybes)
        )
        return replace(reading, dice=dice, maybes=maybes)

    def _read_area(self, pixels: Pixels, die_size: float | None) -> Reading:
        left, top, right, bottom = self.area.bounds(pixels, _MARGIN)
        reading = self._read(np.ascontiguousarray(pixels[top:bottom, left:right]), die_size)
        x_min, y_min, x_max, y_max = self.area.bounds(pixels)
        # Alone in the picture, the cup can pass for one huge blank.
        largest = _CUP * self._die_size if self._die_size and len(reading.dice) < 3 else inf

        def inside(dice: tuple[Die, ...]) -> tuple[Die, ...]:
            placed = (replace(die, x=die.x + left, y=die.y + top) for die in dice if die.size < largest)
            return tuple(die for die in placed if x_min <= die.x <= x_max and y_min <= die.y <= y_max)

        return replace(reading, dice=inside(reading.dice), maybes=inside(reading.maybes), crossword=None)

    def _conclude(self) -> Rest:
        look, self._look = self._look, None
        assert look is not None
        reading = tally(look.readings)
        hands = self._hands_among(look, reading)
        sight = Sight.CLEAR if not hands.any() else Sight.LINGERING if look.lingering else Sight.HAND
        shift = complex(*look.since_rest.shift) * max(look.pixels.shape) / self._zoom_from
        seen = [self._seen(look, die, False, hands) for die in reading.dice]
        seen += [self._seen(look, die, True, hands) for die in reading.maybes]
        tracked = vouched_for(self._follower.follow(seen, shift, clear=sight is Sight.CLEAR))
        dice, maybes = (tuple(one.die for one in tracked if one.maybe is maybe) for maybe in (False, True))
        reading = replace(reading, dice=dice, maybes=maybes)
        if reading.kind == "letters":
            reading = arrange(reading, self._is_word)
            tracked = tuple(replace(one, die=die) for one, die in zip(tracked, reading.dice + maybes, strict=True))
        rest = Rest(look.t, look.pixels, reading, tracked, sight, self._watched)

        view = look.since_rest.after
        self._table = view.patched(grown(hands, 2), look.since_rest.before) if sight is Sight.HAND else view
        self._tumbling &= grown(hands, _HAND_REACH) & (sight is Sight.HAND)
        self._last, self._owes_a_look, self._changed_since = rest, sight is Sight.HAND, inf
        if sight is not Sight.HAND:
            self._watched, self._on_table = True, reading.dice + reading.maybes
        if len(sizes := [die.size for die in reading.dice if not die.doubtful]) >= 3:
            self._die_size = median(sizes)
        return rest

    def _hands_among(self, look: _Look, reading: Reading) -> Mask:
        """Now that the dice are known, neither a heap of them at the edge nor the place that it left is a hand."""
        if look.since_rest.new_scene:
            return look.since_rest.after.blank()
        hands = find_hands(look.since_rest, look.moving, self._places(look, reading.dice, 1.0))
        side = max((die.size for die in reading.dice), default=0) * self._zoom_from / max(look.pixels.shape)
        unexplained = hands & (look.moving | ~self._places(look, self._on_table, 1.3))
        return hands if hands.sum() > 3 * side**2 and unexplained.sum() > 0.25 * hands.sum() else hands & False

    def _places(self, look: _Look, dice: tuple[Die, ...], reach: float) -> Mask:
        places = look.since_rest.after.blank()
        for die in dice:
            self._patch(places, look, die, reach)[:] = True
        return places

    def _seen(self, look: _Look, die: Die, maybe: bool, hands: Mask) -> Seen:
        tumbled = bool(self._patch(look.tumbling, look, die, 0.5).any())
        in_motion = self._patch(look.moving, look, die, 0.5).mean() > 0.2
        held = bool(self._patch(hands, look, die, 1.3).any() and (in_motion or not tumbled))
        changed = self._last is None or bool(self._patch(look.since_rest.sharp, look, die, 0.6).any())
        return Seen(die, maybe, changed, tumbled, held)

    def _patch(self, mask: Mask, look: _Look, die: Die, reach: float) -> Mask:
        """The part of a preview's `mask` within `reach` die sides of a die's centre."""
        zoom = self._zoom_from / max(look.pixels.shape)
        x, y, half = die.x * zoom - self._origin[0], die.y * zoom - self._origin[1], max(1.5, die.size * zoom * reach)
        return mask[max(0, round(y - half)) : round(y + half) + 1, max(0, round(x - half)) : round(x + half) + 1]
