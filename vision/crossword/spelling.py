"""Where the networks are torn between letters, let the word list say which. It never changes a clear letter."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from math import exp

from vision.crossword import arrange
from vision.crossword.letters import CLEAR
from vision.crossword.ties import NOT_A_WORD
from vision.likeliest import likeliest
from vision.reading import OTHER, Die, Guess, IsWord, Reading

_PLAIN = 0.99
"""The confidence from which a letter is left as it was read, word or no word."""
_MOST_IN_DOUBT = 3
"""In a run of a photo, which may have fallen so. With more, some word or other would always fit."""
_SPELLINGS = 300
"""Of a run's likeliest spellings, this many are looked up."""


def spelt_out(reading: Reading, is_word: IsWord | None, *, watched: bool = False) -> Reading:
    """With its crossword, and its letters weighed by the words that they make.

    If the table was `watched`, runs that merely fell so are known and left out. The others are meant as words.
    """
    if reading.kind != "letters":
        return reading
    reading = arrange(replace(reading, dice=tuple(map(_one_of_the_set, reading.dice))), is_word)
    if not (is_word and reading.crossword):
        return reading
    return replace(reading, dice=tuple(respelled(reading.dice, reading.crossword.runs, is_word, watched=watched)))


def respelled(
    dice: Sequence[Die], runs: Sequence[Sequence[int]], is_word: IsWord, *, watched: bool = False
) -> list[Die]:
    """Each unclear letter's guesses, weighed by whether they make words. A letter that changes is doubtful."""
    dice = list(dice)
    for run in (run for run in runs if len(run) > 2):
        torn = [index for index in run if dice[index].confidence < _PLAIN and len(_guesses(dice[index])) > 1]
        if not torn or (len(torn) > _MOST_IN_DOUBT and not watched):
            continue
        # The longer a run, the less likely is it a word by chance.
        odds = exp(NOT_A_WORD * (len(run) / 3 if watched else 1))
        options = ([(guess, guess.confidence) for guess in _guesses(dice[index])] for index in torn)
        listed, spellings = likeliest(options, _SPELLINGS), {}
        for choice, chance in listed:
            faces = dict(zip(torn, (guess.face for guess in choice), strict=True))
            word = "".join(faces.get(index, dice[index].face) for index in run).upper()
            spellings[choice] = chance * (odds if is_word(word) else 1)
        # What these leave over is taken to make no word.
        total = sum(spellings.values()) + max(0, 1 - sum(chance for _, chance in listed))
        for place, index in enumerate(torn):
            guesses = [
                Guess(guess.face, sum(weight for choice, weight in spellings.items() if choice[place] == guess) / total)
                for guess in _guesses(dice[index])
            ]
            dice[index] = _with_guesses(dice[index], guesses)
    return dice


def _one_of_the_set(die: Die) -> Die:
    """A die that came to the table with the letters is a letter, however like another game's its mark looks."""
    letters = _guesses(die)
    if not (die.face == OTHER and die.thrown and letters):
        return die
    # The letters that are not listed share what is left.
    total = sum(guess.confidence for guess in letters) + max(0, 1 - sum(guess.confidence for guess in die.guesses))
    best, *others = (Guess(guess.face, guess.confidence / total) for guess in letters)
    return replace(die, face=best.face, confidence=best.confidence, runners_up=tuple(others))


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
