"""Cheap comparisons of small pictures: what moved, what is new, and which of it is a hand.

Every picture here is a frame's preview, cut to the play area, and every length is in its pixels.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.reading import Pixels

Mask: TypeAlias = NDArray[np.bool_]
Move: TypeAlias = NDArray[np.float64]
"""2 x 3, from a place in one picture to its place in another."""
_Plane: TypeAlias = NDArray[np.uint8]

LEVELS = 11
"""A colour channel must differ by this much, of 255, for a pixel to differ."""
_SPECK = 4
"""Fewer differing pixels than this, together, are noise."""
_LIGHT_SPAN = 15
"""Light and soft shadows vary little over this many pixels; dice and fingers vary a lot."""
_RIM = 3
_FINGER = 5
_HAND_PIXELS = 450
_NEW_SCENE = 0.6
"""When this share of the picture is new, the light or the camera changed: it is no hand."""
_TURNED = 0.02
"""With less than this share of the picture changed, it is not worth asking whether the camera turned."""
_PATTERNED = 0.12
_OUTLINE = 11
"""How much steeper a thing's outline is than the table was there. A soft shadow's is less."""


class View:
    """A small picture, with what comparisons need of it worked out once."""

    def __init__(self, pixels: Pixels) -> None:
        self.pixels = pixels

    @classmethod
    def smoothed(cls, pixels: Pixels) -> View:
        return cls(np.asarray(cv2.GaussianBlur(pixels, (3, 3), 0.6), np.uint8))

    @cached_property
    def light(self) -> Pixels:
        return np.asarray(cv2.blur(self.pixels, (_LIGHT_SPAN, _LIGHT_SPAN)), np.uint8)

    @cached_property
    def range(self) -> tuple[Pixels, Pixels]:
        """The least and most in each pixel's neighbourhood: a picture that trembles stays between them."""
        low, high = cv2.erode(self.pixels, _square(3)), cv2.dilate(self.pixels, _square(3))
        return np.asarray(low, np.uint8), np.asarray(high, np.uint8)

    @cached_property
    def grey(self) -> _Plane:
        return np.asarray(cv2.cvtColor(self.pixels, cv2.COLOR_RGB2GRAY), np.uint8)

    @cached_property
    def steepness(self) -> NDArray[np.int16]:
        """How much the colour changes across each place, at a scale that evens out the grain of a table."""
        even = cv2.blur(self.pixels, (5, 5))
        low, high = (np.asarray(extreme(even, _square(5)), np.uint8) for extreme in (cv2.erode, cv2.dilate))
        return _apart(low, high).astype(np.int16)

    @cached_property
    def pattern(self) -> NDArray[np.float32]:
        """Fine contrast as a share of the brightness, so that a shadow leaves it as it is."""
        contrast = cv2.morphologyEx(self.grey, cv2.MORPH_GRADIENT, _square(3))
        return np.asarray(contrast / (cv2.blur(self.grey, (5, 5)) + np.float32(10)), np.float32)

    @cached_property
    def detail(self) -> NDArray[np.float32]:
        """Half size, without the light, and faded out towards the edges: what two pictures are lined up by."""
        half = cv2.pyrDown(self.grey).astype(np.float32)
        fade = cv2.createHanningWindow(half.shape[::-1], cv2.CV_32F)
        return np.asarray((half - cv2.blur(half, (7, 7))) * fade, np.float32)

    def blank(self) -> Mask:
        return np.zeros(self.pixels.shape[:2], np.bool_)

    def moved(self, move: Move, filler: View) -> View:
        """The strip that the move leaves bare is taken from `filler`."""
        height, width = self.pixels.shape[:2]
        moved = cv2.warpAffine(
            self.pixels, move, (width, height), filler.pixels.copy(), borderMode=cv2.BORDER_TRANSPARENT
        )
        return View(np.asarray(moved, np.uint8))

    def patched(self, where: Mask, other: View) -> View:
        return View(np.where(where[..., None], other.pixels, self.pixels))


