"""Everything in one zip file, and back again."""

from __future__ import annotations

import io
import json
import sqlite3
import zlib
from collections.abc import Callable
from datetime import datetime
from itertools import count, filterfalse
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec

from dicecam.core.events import Record
from dicecam.core.fold import fold
from dicecam.core.registry import Registry
from dicecam.store import backup_format as saved
from dicecam.store import dice_sets, event_log
from dicecam.store.database import start_new_epoch
from dicecam.store.errors import BadBackup, BadName, TooNew, explain
from dicecam.store.games import player_names
from dicecam.store.names import tidy
from dicecam.store.photos import MarkedPhoto, add_photo
from dicecam.store.settings import LOCAL, house_word
from dicecam.store.store import Store
from vision.reading import FACES

MAX_BACKUP_MB = 2000
"""Unpacked."""
_MAX_CONTENTS_BYTES = 300_000_000
_MAX_PICTURE_BYTES = 2_000_000
_REPLACED_TABLES = ("games", "players", "house_words", "corrected_photos", "dice_sets")
_UNCHANGED = "Nothing was changed."
_ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, OSError)


def write_backup(store: Store) -> bytes:
    file = io.BytesIO()
    with store.database.reading() as connection:
        _write(connection, file)
    return file.getvalue()


def restore(store: Store, backup: bytes) -> Path | None:
    """Replace everything with the backup's contents, or raise a `StoreError` and change nothing.

    What was there is first saved as a backup in the data folder, whose path is returned; None if there was nothing.
    """
    copy = None
    try:
        with ZipFile(io.BytesIO(backup)) as archive:
            contents, read = _open(archive)
            with store.database.writing() as connection:
                copy = _save_copy(store, connection)
                _replace(connection, store.registry, contents, read)
    except BaseException as error:
        if copy:
            copy.unlink(missing_ok=True)
        if isinstance(error, (*_ZIP_ERRORS, ValueError, BadName)):
            raise BadBackup(_why(backup, error)) from error
        raise
    return copy


def _why(backup: bytes, error: Exception) -> str:
    if not backup.startswith(b"PK"):
        return f"This is not a dicecam backup. Choose the .zip file as it was downloaded, not unpacked. {_UNCHANGED}"
    return f"This backup is damaged or cut short ({str(error).rstrip('.')[:200]}). Try another copy. {_UNCHANGED}"


def _write(connection: sqlite3.Connection, file: IO[bytes]) -> None:
    with ZipFile(file, "w") as archive:

        def put(name: str, picture: bytes) -> str:
            archive.writestr(name, picture)
            return name

        def rows(query: str, *values: object) -> sqlite3.Cursor:
            return connection.execute(query, values)

        games = []
        for (game,) in rows("SELECT id FROM games ORDER BY id"):
            events = rows("SELECT version, at, type, data, has_photo FROM events WHERE game = ? ORDER BY version", game)
            photos = rows("SELECT version, jpeg, fingerprint FROM photos WHERE game = ? ORDER BY version", game)
            games.append(
                saved.SavedGame(
                    [saved.SavedEvent(n, at, kind, msgspec.Raw(data), bool(has)) for n, at, kind, data, has in events],
                    [saved.SavedPhoto(n, put(f"photos/{game}-{n}.jpg", jpeg), mark) for n, jpeg, mark in photos],
                )
            )
        sets = []
        for set_id, name, kind in rows("SELECT id, name, kind FROM dice_sets ORDER BY id"):
            crops = rows("SELECT id, face, digest, png FROM examples WHERE dice_set = ? ORDER BY id", set_id)
            examples = [saved.SavedExample(face, digest, put(f"crops/{n}.png", png)) for n, face, digest, png in crops]
            sets.append(saved.SavedDiceSet(name, kind, examples))
        corrections = [
            saved.SavedCorrection(name, digest, put(f"corrected/{n}.jpg", jpeg), dice_sets.decode_labels(labels))
            for n, name, digest, jpeg, labels in rows(
                "SELECT photo.id, name, digest, jpeg, labels FROM corrected_photos AS photo "
                "LEFT JOIN dice_sets ON dice_set = dice_sets.id ORDER BY photo.id"
            )
        ]
        settings = rows("SELECT name, value FROM settings WHERE name NOT GLOB ? ORDER BY name", f"{LOCAL}*")
        contents = saved.Backup(
            saved.FORMAT,
            saved.VERSION,
            [saved.SavedPlayer(*row) for row in rows("SELECT id, name FROM players ORDER BY id")],
            games,
            {name: json.loads(value) for name, value in settings},
            [word for (word,) in rows("SELECT word FROM house_words ORDER BY word")],
            sets,
            corrections,
        )
        archive.writestr(saved.CONTENTS, msgspec.json.encode(contents), ZIP_DEFLATED)


