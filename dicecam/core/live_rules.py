"""What the hands-free umpires of both games share."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any, Generic, TypeVar

from dicecam.core.events import Event
from dicecam.core.game import Table
from dicecam.store import Store
from dicecam.store.photos import MarkedPhoto
from vision.overlay import draw
from vision.tracker.changes import Change, Changes
from vision.tracker.rests import Rest

GameT = TypeVar("GameT", bound=Table[Any])


class Umpire(ABC, Generic[GameT]):
    """Follows one game on the table and in the store, where other screens may make moves too. Not thread-safe."""

    def __init__(self, store: Store, game: GameT) -> None:
        self.store = store
        self.game = game
        self.rest: Rest | None = None
        """The table as it was last seen."""
        self.hint = ""
        """Something that the players should know, and need not answer."""
        self.entries = 0
        """How many moves were entered from what the camera saw."""
        self.blind = True
        """The camera was off on purpose, so whatever happened meanwhile is not the umpire's business."""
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
        photo = MarkedPhoto.of(rest.pixels, draw(rest.pixels, rest.reading)) if rest else None
        self.game = self.store.games.play(self.game, move, photo)
        self.entries += 1
        self.hint = ""
