"""Entering a roll or a turn with no photo."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import streamlit as st

from dicecam.core.events import Event, TurnScored
from dicecam.core.fold import Game
from dicecam.core.ruling import Move, Question
from dicecam.games.bowling.referee import possible_rolls
from dicecam.games.bowling.state import BowlingGame
from dicecam.games.spelling import words_form
from dicecam.games.spelling.referee import judge_typed
from dicecam.games.spelling.state import SpellingGame
from dicecam.widgets import session
from dicecam.widgets.moves import move_button


def panel(game: Game) -> None:
    enter = partial(session.play, game)
    if isinstance(game, BowlingGame):
        keypad(game, enter)
    else:
        _turn(game, enter)


def keypad(game: BowlingGame, enter: Callable[[Event], object]) -> None:
    *counts, cleared = possible_rolls(game)
    st.html('<p class="ask">How many pins fell?</p>')
    with st.container(key="keypad"):
        for move in counts:
            move_button(str(move.event.pins), game, f"pins-{move.event.pins}", partial(enter, move.event))
        move_button(cleared.text, game, "cleared", partial(enter, cleared.event), type="primary")


def _turn(game: SpellingGame, enter: Callable[[Event], object]) -> None:
    if game.current is None:
        return
    # What was typed outlasts the timer's pauses and a re-spill, but not the turn.
    key = f"typed-{game.id}-{game.current.player}-{game.round}"
    typed = words_form.typing_form(key)
    if typed is None:
        return

    def enter_as_shown(move: Event) -> object:
        # An edit reaches the server together with the tap that follows it.
        if words_form.typed_now(key) != typed:
            session.complain("Not scored yet: what you typed has changed. Look at the new score, then tap it.")
            return False
        return enter(move)

    if isinstance(typed, int):
        words_form.score_turn(game, TurnScored(game.current.player, typed), key, enter_as_shown)
        return
    is_word = session.store().house_words.is_word
    ruling = judge_typed(game, typed.text, is_word, as_grid=typed.as_grid, shared=typed.shared)
    if not isinstance(ruling, Move):
        st.warning(session.plain(ruling.text), icon=":material/help:")
    if isinstance(ruling, Move | Question):
        if ruling.likeliest.note:
            st.info(session.plain(ruling.likeliest.note))
        words_form.score_turn(game, ruling.likeliest.event, key, enter_as_shown)
