import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.errors import GameOver, NotationError, ScoringError, TooManyPins
from scoring.grid import Grid
from scoring.notation import format_grid, parse_grid, parse_letters, parse_rolls, parse_words, roll_marks
from tests.scoring.strategies import faces, grids, pads

seeded = settings(derandomize=True, deadline=None)
line_ends = st.sampled_from(["\n", "\r\n", "\r"])


@pytest.mark.parametrize(
    ("text", "rolls"),
    [
        ("", ()),
        ("8,2,10,8,1", (8, 2, 10, 8, 1)),
        ("8/ X 81", (8, 2, 10, 8, 1)),
        ("8/x81", (8, 2, 10, 8, 1)),
        ("8/,10,81", (8, 2, 10, 8, 1)),
        ("| 8 / | X | 8 1 |", (8, 2, 10, 8, 1)),
        ("[8, 2, 10, 8, 1]", (8, 2, 10, 8, 1)),
        ("\ufeff\r\n 8 ;2\t10\r\n8\N{NO-BREAK SPACE}1 \r\n\r\n", (8, 2, 10, 8, 1)),
        ("10", (10,)),
        ("1-", (1, 0)),
        ("1,0", (1, 0)),
        ("0,10", (0, 10)),
        ("-/ -7 --", (0, 10, 0, 7, 0, 0)),
        ("9\N{EN DASH} \N{MULTIPLICATION SIGN}", (9, 0, 10)),
        ("81 72 11", (8, 1, 7, 2, 1, 1)),
        ("X" * 9 + " X7/", (10,) * 10 + (7, 3)),
    ],
)
def test_rolls(text, rolls):
    assert parse_rolls(text).rolls == rolls


@pytest.mark.parametrize(
    ("text", "error", "message"),
    [
        ("8,3", TooManyPins, "Frame 1: 3 pins cannot fall with only 2"),
        ("X /", NotationError, "Frame 2: a first roll cannot be a spare"),
        ("-X", NotationError, "second roll cannot be a strike"),
        ("8,2,11", NotationError, "not 11"),
        ("10,10,11", NotationError, "not 11"),
        ("5,-1", NotationError, "not -1"),
        ("4.5", NotationError, "'.' is not a roll"),
        ("strike", NotationError, "'S' is not a roll"),
        ("X" * 13, GameOver, "over after 12 rolls"),
        ("X" * 12 + "/", GameOver, "over after 12 rolls"),
    ],
)
def test_rolls_refused(text, error, message):
    with pytest.raises(error, match=message):
        parse_rolls(text)


@seeded
@given(pads(), st.sampled_from([",", ", ", " ", ";", "\t", "\r\n", " | "]), st.sampled_from(["", "\ufeff", "\n\n "]))
def test_any_pad_reads_back_from_either_notation(pad, separator, start):
    assert parse_rolls(start + separator.join(map(str, pad.rolls))) == pad
    frames = ("".join(roll_marks(frame)).lower() for frame in pad.frames)
    assert parse_rolls(start + separator.join(frames)) == pad


@pytest.mark.parametrize(
    "text",
    [
        "..C\n[Qu]IT\n..A",
        "  c\n[qu]it  \n  a\n",
        "\ufeff\r\n\r\n   C\r\n [QU]IT\r\n   A\r\n\r\n",
        "__C\n[Qu]IT\n--A",
        ",,C\n[Qu],I,T\n,,A",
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
        ("CAFÉ", "'É'"),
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
