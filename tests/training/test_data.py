import numpy as np
import pytest
from PIL import Image

from training import shelf
from training.corrected import DataSetError, load_corrected
from training.evaluate import tally
from training.render.artwork import TRAINING
from training.render.scenes import training_scene
from vision.reading import Die, Reading


def test_a_shard_keeps_its_labels_and_is_rendered_once(tmp_path, monkeypatch):
    monkeypatch.setattr(shelf, "SHARD", 3)
    shelf.render_shard(tmp_path, 1)
    monkeypatch.delattr(shelf, "training_scene")
    shelf.render_shard(tmp_path, 1)
    stored = shelf.load_shards(tmp_path.glob("*.zip"))
    assert [scene.dice for scene in stored] == [training_scene(seed, TRAINING).dice for seed in (3, 4, 5)]


def data_set(folder, labels):
    for part in ("images", "labels"):
        (folder / part).mkdir()
    Image.fromarray(np.zeros((400, 800, 3), np.uint8)).save(folder / "images/a.jpg")
    (folder / "labels/a.txt").write_text(labels)
    return folder


def test_corrected_photos_are_brought_to_the_size_of_rendered_dice(tmp_path):
    (scene,) = load_corrected(data_set(tmp_path, "27 0.25 0.5 0.14 0.28\n"))
    (die,) = scene.dice
    assert scene.pixels.shape == (200, 400, 3)
    assert (die.face, die.x, die.y, die.size) == ("pin", pytest.approx(100), pytest.approx(100), pytest.approx(56))


@pytest.mark.parametrize("labels", ["99 0.5 0.5 0.1 0.1", "0 0.5 0.5", "pin 0.5 0.5 0.1 0.1"])
def test_a_bad_label_file_is_named(tmp_path, labels):
    with pytest.raises(DataSetError, match=r"a\.txt"):
        load_corrected(data_set(tmp_path, labels))


@pytest.mark.parametrize(
    ("dice", "column"),
    [
        ([Die("1", 10, 10, 20)], "Exact"),
        ([Die("1", 10, 10, 20, doubtful=True)], "Needlessly flagged"),
        ([Die("2", 10, 10, 20)], "Silently wrong"),
        ([Die("1", 50, 10, 20)], "Silently wrong"),
        ([Die("1", 10, 10, 20), Die("1", 50, 10, 20)], "Silently wrong"),
    ],
)
def test_tally(dice, column):
    counts = tally(Reading("pips", tuple(dice)), [Die("1", 11, 9, 20)])
    assert counts[column] == 1
    assert counts["Exact"] + counts["Silently wrong"] == 1
