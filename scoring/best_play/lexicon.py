"""The words that one spill can make, indexed to answer "which words can these dice make?" in microseconds.

Inside the search a word is a string with one character for each die, "q" standing for Qu. A handful of dice is a
`Hand`: one integer that holds the count of each face in its own field. A set of words has a bit for each.
"""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import product
from typing import TypeAlias

from scoring.grid import QU
from scoring.spell import SpellRules

Hand: TypeAlias = int

_FIELD = 11
_COUNT = (1 << _FIELD - 1) - 1
_VOWELS = "AEIOU"


def to_dice(faces: Iterable[str]) -> str:
    return "".join("q" if face == QU else face for face in faces)


def to_face(die: str) -> str:
    return QU if die == "q" else die


def spellings(dice: str, words: Iterable[str], shortest: int) -> Iterator[str]:
    """Each way to spell each word with `dice`."""
    supply = Counter(dice)
    letters = dice.replace("q", "QU")
    if len(letters) < shortest:
        return
    possible = re.compile(f"[{letters}]{{{shortest},{len(letters)}}}").fullmatch
    for word in filter(possible, words):
        ways = [word]
        if "QU" in word:
            first, *rest = word.split("QU")
            ways = [first + "".join(way) for way in product(*(("q" + part, "QU" + part) for part in rest))]
        for way in ways:
            for die in way:
                if way.count(die) > supply.get(die, 0):
                    break
            else:
                if len(way) > 1:
                    yield way


class Lexicon:
    def __init__(self, dice: str, words: Iterable[str], rules: SpellRules) -> None:
        self.unit: dict[str, Hand] = {die: 1 << _FIELD * index for index, die in enumerate(sorted(set(dice)))}
        self._top_bits = sum(self.unit.values()) << _FIELD - 1
        self.spill = self.hand(dice)
        self.points = {
            word: rules.word_points(len(word) + word.count("q")) for word in spellings(dice, words, rules.shortest_word)
        }
        # A die that the spill has too many of, for the words it can make, is one to be rid of early.
        uses = Counter("".join(self.points))
        total = uses.total() + len(self.unit)
        self._log_share = {die: math.log((uses[die] + 1) / total) for die in self.unit}
        awkward = {die: math.log(dice.count(die) / len(dice)) - self._log_share[die] for die in self.unit}
        self.words = sorted(
            self.points,
            key=lambda word: self.points[word] / (len(word) - 1) + 3 * sum(map(awkward.__getitem__, word)) / len(word),
        )
        """The most promising last, where the highest bits are."""
        self._at_most = {die: self._index(die, dice.count(die)) for die in self.unit}
        self._all = (1 << len(self.words)) - 1
        self.holding = {die: self._all ^ at_most[0] for die, at_most in self._at_most.items()}
        """The set of words with each face in them."""
        self._ease: dict[Hand, float] = {}

    def _index(self, die: str, most: int) -> list[int]:
        """The sets of words that hold `die` at most 0, 1, ... `most` times."""
        counts = bytes([word.count(die) for word in reversed(self.words)])
        digits = (b"1" * (limit + 1) + b"0" * (255 - limit) for limit in range(min(most, 255) + 1))
        return [int(b"0" + counts.translate(table), 2) for table in digits]

    def hand(self, dice: Iterable[str]) -> Hand:
        return sum(map(self.unit.__getitem__, dice))

    def overdrawn(self, hand: Hand) -> bool:
        """Whether more of some face was taken from `hand` than it held: the borrow sets that field's top bit."""
        return bool(hand & self._top_bits)

    def within(self, hand: Hand) -> int:
        """The set of words that `hand` can make."""
        words = self._all
        for at_most in self._at_most.values():
            words &= at_most[min(hand & _COUNT, 255)]
            hand >>= _FIELD
        return words

    def ease(self, hand: Hand) -> float:
        """How likely `hand` is to make words: the log of its chance, were letters drawn as the words use them."""
        if hand not in self._ease:
            self._ease[hand] = self._log_chance(hand)
        return self._ease[hand]

    def _log_chance(self, hand: Hand) -> float:
        chance = 0.0
        size = vowels = 0
        for die, log_share in self._log_share.items():
            if count := hand & _COUNT:
                chance += count * log_share - math.lgamma(count + 1)
                size += count
                vowels += count * (die in _VOWELS)
            hand >>= _FIELD
        # Real words keep closer to their usual share of vowels than drawn letters would.
        return chance - 2 * (vowels - 0.38 * size) ** 2 / (size + 1)
