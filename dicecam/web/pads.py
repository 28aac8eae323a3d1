"""The score pads: pure functions from a game to HTML, with every name and word escaped."""

from __future__ import annotations

from dicecam.core.fold import Game
from dicecam.games.bowling.pad import bowling_pad
from dicecam.games.bowling.state import BowlingGame
from dicecam.games.spelling.pad import spelling_pad


def pad(game: Game) -> str:
    """Each entry on it can be tapped: see `markup.entry`."""
    return bowling_pad(game, game.seats) if isinstance(game, BowlingGame) else spelling_pad(game)
