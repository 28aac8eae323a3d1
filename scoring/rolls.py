"""Typed rolls of a bowling game, in the ways that people write them."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass

from scoring.bowling import FRAMES, PINS, SPARE, STRIKE, Pad
from scoring.errors import NotationError, ScoringError
from scoring.notation import roll_marks, tidy

_HYPHEN = "-"
_NO_PINS = (_HYPHEN, "F", "G")  # A miss, a foul and a gutter ball.
_SEPARATORS = re.compile(r"[\s,;|]+")
_MARK = re.compile(r"10|.")
_SPLIT = re.compile(r"S ?(?=\d)")


@dataclass(frozen=True)
class TypedRolls:
    pad: Pad
    remark: str = ""
    """If the text could also be another legal game: how it was read, and how to write the other."""


def parse_rolls(text: str) -> TypedRolls:
    """A pad from pin counts ("8,2,10,8,1") or marks ("8/ X 81"). 10 is always ten pins; 1 and 0 is "1-".

    A hyphen may be a miss, or part rolls ("7-2 8-1") or frames ("X-7/-9-X"). The first that gives a legal game holds.
    """
    text = _SPLIT.sub("", re.sub(r"[][()]", " ", tidy(text)))
    _refuse_counts_out_of_range(_groups(text))
    readings: dict[Pad, str] = {}
    refusals: dict[str, tuple[str, ScoringError]] = {}
    for meaning, read in _MEANINGS.items():
        try:
            pad = read(text)
        except ScoringError as error:
            refusals.setdefault(str(error), (meaning, error))
        else:
            if pad is not None:
                readings.setdefault(pad, meaning)
    if not readings:
        raise _refusal(list(refusals.values()))
    (pad, meaning), *others = readings.items()
    if not others:
        return TypedRolls(pad)
    other, other_meaning = others[0]
    advice = f'For - {other_meaning}, write "{format_rolls(other)}".'
    return TypedRolls(pad, f'Read as "{format_rolls(pad)}", with - {meaning}. {advice}')


def _refusal(refusals: list[tuple[str, ScoringError]]) -> ScoringError:
    if len(refusals) == 1:
        return refusals[0][1]
    return NotationError(" ".join(f"With - {meaning}: {error}" for meaning, error in refusals))


def _groups(text: str) -> list[str]:
    return [group for group in _SEPARATORS.split(text) if group]


def _joined_groups(text: str) -> list[str]:
    """A hyphen that parts things may have a space on each side."""
    return _groups(re.sub(r" +- +", _HYPHEN, text))


def _refuse_counts_out_of_range(groups: list[str]) -> None:
    """Among counts, 11 and -1 are slips. Among marks they are frames: a 1 and a 1, a miss and a 1."""
    if all(re.fullmatch(r"-?\d+", group) for group in groups) and any(
        re.fullmatch(r"\d|10", group) for group in groups[:-1]
    ):
        for group in groups:
            if group != "10" and re.fullmatch(r"-\d+|\d\d+", group):
                raise NotationError(
                    f"A roll knocks down 0 to 10 pins, not {group[:20]}. Put a comma between two rolls."
                )


def _as_misses(text: str) -> Pad:
    pad = Pad()
    for group in _groups(text):
        pad = _rolled(pad, group)
    return pad


def _between_rolls(text: str) -> Pad | None:
    """None if no hyphen stands where it could part two rolls."""
    groups = _joined_groups(text)
    parted = [re.fullmatch(r"[^-]+(-[^-]+)+", group) for group in groups]
    if not any(parted):
        return None
    pad = Pad()
    for group, has_parts in zip(groups, parted, strict=True):
        if group in ("10-0", "X-0") and _between_two_frames(pad) and pad.frame.number < FRAMES:
            pad = pad.roll(PINS)  # A strike, written as a pair like the other frames.
        else:
            for part in group.split(_HYPHEN) if has_parts else [group]:
                pad = _rolled(pad, part)
    return pad


def _between_frames(text: str) -> Pad | None:
    """None unless a hyphen parts all frames that are written together. A miss that ends a frame may be that hyphen."""
    if not text.strip("- "):
        return None
    pad = Pad()
    parted = False
    for group in _joined_groups(text):
        marks = _MARK.findall(group)
        for before, mark in zip(["", *marks], marks, strict=False):
            if before and not parted and _between_two_frames(pad):
                if mark == _HYPHEN:
                    parted = True
                    continue
                if before != _HYPHEN:
                    return None
            pad, parted = pad.roll(_pins(mark, pad)), False
        if parted:  # A hyphen at the end parts nothing.
            return None
    return pad


def _between_two_frames(pad: Pad) -> bool:
    return not pad.frame.rolls


_MEANINGS: dict[str, Callable[[str], Pad | None]] = {
    "as a miss": _as_misses,
    "between rolls": _between_rolls,
    "between frames": _between_frames,
}


def _rolled(pad: Pad, marks: str) -> Pad:
    for mark in _MARK.findall(marks):
        pad = pad.roll(_pins(mark, pad))
    return pad


def _pins(mark: str, pad: Pad) -> int:
    if mark == STRIKE:
        if not pad.fresh_rack and not pad.finished:
            raise NotationError(f"Frame {pad.frame.number}: a second roll cannot be a strike. Write / for a spare.")
        return PINS
    if mark == SPARE:
        if pad.fresh_rack:
            raise NotationError(f"Frame {pad.frame.number}: a first roll cannot be a spare. Write X for a strike.")
        return pad.standing
    if mark in _NO_PINS:
        return 0
    if mark.isdecimal():
        return int(mark)
    raise NotationError(f"{mark!r} is not a roll. Write 0 to 10, X for a strike, / for a spare or - for a miss.")


def format_rolls(pad: Pad) -> str:
    """Marks that `parse_rolls` reads back."""
    return " ".join("".join(roll_marks(frame)) for frame in pad.frames if frame.rolls)
