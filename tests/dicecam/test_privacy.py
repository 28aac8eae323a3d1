"""dicecam writes nothing outside its data folder."""

import os
import subprocess
import sys
from urllib.request import urlopen

import pytest

from tests.serving import PATIENCE, ROOT, Server


@pytest.fixture
def empty_home(tmp_path):
    """An environment as at home: libraries hold their telemetry back where they see CI or a switch of their own."""
    home = tmp_path / "home"
    home.mkdir()
    kept = {name: os.environ[name] for name in ("PATH", "PYTHONPATH", "SYSTEMROOT") if name in os.environ}
    yield kept | dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP"), str(home))
    assert list(home.rglob("*")) == []


def test_reading_a_photo(empty_home):
    command = [sys.executable, "-m", "dicecam", "read", "sample_images/letters/crossword-01.jpg", "--dice", "letters"]
    subprocess.run(command, cwd=ROOT, env=empty_home, check=True, capture_output=True)


def test_serving(empty_home, tmp_path):
    server = Server(tmp_path / "data", environment=empty_home)
    try:
        with urlopen(server.url, timeout=PATIENCE) as page:
            assert page.status == 200
    finally:
        server.stop()
