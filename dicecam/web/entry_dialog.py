"""What a tap on the pad opens: the entry's photos, and for scorers the means to change it."""

from __future__ import annotations

import streamlit as st

from dicecam.core.events import Layout, RollCorrected, TurnCorrected
from dicecam.core.fold import Game
from dicecam.core.narration import consequences
from dicecam.games.bowling.state import Bowler, BowlingGame
from dicecam.games.spelling import words_form
from dicecam.games.spelling.pad import breakdown, crossword
from dicecam.games.spelling.referee import assumed_crossings, retype_turn
from dicecam.games.spelling.state import Speller, SpellingGame
from dicecam.services.access import Role
from dicecam.web import board
from dicecam.widgets import session
from dicecam.widgets.components import component
from dicecam.widgets.markup import signed
from scoring.errors import ScoringError

OPEN = "open-entry"
"""In the session: the game and the tap. Another screen's move reruns this page, and must not close the dialog."""


def listen(game: Game) -> None:
    def remember() -> None:
        st.session_state[OPEN] = game.id, st.session_state["taps"].tapped

    with st.container(key="unseen-taps"):
        component("taps")(key="taps", on_tapped_change=remember)


def show(game: Game) -> None:
    opened = st.session_state.get(OPEN)
    for seat in game.seats if opened else ():
        entries = seat.frames if isinstance(seat, Bowler) else seat.turns
        for number in range(1, len(entries) + 1):
            if opened == (game.id, f"{seat.player}:{number}"):
                title = session.plain(f"{seat.name}, {'frame' if isinstance(seat, Bowler) else 'round'} {number}")
                st.dialog(title, width="medium", on_dismiss=_close)(_entry)(game, seat.player, number)
                return
    _close()


def _close() -> None:
    st.session_state.pop(OPEN, None)


def _entry(game: Game, player: int, number: int) -> None:
    key = f"edit-{game.id}-{player}-{number}"
    if isinstance(game, BowlingGame):
        _frame(game, game.seat(player), number, key)
    else:
        _turn(game, game.seat(player), number, key)
    session.show_messages()


def _frame(game: BowlingGame, bowler: Bowler, frame: int, key: str) -> None:
    rolls = bowler.frames[frame - 1]
    for number, (column, roll) in enumerate(zip(st.columns(len(rolls)), rolls, strict=True), 1):
        with column:
            st.markdown(f"**Roll {number}: {roll.pins} down**{' (changed)' if roll.corrected else ''}")
            _photo(game, roll.photo, f"Roll {number}")
            if session.may(Role.SCORER):
                possible = range(bowler.pad_before(frame, number).standing + 1)
                pins = st.pills("Change it to", possible, key=f"{key}-{number}-{roll.pins}", wrap=True)
                if pins is not None and pins != roll.pins:
                    _save(game, RollCorrected(bowler.player, frame, number, pins), f"Change roll {number} to {pins}")


def _turn(game: SpellingGame, speller: Speller, number: int, key: str) -> None:
    turn = speller.turn(number)
    pictures, sums = st.columns(2)
    with pictures:
        _photo(game, turn.photo, "The turn")
        for count, spill in enumerate(turn.spills):
            if spill.photo and spill.photo != turn.photo:
                with st.expander(f"Re-spill {count}" if count else "The spill", type="compact"):
                    _photo(game, spill.photo, "The spill")
        if turn.layout:
            st.html(crossword(turn.layout.dice))
    with sums:
        st.markdown(f"**{signed(turn.points)} points**{' (changed)' if turn.corrected else ''}")
        if session.may(Role.SCORER):
            _edit_turn(game, speller, number, key)
        elif turn.score:
            st.html(breakdown(turn.score))


def _edit_turn(game: SpellingGame, speller: Speller, number: int, key: str) -> None:
    turn = speller.turn(number)
    play = stored = turn.layout or turn.points
    judged = st.container()
    with st.expander("Type it again", expanded=turn.layout is None, type="compact"):
        typed = words_form.typing_form(key)
    try:
        if isinstance(typed, words_form.Typed):
            is_word = session.store().house_words.is_word
            play = retype_turn(
                game, speller.player, number, typed.text, is_word, as_grid=typed.as_grid, shared=typed.shared
            ).play
            guessed = not typed.as_grid and typed.shared is None
            if guessed and isinstance(play, Layout) and (note := assumed_crossings(play.dice)):
                judged.info(session.plain(note))
        elif typed is not None:
            play = typed
        if isinstance(play, Layout):
            with judged:
                play = words_form.verdicts(play, turn.rules, turn.category or game.category, key)
        points = play.score(turn.rules).total if isinstance(play, Layout) else play
    except ScoringError as error:
        st.warning(session.plain(str(error)))
        return
    if play != stored:
        _save(game, TurnCorrected(speller.player, number, play), f"Change to {signed(points)} points")


def _photo(game: Game, number: int | None, label: str) -> None:
    if number is None:
        st.caption("Entered by hand, with no photo.")
    elif session.store().photos.get(game.id, number) is None:
        st.caption("The photo has made room for newer ones.")
    else:
        st.html(board.photo(game, number, label))


def _save(game: Game, edit: RollCorrected | TurnCorrected, label: str) -> None:
    try:
        notes = consequences(game, edit)
    except ScoringError as error:
        st.warning(session.plain(str(error)))
        return
    if notes:
        st.warning(session.plain(" ".join(notes)), icon=":material/warning:")
    if st.button(label, type="primary", width="stretch") and session.play(game, edit):
        _close()
        st.session_state.pop("checked", None)
        st.rerun()
