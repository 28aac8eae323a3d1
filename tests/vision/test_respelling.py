from dataclasses import replace

import pytest

from tests.vision.tables import cubes, is_word, photograph
from vision.crossword.spelling import respelled, spelt_out
from vision.reading import OTHER, Die, Guess


def last_letter(start, face, confidence, rival):
    dice = [Die(letter, 0, 0, 40) for letter in start]
    dice.append(Die(face, 0, 0, 40, confidence, confidence < 0.85, (Guess(rival, 1 - confidence),)))
    die = respelled(dice, [range(len(dice))], is_word)[-1]
    return die.face, die.doubtful


@pytest.mark.parametrize(
    ("start", "face", "confidence", "rival", "expected"),
    [
        ("CAK", "F", 0.6, "E", ("E", True)),  # changed, so the players are asked
        ("CAK", "F", 0.95, "E", ("E", True)),
        ("CAK", "E", 0.6, "F", ("E", False)),  # the list agrees with the picture
        ("CAK", "F", 0.995, "E", ("F", False)),  # a clear letter stays, word or no word
        ("XY", "T", 0.6, "I", ("T", True)),  # no word either way
        ("JA", "M", 0.6, "R", ("M", True)),  # a word either way
    ],
)
def test_the_word_list_weighs_an_unclear_letter(start, face, confidence, rival, expected):
    assert last_letter(start, face, confidence, rival) == expected


def laid(word, *changes):
    """A word's dice, the first of them with these changes."""
    reading = photograph(cubes(word))
    changed = [replace(die, **change) for die, change in zip(reading.dice, changes, strict=False)]
    return replace(reading, dice=(*changed, *reading.dice[len(changed) :]))


def torn(read, rival):
    return {"face": read, "confidence": 0.6, "runners_up": (Guess(rival, 0.3),), "doubtful": True}


@pytest.mark.parametrize(("watched", "word"), [(True, "GARDEN"), (False, "CVBOEN")])
def test_many_unclear_letters_are_weighed_only_in_a_run_that_was_seen_to_be_laid(watched, word):
    reading = spelt_out(laid("GARDEN", *map(torn, "CVBO", "GARD")), is_word, watched=watched)
    assert reading.words == (word,)
    assert [die.doubtful for die in reading.dice] == [True] * 4 + [False] * 2


def test_a_clearly_misspelt_word_stays_as_it_was_laid():
    clear = {"confidence": 0.995, "runners_up": (Guess("G", 0.005),)}
    assert spelt_out(laid("CARDEN", clear), is_word, watched=True).words == ("CARDEN",)


@pytest.mark.parametrize(("thrown", "word"), [(True, "CAKE"), (False, "AKE"), (None, "AKE")])
def test_a_die_that_came_with_the_letters_is_no_stranger(thrown, word):
    reading = spelt_out(laid("CAKE", torn(OTHER, "C") | {"thrown": thrown}), is_word, watched=True)
    assert reading.words == (word,)
    assert reading.dice[0].doubtful


@pytest.mark.parametrize(("tumbled", "words"), [((0.99,) * 4, ()), ((0.99, 0.99, 0.99, 0.1), ("CAKE",))])
def test_dice_that_fell_into_a_word_count_once_a_hand_has_moved_one(tumbled, words):
    assert spelt_out(laid("CAKE", *({"tumbled": each} for each in tumbled)), is_word, watched=True).words == words
