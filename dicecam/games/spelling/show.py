"""Spill & Spell on the scoreboard: the crossword as it was laid, and what the last round has to bring."""

from __future__ import annotations

from dicecam.core.scene import Piece, Scene
from dicecam.core.text import counted, mention
from dicecam.games.spelling.events import TurnScored
from dicecam.games.spelling.pad import terms
from dicecam.games.spelling.state import SpellingGame, is_eased


def scene(game: SpellingGame) -> Scene | None:
    scored = game.last.event
    turn = game.seat(scored.player).turns[-1] if isinstance(scored, TurnScored) else None
    if turn is None or turn.layout is None or turn.score is None:
        return None
    laid = turn.layout.dice.without_loose_dice()
    if not laid:
        return None
    words = list(enumerate(turn.score.words))
    beats = {cell: beat for beat, word in reversed(words) if word.points for cell in word.cells}
    close = laid.closed_up()
    pieces = (
        Piece(column + 0.5, row + 0.5, laid[cell], "scoring" if cell in beats else "standing", beats.get(cell, 0))
        for cell, (row, column) in zip(laid, close, strict=True)
    )
    return Scene(len(close.rows[0]), len(close.rows), tuple(pieces), terms=terms(turn.score))


def stakes(game: SpellingGame, record: int | None) -> str:
    """A new speller is set no target."""
    speller = game.current
    if speller is None or game.round != game.rounds or is_eased(speller.rules):
        return ""
    rivals = [seat for seat in game.seats if seat is not speller and not seat.left]
    target = max((rival.points for rival in rivals if rival.has_played), default=None) if rivals else record
    if target is None or speller.points > target:
        return ""
    aim = "to win" if all(len(rival.turns) >= game.round for rival in rivals) else "to take the lead"
    needs = counted(target + 1 - speller.points, "point")
    return f"{mention(speller.name)} needs {needs} {aim if rivals else 'for a new record'}"
