"""Each player's chance to win, frame by frame. Every line ends in its player's name, so colour carries no meaning."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Sequence
from html import escape

from dicecam.core.text import isolated
from dicecam.night.pad_picture import wrap
from scoring.bowling import FRAMES

MOST_LINES = 8
_WIDTH, _HEIGHT = 400, 200
_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 305, 30, 176
_TYPE = 14
_GRID, _AXIS = "#d9d1bc", "#5d6156"


def lead_chart(lines: Sequence[tuple[str, str, Sequence[float]]]) -> str:
    """An <img> of each name with its colour and its chances from the start of the game. Pages strip inline SVG."""
    highest = max(max(chances) for *_, chances in lines)
    top = next(top for top in (0.1, 0.2, 0.5, 1) if highest <= top + 1e-9)

    def y_of(chance: float) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * chance / top

    parts = [_text("Chance to win, by frame", 0, 13, _AXIS)]
    for chance in 0, top / 2, top:
        parts.append(f'<path d="M{_LEFT} {y_of(chance)}H{_RIGHT}" stroke="{_GRID}"/>')
        parts.append(_text(f"{chance:.0%}", _LEFT - 6, y_of(chance) + 5, _AXIS, "end"))
    parts += (_text(str(frame), _x(frame), _HEIGHT - 5, _AXIS, "middle") for frame in range(1, FRAMES + 1))
    label_heights = _spread([y_of(chances[-1]) for *_, chances in lines])
    for (name, colour, chances), height in zip(lines, label_heights, strict=True):
        points = [(_x(frame), y_of(chance)) for frame, chance in enumerate(chances)]
        x, y = points[-1]
        path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
        parts.append(f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2.5"/>')
        parts.append(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3.5" fill="{colour}"/>')
        parts.append(f'<path d="M{x:.1f} {y:.1f}L{x + 14:.1f} {height:.1f}" stroke="{colour}"/>')
        first, *rest = wrap(name, (_WIDTH - x - 30) / _TYPE)
        parts.append(_text(isolated(first + "…" * bool(rest)), x + 16, height + 5, colour))
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" stroke-linejoin="round" '
        f'font-family="Arial, Helvetica, sans-serif" font-size="{_TYPE}">{"".join(parts)}</svg>'
    )
    source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    return f'<img class="lead-chart" src="{source}" alt="A chart of the chance to win after each frame">'


def _x(frame: int) -> float:
    return _LEFT + (_RIGHT - _LEFT) * frame / FRAMES


def _spread(heights: list[float]) -> list[float]:
    """The same heights in the same order, moved apart so that no two labels overlap."""
    order = sorted(range(len(heights)), key=heights.__getitem__)
    spread, ceiling = list(heights), float(_TOP)
    for place, index in enumerate(order):
        floor = _BOTTOM - (len(order) - 1 - place) * (_TYPE + 1)
        spread[index] = min(max(heights[index], ceiling), floor)
        ceiling = spread[index] + _TYPE + 1
    return spread


def _text(text: str, x: float, y: float, colour: str, anchor: str = "start") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" fill="{colour}" text-anchor="{anchor}">{escape(text)}</text>'
