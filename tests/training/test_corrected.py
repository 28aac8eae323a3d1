import numpy as np
import pytest
from PIL import Image

from training.corrected import DatasetError, load_corrected


def dataset(folder, labels, description="train: images\nnames: [blank, pin]", images="images"):
    for part in (images, images.replace("images", "labels")):
        (folder / part).mkdir(parents=True)
    Image.fromarray(np.zeros((400, 800, 3), np.uint8)).save(folder / images / "a.jpg")
    (folder / images.replace("images", "labels") / "a.txt").write_text(labels)
    (folder / "data.yaml").write_text(description)
    return folder


def test_corrected_photos_are_brought_to_the_size_of_rendered_dice(tmp_path):
    (scene,) = load_corrected(dataset(tmp_path, "1 0.25 0.5 0.14 0.28\n"))
    (die,) = scene.dice
    assert scene.pixels.shape == (200, 400, 3)
    assert (die.face, die.x, die.y, die.size) == ("pin", pytest.approx(100), pytest.approx(100), pytest.approx(56))


@pytest.mark.parametrize(
    ("description", "images", "faces"),
    [
        ("train: images\nnames:\n  0: N\n  1: Y", "images", ["N", "Y"]),
        ("train: images\nnames: {1: 6, 0: qu}", "images", ["Qu", "6"]),
        ("path: /nowhere/dice\ntrain: images/train\nnames: [Pin, Blank]", "images/train", ["pin", "blank"]),
        ("train: ../train/images\nnc: 2\nnames: ['b', 'a']", "train/images", ["B", "A"]),
    ],
    ids=["yes and no", "a mapping", "Ultralytics", "Roboflow"],
)
def test_classes_are_placed_by_name_in_any_usual_layout(tmp_path, description, images, faces):
    dataset(tmp_path, "0 0.2 0.5 0.1 0.2\n1 0.6 0.5 0.1 0.2\n", description, images)
    for source in (tmp_path, tmp_path / "data.yaml"):
        assert [die.face for die in load_corrected(source)[0].dice] == faces


def test_every_class_that_cannot_be_placed_is_named(tmp_path):
    with pytest.raises(DatasetError, match="no face of a die: cup, hand"):
        load_corrected(dataset(tmp_path, "", "names: [pin, cup, hand]"))


@pytest.mark.parametrize("labels", ["99 0.5 0.5 0.1 0.1", "0 0.5 0.5", "pin 0.5 0.5 0.1 0.1"])
def test_a_bad_label_file_is_named(tmp_path, labels):
    with pytest.raises(DatasetError, match=r"a\.txt"):
        load_corrected(dataset(tmp_path, labels))


@pytest.mark.parametrize("description", ["names: [", "train: images", "train: elsewhere\nnames: [pin]"])
def test_a_bad_description_is_named(tmp_path, description):
    with pytest.raises(DatasetError, match=r"data\.yaml"):
        load_corrected(dataset(tmp_path, "0 0.5 0.5 0.1 0.1", description))
