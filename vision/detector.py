"""The YOLO detector: where top faces are."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from vision.network import open_network
from vision.reading import FACES, Pixels

CLASSES = ("letter", "pin", "blank", "pips")
"""X and / count as letters."""
WORKING_SIZE = 24
"""The detector is at its best on faces this many pixels wide."""
STRIDE = 16
FAINTEST = 0.08
MOST = 1000


@dataclass(frozen=True)
class Find:
    """Something like a top face, in pixels of the picture."""

    x: float
    y: float
    size: float
    score: float
    classes: tuple[float, ...]
    """The share of the score that each of CLASSES has."""


def class_of(face: str) -> int:
    return CLASSES.index(face if face in CLASSES else "pips" if face in FACES["pips"] else "letter")


def resized(pixels: Pixels, width: int, height: int) -> Pixels:
    # Halving is many times quicker than an area resize by an odd factor, and aliases as little.
    while pixels.shape[1] >= 2 * width and pixels.shape[0] >= 2 * height:
        pixels = np.asarray(cv2.resize(pixels, (pixels.shape[1] // 2, pixels.shape[0] // 2)), np.uint8)
    return np.asarray(cv2.resize(pixels, (width, height)), np.uint8)


class Detector:
    def __init__(self, path: Path, threads: int = 0) -> None:
        self.session = open_network(path, "detector", threads)

    def find(self, pixels: Pixels, scale: float) -> list[Find]:
        """One pass over `pixels`, resized by about `scale`. Best first."""
        height, width = (max(2, round(side * scale / STRIDE)) * STRIDE for side in pixels.shape[:2])
        small = resized(pixels, width, height)
        rows = self.session.run(None, {"pixels": small[None]})[0][0].T
        scores = rows[:, 4:].sum(1)
        rows, scores = rows[scores > FAINTEST], scores[scores > FAINTEST]
        across, down = pixels.shape[1] / width, pixels.shape[0] / height
        xs, ys = rows[:, 0] * across - 0.5, rows[:, 1] * down - 0.5
        sizes = np.maximum((rows[:, 2] * across + rows[:, 3] * down) / 2, 2)
        finds: list[Find] = []
        free = np.ones(len(rows), bool)
        for best in np.argsort(-scores):
            if not free[best] or len(finds) == MOST:
                continue
            apart = np.hypot(xs - xs[best], ys - ys[best]) / sizes[best]
            weights = (free & (apart < 0.2)) * scores**2
            x, y, size = (float(weights @ values / weights.sum()) for values in (xs, ys, sizes))
            classes = weights @ rows[:, 4:]
            finds.append(Find(x, y, size, min(1.0, float(scores[best])), tuple(classes / classes.sum())))
            free &= apart > 0.45
        return finds
