"""The Spill & Spell timer, on every screen, and its buttons for scorers."""

from __future__ import annotations

import streamlit as st

from dicecam.core.events import Spilled, TimerPaused, TimerResumed
from dicecam.games.spelling.state import SpellingGame
from dicecam.widgets import session
from dicecam.widgets.components import component
from dicecam.widgets.moves import move_button


def timer(game: SpellingGame) -> None:
    if game.current is None:
        return
    if game.timer:
        left = game.timer.left(session.store().clock())
        data = {"full": game.timer.seconds, "left": left, "running": not game.timer.paused, "idle": "Paused"}
    elif minutes := game.current.rules.minutes:
        data = {"full": 60 * minutes, "left": 60 * minutes, "running": False, "idle": "Ready"}
    else:
        return
    component("timer")(key=f"timer-{game.id}", data=data)


def buttons(game: SpellingGame) -> None:
    if game.current is None:
        return
    spill = Spilled(game.current.player)
    with st.container(horizontal=True, key="clock-buttons"):
        if not game.spills:
            label = "Spilled: start the timer" if game.current.rules.minutes else "Spilled: start the turn"
            move_button(label, game, "spill", spill, type="primary", icon=":material/hourglass_top:")
            return
        if game.timer and game.timer.paused:
            move_button("Resume", game, "resume", TimerResumed(), icon=":material/play_arrow:")
        elif game.timer and not game.timer.has_rung(session.store().clock()):
            move_button("Pause", game, "pause", TimerPaused(), icon=":material/pause:")
        if game.respills_left:
            move_button(f"Re-spill ({game.respills_left} left)", game, "respill", spill, icon=":material/refresh:")
