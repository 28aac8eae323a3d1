"""The OCR network: what one top face shows, read from a small crop."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.network import open_network
from vision.reading import FACES, Pixels

Floats = NDArray[np.float32]
LETTERS = FACES["letters"]
NO_DIE = "none"
MARKS = (*LETTERS, "pin", "blank", "spare", *FACES["pips"], NO_DIE)
"""The network's classes. A strike is the letter X."""
CROP, INPUT, FACE = 64, 48, 28
"""Sides in pixels: of a crop, of its middle that the network sees, and of the face in both."""


def mark_of(face: str) -> str:
    return "X" if face == "strike" else face


def crop(pixels: Pixels, x: float, y: float, size: float) -> Pixels:
    """CROP x CROP pixels around a face, with room to turn it."""
    side = max(2, round(size * CROP / FACE))
    height, width = pixels.shape[:2]
    left, top = (round(min(max(at, 0), limit - 1) - (side - 1) / 2) for at, limit in ((x, width), (y, height)))
    patch = pixels[max(top, 0) : top + side, max(left, 0) : left + side]
    if patch.shape[:2] != (side, side):
        beyond = max(-top, 0), max(top + side - height, 0), max(-left, 0), max(left + side - width, 0)
        patch = np.asarray(cv2.copyMakeBorder(patch, *beyond, cv2.BORDER_REPLICATE), np.uint8)
    way = cv2.INTER_AREA if side > CROP else cv2.INTER_LINEAR
    return np.asarray(cv2.resize(patch, (CROP, CROP), interpolation=way), np.uint8)


def view(cropped: Pixels, turn: float = 0, zoom: float = 1) -> Pixels:
    """What the network sees of a crop, turned anticlockwise by `turn` degrees."""
    move = np.asarray(cv2.getRotationMatrix2D(((CROP - 1) / 2, (CROP - 1) / 2), turn, zoom), np.float64)
    move[:, 2] -= (CROP - INPUT) / 2
    return np.asarray(cv2.warpAffine(cropped, move, (INPUT, INPUT), borderMode=cv2.BORDER_REPLICATE), np.uint8)


@dataclass(frozen=True)
class Looks:
    """The network's answers, a row for each view."""

    chances: Floats
    """Of each of MARKS."""
    edges: Floats
    """Cosine and sine of four times the angle of the die's edges."""
    tops: Floats
    """For each of LETTERS: cosine and sine of its `up` angle, and of twice that."""
    boxes: Floats
    """The face's offset across and down, in faces, and the log of its size against the size given."""
    facings: Floats
    """`Die.facing`, across and down."""
    features: Floats

    def up(self, row: int, mark: str) -> float:
        """Degrees clockwise to the top of the mark, if it is `mark`."""
        turns = np.arctan2(self.edges[row, 1], self.edges[row, 0]) / 4 + np.arange(4) * np.pi / 2
        fit = np.zeros(4)
        if mark in LETTERS:
            waves = np.array([np.cos(turns), np.sin(turns), np.cos(2 * turns), np.sin(2 * turns)])
            fit = self.tops[row, LETTERS.index(mark)] @ waves
        return float(np.degrees(turns[fit.argmax()]) % 360)


class FaceReader:
    BATCH = 32

    def __init__(self, path: Path, threads: int = 0) -> None:
        self.session = open_network(path, "faces", threads)

    def look(self, views: list[Pixels]) -> Looks:
        """At least one view. Small batches keep memory flat and stay in the cache."""
        batches = (np.stack(views[at : at + self.BATCH]) for at in range(0, len(views), self.BATCH))
        answers = [self.session.run(None, {"views": batch}) for batch in batches]
        return Looks(*(np.concatenate(parts) for parts in zip(*answers, strict=True)))
