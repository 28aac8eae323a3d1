"""Try a sample: a solo game whose photos come with the app, and go through the reader like any others."""

from __future__ import annotations

import streamlit as st

from dicecam import services
from dicecam.core.events import Start
from dicecam.core.game_type import SAMPLES, Sample
from dicecam.core.summary import SAMPLE_PLAYER
from dicecam.services.access import Role
from dicecam.web import navigation
from dicecam.web.live import demo
from dicecam.widgets import session


def offer() -> None:
    st.subheader("Try a sample", anchor=False)
    st.write("No dice to hand? Play a game from rendered photos. They are read just as yours would be.")
    for game_type in session.store().registry.values():
        label = f"Sample: {game_type.title}"
        if (sample := game_type.sample) and st.button(label, width="stretch", key=f"move-sample-{game_type.kind}"):
            _start(game_type.start, sample)
    demo.offer()


def _start(start: type[Start], sample: Sample) -> None:
    photos = sample.photos
    if not photos:
        session.complain(f"The sample photos are missing from {SAMPLES}. Install dicecam again.")
        return
    with session.writing(Role.SCORER):
        players = session.store().players.ids([SAMPLE_PLAYER])
        game = session.store().games.start(start(players, **sample.photo_options))
        queue = services.current().photos.of(game)
        for number, photo in enumerate(photos, 1):  # the keys make a second tap add none
            queue.add(f"Rendered sample {number} of {len(photos)}", photo.read_bytes(), key=photo.name)
        st.session_state["way"] = "Photo"
        navigation.open_game(game.id)
