"""A pad as a picture. It is SVG, so names in any script, and emoji, are drawn with the viewer's own fonts."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from html import escape

from dicecam.core.game import Game
from dicecam.night.sheet import Box, sheet_of

_WIDTH, _MARGIN, _PADDING = 1100, 30, 7
_TITLE, _TEXT, _SMALL, _MARK = 30, 18, 13, 24
_LEADING = 1.35
_INK, _PAPER, _HEADING = "#1d2733", "#fffdf7", "#f3eee2"
_JOINER = "\N{ZERO WIDTH JOINER}"


def pad_svg(game: Game) -> str:
    sheet = sheet_of(game)
    inner = _WIDTH - 2 * _MARGIN
    parts = [_text(sheet.title, _MARGIN, _MARGIN, _TITLE, 'font-weight="bold"')]
    y = _MARGIN + _TITLE * _LEADING
    for line in (line for note in sheet.notes for line in wrap(note, inner / _TEXT)):
        parts.append(_text(line, _MARGIN, y, _TEXT))
        y += _TEXT * _LEADING
    for block in sheet.blocks:
        y += _MARGIN / 2
        widths = [share * inner for share in block.widths]
        for row in block.rows:
            lines = [_lines(box, width) for box, width in zip(row, widths, strict=True)]
            height = max(map(_height, lines)) + 2 * _PADDING
            x = float(_MARGIN)
            for box, width, its_lines in zip(row, widths, lines, strict=True):
                parts += _box(box, its_lines, x, y, width, height)
                x += width
            y += height
    size = f'width="{_WIDTH}" height="{y + _MARGIN:.0f}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {_WIDTH} {y + _MARGIN:.0f}" fill="{_INK}" '
        f'font-family="Arial, Helvetica, sans-serif"><title>{escape(sheet.title)}</title>'
        f'<rect {size} fill="{_PAPER}"/>\n' + "\n".join(parts) + "</svg>\n"
    )


def wrap(text: str, ems: float) -> list[str]:
    """Lines no wider than `ems` times the font's size, broken at spaces where there are any. SVG cannot wrap."""
    lines, width = [""], 0.0
    for word in re.findall(r"\S+ ?", text):
        glyphs = list(_glyphs(word))
        if lines[-1] and width + sum(map(_ems, glyphs)) > ems:
            lines, width = [*lines, ""], 0.0
        for glyph in glyphs:
            if lines[-1] and glyph != " " and width + _ems(glyph) > ems:
                lines, width = [*lines, ""], 0.0
            lines[-1] += glyph
            width += _ems(glyph)
    return [line.strip() for line in lines]


def _glyphs(text: str) -> Iterator[str]:
    """The pieces that a line break must not part: a letter with its accents, a joined emoji, a flag."""
    glyph = ""
    for letter in text:
        flag = len(glyph) == 1 and all("\U0001f1e6" <= half <= "\U0001f1ff" for half in (glyph, letter))
        clings = unicodedata.category(letter) in ("Mn", "Mc", "Me", "Cf") or "\U0001f3fb" <= letter <= "\U0001f3ff"
        if glyph and not (flag or clings or glyph.endswith(_JOINER)):
            yield glyph
            glyph = ""
        glyph += letter
    yield glyph


def _ems(glyph: str) -> float:
    """A generous guess at a glyph's width, since the viewer's font is not known."""
    if unicodedata.category(glyph[0]) == "So":
        return 1.3
    if unicodedata.east_asian_width(glyph[0]) in "WF" or glyph[0] in "MWmw@%":
        return 1.0
    return 0.3 if glyph == " " else 0.76 if glyph.isupper() else 0.6


def _lines(box: Box, width: float) -> list[tuple[str, int]]:
    """Each line with its font size."""
    room = width - 2 * _PADDING
    small = [(line, _SMALL) for text in box.small for line in wrap(text, room / _SMALL)]
    gap = [] if box.mark is None else [("", _PADDING)]
    return small + gap + [(line, _TEXT) for line in wrap(box.text, room / _TEXT)]


def _height(lines: Sequence[tuple[str, int]]) -> float:
    return sum(size * _LEADING for _, size in lines)


def _box(box: Box, lines: Sequence[tuple[str, int]], x: float, y: float, width: float, height: float) -> Iterator[str]:
    yield _rectangle(x, y, width, height, _HEADING if box.heading else "none")
    mark_width = 0.0 if box.mark is None else _MARK + 9 * max(len(box.mark) - 1, 0)
    if box.mark is not None:
        yield _rectangle(x + width - mark_width, y, mark_width, _MARK, "none")
        yield _text(box.mark, x + width - mark_width / 2, y + 3, 16, 'text-anchor="middle" font-weight="bold"')
    top = y + ((height - _height(lines)) / 2 if box.heading else _PADDING)
    for line, size in lines:
        if line and size == _TEXT:
            yield _text(line, x + width / 2, top, size, 'text-anchor="middle" font-weight="bold"')
        elif line:
            yield _text(line, x + (width - mark_width) / 2, top, size, 'text-anchor="middle"')
        top += size * _LEADING


def _rectangle(x: float, y: float, width: float, height: float, fill: str) -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" fill="{fill}" stroke="{_INK}"/>'


def _text(text: str, x: float, top: float, size: int, style: str = "") -> str:
    return f'<text x="{x:.1f}" y="{top + size:.1f}" font-size="{size}" {style}>{escape(text)}</text>'
