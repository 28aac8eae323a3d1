"""Where the networks are torn between letters, let the word list say which. It never changes a clear letter."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from math import exp, prod

from vision.crossword.letters import CLEAR
from vision.crossword.ties import NOT_A_WORD
from vision.reading import OTHER, Die, Guess, IsWord

_PLAIN = 0.99
"""The confidence from which a letter is left as it was read, word or no word."""
_MOST_IN_DOUBT = 3
"""In one word. With more, some word or other would always fit."""


def respelled(dice: Sequence[Die], runs: Sequence[Sequence[int]], is_word: IsWord) -> list[Die]:
    """Each unclear letter's guesses, weighed by whether they make words. A letter that changes is doubtful."""
    dice = list(dice)
    for run in (run for run in runs if len(run) > 2):
        torn = [index for index in run if dice[index].confidence < _PLAIN and len(_guesses(dice[index])) > 1]
        if not 0 < len(torn) <= _MOST_IN_DOUBT:
            continue
        weights = {}
        for choice in product(*(_guesses(dice[index]) for index in torn)):
            faces = dict(zip(torn, (guess.face for guess in choice), strict=True))
            word = "".join(faces.get(index, dice[index].face) for index in run).upper()
            weights[choice] = prod(guess.confidence for guess in choice) * (exp(NOT_A_WORD) if is_word(word) else 1)
        # What the listed guesses leave over is taken to make no word.
        total = sum(weights.values()) + max(0, 1 - prod(sum(g.confidence for g in _guesses(dice[at])) for at in torn))
        for place, index in enumerate(torn):
            guesses = [
                Guess(guess.face, sum(weight for choice, weight in weights.items() if choice[place] == guess) / total)
                for guess in _guesses(dice[index])
            ]
            dice[index] = _with_guesses(dice[index], guesses)
    return dice


def _guesses(die: Die) -> list[Guess]:
    return [guess for guess in die.guesses if guess.confidence and guess.face != OTHER]


def _with_guesses(die: Die, guesses: list[Guess]) -> Die:
    best, *others = sorted(guesses, key=lambda guess: -guess.confidence)
    offered = (guess for guess in die.runners_up if all(guess.face != own.face for own in guesses))
    settled = best.face == die.face and (best.confidence * die.presence >= CLEAR or not die.doubtful)
    return replace(
        die,
        face=best.face,
        confidence=best.confidence,
        runners_up=(*others, *offered),
        doubtful=not settled,
        faint=die.faint and not settled and best.face == die.face,
    )
