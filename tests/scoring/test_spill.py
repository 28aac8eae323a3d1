import random
from dataclasses import replace

import pytest

from scoring.best_play import best_play
from scoring.errors import MissingLetters, WordsDoNotFit
from scoring.grid import Grid
from scoring.notation import parse_letters, parse_words
from scoring.spell import MODERN, VINTAGE
from scoring.spill import lay_out, missing_letters


def test_letters_that_no_spill_showed():
    assert missing_letters("COMET", "TEMOCXX") == ()
    assert missing_letters("LETTER", "LETRS") == ("E", "T")
    assert missing_letters("LETTER", "LETRS", "E") == ("T",)
    assert missing_letters(["Qu", "A"], "QUA") == ("Qu",)


@pytest.mark.parametrize(
    ("words", "rules", "letters", "dice"),
    [
        ("", MODERN, "abc", 0),
        ("comet prong", MODERN, "cometprong", 10),
        ("comet prong", MODERN, "cometprng", 9),
        ("comet prong", MODERN, None, 10),
        ("comet prong", replace(MODERN, dice=9), None, 9),
        ("comet prong", VINTAGE, None, 9),
        ("cat cat", MODERN, "catat", 5),
        ("comet prong wild tub", MODERN, "cometprngwildub", 15),
        ("cat cow tap wop", MODERN, "catowapo", 8),
        ("quit", MODERN, "[qu]it", 3),
        ("quit", MODERN, "quit", 4),
        ("quit quay", MODERN, "[qu]itquay", 7),
        ("quit quay", MODERN, "[qu]itay", 5),
    ],
)
def test_typed_words_cross_as_little_as_the_dice_allow(words, rules, letters, dice):
    grid = lay_out(parse_words(words), rules, letters and parse_letters(letters))
    assert sorted(run.text for run in grid.runs) == sorted(words.upper().split())
    assert len(grid) == dice
    assert letters is None or not missing_letters(grid.faces, parse_letters(letters))


@pytest.mark.parametrize(
    ("words", "letters", "missing"),
    [("cat", "cot", ("A",)), ("moon", "mon", ("O",)), ("cat bat rat", "cbraatx", ("T",))],
)
def test_typed_words_that_need_other_letters(words, letters, missing):
    with pytest.raises(MissingLetters) as raised:
        lay_out(parse_words(words), MODERN, parse_letters(letters))
    assert raised.value.letters == missing


@pytest.mark.parametrize(
    ("words", "rules", "letters"),
    [
        ("cat bat", MODERN, "catb"),
        ("cat dog", VINTAGE, None),
        ("dinosaur elephant crocodile", MODERN, None),
        ("tenet " * 5000, MODERN, None),
        ("tee eat tea ate net ten see set tat sat ant tan", MODERN, None),
    ],
    ids=lambda value: str(value)[:20],
)
def test_typed_words_that_cannot_lie_on_the_table_together(words, rules, letters):
    with pytest.raises(WordsDoNotFit):
        lay_out(parse_words(words), rules, letters and parse_letters(letters))


@pytest.mark.parametrize("seed", range(4))
def test_the_words_of_a_real_crossword_can_be_typed_in_any_order(seed):
    rng = random.Random(seed)
    letters = rng.choices("EEETTAAOOIINNSSHRRDLCUMPG", k=22)
    played: Grid = best_play(letters, MODERN, iter(range(999)).__next__, seconds=60).grid
    words = [run.text for run in played.runs]
    rng.shuffle(words)
    assert sorted(run.text for run in lay_out(words, MODERN, letters).runs) == sorted(words)
    shared = sum(map(len, words)) - len(played)
    assert [len(lay_out(words, MODERN, known, shared)) for known in (letters, None)] == [len(played)] * 2
