import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.vision.tables import (
    Cube,
    cubes,
    is_word,
    moved,
    photograph,
    random_heap,
    random_list,
    random_tray,
    random_turn,
    runs_of,
)
from vision.crossword import arrange
from vision.reading import FACES, OTHER, Die, Guess, Reading

SEEDS = range(25)


def words(reading):
    return sorted(reading.words)


def read(table, known=is_word, **camera):
    return arrange(photograph(table, **camera), known)


def with_die(reading, index, **changes):
    dice = list(reading.dice)
    dice[index] = replace(dice[index], **changes)
    return replace(reading, dice=tuple(dice))


def torn(reading, index, face, up, *rivals):
    """The reader took that die for `face`, by a hair."""
    runners_up = tuple(Guess(rival, 0.5 / len(rivals)) for rival in rivals)
    return with_die(reading, index, face=face, up=up, confidence=0.5, doubtful=True, runners_up=runners_up)


def words_in_cells(reading):
    cells = zip(reading.crossword.cells, reading.dice, strict=True)
    return runs_of({complex(column, row): die.face.upper() for (row, column), die in cells})


def some_camera(rng, tilt):
    sideways = 90 if tilt < 60 else 0  # The lowest pictures must be upright, or the networks see no top faces.
    return {"tilt": tilt, "roll": rng.choice((0, 0, sideways, rng.uniform(-15, 15))), "distance": rng.uniform(18, 45)}


@pytest.mark.parametrize("tilt", [0, 30, 50, 62])
@pytest.mark.parametrize("seat", [0, 35, 90, 135, 180, 270])
def test_a_crossword_reads_the_same_from_every_seat_with_no_word_list(seat, tilt):
    reading = read(moved(cubes("COMET", "A...R", "K...E", "E.SEE"), turn=seat), None, tilt=tilt)
    assert reading.words == ("COMET", "CAKE", "TREE", "SEE")
    assert reading.crossword.cells[:6] == ((0, 0), (0, 1), (0, 2), (0, 3), (0, 4), (1, 0))
    assert not reading.doubtful


@pytest.mark.parametrize("groups", [1, 3])
@pytest.mark.parametrize("tilt", [0, 30, 50, 62])
def test_turns_laid_by_hand_are_read_with_twins_that_look_alike(tilt, groups):
    for seed in SEEDS:
        rng = random.Random(seed)
        table, laid = random_turn(rng, groups)
        reading = arrange(photograph(table, rng, twins_alike=True, **some_camera(rng, tilt)), is_word)
        assert (words(reading), reading.crossword.unsure) == (laid, False), seed
        assert words_in_cells(reading) == laid
        assert not any(reading.dice[index].doubtful for run in reading.crossword.runs for index in run)


@pytest.mark.parametrize("tilt", [0, 50])
def test_words_whose_letters_were_not_stood_upright_are_read_or_asked_about(tilt):
    asked = 0
    for seed in SEEDS:
        rng = random.Random(seed)
        table, laid = random_turn(rng)
        table = [replace(cube, turn=cube.turn + 90 * rng.randrange(4)) for cube in table]
        reading = arrange(photograph(table, rng, **some_camera(rng, tilt)), is_word)
        assert words(reading) == laid or reading.doubtful, seed
        asked += reading.doubtful
    assert asked <= 2


@pytest.mark.parametrize("tilt", [0, 30, 50])
def test_a_tray_gives_its_rows_and_columns_and_keeps_its_letters(tilt):
    for seed in SEEDS:
        rng = random.Random(seed)
        table, lines = random_tray(rng, side=rng.choice((4, 5)))
        seen = photograph(table, rng, tilt=tilt, distance=rng.uniform(9, 25))
        reading = arrange(seen, is_word)
        assert sorted(min(word, word[::-1]) for word in reading.words) == sorted(min(x, x[::-1]) for x in lines), seed
        assert reading.dice == seen.dice
        assert not reading.doubtful


def test_a_tray_with_a_die_missing():
    reading = read(cubes("RLBE", "SAE.", "KDVM", "TTEP", pitch=1.4))
    assert words(reading) == sorted(["RLBE", "SAE", "KDVM", "TTEP", "RSKT", "LADT", "BEVE", "MP"])


