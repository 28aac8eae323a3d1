"""A game's rows in the database: its events, and the summary that is kept in step with them."""

from __future__ import annotations

import sqlite3
from typing import get_args

import msgspec

from dicecam.core.events import Event, Record
from dicecam.core.fold import Game
from dicecam.core.summary import Summary, summarise

_DECODERS: dict[str, msgspec.json.Decoder[Event]] = {
    kind.__name__: msgspec.json.Decoder(kind) for kind in get_args(Event)
}
_SUMMARIES = msgspec.json.Decoder(Summary)


def encode(value: object) -> str:
    return msgspec.json.encode(value).decode()


def decode_event(kind: str, data: str | bytes | msgspec.Raw) -> Event:
    """Raises a `ValueError` for anything that is not such an event."""
    if kind not in _DECODERS:
        raise ValueError(f"there is no event {kind!r}")
    return _DECODERS[kind].decode(data)


def decode_summary(data: str) -> Summary:
    return _SUMMARIES.decode(data)


def read_records(connection: sqlite3.Connection, game_id: int, after: int = 0) -> list[Record]:
    rows = connection.execute(
        "SELECT version, at, type, data, has_photo FROM events WHERE game = ? AND version > ? ORDER BY version",
        (game_id, after),
    )
    return [Record(version, at, decode_event(kind, data), bool(photo)) for version, at, kind, data, photo in rows]


def new_game_id(connection: sqlite3.Connection) -> int:
    game_id: int = connection.execute("INSERT INTO games VALUES (NULL, 0, '') RETURNING id").fetchone()[0]
    return game_id


def append(connection: sqlite3.Connection, game: Game, *records: Record) -> None:
    """Store the records that led to `game`."""
    connection.executemany(
        "INSERT INTO events VALUES (?, ?, ?, ?, ?, ?)",
        (
            (game.id, record.version, record.at, type(record.event).__name__, encode(record.event), record.has_photo)
            for record in records
        ),
    )
    write_summary(connection, summarise(game))


def write_summary(connection: sqlite3.Connection, summary: Summary) -> None:
    connection.execute(
        "UPDATE games SET finished = ?, summary = ? WHERE id = ?", (summary.finished, encode(summary), summary.id)
    )
