"""Renders the photos in sample_images/, in artwork that training never saw: `python -m training.samples`."""

import json
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from scoring.bowling import Pad
from training.dataset import as_jpeg
from training.render import layouts, tables
from training.render.artwork import HELD_OUT
from training.render.chance import Array, Rng, noise
from training.render.sensor import Sensor
from training.render.solids import DiceSet
from training.render.stage import Camera, Lighting, Stage
from vision.reading import DiceKind

FOLDER = Path(__file__).parents[1] / "sample_images"
GAME = (8, 2, 10, 8, 1, 10, 10, 7, 3, 10, 10, 5, 3, 10, 10, 10)
# The grid, the leftover dice, and the side of the table that the player sits on, in degrees.
CROSSWORDS = (
    (("COMET..", "A...A..", "K..OBEY", "E...L..", "..NEEDS"), "URG", 0),
    (("FAMILY", "R.O..A", "O.V..R", "GAIN.D", "..E..."), "WTHS", 4),
    (("WINTER", "A....I", "V..ZOO", "E....T"), "BLUPDACK", 176),
)
PIPS = ("1234566543", "2255613344")
CAMERA = Camera(1920, 1080, 108, tilt=16, distance=30)
LID = Camera(1920, 1080, 72, tilt=56, distance=30)
"""A laptop on the table, with its lid tilted forward."""
LIGHTING = Lighting(np.array([[-0.4, 0.35, 0.85, 0.5], [0.5, -0.5, 0.7, 0.15]]), 0.2)


def _photo(
    rng: Rng, table: Array, dice: DiceSet, faces: Sequence[str], places: list[layouts.Place], camera: Camera = CAMERA
) -> bytes:
    solids = [dice.die(rng, face, *place) for face, place in zip(faces, places, strict=True)]
    light = cv2.resize(Stage(camera, table, LIGHTING).shoot(solids).light, (1280, 720), interpolation=cv2.INTER_AREA)
    return as_jpeg(Sensor(unevenness=0.08, grain=1.2).develop(rng, light), 80)


def _dice(kind: DiceKind, seed: int, ink: tuple[float, float, float]) -> DiceSet:
    return DiceSet.random(np.random.default_rng(seed), HELD_OUT, kind).in_colours((0.94, 0.91, 0.83), ink)


def _crossword(rng: Rng, grid: Sequence[str], leftovers: str, seat: float) -> tuple[list[str], list[layouts.Place]]:
    cells = layouts.cells_of(grid)
    places = layouts.on_grid(rng, list(cells), 1.08, np.radians(seat))
    places = [(x - 2.2, y, yaw, size) for x, y, yaw, size in places]
    places += [
        (4.6 + 2.1 * (n % 2) + rng.uniform(-0.1, 0.1), 3.3 - 1.0 * n, rng.uniform(0, 6.3), 1)
        for n in range(len(leftovers))
    ]
    return [*cells.values(), *leftovers], places


def main() -> None:
    rng, side = np.random.default_rng(7), 2300
    felt = (np.array([38, 104, 72]) * (1 + 0.05 * noise(rng, (side, side), 3))[..., None]).astype(np.uint8)
    grain = tables.wood(np.random.default_rng(5), side, CAMERA.die_px)
    wood = cv2.convertScaleAbs(grain / grain.mean((0, 1)) * np.array([165, 120, 78]))
    truth: dict[str, dict[str, object]] = {}

    def save(name: str, photo: bytes, **values: object) -> None:
        (FOLDER / name).parent.mkdir(exist_ok=True)
        (FOLDER / name).write_bytes(photo)
        truth[name] = {"origin": "rendered", **values}

    pad, dice = Pad(), _dice("bowling", 3, (0.7, 0.08, 0.1))
    for number, down in enumerate(GAME, 1):
        faces = ["blank"] * down + ["pin"] * (pad.standing - down)
        photo = _photo(rng, felt, dice, faces, layouts.scattered(rng, CAMERA, len(faces), margin=0.17))
        save(f"bowling/roll-{number:02}.jpg", photo, faces=faces, pins_down=down)
        pad = pad.roll(down)
    dice = _dice("letters", 6, (0.08, 0.1, 0.2))
    for number, (grid, leftovers, seat) in enumerate(CROSSWORDS, 1):
        faces, places = _crossword(rng, grid, leftovers, seat)
        save(f"letters/crossword-{number:02}.jpg", _photo(rng, wood, dice, faces, places), faces=faces, grid=grid)
        photo = _photo(rng, wood, dice, faces, layouts.scattered(rng, CAMERA, len(faces), touching=0))
        save(f"letters/spill-{number:02}.jpg", photo, faces=faces)
    dice = _dice("pips", 1, (0.06, 0.06, 0.06))
    for number, roll in enumerate(PIPS, 1):
        photo = _photo(rng, felt, dice, roll, layouts.scattered(rng, CAMERA, len(roll), margin=0.17))
        save(f"pips/roll-{number:02}.jpg", photo, faces=list(roll))
    dice, faces = _dice("bowling", 3, (0.7, 0.08, 0.1)), ["blank"] * 7 + ["pin"] * 3
    places = layouts.scattered(rng, LID, len(faces), margin=0.27)
    save("bowling/lid-01.jpg", _photo(rng, felt, dice, faces, places, LID), faces=faces, pins_down=7)
    dice, (grid, leftovers, _) = _dice("letters", 6, (0.08, 0.1, 0.2)), CROSSWORDS[0]
    faces, places = _crossword(rng, grid, leftovers, seat=-12)
    save("letters/lid-01.jpg", _photo(rng, wood, dice, faces, places, LID), faces=faces, grid=grid)
    lines = ",\n".join(f" {json.dumps(name)}: {json.dumps(values)}" for name, values in truth.items())
    (FOLDER / "truth.json").write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
