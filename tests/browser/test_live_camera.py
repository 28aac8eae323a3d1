"""Hands-free play in a real browser, whose webcam shows the rendered demo videos, through the real reader."""

import json

import cv2
import pytest
from playwright.sync_api import expect

from tests.browser.clicking import button, choose
from tests.dicecam.ui.visiting import start_bowling, start_spelling
from tests.serving import PHONE, ROOT

CLIPS = ROOT / "sample_images" / "clips"
TRUTH = json.loads((CLIPS / "truth.json").read_text(encoding="utf-8"))
WEBCAM_FPS = 30

# A camera whose picture is a blank canvas, and which can be made to fail.
FAULTY_CAMERA = """
window.fault = %s;
navigator.mediaDevices.getUserMedia = async () => {
  if (window.fault) throw new DOMException("", window.fault);
  const canvas = Object.assign(document.createElement("canvas"), { width: 640, height: 360 });
  const pen = canvas.getContext("2d");
  pen.fillStyle = "#101010";
  setInterval(() => pen.fillRect(0, 0, 640, 360), 100);
  return (window.stream = canvas.captureStream());
};
"""


def as_webcam(clip, folder, *, rests=2.0, ending=10):
    """The clip as Chromium's fake camera takes it. Every rest is drawn out, so that a busy machine misses none."""
    video, path = cv2.VideoCapture(str(CLIPS / clip)), folder / "camera.mjpeg"
    with path.open("wb") as file:
        before, still = None, -5
        while (picture := video.read()[1]) is not None:
            small = cv2.resize(picture, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
            still = still + 1 if before is None or cv2.absdiff(small, before).max() < 20 else 0
            jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 70])[1].tobytes()
            held = 2 * rests if before is None else rests if still == 2 else 0.1 if still < 2 else 0
            file.write(jpeg * round(held * WEBCAM_FPS))
            before = small
        file.write(jpeg * ending * WEBCAM_FPS)
    return path


def go_live(open_page, server, start, **device):
    with server.store() as store:
        game = start(store)
    page = open_page(server.host_url, **device)
    choose(page, "Live camera")
    return page, game


def status(page):
    return page.locator(".live .status")


def test_frames_fill_with_no_click(server, open_page, tmp_path):
    page, game = go_live(open_page, server, start_bowling, camera=as_webcam("bowling.mp4", tmp_path))
    for frame, total in enumerate(("20", "39", "48")):
        expect(page.locator(".running").nth(frame)).to_have_text(total)
    expect(page.locator(".live .setup")).to_have_text("The set-up looks good.")
    button(page, "Pause camera").click()
    expect(status(page)).to_contain_text("Paused")
    with server.store() as store:
        assert list(store.games.get(game.id).seats[0].pad.rolls) == TRUTH["bowling.mp4"]["rolls"]

    button(page, "Undo Ann: 1 down", exact=False).click()
    expect(page.locator(".running").nth(2)).to_have_text("")
    button(page, "Resume camera").click()
    expect(status(page)).to_contain_text("Ann: roll 2 dice.")


def test_a_word_turn_with_a_respill_is_scored(server, open_page, tmp_path):
    page, game = go_live(open_page, server, start_spelling, camera=as_webcam("letters.mp4", tmp_path))
    expect(button(page, "Re-spill (2 left)", exact=False)).to_be_visible()
    expect(page.locator(".live .words")).to_contain_text("COMET 15")
    expect(button(page, "Re-spill (1 left)", exact=False)).to_be_visible()
    # COMET and MAPLE make 15 each, FISH and BIRD 8 each, and five dice are left over.
    expect(page.locator(".live .words")).to_contain_text("41 so far")
    button(page, "Done: check the words").click()
    button(page, "Score 41").click()
    expect(status(page)).to_contain_text("Ann: spill 22 dice.")
    with server.store() as store:
        (turn,) = store.games.get(game.id).seats[0].turns
    assert (list(turn.layout.accepted), len(turn.spills)) == (TRUTH["letters.mp4"]["words"], 2)


def test_with_no_camera_the_demo_plays_in_a_game_of_its_own(server, open_page):
    page, game = go_live(open_page, server, start_bowling, size=PHONE, script=FAULTY_CAMERA % '"NotFoundError"')
    expect(status(page)).to_contain_text("No camera was found")
    button(page, "Play the demo").click()
    expect(page.get_by_text("Rendered demo video")).to_be_visible()
    expect(page.locator(".running").first).to_have_text("20")
    with server.store() as store:
        assert store.games.get(game.id).version == 1


def test_camera_faults_are_named_and_recovered_from(server, open_page):
    page, _ = go_live(open_page, server, start_bowling, script=FAULTY_CAMERA % '"NotAllowedError"')
    expect(status(page)).to_contain_text("The camera was refused")
    page.evaluate("window.fault = 'NotReadableError'")
    button(page, "Try again").click()
    expect(status(page)).to_contain_text("Another program is using the camera")
    page.evaluate("window.fault = null")
    expect(status(page)).to_contain_text("Ann: roll 10 dice.")
    expect(page.locator(".live .setup")).to_contain_text("too dark")

    page.evaluate("window.fault = 'NotFoundError'; stream.getTracks()[0].dispatchEvent(new Event('ended'))")
    expect(status(page)).to_contain_text("unplugged")
    page.evaluate("window.fault = null")
    expect(status(page)).to_contain_text("Ann: roll 10 dice.")

    button(page, "Play area").click()
    picture = page.locator(".live canvas")
    box = picture.bounding_box()
    with page.expect_request(lambda request: "area=" in request.url and "area=0%2C0" not in request.url) as sent:
        picture.drag_to(
            picture,
            source_position={"x": box["width"] / 2, "y": 10},
            target_position={"x": box["width"] - 10, "y": box["height"] - 10},
        )
    assert float(sent.value.url.partition("area=")[2].partition("%2C")[0]) == pytest.approx(0.5, abs=0.01)

    choose(page, "By hand")
    page.wait_for_function("stream.getTracks()[0].readyState === 'ended'")
