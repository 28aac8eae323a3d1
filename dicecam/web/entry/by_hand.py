"""Scoring with no photo: the game's own form, and the keyboard."""

from __future__ import annotations

import secrets
from functools import partial
from html import escape

import streamlit as st

from dicecam import services
from dicecam.core.events import Undone
from dicecam.core.game import Game
from dicecam.core.text import counted
from dicecam.services.access import Role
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


def keyboard(game: Game) -> None:
    """Also once the game is over, to undo its last roll."""
    if st.session_state.get("way", st.query_params.get("way")) != WAY:
        return
    # A browser sends its keys again to a new session, which must not play them twice.
    place = f"{st.session_state.setdefault('visit', secrets.token_hex(4))}-{game.id}-{game.restores}"

    def play() -> None:
        typed = st.session_state["keys"].typed or []
        done = st.session_state.get("keys-done", 0)
        st.session_state["keys-done"] = max((done, *(press["number"] for press in typed)))
        # Quick keys cut runs short, so `game` may be from before the last of them.
        there, latest = st.session_state.get("keys-game", (place, game))
        latest = latest if there == place and latest.version > game.version else game
        with session.writing(Role.SCORER):  # a refused key takes the later ones with it: they would be out of step
            for key in (press["key"] for press in typed if press["number"] > done and press["place"] == place):
                move = Undone() if key in UNDO_KEYS else game.type.keyed(latest, key)
                latest = session.store().games.play(latest, move)
        st.session_state["keys-game"] = place, latest

    keys = escape(" ".join((*game.type.keys, *UNDO_KEYS)))
    st.html(f'<span hidden data-keys="{keys}" data-place="{place}"></span>')
    component("keys")(key="keys", on_typed_change=play)
