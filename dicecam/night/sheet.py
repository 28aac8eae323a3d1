"""A game's pad as tables of plain text, which the printable page and the picture both draw."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from dicecam.core.fold import Game
from dicecam.core.game import Seat
from dicecam.core.narration import owed_rolls
from dicecam.games.bowling.state import Bowler, BowlingGame
from dicecam.games.spelling.state import Speller, SpellingGame, Turn
from scoring.bowling import FRAMES

_SPELLERS_ACROSS = 4


@dataclass(frozen=True)
class Box:
    text: str = ""
    small: tuple[str, ...] = ()
    """Lines above the text: a frame's rolls, or a turn's words."""
    mark: str | None = None
    """What a bowling frame's small box shows. None where there is no small box."""
    heading: bool = False


@dataclass(frozen=True)
class Block:
    widths: tuple[float, ...]
    """Of the columns, as shares of the sheet's."""
    rows: tuple[tuple[Box, ...], ...]
    """The first holds the headings."""


@dataclass(frozen=True)
class Sheet:
    title: str
    notes: tuple[str, ...]
    blocks: tuple[Block, ...]


def sheet_of(game: Game) -> Sheet:
    started = datetime.fromtimestamp(game.started_at)
    notes = [f"{started.day} {started:%B %Y, %H:%M}"]
    if isinstance(game, SpellingGame) and game.category:
        notes.append(f"Category: {game.category}")
    notes += (*owed_rolls(game), _outcome(game))
    blocks = (_bowling_block(game),) if isinstance(game, BowlingGame) else tuple(_spelling_blocks(game))
    return Sheet(game.title, tuple(map(_printable, notes)), blocks)


def _outcome(game: Game) -> str:
    if not game.finished:
        return "Still being played."
    early = "Ended early. " if game.stopped else ""
    if not game.winners:
        return f"{early}Nobody stayed to the end."
    verb = "scores" if len(game.seats) == 1 else "wins with" if len(game.winners) == 1 else "share the win with"
    return f"{early}{' and '.join(winner.name for winner in game.winners)} {verb} {game.winners[0].points}."


def _printable(text: str) -> str:
    """Without the characters that no picture file may hold."""
    return "".join(
        letter
        for letter in " ".join(text.split())
        if unicodedata.category(letter) != "Cc" and letter not in "\ufffe\uffff"
    )


def _name(seat: Seat) -> Box:
    return Box(_printable(seat.name), ("left early",) if seat.left else (), heading=True)


def _bowling_block(game: BowlingGame) -> Block:
    headings = tuple(Box(text, heading=True) for text in ("Player", *map(str, range(1, FRAMES + 1)), "Total"))
    return Block((0.18, *[0.068] * (FRAMES - 1), 0.136, 0.072), (headings, *map(_bowling_row, game.seats)))


def _bowling_row(bowler: Bowler) -> tuple[Box, ...]:
    boxes = []
    held = bowler.held
    for frame, total in zip(bowler.pad.frames, bowler.pad.running_totals, strict=True):
        shown = held.get(frame.number, frame)
        rolls = "\N{MIDDLE DOT}".join(map(str, shown.rolls))
        boxes.append(Box("" if total is None else str(total), (rolls,), " ".join(shown.marks)))
    return (_name(bowler), *boxes, Box(str(bowler.points), heading=True))


def _spelling_blocks(game: SpellingGame) -> Iterator[Block]:
    rounds = max(1, *(len(seat.turns) for seat in game.seats))
    for first in range(0, len(game.seats), _SPELLERS_ACROSS):
        yield _spelling_block(game.seats[first : first + _SPELLERS_ACROSS], rounds)


def _spelling_block(spellers: Sequence[Speller], rounds: int) -> Block:
    rows = [(Box("Round", heading=True), *map(_name, spellers))]
    for index in range(rounds):
        turns = (_turn_box(seat.turns[index]) if index < len(seat.turns) else Box() for seat in spellers)
        rows.append((Box(str(index + 1), heading=True), *turns))
    rows.append((Box("Total", heading=True), *(Box(str(seat.points), heading=True) for seat in spellers)))
    return Block((0.08, *[0.92 / len(spellers)] * len(spellers)), tuple(rows))


def _turn_box(turn: Turn) -> Box:
    if turn.score is None:
        return Box(str(turn.points))
    lines = [
        f"{word.text} {word.points}{' (doubled)' if word.doubled else ''}" if word.points else f"{word.text} (no score)"
        for word in turn.score.words
    ]
    if turn.score.bonus:
        lines.append(f"all dice used +{turn.score.bonus}")
    if turn.score.penalty:
        lines.append(f"{turn.score.unused} unused \N{MINUS SIGN}{turn.score.penalty}")
    return Box(str(turn.points), tuple(lines))
