"""Names that people type: of players, dice sets and house words."""

from __future__ import annotations

import unicodedata

from dicecam.store.errors import BadName

MAX_LENGTH = 200


def tidy(name: str, what: str) -> str:
    """One line, composed, without control characters. Any script and any emoji is a name."""
    line = " ".join(unicodedata.normalize("NFC", name).split())
    line = "".join(letter for letter in line if unicodedata.category(letter) not in ("Cc", "Cs")).strip()
    if not line:
        raise BadName(f"Give the {what} a name.")
    if len(line) > MAX_LENGTH:
        raise BadName(f"A {what}'s name can have {MAX_LENGTH} characters at most.")
    return line
