"""How strong the mark on a die is. A pale pin may be worn, under glare, or on the underside of a clear die."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.reading import Die, Pixels
from vision.tracker.motion import BLACK
from vision.views import FACE, VIEW, Window

_MIDDLE = np.hypot(*(np.mgrid[:VIEW, :VIEW] - (VIEW - 1) / 2)) < FACE / 3
_OUTLIERS = 3
"""The per cent of the darkest and of the lightest pixels that may be noise or a glint."""


def with_ink(dice: Sequence[Die], pixels: Pixels) -> list[Die]:
    """With `ink` measured on those that may show a pin."""
    return [replace(die, ink=_ink(pixels, die)) if _may_be_a_pin(die) else die for die in dice]


def _may_be_a_pin(die: Die) -> bool:
    return die.face == "pin" or (die.face == "blank" and die.confidence < die.sure)


def _ink(pixels: Pixels, die: Die) -> float:
    face = Window(complex(die.x, die.y), die.size, 0, die.facing).cut(pixels)[_MIDDLE]
    darkest, lightest = np.percentile(face, (_OUTLIERS, 100 - _OUTLIERS), axis=0)
    return float(np.log((lightest + BLACK) / (darkest + BLACK)).max())