@pytest.mark.parametrize("tilt", [0, 40])
def test_a_heap_is_not_flagged_and_keeps_its_letters(tilt):
    for seed in SEEDS:
        rng = random.Random(seed)
        seen = photograph(random_heap(rng), rng, **some_camera(rng, tilt))
        reading = arrange(seen, is_word)
        assert [die.face for die in reading.dice] == [die.face for die in seen.dice], seed
        assert not reading.doubtful, seed


@pytest.mark.parametrize(
    ("first", "gap", "second", "expected", "unsure"),
    [
        ("CAT", 0.25, "S", ["CATS"], False),
        ("CAT", 0.75, "S", ["CAT"], False),
        ("CAT", 0.25, "K", ["CATK"], False),  # the list never overrules a clear picture
        ("FRO", 0.75, "G", ["FRO"], False),
        ("CAT", 0.48, "K", ["CAT"], False),  # but it breaks a tie, either way
        ("FRO", 0.52, "G", ["FROG"], False),
        ("FISH", 0.48, "CAKE", ["CAKE", "FISH"], False),
        ("NOTE", 0.48, "BOOK", ["NOTEBOOK"], True),  # unless both readings are words
        ("NOTE", 0.55, "BOOK", ["BOOK", "NOTE"], True),
    ],
)
def test_dice_under_half_a_die_apart_are_adjacent(first, gap, second, expected, unsure):
    table = cubes(first) + moved(cubes(second), len(first) + gap) + moved(cubes("BED", "I..", "R..", "D.."), 3j)
    reading = read(table)
    assert (words(reading), reading.crossword.unsure) == (sorted([*expected, "BED", "BIRD"]), unsure)


@pytest.mark.parametrize("tilt", [0, 50])
@pytest.mark.parametrize("seat", [0, 45])
def test_corners_join_nothing(seat, tilt):
    assert words(read(moved(cubes("CAT...", "...DOG", "......K"), turn=seat), None, tilt=tilt)) == ["CAT", "DOG"]


@pytest.mark.parametrize("distance", [15, 30, 45])
@pytest.mark.parametrize("lines", [("CAKE", "BIRD"), ("HORSE", "TABLE", "BREAD"), ("TIGER", "CAT", "RAINBOW", "EGG")])
def test_a_low_camera_does_not_close_the_empty_rows_between_words(lines, distance):
    table = cubes(*"\n\n".join(lines).split("\n"))
    assert words(read(table, tilt=50, distance=distance)) == sorted(lines)


@pytest.mark.parametrize("tilt", [0, 35, 56, 62])
def test_words_laid_one_under_another_stay_apart_whatever_they_spell_downwards(tilt):
    for seed in SEEDS:
        rng = random.Random(seed)
        table, laid = random_list(rng)
        reading = arrange(
            photograph(table, rng, **some_camera(rng, tilt)), lambda word: len(word) == 2 or is_word(word)
        )
        assert (words(reading), reading.doubtful) == (laid, False), seed


def test_a_word_may_bend():
    table, at = [], 0j
    for place, face in enumerate("NOTEBOOK"):
        table.append(Cube(face, at, 8 * place))
        at += moved([Cube(face, 1.08)], turn=8 * place + 4)[0].at
    assert read(table, None).words == ("NOTEBOOK",)


def test_rows_that_fit_no_grid_are_asked_about():
    # Five touching dice above, and below four that are spread over the same width.
    ring = cubes("BREAD", "A...O", "R...O") + moved(cubes("NEAR", pitch=4 / 3), 3j)
    assert read(ring).crossword.unsure


def test_upright_letters_outrank_the_word_list():
    assert read(moved(cubes("GOD"), turn=180)).words == ("GOD",)


def test_letters_that_read_either_way_up_follow_the_list_then_the_other_words():
    assert read(moved(cubes("SIX"), turn=180)).words == ("SIX",)
    reading = read(moved(cubes("SIX", "", "", "CAT"), turn=180), None)
    assert (words(reading), reading.doubtful) == (["CAT", "SIX"], False)
    assert read(cubes("SIX"), None).crossword.unsure


