"""A photo's reading, put before the players to correct and confirm."""

from __future__ import annotations

from functools import partial

import streamlit as st

from dicecam.core.events import Event
from dicecam.core.game import Game
from dicecam.core.narration import last_move
from dicecam.core.ruling import Move, Question, Ruling
from dicecam.core.views import Enter
from dicecam.web.entry.photo_queue import PhotoQueue, Review, Unreadable
from dicecam.widgets import session
from dicecam.widgets.fix_dice import fix_dice
from dicecam.widgets.moves import move_button
from vision.reading import Reading


def show(game: Game, queue: PhotoQueue, review: Review) -> None:
    wide = game.type.views.wide_review
    review.take_opinion()
    with st.container(key="review-wide" if wide else "review"):
        photo, ruling = st.columns([6, 5]) if wide else (st.container(), st.container())
        with photo:
            review.reading = fix_dice(
                review.pixels, review.reading, review.key, whole=_may_lack_a_die(game, review), game=game
            )
            if remarks := _remarks(review.reading):
                st.caption(" ".join(remarks))
        with ruling:
            _ruling(game, queue, review)
    review.consult_tesseract()


def _ruling(game: Game, queue: PhotoQueue, review: Review) -> None:
    subject = _ask_subject(game, review)
    ruling = _judge(game, review.reading, subject)
    enter = partial(queue.enter, game, review)
    if warning := _warning(game, review):
        st.warning(session.plain(warning), icon=":material/content_copy:")
    _offer(game, review, ruling, enter, urge=not warning)
    if queue.waiting and _is_plain(game, review, ruling):
        label = f"Confirm all {len(queue.waiting) + 1} photos"
        move_button(label, game, "all", partial(_enter_plain, game, queue), icon=":material/done_all:")
    skip_buttons(queue, review)
    game.type.views.under_review(game, ruling, enter)
    st.caption(session.plain(review.name + (f" · {len(queue.waiting)} more to come" if queue.waiting else "")))


def _may_lack_a_die(game: Game, review: Review) -> bool:
    """Whether the referee objects to something other than a doubtful face."""
    ruling = _judge(game, review.as_read, _likely_subject(game, review.as_read))
    return not isinstance(ruling, Move) and not any(die.doubtful for die in review.as_read.dice)


def _remarks(reading: Reading) -> list[str]:
    asked = [die for die in reading.dice if die.doubtful and die.tesseract]
    differing = [f"the {die.face} as {die.tesseract}" for die in asked if die.tesseract != die.face]
    remarks = ["This photo is a mirror image. The letters are given as they lie on the table."] * reading.mirrored
    if differing:
        remarks.append(f"Second opinion: Tesseract reads {', '.join(differing)}.")
    elif asked:
        remarks.append(f"Second opinion: Tesseract reads {', '.join(die.face for die in asked)}.")
    return remarks


def skip_buttons(queue: PhotoQueue, front: Review | Unreadable) -> None:
    with st.container(horizontal=True):
        label = "Skip this photo" if queue.waiting else "Discard the photo"
        st.button(label, key="move-skip", on_click=queue.skip, args=(front,), width="stretch")
        if queue.waiting:
            st.button("Discard all", on_click=queue.clear, width="stretch")


def _offer(game: Game, review: Review, ruling: Ruling[Event], enter: Enter, *, urge: bool) -> None:
    if not isinstance(ruling, Move):
        st.warning(session.plain(ruling.text), icon=":material/help:")
    answers = ruling.answers if isinstance(ruling, Question) else (ruling,) if isinstance(ruling, Move) else ()
    if answers and answers[0].note:
        st.info(session.plain(answers[0].note))
    if game.type.views.review(game, review.reading, ruling, review.key, enter):
        return
    with st.container(horizontal=True):
        for number, answer in enumerate(answers):
            label = f"Confirm: {answer.text.lower()}" if len(answers) == 1 else answer.text
            kind = "primary" if urge else "secondary"
            move_button(label, game, f"{review.key}-{number}", partial(enter, answer.event), type=kind)


def _ask_subject(game: Game, review: Review) -> str:
    if not (subjects := game.type.subjects(game)):
        return ""
    return st.segmented_control(
        "This photo shows",
        subjects,
        default=_likely_subject(game, review.as_read),
        required=True,
        key=f"{review.key}-subject-{game.last.version}",
        width="stretch",
    )


def _likely_subject(game: Game, reading: Reading) -> str:
    """Only the choice that the player finds selected."""
    return game.type.likely_subject(game, reading, session.store().word_check(game))


def _judge(game: Game, reading: Reading, subject: str) -> Ruling[Event]:
    return game.type.judge(game, reading, session.store().word_check(game), subject)


def _warning(game: Game, review: Review) -> str:
    if then := session.store().photos.entered_before(game, review.pixels):
        return f"This same photo has been entered already ({last_move(then)})."
    if game.last.version != review.after_move:
        return f"The pad has changed since this photo was read ({last_move(game)}). Check that it is still wanted."
    return ""


def _is_plain(game: Game, review: Review, ruling: Ruling[Event]) -> bool:
    """Whether a photo can go on the pad unseen."""
    return isinstance(ruling, Move) and not (
        game.type.needs_review(game, review.reading, ruling.event) or _warning(game, review)
    )


def _enter_plain(game: Game, queue: PhotoQueue) -> None:
    """Enter photos in order until one needs a player's eye."""
    while isinstance(review := queue.first(game), Review):
        ruling = _judge(game, review.reading, "")
        if not (
            isinstance(ruling, Move) and _is_plain(game, review, ruling) and queue.enter(game, review, ruling.event)
        ):
            return
        played = session.store().games.get(game.id)
        if played.version != game.version + 1:  # another screen is scoring too
            return
        game = played
