"""Turns of Spill & Spell on film: a spill, a crossword, perhaps a re-spill and another word, and handing over."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from scoring.spell import MODERN
from scoring.words import simple_words
from training.clips.film import Film, Piece, Shots
from training.render.chance import pick
from training.render.stage import Camera

DICE = MODERN.dice
_LETTERS = "EEEAAIIOOUTTNNSSRRLDHCMPBGFWYKVJXZ"


@dataclass
class WordMatch:
    film: Film
    camera: Camera
    words: list[str] = field(default_factory=list)
    """Those of the turn being filmed."""
    spills: int = 0
    happened: Counter[str] = field(default_factory=Counter)
    _laid: list[Piece] = field(default_factory=list)

    def turn(self) -> Shots:
        """It ends with the layout in clear view."""
        film, rng = self.film, self.film.rng
        self.words, self.spills, self._laid = [], 0, []
        film.landing = (0.55, 0.93)
        if film.pieces:
            yield from film.pick_up(film.pieces)
            if rng.random() < 0.4:
                self.happened["dice handed over"] += 1
                yield from film.set_down(self._letters(DICE), film.free_place())
                yield from film.wait(0.8)
                yield from film.pick_up(film.pieces)
        yield from film.wait(0.6)
        across, down = self._crossing()
        yield from self._spill([*across, *down[1:]], DICE)
        yield from self._spell(across, -7.5, 2.8, 1)
        yield from self._spell(down[1:], -7.5 + 1.06 * across.index(down[0]), 2.8 - 1.06, -1j)
        self.words = [across, down]
        if rng.random() < 0.5:
            self.happened["re-spill"] += 1
            loose, word = [piece for piece in film.pieces if piece not in self._laid], self._word(3, 4)
            yield from film.pick_up(loose)
            yield from film.wait(0.6)
            yield from self._spill(list(word), len(loose))
            yield from self._spell(word, -6, -3.2, 1)
            self.words.append(word)
        yield from film.wait(0.6)

    def _word(self, shortest: int, longest: int) -> str:
        fitting = (word for word in simple_words() if shortest <= len(word) <= longest and "Q" not in word)
        return pick(self.film.rng, sorted(fitting))

    def _crossing(self) -> tuple[str, str]:
        """Two words, of which the second hangs from a letter of the first."""
        across = self._word(5, 6)
        while (down := self._word(4, 5))[0] not in across:
            continue
        return across, down

    def _letters(self, count: int) -> list[str]:
        return [pick(self.film.rng, _LETTERS) for _ in range(count)]

    def _spill(self, needed: list[str], dice: int) -> Shots:
        self.spills += 1
        yield from self.film.throw([*needed, *self._letters(dice - len(needed))])
        yield from self.film.wait(1.2)

    def _spell(self, letters: str, x: float, y: float, way: complex) -> Shots:
        """Lay dice from a place on the table, in die sides from its middle."""
        film = self.film
        for index, letter in enumerate(letters):
            at = complex(x, y) + 1.06 * index * way + complex(*film.rng.normal(0, 0.02, 2))
            across, down, _ = self.camera.project(np.array([at.real, at.imag, 1.0]))
            piece = next(piece for piece in film.showing(letter) if piece not in self._laid)
            yield from film.set_out(piece, complex(round(across), round(down)), film.rng.normal(0, 0.03))
            self._laid.append(film.pieces[-1])
        yield from film.withdraw()
        yield from film.wait(0.5)
