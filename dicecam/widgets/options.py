"""The fields that both the new-game form and a running game's options have."""

from __future__ import annotations

from dataclasses import replace

import streamlit as st

from dicecam.store.names import MAX_LENGTH
from dicecam.widgets import session
from scoring.spell import SpellRules
from vision.reading import DiceKind

MOST_MINUTES = 10
MOST_RESPILLS = 10


def dice_set(kind: DiceKind, chosen: str | None, key: str) -> str | None:
    """Asked only once some dice of this kind have been taught."""
    taught = [taught.name for taught in session.store().dice_sets.all(kind)]
    if not taught:
        return chosen
    index = taught.index(chosen) if chosen in taught else None
    return st.selectbox("Your taught dice", taught, index, key=key, placeholder="None of them")


def category(chosen: str, key: str) -> str:
    label = "Category whose words score double (optional)"
    return st.text_input(label, chosen, MAX_LENGTH, key, placeholder="Sports, slang, film titles…").strip()


def new_speller(own: SpellRules, table: SpellRules, key: str) -> SpellRules:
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
