"""A layout in the making, and the ways to add one word to it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from scoring.best_play.lexicon import Hand, Lexicon, to_face
from scoring.grid import Grid

# A cell is one integer, so that a step along a row or down a column is an addition.
ACROSS = 1
DOWN = 4096
CENTRE = (DOWN + ACROSS) * (DOWN // 2)
REACH = 30
"""No word is longer."""

Board: TypeAlias = dict[int, str]


class Move(NamedTuple):
    """A word to lay, with what the layout will then be worth and have left."""

    word: str
    start: int
    step: int
    """ACROSS or DOWN; 0 leaves the crossword as it is and starts another."""
    points: int
    used: int
    hand: Hand
    broken: tuple[tuple[int, int], ...]


@dataclass(frozen=True, slots=True)
class Layout:
    hand: Hand
    board: Board
    """The crossword being built."""
    finished: tuple[Board, ...] = ()
    points: int = 0
    used: int = 0
    broken: tuple[tuple[int, int], ...] = ()
    """A cell and the step of each run that is not yet a word. A layout with any is not legal as it stands."""

    def after(self, move: Move) -> Layout:
        board, finished = (self.board, self.finished) if move.step else ({}, (*self.finished, self.board))
        step = move.step or ACROSS
        laid = dict(zip(range(move.start, move.start + step * len(move.word), step), move.word, strict=True))
        return Layout(move.hand, board | laid, finished, move.points, move.used, move.broken)

    def shape(self) -> tuple[tuple[int, str], ...]:
        """The same for two crosswords that differ only in where they lie, or by swapping across and down."""
        return min(_from_first_cell(self.board), _from_first_cell(_flipped(self.board)))

    def grid(self) -> Grid:
        """The crosswords, one under another, each lying the way that takes fewer rows."""
        faces = {}
        for number, board in enumerate(board for board in (*self.finished, self.board) if board):
            wide = min(board, _flipped(board), key=lambda way: len({cell // DOWN for cell in way}))
            left = min(cell % DOWN for cell in wide)
            for cell, die in wide.items():
                faces[number * DOWN + cell // DOWN, cell % DOWN - left] = to_face(die)
        return Grid(faces).closed_up()


def _flipped(board: Board) -> Board:
    return {cell % DOWN * DOWN + cell // DOWN: die for cell, die in board.items()}


def _from_first_cell(board: Board) -> tuple[tuple[int, str], ...]:
    first = min(board, default=0)
    return tuple(sorted((cell - first, die) for cell, die in board.items()))


class Moves:
    """Finds the moves from a layout, trying the `limit` most promising words at each place."""

    def __init__(self, lexicon: Lexicon, limit: int, *, separate_words: bool, side_by_side: bool) -> None:
        self._lexicon = lexicon
        self._limit = limit
        self._separate_words = separate_words
        self._side_by_side = side_by_side
        self.skipped_any = False

    def __call__(self, layout: Layout) -> Iterator[Move]:
        lexicon, board = self._lexicon, layout.board
        if not board or (self._separate_words and not layout.broken):
            for word in self._best(lexicon.within(layout.hand), self._limit * (1 if board else 20)):
                points, hand = layout.points + lexicon.points[word], layout.hand - lexicon.hand(word)
                yield Move(word, CENTRE, 0, points, layout.used + len(word), hand, ())

        # A broken run has to be mended sooner or later, so nothing is lost by mending it first.
        anchors = layout.broken[:1] or [
            (cell, step)
            for cell in board
            for step in (ACROSS, DOWN)
            if cell - step not in board and (self._side_by_side or cell + step not in board)
        ]
        for anchor, step in anchors:
            line = range(anchor - REACH * step, anchor + REACH * step, step)
            hand = layout.hand + lexicon.hand(board[cell] for cell in board if cell in line)
            die = board[anchor]
            for word in self._best(lexicon.within(hand) & lexicon.holding[die], self._limit):
                index = word.find(die)
                while index >= 0:
                    if move := self._try(layout, word, anchor - index * step, step):
                        yield move
                    index = word.find(die, index + 1)

    def _best(self, words: int, limit: int) -> Iterator[str]:
        for _ in range(limit):
            if not words:
                return
            top = words.bit_length() - 1
            words ^= 1 << top
            yield self._lexicon.words[top]
        self.skipped_any |= bool(words)

    def _try(self, layout: Layout, word: str, start: int, step: int) -> Move | None:
        board, lexicon = layout.board, self._lexicon
        cells = range(start, start + step * len(word), step)
        if start - step in board or cells.stop in board:
            return None
        side = ACROSS + DOWN - step
        hand, used, points = layout.hand, layout.used, layout.points + lexicon.points[word]
        broken = [run for run in layout.broken if run[1] != step or run[0] not in cells]
        for cell, die in zip(cells, word, strict=True):
            if cell in board:
                if board[cell] != die:
                    return None
                if cell + step in board and cell - step not in board:
                    points -= lexicon.points.get(board[cell] + _run_from(board, cell, step), 0)
                continue
            hand -= lexicon.unit[die]
            used += 1
            if cell - side in board or cell + side in board:
                before, after = _run_from(board, cell, -side)[::-1], _run_from(board, cell, side)
                crossing = lexicon.points.get(before + die + after, 0)
                if not crossing and not self._side_by_side:
                    return None
                points += crossing - lexicon.points.get(before, 0) - lexicon.points.get(after, 0)
                joined = range(cell - side * len(before), cell + side * (len(after) + 1), side)
                broken = [run for run in broken if run[1] != side or run[0] not in joined]
                if not crossing:
                    broken.append((cell, side))
        if used == layout.used or lexicon.overdrawn(hand):
            return None
        return Move(word, start, step, points, used, hand, tuple(broken))


def _run_from(board: Board, cell: int, step: int) -> str:
    """The unbroken dice beyond `cell`."""
    run = ""
    while (cell := cell + step) in board:
        run += board[cell]
    return run
