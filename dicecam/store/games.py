"""Starting, playing and finding games."""

from __future__ import annotations

import sqlite3
import threading
from collections import OrderedDict
from collections.abc import Callable

from dicecam.core.events import Event, Record, Start
from dicecam.core.fold import apply, begin, fold
from dicecam.core.game import Game, GameT
from dicecam.core.registry import Registry
from dicecam.core.summary import Summary, summarise
from dicecam.store import event_log
from dicecam.store.database import Database, start_new_epoch
from dicecam.store.errors import Damaged, NotFound, StaleMove
from dicecam.store.photos import MarkedPhoto, add_photo, keep_within_budget

_GAMES_REMEMBERED = 16
_DOUBLE_TAP_SECONDS = 10


def player_names(connection: sqlite3.Connection) -> dict[int, str]:
    """Every player's name, with a stand-in for those who were deleted."""
    return {player: name or former_name(player) for player, name in connection.execute("SELECT id, name FROM players")}


def former_name(player: int) -> str:
    return f"Former player {player}"


class Games:
    def __init__(self, registry: Registry, database: Database, clock: Callable[[], float]) -> None:
        self._registry = registry
        self._database = database
        self._clock = clock
        self._lock = threading.Lock()
        self._remembered: OrderedDict[tuple[int, int], Game] = OrderedDict()
        self._summaries: dict[tuple[int, str], Summary] = {}

    def start(self, start: Start) -> Game:
        """Begin a game. The very same one that nobody has played in yet is given back, so a double tap makes one."""
        with self._database.writing() as connection:
            record = Record(1, self._clock(), start)
            twin = connection.execute(
                "SELECT game FROM events WHERE game = (SELECT max(id) FROM games) "
                "GROUP BY game HAVING count(*) = 1 AND data = ? AND at > ?",
                (event_log.encode(start), record.at - _DOUBLE_TAP_SECONDS),
            ).fetchone()
            if twin:
                return self.load(connection, twin[0])
            game = begin(self._registry, event_log.new_game_id(connection), record, player_names(connection))
            event_log.append(connection, game, record)
        return game

    def get(self, game_id: int) -> Game:
        """The game as it stands. Cheap when nothing has changed: every screen may ask many times a second."""
        with self._database.reading() as connection:
            return self.load(connection, game_id)

    def play(self, game: GameT, move: Event, photo: MarkedPhoto | None = None) -> GameT:
        """Make a move on the game as the player saw it. When this returns, the move is on the disk.

        The same move on the same version a second time (a double tap, two devices) changes nothing and is no error.
        A different one raises `StaleMove`, and one that the rules refuse a `ScoringError`.
        """
        with self._database.writing() as connection:
            stored = self.load(connection, game.id)
            if not isinstance(stored, type(game)) or stored.version < game.version:
                raise NotFound("That game is no longer here.")
            if stored.version > game.version:
                first, *later = event_log.read_records(connection, self._registry, game.id, game.version)
                if not later and _same_move(first.event, move):
                    return stored
                raise StaleMove("Another screen made a move first, so this one was not entered. Check the pad.")
            record = Record(game.version + 1, self._clock(), move, photo is not None)
            played = apply(stored, record, player_names(connection))
            event_log.append(connection, played, record)
            if photo:
                add_photo(connection, game.id, record.version, photo)
                keep_within_budget(connection)
        return played

    def running(self) -> list[Summary]:
        """The games not yet over, the latest played first."""
        with self._database.reading() as connection:
            return sorted(self.summaries(connection, running=True), key=lambda game: game.updated_at, reverse=True)

    def history(self) -> list[Summary]:
        """Every game, the latest begun first."""
        with self._database.reading() as connection:
            return self.summaries(connection)

    def delete(self, game_id: int) -> None:
        """Delete a game for good, with its photos."""
        with self._database.writing() as connection:
            if connection.execute("DELETE FROM games WHERE id = ?", (game_id,)).rowcount:
                start_new_epoch(connection)

    def load(self, connection: sqlite3.Connection, game_id: int) -> Game:
        """Fold only the events that are new since the game was last asked for.

        Call it before writing to the game in a transaction: what is remembered must never be rolled back.
        """
        epoch, version = connection.execute(
            "SELECT epoch, (SELECT max(version) FROM events WHERE game = ?) FROM counters", (game_id,)
        ).fetchone()
        if version is None:
            raise NotFound("That game is no longer here.")
        with self._lock:
            game = self._remembered.pop((epoch, game_id), None)
            if game is None or game.version != version:
                game = self._catch_up(connection, game_id, game if game and game.version < version else None)
            self._remembered[epoch, game_id] = game
            if len(self._remembered) > _GAMES_REMEMBERED:
                self._remembered.popitem(last=False)
        return game

    def _catch_up(self, connection: sqlite3.Connection, game_id: int, game: Game | None) -> Game:
        names = player_names(connection)
        try:
            if game is None:
                return fold(self._registry, game_id, event_log.read_records(connection, self._registry, game_id), names)
            for record in event_log.read_records(connection, self._registry, game_id, game.version):
                game = apply(game, record, names)
        except ValueError as error:
            raise Damaged(f"Game {game_id} is damaged ({error}). Delete it, or restore a backup.") from error
        return game

    def summaries(self, connection: sqlite3.Connection, *, running: bool = False) -> list[Summary]:
        rows = connection.execute(
            "SELECT id, summary FROM games WHERE NOT (finished AND ?) ORDER BY id DESC", (running,)
        )
        found = {row: self._summaries.get(row) or self._read_summary(connection, *row) for row in rows}
        if not running:
            self._summaries = found
        return list(found.values())

    def _read_summary(self, connection: sqlite3.Connection, game_id: int, text: str) -> Summary:
        """The summary only saves time. One that cannot be read, as an older release's, is made again."""
        try:
            return event_log.decode_summary(text)
        except ValueError:
            return summarise(self._catch_up(connection, game_id, None))


def _same_move(stored: Event, move: Event) -> bool:
    """Whether two screens entered the same thing, perhaps one by hand and one from a photo."""
    ignored = {"source": None, "faces": None}
    return type(stored) is type(move) and vars(stored) | ignored == vars(move) | ignored
