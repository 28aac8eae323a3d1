"""Photos go through the real loader, referee and store. Only the reader is a stand-in, so that it can be wrong."""

from dataclasses import replace

import pytest

from dicecam.web.entry_dialog import OPEN
from dicecam.widgets.fix_dice import _identity
from tests.dicecam.playing import letters, seen
from tests.dicecam.web.visiting import photo_file, start_bowling, start_spelling
from vision import tesseract
from vision.reading import Guess, Reading


@pytest.fixture
def reader_sees(services, monkeypatch):
    readings = []
    monkeypatch.setattr(services.readings, "read", lambda pixels, game: readings.pop(0))
    return lambda *more: readings.extend(more)


def rolls(store, game):
    return store.games.get(game.id).seats[0].pad.rolls


def review_of(page, game):
    return page.app.session_state[f"photos-{game.id}"].front


def tap_photo(page, game, **tap):
    review = review_of(page, game)
    return page.remember(f"{review.key}-tap", {"id": _identity(review.reading, review.key), **tap})


def test_a_roll_is_on_the_pad_only_once_confirmed_and_keeps_its_photo(visit, store, reader_sees):
    game = start_bowling(store)
    reader_sees(seen("PPbbbbbbbb"))
    page = visit().upload(photo_file(1))
    assert rolls(store, game) == ()
    page.tap("Confirm: 8 down")
    assert rolls(store, game) == (8,)
    assert f'src="/api/photo/{game.id}/2?' in page.remember(OPEN, (game.id, f"{game.seats[0].player}:1")).html


@pytest.mark.parametrize(
    ("reading", "tap", "pins"),
    [
        (seen("PPbbbbbbbb"), {"index": 0, "face": "blank"}, 9),
        (seen("PPbbbbbbb"), {"x": 600, "y": 300, "face": "pin"}, 7),
        (seen("PPbbbbbbbbP"), {"index": 10, "face": None}, 8),
        (seen("PPbbbbbbb", maybes=1), {"index": 9, "face": "pin"}, 7),
    ],
    ids=["change", "add", "remove", "confirm a maybe"],
)
def test_a_tap_fixes_a_die(visit, store, reader_sees, reading, tap, pins):
    game = start_bowling(store)
    reader_sees(reading)
    tap_photo(visit().upload(photo_file(1)), game, **tap).tap(f"Confirm: {pins} down")
    assert rolls(store, game) == (pins,)


def test_a_batch_is_entered_in_order_until_one_is_doubtful(visit, store, reader_sees):
    game = start_bowling(store)
    reader_sees(seen("PPbbbbbbbb"), seen("bb"), seen("P?bbbbbbbbb"), seen("b"))
    page = visit().upload(*map(photo_file, range(4))).tap("Confirm all 4")
    assert rolls(store, game) == (8, 2)
    assert "One die is hard to read" in page.text
    page.tap("9 down", "Confirm: spare")
    assert rolls(store, game) == (8, 2, 9, 1)


def test_the_same_photo_twice_is_noticed(visit, store, reader_sees):
    game = start_bowling(store)
    reader_sees(*[seen("bbbbbbbbbb")] * 3)
    page = visit().upload(photo_file(1), photo_file(1), photo_file(2)).tap("Confirm all 3")
    assert "This same photo has been entered already (Ann: strike)" in page.text
    assert rolls(store, game) == (10,)


def test_a_photo_read_before_another_screens_move_says_so(visit, store, reader_sees):
    start_bowling(store)
    reader_sees(seen("bbbbbbbbbb"))
    page = visit().upload(photo_file(1))
    visit(way="By hand").tap("Strike")
    assert "The pad has changed since this photo was read" in page.refresh().text


@pytest.mark.parametrize(
    ("file", "reading", "message"),
    [
        (b"a shopping list", None, "photo-1.png: "),
        (photo_file(1)[:300], None, "cut short"),
        (photo_file(1), Reading("bowling", ()), "No dice were found"),
        (photo_file(1), seen("oooooooooo"), "not the bowling dice"),
        (photo_file(1), seen("bbb"), "Found 3 dice"),
    ],
    ids=["not an image", "cut short", "no dice", "the other game", "too few"],
)
def test_bad_input_gets_a_message_and_leaves_the_pad(visit, store, reader_sees, file, reading, message):
    game = start_bowling(store)
    reader_sees(reading)
    page = visit().upload(file)
    assert message in page.text
    assert not any(label.startswith("Confirm") for label in page.buttons)
    assert store.games.get(game.id).version == 1


def test_an_unreadable_file_holds_up_the_photos_after_it(visit, store, reader_sees):
    game = start_bowling(store)
    reader_sees(seen("bbbbbbbbbb"), seen("PPbbbbbbbb"))
    page = visit().upload(photo_file(1), b"junk", photo_file(2)).tap("Confirm all 3")
    assert rolls(store, game) == (10,)
    page.tap("Skip this photo", "Confirm: 8 down")
    assert rolls(store, game) == (10, 8)


def test_without_models_photos_say_why_and_hand_entry_works(visit, store, services, tmp_path):
    game = start_bowling(store)
    services.readings.fixed_weights = tmp_path / "nowhere"
    page = visit().upload(photo_file(1))
    assert "detector.onnx" in page.text
    page.set("How to score", "button_group", "By hand").tap("4")
    assert rolls(store, game) == (4,)


def test_a_spill_starts_the_timer_and_the_layout_is_checked_against_it(visit, store, reader_sees):
    game = start_spelling(store)
    reader_sees(
        letters(*(".".join(row) + "\n" for row in ("CATBDFGHJKL", "PRSVXYBDFGH"))), letters("CAT", "..O", "..E")
    )
    page = visit().upload(photo_file(1)).tap("Confirm: start the turn")
    assert store.games.get(game.id).timer.seconds == 60
    assert "No spill showed E, O" in page.upload(photo_file(2)).text
    page.tap("Score")
    assert store.games.get(game.id).seats[0].scores == (3 + 3 - 17,)


def test_tesseract_is_asked_after_the_first_result_and_its_opinion_is_offered(visit, store, reader_sees, monkeypatch):
    game = start_spelling(store)
    sure = letters("CAT")
    doubtful = replace(sure.dice[0], doubtful=True)
    reader_sees(replace(sure, dice=(doubtful, *sure.dice[1:])))
    opinion = replace(sure, dice=(replace(doubtful, tesseract="O", runners_up=(Guess("O", 0.2),)), *sure.dice[1:]))
    monkeypatch.setattr(tesseract, "available", lambda: True)
    monkeypatch.setattr(tesseract, "second_opinion", lambda pixels, reading: opinion)
    page = visit().upload(photo_file(1))
    assert "CAT 3" in page.text
    assert "Tesseract" not in page.text
    review_of(page, game).opinion.result()
    assert "Tesseract reads the C as O" in page.refresh().text
    assert "OAT 3" in tap_photo(page, game, index=0, face="O").text
