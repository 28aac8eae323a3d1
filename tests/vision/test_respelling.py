import pytest

from tests.vision.tables import is_word
from vision.crossword.spelling import respelled
from vision.reading import Die, Guess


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
