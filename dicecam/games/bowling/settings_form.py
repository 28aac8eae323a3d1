"""The host's switches for the extras, and what the host knows about the bowling dice."""

from __future__ import annotations

import streamlit as st

from dicecam.games.bowling.dice import LIMITS, make_of, set_figure
from dicecam.services.access import Role
from dicecam.store import Store
from dicecam.store.switches import Extra
from dicecam.widgets import session

_SWITCHES = {
    Extra.BEST_PLAY: "Show the best play found after a Spill & Spell turn",
    Extra.HINTS: "Let new spellers ask for a hint",
    Extra.ODDS: "Show live odds in Bowl and Score",
    Extra.FAIRNESS: "Check whether the bowling dice are fair",
    Extra.RECAP: "Offer the night's recap",
}
_FIGURES = {
    "pin_faces": "Faces of each die that show a pin",
    "strike_dice": "Dice with an X face, in games that use them",
    "spare_dice": "Dice with a / face, in games that use them",
}


def show(store: Store) -> None:
    def switch(extra: Extra) -> None:
        with session.writing(Role.HOST):
            extra.switch(store, st.session_state[extra.value])

    for extra, label in _SWITCHES.items():
        st.toggle(label, extra.is_on(store), key=extra.value, on_change=switch, args=(extra,))
    with st.expander("Your bowling dice, for the odds and the check"):
        _dice(store)


def _dice(store: Store) -> None:
    def save(figure: str, key: str) -> None:
        with session.writing(Role.HOST):
            set_figure(store, dice_set, figure, st.session_state[key])

    taught = [known.name for known in store.dice_sets.all("bowling")]
    dice_set = st.selectbox("Dice set", taught, None, placeholder="No named set") if taught else None
    make = make_of(store, dice_set)
    for figure, label in _FIGURES.items():
        key = f"make-{figure}-{dice_set or ''}"
        least, most = LIMITS[figure]
        st.number_input(label, least, most, getattr(make, figure), key=key, on_change=save, args=(figure, key))
