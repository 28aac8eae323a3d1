from dataclasses import replace

import pytest

from dicecam.core import corrections
from tests.dicecam.playing import is_word, letters, seen


def faces(reading):
    return [die.face for die in reading.dice]


def test_a_tap_finds_its_die():
    dice = seen("PbP").dice
    assert [corrections.die_at(dice, x, y) for x, y in ((95, 40), (30, 30), (90, 90))] == [1, 0, None]


def test_a_changed_face_is_no_longer_in_doubt():
    fixed = corrections.change_face(seen("P?b"), 0, "blank")
    assert (faces(fixed), fixed.doubtful) == (["blank", "blank"], False)
    with pytest.raises(ValueError, match="no face 'A'"):
        corrections.change_face(fixed, 0, "A")


def test_maybes_are_confirmed_dismissed_or_covered_by_an_added_die():
    reading = seen("P", maybes=1)
    assert faces(corrections.confirm_maybe(reading, 0)) == ["pin", "blank"]
    assert faces(corrections.confirm_maybe(reading, 0, "pin")) == ["pin", "pin"]
    assert corrections.dismiss_maybe(reading, 0) == seen("P")
    assert not corrections.add_die(reading, reading.maybes[0].x, reading.maybes[0].y, "pin").doubtful
    assert not corrections.confirm_all(seen("P?", maybes=2)).doubtful


def test_the_words_follow_each_correction():
    reading = letters("CAB")
    reading = corrections.change_face(reading, 2, "T", is_word)
    assert reading.words == ("CAT",)
    reading = corrections.add_die(reading, reading.dice[2].x + 42, reading.dice[2].y, "S", is_word)
    assert reading.words == ("CATS",)
    assert corrections.remove_die(reading, 0, is_word).words == ("ATS",)


def test_a_player_has_the_last_word_on_m_and_w():
    reading = corrections.change_face(letters("COMET"), 2, "W", is_word)
    assert (reading.words, reading.doubtful) == (("COWET",), False)


def test_a_die_can_be_added_to_an_empty_picture():
    assert faces(corrections.add_die(replace(letters("A"), dice=(), crossword=None), 9, 9, "Qu")) == ["Qu"]
