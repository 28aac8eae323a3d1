"""The camera's picture and status: of this device's own camera, or of the device that is watching the game."""

from __future__ import annotations

from pathlib import Path

import streamlit as st

from dicecam import services
from dicecam.core.game import Game
from dicecam.services.access import Role, Sender
from dicecam.web import navigation
from dicecam.web.live import demo
from dicecam.widgets import components, session


def is_elsewhere(game: Game) -> bool:
    """Whether another device is watching this game, or was a moment ago."""
    return services.current().cameras.watched_by_another(game.id, Sender.HOST if _is_host() else Sender.SCORER)


def show(game: Game, own: bool = True) -> None:
    """`own`: this device's camera may be used."""
    data = {
        "game": game.id,
        "token": session.post_token(),
        "demo": game.kind if own and demo.is_demo(game) else None,
        "own": own,
        "elsewhere": is_elsewhere(game) or services.current().cameras.expects_phone(game.id),
    }
    mount = components.load(Path(__file__).with_name("camera"))
    if mount(key=f"camera-{game.id}-{own}", data=data, on_demo_change=lambda: None).demo:
        demo.start(game.type)
    if own and _is_host() and st.button("Use a phone as the camera", icon=":material/smartphone:", width="stretch"):
        with session.writing(Role.HOST):
            services.current().cameras.point_phone_at(game.id)
            navigation.switch_to("share", code="camera")


def _is_host() -> bool:
    return session.may(Role.HOST)
