"""A rendered video in the camera's place, for someone with no camera or no dice."""

from __future__ import annotations

import streamlit as st

from dicecam.core.events import BowlingStarted, SpellingStarted
from dicecam.core.fold import Game
from dicecam.core.game import GameKind
from dicecam.core.summary import SAMPLE_PLAYER
from dicecam.services.access import Role
from dicecam.web import navigation
from dicecam.widgets import session

WAY = "Live camera"


def offer() -> None:
    """Beside the other samples."""
    for kind, title in (("bowling", "Bowl and Score"), ("spelling", "Spill & Spell")):
        if st.button(f"Hands-free demo: {title}", width="stretch", key=f"move-demo-{kind}"):
            start("bowling" if kind == "bowling" else "spelling")


def start(kind: GameKind) -> None:
    """In a game of its own, so that no real pad gets the video's rolls."""
    with session.writing(Role.SCORER):
        players = session.store().players.ids([SAMPLE_PLAYER])
        game = session.store().games.start(
            BowlingStarted(players) if kind == "bowling" else SpellingStarted(players, rounds=1)
        )
        st.session_state["demo-game"] = game.id
        if st.session_state.get("way") != WAY:  # Streamlit refuses to set it once its widget is on the page.
            st.session_state["way"] = WAY
        navigation.open_game(game.id)


def is_demo(game: Game) -> bool:
    return bool(st.session_state.get("demo-game") == game.id)
