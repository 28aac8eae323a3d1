"""The host's choices, and the table's house words."""

from __future__ import annotations

import json
import re
import sqlite3
from typing import TypeVar

from dicecam.store.database import Database
from dicecam.store.errors import BadName
from dicecam.store.names import MAX_LENGTH
from scoring.notation import dice_letters

LOCAL = "local."
"""Settings whose names begin so belong to this computer: they are neither backed up nor restored."""

Value = TypeVar("Value", bool, int, float, str)


def read_setting(connection: sqlite3.Connection, name: str, default: Value) -> Value:
    row = connection.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
    value = json.loads(row[0]) if row else default
    if type(value) is int and type(default) is float:
        value = float(value)
    return value if isinstance(value, type(default)) else default


class Settings:
    """Named switches, numbers and texts. They go into backups, so they are no place for a PIN or a token."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, name: str, default: Value) -> Value:
        """The stored value, or `default` if there is none of its type."""
        with self._database.reading() as connection:
            return read_setting(connection, name, default)

    def set(self, name: str, value: Value) -> None:
        with self._database.writing() as connection:
            connection.execute(
                "INSERT INTO settings VALUES (?, ?) "
                "ON CONFLICT (name) DO UPDATE SET value = excluded.value WHERE value != excluded.value",
                (name, json.dumps(value)),
            )


class HouseWords:
    """Words that the word list lacks and this table always accepts. Changing them rescores no turn."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[str]:
        with self._database.reading() as connection:
            return [word for (word,) in connection.execute("SELECT word FROM house_words ORDER BY word")]

    def add(self, word: str) -> None:
        with self._database.writing() as connection:
            connection.execute("INSERT OR IGNORE INTO house_words VALUES (?)", (house_word(word),))

    def remove(self, word: str) -> None:
        with self._database.writing() as connection:
            connection.execute("DELETE FROM house_words WHERE word = ?", (dice_letters(word.strip()),))

    def __contains__(self, text: str) -> bool:
        with self._database.reading() as connection:
            return bool(connection.execute("SELECT 1 FROM house_words WHERE word = ?", (text.upper(),)).fetchone())


def house_word(text: str) -> str:
    word = dice_letters(text.strip())
    if not re.fullmatch(f"[A-Z]{{2,{MAX_LENGTH}}}", word):
        raise BadName("A house word is two or more of the letters on the dice, A to Z, with no spaces.")
    return word
