"""Changes of colour and sharpness that make one rendered scene stand for many."""

import cv2
import numpy as np

from training.render.chance import Rng, log_uniform
from vision.reading import Pixels


def recoloured(rng: Rng, pixels: Pixels) -> Pixels:
    saturation = 0 if rng.random() < 0.08 else rng.uniform(0.5, 1.35)
    mix = saturation * np.eye(3) + (1 - saturation) * np.array([0.3, 0.59, 0.11])
    if rng.random() < 0.2:
        mix = mix[rng.permutation(3)]
    mixed = cv2.transform(pixels, mix * rng.uniform(0.93, 1.07, (3, 1)))
    haze = rng.uniform(0, 0.3) if rng.random() < 0.25 else 0
    curve = np.linspace(0, 1, 256) ** log_uniform(rng, 0.7, 1.6) * rng.uniform(0.8, 1.25)
    curve = np.clip(haze + (1 - 1.5 * haze) * curve, 0, 1) * 255
    return np.asarray(cv2.LUT(mixed, curve.astype(np.uint8)), np.uint8)


def shrunk(pixels: Pixels, factor: float) -> Pixels:
    return np.asarray(cv2.resize(pixels, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA), np.uint8)
