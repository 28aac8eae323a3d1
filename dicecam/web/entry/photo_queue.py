"""One browser's photos for one game, waiting to be looked at in order."""

from __future__ import annotations

import secrets
from collections import deque
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field

import streamlit as st

from dicecam import services
from dicecam.core.events import Event
from dicecam.core.game import Game
from dicecam.services.access import Role
from dicecam.store.photos import MarkedPhoto
from dicecam.widgets import session
from vision import overlay, tesseract
from vision.network import ModelError
from vision.photo import PhotoError, load_photo
from vision.reading import Pixels, Reading

_second_opinions = ThreadPoolExecutor(1, "tesseract")


@dataclass(eq=False)
class Review:
    """A photo that has been read and not yet entered."""

    name: str
    pixels: Pixels
    as_read: Reading
    reading: Reading
    """With the players' corrections."""
    after_move: int
    """The version of the latest move when the photo was read."""
    key: str = field(default_factory=lambda: f"photo-{secrets.token_hex(4)}")
    opinion: Future[Reading] | None = None

    def consult_tesseract(self) -> None:
        """Ask in the background, once the first result is on screen. The page reruns when the answer is in."""
        doubtful_letters = self.reading.kind == "letters" and any(die.doubtful for die in self.reading.dice)
        if self.opinion is None and doubtful_letters and tesseract.available():
            changes = services.current().changes
            self.opinion = _second_opinions.submit(tesseract.second_opinion, self.pixels, self.as_read)
            self.opinion.add_done_callback(lambda _: changes.announce())

    def take_opinion(self) -> None:
        """Unless a player has corrected the reading meanwhile: their word counts for more."""
        if self.opinion and self.opinion.done() and not self.opinion.exception() and self.reading is self.as_read:
            self.reading = self.as_read = self.opinion.result()


@dataclass(frozen=True)
class Unreadable:
    name: str
    reason: str


@dataclass
class PhotoQueue:
    waiting: deque[tuple[str, bytes]] = field(default_factory=deque)
    """The name and the file of each photo after the one in front."""
    front: Review | Unreadable | None = None

    def add(self, photos: Iterable[tuple[str, bytes]]) -> None:
        if isinstance(self.front, Unreadable):
            self.front = None
        self.waiting.extend(photos)

    def first(self, game: Game) -> Review | Unreadable | None:
        """The photo to look at now. A file that cannot be read holds up the rest, whose order matters."""
        if self.front is None and self.waiting:
            self.front = _read(*self.waiting[0], game)
            self.waiting.popleft()
        return self.front

    def enter(self, game: Game, review: Review, move: Event) -> bool:
        """Make the move, keep the marked photo with it, and go on to the next photo."""
        photo = MarkedPhoto.of(review.pixels, overlay.draw(review.pixels, review.reading))
        if review is not self.front or not session.play(game, move, photo):
            return False
        self.front = None
        if review.reading != review.as_read:
            with session.writing(Role.SCORER):
                services.current().readings.learn(game, review.pixels, review.as_read, review.reading)
        return True

    def skip(self, front: Review | Unreadable) -> None:
        if front is self.front:
            self.front = None

    def clear(self) -> None:
        self.front = None
        self.waiting.clear()


def queue_for(game: Game) -> PhotoQueue:
    queue: PhotoQueue = st.session_state.setdefault(f"photos-{game.id}", PhotoQueue())
    return queue


def _read(name: str, file: bytes, game: Game) -> Review | Unreadable:
    try:
        pixels = load_photo(file).pixels
        reading = services.current().readings.read(pixels, game)
    except PhotoError as error:
        return Unreadable(name, str(error))
    except ModelError as error:
        return Unreadable(name, f"{error} You can still score by hand.")
    return Review(name, pixels, reading, reading, game.last.version)
