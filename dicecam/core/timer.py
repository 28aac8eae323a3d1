"""The sand timer. It holds times rather than counting, so every screen and a restarted app agree on it."""

from __future__ import annotations

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Timer:
    seconds: float
    """Its full length."""
    deadline: float
    """When it runs out, in seconds since 1970. A pause puts this off when it ends."""
    paused_at: float | None = None

    @property
    def paused(self) -> bool:
        return self.paused_at is not None

    def left(self, now: float) -> float:
        return min(max(self.deadline - (now if self.paused_at is None else self.paused_at), 0), self.seconds)

    def has_rung(self, now: float) -> bool:
        """The buzzer ends the minute, not the turn."""
        return self.left(now) == 0

    def pause(self, now: float) -> Timer:
        return replace(self, paused_at=now)

    def resume(self, now: float) -> Timer:
        return Timer(self.seconds, now + self.left(now))
