"""Dice that lie flat all face the same way, but for perspective. One that does not is cocked, or a side face."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.reading import Die, Reading

COCKED = 0.4
"""How far a die's `facing` may be from that of a flat die in its place: about 24 degrees."""
_ASKEW = 0.28
"""The same for a faint die, whose lean may be why it is faint."""
_NEARNESS = np.linspace(0, 1 / 8, 9)[:, None]
"""One over the camera's distance, in dice."""


def doubting_cocked(reading: Reading) -> Reading:
    """It takes three dice to tell which of them is the odd one."""
    count = len(reading.dice)
    if count < 3:
        return reading
    everything = reading.dice + reading.maybes
    checked = tuple(
        replace(die, doubtful=True, faint=False) if misfit > (_ASKEW if die.faint else COCKED) else die
        for die, misfit in zip(everything, _misfits(everything, count), strict=True)
    )
    return replace(reading, dice=checked[:count], maybes=checked[count:])


def _misfits(dice: Sequence[Die], trusted: int) -> list[float]:
    """How far each die faces away from where the first `trusted` say that it should."""
    places = np.array([complex(die.x, die.y) for die in dice]) / np.median([die.size for die in dice[:trusted]])
    # Top faces seem to lean away from the point under the camera, the more so the nearer it is.
    common = np.array([die.facing for die in dice]) - _NEARNESS * places
    across, down = (np.median(part[:, :trusted], axis=1, keepdims=True) for part in (common.real, common.imag))
    apart = np.abs(common - across - 1j * down)
    return [float(misfit) for misfit in apart[np.minimum(apart[:, :trusted], COCKED).sum(1).argmin()]]
