"""What a low camera sees beyond the table: a wall, and someone who walks about and fidgets in front of it."""

import cv2
import numpy as np

from training.render.chance import Array, Rng, any_colour, clouds
from vision.reading import Pixels

DEPTH = 0.2
"""The share of the picture's height that lies beyond the table's far edge."""


class Room:
    def __init__(self, rng: Rng, width: int, height: int) -> None:
        self._rng, shape = rng, (round(DEPTH * height), width)
        self._wall, self._coat = (self._cloth(shape, grain) for grain in (width / 10, width / 60))
        self._x = self._goal = rng.uniform(0, width)

    def _cloth(self, shape: tuple[int, int], grain: float) -> Pixels:
        shading = 1 + 0.2 * clouds(self._rng, shape, grain)[..., None]
        return np.asarray((np.array(any_colour(self._rng)) * 220 * shading).clip(0, 255), np.uint8)

    def draw(self, canvas: Pixels, view: Array) -> None:
        """The next frame of it, over the top of `canvas`. `view` is the 2 x 3 move that the camera has made."""
        depth, width = self._wall.shape[:2]
        if self._rng.random() < 0.05:
            self._goal = self._rng.uniform(-0.3, 1.3) * width
        self._x += float(np.clip(self._goal - self._x, -width / 30, width / 30)) + self._rng.normal(0, width / 500)
        body = np.zeros((depth, width), np.uint8)
        cv2.ellipse(body, (round(self._x), depth), (width // 8, 3 * depth), 0, 0, 360, 1, -1)
        room = cv2.copyTo(np.roll(self._coat, round(self._x), 1), body, self._wall.copy())
        size = width, 2 * depth
        edge = cv2.warpAffine(np.vstack([body | 1, body & 0]), view, size, borderMode=cv2.BORDER_REPLICATE)
        cv2.copyTo(cv2.warpAffine(room, view, size, borderMode=cv2.BORDER_REPLICATE), edge, canvas[: 2 * depth])
