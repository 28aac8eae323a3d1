"""Connections and transactions. Any thread may use them, and so may several processes."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from queue import Empty, SimpleQueue

from dicecam.store import schema
from dicecam.store.errors import StoreError, TooNew, damaged, explain

LOCK_WAIT_SECONDS = 5.0


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._idle: SimpleQueue[sqlite3.Connection] = SimpleQueue()
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._prepare()
        except OSError as error:
            raise explain(error, path) from error
        except StoreError:
            self.close()
            raise

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One unchanging view of the data. It never waits for a writer."""
        with self._transaction("BEGIN") as connection:
            yield connection

    @contextmanager
    def writing(self, *, announce: bool = True) -> Iterator[sqlite3.Connection]:
        """All of the block's changes are on the disk when it ends, or none are. If announced, open pages redraw."""
        with self._transaction("BEGIN IMMEDIATE") as connection:
            before = connection.total_changes
            yield connection
            if announce and connection.total_changes != before:
                connection.execute("UPDATE counters SET revision = revision + 1")

    def close(self) -> None:
        while not self._idle.empty():
            self._idle.get().close()

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        with self._connection() as connection:
            connection.execute(begin)
            try:
                yield connection
                connection.commit()
            finally:
                connection.rollback()

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        try:
            try:
                connection = self._idle.get_nowait()
            except Empty:
                connection = self._connect()
            try:
                yield connection
            finally:
                self._idle.put(connection)
        except sqlite3.Error as error:
            raise explain(error, self.path) from error

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self.path, LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False)
        try:
            # FULL syncs the log at each commit, so a confirmed move outlasts a flat battery too.
            for pragma in ("synchronous = FULL", "fullfsync = ON", "foreign_keys = ON", "secure_delete = ON"):
                connection.execute(f"PRAGMA {pragma}")
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def _prepare(self) -> None:
        """Look before writing: a file that is damaged, newer or not ours stays exactly as it is."""
        with self.reading() as connection:
            version = self._version(connection)
            if (verdict := connection.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                raise damaged(self.path, " ".join(verdict.split()))
        with self._connection() as connection:
            if version == 0:
                connection.execute("PRAGMA auto_vacuum = FULL")
            connection.execute("PRAGMA journal_mode = WAL")
        with self._transaction("BEGIN IMMEDIATE") as connection:
            for step in schema.MIGRATIONS[self._version(connection) :]:
                for statement in step:
                    connection.execute(statement)
            # Written every time, so that a read-only file is found now rather than at the first roll.
            connection.execute(f"PRAGMA user_version = {len(schema.MIGRATIONS)}")
            connection.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")

    def _version(self, connection: sqlite3.Connection) -> int:
        ours = connection.execute("PRAGMA application_id").fetchone()[0] == schema.APPLICATION_ID
        if not ours and connection.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]:
            raise StoreError(f"{self.path} is another program's database. Choose another folder with --data.")
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > len(schema.MIGRATIONS):
            raise TooNew(f"{self.path} was saved by a newer dicecam, and has been left as it is. Upgrade dicecam.")
        return version


def start_new_epoch(connection: sqlite3.Connection) -> None:
    """Say that something changed other than by adding an event, so that no process trusts the games it remembers."""
    connection.execute("UPDATE counters SET epoch = epoch + 1")
