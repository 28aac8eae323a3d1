"""Dice that lie flat all face the same way, but for perspective. One that does not is cocked."""

from dataclasses import replace

import numpy as np

from vision.plane import COCKED, Plane
from vision.reading import Die, Reading

FEWEST = 3
"""It takes this many dice to tell what is usual: how they lean, how large they are, and where they land."""
_ASKEW = 0.28
"""As COCKED, for a faint die, whose lean may be why it is faint."""


def doubting_cocked(reading: Reading) -> Reading:
    if len(reading.dice) < FEWEST:
        return reading
    columns = zip(*((complex(die.x, die.y), die.size, die.facing) for die in reading.dice), strict=True)
    plane = Plane.fit(*map(np.array, columns))

    def checked(die: Die) -> Die:
        leans = abs(die.facing - plane.facing_at(complex(die.x, die.y))) > (_ASKEW if die.faint else COCKED)
        return replace(die, doubtful=True, faint=False) if leans else die

    return replace(reading, dice=tuple(map(checked, reading.dice)), maybes=tuple(map(checked, reading.maybes)))
