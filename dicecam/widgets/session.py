"""One browser's visit: its role, the check on its every write, and its messages."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from dicecam import services
from dicecam.core.events import Event
from dicecam.core.game import Game
from dicecam.services.access import Role
from dicecam.store.errors import StoreError
from dicecam.store.photos import MarkedPhoto
from dicecam.store.store import Store
from scoring.errors import ScoringError

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit finds emoji codes, links and arrows after escapes are undone, so these need an invisible break.
_STILL_MARKUP = re.compile(r":(?=\S)|@|www(?=\.)|[-<>~](?=[->=])", re.IGNORECASE)
_REFUSALS = {Role.SCORER: "Enter the host's PIN to score.", Role.HOST: "Only the host can do that."}


def store() -> Store:
    return services.current().store


def browser_key() -> str:
    return services.current().key(st.context.cookies)


def role() -> Role:
    """Asked afresh each time: a new PIN signs a phone out in the middle of its visit."""
    return services.current().access.role(browser_key())


def may(needed: Role) -> bool:
    return role() >= needed


def post_token() -> str:
    """For the X-Dicecam-Token header of this page's POST requests. A guest's is refused."""
    return services.current().access.post_token(browser_key())


@contextmanager
def writing(needed: Role) -> Iterator[None]:
    """Run the block only for that role. If the store or the rules refuse, leave the block and tell the player why."""
    if not may(needed):
        complain(_REFUSALS[needed])
        st.rerun()
    try:
        yield
    except (StoreError, ScoringError) as error:
        complain(str(error))


def play(game: Game, move: Event, photo: MarkedPhoto | None = None) -> bool:
    """Make a move on the game as this page showed it. Returns whether it is on the pad."""
    with writing(Role.SCORER):
        store().games.play(game, move, photo)
        return True
    return False


def complain(message: str) -> None:
    st.session_state.setdefault("messages", []).append((message, ":material/error:"))


def confirm(message: str) -> None:
    st.session_state.setdefault("messages", []).append((message, ":material/check_circle:"))


def show_messages() -> None:
    """As toasts, which are seen wherever a phone has scrolled to and outlast the rerun that another's move causes."""
    for message, icon in st.session_state.pop("messages", []):
        st.toast(plain(message), icon=icon, duration="long")


def plain(text: str) -> str:
    """Text that shows as it is where Streamlit expects Markdown."""
    return _PUNCTUATION.sub(r"\\\g<0>", _STILL_MARKUP.sub("\\g<0>\N{WORD JOINER}", text))
