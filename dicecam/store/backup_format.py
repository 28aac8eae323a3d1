"""What backup.json holds. This is a stored format: see docs/data-format.md before changing it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Annotated

import msgspec

from dicecam.store.dice_sets import Label
from vision.reading import DiceKind

FORMAT = "dicecam-backup"
VERSION = 1
CONTENTS = "backup.json"

PlayerId = Annotated[int, msgspec.Meta(ge=1, le=2**31)]
Time = Annotated[float, msgspec.Meta(ge=0, le=3e10)]
Digest = Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{16}\Z")]


@dataclass(frozen=True)
class Header:
    format: str
    version: int


@dataclass(frozen=True)
class SavedPlayer:
    id: PlayerId
    name: str | None


@dataclass(frozen=True)
class SavedEvent:
    version: int
    at: Time
    type: str
    data: msgspec.Raw
    has_photo: bool


@dataclass(frozen=True)
class SavedPhoto:
    version: int
    file: str
    fingerprint: bytes


@dataclass(frozen=True)
class SavedGame:
    events: list[SavedEvent]
    photos: list[SavedPhoto]


@dataclass(frozen=True)
class SavedExample:
    face: str
    digest: Digest
    file: str


@dataclass(frozen=True)
class SavedDiceSet:
    name: str
    kind: DiceKind
    examples: list[SavedExample]


@dataclass(frozen=True)
class SavedCorrection:
    dice_set: str | None
    digest: Digest
    file: str
    labels: tuple[Label, ...]


@dataclass(frozen=True)
class Backup(Header):
    players: list[SavedPlayer]
    games: list[SavedGame]
    settings: dict[str, bool | int | float | str]
    house_words: list[str]
    dice_sets: list[SavedDiceSet]
    corrected_photos: list[SavedCorrection]
