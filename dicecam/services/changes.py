"""Tells every open page when there is something new to show, so that no page has to poll."""

from __future__ import annotations

import asyncio
import secrets
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from functools import partial

from dicecam.store.errors import StoreError

LOOK_EVERY = 0.1
"""Seconds. One task looks at the store on behalf of all pages."""


class Changes:
    def __init__(self, store_revision: Callable[[], int]) -> None:
        self._store_revision = store_revision
        self._lock = threading.Lock()
        self._start = secrets.token_hex(4)
        self._count = 0
        self._revision: int | None = None
        self._pushed = f"{self._start}.0"
        self._changed = asyncio.Event()
        self._wake: Callable[[], object] = lambda: None

    def mark(self) -> str:
        """START.COUNT: the count rises with every change, and the start differs after a restart."""
        with self._lock:
            try:
                revision = self._store_revision()
            except StoreError:
                revision = None  # a change like any other: the pages rerun, and say what is wrong
            if revision != self._revision:
                self._revision = revision
                self._count += 1
            return f"{self._start}.{self._count}"

    def announce(self) -> None:
        """Refresh every page at once, whether or not the store has changed. Any thread may call this."""
        with self._lock:
            self._count += 1
        with suppress(RuntimeError):  # The server has stopped.
            self._wake()

    async def watch(self) -> None:
        """Run for the life of the server."""
        announced = asyncio.Event()
        self._wake = partial(asyncio.get_running_loop().call_soon_threadsafe, announced.set)
        while True:
            announced.clear()
            if (mark := await asyncio.to_thread(self.mark)) != self._pushed:
                self._pushed = mark
                changed, self._changed = self._changed, asyncio.Event()
                changed.set()
            with suppress(TimeoutError):
                async with asyncio.timeout(LOOK_EVERY):
                    await announced.wait()

    async def marks(self, heartbeat: float | None = None) -> AsyncIterator[str]:
        """The present mark, and then each new one; or the same again after `heartbeat` seconds without."""
        while True:
            changed = self._changed
            yield self._pushed
            with suppress(TimeoutError):
                async with asyncio.timeout(heartbeat):
                    await changed.wait()
