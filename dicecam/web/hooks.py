"""Where the extras appear on the pages, if the host has left them on."""

from __future__ import annotations

import streamlit as st

from dicecam.core.fold import Game
from dicecam.games.bowling import fairness, odds, settings_form
from dicecam.games.bowling.dice import all_checks, check_of
from dicecam.games.spelling import best_play_card
from dicecam.games.spelling.state import SpellingGame
from dicecam.store.switches import Extra
from dicecam.web import recap
from dicecam.widgets import session


def on_play(game: Game) -> None:
    """Under the pad, for guests too."""
    # The container keeps what is below in its place, and so in its state, as cards come and go.
    with st.container(key="extras"):
        if cards := _cards(game):
            st.html(cards)
        if game.finished:
            _recap()


def on_turn(game: Game) -> None:
    """Under the scorer's controls, while the game is running."""
    if isinstance(game, SpellingGame) and Extra.HINTS.is_on(session.store()):
        best_play_card.offer_hint(game)


def on_tv(game: Game) -> str:
    """Escaped HTML for the strip under a pad on the TV page. It is asked for once for each change, not by each screen.

    While an extra is on, the strip is there even if it is empty, so that the pad keeps its size.
    """
    store = session.store()
    night = recap.card(store) if game.finished and Extra.RECAP.is_on(store) else ""
    cards = _cards(game, night)
    expected = Extra.BEST_PLAY if isinstance(game, SpellingGame) else Extra.ODDS
    return f'<div class="strip">{cards}</div>' if cards or expected.is_on(store) else ""


def on_history() -> None:
    """Under the night's standings on the history page."""
    _recap()
    if Extra.FAIRNESS.is_on(session.store()) and (card := fairness.card(all_checks(session.store()))):
        st.html(card)


def on_settings() -> None:
    """Among the host's switches."""
    settings_form.show(session.store())


def _recap() -> None:
    if Extra.RECAP.is_on(session.store()):
        recap.show(session.store())


def _cards(game: Game, more: str = "") -> str:
    store = session.store()
    if isinstance(game, SpellingGame):
        return (best_play_card.card(game) if Extra.BEST_PLAY.is_on(store) else "") + more
    chances = odds.card(store, game) if Extra.ODDS.is_on(store) else ""
    check = fairness.note(check_of(store, game)) if Extra.FAIRNESS.is_on(store) and game.can_undo else ""
    return chances + more + check
