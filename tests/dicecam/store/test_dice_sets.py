import io
from dataclasses import replace
from zipfile import ZipFile

import numpy as np
import pytest
from PIL import Image

from dicecam.night.yolo_export import yolo_zip
from dicecam.store import dice_sets
from dicecam.store.dice_sets import CorrectedPhoto, Label
from dicecam.store.errors import BadName
from tests.dicecam.playing import picture, seen
from vision.reading import Die, Reading


def teach(store, seed, *faces, name="Stickers", kind="bowling"):
    examples = [(face, picture(seed + number, (64, 64))) for number, face in enumerate(faces)]
    return store.dice_sets.teach(name, kind, examples, CorrectedPhoto.of(picture(seed), seen("Pb")))


def test_a_set_is_taught_added_to_and_forgotten(store):
    teach(store, 10, "pin", "blank")
    first = store.dice_sets.find("Stickers", "bowling")
    assert teach(store, 20, "pin", name=" stickers") == "Stickers"
    (taught,) = store.dice_sets.all()
    assert (taught.counts, taught.photos, taught.stamp != first.stamp) == ({"pin": 2, "blank": 1}, 2, True)
    face, crop = store.dice_sets.examples("Stickers")[-1]
    assert (face, np.array_equal(crop, picture(20, (64, 64)))) == ("pin", True)
    assert store.dice_sets.all("letters") == []
    store.dice_sets.forget("Stickers")
    assert (store.dice_sets.all(), store.dice_sets.examples("Stickers"), store.dice_sets.photo_count()) == ([], [], 0)


def test_teaching_a_photo_again_replaces_what_it_taught(store):
    teach(store, 10, "pin", "pin")
    teach(store, 10, "pin", "blank")
    (taught,) = store.dice_sets.all()
    assert (taught.counts, taught.photos) == ({"pin": 1, "blank": 1}, 1)


def test_a_set_holds_one_kind_of_dice(store):
    teach(store, 10, "pin")
    with pytest.raises(BadName, match="another kind"):
        teach(store, 20, "A", kind="letters")
    with pytest.raises(ValueError, match="no face 'A'"):
        teach(store, 20, "A")


def test_the_oldest_examples_and_photos_make_room(store, monkeypatch):
    monkeypatch.setattr(dice_sets, "EXAMPLES_OF_A_FACE", 2)
    newest = CorrectedPhoto.of(picture(20), seen("Pb"))
    monkeypatch.setattr(dice_sets, "CORRECTED_BUDGET_BYTES", len(newest.jpeg) + 10)
    teach(store, 10, "pin", "blank")
    teach(store, 20, "blank", "blank")
    assert [face for face, _ in store.dice_sets.examples("Stickers")] == ["pin", "blank", "blank"]
    assert list(store.dice_sets.photos()) == [newest]
    store.dice_sets.delete_photos()
    assert (store.dice_sets.photo_count(), len(store.dice_sets.examples("Stickers"))) == (0, 3)


def test_a_mirror_image_is_kept_the_right_way_round():
    pixels = np.zeros((100, 200, 3), np.uint8)
    pixels[:, :100] = 255
    photo = CorrectedPhoto.of(pixels, Reading("letters", (Die("R", 50, 50, 20),), mirrored=True))
    assert photo.labels == (Label("R", 0.75, 0.5, 0.1, 0.2),)
    assert Image.open(io.BytesIO(photo.jpeg)).getpixel((150, 50)) == (255, 255, 255)


def test_corrected_photos_export_as_a_yolo_data_set():
    dice = (Die("pin", 40, 60, 32), Die("strike", 156, 30, 24), Die("other", 9, 9, 9))
    photo = CorrectedPhoto.of(picture(), Reading("bowling", dice))
    archive = ZipFile(io.BytesIO(yolo_zip([photo, replace(photo, labels=())])))
    assert archive.namelist() == ["data.yaml", f"images/{photo.digest}.jpg", f"labels/{photo.digest}.txt"]
    assert archive.read(f"labels/{photo.digest}.txt").decode().splitlines() == [
        "27 0.250000 0.500000 0.200000 0.266667",
        "29 0.950000 0.250000 0.100000 0.200000",
    ]
    names = archive.read("data.yaml").decode().splitlines()[3:]
    assert [names[n].strip() for n in (0, 13, 26, 27, -1)] == ['0: "A"', '13: "N"', '26: "Qu"', '27: "pin"', '36: "6"']
