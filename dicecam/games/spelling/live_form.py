"""The end of a word turn: the last clear layout, to correct and to score."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import streamlit as st

from dicecam import services
from dicecam.core.events import Event
from dicecam.core.ruling import Move, Refusal
from dicecam.games.spelling import words_form
from dicecam.games.spelling.live_rules import Draft, SpellingLiveRules
from dicecam.games.spelling.referee import judge_layout
from dicecam.games.spelling.state import SpellingGame
from dicecam.services.access import Role
from dicecam.services.live import LiveSession
from dicecam.store.photos import MarkedPhoto
from dicecam.widgets import session
from dicecam.widgets.fix_dice import fix_dice
from dicecam.widgets.moves import move_button
from vision.overlay import draw


def show(game: SpellingGame) -> None:
    live = services.current().live.of(game.id)
    with live.rules() as rules:
        if isinstance(rules, SpellingLiveRules):
            _show(live, rules)


def _show(live: LiveSession, rules: SpellingLiveRules) -> None:
    game = rules.game
    if not rules.reviewing:
        done = partial(_tell, live, lambda rules: rules.done(settled=live.settled))
        move_button("Done: check the words", game, "live-done", done, type="primary" if game.spills else "secondary")
        return
    with st.container(border=True):
        if rules.needs_help:
            st.warning(session.plain(rules.prompt), icon=":material/help:")
        if rules.draft is None:
            st.warning("The camera has not seen the layout. Take your hands away, or type the words under By hand.")
        else:
            _review(game, rules.draft)
        go_back = partial(_tell, live, SpellingLiveRules.go_back)
        move_button("Not done yet: keep watching", game, "live-back", go_back, type="tertiary")


def _review(game: SpellingGame, draft: Draft) -> None:
    as_read = draft.rest.reading
    reading = draft.corrected = fix_dice(
        draft.rest.pixels, draft.corrected or as_read, f"live-layout-{draft.number}", game=game
    )
    ruling = judge_layout(game, reading, session.store().word_check(game), "live")
    if not isinstance(ruling, Move):
        st.warning(session.plain(ruling.text), icon=":material/help:")
    if isinstance(ruling, Refusal):
        return

    def enter(move: Event) -> bool:
        pixels = draft.rest.pixels
        if not session.play(game, move, MarkedPhoto.of(pixels, draw(pixels, reading))):
            return False
        with session.writing(Role.SCORER):
            services.current().readings.learn(game, pixels, as_read, reading)
        return True

    turn = ruling.likeliest.event
    words_form.score_turn(game, turn, f"live-words-{game.id}-{turn.player}-{game.round}", enter)


def _tell(live: LiveSession, what: Callable[[SpellingLiveRules], None]) -> None:
    with session.writing(Role.SCORER), live.rules() as rules:
        if isinstance(rules, SpellingLiveRules):
            what(rules)
