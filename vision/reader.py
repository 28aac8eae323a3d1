"""From a picture to its dice."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from vision.crossword import arrange
from vision.detector import Detector
from vision.dice_set import DiceSet, Example
from vision.faces import FaceReader
from vision.network import SHIPPED
from vision.photo import PhotoError
from vision.reading import DiceKind, Die, IsWord, Pixels, Reading
from vision.search import CLEAR, search
from vision.shadows import without_shadows
from vision.sighting import mirror_evidence, sight
from vision.verdict import judge

MAX_DICE = 500
MIRRORED = 4
"""The `mirror_evidence` above which a picture is a mirror image: about two letters that read only when flipped."""


class Reader:
    """Holds the two networks. Safe to share between threads; raises `ModelError` if they cannot be opened."""

    def __init__(self, models: Path | None = None, threads: int = 0) -> None:
        self.detector = Detector((models or SHIPPED) / "detector.onnx", threads)
        self.faces = FaceReader((models or SHIPPED) / "faces.onnx", threads)

    def learn(self, examples: Sequence[Example]) -> DiceSet:
        """From examples, oldest first."""
        return DiceSet.learn(self.faces, examples)

    def read(
        self,
        pixels: Pixels,
        kind: DiceKind,
        *,
        is_word: IsWord | None = None,
        dice_set: DiceSet | None = None,
        die_size: float | None = None,
    ) -> Reading:
        """`die_size` is how wide a die was in this camera's last picture, if that is known."""
        finds = search(self.detector, pixels, die_size)
        if sum(find.score > CLEAR for find in finds) > MAX_DICE:
            raise PhotoError(f"This photo shows more than {MAX_DICE} dice. Photograph only the dice in play.")
        sightings = sight(self.faces, pixels, finds, closely=kind != "letters")
        mirrored = kind == "letters" and mirror_evidence(self.faces, sightings) > MIRRORED
        last = pixels.shape[1] - 1
        if mirrored:
            finds = [replace(find, x=last - find.x) for find in finds]
            sightings = sight(self.faces, np.ascontiguousarray(pixels[:, ::-1]), finds)
        if dice_set:
            sightings = [dice_set.recognise(seen) for seen in sightings]
        reading = judge(without_shadows(pixels, sightings) if kind == "bowling" else sightings, kind)
        if kind == "letters":
            reading = arrange(reading, is_word)
        if mirrored:
            return replace(
                reading, dice=_flipped(reading.dice, last), maybes=_flipped(reading.maybes, last), mirrored=True
            )
        return reading


def _flipped(dice: tuple[Die, ...], last: int) -> tuple[Die, ...]:
    return tuple(replace(die, x=last - die.x, up=-die.up % 360, facing=-die.facing.conjugate()) for die in dice)
