"""The turn's timer, on every screen."""

from __future__ import annotations

from dicecam.core.game import Game
from dicecam.widgets import session
from dicecam.widgets.components import component


def countdown(game: Game, now: float) -> dict[str, object] | None:
    """For static/countdown.js."""
    if timer := game.timer:
        return {"full": timer.seconds, "left": timer.left(now), "running": not timer.paused, "idle": "Paused"}
    seconds = game.turn_seconds
    return {"full": seconds, "left": seconds, "running": False, "idle": "Ready"} if seconds else None


def timer(game: Game) -> None:
    if data := countdown(game, session.store().clock()):
        component("timer")(key=f"timer-{game.id}", data=data)
