"""The scoreboard for across the room. It has no controls."""

from dataclasses import asdict

import streamlit as st

from dicecam import services
from dicecam.web import choosing, television
from dicecam.web.timer import timer
from dicecam.widgets.components import component

picture = television.shared_picture(services.current().changes.mark(), choosing.asked_for())

with st.container(key="unseen-stage"):
    component("stage")(key="stage", data={"call": picture.call and asdict(picture.call), "speak": picture.speak})

with st.container(key="tv", horizontal=True, gap=None):
    with st.container(key=f"tables-{len(picture.tables)}", gap=None):
        for table in picture.tables:
            with st.container(key=f"tv-top-{table.game.id}", horizontal=True, vertical_alignment="center"):
                st.html(table.prompt)
                timer(table.game)
            st.html(table.pad)
        if not picture.tables:
            st.html('<div class="idle"><div class="brand"><i></i>dicecam</div>Waiting for a game to start</div>')
    st.html(picture.side)
