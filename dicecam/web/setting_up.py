"""The form that starts a game."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import streamlit as st

from dicecam.core.events import BowlingStarted, SpellingStarted, Start
from dicecam.core.summary import SAMPLE_PLAYER
from dicecam.night.standings import tonight
from dicecam.services.access import Role
from dicecam.web import navigation, samples
from dicecam.widgets import options, session
from scoring.bowling_dice import BowlingDice, DiceEdition
from scoring.spell import EDITIONS, ROUNDS, VINTAGE_TARGET, Edition

Plan = Callable[[tuple[int, ...]], Start]
"""From the players' numbers, which new players get only when the game starts, to its start."""

MOST_ROUNDS = 1000
BOWLING, SPELLING = "Bowl and Score", "Spill & Spell"
BOWLING_DICE: dict[DiceEdition, str] = {
    "pins": "Pins and blanks",
    "marked": "With X and / faces",
    "pips": "Ordinary dice",
}
LETTER_DICE: dict[Edition, str] = {"modern": "22 dice", "vintage": "15 cubes (vintage)"}


def page() -> None:
    left, right = st.columns([3, 2], gap="large")
    with left:
        st.title("New game", anchor=False)
        _form()
    with right, st.container(key="card-samples"):
        samples.offer()


def _form() -> None:
    game = st.segmented_control(
        "Game", [BOWLING, SPELLING], default=BOWLING, required=True, key="which", width="stretch"
    )
    known = [player.name for player in session.store().players.all() if player.name != SAMPLE_PLAYER]
    names = st.multiselect(
        "Players, in order of play",
        known,
        [name for name in _at_the_table() if name in known],
        accept_new_options=True,
        select_all=False,
        placeholder="Type a name and press Enter",
        key="players",
        wrap=True,
    )
    plan = _bowling() if game == BOWLING else _spelling(names)
    if st.button("Start the game", type="primary", icon=":material/play_arrow:", width="stretch", key="move-start"):
        with session.writing(Role.SCORER):
            store = session.store()
            navigation.open_game(store.games.start(plan(store.players.ids(names))).id)


def _at_the_table() -> list[str]:
    """The players of tonight's latest game, who are likely to play the next."""
    store = session.store()
    latest = next((store.games.get(game.id) for game in tonight(store) if not game.is_sample), None)
    return [seat.name for seat in latest.seats if not seat.left] if latest else []


def _bowling() -> Plan:
    edition = st.radio("Dice", BOWLING_DICE, format_func=BOWLING_DICE.__getitem__, horizontal=True, key="bowling-dice")
    pin_faces, idle_marks_stand = [1], False
    if edition == "pips":
        pin_faces = st.pills("A pin stands on", range(1, 7), selection_mode="multi", default=pin_faces, key="pin-faces")
    elif edition == "marked":
        idle_marks_stand = st.checkbox("A / on a first roll, or an X on a second, is a standing pin")
    dice_set = options.dice_set("pips" if edition == "pips" else "bowling", None, f"set-{edition}")
    return lambda players: BowlingStarted(
        players, BowlingDice(edition, tuple(sorted(pin_faces)), idle_marks_stand), dice_set
    )


def _spelling(names: Sequence[str]) -> Plan:
    edition = st.radio("Dice", LETTER_DICE, format_func=LETTER_DICE.__getitem__, horizontal=True, key="letter-dice")
    rules = EDITIONS[edition]
    rounds = st.number_input(
        "Rounds",
        1,
        MOST_ROUNDS,
        ROUNDS if edition == "modern" else None,
        placeholder=f"Until someone passes {VINTAGE_TARGET}",
        key=f"rounds-{edition}",
    )
    category = options.category("", "category")
    dice_set = options.dice_set("letters", None, "set-letters")
    own = {}
    for name in st.multiselect(
        "New spellers (optional)",
        names,
        select_all=False,
        placeholder="Easier rules for…",
        key="new-spellers",
        wrap=True,
    ):
        with st.container(border=True):
            st.markdown(f"**{session.plain(name.strip())}**")
            own[names.index(name)] = options.new_speller(rules, rules, f"new-{edition}-{name}")
    return lambda players: SpellingStarted(
        players, rules, rounds, category, {players[place]: easier for place, easier in own.items()}, dice_set
    )
