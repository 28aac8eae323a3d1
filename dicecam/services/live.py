"""One game's live camera: its tracker, its live rules, and what to show beside the picture."""

from __future__ import annotations

import threading
from collections import OrderedDict, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum
from math import inf
from typing import Any, TypeAlias

from dicecam.core.events import Event
from dicecam.core.game import Game
from dicecam.core.live_rules import LiveRules
from dicecam.core.narration import last_move
from dicecam.core.pad import Term
from dicecam.store import Store, StoreError
from dicecam.store.errors import NotFound
from dicecam.store.photos import MarkedPhoto
from scoring.errors import ScoringError
from vision.overlay import draw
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
    terms: tuple[Term, ...] | None
    """Of what is being laid out."""
    entries: int
    busy: bool
    """Whether frames are wanted at the full rate."""


class LiveSession:
    """Safe to share between threads. `on_change` is called when the page has something new to ask or offer."""

    def __init__(self, store: Store, game: Game, read: ReadFor, on_change: Callable[[], None]) -> None:
        self._store, self._read, self._on_change = store, read, on_change
        if game.type.live_rules is None:
            raise NotFound(f"{game.title} has no hands-free play.")
        self._rules = game.type.live_rules(game, self._play, store.word_check(game))
        self._rules_lock = threading.RLock()
        self._tracker_lock = threading.Lock()
        """Apart from the rules' lock, so that no page waits for a reading."""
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
    def rules(self) -> Iterator[LiveRules[Any]]:
        """The live rules, up to date with the store and the clock, for this thread alone."""
        with self._rules_lock:
            rules = self._rules
            rules.catch_up(self._store.games.get(rules.game.id))
            rules.tick(self._store.clock(), settled=self.settled)
            yield rules

    def feed(self, frame: Frame, camera: Camera) -> Display:
        with self._tracker_lock:
            asked = self._rules.on_the_page
            self._take(camera)
            rest = self._tracker.feed(frame)
            with self.rules() as rules:
                if rest is not None:
                    self._see(rest, frame.t)
                self._version_watched = rules.game.version
                display = self._display(frame.t)
                if rules.on_the_page != asked:
                    self._on_change()
            return display

    def _play(self, game: Game, move: Event, rest: Rest | None) -> Game:
        photo = MarkedPhoto.of(rest.pixels, draw(rest.pixels, rest.reading)) if rest else None
        return self._store.games.play(game, move, photo)

    def _new_tracker(self, area: Area) -> Tracker:
        def read(pixels: Pixels, die_size: float | None) -> Reading:
            return self._read(pixels, self._rules.game, die_size)

        return Tracker(read, area, self._rules.is_word)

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
        with self.rules() as rules:
            rules.blind |= reframed or camera.by_choice or rules.game.version != self._version_watched

    def _see(self, rest: Rest, t: float) -> None:
        rules, entries = self._rules, self._rules.entries
        try:
            rules.see(rest)
        except (StoreError, ScoringError) as error:
            rules.hint = f"That could not be entered. {error}"
        if rules.entries > entries:
            self._entered = t, rules.game.version
        if rest.sight is not Sight.HAND:
            faults = check_setup(rest.pixels, rest.reading, self._camera.area)
            if faults or len(rest.dice) >= 3:
                self._faults = faults
            elif self._faults:
                self._faults = tuple(fault for fault in self._faults if fault.needs_dice) or None

    def _display(self, t: float) -> Display:
        rules, activity = self._rules, self._tracker.activity
        entered_at, version = self._entered
        text = rules.prompt
        if rules.needs_help:
            status = Status.HELP
        elif t - entered_at < _READ_SECONDS and version == rules.game.version:
            status, text = Status.READ, f"{last_move(rules.game)}. {text}"
        else:
            status = {Activity.ROLLING: Status.ROLLING, Activity.HAND: Status.HAND}.get(activity, Status.WAITING)
        return Display(
            status,
            text,
            rules.hint,
            rules.rest if self._tracker.up_to_date else None,
            self._faults,
            rules.terms,
            rules.entries,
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
