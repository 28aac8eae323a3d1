"""What every game's hands-free rules share."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Generic

from dicecam.core.events import Event
from dicecam.core.game import GameT
from dicecam.core.pad import Term
from vision.reading import IsWord
from vision.tracker.changes import Change, Changes
from vision.tracker.rests import Rest


class LiveRules(ABC, Generic[GameT]):
    """Follows one game on the table and in the store, where other screens may make moves too. Not thread-safe."""

    def __init__(self, game: GameT, play: Callable[[GameT, Event, Rest | None], GameT], is_word: IsWord) -> None:
        self._play = play
        self.is_word = is_word
        self.game = game
        self.rest: Rest | None = None
        """The table as it was last seen."""
        self.hint = ""
        """Something that the players should know, and need not answer."""
        self.entries = 0
        """How many moves were entered from what the camera saw."""
        self.blind = True
        """The camera was off on purpose, so whatever happened meanwhile is not judged."""
        self._changes = Changes()

    @property
    @abstractmethod
    def needs_help(self) -> bool: ...

    @property
    @abstractmethod
    def prompt(self) -> str:
        """What the players are to do next."""

    @property
    @abstractmethod
    def on_the_page(self) -> object:
        """Changes whenever the page has to show something else."""

    @property
    def comes_first(self) -> bool:
        """Whether the game's live form goes above the picture."""
        return self.needs_help

    @property
    def terms(self) -> tuple[Term, ...] | None:
        """The sum for what is being laid out, in a game that has one."""
        return None

    def tick(self, now: float, *, settled: bool) -> None:
        """Time passes. `settled` is whether the table still looks as it did at the last clear rest."""
        return

    def see(self, rest: Rest) -> None:
        self.rest = rest
        for change in self._changes.feed(rest):
            self._judge(change)
        self.blind = self.blind and not change.final

    def catch_up(self, game: GameT) -> None:
        """Take note of moves made on other screens, or by hand."""
        if game.version > self.game.version:
            earlier, self.game = self.game, game
            self._overtaken(earlier)

    @abstractmethod
    def _judge(self, change: Change) -> None: ...

    @abstractmethod
    def _overtaken(self, earlier: GameT) -> None: ...

    def _was_watched(self, change: Change) -> bool:
        """Whether the camera saw this happen. It may have been switched on with the cup already in view."""
        return change.rest.watched or (self.blind and change.tumbled)

    def _enter(self, move: Event, rest: Rest | None) -> None:
        self.game = self._play(self.game, move, rest)
        self.entries += 1
        self.hint = ""
