"""Reads a folder of corrected photos, as the app exports it, for fine-tuning."""

from pathlib import Path

import numpy as np

from training.augment import shrunk
from training.shelf import StoredScene, as_jpeg
from vision.photo import load_photo
from vision.reading import ALL_FACES, Die

DIE_PX = 56


class DataSetError(Exception):
    """The folder is not a YOLO data set of dice."""


def load_corrected(folder: Path) -> list[StoredScene]:
    scenes = []
    for path in sorted(path for path in (folder / "images").rglob("*") if path.is_file()):
        labels = (folder / "labels" / path.relative_to(folder / "images")).with_suffix(".txt")
        pixels = load_photo(path).pixels
        height, width = pixels.shape[:2]
        try:
            rows = [line.split() for line in labels.read_text(encoding="utf-8").splitlines() if line.strip()]
            dice = [
                Die(ALL_FACES[int(name)], float(x) * width, float(y) * height, float(side) * width)
                for name, x, y, side, _ in rows
            ]
        except (OSError, ValueError, IndexError) as error:
            raise DataSetError(f"{labels} is not a YOLO label file of dice: {error}") from error
        factor = min(1, DIE_PX / float(np.median([die.size for die in dice]))) if dice else 0.5
        jpeg = as_jpeg(shrunk(pixels, factor), 92)
        scenes.append(StoredScene(jpeg, [die.scaled(factor) for die in dice], [], turned=False))
    if not scenes:
        raise DataSetError(f"{folder / 'images'} holds no photos. Unzip the app's export and name that folder.")
    return scenes
