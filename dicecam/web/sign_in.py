"""How a guest gets to score."""

from __future__ import annotations

import streamlit as st

from dicecam.services.access import Role
from dicecam.widgets.components import component

HOST_LINK = "Are you the host? Open the link that dicecam printed when it started."


def pin_form() -> None:
    component("pin")(key="pin")
    st.caption(HOST_LINK)


def explain(needed: Role) -> None:
    """In place of a page that this browser may not use."""
    if needed is Role.HOST:
        st.info(f"This page is the host's alone. {HOST_LINK}", icon=":material/lock:")
    else:
        st.info("You are watching. Enter the host's PIN to score.", icon=":material/lock:")
        pin_form()
