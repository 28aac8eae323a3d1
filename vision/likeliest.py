"""The best few ways to combine independent choices."""

from collections.abc import Iterable, Sequence
from heapq import nlargest
from typing import TypeVar

T = TypeVar("T")


def likeliest(options: Iterable[Sequence[tuple[T, float]]], most: int) -> list[tuple[tuple[T, ...], float]]:
    """The `most` likeliest ways to choose one of each set of options, with their probabilities."""
    ways: list[tuple[tuple[T, ...], float]] = [((), 1.0)]
    for choices in options:
        longer = (((*way, choice), so_far * share) for way, so_far in ways for choice, share in choices if share > 0)
        ways = nlargest(most, longer, key=lambda way: way[1])
    return ways
