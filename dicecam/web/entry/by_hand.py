"""Scoring with no photo: the game's own form, and the keyboard."""

from __future__ import annotations

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from html import escape
from typing import Any

import streamlit as st

from dicecam import services
from dicecam.core.events import Undone
from dicecam.core.game import Game
from dicecam.core.text import counted
from dicecam.services.access import Role
from dicecam.store import StaleMove
from dicecam.web.entry import by_photo
from dicecam.widgets import session
from dicecam.widgets.components import component

WAY = "By hand"
UNDO_KEYS = ("backspace", "u", "ctrl+z")


def panel(game: Game) -> None:
    by_photo.sender(game, shown=False)
    game.type.views.by_hand(game, partial(session.play, game))
    queue = services.current().photos.of(game)
    if queue.look():
        st.info(f"Waiting under {by_photo.WAY}: {counted(len(queue.waiting) + 1, 'photo')}.")


@dataclass
class Keys:
    """One session's keys for one game. A browser sends its keys again to a new session, which must not play them."""

    place: str = field(default_factory=lambda: secrets.token_hex(4))
    done: int = 0
    """The number of the last key dealt with."""
    versions: set[int] = field(default_factory=set)
    """Of the moves that they made."""
    refused: int = 0
    """The number of the last key not entered. Each key bears the one that its page knew of."""

    def play(self, game: Game, presses: Sequence[Mapping[str, Any]]) -> bool:
        """Returns whether any was new. A refused key takes the later ones with it: they would be out of step."""
        new = [press for press in presses if press["place"] == self.place and press["number"] > self.done]
        if not new:
            return False
        self.done = new[-1]["number"]
        earlier, self.refused = self.refused, self.done  # Unless every one is played.
        with session.writing(Role.SCORER):
            for press in new:
                if press["refused"] != earlier:
                    raise StaleMove("That key followed one that was refused, so it was not entered. Check the pad.")
                if not self.versions.issuperset(range(press["version"] + 1, game.version + 1)):
                    raise StaleMove("Another move came first, so that key was not entered. Check the pad.")
                move = Undone() if press["key"] in UNDO_KEYS else game.type.keyed(game, press["key"])
                game = session.store().games.play(game, move)
                self.versions.add(game.version)
            self.refused = earlier
        return True


def keyboard(game: Game) -> None:
    """Also once the game is over, to undo its last roll."""
    if st.session_state.get("way", st.query_params.get("way")) != WAY:
        return
    keys: Keys = st.session_state.setdefault(f"keys-{game.id}-{game.restores}", Keys())
    wanted = escape(" ".join((*game.type.keys, *UNDO_KEYS)))
    known = f'data-place="{keys.place}" data-version="{game.version}" data-refused="{keys.refused}"'
    st.html(f'<span hidden data-keys="{wanted}" {known}></span>')
    # Not in a callback, which the next key could cut short.
    if keys.play(game, component("keys")(key="keys", on_typed_change=lambda: None).typed or ()):
        st.rerun()
