"""Fields that every game's options and settings may have."""

from __future__ import annotations

import streamlit as st

from dicecam.services.access import Role
from dicecam.store.switches import Switch
from dicecam.widgets import session
from vision.reading import DiceKind


def dice_set(kind: DiceKind, chosen: str | None, key: str) -> str | None:
    """Asked only once some dice of this kind have been taught."""
    taught = [taught.name for taught in session.store().dice_sets.all(kind)]
    if not taught:
        return chosen
    index = taught.index(chosen) if chosen in taught else None
    return st.selectbox("Your taught dice", taught, index, key=key, placeholder="None of them")


def toggle(switch: Switch) -> None:
    def change() -> None:
        with session.writing(Role.HOST):
            switch.set(session.store(), st.session_state[switch.setting])

    st.toggle(switch.label, switch.is_on(session.store()), key=switch.setting, on_change=change)
