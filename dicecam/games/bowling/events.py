"""What can happen in Bowl and Score. These classes are a stored format: see docs/data-format.md before changing one."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import ClassVar

from dicecam.core.events import Event, Source, Start
from scoring.bowling_dice import BowlingDice


@dataclass(frozen=True)
class BowlingStarted(Start):
    dice: BowlingDice = field(default_factory=BowlingDice)


@dataclass(frozen=True)
class Rolled(Event):
    is_play: ClassVar[bool] = True

    player: int
    pins: int
    """Pins down."""
    faces: tuple[str, ...] = ()
    """What was read, if anything: the dice just thrown, or all ten."""
    source: Source = "hand"


@dataclass(frozen=True)
class RollCorrected(Event):
    player: int
    frame: int
    """From 1 to 10."""
    roll: int
    """Within the frame, from 1."""
    pins: int


EVENTS = (Rolled, RollCorrected)
