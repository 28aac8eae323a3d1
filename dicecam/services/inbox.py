"""Photos that a phone has posted and its page has not yet collected."""

from __future__ import annotations

import secrets
import threading

MOST_WAITING = 8


class Inbox:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._photos: dict[str, bytes] = {}

    def put(self, photo: bytes) -> str:
        """Return the ticket that collects the photo. The oldest uncollected one gives way."""
        ticket = secrets.token_urlsafe(12)
        with self._lock:
            self._photos[ticket] = photo
            if len(self._photos) > MOST_WAITING:
                del self._photos[next(iter(self._photos))]
        return ticket

    def take(self, ticket: str) -> bytes | None:
        with self._lock:
            return self._photos.pop(ticket, None)
