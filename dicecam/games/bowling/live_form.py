"""The question about a doubtful roll, with the likely answers first."""

from __future__ import annotations

from functools import partial

import streamlit as st

from dicecam import services
from dicecam.games.bowling.live_rules import Asking, BowlingLiveRules
from dicecam.games.bowling.referee import possible_rolls
from dicecam.games.bowling.state import BowlingGame
from dicecam.services.access import Role
from dicecam.services.live import LiveSession
from dicecam.widgets import session
from dicecam.widgets.moves import move_button
from vision.overlay import draw


def show(game: BowlingGame) -> None:
    live = services.current().live.of(game.id)
    with live.rules() as rules:
        if isinstance(rules, BowlingLiveRules):
            _show(live, rules)


def _show(live: LiveSession, rules: BowlingLiveRules) -> None:
    if rules.asking:
        with st.container(border=True):
            _question(live, rules, rules.asking)
    else:
        count = partial(_count_the_table, live)
        move_button("It missed a roll: read the table now", rules.game, "live-count", count, type="tertiary")


def _question(live: LiveSession, rules: BowlingLiveRules, asking: Asking) -> None:
    game, doubt = rules.game, asking.doubt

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
    if rules.waiting:
        st.caption(
            "Play has gone on. What was rolled since goes on the pad once you answer. The question is about this:"
        )
        st.image(draw(asking.change.rest.pixels, asking.change.rest.reading), output_format="JPEG")


def _answer(live: LiveSession, number: int, pins: int | None) -> None:
    with session.writing(Role.SCORER), live.rules() as rules:
        if isinstance(rules, BowlingLiveRules):
            rules.answer(number, pins)


def _count_the_table(live: LiveSession) -> None:
    with session.writing(Role.SCORER), live.rules() as rules:
        if rules.rest is None or not rules.rest.dice:
            session.complain("The camera sees no dice. Roll again, or enter the roll under By hand.")
        elif isinstance(rules, BowlingLiveRules):
            rules.count_the_table()
