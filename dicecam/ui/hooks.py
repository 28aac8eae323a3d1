"""Where the extras appear on the pages."""

from __future__ import annotations

from dicecam.games.fold import Game


def on_play(game: Game) -> None:
    """Under the pad, for guests too."""


def on_turn(game: Game) -> None:
    """Under the scorer's controls, while the game is running."""


def on_tv(game: Game) -> str:
    """Escaped HTML under a game's pad on the TV page. It is asked for once for each change, not by each screen."""
    return ""


def on_history() -> None:
    """Under the night's standings on the history page."""


def on_settings() -> None:
    """Among the host's switches."""
