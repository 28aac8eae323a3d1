"""Dice that lie flat all face the same way, but for perspective. One that does not is cocked, or a side face."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from vision.reading import Reading

COCKED, SIDEWAYS = 0.4, 0.85
"""How far a `facing` may be from that of a flat die in its place: about 24 degrees, and about 50."""
FEWEST = 3
"""It takes this many dice to tell which of them is the odd one."""
_ASKEW = 0.28
"""As COCKED, for a faint die, whose lean may be why it is faint."""
_NEARNESS = np.linspace(0, 1 / 8, 9)[:, None]
"""One over the camera's distance, in dice."""


def misfits(
    places: NDArray[np.complex128], facings: NDArray[np.complex128], trusted: NDArray[np.bool_]
) -> NDArray[np.float64]:
    """How far each face points from where the `trusted` ones say that it should. `places` are in die sides."""
    # Top faces seem to lean away from the point under the camera, the more so the nearer it is.
    common = facings - _NEARNESS * places
    across, down = (np.median(part[:, trusted], axis=1, keepdims=True) for part in (common.real, common.imag))
    apart = np.abs(common - across - 1j * down)
    return np.asarray(apart[np.minimum(apart[:, trusted], COCKED).sum(1).argmin()], np.float64)


def doubting_cocked(reading: Reading) -> Reading:
    count, everything = len(reading.dice), reading.dice + reading.maybes
    if count < FEWEST:
        return reading
    places = np.array([complex(die.x, die.y) for die in everything]) / np.median([die.size for die in reading.dice])
    apart = misfits(places, np.array([die.facing for die in everything]), np.arange(len(everything)) < count)
    checked = tuple(
        replace(die, doubtful=True, faint=False) if misfit > (_ASKEW if die.faint else COCKED) else die
        for die, misfit in zip(everything, apart, strict=True)
    )
    return replace(reading, dice=checked[:count], maybes=checked[count:])
