import pytest

from dicecam.services.access import Role
from tests.dicecam.playing import ODD_NAMES, picture, seen
from tests.dicecam.web.visiting import photo_file


@pytest.fixture
def page(services, visit, monkeypatch):
    monkeypatch.setattr(services.readings, "read_dice", lambda pixels, kind, name: seen("Pb?o", maybes=1))
    return visit(page="dice_sets")


def test_a_set_is_taught_from_two_photos_and_forgotten(store, page):
    page.upload(photo_file(1), b"not a picture", photo_file(2))
    assert "1 die did not look like this kind" in page.text
    assert "Give the dice set a name" in page.tap("The marks are right: learn 2 dice").text
    page.set("Name of the set", "text_input", ODD_NAMES[0]).tap("The marks are right")
    assert "photo-2.png: " in page.text
    page.tap("Skip this photo", "The marks are right")
    (taught,) = store.dice_sets.all()
    assert (taught.name, taught.counts, taught.photos) == (ODD_NAMES[0], {"pin": 2, "blank": 2}, 2)
    assert "faces learnt: 4" in page.text
    page.tap("Forget this set")
    assert store.dice_sets.all() == []


def test_a_photo_of_another_kind_points_to_the_kind(services, page, monkeypatch):
    monkeypatch.setattr(services.readings, "read_dice", lambda pixels, kind, name: seen("ooo"))
    assert "Change the kind of dice" in page.upload(photo_file(1)).text
    assert "No dice are marked" not in page.text


def test_teach_more_picks_the_set_and_says_which_faces_it_lacks(services, page):
    services.readings.teach("Ivory", picture(), seen("1234", "pips"))
    assert "Not shown yet: 5, 6" in page.refresh().text
    page.tap("Teach more")
    assert (page.app.session_state["set-name"], page.app.session_state["set-kind"]) == ("Ivory", "pips")


def test_weights_that_cannot_be_opened_are_not_chosen(services, page, tmp_path):
    page.widget("A folder on this computer", "text_input").set_value(f'"{tmp_path}"')
    assert "detector.onnx is missing" in page.tap("Use this folder").text
    assert services.readings.weights is None


def test_only_the_host_has_the_page(visit):
    assert "Teach it your dice" not in visit(Role.SCORER, "dice_sets").text
