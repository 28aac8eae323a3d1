"""Typing a turn's words, and the button that scores a turn."""

from __future__ import annotations

from dataclasses import dataclass, replace

import streamlit as st

from dicecam.core.events import Event
from dicecam.core.ruling import Move, Question
from dicecam.core.text import signed
from dicecam.core.views import Enter
from dicecam.games.spelling.events import Layout, TurnScored
from dicecam.games.spelling.referee import judge_typed
from dicecam.games.spelling.state import SpellingGame
from dicecam.games.spelling.verdicts import forget, verdicts
from dicecam.widgets import session
from dicecam.widgets.moves import move_button
from scoring.spell import MAX_DICE, SpellRules

MAX_TYPED = 2000
WORDS, GRID, POINTS = "Words", "A grid", "Just the points"


@dataclass(frozen=True)
class Typed:
    text: str
    as_grid: bool
    shared: int | None
    """How many dice lie in two of the listed words, if the table said."""


def by_hand(game: SpellingGame, enter: Enter) -> None:
    if game.current is None:
        return
    # What was typed outlasts the timer's pauses and a re-spill, but not the turn.
    key = f"typed-{game.id}-{game.current.player}-{game.round}"
    typed = typing_form(key)
    if typed is None:
        return

    def enter_as_shown(move: Event) -> object:
        # An edit reaches the server together with the tap that follows it.
        if typed_now(key) != typed:
            session.complain("Not scored yet: what you typed has changed. Look at the new score, then tap it.")
            return False
        return enter(move)

    if isinstance(typed, int):
        score_turn(game, TurnScored(game.current.player, typed), key, enter_as_shown)
        return
    is_word = session.store().word_check(game)
    ruling = judge_typed(game, typed.text, is_word, as_grid=typed.as_grid, shared=typed.shared)
    if not isinstance(ruling, Move):
        st.warning(session.plain(ruling.text), icon=":material/help:")
    if isinstance(ruling, Move | Question):
        if ruling.likeliest.note:
            st.caption(session.plain(ruling.likeliest.note))
        score_turn(game, ruling.likeliest.event, key, enter_as_shown)


def typing_form(key: str) -> Typed | int | None:
    """Show the fields, and return what is in them. An `st.form` would hide an edit from the button that scores."""
    form = st.radio(
        "What to type", [WORDS, GRID, POINTS], horizontal=True, key=f"{key}-as", label_visibility="collapsed"
    )
    field = f"{key}-{form}"
    if field not in st.session_state and st.session_state.get("checked") == field:
        del st.session_state["checked"]  # Streamlit emptied the field while it was out of sight
    text, beside = st.container(), st.container(horizontal=True, wrap=False, vertical_alignment="bottom")
    if form == POINTS:
        beside.number_input("Points for the turn", value=None, step=1, key=field)
    elif form == GRID:
        label = session.plain("The crossword, line by line, with . for no die and [Qu] for that face")
        text.text_area(label, max_chars=MAX_TYPED, key=field, placeholder="CAT\n..O\n..P")
    else:
        label = "The words, with spaces between. Leave it empty for none."
        text.text_input(label, max_chars=MAX_TYPED, key=field, autocomplete="off")
        beside.number_input("Dice shared, if words cross", 0, MAX_DICE, None, key=f"{field}-shared")
    if beside.button("Check", key=f"{field}-check", width="stretch"):
        st.session_state["checked"] = field
    return typed_now(key)


def typed_now(key: str) -> Typed | int | None:
    """Words, a grid, or points that the table added up itself. An empty field means no words only once checked."""
    form = st.session_state.get(f"{key}-as")
    field = f"{key}-{form}"
    if form == POINTS:
        return st.session_state.get(field)
    text = st.session_state.get(field, "")
    if not text and st.session_state.get("checked") != field:
        return None
    return Typed(text, form == GRID, st.session_state.get(f"{field}-shared"))


def unlikely_points(points: int, rules: SpellRules) -> str:
    """A query about typed points that are more than one doubled word of all the dice would make."""
    most = 2 * rules.word_points(rules.dice) + rules.bonus_for(0)
    return (
        f"Really {points} points? Even one word of all the dice, doubled, makes only {most}." if points > most else ""
    )


def score_turn(game: SpellingGame, turn: TurnScored, key: str, enter: Enter) -> None:
    """The verdicts, and the button that puts the turn on the pad."""
    rules, query = game.seat(turn.player).rules, ""
    if isinstance(turn.play, Layout):
        layout = verdicts(game, turn.play, rules, game.category, key)
        turn, points = replace(turn, play=layout), layout.score(rules).total
    else:
        points = turn.play
        if query := unlikely_points(points, rules):
            st.warning(query, icon=":material/help:")

    def score() -> None:
        if enter(turn):
            forget(key)
            st.session_state.pop("checked", None)

    label = f"{'Yes, score' if query else 'Score'} {signed(points)}"
    move_button(label, game, f"{key}-score", score, type="secondary" if query else "primary")
