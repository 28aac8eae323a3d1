"""Put linked dice into the cells of a grid. Only links count, not distances, so rows are free to drift."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import inf, isqrt

from vision.crossword.links import Link

UP = -1j
QUARTER_TURNS = (1 + 0j, 1j, -1 + 0j, -1j)


@dataclass
class Group:
    """Dice that hang together. A cell is column + i * row."""

    cells: dict[complex, int]
    places: dict[int, complex]
    """`cells` the other way round."""
    ups: dict[int, complex]
    """The way each letter points on the grid."""

    @classmethod
    def of(cls, die: int) -> Group:
        return cls({0j: die}, {die: 0j}, {die: UP})

    @property
    def shape(self) -> tuple[int, int]:
        """Rows and columns."""
        return len({cell.imag for cell in self.cells}), len({cell.real for cell in self.cells})

    def moved(self, turn: complex, shift: complex = 0j) -> Group:
        places = {die: cell * turn + shift for die, cell in self.places.items()}
        ups = {die: up * turn for die, up in self.ups.items()}
        return Group({cell: die for die, cell in places.items()}, places, ups)

    def runs(self, *, across: bool = True, down: bool = True) -> list[tuple[int, ...]]:
        """Runs of two or more dice, left to right or top to bottom, in the order of their first cells."""
        runs = []
        for start in sorted(self.cells, key=lambda cell: (cell.imag, cell.real)):
            for step in [1 + 0j] * across + [1j] * down:
                if start - step not in self.cells and start + step in self.cells:
                    run: list[int] = []
                    while (cell := start + len(run) * step) in self.cells:
                        run.append(self.cells[cell])
                    runs.append(tuple(run))
        return runs


def build_groups(count: int, links: Sequence[Link], refuse_new_neighbours_below: float = -inf) -> list[Group]:
    """Join dice along links, in the order given, and return the groups, largest first.

    A link is passed over if it would put two dice in one cell; a weak one also if it would make neighbours of dice
    that have no link.
    """
    group_of = [Group.of(die) for die in range(count)]
    linked = {pair for link in links for pair in ((link.a, link.b), (link.b, link.a))}
    for link in links:
        ends = ((link.a, link.side_a), (link.b, link.side_b))
        (b, side_b), (a, side_a) = sorted(ends, key=lambda end: len(group_of[end[0]].cells))
        large, small = group_of[a], group_of[b]
        if large is small:
            continue
        step = large.ups[a] * QUARTER_TURNS[side_a]
        turn = -step / (small.ups[b] * QUARTER_TURNS[side_b])
        small = small.moved(turn, large.places[a] + step - small.places[b] * turn)
        if any(cell in large.cells for cell in small.cells):
            continue
        if link.odds < refuse_new_neighbours_below and not linked.issuperset(_meetings(large, small)):
            continue
        large.cells |= small.cells
        large.places |= small.places
        large.ups |= small.ups
        for die in small.places:
            group_of[die] = large
    return sorted({id(group): group for group in group_of}.values(), key=lambda group: -len(group.cells))


def _meetings(large: Group, small: Group) -> list[tuple[int, int]]:
    beside = ((die, cell + step) for cell, die in small.cells.items() for step in QUARTER_TURNS)
    return [(die, large.cells[cell]) for die, cell in beside if cell in large.cells]


def lay_out(grids: Sequence[Mapping[complex, int]]) -> tuple[tuple[int, int], ...]:
    """Each die's (row, column) on one page, with the grids set like words in lines, an empty cell apart."""
    page_width = 2 * isqrt(sum(map(len, grids))) + 3
    cells: dict[int, tuple[int, int]] = {}
    top = left = bottom = 0
    for grid in grids:
        rows, columns = [int(cell.imag) for cell in grid], [int(cell.real) for cell in grid]
        first_row, first_column = min(rows), min(columns)
        width = max(columns) - first_column + 1
        if left and left + width > page_width:
            top, left = bottom + 2, 0
        for die, row, column in zip(grid.values(), rows, columns, strict=True):
            cells[die] = (top + row - first_row, left + column - first_column)
        left += width + 1
        bottom = max(bottom, top + max(rows) - first_row)
    return tuple(cells[die] for die in range(len(cells)))
