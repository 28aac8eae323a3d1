from collections import Counter
from zipfile import ZipFile

from playwright.sync_api import expect

from tests.serving import ROOT
from vision.reading import ALL_FACES


def test_a_set_is_taught_from_a_corrected_photo_and_exported(server, host):
    host.get_by_role("link", name="Dice").click()
    host.get_by_label("Name of the set").fill("Stickers")
    host.locator(".st-key-card-teaching input[type=file]").set_input_files(ROOT / "sample_images/bowling/roll-01.jpg")
    host.get_by_role("button", name="Die: blank").first.press("Enter")
    host.get_by_role("button", name="X", exact=True).click()
    expect(host.get_by_text("strike \N{MULTIPLICATION SIGN}1")).to_be_visible()
    host.get_by_role("button", name="The marks are right").click()
    with host.expect_download() as download:
        host.get_by_role("button", name="Export all").click()

    with server.store() as store:
        counts = store.dice_sets.find("Stickers", "bowling").counts
    assert (counts["strike"], sum(counts.values())) == (1, 10)
    with ZipFile(download.value.path()) as archive:
        (labels,) = (archive.read(name) for name in archive.namelist() if name.startswith("labels/"))
    assert Counter(ALL_FACES[int(line.split()[0])] for line in labels.decode().splitlines()) == counts
