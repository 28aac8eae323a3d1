"""Try a sample: a solo game whose photos come with the app, and go through the reader like any others."""

from __future__ import annotations

from pathlib import Path

import streamlit as st

from dicecam.core.events import BowlingStarted, SpellingStarted
from dicecam.core.summary import SAMPLE_PLAYER
from dicecam.services.access import Role
from dicecam.web import navigation
from dicecam.web.entry.photo_queue import queue_for
from dicecam.web.live import demo
from dicecam.widgets import session

FOLDER = Path(__file__).parents[2] / "sample_images"


def offer() -> None:
    st.subheader("Try a sample", anchor=False)
    st.write("No dice to hand? Play a game from rendered photos. They are read just as yours would be.")
    if st.button("Sample: Bowl and Score", width="stretch", key="move-sample-bowling"):
        _start(sorted((FOLDER / "bowling").glob("*.jpg")), rounds=None)
    if st.button("Sample: Spill & Spell", width="stretch", key="move-sample-spelling"):
        spills, crosswords = (sorted((FOLDER / "letters").glob(f"{part}-*.jpg")) for part in ("spill", "crossword"))
        _start([photo for turn in zip(spills, crosswords, strict=False) for photo in turn], rounds=len(crosswords))
    demo.offer()


def _start(photos: list[Path], rounds: int | None) -> None:
    if not photos:
        session.complain(f"The sample photos are missing from {FOLDER}. Install dicecam again.")
        return
    with session.writing(Role.SCORER):
        players = session.store().players.ids([SAMPLE_PLAYER])
        game = session.store().games.start(
            SpellingStarted(players, rounds=rounds) if rounds else BowlingStarted(players)
        )
        queue = queue_for(game)
        queue.clear()
        queue.add(
            (f"Rendered sample {number} of {len(photos)}", photo.read_bytes()) for number, photo in enumerate(photos, 1)
        )
        st.session_state["way"] = "Photo"
        navigation.open_game(game.id)
