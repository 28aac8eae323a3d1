"""From uploaded photos to the pad, through the real reader."""

from playwright.sync_api import expect

from tests.browser.clicking import button, move, name_players, prompt, upload
from tests.dicecam.web.visiting import start_bowling, start_spelling
from tests.serving import ROOT

SAMPLES = ROOT / "sample_images"


def test_the_rulebooks_game_as_sixteen_photos(host):
    photos = sorted((SAMPLES / "bowling").glob("roll-*.jpg"))
    assert len(photos) == 16
    name_players(host, "Ann")
    button(host, "Start the game", exact=False).click()
    expect(prompt(host)).to_contain_text("Ann: roll 10 dice")
    upload(host, *photos)
    for photo in photos:
        expect(host.get_by_text(photo.name)).to_be_visible()
        move(host, host.locator('[class*="st-key-move-photo-"] button').first)
    expect(host.locator(".running")).to_have_text(["20", "39", "48", "75", "95", "115", "140", "158", "166", "196"])

    host.locator("button.frame").first.click()
    kept = host.get_by_role("dialog").locator("img")
    expect(kept).to_have_count(2)
    expect(kept.first).to_have_js_property("naturalWidth", 1024)


def test_a_crossword_gives_its_score_and_a_tap_changes_a_die(server, open_page):
    with server.store() as store:
        start_spelling(store)
    host = open_page(server.host_url)
    upload(host, SAMPLES / "letters" / "crossword-01.jpg")
    # COMET, TABLE and NEEDS make 15 each, CAKE and OBEY 8 each, and three dice are left over.
    expect(button(host, "Score 58")).to_be_visible()

    host.get_by_role("button", name="Die: K").click()
    button(host, "G").click()
    expect(host.locator(".term", has_text="CAGE")).to_be_visible()
    host.get_by_role("button", name="Die: Y").click()
    button(host, "Not a die").click()
    expect(host.locator(".term", has_text="OBEY")).to_have_count(0)

    button(host, "Discard the photo").click()
    upload(host, SAMPLES / "letters" / "crossword-01.jpg")
    move(host, button(host, "Score 58"))
    expect(host.locator(".pad .total")).to_have_text("58")
    expect(host.locator(".pad .round").first).to_contain_text("COMET 15")


def test_a_snap_from_the_webcam_and_a_die_added_by_a_tap(server, open_page, tmp_path):
    with server.store() as store:
        start_bowling(store)
    camera = tmp_path / "table.mjpeg"
    camera.write_bytes((SAMPLES / "bowling" / "roll-01.jpg").read_bytes() * 2)
    host = open_page(server.host_url, camera=camera)
    host.get_by_text("Snap with this computer's camera").click()
    host.wait_for_function("document.querySelector('video')?.currentTime > 0")
    button(host, "Take Photo").click()
    expect(button(host, "8 down", exact=False)).to_be_visible()

    host.locator("svg:has(image)").click(position={"x": 30, "y": 20})
    button(host, "Pin").click()
    expect(host.get_by_text("Found 11 dice")).to_be_visible()
