"""From a game's events to its state. Playing, undoing, correcting and recovering all go through `apply`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeAlias, TypeVar

from dicecam.core.events import (
    BowlingStarted,
    Event,
    PlayerJoined,
    Record,
    Redone,
    SpellingStarted,
    TimerPaused,
    TimerResumed,
    Undone,
)
from dicecam.core.game import Table
from dicecam.games.bowling.state import Bowler, BowlingGame
from dicecam.games.spelling.state import Speller, SpellingGame
from scoring.errors import IllegalMove, InvalidOption
from scoring.spell import ROUNDS

Game: TypeAlias = BowlingGame | SpellingGame
GameT = TypeVar("GameT", bound=Table[Any])
Names: TypeAlias = Mapping[int, str]
"""Each player's name, by number."""


def fold(game_id: int, records: Iterable[Record], names: Names) -> Game:
    remaining = iter(records)
    if (first := next(remaining, None)) is None:
        raise IllegalMove("A game must begin with its start.")
    game = begin(game_id, first, names)
    for record in remaining:
        game = apply(game, record, names)
    return game


def begin(game_id: int, record: Record, names: Names) -> Game:
    start = record.event
    if not isinstance(start, BowlingStarted | SpellingStarted) or record.version != 1:
        raise IllegalMove("A game must begin with its start.")
    if not start.players:
        raise InvalidOption("Name at least one player.")
    if len(set(start.players)) < len(start.players):
        raise InvalidOption("Two players have the same name. Add an initial to one of them.")
    if isinstance(start, BowlingStarted):
        return BowlingGame(
            id=game_id,
            version=1,
            started_at=record.at,
            updated_at=record.at,
            last=record,
            dice_set=start.dice_set,
            seats=tuple(Bowler(player=player, name=_name(player, names)) for player in start.players),
            dice=start.dice,
        )
    if start.rounds is not None and start.rounds < 1:
        raise InvalidOption("A game needs at least one round.")
    game = SpellingGame(
        id=game_id,
        version=1,
        started_at=record.at,
        updated_at=record.at,
        last=record,
        dice_set=start.dice_set,
        seats=tuple(Speller(player=player, name=_name(player, names), rules=start.rules) for player in start.players),
        rules=start.rules,
        rounds=start.rounds or (ROUNDS if start.rules.edition == "modern" else None),
        category=start.category.strip(),
    )
    for player, rules in start.new_spellers.items():
        game = game.with_rules(player, rules)
    return game


def apply(game: GameT, record: Record, names: Names) -> GameT:
    """The game after one more event. Raises a `ScoringError` for a move that the rules refuse."""
    if record.version != game.version + 1:
        raise IllegalMove(f"Move {record.version} cannot follow move {game.version}.")
    match event := record.event:
        case Undone():
            return replace(game.undone(), version=record.version, updated_at=record.at)
        case Redone():
            return replace(game.redone(), version=record.version, updated_at=record.at)
        case TimerPaused() | TimerResumed():
            # Not moves of their own: undo takes back the spill that started the timer.
            return replace(game.play(record), version=record.version, updated_at=record.at)
    played = game.play(record, _name(event.player, names) if isinstance(event, PlayerJoined) else "")
    return replace(played, version=record.version, updated_at=record.at, last=record, before=game, after=None)


def preview(game: GameT, move: Event) -> GameT:
    """The game as a move by those already in it would leave it. Nothing is stored."""
    names = {seat.player: seat.name for seat in game.seats}
    return apply(game, Record(game.version + 1, game.updated_at, move), names)


def _name(player: int, names: Names) -> str:
    if player not in names:
        raise IllegalMove("That player is no longer on the list of players.")
    return names[player]