def _open(archive: ZipFile) -> tuple[saved.Backup, Callable[[str], bytes]]:
    """The contents, and a way to read the pictures. One that was unpacked and zipped again has them in a folder."""
    found = [name for name in archive.namelist() if name.rpartition("/")[2] == saved.CONTENTS]
    if len(found) != 1:
        raise BadBackup(f"This zip file is not a dicecam backup: it should hold one {saved.CONTENTS}. {_UNCHANGED}")
    if sum(member.file_size for member in archive.infolist()) > MAX_BACKUP_MB * 1_000_000:
        raise BadBackup(f"This backup unpacks to more than {MAX_BACKUP_MB} MB, which is the limit. {_UNCHANGED}")
    folder = found[0].removesuffix(saved.CONTENTS)

    def read(name: str, limit: int = _MAX_PICTURE_BYTES) -> bytes:
        try:
            member = archive.open(folder + name)
        except KeyError:
            raise ValueError(f"{name} is missing") from None
        with member:
            if len(data := member.read(limit + 1)) > limit:
                raise ValueError(f"{name} is too large")
        return data

    data = read(saved.CONTENTS, _MAX_CONTENTS_BYTES)
    # An editor may have saved it with a byte-order mark, or as UTF-16.
    text = data.decode(json.detect_encoding(data))
    header = msgspec.json.decode(text, type=saved.Header)
    if header.format != saved.FORMAT or header.version < 1:
        raise BadBackup(f"This is not a dicecam backup. {_UNCHANGED}")
    if header.version > saved.VERSION:
        raise TooNew(f"This backup was made by a newer dicecam. Upgrade dicecam to restore it. {_UNCHANGED}")
    return msgspec.json.decode(text, type=saved.Backup), read


def _save_copy(store: Store, connection: sqlite3.Connection) -> Path | None:
    if not any(connection.execute(f"SELECT 1 FROM {table}").fetchone() for table in _REPLACED_TABLES):
        return None
    stem = f"before-restore-{datetime.fromtimestamp(store.clock()):%Y-%m-%d}"
    path = next(filterfalse(Path.exists, (store.folder / f"{stem}-{number}.zip" for number in count(1))))
    try:
        with path.open("wb") as file:
            _write(connection, file)
    except OSError as error:
        if path.exists():
            path.unlink()
        raise explain(error, path) from error
    return path


def _replace(
    connection: sqlite3.Connection, registry: Registry, contents: saved.Backup, read: Callable[[str], bytes]
) -> None:
    """Every game is played through the rules again, so no backup can bring in an impossible pad."""
    for table in _REPLACED_TABLES:
        connection.execute(f"DELETE FROM {table}")
    connection.execute("DELETE FROM settings WHERE name NOT GLOB ?", (f"{LOCAL}*",))
    start_new_epoch(connection)
    try:
        for name, value in contents.settings.items():
            if not name.startswith(LOCAL):
                connection.execute("INSERT INTO settings VALUES (?, ?)", (name, json.dumps(value)))
        for word in contents.house_words:
            connection.execute("INSERT OR IGNORE INTO house_words VALUES (?)", (house_word(word),))
        for player in contents.players:
            named = None if player.name is None else tidy(player.name, "player")
            connection.execute("INSERT INTO players VALUES (?, ?)", (player.id, named))
        _add_games(connection, registry, contents.games, read)
        _add_dice_sets(connection, contents, read)
    except (sqlite3.IntegrityError, OverflowError) as error:
        raise ValueError("an entry is repeated or refers to nothing") from error


def _add_games(
    connection: sqlite3.Connection, registry: Registry, games: list[saved.SavedGame], read: Callable[[str], bytes]
) -> None:
    names = player_names(connection)
    photos = []
    for number, game in enumerate(games, 1):
        # A fresh number, so that a screen still showing an old game cannot play into this one.
        game_id = event_log.new_game_id(connection)
        try:
            records = [
                Record(
                    event.version, event.at, event_log.decode_event(registry, event.type, event.data), event.has_photo
                )
                for event in game.events
            ]
            event_log.append(connection, fold(registry, game_id, records, names), *records)
        except ValueError as error:
            raise ValueError(f"game {number}: {error}") from error
        taken = {record.version: record.at for record in records}
        photos += [(taken.get(photo.version, 0), game_id, photo) for photo in game.photos]
    for _, game_id, photo in sorted(photos, key=lambda entry: entry[:2]):
        add_photo(connection, game_id, photo.version, MarkedPhoto(_jpeg(photo.file, read), photo.fingerprint))


def _add_dice_sets(connection: sqlite3.Connection, contents: saved.Backup, read: Callable[[str], bytes]) -> None:
    ids: dict[str | None, int] = {}
    for taught in contents.dice_sets:
        ids[taught.name] = dice_sets.add_set(connection, tidy(taught.name, "dice set"), taught.kind)
        for example in taught.examples:
            png = read(example.file)
            dice_sets.check_face(example.face, taught.kind)
            dice_sets.from_png(png)
            dice_sets.add_example(connection, ids[taught.name], example.digest, example.face, png)
    known = {face for faces in FACES.values() for face in faces}
    for photo in contents.corrected_photos:
        if strange := {label.face for label in photo.labels} - known:
            raise ValueError(f"no die has the face {min(strange)!r}")
        kept = dice_sets.CorrectedPhoto(photo.digest, _jpeg(photo.file, read), photo.labels)
        dice_sets.add_photo(connection, ids.get(photo.dice_set), kept)


def _jpeg(name: str, read: Callable[[str], bytes]) -> bytes:
    if not (jpeg := read(name)).startswith(b"\xff\xd8"):
        raise ValueError(f"{name} is not a JPEG")
    return jpeg
