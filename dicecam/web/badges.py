"""The players' badges on the pages: the styles that draw them, and choosing one."""

from __future__ import annotations

from collections.abc import Mapping

import streamlit as st

from dicecam.core.badges import SIGNS, Badge
from dicecam.night.badges import badge_of, choose_badge
from dicecam.services.access import Role
from dicecam.store import Store
from dicecam.widgets import session


def style(badges: Mapping[int, Badge]) -> str:
    """What `markup.name` draws before each player's name. It is here so that the markup needs no store."""
    rules = (f'.player-{player}{{--badge:url("{badge.picture}")}}' for player, badge in badges.items())
    return f"<style>{''.join(rules)}</style>"


def picker(store: Store, player: int) -> None:
    held = badge_of(store, player).number
    chosen = st.pills(
        "Colour and sign. Whoever has it now gets this player's old one",
        sorted({*range(len(SIGNS)), held}),
        default=held,
        required=True,
        format_func=lambda number: f"![]({Badge(number).picture}) {Badge(number).name}",
        key=f"badge-{player}-{held}",
    )
    if chosen is not None and chosen != held:
        with session.writing(Role.HOST):
            choose_badge(store, player, Badge(chosen))
            st.rerun()
