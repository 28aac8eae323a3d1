"""Letter dice laid out on the table, as their player reads them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from string import ascii_uppercase
from typing import TypeAlias

from scoring.errors import ForeignFace

Cell: TypeAlias = tuple[int, int]
"""Row and column."""

QU = "Qu"
LETTER_FACES = frozenset((*ascii_uppercase, QU))
ACROSS: Cell = (0, 1)
DOWN: Cell = (1, 0)


def check_faces(faces: Iterable[str]) -> None:
    if foreign := set(faces) - LETTER_FACES:
        raise ForeignFace(f"Letter dice have no {min(foreign)!r} face.")


@dataclass(frozen=True)
class Run:
    """Two or more adjacent dice, left to right or top to bottom."""

    text: str
    """In capitals. Qu is one cell and two letters."""
    cells: tuple[Cell, ...]


class Grid(Mapping[Cell, str]):
    """The face in each cell that holds a die, in reading order. It never changes."""

    def __init__(self, faces: Mapping[Cell, str] | None = None) -> None:
        self._faces = dict(sorted((faces or {}).items()))
        check_faces(self._faces.values())

    def __getitem__(self, cell: Cell) -> str:
        return self._faces[cell]

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._faces)

    def __len__(self) -> int:
        return len(self._faces)

    def __hash__(self) -> int:
        return hash(tuple(self._faces.items()))

    def __repr__(self) -> str:
        return f"Grid({self._faces!r})"

    @property
    def faces(self) -> tuple[str, ...]:
        return tuple(self._faces.values())

    @property
    def runs(self) -> tuple[Run, ...]:
        """Every whole run, a word or not, in the reading order of its first die."""
        faces, runs = self._faces, []
        for start in faces:
            row, column = start
            for down, across in (ACROSS, DOWN):
                if (cell := (row + down, column + across)) in faces and (row - down, column - across) not in faces:
                    text, cells = faces[start], [start]
                    while cell in faces:
                        text += faces[cell]
                        cells.append(cell)
                        cell = cell[0] + down, cell[1] + across
                    runs.append(Run(text.upper(), tuple(cells)))
        return tuple(runs)

    @property
    def rows(self) -> tuple[tuple[str | None, ...], ...]:
        """The smallest rectangle that holds every die, with None where there is none."""
        if not self._faces:
            return ()
        rows, columns = zip(*self._faces, strict=True)
        return tuple(
            tuple(self._faces.get((row, column)) for column in range(min(columns), max(columns) + 1))
            for row in range(min(rows), max(rows) + 1)
        )

    def without_loose_dice(self) -> Grid:
        """Only the dice that are in a run. Loose dice change no score."""
        return Grid({cell: self._faces[cell] for run in self.runs for cell in run.cells})

    def closed_up(self) -> Grid:
        """The same runs from row 0 and column 0, with no more than one empty row or column between dice."""
        rows = _close_up({row for row, _ in self._faces})
        columns = _close_up({column for _, column in self._faces})
        return Grid({(rows[row], columns[column]): face for (row, column), face in self._faces.items()})


def _close_up(lines: set[int]) -> dict[int, int]:
    moved: dict[int, int] = {}
    place = -2
    for line in sorted(lines):
        place += 1 if line - 1 in lines else 2
        moved[line] = place
    return moved