@dataclass(frozen=True, eq=False)
class Difference:
    before: View
    """Moved by `shift`, so that it lies on `after`."""
    after: View
    sharp: Mask
    """Where things differ, whatever the light did."""
    shift: tuple[float, float] = (0.0, 0.0)
    """How far the camera's picture slid."""

    @cached_property
    def broad(self) -> Mask:
        """Where anything differs but the overall brightness: the whole of a hand, and shadows too."""
        if not self.sharp.any():
            return self.sharp
        before, after = self.before.pixels, self.after.pixels
        gain = np.median((after[::8, ::8] + 4.0) / (before[::8, ::8] + 4.0), axis=(0, 1))
        relit = np.asarray(cv2.transform(before, np.diag(gain)), np.uint8)
        return _apart(after, relit) > LEVELS + self.after.grey // 25

    @property
    def relit(self) -> bool:
        return bool(cv2.absdiff(self.before.grey, self.after.grey).mean() > LEVELS / 2)

    @cached_property
    def new_scene(self) -> bool:
        return int(np.count_nonzero(self.broad)) > _NEW_SCENE * self.broad.size


def compare(before: View, after: View, *, slide: float, turn: bool = False) -> Difference:
    """What differs, forgiving a camera that slid by up to `slide` pixels, and with `turn` one that also turned."""
    plain = Difference(before, after, _sharp_changes(before, after))
    if not plain.sharp.any():
        return plain
    dx, dy = (2 * half for half in cv2.phaseCorrelate(before.detail, after.detail)[0])
    best = _forgiving(plain, np.array([[1, 0, dx], [0, 1, dy]]), slide)
    if turn and best.sharp.mean() > _TURNED and (move := _turn(before, after)) is not None:
        return min(best, _forgiving(plain, move, slide), key=lambda difference: int(difference.sharp.sum()))
    return best


def _forgiving(plain: Difference, move: Move, slide: float) -> Difference:
    """The difference after that move of the camera, if it explains most of `plain`."""
    height, width = plain.sharp.shape
    points = np.array([(width / 2, height / 2, 1), (0, 0, 1), (width, height, 1)])
    middle, *corners = points @ move.T - points[:, :2]
    if np.hypot(*middle) > slide or max(np.hypot(*corner) for corner in corners) <= 0.7:
        return plain
    moved = plain.before.moved(move, plain.after)
    forgiven = Difference(moved, plain.after, _sharp_changes(moved, plain.after), (middle[0], middle[1]))
    rim = int(np.ceil(np.abs(corners).max()))
    return forgiven if forgiven.sharp.sum() < 0.5 * plain.sharp[rim:-rim, rim:-rim].sum() else plain


def _turn(before: View, after: View) -> Move | None:
    """The turn and slide that most of the table made. On a patterned cloth, even one degree changes everything."""
    height, width = before.grey.shape
    across, down = np.meshgrid(np.linspace(0.12, 0.88, 8) * width, np.linspace(0.15, 0.85, 5) * height)
    points = np.dstack([across, down]).reshape(-1, 2).astype(np.float32)
    places, found, _ = cv2.calcOpticalFlowPyrLK(before.grey, after.grey, points, points.copy(), winSize=(21, 21))
    followed = found.ravel() > 0
    if followed.sum() < len(points) / 3:
        return None
    move, fits = cv2.estimateAffinePartial2D(points[followed], places[followed], ransacReprojThreshold=1)
    return np.asarray(move, np.float64) if fits.sum() >= len(points) / 4 else None


def find_hands(since_rest: Difference, moving: Mask, dice: Mask | None = None) -> Mask:
    """Hands, with their cup and their shadow: big new things that reach in from the edge of the picture.

    Colour is no guide, since tables come in every skin tone. `dice` covers what is known to be something else.
    """
    hands = since_rest.after.blank()
    new = (since_rest.broad | since_rest.sharp | moving) if since_rest.sharp.any() else moving
    if not new.any():
        return hands
    solid = _morph(new, cv2.MORPH_CLOSE, _FINGER)
    solid = _morph(solid if dice is None else solid & ~dice, cv2.MORPH_OPEN, _FINGER)
    count, labels, stats, _ = cv2.connectedComponentsWithStats(solid.view(np.uint8))
    rim = np.concatenate([labels[_RIM], labels[-1 - _RIM], labels[:, _RIM], labels[:, -1 - _RIM]])
    for label in range(1, count):
        if stats[label, cv2.CC_STAT_AREA] >= _HAND_PIXELS and label in rim:
            blob = labels == label
            if (blob & moving).sum() > 8 * _SPECK or _is_there(blob, since_rest, dice):
                hands |= blob
    return hands


