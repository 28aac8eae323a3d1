"""What a game's live camera keeps in the store, as JSON: its questions, the rolls behind them, and its pause."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Generic, Literal

import msgspec
import numpy as np

from dicecam.core.live_rules import StateT


@dataclass(frozen=True)
class Kept(Generic[StateT]):
    state: StateT
    paused: bool = False
    format: Literal[1] = 1

    def encode(self) -> str:
        return msgspec.json.encode(self, enc_hook=_plain).decode()

    @staticmethod
    def decode(text: str | None, state: type[StateT]) -> Kept[StateT]:
        if text is None:
            return Kept(state())
        try:
            return msgspec.json.decode(text, type=Kept[state], dec_hook=_complex)  # type: ignore[valid-type]
        except msgspec.DecodeError:
            return Kept(state(hint="What the camera had kept of this game cannot be read. Check the pad."))


def _plain(value: object) -> object:
    if isinstance(value, complex):
        return float(value.real), float(value.imag)
    if isinstance(value, np.generic):
        return value.item()
    raise NotImplementedError


def _complex(wanted: type, value: Any) -> complex:
    return complex(*value) if isinstance(value, list) else complex(value)
