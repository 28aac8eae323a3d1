"""Finds dice at any scale: coarse passes learn their size, and another looks at them as the detector likes."""

from dataclasses import replace
from math import hypot, sqrt

import numpy as np

from vision.detector import WORKING_SIZE, Detector, Find
from vision.reading import Pixels

# Pixels in a pass.
CLOSE_UP, COARSE, FAR_OFF, LARGEST = 14_000, 80_000, 400_000, 1_200_000
CLEAR = 0.6
SMALLEST_DIE = 11


def _typical_size(finds: list[Find]) -> float:
    weights = [find.score**4 for find in finds]
    return float(np.quantile([find.size for find in finds], 0.5, weights=weights, method="inverted_cdf"))


def _clear(finds: list[Find]) -> bool:
    return bool(finds) and finds[0].score > CLEAR


def _evidence(finds: list[Find]) -> float:
    return sum(find.score**6 for find in finds)


def _scale_for(pixels: Pixels, area: float) -> float:
    height, width = pixels.shape[:2]
    return sqrt(area / (max(height, width / 8) * max(width, height / 8)))


def _pass(detector: Detector, pixels: Pixels, scale: float) -> list[Find]:
    return [find for find in detector.find(pixels, scale) if find.size >= SMALLEST_DIE]


def _coarse(detector: Detector, pixels: Pixels) -> tuple[list[Find], float]:
    """The most convincing pass, and its scale."""
    passes = []
    for area in (COARSE, CLOSE_UP, FAR_OFF):
        scale = _scale_for(pixels, area)
        passes.append((_pass(detector, pixels, scale), scale))
        finds, scale = max(passes, key=lambda tried: _evidence(tried[0]))
        if _clear(finds) and (_evidence(finds) > 1 or area != COARSE):
            break
    return finds, scale


def _fine(detector: Detector, pixels: Pixels, size: float) -> list[Find]:
    return _pass(detector, pixels, min(WORKING_SIZE / size, _scale_for(pixels, LARGEST)))


def search(detector: Detector, pixels: Pixels, die_size: float | None = None) -> list[Find]:
    """Everything that may be a top face. A `die_size` that proves right saves the coarse pass."""
    if die_size:
        finds = _fine(detector, pixels, die_size)
        if _clear(finds) and 0.7 < _typical_size(finds) / die_size < 1.5:
            return finds
    coarse, scale = _coarse(detector, pixels)
    if not coarse:
        return []
    size = _typical_size(coarse)
    if _evidence(coarse) > 1 and 0.85 < size * scale / WORKING_SIZE < 1.3:
        return coarse
    finds = _fine(detector, pixels, size)
    if _clear(finds) and not 0.7 < _typical_size(finds) / size < 1.4:
        finds = _fine(detector, pixels, _typical_size(finds))
    return _merged(finds, coarse)


def _merged(fine: list[Find], coarse: list[Find]) -> list[Find]:
    """Where the coarse pass was the surer, the two scores are averaged; a find that it alone made gets half."""
    finds = list(fine)
    for old in (find for find in coarse if find.score > 0.3):
        same = next((at for at, new in enumerate(fine) if hypot(old.x - new.x, old.y - new.y) < 0.5 * new.size), None)
        if same is None:
            finds.append(replace(old, score=old.score / 2))
        elif old.score > finds[same].score:
            finds[same] = replace(finds[same], score=(old.score + finds[same].score) / 2)
    return finds
