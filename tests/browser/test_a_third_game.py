"""Pig lives in tests/pig.py alone. Only this server imports it."""

from PIL import Image
from playwright.sync_api import expect

from tests.browser.clicking import button, choose, move, name_players, prompt, upload
from tests.serving import ROOT, TV, free_port

WITH_PIG = "import sys, tests.pig; from dicecam.cli import main; main(sys.argv[1:])"


def a_four(file):
    """A sample photo of ordinary dice, cut down to one die."""
    Image.open(ROOT / "sample_images" / "pips" / "roll-01.jpg").crop((560, 400, 960, 720)).save(file)
    return file


def test_pig_is_played_shown_and_kept_like_any_game(serve, open_page, tmp_path):
    port = free_port()
    server = serve(port=port, command=["-c", WITH_PIG, "--no-browser", "--port", port, "--data", tmp_path / "data"])
    host = open_page(server.host_url)
    choose(host, "Pig")
    host.get_by_role("spinbutton", name="Play to").fill("10")
    name_players(host, "Ann", "Bob")
    button(host, "Start the game", exact=False).click()
    expect(prompt(host)).to_contain_text("Ann: roll 1 die")

    upload(host, a_four(tmp_path / "four.png"))
    expect(prompt(host)).to_contain_text("4 at stake")
    move(host, button(host, "Hold 4"))
    choose(host, "By hand")
    move(host, button(host, "1"))
    expect(prompt(host)).to_contain_text("Ann: roll")
    move(host, button(host, "Undo", exact=False).first)
    for label in ("6", "4", "Hold 10"):
        move(host, button(host, label))
    expect(prompt(host)).to_contain_text("Bob wins with 10")
    expect(host.locator(".pad .total")).to_have_text(["4", "10"])
    button(host, "Ann, turn 1", exact=False).click()
    expect(host.get_by_role("dialog").locator("img")).to_be_visible()

    tv = open_page(f"{server.url}/tv", TV)
    expect(tv.get_by_text("wins with 10").first).to_be_attached()
    expect(tv.locator(".pad .total")).to_have_text(["4", "10"])
    tv.close()

    host.goto(f"{server.url}/settings")
    with host.expect_download() as download:
        button(host, "Download a backup", exact=False).click()
    host.get_by_label("Restore a backup").locator("input").set_input_files(download.value.path())
    button(host, "Replace everything", exact=False).click()
    expect(host.get_by_text("The backup is restored")).to_be_visible()
    host.goto(f"{server.url}/history?view=Games")
    expect(host.locator(".result")).to_contain_text(["Pig"])
    expect(host.locator(".result .term")).to_have_text(["★ Bob 10", "Ann 4"])
    choose(host, "Players")
    expect(host.get_by_text("Pig to 10")).to_be_visible()
