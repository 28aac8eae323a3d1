"""Hands-free play: the live camera, and the questions that it leaves to the players."""

from __future__ import annotations

import streamlit as st

from dicecam import services
from dicecam.core.events import Undone
from dicecam.core.game import Game
from dicecam.core.narration import last_move
from dicecam.web.live import camera, demo
from dicecam.widgets.moves import move_button

WAY = demo.WAY


def panel(game: Game, own_camera: bool = True) -> None:
    """Without `own_camera`, it goes beside another way of scoring while another device is the camera."""
    live = services.current().live.of(game.id)
    # Each part has its place whether or not it shows anything: if the camera moved in the page, it would restart.
    asking, picture, after = (st.container(key=f"live-{part}") for part in ("asking", "camera", "after"))
    with picture:
        camera.show(game, own=own_camera)
    with live.rules() as rules:
        if game.can_undo:
            with after:
                label = f"Undo {last_move(game)}"
                move_button(label, game, "live-undo", Undone(), icon=":material/undo:")
        with asking if rules.comes_first else after:
            game.type.views.live(game)
