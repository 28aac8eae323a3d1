"""What the live camera knows of each game, so that a restart loses none of it."""

from __future__ import annotations

from dicecam.store.database import Database


class LiveStates:
    """The text is its writer's own, and carries its own version. It goes with its game, and is in no backup."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, game_id: int) -> str | None:
        with self._database.reading() as connection:
            rows = connection.execute("SELECT state FROM live_states WHERE game = ?", (game_id,))
            state: str | None = next(rows, (None,))[0]
        return state

    def put(self, game_id: int, state: str) -> None:
        """It redraws no page, and does nothing if the game has been deleted."""
        with self._database.writing(announce=False) as connection:
            connection.execute("REPLACE INTO live_states SELECT id, ? FROM games WHERE id = ?", (state, game_id))
