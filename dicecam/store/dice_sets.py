"""Taught dice sets and the corrected photos behind them. They hold crops, not features, so they outlive the weights."""

from __future__ import annotations

import hashlib
import io
import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated

import msgspec
import numpy as np
from PIL import Image

from dicecam.core.text import mention
from dicecam.store.database import Database
from dicecam.store.errors import BadName
from dicecam.store.names import tidy
from dicecam.store.photos import drop_oldest, to_jpeg
from vision.reading import FACES, OTHER, DiceKind, Pixels, Reading

CROP_SIDE = 64
EXAMPLES_OF_A_FACE = 60
"""In one set. Beyond it the oldest go, which keeps learning quick."""
CORRECTED_BUDGET_BYTES = 100_000_000
_CORRECTED_BYTES = 500_000
_CORRECTED_SIDE = 1920

Share = Annotated[float, msgspec.Meta(ge=0, le=1)]


@dataclass(frozen=True)
class TaughtSet:
    name: str
    kind: DiceKind
    counts: dict[str, int]
    """How many examples there are of each face that has any."""
    photos: int
    stamp: int
    """Differs whenever the examples do."""


@dataclass(frozen=True)
class Label:
    """A die's top face: its centre and sides as shares of the photo's width and height."""

    face: str
    x: Share
    y: Share
    width: Share
    height: Share


@dataclass(frozen=True)
class CorrectedPhoto:
    digest: str
    """Of the pixels, so that teaching a photo again replaces what it taught before."""
    jpeg: bytes
    labels: tuple[Label, ...]

    @classmethod
    def of(cls, pixels: Pixels, reading: Reading) -> CorrectedPhoto:
        """From an unmarked picture and its corrected dice. A mirror image is turned the right way round."""
        height, width = pixels.shape[:2]
        labels = []
        for die in reading.dice:
            left, right = np.clip((die.x - die.size / 2, die.x + die.size / 2), 0, width) / width
            top, bottom = np.clip((die.y - die.size / 2, die.y + die.size / 2), 0, height) / height
            x = 1 - (left + right) / 2 if reading.mirrored else (left + right) / 2
            if die.face != OTHER and right > left and bottom > top:
                shares = (round(float(share), 6) for share in (x, (top + bottom) / 2, right - left, bottom - top))
                labels.append(Label(die.face, *shares))
        jpeg = to_jpeg(pixels[:, ::-1] if reading.mirrored else pixels, _CORRECTED_SIDE, _CORRECTED_BYTES)
        return cls(hashlib.sha256(pixels.tobytes()).hexdigest()[:16], jpeg, tuple(labels))


class DiceSets:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self, kind: DiceKind | None = None) -> list[TaughtSet]:
        with self._database.reading() as connection:
            rows = connection.execute(
                "SELECT id, name, kind FROM dice_sets WHERE kind = coalesce(?, kind) ORDER BY name COLLATE NOCASE",
                (kind,),
            )
            return [_describe(connection, *row) for row in rows.fetchall()]

    def find(self, name: str | None, kind: DiceKind) -> TaughtSet | None:
        wanted = (name or "").strip().casefold()
        return next((taught for taught in self.all(kind) if taught.name.casefold() == wanted), None)

    def teach(self, name: str, kind: DiceKind, examples: Iterable[tuple[str, Pixels]], photo: CorrectedPhoto) -> str:
        """Add a photo's faces and crops to a set, making the set if it is new. Gives the set's name as it is kept."""
        name = tidy(name, "dice set")
        pngs = [(face, _to_png(face, crop, kind)) for face, crop in examples]
        with self._database.writing() as connection:
            rows = connection.execute("SELECT id, name, kind FROM dice_sets").fetchall()
            same = next((row for row in rows if row[1].casefold() == name.casefold()), None)
            set_id, name, its_kind = same or (add_set(connection, name, kind), name, kind)
            if its_kind != kind:
                raise BadName(f"{mention(name)} is a set of another kind of dice. Choose another name.")
            connection.execute("DELETE FROM examples WHERE dice_set = ? AND digest = ?", (set_id, photo.digest))
            for face, png in pngs:
                add_example(connection, set_id, photo.digest, face, png)
            connection.execute(
                "DELETE FROM examples WHERE id IN (SELECT id FROM (SELECT id, row_number() OVER "
                "(PARTITION BY face ORDER BY id DESC) AS age FROM examples WHERE dice_set = ?) WHERE age > ?)",
                (set_id, EXAMPLES_OF_A_FACE),
            )
            add_photo(connection, set_id, photo)
        return name

    def examples(self, name: str) -> list[tuple[str, Pixels]]:
        """Each face and its crop, oldest first."""
        with self._database.reading() as connection:
            rows = connection.execute(
                "SELECT face, png FROM examples JOIN dice_sets ON dice_set = dice_sets.id WHERE name = ? "
                "ORDER BY examples.id",
                (name,),
            ).fetchall()
        return [(face, from_png(png)) for face, png in rows]

    def forget(self, name: str) -> None:
        """Delete a set with its corrected photos. Games that name it go on with the plain reader."""
        with self._database.writing() as connection:
            connection.execute("DELETE FROM dice_sets WHERE name = ?", (name,))

    def keep_photo(self, photo: CorrectedPhoto) -> None:
        """A correction made in a game that uses no taught set."""
        with self._database.writing() as connection:
            add_photo(connection, None, photo)

    def photos(self, name: str | None = None) -> Iterator[CorrectedPhoto]:
        """The corrected photos of one set, or all that there are. Newest first."""
        with self._database.reading() as connection:
            rows = connection.execute(
                "SELECT digest, jpeg, labels FROM corrected_photos LEFT JOIN dice_sets ON dice_set = dice_sets.id "
                "WHERE :name IS NULL OR name = :name ORDER BY corrected_photos.id DESC",
                {"name": name},
            )
            for digest, jpeg, labels in rows:
                yield CorrectedPhoto(digest, jpeg, decode_labels(labels))

    def photo_count(self) -> int:
        with self._database.reading() as connection:
            return int(connection.execute("SELECT count(DISTINCT digest) FROM corrected_photos").fetchone()[0])

    def delete_photos(self) -> None:
        """Delete every corrected photo. The sets keep what they learnt."""
        with self._database.writing() as connection:
            connection.execute("DELETE FROM corrected_photos")


