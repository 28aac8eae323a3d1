"""Whether every screen catches up by itself after the server is killed: `python -m benchmarks.restarts`.

A host's page, a scorer's and the scoreboard stay open in Chromium, untouched, through ten outages of 1 to 60 seconds.
Each has to say that it is cut off, and then to show a roll that is made as soon as the server is back.
"""

from __future__ import annotations

import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import Locator, expect, sync_playwright

from benchmarks.viewers import chromium, serving
from dicecam.games import REGISTRY
from dicecam.games.bowling.events import BowlingStarted, Rolled
from dicecam.services import KEYS_FILE
from dicecam.services.access import Access
from dicecam.store import Store

OUTAGES = (1, 2, 3, 5, 8, 13, 20, 30, 45, 60)
PATIENCE_MS = 60_000


def appears(part: Locator) -> bool:
    try:
        expect(part).to_be_visible(timeout=PATIENCE_MS)
    except AssertionError:
        return False
    return True


def measure(data: Path) -> Counter[str]:
    """How many times each screen did both."""
    recovered = Counter[str]()
    with Store(REGISTRY, data) as store, sync_playwright() as playwright, ExitStack() as server:
        game = store.games.start(BowlingStarted(store.players.ids(["Ann"])))
        port, _ = server.enter_context(serving(data))
        access = Access(data / KEYS_FILE)
        browser = playwright.chromium.launch(executable_path=chromium(), args=["--disable-gpu"])
        paths = {"host": f"host?key={access.host_key}", "scorer": f"scorer?key={access.scorer_key}", "scoreboard": "tv"}
        pages = {screen: browser.new_page() for screen in paths}
        for screen, page in pages.items():
            page.goto(f"http://127.0.0.1:{port}/{paths[screen]}", timeout=PATIENCE_MS)
            appears(page.locator(".prompt"))
        for outage in OUTAGES:
            server.close()
            killed = time.monotonic()
            said_so = {screen: appears(page.locator("#cut-off")) for screen, page in pages.items()}
            time.sleep(max(killed + outage - time.monotonic(), 0))
            server.enter_context(serving(data, port))
            back = time.monotonic()
            game = store.games.play(game, Rolled(game.seats[0].player, 1))
            for screen, page in pages.items():
                current = page.locator("body:has(#cut-off[hidden]) .prompt", has_text=game.type.stage(game))
                caught_up = appears(current)
                recovered[screen] += caught_up and said_so[screen]
                if not (caught_up and said_so[screen]):
                    print(f"{screen}: said so {said_so[screen]}, caught up {caught_up}")
            print(f"{outage:2} s away: all three checked {time.monotonic() - back:.1f} s after it was back", flush=True)
    return recovered


def main() -> None:
    with tempfile.TemporaryDirectory() as data:
        recovered = measure(Path(data))
    for screen, times in recovered.items():
        print(f"{screen}: {times} of {len(OUTAGES)}")
    sys.exit(min(recovered.values()) < len(OUTAGES))


if __name__ == "__main__":
    main()
