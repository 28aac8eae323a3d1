"""Everything in one zip file. Pictures pass through one at a time."""

from __future__ import annotations

import io
import json
import sqlite3
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec

from dicecam.store import backup_format as saved
from dicecam.store import dice_sets
from dicecam.store.settings import LOCAL
from dicecam.store.store import Store
from scoring.words import WordList
from vision.reading import DiceKind


def write_backup(store: Store) -> bytes:
    file = io.BytesIO()
    with store.database.reading() as connection:
        write(connection, file)
    return file.getvalue()


def write(connection: sqlite3.Connection, file: IO[bytes]) -> None:
    with ZipFile(file, "w") as archive:
        contents = _Writer(connection, archive).contents()
        archive.writestr(saved.CONTENTS, msgspec.json.encode(contents), ZIP_DEFLATED)


class _Writer:
    """Describes each part of the store, and puts the files that the description names into the archive."""

    def __init__(self, connection: sqlite3.Connection, archive: ZipFile) -> None:
        self._rows = connection.execute
        self._archive = archive

    def contents(self) -> saved.Backup:
        rows = self._rows
        settings = rows("SELECT name, value FROM settings WHERE name NOT GLOB ? ORDER BY name", (f"{LOCAL}*",))
        return saved.Backup(
            saved.FORMAT,
            saved.VERSION,
            players=[saved.SavedPlayer(*row) for row in rows("SELECT id, name, badge FROM players ORDER BY id")],
            games=[self._game(game_id) for (game_id,) in rows("SELECT id FROM games ORDER BY id")],
            settings={name: json.loads(value) for name, value in settings},
            house_words=[word for (word,) in rows("SELECT word FROM house_words ORDER BY word")],
            dice_sets=[self._dice_set(*row) for row in rows("SELECT id, name, kind FROM dice_sets ORDER BY id")],
            corrected_photos=self._corrections(),
            word_lists=[self._word_list(*row) for row in rows("SELECT id, name, words FROM word_lists ORDER BY id")],
            night_breaks=[at for (at,) in rows("SELECT at FROM night_breaks ORDER BY at")],
            night_names=[saved.SavedNightName(*row) for row in rows("SELECT at, name FROM night_names ORDER BY at")],
        )

    def _put(self, name: str, picture: bytes) -> str:
        self._archive.writestr(name, picture)
        return name

    def _game(self, game: int) -> saved.SavedGame:
        events = self._rows(
            "SELECT version, at, type, data, has_photo FROM events WHERE game = ? ORDER BY version", (game,)
        )
        photos = self._rows("SELECT version, jpeg, fingerprint FROM photos WHERE game = ? ORDER BY version", (game,))
        return saved.SavedGame(
            [saved.SavedEvent(n, at, kind, msgspec.Raw(data), bool(has)) for n, at, kind, data, has in events],
            [saved.SavedPhoto(n, self._put(f"photos/{game}-{n}.jpg", jpeg), mark) for n, jpeg, mark in photos],
            game,
        )

    def _dice_set(self, set_id: int, name: str, kind: DiceKind) -> saved.SavedDiceSet:
        crops = self._rows("SELECT id, face, digest, png FROM examples WHERE dice_set = ? ORDER BY id", (set_id,))
        examples = [
            saved.SavedExample(face, digest, self._put(f"crops/{n}.png", png)) for n, face, digest, png in crops
        ]
        return saved.SavedDiceSet(name, kind, examples)

    def _corrections(self) -> list[saved.SavedCorrection]:
        return [
            saved.SavedCorrection(name, digest, self._put(f"corrected/{n}.jpg", jpeg), dice_sets.decode_labels(labels))
            for n, name, digest, jpeg, labels in self._rows(
                "SELECT photo.id, name, digest, jpeg, labels FROM corrected_photos AS photo "
                "LEFT JOIN dice_sets ON dice_set = dice_sets.id ORDER BY photo.id"
            )
        ]

    def _word_list(self, list_id: int, name: str, packed: bytes) -> saved.SavedWordList:
        file = f"words/{list_id}.txt"
        self._archive.writestr(file, WordList.unpack(packed).lines, ZIP_DEFLATED, compresslevel=3)
        return saved.SavedWordList(name, file)
