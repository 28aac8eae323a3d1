"""Rolls, grids, letters and words as text: lenient about how people type them, strict about what they mean."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from string import ascii_lowercase, ascii_uppercase

from scoring.bowling import PINS, SPARE, STRIKE, Frame, Pad
from scoring.errors import NotationError
from scoring.grid import LETTER_FACES, QU, Grid

_MISS = "-"
_SEPARATORS = re.compile(r"[\s,;|]+")
_CELL_SEPARATORS = re.compile(r"[\t,;|]")
_ROLL = re.compile(r"10|.")
_FACE = re.compile(r"\[QU\]|.")
_NO_DIE = ("", " ", ".", "-", "_")
_PLAIN = str.maketrans(
    {
        **dict(zip(ascii_lowercase, ascii_uppercase, strict=True)),
        **dict.fromkeys("\N{EN DASH}\N{EM DASH}\N{MINUS SIGN}\N{HYPHEN}", _MISS),
        **dict.fromkeys('"\N{BYTE ORDER MARK}\N{ZERO WIDTH SPACE}'),
        "\N{MULTIPLICATION SIGN}": STRIKE,
    }
)


def _tidy(text: str) -> str:
    """Capitals, and the plain form of what phones and word processors put in."""
    return unicodedata.normalize("NFKC", text).translate(_PLAIN)


def _groups(text: str) -> list[str]:
    return [group for group in _SEPARATORS.split(_tidy(text)) if group]


def parse_rolls(text: str) -> Pad:
    """A pad from pin counts ("8,2,10,8,1") or marks ("8/ X 81"). 10 is always ten pins; 1 and 0 is "1-"."""
    groups = _groups(re.sub(r"[][()]", " ", text))
    # Among counts, 11 and -1 are slips. Among marks they are frames: a 1 and a 1, a miss and a 1.
    numbers_only = all(re.fullmatch(r"-?\d+", group) for group in groups)
    counts = numbers_only and any(re.fullmatch(r"\d|10", group) for group in groups[:-1])
    pad = Pad()
    for group in groups:
        if counts and group != "10" and re.fullmatch(r"-\d+|\d\d+", group):
            raise NotationError(f"A roll knocks down 0 to 10 pins, not {group[:20]}. Put a comma between two rolls.")
        for mark in _ROLL.finditer(group):
            pad = pad.roll(_pins(mark[0], pad))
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
    if mark == _MISS:
        return 0
    if mark.isdecimal():
        return int(mark)
    raise NotationError(f"{mark!r} is not a roll. Write 0 to 10, X for a strike, / for a spare or - for a miss.")


def roll_marks(frame: Frame) -> tuple[str, ...]:
    """Each roll of a frame as bowlers write it: X, /, - for a miss, or the count."""
    return tuple(
        (STRIKE, SPARE)[index] if sum(rack[: index + 1]) == PINS else str(pins or _MISS)
        for rack in frame.racks
        for index, pins in enumerate(rack)
    )


def _face(token: str, where: str, advice: str) -> str:
    if token in ("[QU]", "QU"):
        return QU
    if len(token) > 1:
        raise NotationError(f"{where}{token[:20]!r} is more than one die. {advice}")
    if not "A" <= token <= "Z":
        raise NotationError(f"{where}{token!r} is not on a die. {advice}")
    return token


def parse_grid(text: str) -> Grid:
    """A grid from lines of letters, with "." or a space for no die and "[Qu]" for that one face.

    Or, as a spreadsheet writes it, with a comma, semicolon, tab or bar between cells.
    """
    lines = [line.rstrip() for line in _tidy(text).splitlines()]
    parted = any(map(_CELL_SEPARATORS.search, lines))
    advice = "Write A to Z or [Qu], and . for no die."
    if parted:
        advice = "Put a comma, semicolon, tab or bar between all the cells, or between none."
    faces = {}
    for row, line in enumerate(lines):
        cells = [cell.strip() for cell in _CELL_SEPARATORS.split(line)] if parted else _FACE.findall(line)
        for column, token in enumerate(cells):
            if token in LETTER_FACES:
                faces[row, column] = token
            elif token not in _NO_DIE:
                faces[row, column] = _face(token, f"Line {row + 1}: ", advice)
    return Grid(faces)


def format_grid(grid: Grid) -> list[str]:
    """The lines that `parse_grid` reads."""
    return [format_letters(face or "." for face in row) for row in grid.rows]


def format_letters(faces: Iterable[str]) -> str:
    return "".join("[Qu]" if face == QU else face for face in faces)


def parse_letters(text: str) -> tuple[str, ...]:
    """The faces of a spill, run together or parted by spaces, commas or the like."""
    tokens = _groups(re.sub(r"[./-]", " ", _tidy(text)))
    if len(tokens) < 2 or any(len(token) > 1 for token in tokens if token not in ("QU", "[QU]")):
        tokens = _FACE.findall("".join(tokens))
    return tuple(_face(token, "", "Write A to Z, and [Qu] for that face.") for token in tokens)


def parse_words(text: str) -> tuple[tuple[str, ...], ...]:
    """The faces of each word in a list parted by spaces, commas or lines."""
    words = tuple(filter(None, map(parse_letters, _groups(text))))
    for word in words:
        if len(word) == 1:
            raise NotationError(f"A word needs at least two dice, so {word[0]} alone is not one.")
    return words


def word_set(typed: str | Iterable[str]) -> set[str]:
    """Typed words as a layout's runs spell them, to look those up in."""
    text = typed if isinstance(typed, str) else " ".join(typed)
    return {"".join(faces).upper() for faces in parse_words(text)}
