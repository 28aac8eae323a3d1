"""What webcams and phones do to a film. None of it changes what was rolled."""

from typing import Literal, TypeAlias, get_args

import cv2
import numpy as np

from training.render.chance import Rng
from vision.reading import Pixels

Fault: TypeAlias = Literal["focus", "flicker", "exposure", "slow", "shake"]
FAULTS: tuple[Fault, ...] = get_args(Fault)
_PERIOD = 3.0
"""Seconds from one hunt for focus, or one touch of the table, to the next."""
_HUNT = 0.6
_WORST = 5 / 1280
"""The widest blur, and the widest quiver, as a share of the picture's length."""


class Webcam:
    """A camera with one fault. Give it the frames in order."""

    def __init__(self, rng: Rng, fault: Fault) -> None:
        self._rng, self._fault = rng, fault
        self._offset, self._bands, self._rate = rng.uniform((0, 2, 1), (_PERIOD, 4.5, 4))
        self._held: tuple[float, Pixels] | None = None
        self._grain: Pixels | None = None

    def __call__(self, pixels: Pixels, t: float) -> Pixels:
        height, width = pixels.shape[:2]
        since, worst = (t + self._offset) % _PERIOD, _WORST * max(height, width)
        spoilt: cv2.typing.MatLike = pixels
        match self._fault:
            case "focus" if 0 < since < _HUNT:
                off = float(np.sin(np.pi * since / _HUNT))
                breath = cv2.getRotationMatrix2D((width / 2, height / 2), 0, 1 + 0.015 * off)
                spoilt = cv2.GaussianBlur(_warped(pixels, breath), (0, 0), 0.1 + worst * off)
            case "flicker":
                light = 1 + 0.2 * np.sin(2 * np.pi * (np.linspace(0, self._bands, height) + self._rate * t))
                rows = np.repeat((light * 200).astype(np.uint8), 3 * width).reshape(pixels.shape)
                spoilt = cv2.multiply(pixels, rows, scale=1 / 200)
            case "exposure":
                warmth, gain = 0.1 * np.sin(1.7 * t), 0.5 + 0.15 * np.sin(2.5 * t + self._offset)
                dim = cv2.transform(pixels, np.diag(gain * np.array([1 - warmth, 1, 1 + warmth])))
                spoilt = cv2.addWeighted(dim, 1, self._some_grain(height, width), 1, -128)
            case "shake":
                down = worst * np.exp(-2.5 * since) * np.sin(8 * np.pi * t)
                spoilt = _warped(pixels, np.array([[1, 0, down / 5], [0, 1, down]]))
            case "slow":
                if self._held is None or t >= self._held[0]:
                    self._held = t + self._rng.uniform(0.075, 0.28), pixels
                spoilt = self._held[1]
        return np.asarray(spoilt, np.uint8)

    def _some_grain(self, height: int, width: int) -> Pixels:
        spare = 64
        if self._grain is None:
            coarse = self._rng.normal(128, 6 * min(1, height / 540), (height // 2 + spare, width // 2 + spare, 3))
            self._grain = np.asarray(cv2.resize(coarse, None, fx=2, fy=2), np.uint8)
        x, y = self._rng.integers(spare, size=2)
        return self._grain[y : y + height, x : x + width]


def _warped(pixels: Pixels, move: cv2.typing.MatLike) -> cv2.typing.MatLike:
    return cv2.warpAffine(pixels, move, pixels.shape[1::-1], borderMode=cv2.BORDER_REFLECT)
