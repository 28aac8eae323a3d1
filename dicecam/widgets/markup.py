"""The pieces that both pads are made of."""

from __future__ import annotations

from html import escape

from dicecam.core.fold import Game
from dicecam.core.game import Seat


def name(text: str) -> str:
    """Isolated, so that a name written right to left does not turn the words around it."""
    return f'<bdi class="name">{escape(text)}</bdi>'


def shortened(text: str, most: int = 30) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def signed(points: int, *, plus: bool = False) -> str:
    return f"{points:{'+' if plus else ''}d}".replace("-", "\N{MINUS SIGN}")


def heading(numbers: range) -> str:
    columns = "".join(f"<span>{column}</span>" for column in ("Name", *numbers, "Total"))
    return f'<div class="line heading">{columns}</div>'


def seat_state(game: Game, seat: Seat) -> str:
    if any(winner.player == seat.player for winner in game.winners):
        return "won"
    return "left" if seat.left else "up" if game.current is seat else "waiting"


def seat_label(game: Game, seat: Seat) -> str:
    """The name, and in words and signs what the row's colour says."""
    note = {"won": "★ winner", "left": "left", "up": "▶ to play"}.get(seat_state(game, seat))
    return f'<div class="who">{name(seat.name)}{f"<small>{note}</small>" if note else ""}</div>'


def entry(seat: Seat, number: int, classes: str, label: str, content: str, *, tappable: bool = True) -> str:
    """A frame or a round. A tap on it is reported as "PLAYER:NUMBER"."""
    if not tappable:
        return f'<div class="{classes}">{content}</div>'
    spoken = escape(f"{seat.name}, {label}")
    return f'<button class="{classes}" data-tap="{seat.player}:{number}" aria-label="{spoken}">{content}</button>'
