import pytest

from scoring.best_play import hint
from scoring.errors import WordListError
from scoring.words import WordList, own_list

WORDS = ["ARBOL", "GATO", "NINO", "PINGUINO"]


@pytest.mark.parametrize(
    "text",
    [
        "gato\nniño\nárbol\npingüino",
        "\ufeffGato \r\n\r\n  NIÑO\r\nárbol\r\npingüino\r\ngato\r\n",
        "gato\rnin\N{COMBINING TILDE}o\rárbol\N{NO-BREAK SPACE}\rpingüino\r",
        'sep=;\n"gato";;\n;;\n"";"niño";\n"3";"árbol"\n\tpingüino\t\n',
        "# Week 3\n1. gato\n2) niño\n- árbol\n• pingüino\n",
        "gato 1200\nniño,800\nárbol\t0.5\npingüino;3\n",
    ],
)
def test_a_list_as_people_save_it(text):
    taken = own_list.read(text.encode())
    assert list(taken.words) == WORDS
    assert taken.whole
    assert taken.report == "4 words taken, 0 skipped."


def test_what_dice_cannot_spell_is_counted_and_shown():
    taken = own_list.read('gato\nbuenos días\ny\nl\'eau\n"no, gracias"\nmp3\n2nd\nand/or\n猫\nStraße'.encode())
    assert list(taken.words) == ["GATO", "STRASSE"]
    assert taken.report.startswith("2 words taken, 8 skipped.")
    assert "line 2, 'buenos días'" in taken.report


def test_further_columns_are_left_and_that_is_said():
    taken = own_list.read('gato,cat\nniño,"boy, child"\n'.encode())
    assert list(taken.words) == ["GATO", "NINO"]
    assert "Only the first word of each line" in taken.report


def test_a_hunspell_dictionary_gives_its_stems_and_says_so():
    taken = own_list.read(
        "4\r\n\tmade by hand\r\ngato/GS\r\nniño/1,2 po:noun\r\nárbol po:noun\r\npingüino\r\n".encode()
    )
    assert (list(taken.words), taken.skipped) == (WORDS, 0)
    assert "Only the stems" in taken.report


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("gato\nniño\n".encode("cp1252"), "not UTF-8, as line 2 shows"),
        ("gato\n".encode("utf-16"), "UTF-16"),
        (b"", "no word"),
        ("猫\n犬\n".encode(), "no word"),
        (bytes(own_list.MAX_BYTES + 1), "larger than 50 MB"),
    ],
    ids=range(5),
)
def test_a_file_that_cannot_be_used_gets_its_cause(data, message):
    with pytest.raises(WordListError, match=message):
        own_list.read(data)


def test_a_hint_comes_from_the_given_list():
    assert hint(list("GATOS"), WordList.of(WORDS)) == "GATO"
    assert hint(list("CATS"), WordList.of(WORDS)) is None
