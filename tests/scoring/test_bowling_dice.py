import pytest

from scoring.bowling import Pad
from scoring.bowling_dice import BowlingDice
from scoring.errors import AmbiguousRoll, ForeignFace, GameOver, InvalidOption, TooManyPins, WrongDiceCount

PINS = BowlingDice()
MARKED = BowlingDice("marked")
MARKS_STAND = BowlingDice("marked", idle_marks_stand=True)
PIPS = BowlingDice("pips")


def faces(text):
    return [{"P": "pin", ".": "blank", "X": "strike", "/": "spare"}.get(char, char) for char in text]


@pytest.mark.parametrize(
    ("dice", "before", "shown", "down"),
    [
        (PINS, (), "..........", 10),
        (PINS, (), "PPP.......", 7),
        (PINS, (7,), "P..", 2),
        (PINS, (7,), "P.........", 2),
        (PINS, (7,), "...", 3),
        (PINS, (0,), "..........", 10),
        (PINS, (0,) * 18 + (10, 7), "PP.", 1),
        (PIPS, (), "1123456234", 8),
        (PIPS, (8,), "16", 1),
        (BowlingDice("pips", pin_faces=(5, 6)), (), "1123456234", 8),
        (MARKED, (), "PPPX......", 10),
        (MARKED, (), "PPP/......", 7),
        (MARKS_STAND, (), "PPP/......", 6),
        (MARKED, (7,), "PP/", 3),
        (MARKED, (7,), "PPX", 1),
        (MARKS_STAND, (7,), "PPX", 0),
        (MARKED, (0,), "PPPX......", 7),
        (MARKED, (0,), "PPP/......", 10),
        (MARKED, (7,), "/.........", 3),
        (MARKED, (7,), "PP////////", 3),
        (MARKS_STAND, (7,), "PP/.......", 3),
        (MARKED, (0,) * 18 + (7, 3), "PPPX......", 10),
    ],
)
def test_pins_down(dice, before, shown, down):
    assert dice.pins_down(Pad(before), faces(shown)) == down


@pytest.mark.parametrize(
    ("dice", "before", "shown", "error"),
    [
        (PINS, (), ".........", WrongDiceCount),
        (PINS, (), "", WrongDiceCount),
        (PINS, (7,), "..", WrongDiceCount),
        (PINS, (7,), "...........", WrongDiceCount),
        (PINS, (7,), "PPPP......", TooManyPins),
        (PINS, (), "X.........", ForeignFace),
        (PIPS, (), "P123456123", ForeignFace),
        (PINS, (10,) * 12, "..........", GameOver),
    ],
)
def test_refused(dice, before, shown, error):
    with pytest.raises(error):
        dice.pins_down(Pad(before), faces(shown))


def test_a_spare_mark_that_may_have_been_left_lying_is_a_question():
    with pytest.raises(AmbiguousRoll) as raised:
        MARKED.pins_down(Pad((7,)), faces("PP/......."))
    assert raised.value.answers == (3, 1)


def test_the_first_rolls_faces_can_show_that_a_spare_mark_is_new():
    assert MARKED.pins_down(Pad((7,)), faces("PP/......."), earlier=faces("PPP.......")) == 3
    assert MARKED.pins_down(Pad((7,)), faces("PP//......"), earlier=faces("PPP/......")) == 3
    with pytest.raises(AmbiguousRoll):
        MARKED.pins_down(Pad((7,)), faces("PP/......."), earlier=faces("PPP/......"))


@pytest.mark.parametrize("pin_faces", [(), (0,), (7,), (1, 2, 3, 4, 5, 6)])
def test_ordinary_dice_need_both_pins_and_blanks(pin_faces):
    with pytest.raises(InvalidOption):
        BowlingDice("pips", pin_faces)


def test_the_chance_of_a_pin_follows_the_chosen_faces():
    assert BowlingDice("pips", (1, 6)).pin_chance == pytest.approx(1 / 3)
    assert BowlingDice("pins", (1, 6)).pin_chance == pytest.approx(1 / 6)
