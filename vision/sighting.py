"""Looks at each find with the OCR network: once if that settles it, else again from several angles."""

from dataclasses import dataclass

import numpy as np

from vision.detector import Find
from vision.faces import LETTERS, MARKS, NO_DIE, FaceReader, Floats, Looks, crop, view
from vision.reading import Pixels

SETTLED = 0.95
MORE_VIEWS = ((0, 1), (25, 1.06), (-25, 0.94), (90, 1), (180, 1), (270, 1))
"""Turn and zoom."""


@dataclass(frozen=True)
class Sighting:
    """All that the two networks say of one spot."""

    find: Find
    chances: Floats
    """Of each of MARKS."""
    facing: complex
    looks: Looks
    row: int
    """Of the upright view, in `looks`."""
    cropped: Pixels


def sight(reader: FaceReader, pixels: Pixels, finds: list[Find], *, closely: bool = False) -> list[Sighting]:
    """`closely` takes every angle of every die, which steadies its `facing`."""
    if not finds:
        return []
    crops = [crop(pixels, find.x, find.y, find.size) for find in finds]
    first = reader.look([view(cropped) for cropped in crops])
    sightings = [
        Sighting(find, first.chances[row], complex(*first.facings[row]), first, row, crops[row])
        for row, find in enumerate(finds)
    ]
    unsure = [seen for seen in sightings if not _settled(seen) or (closely and seen.find.score >= 0.5)]
    if unsure:
        crops = [_recentred(pixels, seen) for seen in unsure]
        again = reader.look([view(cropped, *way) for cropped in crops for way in MORE_VIEWS])
        turned_back = np.exp(1j * np.radians([turn for turn, _ in MORE_VIEWS]))
        for place, seen in enumerate(unsure):
            rows = slice(place * len(MORE_VIEWS), (place + 1) * len(MORE_VIEWS))
            chances = np.vstack([seen.chances, again.chances[rows]]).mean(0)
            facing = complex((again.facings[rows] @ (1, 1j) * turned_back).mean())
            sightings[seen.row] = Sighting(seen.find, chances, facing, again, rows.start, crops[place])
    return sightings


def mirror_evidence(reader: FaceReader, sightings: list[Sighting]) -> float:
    """How much better the letters read when flipped, as summed log doubt. Skipped, as 0, when all read well."""
    letters = [seen for seen in sightings if seen.find.score > 0.6 and seen.find.classes[0] > 0.5][:24]
    if all(seen.chances.max() > 0.85 for seen in letters):
        return 0
    plain = np.array([seen.looks.chances[seen.row] for seen in letters])
    flipped = reader.look([view(seen.cropped)[:, ::-1] for seen in letters]).chances
    doubt, flipped_doubt = (np.log(1.03 - chances[:, : len(LETTERS)].max(1)).sum() for chances in (plain, flipped))
    return float(doubt - flipped_doubt)


def _settled(seen: Sighting) -> bool:
    """The OCR network is sure, and the detector does not flatly disagree."""
    nothing = MARKS[seen.chances.argmax()] == NO_DIE
    return bool(seen.chances.max() > SETTLED) and nothing == (seen.find.score < 0.5)


def _recentred(pixels: Pixels, seen: Sighting) -> Pixels:
    find = seen.find
    across, down, zoom = np.clip(seen.looks.boxes[seen.row], -0.15, 0.15) * (1 - seen.chances[-1])
    return crop(pixels, find.x + across * find.size, find.y + down * find.size, find.size * np.exp(zoom))