def test_a_word_that_is_one_both_ways_is_asked_about_if_its_letters_lie_anyhow():
    table = [replace(cube, turn=90 * place) for place, cube in enumerate(cubes("RAT"))]
    assert read(table).crossword.unsure


@pytest.mark.parametrize(("word", "face", "up"), [("WILD", "M", 180), ("MILD", "W", 180), ("ZED", "N", 90)])
def test_neighbours_settle_twins_and_clear_that_doubt(word, face, up):
    for seen in (
        torn(photograph(cubes(word)), 0, face, up, word[0]),
        torn(photograph(cubes(word)), 0, word[0], 0, face),
    ):
        reading = arrange(seen, is_word)
        assert (reading.words, reading.doubtful) == ((word,), False)
        assert arrange(reading, is_word) == reading


def test_a_doubt_about_a_third_letter_stays():
    reading = arrange(torn(photograph(cubes("WILD")), 0, "M", 180, "W", "V"), is_word)
    assert (reading.words, reading.doubtful) == (("WILD",), True)
    assert reading.dice[0].runners_up[0].face == "V"


def test_a_loose_twin_stays_in_doubt():
    assert arrange(torn(photograph(cubes("M..CAT")), 0, "M", 180, "W"), is_word).dice[0].doubtful


def test_a_clear_letter_is_turned_by_its_neighbours_but_not_out_of_a_word():
    assert arrange(with_die(photograph(cubes("COWET")), 2, up=180), is_word).words == ("COMET",)
    assert arrange(with_die(photograph(cubes("COMET")), 2, up=180), is_word).words == ("COMET",)
    assert read(cubes("COWET")).words == ("COWET",)


def test_three_dice_in_a_spill_do_not_silently_overrule_a_clear_letter():
    reading = arrange(with_die(photograph(cubes("COM", "", "A.B.C.D", "", "E.F.G.K")), 2, up=180), is_word)
    assert (reading.words, reading.doubtful) == (("COW",), True)


def test_a_face_that_a_player_chose_is_kept():
    chosen = with_die(photograph(cubes("COWET")), 2, up=180, confidence=1.0, runners_up=())
    assert arrange(chosen, is_word).words == ("COWET",)


def test_qu_is_one_die():
    reading = read(cubes("qIT"))
    assert (reading.words, reading.crossword.runs) == (("QUIT",), ((0, 1, 2),))


def test_another_kind_of_die_is_in_no_word():
    reading = arrange(with_die(photograph(cubes("CATKDOG")), 3, face=OTHER), is_word)
    assert words(reading) == words_in_cells(reading) == ["CAT", "DOG"]


def test_a_mirrored_reading_gives_the_words_on_the_table():
    seen = photograph(moved(cubes("CAT", "U..", "P.."), turn=20), tilt=30)
    dice = tuple(replace(die, x=1280 - die.x, up=-die.up % 360) for die in seen.dice)
    reading = arrange(Reading("letters", dice, mirrored=True))
    assert reading.words == ("CAT", "CUP")
    assert [die.x for die in reading.dice] == [die.x for die in dice]


def test_other_kinds_have_no_crossword():
    reading = Reading("bowling", (Die("pin", 0, 0, 40), Die("pin", 40, 0, 40)))
    assert arrange(reading) == reading


def test_five_hundred_dice():
    table = [cube for n in range(63) for cube in moved(cubes("COMET", "A", "K", "E"), complex(n % 9 * 7, n // 9 * 6))]
    assert words(read(table, tilt=35, distance=90)) == ["CAKE"] * 63 + ["COMET"] * 63


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.lists(
        st.builds(
            Die,
            face=st.sampled_from(FACES["letters"]),
            x=st.integers(0, 12).map(lambda n: 20.0 * n),
            y=st.integers(0, 12).map(lambda n: 20.0 * n),
            size=st.sampled_from((2.0, 35.0, 40.0, 45.0, 900.0)),
            up=st.floats(-360, 720),
        ),
        max_size=30,
    )
)
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_whatever_the_dice_each_has_its_own_cell_and_the_cells_give_the_runs(dice):
    reading = arrange(Reading("letters", tuple(dice)), is_word)
    assert len(set(reading.crossword.cells)) == len(dice)
    assert words_in_cells(reading) == words(reading)
