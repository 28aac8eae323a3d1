"""Checking a player's words against the letters that were spilled."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from scoring.errors import MissingLetters, WordsDoNotFit
from scoring.grid import ACROSS, DOWN, QU, Cell, Grid
from scoring.spell import SpellRules

_Word = tuple[str, ...]
_Board = dict[Cell, str]
_MAX_TRIES = 20_000
"""Far more placings than any real turn needs; it keeps a long list of words that do not fit from hanging."""


def missing_letters(faces: Iterable[str], *spills: Iterable[str]) -> tuple[str, ...]:
    """The faces of a layout that the spill and the re-spills together cannot have supplied, in order."""
    missing = Counter(faces)
    for spill in spills:
        missing -= Counter(spill)
    return tuple(sorted(missing.elements()))


def lay_out(
    words: Sequence[Sequence[str]], rules: SpellRules, letters: Iterable[str] | None = None, shared: int | None = None
) -> Grid:
    """A layout whose runs are exactly `words`, each given as its faces, from the spilled `letters` if known.

    `shared` is how many dice lie in two words. If it is not known, the words cross as little as the dice and the
    edition allow.
    """
    supply = None if letters is None else Counter(letters)
    spelt = _respell([tuple(word) for word in words], supply)
    if supply is not None:
        # A die serves two words at most.
        needs = Counter(face for word in spelt for face in word)
        least = Counter({face: (count + 1) // 2 for face, count in needs.items()})
        for word in spelt:
            least |= Counter(word)
        if missing := least - supply:
            raise MissingLetters(tuple(sorted(missing.elements())))
    spelt.sort(key=len, reverse=True)
    total = sum(map(len, spelt))
    short = (Counter(face for word in spelt for face in word) - supply).total() if supply is not None else 0
    fewest = max(short, total - rules.dice, len(spelt) - 1 if rules.one_crossword else 0, 0)
    # Crossings beyond a tree's close a ring of words, and a ring takes four of them.
    most = min(total // 2, len(spelt) - 1 if len(spelt) < 4 else len(spelt) ** 2 // 4) if spelt else 0
    counts = [crossings for crossings in range(fewest, most + 1) if shared in (None, crossings)]
    tries = (board for crossings in counts for board in _boards({}, [], spelt, crossings, supply, rules))
    for board in islice(tries, _MAX_TRIES):
        if board is not None:
            return Grid(board).closed_up()
    joined = " in one crossword" if rules.one_crossword else ""
    dice = f"{rules.dice} dice" if supply is None else "these letters"
    if shared is not None:
        dice += f", {shared} of them shared"
    raise WordsDoNotFit(f"These words cannot all be laid out{joined} with {dice}. Check them, or type the grid.")


def _respell(words: list[_Word], supply: Counter[str] | None) -> list[_Word]:
    """Players type QUIZ whether it took a Qu die or a Q and a U: spell it with the dice that were spilled."""
    if supply is None or not supply[QU]:
        return words
    respelt = []
    qu_dice, q_dice = supply[QU], supply["Q"] if supply["U"] else 0
    for word in words:
        faces: list[str] = []
        for face in word:
            if face == "U" and faces[-1:] == ["Q"] and (qu_dice > 0 or not q_dice):
                faces[-1] = QU
                qu_dice -= 1
            else:
                faces.append(face)
        respelt.append(tuple(faces))
    return respelt


def _boards(
    board: _Board,
    laid: list[tuple[Cell, ...]],
    words: list[_Word],
    crossings: int,
    supply: Counter[str] | None,
    rules: SpellRules,
) -> Iterator[_Board | None]:
    """Ways to add `words` with exactly so many more crossings. It yields None for each placing that it tries."""
    if not words:
        exact = crossings == 0 and {run.cells for run in Grid(board).runs} == set(laid)
        yield board if exact else None
        return
    if supply is not None:
        short = Counter(board.values()) + Counter(face for word in words for face in word) - supply
        if short.total() > crossings:
            return
    placings = [(word, cells) for word in dict.fromkeys(words) for cells in _crossing(board, laid, word) if crossings]
    if not (board and rules.one_crossword):
        row = max((row + 2 + sum(map(len, words)) for row, _ in board), default=0)
        apart = words[0], tuple((row, column) for column in range(len(words[0])))
        # With a crossing still to find for every word, laying one apart is the least likely way.
        placings.insert(len(placings) if crossings >= len(words) else 0, apart)
    for word, cells in placings:
        yield None
        grown = board | dict(zip(cells, word, strict=True))
        left = crossings - (len(board) + len(word) - len(grown))
        if left >= 0 and (supply is None or Counter(grown.values()) <= supply):
            rest = list(words)
            rest.remove(word)
            yield from _boards(grown, [*laid, cells], rest, left, supply, rules)


def _crossing(board: _Board, laid: list[tuple[Cell, ...]], word: _Word) -> Iterator[tuple[Cell, ...]]:
    """The cells that `word` could take across a word already laid."""
    for other in laid:
        down, across = DOWN if other[0][0] == other[1][0] else ACROSS
        for row, column in other:
            for start in (index for index, face in enumerate(word) if face == board[row, column]):
                line = [
                    (row + down * step, column + across * step) for step in range(-start - 1, len(word) - start + 1)
                ]
                before, *cells, after = line
                fits = all(board.get(cell, face) == face for cell, face in zip(cells, word, strict=True))
                if fits and before not in board and after not in board and tuple(cells) not in laid:
                    yield tuple(cells)
