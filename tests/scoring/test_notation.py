import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.errors import NotationError, ScoringError
from scoring.grid import Grid
from scoring.notation import format_grid, parse_grid, parse_letters, parse_words, word_set
from scoring.rolls import parse_rolls
from tests.scoring.strategies import faces, grids

seeded = settings(derandomize=True, deadline=None)
line_ends = st.sampled_from(["\n", "\r\n", "\r"])


@pytest.mark.parametrize(
    "text",
    [
        "..C\n[Qu]IT\n..A",
        "  c\n[qu]it  \n  a\n",
        "\ufeff\r\n\r\n   C\r\n [QU]IT\r\n   A\r\n\r\n",
        "__C\n[Qu]IT\n--A",
        ",,C\n[Qu],I,T\n,,A",
        "sep=;\r\n;;C\nQu;I;T\n;;A",
        ".; ;C\nQu; I; T\n;;A",
        "\t\tC\nQu\tI\tT\n\t\tA",
        "|.|.|C|\n|Qu|I|T|\n| | |A|",
        '"","","C"\n"Qu","I","T"\n"","","A"',
    ],
)
def test_grids(text):
    assert format_grid(parse_grid(text)) == ["..C", "[Qu]IT", "..A"]


def test_inner_spaces_are_empty_cells():
    assert [run.text for run in parse_grid("CAT DOG\nO   I").runs] == ["CAT", "CO", "DOG", "DI"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("CAT\nC4T", "Line 2: '4'"),
        ("[Q]IT", r"Line 1: '\['"),
        ("КОТ", "'К'"),  # noqa: RUF001
        ("FUß", "'ß'"),
        ("CAT,DOG", "Line 1: 'CAT' is more than one die"),
        ("CAT\n\tO", "Line 1: 'CAT' is more than one die"),
    ],
)
def test_grids_refused(text, message):
    with pytest.raises(NotationError, match=message):
        parse_grid(text)


@seeded
@given(grids, line_ends, st.sampled_from(". "), st.booleans())
def test_any_grid_reads_back(grid, line_end, gap, lower):
    text = line_end + line_end.join(format_grid(grid)).replace(".", gap) + line_end
    assert parse_grid(text.lower() if lower else text).rows == grid.rows


@seeded
@given(st.lists(faces), st.sampled_from(["", " ", ", ", "-", "\r\n"]))
def test_any_letters_read_back(letters, separator):
    text = separator.join(format_grid(Grid({(0, 0): face}))[0] for face in letters)
    assert parse_letters(text.lower()) == tuple(letters)


def test_qu_is_one_die_in_brackets_or_among_single_letters():
    assert parse_letters("[Qu]it") == parse_letters("Qu, I, T") == ("Qu", "I", "T")
    assert parse_letters("Quit") == parse_letters("qu it") == ("Q", "U", "I", "T")


@pytest.mark.parametrize("cafe", ["café", "CAFÉ", "cafe\N{COMBINING ACUTE ACCENT}"])
def test_accents_fold_onto_the_dice(cafe):
    assert format_grid(parse_grid(f"{cafe}\n...ñ\n...ø")) == ["CAFE", "...N", "...O"]
    assert parse_letters(cafe) == ("C", "A", "F", "E")
    assert word_set(f"{cafe} Straße œuf") == {"CAFE", "STRASSE", "OEUF"}


def test_words():
    assert parse_words(" cat,\r\n[qu]it ") == (("C", "A", "T"), ("Qu", "I", "T"))
    with pytest.raises(NotationError, match="at least two dice"):
        parse_words("c a t")


@pytest.mark.parametrize("parse", [parse_rolls, parse_grid, parse_letters, parse_words])
@seeded
@given(st.text() | st.text('0159xX/-,;|. \t\r\n"[]quQUa\0'))
def test_any_text_is_read_or_refused_in_one_line(parse, text):
    try:
        parse(text)
    except ScoringError as error:
        assert len(str(error).splitlines()) == 1
