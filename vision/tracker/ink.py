"""How strong the mark on a die is. A pale pin may be worn, under glare, or on the underside of a clear die."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.reading import Die, Pixels
from vision.tracker.motion import LEVELS
from vision.views import FACE, VIEW, Window

_MIDDLE = FACE / 3
"""The radius of the part of a face that its mark fills, in the pixels of a window."""
_OUTLIERS = 0.03
"""The share of the darkest and of the lightest pixels that may be noise or a glint."""


def with_ink(dice: Sequence[Die], pixels: Pixels) -> list[Die]:
    """With `ink` measured on those that may show a pin."""
    return [replace(die, ink=_ink(pixels, die)) if _may_be_a_pin(die) else die for die in dice]


def _may_be_a_pin(die: Die) -> bool:
    return die.face == "pin" or (die.face == "blank" and die.confidence < die.sure)


def _ink(pixels: Pixels, die: Die) -> float:
    middle = np.hypot(*(np.mgrid[:VIEW, :VIEW] - (VIEW - 1) / 2)) < _MIDDLE
    face = Window(complex(die.x, die.y), die.size, 0, die.facing).cut(pixels)[middle]
    darkest, lightest = np.quantile(face, (_OUTLIERS, 1 - _OUTLIERS), axis=0)
    return float(np.log((lightest + LEVELS) / (darkest + LEVELS)).max())
