import subprocess
from dataclasses import replace
from string import ascii_uppercase

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from vision import tesseract
from vision.reading import OTHER, Die, Guess, Reading

needs_tesseract = pytest.mark.skipif(not tesseract.available(), reason="the tesseract program is not installed")


def dice_showing(faces, body=(235, 230, 215), ink=(20, 20, 40)):
    """A row of flat dice, each turned further, and a reading that says where they lie but calls every one a sure X."""
    table = Image.new("RGB", (100 * len(faces), 100), (60, 110, 70))
    dice = []
    for place, face in enumerate(faces):
        top = Image.new("RGBA", (64, 64), body)
        ImageDraw.Draw(top).text((32, 32), face, ink, ImageFont.load_default(42), anchor="mm", stroke_width=1)
        top = top.rotate(-55 * place, Image.Resampling.BICUBIC, expand=True)
        table.paste(top, (100 * place + 50 - top.width // 2, 50 - top.height // 2), top)
        dice.append(Die("X", 100 * place + 50, 50, 64, 0.99, up=55 * place % 360))
    return np.array(table), Reading("letters", tuple(dice))


def faces(reading):
    return [die.face for die in reading.dice]


def in_doubt(reading, index, face, *rivals):
    dice = list(reading.dice)
    runners_up = tuple(Guess(rival, 0.2) for rival in rivals)
    dice[index] = replace(dice[index], face=face, confidence=0.5, doubtful=True, runners_up=runners_up)
    return replace(reading, dice=tuple(dice))


@pytest.fixture
def runs(monkeypatch):
    """The commands that read a picture."""
    commands = []

    class Watched(subprocess.Popen):
        def __init__(self, command, *args, **options):
            commands.extend([command] * ("--psm" in command))
            super().__init__(command, *args, **options)

    monkeypatch.setattr(subprocess, "Popen", Watched)
    return commands


@pytest.fixture
def not_installed(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("PROGRAMFILES", raising=False)


@needs_tesseract
def test_it_reads_the_alphabet_at_any_turn_in_one_run(runs):
    truth = [*ascii_uppercase, "Qu"]
    read = tesseract.read_letters(*dice_showing(truth))
    assert sum(seen == face for seen, face in zip(faces(read), truth, strict=True)) >= 25
    assert len(runs) == 1


@needs_tesseract
def test_light_letters_on_dark_dice():
    assert faces(tesseract.read_letters(*dice_showing("GRAB", (25, 20, 20), (220, 180, 70)))) == list("GRAB")


@needs_tesseract
def test_a_mirrored_picture():
    pixels, reading = dice_showing("GRAB")
    dice = tuple(replace(die, x=399 - die.x, up=-die.up % 360) for die in reading.dice)
    read = tesseract.read_letters(pixels[:, ::-1], Reading("letters", dice, mirrored=True))
    assert faces(read) == list("GRAB")


@needs_tesseract
def test_a_bare_face_is_not_filled_in_from_the_network():
    read = tesseract.read_letters(*dice_showing("A B"))
    assert [(die.face, die.doubtful) for die in read.dice] == [("A", False), (OTHER, True), ("B", False)]


@needs_tesseract
def test_it_only_adds_a_choice_to_a_doubtful_letter(runs):
    pixels, reading = dice_showing("GRAB")
    reading = in_doubt(in_doubt(in_doubt(reading, 0, "C", "O", "G"), 1, "P", "F"), 3, "B", "R")
    g, r, a, b = tesseract.second_opinion(pixels, reading).dice
    assert (g.face, g.doubtful, g.tesseract, [guess.face for guess in g.runners_up]) == ("C", True, "G", ["G", "O"])
    assert (r.face, r.doubtful, r.tesseract, [guess.face for guess in r.runners_up]) == ("P", True, "R", ["R", "F"])
    assert (a, b) == (reading.dice[2], replace(reading.dice[3], tesseract="B"))
    assert len(runs) == 1


def test_it_is_not_run_where_it_cannot_help(runs):
    pixels, reading = dice_showing("AB")
    pips = Reading("pips", (Die("6", 50, 50, 64, 0.5, doubtful=True),))
    assert tesseract.second_opinion(pixels, reading) == reading
    twins = in_doubt(reading, 0, "M", "W")
    assert tesseract.second_opinion(pixels, pips) == pips
    assert tesseract.second_opinion(pixels, twins) == twins
    assert not runs


def test_without_the_program(not_installed):
    pixels, reading = dice_showing("AB")
    reading = in_doubt(reading, 0, "R", "A")
    assert not tesseract.available()
    assert tesseract.second_opinion(pixels, reading) == reading
    with pytest.raises(tesseract.TesseractError, match="not installed"):
        tesseract.read_letters(pixels, reading)


@needs_tesseract
def test_without_its_english_data(monkeypatch, tmp_path):
    monkeypatch.setenv("TESSDATA_PREFIX", str(tmp_path))
    pixels, reading = dice_showing("AB")
    reading = in_doubt(reading, 0, "R", "A")
    assert tesseract.second_opinion(pixels, reading) == reading
    with pytest.raises(tesseract.TesseractError, match="Tesseract failed"):
        tesseract.read_letters(pixels, reading)
