"""A real server and a real Chromium. Set DICECAM_CHROMIUM if the browser is not on the PATH."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.serving import LAPTOP, PATIENCE, Server

BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
"""The first is the same engine without a window's own pages, which cost more than most tests."""
QUIET_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
]

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture
def serve(tmp_path):
    """Start `dicecam` with further arguments. Every call uses the same data folder, `tmp_path / "data"`."""
    servers = []

    def start(*arguments, **options):
        servers.append(Server(tmp_path / "data", *arguments, **options))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()
    for server in servers:
        assert "Traceback" not in server.output


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture(scope="package")
def launch_chromium():
    """One browser for each set of flags, started when it is first asked for."""
    names = (os.environ.get("DICECAM_CHROMIUM", ""), *BROWSERS)
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        browsers = {}

        def launch(*flags):
            if flags not in browsers:
                browsers[flags] = playwright.chromium.launch(executable_path=program, args=[*QUIET_FLAGS, *flags])
            return browsers[flags]

        yield launch
        for browser in browsers.values():
            browser.close()


@pytest.fixture
def open_page(launch_chromium):
    """Open an address on a device of its own, with its own cookies. `camera` is a video for its webcam to show."""
    devices, errors = [], []

    def open_(url, size=LAPTOP, camera=None, script=None):
        flags = ("--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream")
        browser = (
            launch_chromium(*flags, f"--use-file-for-fake-video-capture={camera}") if camera else launch_chromium()
        )
        # Drawn without a GPU, animations take a third of a test's time.
        devices.append(browser.new_context(**{"reduced_motion": "reduce"} | size, ignore_https_errors=True))
        page = devices[-1].new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", errors.append)
        if script:
            page.add_init_script(script)
        page.goto(url)
        return page

    yield open_
    for device in devices:
        device.close()
    assert not errors


@pytest.fixture
def host(server, open_page):
    return open_page(server.host_url)