def grown(mask: Mask, by: int) -> Mask:
    return _morph(mask, cv2.MORPH_DILATE, 2 * by + 1) if mask.any() else mask


def small_parts(mask: Mask) -> Mask:
    """`mask` without the patches that are too big to be a die or two."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(_morph(mask, cv2.MORPH_CLOSE, _FINGER).view(np.uint8))
    return np.asarray(mask & (stats[:, cv2.CC_STAT_AREA] < 5 * _HAND_PIXELS)[np.asarray(labels, np.int32)])


def _is_there(blob: Mask, since_rest: Difference, dice: Mask | None) -> bool:
    """Whether something has come, and not gone. On a patterned table a hand is the smooth place."""
    before, after = (float(np.median(view.pattern[blob])) for view in (since_rest.before, since_rest.after))
    table = float(np.median(since_rest.after.pattern))
    if table > _PATTERNED and max(before, after) > 0.5 * table and min(before, after) < 0.45 * max(before, after):
        return after < before
    return _has_outline(blob, since_rest, dice)


def _has_outline(blob: Mask, since_rest: Difference, dice: Mask | None) -> bool:
    """A soft shadow has no edge, nor has the place that a hand has left."""
    # A lamp makes a patterned cloth steeper too, but changes nothing sharply.
    steeper = (since_rest.after.steepness - since_rest.before.steepness) * grown(since_rest.sharp, 2)
    region = grown(blob, 2) if dice is None else grown(blob, 2) & ~dice
    along_edge = steeper[region & ~_morph(blob, cv2.MORPH_ERODE, 7)]
    gained, lost = (along_edge > _OUTLINE).sum(), (along_edge < -_OUTLINE).sum()
    if gained > 0.1 * len(along_edge) and gained > 0.7 * lost:
        return True
    # A hand inside its own soft shadow has its outline well within the blob.
    now = since_rest.after.steepness
    bold = (now > np.percentile(now[~region] if not region.all() else now, 90) + _OUTLINE) & (steeper > 2 * _OUTLINE)
    return bool(bold[region].sum() > max(6 * np.sqrt(blob.sum()), (steeper[region] < -2 * _OUTLINE).sum()))


def _sharp_changes(before: View, after: View) -> Mask:
    changed = _apart(before.pixels, after.pixels) > LEVELS
    # A trembling camera brings new things in at the rim all the time.
    changed[:_RIM] = changed[-_RIM:] = changed[:, :_RIM] = changed[:, -_RIM:] = False
    places = np.flatnonzero(changed)
    if len(places) < _SPECK:
        return after.blank()

    def there(pixels: Pixels) -> NDArray[np.float32]:
        return pixels.reshape(-1, 3).take(places, axis=0).astype(np.float32)

    # Bring both to the dimmer light at each place, so that no noise is amplified.
    lights = there(before.light) + 8, there(after.light) + 8
    old, new = (
        [there(pixels) * gain for pixels in (view.range[0], view.pixels, view.range[1])]
        for view, gain in (
            (before, np.minimum(1, lights[1] / lights[0])),
            (after, np.minimum(1, lights[0] / lights[1])),
        )
    )
    beyond = np.maximum(np.maximum(old[0] - new[1], new[1] - old[2]), np.maximum(new[0] - old[1], old[1] - new[2]))
    changed.flat[places] = np.maximum(np.maximum(beyond[:, 0], beyond[:, 1]), beyond[:, 2]) > LEVELS
    together = cv2.boxFilter(changed.view(np.uint8), -1, (5, 5), normalize=False)
    return np.asarray(changed & (together >= _SPECK))


def _apart(one: Pixels, other: Pixels) -> _Plane:
    """The difference in the colour channel that differs most."""
    red, green, blue = cv2.split(cv2.absdiff(one, other))
    return np.asarray(np.maximum(np.maximum(red, green), blue), np.uint8)


def _morph(mask: Mask, operation: int, side: int) -> Mask:
    return np.asarray(cv2.morphologyEx(mask.view(np.uint8), operation, _square(side))).view(np.bool_)


def _square(side: int) -> NDArray[np.uint8]:
    return np.ones((side, side), np.uint8)
