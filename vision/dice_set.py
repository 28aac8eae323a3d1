"""A family's own dice, learnt from corrected photos without training: nearest neighbours among their crops."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.faces import CROP, FACE, MARKS, FaceReader, Floats, crop, mark_of, view
from vision.reading import OTHER, Pixels, Reading
from vision.sighting import Sighting

TURNS = range(0, 360, 30)
MOST_A_FACE = 12


@dataclass(frozen=True)
class Example:
    face: str
    crop: Pixels
    """64 x 64, RGB, with the face 28 wide in its middle."""


def examples_from(pixels: Pixels, reading: Reading) -> list[Example]:
    """The dice of a reading that the players have confirmed."""
    crops = [(die.face, crop(pixels, die.x, die.y, die.size)) for die in reading.dice if die.face != OTHER]
    return [Example(face, cropped[:, ::-1].copy() if reading.mirrored else cropped) for face, cropped in crops]


@dataclass(frozen=True)
class DiceSet:
    marks: Floats

    @classmethod
    def learn(cls, reader: FaceReader, examples: Sequence[Example]) -> "DiceSet":
        return cls(np.zeros(0, np.float32))

    def recognise(self, seen: Sighting) -> Sighting:
        return seen
