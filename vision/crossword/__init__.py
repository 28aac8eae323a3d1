"""From where letter dice lie to the words that their player laid.

`view` undoes the camera's perspective, `links` says how likely each two dice are to be adjacent, `ties` settles the
close calls, `grid` puts linked dice into cells, and `direction` finds which way each group reads.

Throughout, a position or a direction is a complex number: x + iy with y down, so that times i is a clockwise turn.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise
from math import prod

from vision.crossword.direction import face_player
from vision.crossword.grid import Group, build_groups, lay_out
from vision.crossword.links import TIE, Link, Table, survey
from vision.crossword.ties import break_ties
from vision.reading import OTHER, Crossword, Die, IsWord, Reading

__all__ = ["arrange"]

_NEAT_SHARE = 0.75
"""Of the contacts in a group laid by hand, at least this share is squarely face to face. In a heap few are."""


def arrange(reading: Reading, is_word: IsWord | None = None) -> Reading:
    """Fill in the crossword, and settle M against W and N against Z by the way their neighbours stand.

    `is_word` is asked about words in capitals. A die with confidence 1 and no runners-up is as a player set it, and
    keeps its face. The positions of a mirrored reading are the picture's; the words come out as on the table.
    """
    if reading.kind != "letters":
        return reading
    places = [index for index, die in enumerate(reading.dice) if die.face != OTHER]
    seen = _mirror if reading.mirrored else list
    letters, groups, unsure = _read(seen([reading.dice[index] for index in places]), is_word and cache(is_word))

    dice = list(reading.dice)
    for index, die in zip(places, seen(letters), strict=True):
        dice[index] = die
    grids = [{cell: places[die] for cell, die in group.cells.items()} for group in groups]
    strangers = [{0j: index} for index, die in enumerate(dice) if die.face == OTHER]
    runs = tuple(tuple(places[die] for die in run) for group in groups for run in group.runs())
    return replace(reading, dice=tuple(dice), crossword=Crossword(lay_out(grids + strangers), runs, unsure))


def _mirror(dice: Sequence[Die]) -> list[Die]:
    return [replace(die, x=-die.x, up=-die.up % 360, facing=-die.facing.conjugate()) for die in dice]


def _read(dice: list[Die], is_word: IsWord | None) -> tuple[list[Die], list[Group], bool]:
    """The dice with their twins settled, their groups turned to face the player, and whether to ask."""
    table = survey(dice)
    laid: set[int] = set()
    in_trays: set[int] = set()
    strewn: set[int] = set()
    for group in build_groups(len(dice), table.links):
        if _is_tray(group, table, dice, is_word):
            in_trays.update(group.places)
        elif prod(dice[die].tumbled for die in group.places) > 1 / 2:  # They lie as they fell, whatever they spell.
            strewn.update(group.places)
        elif _is_laid(group, table):
            laid.update(group.places)

    tray_links = [replace(link, odds=link.odds + 3 * TIE) for link in table.links if {link.a, link.b} <= in_trays]
    links = (link for link in table.links if link.odds > -TIE and strewn.isdisjoint((link.a, link.b)))
    other_links = [link for link in links if not {link.a, link.b} <= in_trays]
    kept, close_call = break_ties(other_links, dice, laid, is_word)
    groups = build_groups(len(dice), tray_links + kept, refuse_new_neighbours_below=TIE)
    dice, groups, either_way = face_player(groups, dice, table.ups, laid, in_trays, is_word)
    return dice, groups, close_call or either_way or _grid_is_strained(groups, table.links, laid)


def _is_laid(group: Group, table: Table) -> bool:
    neat = sum(table.neat_contacts[die] for die in group.places)
    return len(group.places) >= 3 and neat >= max(3, _NEAT_SHARE * sum(table.contacts[die] for die in group.places))


def _is_tray(group: Group, table: Table, dice: Sequence[Die], is_word: IsWord | None) -> bool:
    """A full block, or nearly, as in a Boggle tray; but not a list of words with a space between its lines."""
    rows, columns = group.shape
    if min(rows, columns) < 3 or len(group.places) < 0.8 * rows * columns:
        return False
    if is_word is not None:
        for runs in (group.runs(across=False), group.runs(down=False)):
            spellings = ["".join(dice[die].face for die in run).upper() for run in runs]
            if all(map(is_word, spellings)) or all(is_word(word[::-1]) for word in spellings):
                return False
    return sum(table.neat_contacts[die] for die in group.places) >= len(group.places)


def _grid_is_strained(groups: Sequence[Group], links: Sequence[Link], laid: set[int]) -> bool:
    """Whether rows drifted so far that no grid holds them: it parts dice that touch, or joins dice that do not."""
    joined = {frozenset(pair) for group in groups for run in group.runs() for pair in pairwise(run)}
    plausible = {frozenset((link.a, link.b)) for link in links if link.odds > -TIE}
    certain = {frozenset((link.a, link.b)) for link in links if link.odds > TIE}
    return any(pair <= laid for pair in (joined - plausible) | (certain - joined))
