"""Small random helpers that every part of a scene draws on."""

from collections.abc import Sequence
from colorsys import hsv_to_rgb
from typing import Any, TypeAlias, TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

Rng: TypeAlias = np.random.Generator
Array: TypeAlias = NDArray[Any]
Colour: TypeAlias = tuple[float, float, float]
"""sRGB, 0 to 1."""
Spot: TypeAlias = tuple[float, float, float]
"""(x, y, size) in pixels of something that could be taken for a die."""
T = TypeVar("T")


def pick(rng: Rng, options: Sequence[T], weights: Sequence[float] | None = None) -> T:
    if weights is None:
        return options[int(rng.integers(len(options)))]
    return options[int(rng.choice(len(options), p=np.array(weights) / sum(weights)))]


def log_uniform(rng: Rng, low: float, high: float) -> float:
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def colour(
    rng: Rng,
    hue: tuple[float, float] = (0, 1),
    saturation: tuple[float, float] = (0, 1),
    value: tuple[float, float] = (0.1, 1),
) -> Colour:
    return hsv_to_rgb(rng.uniform(*hue) % 1, rng.uniform(*saturation), rng.uniform(*value))


def pale(rng: Rng) -> Colour:
    return colour(rng, (0.05, 0.17), (0, 0.32 if rng.random() < 0.5 else 0.08), (0.8, 0.98))


def dark(rng: Rng) -> Colour:
    return colour(rng, saturation=(0, 0.4), value=(0.04, 0.22))


def vivid(rng: Rng) -> Colour:
    return colour(rng, saturation=(0.55, 1), value=(0.4, 0.95))


def any_colour(rng: Rng) -> Colour:
    return pick(rng, (pale, dark, vivid, colour))(rng)


def noise(rng: Rng, shape: tuple[int, ...], across: float, down: float | None = None) -> Array:
    """Smooth noise of about unit spread, with features `across` pixels wide and `down` pixels high."""
    cells = (max(2, int(shape[0] / (down or across)) + 1), max(2, int(shape[1] / across) + 1))
    grid = rng.standard_normal(cells, dtype=np.float32)
    return cv2.resize(grid, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC)


def clouds(rng: Rng, shape: tuple[int, ...], size: float) -> Array:
    return noise(rng, shape, size) * 0.8 + noise(rng, shape, size / 2.7) * 0.45 + noise(rng, shape, size / 7) * 0.25
