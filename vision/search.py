"""Finds dice at any scale: a coarse pass learns their size, and a second looks at them as the detector likes."""

from dataclasses import replace
from math import hypot, sqrt

import numpy as np

from vision.detector import WORKING_SIZE, Detector, Find
from vision.reading import Pixels

COARSE_AREAS = (90_000, 500_000, 15_000)
"""Pixels in each coarse pass. The later ones, for tiny and huge dice, run only if nothing is found."""
LARGEST_AREA = 1_200_000
CLEAR = 0.5


def _typical_size(finds: list[Find]) -> float:
    return float(np.quantile([f.size for f in finds], 0.5, weights=[f.score**3 for f in finds], method="inverted_cdf"))


def _scale_for(pixels: Pixels, area: float) -> float:
    height, width = pixels.shape[:2]
    return sqrt(area / (max(height, width / 8) * max(width, height / 8)))


def _coarse(detector: Detector, pixels: Pixels) -> list[Find]:
    passes = []
    for area in COARSE_AREAS:
        finds = detector.find(pixels, _scale_for(pixels, area))
        if finds and finds[0].score > CLEAR:
            return finds
        passes.append(finds)
    return max(passes, key=lambda finds: finds[0].score if finds else 0)


def _fine(detector: Detector, pixels: Pixels, size: float) -> list[Find]:
    return detector.find(pixels, min(WORKING_SIZE / size, _scale_for(pixels, LARGEST_AREA)))


def search(detector: Detector, pixels: Pixels, die_size: float | None = None) -> list[Find]:
    """Everything that may be a top face. A `die_size` that proves right saves the coarse pass."""
    if die_size:
        finds = _fine(detector, pixels, die_size)
        if finds and finds[0].score > CLEAR and 0.7 < _typical_size(finds) / die_size < 1.5:
            return finds
    coarse = _coarse(detector, pixels)
    if not coarse:
        return []
    size = _typical_size(coarse)
    finds = _fine(detector, pixels, size)
    if finds and not 0.7 < _typical_size(finds) / size < 1.4:
        finds = _fine(detector, pixels, _typical_size(finds))
    missed = [old for old in coarse if all(hypot(old.x - new.x, old.y - new.y) > 0.5 * new.size for new in finds)]
    return finds + [replace(find, score=find.score / 2) for find in missed if find.score > 0.3]
