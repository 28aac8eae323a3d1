"""What the play page and the TV page both say about a game, as escaped HTML."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape

from dicecam.core.fold import Game
from dicecam.core.narration import last_move
from dicecam.core.ruling import count_of_dice
from dicecam.core.summary import Summary
from dicecam.games.bowling.state import BowlingGame
from dicecam.games.spelling.state import SpellingGame
from dicecam.night.standings import night_standings
from dicecam.widgets.markup import name, shortened, signed


def prompt(game: Game, record: int | None = None) -> str:
    """Whose turn it is and what to do, or who won. `record` is a solo player's best before this game."""
    if game.current is None:
        headline, detail = _result(game, record)
    else:
        headline = f"{name(shortened(game.current.name))}<span>: {_task(game)}</span>"
        detail = _progress(game) + ("" if record is None else f" · record to beat {signed(record)}")
    latest = f'<div class="latest">✓ <bdi>{escape(last_move(game))}</bdi></div>' if game.can_undo else ""
    return (
        f'<div class="prompt{" over" if game.finished else ""}" role="status">'
        f'<div class="headline">{headline}</div><div class="detail">{detail}</div>{latest}</div>'
    )


def standings(games: Sequence[Summary]) -> str:
    night = night_standings(games)
    rows = "".join(
        f"<tr><td>{line.place}</td><th>{name(line.name)}</th><td>{line.games}</td><td>{line.wins}</td>"
        f"<td><b>{line.night_points}</b></td></tr>"
        for line in night
    )
    heading = "<tr><td></td><th>Tonight</th><td>Games</td><td>Wins</td><td>Points</td></tr>"
    return f'<table class="card standings"><thead>{heading}</thead><tbody>{rows}</tbody></table>' if night else ""


def photo(game: Game, number: int, label: str) -> str:
    # The start time tells a game from one that had its number before a restore.
    return f'<img class="kept" src="/api/photo/{game.id}/{number}?{game.started_at}" alt="{escape(label)}">'


def _task(game: Game) -> str:
    if isinstance(game, SpellingGame):
        return "spell!" if game.spills else f"spill {count_of_dice(game.dice_to_roll)}"
    return f"roll {count_of_dice(game.dice_to_roll)}"


def _progress(game: Game) -> str:
    if isinstance(game, BowlingGame):
        frame = (game.current or game.seats[0]).pad.frame
        return f"Frame {frame.number}, {('first', 'second', 'third')[len(frame.rolls)]} roll"
    rounds = f"Round {game.round} of {game.rounds}" if game.rounds else f"Round {game.round}"
    respills = game.current and game.current.rules.respills and game.spills
    return rounds + (f" · re-spills left: {game.respills_left}" if respills else "")


def _result(game: Game, record: int | None) -> tuple[str, str]:
    over = "Ended early" if game.stopped else "Game over"
    if not game.winners:
        return over, "Nobody stayed to the end"
    points = game.winners[0].points
    names = " and ".join(name(shortened(winner.name)) for winner in game.winners)
    if len(game.seats) > 1:
        return (
            f"★ {names} <span>{'wins' if len(game.winners) == 1 else 'share the win'} with {signed(points)}</span>",
            over,
        )
    if record is not None and not game.stopped:
        over = (
            f"A new personal record! It was {signed(record)}" if points > record else f"The record is {signed(record)}"
        )
    return f"★ {names} <span>scores {signed(points)}</span>", over
