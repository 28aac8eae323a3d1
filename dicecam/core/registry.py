"""The games that there are."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from dicecam.core.events import COMMON_EVENTS, Event, Start
from dicecam.core.game_type import Dice, GameType
from scoring.errors import IllegalMove
from vision.reading import DiceKind


class Registry(Mapping[str, GameType[Any]]):
    """Each game by its kind, in the order in which they are offered."""

    def __init__(self, *types: GameType[Any]) -> None:
        self._types: dict[str, GameType[Any]] = {}
        self.events: dict[str, type[Event]] = {event.__name__: event for event in COMMON_EVENTS}
        """By the name that each is stored under."""
        self.dice: dict[DiceKind, Dice] = {}
        for game_type in types:
            self.register(game_type)

    def register(self, game_type: GameType[Any]) -> None:
        events = {event.__name__: event for event in (game_type.start, *game_type.events)}
        if taken := events.keys() & self.events.keys() | {game_type.kind} & self._types.keys():
            raise ValueError(f"another game already has the name {min(taken)}")
        self._types[game_type.kind] = game_type
        self.events |= events
        self.dice |= game_type.dice

    def started_by(self, start: Start) -> GameType[Any]:
        for game_type in self.values():
            if type(start) is game_type.start:
                return game_type
        raise IllegalMove(f"No game begins with {type(start).__name__}.")

    def __getitem__(self, kind: str) -> GameType[Any]:
        return self._types[kind]

    def __iter__(self) -> Iterator[str]:
        return iter(self._types)

    def __len__(self) -> int:
        return len(self._types)
