"""The time that moves are stamped with."""

from __future__ import annotations

import math
import sys
import time
from collections.abc import Callable

BREAK_SECONDS = 6 * 3600
"""So long without a move ends a night. Midnight does not."""
_DRIFT_SECONDS = 1.0


def uptime() -> float:
    """Seconds that nobody can set, which go on while the computer sleeps. `time.monotonic` does on Windows only."""
    if sys.platform == "linux":
        return time.clock_gettime(time.CLOCK_BOOTTIME)
    if sys.platform == "darwin":
        return time.clock_gettime(time.CLOCK_MONOTONIC)
    return time.monotonic()


class SteadyClock:
    """Seconds since 1970, which do not jump when the computer's clock does: it is followed only between nights."""

    def __init__(self, last_move: Callable[[], float]) -> None:
        self._last_move = last_move
        now, latest = time.time(), last_move()
        # The clock was put back while the app was closed. A move much further ahead had the wrong time itself.
        self._offset = (latest if now < latest < now + BREAK_SECONDS else now) - uptime()
        self._steady_until = -math.inf

    def __call__(self) -> float:
        now, wall = self._offset + uptime(), time.time()
        if abs(wall - now) > _DRIFT_SECONDS and now > self._steady_until:
            latest = self._last_move()
            if abs(now - latest) < BREAK_SECONDS:
                self._steady_until = latest + BREAK_SECONDS
            else:
                self._offset, self._steady_until = wall - uptime(), -math.inf
                return wall
        return now
