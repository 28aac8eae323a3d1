"""Whole 720p photos of a roll, in artwork that training never saw, for measuring the reader."""

from dataclasses import dataclass

import cv2
import numpy as np

from training.render import layouts
from training.render.artwork import HELD_OUT
from training.render.chance import Rng, dark
from training.render.scenes import random_face, random_stage
from training.render.sensor import Sensor
from training.render.solids import DiceSet, Solid, gold
from training.render.stage import Camera
from vision.reading import DiceKind, Die, Pixels

STYLES: dict[str, DiceKind] = {
    "letters": "letters",
    "crosswords": "letters",
    "pins": "bowling",
    "black and gold": "bowling",
    "X and /": "bowling",
    "pips": "pips",
}
CROSSWORDS = (
    ("PLANET.", "I..E...", "G..SHOW", "...T..I", "......N"),
    ("BREAD", ".....", "QUICK", ".....", "JUMP."),
    ("HORSE..", "U...Y..", "G...EXAM", "E......A", ".......D"),
    (".F....", "DOZEN.", ".X....", "......", "VALUES"),
    ("CLIMB", "R.D.A", "O.E.K", "WEAVE"),
)
LEFTOVERS = 3
LIGHTS = {
    "good": Sensor(blur=0.7),
    "dim": Sensor(exposure=0.12, cast=(1.25, 1, 0.65), blur=1.2, grain=4),
    "harsh": Sensor(exposure=1.4, unevenness=0.35, shadow=0.7, glare=0.6, blur=0.7),
}


@dataclass(frozen=True)
class Trial:
    style: str
    tilt: int = 15
    die_px: int = 50
    light: str = "good"
    grid: int = 0
    """Which of CROSSWORDS, for that style."""

    def dice_set(self, rng: Rng) -> DiceSet:
        dice = DiceSet.random(rng, HELD_OUT, STYLES[self.style])
        return dice.in_colours(dark(rng), gold(rng)) if self.style == "black and gold" else dice

    def photo(self, rng: Rng, dice: DiceSet) -> tuple[Pixels, list[Die]]:
        """A crossword, a roll of 22 letter dice or one of ten others, and its truth."""
        camera = Camera(1280, 720, self.die_px, self.tilt, distance=1500 / self.die_px)
        solids = self._crossword(rng, dice) if self.style == "crosswords" else self._roll(rng, dice, camera)
        shot = random_stage(rng, HELD_OUT, camera).shoot(solids)
        jpeg = cv2.imencode(".jpg", LIGHTS[self.light].develop(rng, shot.light), [cv2.IMWRITE_JPEG_QUALITY, 85])[1]
        return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR), np.uint8), shot.dice

    @property
    def words(self) -> list[str]:
        rows = [row.ljust(max(map(len, CROSSWORDS[self.grid])), ".") for row in CROSSWORDS[self.grid]]
        lines = [*rows, *map("".join, zip(*rows, strict=True))] if self.style == "crosswords" else []
        return sorted(word for line in lines for word in line.split(".") if len(word) > 1)

    def _roll(self, rng: Rng, dice: DiceSet, camera: Camera) -> list[Solid]:
        places = layouts.scattered(rng, camera, 22 if self.style == "letters" else 10, touching=0.15)
        return [dice.die(rng, self._face(rng), *place) for place in places]

    def _crossword(self, rng: Rng, dice: DiceSet) -> list[Solid]:
        """Laid from any seat, with a few dice left over beside it."""
        cells = layouts.cells_of(CROSSWORDS[self.grid])
        seat = rng.integers(4) * np.pi / 2 + rng.normal(0, 0.3)
        places = layouts.on_grid(rng, list(cells), rng.uniform(1.02, 1.2), seat)
        places += [(6.6 + rng.uniform(-0.3, 0.3), 1.9 * row - 1, rng.uniform(0, 6.3), 1) for row in range(LEFTOVERS)]
        faces = [*cells.values(), *(self._face(rng) for _ in range(LEFTOVERS))]
        return [dice.die(rng, face, x - 1, *rest) for face, (x, *rest) in zip(faces, places, strict=True)]

    def _face(self, rng: Rng) -> str:
        if STYLES[self.style] != "bowling":
            return random_face(rng, STYLES[self.style])
        marked = ("pin", "strike", "spare") if self.style == "X and /" else ("pin", "pin")
        return str(rng.choice([*marked, "blank", "blank", "blank", "blank"]))
