"""Who may do what. A browser's role is decided by the key in its cookie, never by its address."""

from __future__ import annotations

import hmac
import json
import os
import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from enum import IntEnum
from pathlib import Path

PIN_DIGITS = 6
TRIES_BEFORE_WAIT = 5
WAIT_SECONDS = 60
TRIES_BEFORE_LOCK = 30
"""Wrong PINs from all devices together, after which only a new PIN lets anyone in."""


class Role(IntEnum):
    """Each role may do all that the lower ones may."""

    GUEST = 0
    SCORER = 1
    HOST = 2


class PinError(Exception):
    """The PIN was refused. The message is for the guest."""


def _new_key() -> str:
    return secrets.token_urlsafe(24)


def _new_pin() -> str:
    return f"{secrets.randbelow(10**PIN_DIGITS):0{PIN_DIGITS}d}"


def _same(offered: str, secret: str) -> bool:
    return hmac.compare_digest(offered.encode(errors="replace"), secret.encode())


@dataclass(frozen=True)
class _Keys:
    host: str
    scorer: str
    pin: str
    version: int = 1


class Access:
    """The keys and the PIN. They are kept in a file, so that a restart signs nobody out."""

    def __init__(self, file: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self._file = file
        self._clock = clock
        self._lock = threading.Lock()
        self._wrong_tries: dict[str, list[float]] = {}
        self._keys = self._load() or self._save(_Keys(_new_key(), _new_key(), _new_pin()))

    @property
    def host_key(self) -> str:
        return self._keys.host

    @property
    def pin(self) -> str:
        return self._keys.pin

    @property
    def locked(self) -> bool:
        return sum(map(len, self._wrong_tries.values())) >= TRIES_BEFORE_LOCK

    def role(self, key: str | None) -> Role:
        if key and _same(key, self._keys.host):
            return Role.HOST
        if key and _same(key, self._keys.scorer):
            return Role.SCORER
        return Role.GUEST

    def post_token(self, key: str) -> str:
        """What a page sends with a POST. Another site can make a browser send its cookie, but cannot know this."""
        return hmac.new(key.encode(errors="replace"), b"post", "sha256").hexdigest()

    def may_post(self, token: str) -> bool:
        return any(_same(token, self.post_token(key)) for key in (self._keys.host, self._keys.scorer))

    def try_pin(self, pin: str, device: str) -> str:
        """Return the scorers' key for the right PIN, or raise `PinError`."""
        with self._lock:
            if self.locked:
                raise PinError("Too many wrong PINs were tried. Ask the host to make a new one.")
            tries = self._wrong_tries.get(device, [])
            if sum(self._clock() - at < WAIT_SECONDS for at in tries) >= TRIES_BEFORE_WAIT:
                raise PinError("Too many wrong PINs. Wait a minute and try again.")
            if _same("".join(pin.split()), self._keys.pin):
                return self._keys.scorer
            self._wrong_tries = {**self._wrong_tries, device: [*tries, self._clock()]}
            raise PinError("That is not the PIN. The host's screen shows it under Share.")

    def renew_pin(self) -> None:
        """Make a new PIN, and sign out every device that entered the old one."""
        with self._lock:
            self._keys = self._save(replace(self._keys, scorer=_new_key(), pin=_new_pin()))
            self._wrong_tries = {}

    def _load(self) -> _Keys | None:
        """None for a missing or damaged file: new keys cost only signing in again."""
        try:
            keys = _Keys(**json.loads(self._file.read_text(encoding="utf-8")))
        except (FileNotFoundError, ValueError, TypeError):
            return None
        whole = all(
            isinstance(secret, str) and len(secret) >= PIN_DIGITS for secret in (keys.host, keys.scorer, keys.pin)
        )
        return keys if whole else None

    def _save(self, keys: _Keys) -> _Keys:
        draft = self._file.with_suffix(".new")
        with open(draft, "w", encoding="utf-8", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            json.dump(asdict(keys), file)
        draft.replace(self._file)
        return keys
