"""One reading from several of the same still table, so that a flicker neither adds nor loses a die."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import dist

from vision.reading import Die, Guess, Reading

_SAME_PLACE = 0.5
"""In die sides."""
_CLEAR_MAJORITY = 0.7


def apart(one: Die, other: Die) -> float:
    """The distance between two dice, in die sides."""
    return 2 * dist((one.x, one.y), (other.x, other.y)) / (one.size + other.size)


def agree(one: Reading, other: Reading) -> bool:
    """Whether both show the same faces in the same places."""
    return len(one.dice) == len(other.dice) and all(
        any(die.face == twin.face and apart(die, twin) < _SAME_PLACE for twin in other.dice) for die in one.dice
    )


def tally(readings: Sequence[Reading]) -> Reading:
    """A die that most readings found is a die; one that only some found is a maybe. The crossword is dropped."""
    places: list[list[tuple[Die, bool]]] = []
    for reading in readings:
        earlier = list(places)
        for die, found in [*((die, True) for die in reading.dice), *((die, False) for die in reading.maybes)]:
            place = min(earlier, key=lambda place: apart(place[0][0], die), default=None)
            if place is None or apart(place[0][0], die) >= _SAME_PLACE:
                places.append([(die, found)])
            else:
                earlier.remove(place)
                place.append((die, found))
    dice, maybes = [], []
    for place in places:
        found_share = sum(found for _, found in place) / len(readings)
        die = _elect([die for die, _ in place])
        if found_share > 0.5:
            dice.append(die if found_share > _CLEAR_MAJORITY else _made_faint(die))
        elif len(place) >= len(readings) / 2:
            maybes.append(_made_faint(die))
    return replace(readings[0], dice=tuple(dice), maybes=tuple(maybes), crossword=None)


def _made_faint(die: Die) -> Die:
    return replace(die, doubtful=True, faint=die.faint or not die.doubtful)


def _elect(seen: list[Die]) -> Die:
    support: dict[str, float] = {}
    for die in seen:
        for guess in (Guess(die.face, die.confidence), *die.runners_up):
            support[guess.face] = support.get(guess.face, 0.0) + guess.confidence / len(seen)
    wins = Counter(die.face for die in seen)
    face = max(wins, key=lambda face: (wins[face], support[face]))
    backers = [die for die in seen if die.face == face]
    agreed = len(backers) / len(seen) >= _CLEAR_MAJORITY
    sure = agreed and sum(not die.doubtful for die in backers) > len(seen) / 2
    legible = agreed and sum(die.faint or not die.doubtful for die in backers) > len(seen) / 2
    others = sorted((Guess(other, share) for other, share in support.items() if other != face), key=_likeliest_first)
    return replace(
        max(backers, key=lambda die: die.confidence),
        confidence=min(1.0, support[face]),
        doubtful=not sure,
        faint=legible and not sure,
        runners_up=tuple(others[:3]),
    )


def _likeliest_first(guess: Guess) -> float:
    return -guess.confidence
