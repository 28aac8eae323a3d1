"""What the tracker reports each time the table settles."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import Enum

from vision.reading import Die, Pixels, Reading


class Sight(Enum):
    CLEAR = "clear"
    HAND = "hand"
    """The dice are at rest, but a hand may hide some. A better look will follow."""
    LINGERING = "lingering"
    """Something has come in from the edge and stays: a hand, or the cup. No better look need follow."""


@dataclass(frozen=True)
class Tracked:
    """One die, followed from rest to rest."""

    number: int
    """The same for as long as the die lies where it is, give or take a nudge."""
    die: Die
    maybe: bool = False
    arrived: bool = True
    """False for one that the reader had overlooked: the picture did not change when it was first found."""
    tumbled: bool = False
    """It came to its place by itself, with no hand next to it."""
    held: bool = False
    """It lies in or against a hand."""
    nudges: int = 0


@dataclass(frozen=True, eq=False)
class Rest:
    t: float
    """When the dice stopped."""
    pixels: Pixels
    reading: Reading
    """The play area's dice, in the pixels of the whole picture."""
    tracked: tuple[Tracked, ...]
    """One for each of the reading's dice, in order, then one for each of its maybes."""
    sight: Sight = Sight.CLEAR
    watched: bool = True
    """False until the first clear look, and again after a gap in the frames: nobody saw how the dice came to lie so."""

    @property
    def dice(self) -> tuple[Tracked, ...]:
        return self.tracked[: len(self.reading.dice)]

    def with_dice(self, dice: tuple[Tracked, ...]) -> Rest:
        """The same dice, in order, read another way."""
        reading = replace(self.reading, dice=tuple(one.die for one in dice))
        return replace(self, reading=reading, tracked=dice + self.tracked[len(dice) :])
