"""What a tap on the pad opens: the entry's photos, and for scorers the means to change it."""

from __future__ import annotations

import streamlit as st

from dicecam.core.game import Game
from dicecam.core.text import isolated
from dicecam.widgets import session
from dicecam.widgets.components import component
from dicecam.widgets.edits import OPEN, close


def listen(game: Game) -> None:
    def remember() -> None:
        # A run that nobody tapped for calls this too, with no value.
        if tapped := st.session_state["taps"].tapped:
            close()
            st.session_state[OPEN] = game.id, tapped

    with st.container(key="unseen-taps"):
        component("taps")(key="taps", on_tapped_change=remember)


def show(game: Game) -> None:
    opened = st.session_state.get(OPEN)
    for row in game.type.pad(game).rows if opened else ():
        for cell in row.cells:
            if cell.spoken and opened == (game.id, f"{row.player}:{cell.number}"):
                title = session.plain(f"{isolated(row.name)}, {game.type.round_name} {cell.number}")
                st.dialog(title, width="medium", on_dismiss=close)(_entry)(game, row.player, cell.number)
                return
    close()


def _entry(game: Game, player: int, number: int) -> None:
    game.type.views.entry(game, player, number)
    session.show_messages()
