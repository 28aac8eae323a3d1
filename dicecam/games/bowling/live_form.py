"""The question about a doubtful roll, with the likely answers first."""

from __future__ import annotations

from functools import partial

import streamlit as st

from dicecam.games.bowling.live_rules import Asking, BowlingUmpire
from dicecam.games.bowling.referee import possible_rolls
from dicecam.services.access import Role
from dicecam.services.live import LiveSession
from dicecam.widgets import session
from dicecam.widgets.moves import move_button
from vision.overlay import draw


def show(live: LiveSession, umpire: BowlingUmpire) -> None:
    if umpire.asking:
        with st.container(border=True):
            _question(live, umpire, umpire.asking)
    else:
        count = partial(_count_the_table, live)
        move_button("It missed a roll: read the table now", umpire.game, "live-count", count, type="tertiary")


def _question(live: LiveSession, umpire: BowlingUmpire, asking: Asking) -> None:
    game, doubt = umpire.game, asking.doubt

    def button(label: str, name: str, pins: int | None, *, likely: bool = False) -> None:
        answer = partial(_answer, live, asking.number, pins)
        move_button(label, game, f"live-{asking.number}-{name}", answer, type="primary" if likely else "secondary")

    text = doubt.text if doubt.text.endswith("?") else f"{doubt.text} How many pins fell?"
    st.warning(session.plain(text), icon=":material/help:")
    with st.container(horizontal=True):
        for move in doubt.likely:
            button(move.text, f"likely-{move.event.pins}", move.event.pins, likely=True)
        button("That was no roll", "none", None)
    others = st.expander("Something else", type="compact") if doubt.likely else st.container()
    with others, st.container(key="keypad"):
        *counts, cleared = possible_rolls(game)
        for move in counts:
            button(str(move.event.pins), f"pins-{move.event.pins}", move.event.pins)
        button(cleared.text, "cleared", cleared.event.pins)
    if umpire.waiting:
        st.caption(
            "Play has gone on. What was rolled since goes on the pad once you answer. The question is about this:"
        )
        st.image(draw(asking.change.rest.pixels, asking.change.rest.reading), output_format="JPEG")


def _answer(live: LiveSession, number: int, pins: int | None) -> None:
    with session.writing(Role.SCORER), live.umpire() as umpire:
        if isinstance(umpire, BowlingUmpire):
            umpire.answer(number, pins)


def _count_the_table(live: LiveSession) -> None:
    with session.writing(Role.SCORER), live.umpire() as umpire:
        if umpire.rest is None or not umpire.rest.dice:
            session.complain("The camera sees no dice. Roll again, or enter the roll under By hand.")
        elif isinstance(umpire, BowlingUmpire):
            umpire.count_the_table()
