"""Names and numbers within sentences."""

from __future__ import annotations


def shortened(text: str, most: int = 30) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def signed(points: int, *, plus: bool = False) -> str:
    return f"{points:{'+' if plus else ''}d}".replace("-", "\N{MINUS SIGN}")


def spoken(points: int) -> str:
    return f"minus {-points}" if points < 0 else str(points)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
