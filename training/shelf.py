"""Rendered scenes on disk, in shards, so that rendering can stop and go on."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZipFile

import cv2
import numpy as np

from training.render.artwork import TRAINING
from training.render.chance import Array
from training.render.scenes import cocked_scene, training_scene
from vision.reading import Die, Pixels

SHARD = 250
COCKED_EVERY = 7
"""One shard in so many has cocked dice."""


@dataclass(frozen=True)
class StoredScene:
    jpeg: bytes
    dice: list[Die]
    decoys: list[tuple[float, float, float]]
    turned: bool = True
    """Whether each die's `up` and `facing` are known: they are for rendered dice, and not for corrected photos."""
    cocked: bool = False
    """For the OCR network only: the detector would learn from it to take side faces for top ones."""

    @property
    def pixels(self) -> Pixels:
        return np.asarray(cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR_RGB), np.uint8)


def as_jpeg(pixels: Array, quality: int) -> bytes:
    return cv2.imencode(".jpg", pixels[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def render_shard(folder: Path, number: int) -> None:
    path = folder / f"{number:04}.zip"
    if path.exists():
        return
    cv2.setNumThreads(1)
    folder.mkdir(parents=True, exist_ok=True)
    cocked = (number + 1) % COCKED_EVERY == 0
    with ZipFile(path.with_suffix(".part"), "w") as shard:
        for seed in range(number * SHARD, (number + 1) * SHARD):
            scene = (cocked_scene if cocked else training_scene)(seed, TRAINING)
            dice = [[die.face, die.x, die.y, die.size, die.up, str(die.facing)] for die in scene.dice]
            shard.writestr(f"{seed}.jpg", as_jpeg(scene.pixels, 45 + seed % 50))
            shard.writestr(f"{seed}.json", json.dumps({"dice": dice, "decoys": scene.decoys, "cocked": cocked}))
    path.with_suffix(".part").replace(path)


def load_shards(paths: Iterable[Path]) -> list[StoredScene]:
    scenes = []
    for path in paths:
        with ZipFile(path) as shard:
            for name in shard.namelist()[::2]:
                labels = json.loads(shard.read(name.replace(".jpg", ".json")))
                dice = [
                    Die(face, x, y, size, up=up, facing=complex(way)) for face, x, y, size, up, way in labels["dice"]
                ]
                scenes.append(StoredScene(shard.read(name), dice, labels["decoys"], cocked=labels["cocked"]))
    return scenes
