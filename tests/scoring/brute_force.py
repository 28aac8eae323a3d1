"""The best score for a few letters, by filling every shape in every way. It shares nothing with the search."""

from collections import Counter
from functools import cache

from scoring.grid import Grid
from scoring.spell import score_layout


@cache
def shapes(size):
    """Every connected set of `size` cells."""
    if size == 1:
        return {((0, 0),)}
    grown = set()
    for shape in shapes(size - 1):
        for row, column in shape:
            for cell in {(row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)} - set(shape):
                cells = sorted([*shape, cell])
                grown.add(tuple((r - cells[0][0], c - cells[0][1]) for r, c in cells))
    return grown


def fillings(shape, supply, words, starts, faces):
    if len(faces) == len(shape):
        yield dict(faces)
        return
    row, column = cell = shape[len(faces)]
    for face in +supply:
        faces[cell] = face
        for down, across in (0, 1), (1, 0):
            run = []
            while (before := (row - down * len(run), column - across * len(run))) in faces:
                run.insert(0, faces[before].upper())
            ends = (row + down, column + across) not in shape
            if not (ends and len(run) == 1) and "".join(run) not in (words if ends else starts):
                break
        else:
            yield from fillings(shape, supply - Counter([face]), words, starts, faces)
        del faces[cell]


def best_total(letters, rules, words):
    supply = Counter("".join(letters).upper())
    words = {word for word in words if set(word) <= supply.keys() and Counter(word) <= supply}
    words = {word for word in words if len(word) >= rules.shortest_word}
    starts = {word[:length] for word in words for length in range(len(word))}
    crosswords = {}
    for size in range(2, len(letters) + 1):
        for shape in shapes(size):
            for faces in fillings(shape, Counter(letters), words, starts, {}):
                points = sum(word.points for word in score_layout(Grid(faces), rules, words).words)
                dice = tuple(sorted(faces.values()))
                crosswords[dice] = max(points, crosswords.get(dice, 0))

    def best(left, more_allowed):
        unused = rules.dice - len(letters) + left.total()
        fitting = [dice for dice in crosswords if more_allowed and Counter(dice) <= left]
        totals = [crosswords[dice] + best(left - Counter(dice), not rules.one_crossword) for dice in fitting]
        return max([rules.bonus_for(unused) - rules.penalty_for(unused), *totals])

    return best(Counter(letters), True)
