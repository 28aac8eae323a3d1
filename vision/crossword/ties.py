"""Where a gap is about half a die, let the word list say whether a word goes on or ends there."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, product

from vision.crossword.letters import face_when, open_sides, uprightness
from vision.crossword.links import TIE, Link
from vision.reading import Die, IsWord

NOT_A_WORD = 4.5
"""The log odds against a player laying three or more letters that are not on the list."""
_NOT_A_SHORT_WORD = 3.0
_CLOSE_CALL = 2.0
"""A rival reading within these log odds is worth a question."""
_MAX_TIES = 6
"""In one line. Each doubles the readings to try."""


@dataclass
class _Line:
    """Dice in a straight line, with the link after each but the last."""

    dice: list[int] = field(default_factory=list)
    sides: list[int] = field(default_factory=list)
    """The side of each die that faces the end of the line."""
    links: list[Link] = field(default_factory=list)


def break_ties(
    links: Sequence[Link], dice: Sequence[Die], laid: set[int], is_word: IsWord | None
) -> tuple[list[Link], bool]:
    """The links to keep, in their order, and whether a line among the `laid` dice could well be read another way."""
    cut: set[Link] = set()
    close_call = False
    joined = {end for link in links if link.odds > TIE for end in ((link.a, link.side_a), (link.b, link.side_b))}
    for line in _lines(links):
        if any(link.odds < TIE for link in line.links):
            cuts, close = _best_cuts(line, dice, is_word)
            cut.update(line.links[place] for place in cuts)
            close_call |= close and laid.issuperset(line.dice) and not _crosses_parallel_words(line, joined)
    return [link for link in links if link not in cut], close_call


def _crosses_parallel_words(line: _Line, joined: set[tuple[int, int]]) -> bool:
    """Words laid one under another spell short words downwards by chance. Those cannot join one at a time."""
    ends = list(zip(line.dice, line.sides, strict=True))
    return any(all((die, (side + turn) % 4) in joined for die, side in ends) for turn in (1, 3))


def _lines(links: Sequence[Link]) -> Iterator[_Line]:
    onward = {(link.a, link.side_a): (link, link.b, (link.side_b + 2) % 4) for link in links}
    onward |= {(link.b, link.side_b): (link, link.a, (link.side_a + 2) % 4) for link in links}
    for die, side in onward:
        if (die, (side + 2) % 4) in onward:
            continue
        line = _Line([die], [side])
        while (die, side) in onward:
            link, die, side = onward[die, side]
            line.links.append(link)
            line.dice.append(die)
            line.sides.append(side)
        if line.dice[0] < line.dice[-1]:  # Each line is found from both ends.
            yield line


def _best_cuts(line: _Line, dice: Sequence[Die], is_word: IsWord | None) -> tuple[list[int], bool]:
    """The places of the links to cut, and whether other cuts, nearly as likely, would give other words."""
    odds = [link.odds for link in line.links]
    ties = sorted((place for place in range(len(odds)) if odds[place] < TIE), key=lambda place: abs(odds[place]))
    always = [place for place in ties[_MAX_TIES:] if odds[place] < 0]
    ties = ties[:_MAX_TIES]
    spells: dict[tuple[int, int], bool] = {}

    readings = []
    for choice in product((False, True), repeat=len(ties)):
        cuts = sorted(always + [place for place, is_cut in zip(ties, choice, strict=True) if is_cut])
        score = -sum(odds[place] for place in cuts)
        words = set()
        for start, end in pairwise([0, *(place + 1 for place in cuts), len(line.dice)]):
            if end - start < 2:
                continue
            if (start, end) not in spells:
                letters = [(dice[die], side) for die, side in zip(line.dice, line.sides, strict=True)][start:end]
                spells[start, end] = is_word is None or _spells_a_word(letters, is_word)
            if not spells[start, end]:
                score -= NOT_A_WORD if end - start > 2 else _NOT_A_SHORT_WORD
            if spells[start, end] or end - start > 2:
                words.add((start, end))
        readings.append((score, cuts, words))

    best, cuts, words = max(readings, key=lambda reading: reading[0])
    return cuts, any(score > best - _CLOSE_CALL and others != words for score, _, others in readings)


def _spells_a_word(letters: Sequence[tuple[Die, int]], is_word: IsWord) -> bool:
    """Whether dice, each with the side that faces the next, are a word from a seat that their letters allow."""
    # For the player at each seat the line runs up, right, down or left: the same numbers as the sides.
    seats = [[(die, (seat - side) % 4) for die, side in letters] for seat in range(4)]
    for seat in open_sides([uprightness(turned) for turned in seats]):
        turned = seats[seat] if seat in (1, 2) else seats[seat][::-1]
        as_seen = "".join(face_when(die, turn) for die, turn in turned)
        if is_word(as_seen) or is_word("".join(die.face for die, _ in turned).upper()):
            return True
    return False
