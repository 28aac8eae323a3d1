"""A pin much paler than the others is worn, under glare, or on the underside of a clear die. Only the players know."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from vision.cocked import doubting_cocked
from vision.reading import Die, Guess, Pixels
from vision.tracker.rests import Rest, Tracked
from vision.views import FACE, VIEW, Window

_PALE = 0.5
"""As a share of the usual ink. One set's pins vary by a quarter; one seen through its die has about a third."""
_AS_PALE = 1.4
_PLAINLY_A_PIN = 0.95
_PINS_REMEMBERED = 30
_MIDDLE = np.hypot(*(np.mgrid[:VIEW, :VIEW] - (VIEW - 1) / 2)) < FACE / 3


class PalePins:
    """Doubts every pale pin of one set of dice, until the players say that such a die is a blank."""

    def __init__(self) -> None:
        self._usual: dict[int, float] = {}
        """The ink of the latest sure pins, by the die's number."""
        self._shows_through = 0.0
        """The most ink that a die had which the players called blank."""

    def check(self, rest: Rest) -> Rest:
        inks = {one.number: _ink(rest.pixels, one.die) for one in rest.dice if _may_be_a_pin(one)}
        for one in rest.dice:
            if one.number in inks and not one.die.doubtful and not self._is_pale(inks[one.number]):
                self._usual[one.number] = inks[one.number]
        self._usual = dict(list(self._usual.items())[-_PINS_REMEMBERED:])
        pale = {number: ink for number, ink in inks.items() if self._is_pale(ink)}
        if not pale:
            return rest
        blanks = doubting_cocked(replace(rest.reading, dice=tuple(as_blank(one).die for one in rest.dice))).dice

        def checked(one: Tracked, blank: Die) -> Tracked:
            if one.number not in pale:
                return one
            plainly_a_pin = one.die.face == "pin" and one.die.confidence > _PLAINLY_A_PIN
            known = pale[one.number] < _AS_PALE * self._shows_through and not plainly_a_pin
            return replace(one, die=blank if known else replace(one.die, doubtful=True, faint=False))

        return rest.with_dice(tuple(map(checked, rest.dice, blanks)))

    def among(self, dice: Iterable[Tracked], pixels: Pixels) -> list[Tracked]:
        return [one for one in dice if _may_be_a_pin(one) and self._is_pale(_ink(pixels, one.die))]

    def are_blanks(self, dice: Iterable[Tracked], pixels: Pixels) -> None:
        self._shows_through = max([self._shows_through, *(_ink(pixels, one.die) for one in dice)])

    def are_pins(self, dice: Iterable[Tracked], pixels: Pixels) -> None:
        """The ink is worn or the light has changed, so what was learnt no longer holds."""
        self._usual, self._shows_through = {one.number: _ink(pixels, one.die) for one in dice}, 0.0

    def _is_pale(self, ink: float) -> bool:
        return bool(self._usual and ink < _PALE * np.percentile(list(self._usual.values()), 75))


def as_blank(one: Tracked) -> Tracked:
    return replace(one, die=replace(one.die, face="blank", doubtful=one.die.faint, runners_up=(Guess("pin", 0),)))


def _may_be_a_pin(one: Tracked) -> bool:
    likeliest = [one.die.face, *(guess.face for guess in one.die.runners_up[:1] if one.die.doubtful)]
    return "pin" in likeliest and one.die.face in ("pin", "blank") and not one.held


def _ink(pixels: Pixels, die: Die) -> float:
    """How far the mark stands out from its face, as a log ratio, which dimmer light leaves alone."""
    darkest, lightest = np.percentile(
        Window(complex(die.x, die.y), die.size, 0, die.facing).cut(pixels)[_MIDDLE], (3, 97), axis=0
    )
    return float(np.log((lightest + 10) / (darkest + 10)).max())
