"""The turn's timer, on every screen."""

from __future__ import annotations

from dicecam.core.game import Game
from dicecam.widgets import session
from dicecam.widgets.components import component


def timer(game: Game) -> None:
    if game.timer:
        left = game.timer.left(session.store().clock())
        data = {"full": game.timer.seconds, "left": left, "running": not game.timer.paused, "idle": "Paused"}
    elif seconds := game.turn_seconds:
        data = {"full": seconds, "left": seconds, "running": False, "idle": "Ready"}
    else:
        return
    component("timer")(key=f"timer-{game.id}", data=data)
