"""The store: one object for the whole app, safe to share between threads."""

from __future__ import annotations

import time
from collections.abc import Callable
from pathlib import Path
from typing import Self

import platformdirs

from dicecam.core.registry import Registry
from dicecam.store.database import Database
from dicecam.store.dice_sets import DiceSets
from dicecam.store.games import Games
from dicecam.store.photos import Photos
from dicecam.store.players import Players
from dicecam.store.settings import HouseWords, Settings

FILE_NAME = "dicecam.db"


def default_folder() -> Path:
    return platformdirs.user_data_path("dicecam", appauthor=False)


class Store:
    """Opening it, and anything done with it, raises a `StoreError` that names the cause if it cannot be done."""

    def __init__(self, registry: Registry, folder: Path | None = None, clock: Callable[[], float] = time.time) -> None:
        self.registry = registry
        self.folder = folder or default_folder()
        self.clock = clock
        self.database = Database(self.folder / FILE_NAME)
        self.games = Games(registry, self.database, clock)
        self.players = Players(self.database, self.games, clock)
        self.photos = Photos(self.database)
        self.settings = Settings(self.database)
        self.house_words = HouseWords(self.database)
        self.dice_sets = DiceSets(self.database)

    def revision(self) -> int:
        """A number that grows with every change, whichever process made it. Cheap enough to poll."""
        with self.database.reading() as connection:
            revision: int = connection.execute("SELECT revision FROM counters").fetchone()[0]
        return revision

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
