"""Under one bright lamp a die's shadow is a dark square, much like a blank. But every die has one, on the same side."""

import cv2
import numpy as np

from vision.faces import MARKS, NO_DIE, Floats
from vision.reading import Pixels
from vision.search import CLEAR
from vision.sighting import Sighting

_REACH = 1.6
"""In die sides, from a top face to its shadow."""
_ALIKE = 0.2
"""The most that two colours differ in any channel, as a log."""


def without_shadows(pixels: Pixels, sightings: list[Sighting]) -> list[Sighting]:
    dice = [seen for seen in sightings if seen.find.score > CLEAR and _mark(seen) != NO_DIE][:40]
    colours = [_colour(pixels, _place(die), die.find.size) for die in dice]
    return [seen for seen in sightings if _mark(seen) != "blank" or not _is_shadow(pixels, seen, dice, colours)]


def _is_shadow(pixels: Pixels, seen: Sighting, dice: list[Sighting], colours: list[Floats]) -> bool:
    place, side = _place(seen), seen.find.size
    own = _colour(pixels, place, side)
    casters = [_place(die) for die, colour in zip(dice, colours, strict=True) if (colour - own).max() > 2 * _ALIKE]

    def share_alike(others: list[complex], offset: complex) -> float:
        return float(np.mean([np.abs(_colour(pixels, at + offset, side) - own).max() < _ALIKE for at in others]))

    for caster in (at for at in casters if abs(at - place) < _REACH * side):
        others, offset = [at for at in casters if at != caster], place - caster
        # If the other side is as dark, that is the table.
        if len(others) >= 2 and share_alike(others, offset) >= 0.6 and share_alike(others, -offset) < 0.4:
            return True
    return False


def _mark(seen: Sighting) -> str:
    return MARKS[seen.chances.argmax()]


def _place(seen: Sighting) -> complex:
    return complex(seen.find.x, seen.find.y)


def _colour(pixels: Pixels, at: complex, side: float) -> Floats:
    width = max(2, round(side / 3))
    x, y = np.clip((at.real, at.imag), 0, np.array(pixels.shape[1::-1]) - 1)
    patch = cv2.getRectSubPix(pixels, (width, width), (float(x), float(y)))
    return np.asarray(np.log(np.array(cv2.mean(patch)[:3]) + 20), np.float32)
