"""The Spill & Spell pad: each round's words with their points, the bonus and the penalty."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape

from dicecam.games.spelling.state import Speller, SpellingGame, Turn
from dicecam.widgets.markup import entry, heading, seat_label, seat_state, signed
from scoring.grid import Grid
from scoring.spell import ScoredWord, TurnScore

ROUNDS_ACROSS = 10


def spelling_pad(game: SpellingGame) -> str:
    """A sheet for each player."""
    sheets = "".join(_sheet(game, speller) for speller in game.seats)
    return f'<div class="pad spelling">{_title(game)}<div class="sheets">{sheets}</div></div>'


def rounds_pad(game: SpellingGame, spellers: Sequence[Speller]) -> str:
    """Only the points of the latest rounds, a line for each player: what fits on a TV."""
    last = max(game.round, min(game.rounds or ROUNDS_ACROSS, ROUNDS_ACROSS))
    rounds = range(max(last - ROUNDS_ACROSS, 0) + 1, last + 1)
    lines = [heading(rounds)]
    for speller in spellers:
        cells = "".join(
            f'<div class="cell{" now" if game.current is speller and number == game.round else ""}">'
            f"{signed(speller.scores[number - 1]) if number <= len(speller.scores) else ''}</div>"
            for number in rounds
        )
        total = f'<div class="total">{signed(speller.points)}</div>'
        lines.append(f'<div class="line {seat_state(game, speller)}">{seat_label(game, speller)}{cells}{total}</div>')
    return f'<div class="pad rounds" style="--rounds:{len(rounds)}">{_title(game)}{"".join(lines)}</div>'


def breakdown(score: TurnScore) -> str:
    """Every term of a turn's sum."""
    return f'<span class="terms">{"".join(map(word_term, score.words))}{adjustments(score)}</span>'


def word_term(word: ScoredWord) -> str:
    if not word.points:
        return f'<span class="term void"><s>{escape(word.text)}</s> <b>0</b></span>'
    doubled = " <i>doubled</i>" if word.doubled else ""
    return f'<span class="term">{escape(word.text)} <b>{word.points}</b>{doubled}</span>'


def adjustments(score: TurnScore) -> str:
    if score.bonus:
        return f'<span class="term extra">all dice used <b>{signed(score.bonus, plus=True)}</b></span>'
    return (
        f'<span class="term extra">{score.unused} unused <b>{signed(-score.penalty)}</b></span>' if score.unused else ""
    )


def tiles(faces: Iterable[str]) -> str:
    return f'<div class="tiles">{"".join(f"<b>{escape(face)}</b>" for face in faces)}</div>'


def crossword(grid: Grid) -> str:
    rows = grid.without_loose_dice().closed_up().rows
    cells = "".join(f"<b>{escape(face)}</b>" if face else "<i></i>" for row in rows for face in row)
    return f'<div class="tiles crossword" style="--across:{len(rows[0])}">{cells}</div>' if rows else ""


def _title(game: SpellingGame) -> str:
    category = f"<small>Doubles: <bdi>{escape(game.category)}</bdi></small>" if game.category else ""
    return f'<div class="title">{escape(game.title)}{category}</div>'


def _sheet(game: SpellingGame, speller: Speller) -> str:
    rounds = [_round(speller, number, turn) for number, turn in enumerate(speller.turns, 1)]
    if game.current is speller:
        rounds.append(f'<div class="round now"><span class="number">{game.round}</span><span>…</span></div>')
    return (
        f'<div class="sheet"><div class="line {seat_state(game, speller)}">{seat_label(game, speller)}'
        f'<div class="total">{signed(speller.points)}</div></div>{"".join(rounds)}</div>'
    )


def _round(speller: Speller, number: int, turn: Turn) -> str:
    terms = (
        breakdown(turn.score)
        if turn.score
        else '<span class="terms"><span class="term extra">points typed in</span></span>'
    )
    content = f'<span class="number">{number}</span>{terms}<span class="points">{signed(turn.points)}</span>'
    return entry(speller, number, "round", f"round {number}: {turn.points} points", content)
