"""Find which side of each group its player sits on, and read M, W, N and Z as that player does."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from vision.crossword.grid import QUARTER_TURNS, UP, Group
from vision.crossword.letters import (
    TWINS,
    face_when,
    is_players_choice,
    is_upright,
    open_sides,
    settled,
    stands_as_twin,
    twin_confidence,
    uprightness,
)
from vision.reading import Die, IsWord

_SAME_SEAT = 0.7
"""The cosine of the largest angle between two groups that face one player."""


@dataclass(frozen=True)
class _Seat:
    """A group as seen from one side of the table."""

    group: Group
    turns: dict[int, int]
    uprightness: float
    heading: complex
    """The way that this player looks across the table."""
    words: list[str]
    word_letters: int
    """How many letters are in words of three or more that are on the list."""

    @property
    def stands_upright(self) -> bool:
        """One plain letter is evidence enough; in a word on the list, even an S."""
        return self.uprightness > (0 if self.word_letters else 1.2)


def face_player(
    groups: Sequence[Group],
    dice: Sequence[Die],
    table_ups: Sequence[complex],
    laid: set[int],
    in_trays: set[int],
    is_word: IsWord | None,
) -> tuple[list[Die], list[Group], bool]:
    """The dice with twins settled, the groups turned to read rightwards and down, and whether one reads two ways.

    The letters decide. Where they leave a choice (SIX, or dice not stood upright) the word list does, then the other
    groups, and last the camera's own side.
    """
    choices = [
        _seats(group, dice, table_ups, None if in_trays.issuperset(group.places) else is_word) for group in groups
    ]
    known = sum(
        seats[0].heading * len(seats[0].turns) for seats in choices if len(seats) == 1 and _was_laid(seats[0], laid)
    )
    heading = known / abs(known) if known else UP

    dice = list(dice)
    turned, either_way = [], False
    for seats in choices:
        seat = max(seats, key=lambda seat: _cosine(seat.heading, heading) + 0.1 * max(seat.uprightness, 0))
        turned.append(seat.group)
        if not _was_laid(seat, laid):
            continue
        led_by_others = bool(known) and _cosine(seat.heading, heading) > _SAME_SEAT
        in_doubt = not led_by_others and any(other.words != seat.words for other in seats)
        either_way |= in_doubt and (seat.word_letters > 0 or seat.stands_upright)
        if not in_doubt:
            _settle_twins(seat, dice, is_word, may_be_chance=len(seat.turns) == 3 and len(laid) < len(dice) / 3)
    return dice, turned, either_way


def _was_laid(seat: _Seat, laid: set[int]) -> bool:
    """Dice that lie neatly were put so by a hand, and so were dice that stand upright in words, however untidily."""
    count = len(seat.turns)
    spelled = count > 3 and seat.word_letters >= 0.7 * count and seat.stands_upright
    return count > 2 and (spelled or laid.issuperset(seat.turns))


def _cosine(a: complex, b: complex) -> float:
    return (a * b.conjugate()).real


def _seats(group: Group, dice: Sequence[Die], table_ups: Sequence[complex], is_word: IsWord | None) -> list[_Seat]:
    """The seats that neither the letters nor the word list rule out."""
    if len(group.places) == 1:
        return [_Seat(group, {}, 0, UP, [], 0)]
    own_turns = {die: QUARTER_TURNS.index(up / UP) for die, up in group.ups.items()}
    turns = [{die: (turn + side) % 4 for die, turn in own_turns.items()} for side in range(4)]
    upright = [uprightness((dice[die], turn) for die, turn in each.items()) for each in turns]
    grid_up = sum(table_ups[die] / QUARTER_TURNS[turn] for die, turn in own_turns.items())

    seats = []
    for side in open_sides(upright):
        turned = group.moved(QUARTER_TURNS[side])
        stands = upright[side] > 0
        faces = {die: face_when(dice[die], turn if stands else 0) for die, turn in turns[side].items()}
        words = _spelled(turned.runs(), faces)
        heading = grid_up / (abs(grid_up) or 1) / QUARTER_TURNS[side]
        seats.append(_Seat(turned, turns[side], upright[side], heading, words, _word_letters(words, is_word)))
    most = max(seat.word_letters for seat in seats)
    return [seat for seat in seats if seat.word_letters == most]


def _spelled(runs: Sequence[Sequence[int]], faces: Mapping[int, str]) -> list[str]:
    return sorted("".join(faces[die] for die in run) for run in runs)


def _word_letters(words: Sequence[str], is_word: IsWord | None) -> int:
    return sum(len(word) for word in words if len(word) > 2 and is_word is not None and is_word(word))


def _settle_twins(seat: _Seat, dice: list[Die], is_word: IsWord | None, *, may_be_chance: bool) -> None:
    """`may_be_chance`: a few neat dice among many that lie anyhow may just have fallen so."""
    stands = seat.stands_upright
    faces = {die: face_when(dice[die], turn if stands else 0) for die, turn in seat.turns.items()}
    runs = seat.group.runs()
    for index, turn in seat.turns.items():
        die = dice[index]
        if die.face not in TWINS or is_players_choice(die):
            continue
        own = [run for run in runs if index in run]
        own_faces = {each: faces[each] for run in own for each in run}
        as_read, as_twin = (
            _word_letters(_spelled(own, own_faces | {index: face}), is_word) for face in (die.face, TWINS[die.face])
        )
        if stands and is_upright(die, turn):
            dice[index] = settled(die, as_twin=False)
        elif stands and stands_as_twin(die, turn):
            if die.doubtful:
                dice[index] = settled(die, as_twin=True)
            elif as_twin >= as_read:  # Otherwise it was just put down the wrong way up.
                dice[index] = replace(settled(die, as_twin=True), doubtful=may_be_chance)
        elif die.doubtful and as_twin > as_read and twin_confidence(die) > die.confidence / 4:
            dice[index] = replace(settled(die, as_twin=True), confidence=twin_confidence(die), doubtful=True)
