"""One game's live camera: its tracker, its umpire, and what to show beside the picture."""

from __future__ import annotations

import threading
from collections import OrderedDict, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum
from math import inf
from typing import TypeAlias

from dicecam.core.fold import Game
from dicecam.core.narration import last_move
from dicecam.games.bowling.live_rules import BowlingUmpire
from dicecam.games.bowling.state import BowlingGame
from dicecam.games.spelling.live_rules import SpellingUmpire
from dicecam.store import Store, StoreError
from scoring.errors import ScoringError
from scoring.spell import TurnScore
from vision.reading import Pixels, Reading
from vision.setup_check import Fault, check_setup
from vision.tracker.frames import Area, Frame
from vision.tracker.rests import Rest, Sight
from vision.tracker.tracker import Activity, Tracker

ReadFor: TypeAlias = Callable[[Pixels, Game, float | None], Reading]
_READ_SECONDS = 3.0
_GAMES_WATCHED = 4


class Status(Enum):
    WAITING = "Waiting"
    ROLLING = "Rolling"
    HAND = "Hand in view"
    READ = "Read"
    HELP = "Need help"


class TakenOver(Exception):
    """Another screen's camera is watching this game now."""


@dataclass(frozen=True)
class Camera:
    """Who is sending frames."""

    stream: str
    """New each time a camera starts."""
    area: Area = field(default_factory=Area)
    by_choice: bool = False
    """It started because a player resumed or changed it, so what happened meanwhile is not asked about."""


@dataclass(frozen=True)
class Display:
    status: Status
    text: str
    hint: str
    marked: Rest | None
    """The dice to mark, unless they are on the move."""
    faults: tuple[Fault, ...] | None
    """None until there have been dice to check the set-up on."""
    score: TurnScore | None
    """Of the words being laid out."""
    entries: int
    busy: bool
    """Whether frames are wanted at the full rate."""


class LiveSession:
    """Safe to share between threads. `on_change` is called when the page has something new to ask or offer."""

    def __init__(self, store: Store, game: Game, read: ReadFor, on_change: Callable[[], None]) -> None:
        self._store, self._read, self._on_change = store, read, on_change
        self._umpire = BowlingUmpire(store, game) if isinstance(game, BowlingGame) else SpellingUmpire(store, game)
        self._umpire_lock = threading.RLock()
        self._tracker_lock = threading.Lock()
        """Apart from the umpire's, so that no page waits for a reading."""
        self._camera = Camera("")
        self._retired: deque[str] = deque(maxlen=32)
        self._tracker = self._new_tracker(Area())
        self._version_watched = game.version
        self._faults: tuple[Fault, ...] | None = None
        self._entered: tuple[float, int] = -inf, 0
        """When the camera's latest entry was made, and the version of the game that it gave."""

    @property
    def settled(self) -> bool:
        """Whether the table still looks as it did at the last clear rest."""
        return not self._tracker.busy

    @contextmanager
    def umpire(self) -> Iterator[BowlingUmpire | SpellingUmpire]:
        """The umpire, up to date with the store and the clock, for this thread alone."""
        with self._umpire_lock:
            umpire = self._umpire
            game = self._store.games.get(umpire.game.id)
            if isinstance(umpire, BowlingUmpire) and isinstance(game, BowlingGame):
                umpire.catch_up(game)
            elif isinstance(umpire, SpellingUmpire) and not isinstance(game, BowlingGame):
                umpire.catch_up(game)
                umpire.tick(self._store.clock(), settled=self.settled)
            yield umpire

    def feed(self, frame: Frame, camera: Camera) -> Display:
        with self._tracker_lock:
            asked = self._umpire.on_the_page
            self._take(camera)
            rest = self._tracker.feed(frame)
            with self.umpire() as umpire:
                if rest is not None:
                    self._see(rest, frame.t)
                self._version_watched = umpire.game.version
                display = self._display(frame.t)
                if umpire.on_the_page != asked:
                    self._on_change()
            return display

    def _new_tracker(self, area: Area) -> Tracker:
        def read(pixels: Pixels, die_size: float | None) -> Reading:
            return self._read(pixels, self._umpire.game, die_size)

        return Tracker(read, area, self._store.house_words.is_word)

    def _take(self, camera: Camera) -> None:
        if camera.stream in self._retired:
            raise TakenOver
        if camera == self._camera:
            return
        reframed = camera.area != self._camera.area
        if camera.stream != self._camera.stream:
            self._retired.append(self._camera.stream)
            self._entered = -inf, 0
        self._camera = camera
        if reframed:
            self._tracker = self._new_tracker(camera.area)
        self._tracker.interrupt()
        with self.umpire() as umpire:
            umpire.blind |= reframed or camera.by_choice or umpire.game.version != self._version_watched

    def _see(self, rest: Rest, t: float) -> None:
        umpire, entries = self._umpire, self._umpire.entries
        try:
            umpire.see(rest)
        except (StoreError, ScoringError) as error:
            umpire.hint = f"That could not be entered. {error}"
        if umpire.entries > entries:
            self._entered = t, umpire.game.version
        if rest.sight is not Sight.HAND:
            faults = check_setup(rest.pixels, rest.reading, self._camera.area)
            if faults or len(rest.dice) >= 3:
                self._faults = faults
            elif self._faults:
                self._faults = tuple(fault for fault in self._faults if fault.needs_dice) or None

    def _display(self, t: float) -> Display:
        umpire, activity = self._umpire, self._tracker.activity
        entered_at, version = self._entered
        text = umpire.prompt
        if umpire.needs_help:
            status = Status.HELP
        elif t - entered_at < _READ_SECONDS and version == umpire.game.version:
            status, text = Status.READ, f"{last_move(umpire.game)}. {text}"
        else:
            status = {Activity.ROLLING: Status.ROLLING, Activity.HAND: Status.HAND}.get(activity, Status.WAITING)
        draft = (umpire.glimpse or umpire.draft) if isinstance(umpire, SpellingUmpire) and umpire.game.spills else None
        return Display(
            status,
            text,
            umpire.hint,
            umpire.rest if self._tracker.up_to_date else None,
            self._faults,
            draft.score if draft else None,
            umpire.entries,
            self._tracker.busy,
        )


class LiveSessions:
    """The sessions of the few games most recently watched."""

    def __init__(self, store: Store, read: ReadFor, on_change: Callable[[], None]) -> None:
        self._store, self._read, self._on_change = store, read, on_change
        self._lock = threading.Lock()
        self._sessions: OrderedDict[int, LiveSession] = OrderedDict()

    def of(self, game_id: int) -> LiveSession:
        """Raises `NotFound` for a game that is not in the store."""
        with self._lock:
            if game_id not in self._sessions:
                game = self._store.games.get(game_id)
                self._sessions[game_id] = LiveSession(self._store, game, self._read, self._on_change)
            self._sessions.move_to_end(game_id)
            if len(self._sessions) > _GAMES_WATCHED:
                self._sessions.popitem(last=False)
            return self._sessions[game_id]
