"""What the networks would say of a die that they read surely."""

import numpy as np

from vision.detector import Find
from vision.faces import CROP, MARKS, Looks
from vision.sighting import Sighting


def sighting(die, score=0.9):
    chances = np.eye(len(MARKS), dtype=np.float32)[MARKS.index(die.face)]
    looks = Looks(*[np.ones((1, 2), np.float32)] * 6)
    find = Find(die.x, die.y, die.size, score, (0, 0.5, 0.5, 0))
    return Sighting(find, chances, die.facing, looks, 0, np.zeros((CROP, CROP, 3), np.uint8))
