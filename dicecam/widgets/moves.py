"""Buttons that make a move."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import streamlit as st

from dicecam.core.events import Event
from dicecam.core.game import Game
from dicecam.widgets import session


def move_button(label: str, game: Game, name: str, move: Event | Callable[[], object], **look: Any) -> None:
    """A tap makes the move, or calls the function that does. `look` goes to `st.button`.

    The button belongs to one version of the game, so a tap that was meant for an older pad does nothing.
    """

    def make() -> None:
        if callable(move):
            move()
        else:
            session.play(game, move)

    st.button(
        session.plain(label),
        key=f"move-{name}-{game.id}-{game.version}",
        on_click=make,
        **{"width": "stretch", **look},
    )
