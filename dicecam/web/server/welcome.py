"""What the host sees when the server is ready."""

from __future__ import annotations

import sys
import threading
import webbrowser
from contextlib import suppress

import segno

from dicecam.services import Services
from dicecam.web.server.routes import HOST_PATH


def welcome(here: Services, open_browser: bool) -> None:
    link = f"{here.network.url()}{HOST_PATH}?key={here.access.host_key}"
    print(f"dicecam is running. Press Ctrl+C to stop it; every game is kept in {here.data}\n")
    print(f"  Host (keep it to yourself): {link}")
    guest_urls = here.network.guest_urls()
    for url in guest_urls:
        print(f"  Phones and TVs:             {url}")
    if here.network.lan and not guest_urls:
        print("  This computer is on no network, so no phone can reach it yet.")
    print(f"  PIN to score:               {here.access.pin}\n")
    if guest_urls and sys.stdout.isatty():
        with suppress(UnicodeEncodeError):  # the Share page has the code too
            segno.make_qr(guest_urls[0]).terminal(compact=True)
    sys.stdout.flush()
    if open_browser:
        # Opening a browser may not return until it closes.
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
