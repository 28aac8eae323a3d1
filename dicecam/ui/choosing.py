"""Which game a browser shows."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

import streamlit as st

from dicecam.games.fold import Game
from dicecam.games.summary import Summary
from dicecam.reports.night import tonight
from dicecam.server.access import Role
from dicecam.store.errors import NotFound
from dicecam.ui import session

MOST_OFFERED = 6


def asked_for() -> int | None:
    """The game named in the address."""
    number = st.query_params.get("game", "")
    return int(number) if number.isdecimal() and len(number) < 10 else None


def game() -> Game | None:
    """The game that this browser chose, or else the one last played. Offers the others that are running."""
    running = session.store().games.running()
    chosen = _chosen() or _latest(running)
    if chosen is None:
        return None
    if session.may(Role.SCORER):  # a scorer's buttons must never slide over to another table's game
        _pin(chosen.id)
    others = [summary for summary in running if summary.id != chosen.id][:MOST_OFFERED]
    with st.container(horizontal=True, vertical_alignment="center", key="other-games" if others else "unseen-games"):
        if others:
            st.caption("Also being played:", width="content")
        for summary in others:
            label = session.plain(describe(summary))
            st.button(
                label,
                key=f"open-{summary.id}",
                on_click=_pin,
                args=(summary.id,),
                type="tertiary",
                icon=":material/swap_horiz:",
            )
    return chosen


def describe(summary: Summary) -> str:
    names = ", ".join(result.name for result in sorted(summary.results, key=lambda result: result.player))
    return f"{summary.title} ({names if len(names) <= 30 else f'{names[:29]}…'})"


def _chosen() -> Game | None:
    if number := asked_for() or st.session_state.get("game"):
        with suppress(NotFound):
            return session.store().games.get(number)
    return None


def _latest(running: Sequence[Summary]) -> Game | None:
    """Tonight's running games come first, then tonight's result, and only then a game left unfinished earlier."""
    played = sorted(tonight(session.store()), key=lambda summary: (summary.finished, -summary.played_at))
    return next((session.store().games.get(summary.id) for summary in (*played, *running)), None)


def _pin(game_id: int) -> None:
    st.session_state["game"] = game_id
    if asked_for() != game_id:
        st.query_params["game"] = str(game_id)
