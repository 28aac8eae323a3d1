"""The score pads: pure functions from a game to HTML, with every name and word escaped."""

from __future__ import annotations

from dicecam.games.bowling import BowlingGame
from dicecam.games.fold import Game
from dicecam.ui.pads.bowling import bowling_pad
from dicecam.ui.pads.spelling import spelling_pad


def pad(game: Game) -> str:
    """Each entry on it can be tapped: see `markup.entry`."""
    return bowling_pad(game, game.seats) if isinstance(game, BowlingGame) else spelling_pad(game)
