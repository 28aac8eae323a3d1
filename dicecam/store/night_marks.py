"""What the host has said about nights. The nights themselves follow from the times of the games."""

from __future__ import annotations

from collections.abc import Iterable

from dicecam.store.database import Database
from dicecam.store.names import tidy


class NightMarks:
    def __init__(self, database: Database) -> None:
        self._database = database

    def breaks(self) -> list[float]:
        """When the host began a new night, earliest first."""
        with self._database.reading() as connection:
            return [at for (at,) in connection.execute("SELECT at FROM night_breaks ORDER BY at")]

    def add_break(self, at: float) -> None:
        with self._database.writing() as connection:
            connection.execute("INSERT OR IGNORE INTO night_breaks VALUES (?)", (at,))

    def names(self) -> dict[float, str]:
        """Each name, by a time within its night."""
        with self._database.reading() as connection:
            return dict(connection.execute("SELECT at, name FROM night_names ORDER BY at"))

    def set_name(self, at: float, name: str, instead_of: Iterable[float]) -> None:
        """An empty name only takes the earlier ones away."""
        with self._database.writing() as connection:
            connection.executemany("DELETE FROM night_names WHERE at = ?", ((old,) for old in instead_of))
            if name.strip():
                connection.execute("REPLACE INTO night_names VALUES (?, ?)", (at, tidy(name, "night")))
