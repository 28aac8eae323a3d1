"""The options of Spill & Spell, before a game and during it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st

from dicecam.core.views import Plan
from dicecam.games.spelling.events import CategoryChosen, SpellerRulesChosen, SpellingStarted
from dicecam.games.spelling.state import SpellingGame
from dicecam.store.names import MAX_LENGTH
from dicecam.widgets import options, session
from dicecam.widgets.moves import move_button
from scoring.spell import EDITIONS, ROUNDS, VINTAGE_TARGET, Edition, SpellRules

MOST_ROUNDS = 1000
MOST_MINUTES = 10
MOST_RESPILLS = 10
LETTER_DICE: dict[Edition, str] = {"modern": "22 dice", "vintage": "15 cubes (vintage)"}


def set_up(names: Sequence[str]) -> Plan:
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
    category = _category("", "category")
    word_list = _word_list()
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
            own[names.index(name)] = _new_speller(rules, rules, f"new-{edition}-{name}")
    return lambda players: SpellingStarted(
        players,
        rules,
        rounds,
        category,
        {players[place]: easier for place, easier in own.items()},
        word_list,
        dice_set=dice_set,
    )


def change(game: SpellingGame) -> None:
    category = _category(game.category, f"category-{game.id}-{game.category}")
    if category != game.category:
        move_button("Change the category", game, "category", CategoryChosen(category), type="primary")
    names = {seat.player: seat.name for seat in game.seats}
    player = st.selectbox(
        "Easier rules for", names, index=None, format_func=names.__getitem__, placeholder="Pick a new speller"
    )
    if player is not None:
        own = game.seat(player).rules
        rules = _new_speller(own, game.rules, f"rules-{game.id}-{player}")
        if rules != own:
            move_button("Change these rules", game, "rules", SpellerRulesChosen(player, rules), type="primary")


def _word_list() -> str | None:
    """Asked only once the host has added a list. A household mostly keeps to one, so the last chosen is offered."""
    store = session.store()
    if not (added := list(store.word_lists.all())):
        return None
    latest = next((game for game in store.games.history() if game.kind == "spelling" and not game.is_sample), None)
    last = store.games.get(latest.id).word_list if latest else None
    choices = ["", *added]
    usual = choices.index(last) if last in added else 0
    return st.selectbox("Word list", choices, usual, lambda name: name or "English (built in)", "word-list") or None


def _category(chosen: str, key: str) -> str:
    label = "Category whose words score double (optional)"
    return st.text_input(label, chosen, MAX_LENGTH, key, placeholder="Sports, slang, film titles…").strip()


def _new_speller(own: SpellRules, table: SpellRules, key: str) -> SpellRules:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        minutes = st.selectbox(
            "Timer",
            range(MOST_MINUTES + 1),
            min(own.minutes or 0, MOST_MINUTES),
            lambda minutes: f"{minutes} min" if minutes else "No timer",
            key=f"{key}-minutes",
            width=140,
        )
        respills = st.number_input(
            "Re-spills", 0, max(MOST_RESPILLS, own.respills), own.respills, key=f"{key}-respills", width=140
        )
        dice = st.number_input("Dice", 1, max(table.dice, own.dice), own.dice, key=f"{key}-dice", width=140)
        lenient = st.checkbox("No penalty for unused dice", not own.penalty, key=f"{key}-penalty")
    return replace(own, minutes=minutes or None, respills=respills, dice=dice, penalty=not lenient)
