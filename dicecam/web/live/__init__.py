"""Hands-free play: the live camera, and the questions that it leaves to the players."""

from __future__ import annotations

from pathlib import Path

import streamlit as st

from dicecam import services
from dicecam.core.events import Undone
from dicecam.core.game import Game
from dicecam.core.narration import last_move
from dicecam.web.live import demo
from dicecam.widgets import components, session
from dicecam.widgets.moves import move_button

WAY = demo.WAY


def panel(game: Game) -> None:
    live = services.current().live.of(game.id)
    # Each part has its place whether or not it shows anything: if the camera moved in the page, it would restart.
    asking, camera, after = (st.container(key=f"live-{part}") for part in ("asking", "camera", "after"))
    with camera:
        data = {"game": game.id, "token": session.post_token(), "demo": game.kind if demo.is_demo(game) else None}
        mount = components.load(Path(__file__).with_name("camera"))
        if mount(key=f"camera-{game.id}", data=data, on_demo_change=lambda: None).demo:
            demo.start(game.type)
    with live.rules() as rules:
        if game.can_undo:
            with after:
                label = f"Undo {last_move(game)}"
                move_button(label, game, "live-undo", Undone(), icon=":material/undo:")
        with asking if rules.comes_first else after:
            game.type.views.live(game)