def add_set(connection: sqlite3.Connection, name: str, kind: DiceKind) -> int:
    return int(connection.execute("INSERT INTO dice_sets VALUES (NULL, ?, ?) RETURNING id", (name, kind)).fetchone()[0])


def add_example(connection: sqlite3.Connection, set_id: int, digest: str, face: str, png: bytes) -> None:
    connection.execute("INSERT INTO examples VALUES (NULL, ?, ?, ?, ?)", (set_id, digest, face, png))


def add_photo(connection: sqlite3.Connection, set_id: int | None, photo: CorrectedPhoto) -> None:
    connection.execute(
        "DELETE FROM corrected_photos WHERE digest = ? AND (dice_set IS ? OR dice_set IS NULL)", (photo.digest, set_id)
    )
    connection.execute(
        "INSERT INTO corrected_photos VALUES (NULL, ?, ?, ?, ?, ?)",
        (set_id, photo.digest, len(photo.jpeg), msgspec.json.encode(photo.labels).decode(), photo.jpeg),
    )
    drop_oldest(connection, "corrected_photos", CORRECTED_BUDGET_BYTES)


def decode_labels(text: str) -> tuple[Label, ...]:
    return msgspec.json.decode(text, type=tuple[Label, ...])


def check_face(face: str, kind: DiceKind) -> None:
    if face != OTHER and face not in FACES[kind]:
        raise ValueError(f"{kind} dice have no face {face!r}")


def from_png(png: bytes) -> Pixels:
    with Image.open(io.BytesIO(png), formats=["PNG"]) as image:
        if image.size != (CROP_SIDE, CROP_SIDE):
            raise ValueError(f"a crop is {CROP_SIDE} pixels square, not {image.width} by {image.height}")
        return np.array(image.convert("RGB"))


def _to_png(face: str, crop: Pixels, kind: DiceKind) -> bytes:
    check_face(face, kind)
    if crop.shape != (CROP_SIDE, CROP_SIDE, 3):
        raise ValueError(f"a crop is {CROP_SIDE} pixels square and RGB, not of shape {crop.shape}")
    file = io.BytesIO()
    Image.fromarray(crop).save(file, "PNG")
    return file.getvalue()


def _describe(connection: sqlite3.Connection, set_id: int, name: str, kind: DiceKind) -> TaughtSet:
    faces = connection.execute(
        "SELECT face, count(*), max(id) FROM examples WHERE dice_set = ? GROUP BY face", (set_id,)
    ).fetchall()
    photos = connection.execute("SELECT count(*) FROM corrected_photos WHERE dice_set = ?", (set_id,)).fetchone()[0]
    stamp = max((newest for _, _, newest in faces), default=0)
    return TaughtSet(name, kind, {face: count for face, count, _ in faces}, photos, stamp)
