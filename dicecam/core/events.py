"""What can happen in a game. These classes are a stored format: see docs/data-format.md before changing one.

A player is named by a number, so that renaming or deleting one rewrites no game.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from scoring.bowling_dice import BowlingDice
from scoring.grid import Grid
from scoring.notation import parse_grid
from scoring.spell import MODERN, ROUNDS, SpellRules, TurnScore, score_layout

Source: TypeAlias = Literal["hand", "photo", "live"]


@dataclass(frozen=True)
class BowlingStarted:
    players: tuple[int, ...]
    """In order of play."""
    dice: BowlingDice = field(default_factory=BowlingDice)
    dice_set: str | None = None


@dataclass(frozen=True)
class SpellingStarted:
    players: tuple[int, ...]
    """In order of play."""
    rules: SpellRules = MODERN
    rounds: int | None = ROUNDS
    """None is the edition's own end: ten rounds, or past 300 in the vintage game."""
    category: str = ""
    new_spellers: dict[int, SpellRules] = field(default_factory=dict)
    """The players who have rules of their own."""
    dice_set: str | None = None


@dataclass(frozen=True)
class PlayerJoined:
    """A late joiner, or a leaver come back. They catch up on the frames or rounds that they missed."""

    player: int


@dataclass(frozen=True)
class PlayerLeft:
    player: int


@dataclass(frozen=True)
class OrderChanged:
    players: tuple[int, ...]
    """Everyone on the pad, leavers too."""


@dataclass(frozen=True)
class DiceSetChosen:
    dice_set: str | None


@dataclass(frozen=True)
class GameStopped:
    """The table ended the game early. It is decided on the points so far."""


@dataclass(frozen=True)
class Rolled:
    player: int
    pins: int
    """Pins down."""
    faces: tuple[str, ...] = ()
    """What was read, if anything: the dice just thrown, or all ten."""
    source: Source = "hand"


@dataclass(frozen=True)
class RollCorrected:
    player: int
    frame: int
    """From 1 to 10."""
    roll: int
    """Within the frame, from 1."""
    pins: int


@dataclass(frozen=True)
class Spilled:
    """The spill that opens a turn, or a re-spill. Either starts the timer afresh."""

    player: int
    letters: tuple[str, ...] = ()
    """Empty if nobody looked. A re-spill's are those of the dice spilled again, or of all the dice."""


@dataclass(frozen=True)
class SpillSeen:
    """The letters of the latest spill, given afterwards or put right. The timer runs on."""

    player: int
    letters: tuple[str, ...]


@dataclass(frozen=True)
class TimerPaused:
    pass


@dataclass(frozen=True)
class TimerResumed:
    pass


@dataclass(frozen=True)
class Layout:
    """A turn's final layout with the table's verdicts, so that scoring it again needs no word list."""

    grid: tuple[str, ...] = ()
    """The lines that `scoring.notation.parse_grid` reads."""
    accepted: tuple[str, ...] = ()
    doubled: tuple[str, ...] = ()
    """The words in the category."""

    @property
    def dice(self) -> Grid:
        return parse_grid("\n".join(self.grid))

    def score(self, rules: SpellRules) -> TurnScore:
        return score_layout(self.dice, rules, self.accepted, self.doubled)

    def with_verdict(self, word: str, accepted: bool) -> Layout:
        return replace(self, accepted=_with(self.accepted, word, accepted))

    def with_double(self, word: str, doubled: bool) -> Layout:
        return replace(self, doubled=_with(self.doubled, word, doubled))


def _with(words: tuple[str, ...], word: str, present: bool) -> tuple[str, ...]:
    return tuple(sorted({*words, word.upper()} if present else set(words) - {word.upper()}))


@dataclass(frozen=True)
class TurnScored:
    player: int
    play: Layout | int
    """The layout, or just the points that the table added up for itself."""
    source: Source = "hand"


@dataclass(frozen=True)
class TurnCorrected:
    player: int
    round: int
    """From 1."""
    play: Layout | int


@dataclass(frozen=True)
class CategoryChosen:
    category: str


@dataclass(frozen=True)
class SpellerRulesChosen:
    """A player's own rules from now on. Turns already scored keep the rules that they were played under."""

    player: int
    rules: SpellRules


@dataclass(frozen=True)
class Undone:
    pass


@dataclass(frozen=True)
class Redone:
    pass


Start: TypeAlias = BowlingStarted | SpellingStarted
Event: TypeAlias = (
    Start
    | PlayerJoined
    | PlayerLeft
    | OrderChanged
    | DiceSetChosen
    | GameStopped
    | Rolled
    | RollCorrected
    | Spilled
    | SpillSeen
    | TimerPaused
    | TimerResumed
    | TurnScored
    | TurnCorrected
    | CategoryChosen
    | SpellerRulesChosen
    | Undone
    | Redone
)


@dataclass(frozen=True)
class Record:
    """An event in its place in a game."""

    version: int
    """From 1, with no gaps."""
    at: float
    """Seconds since 1970."""
    event: Event
    has_photo: bool = False

    @property
    def photo(self) -> int | None:
        """The number under which the store keeps this entry's photo."""
        return self.version if self.has_photo else None
