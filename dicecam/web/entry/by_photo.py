"""Getting photos in: from files, a phone's camera or the laptop's."""

from __future__ import annotations

from collections.abc import Sequence

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from dicecam import services
from dicecam.core.game import Game
from dicecam.services.access import Role
from dicecam.web.entry import review
from dicecam.web.entry.photo_queue import PhotoQueue, Review, Unreadable, queue_for
from dicecam.widgets import session
from dicecam.widgets.components import component
from vision.photo import MAX_BYTES


def panel(game: Game) -> None:
    queue = queue_for(game)
    front = queue.first(game)
    if isinstance(front, Review):
        review.show(game, queue, front)
    elif isinstance(front, Unreadable):
        st.error(session.plain(f"{front.name}: {front.reason}"), icon=":material/broken_image:")
        if queue.waiting:
            review.skip_buttons(queue, front)
        else:
            _sources(queue)
    else:
        _sources(queue)


def _sources(queue: PhotoQueue) -> None:
    # A new key is the only way to empty a widget that holds a file.
    batch = st.session_state.setdefault("batch", 0)
    phone, files, webcam = f"phone-{batch}", f"files-{batch}", f"webcam-{batch}"

    def receive(photos: Sequence[tuple[str, bytes]]) -> None:
        with session.writing(Role.SCORER):
            queue.add(photos)
        st.session_state["batch"] = batch + 1

    def from_phone() -> None:
        photo = services.current().inbox.take(st.session_state[phone].ticket)
        if photo is None:
            session.complain("That photo did not arrive. Take it again.")
        receive([] if photo is None else [("Your photo", photo)])

    def from_files() -> None:
        receive([(file.name, _take(file)) for file in st.session_state[files]])

    def from_webcam() -> None:
        if st.session_state[webcam]:
            receive([("Your photo", _take(st.session_state[webcam]))])

    with st.container(key="touch-only"):
        component("capture")(key=phone, data={"token": session.post_token()}, on_ticket_change=from_phone)
    st.file_uploader(
        "Photos of the dice, from above. Several are played in order.",
        accept_multiple_files=True,
        key=files,
        on_change=from_files,
        max_upload_size=MAX_BYTES // 10**6,
    )
    with st.container(key="mouse-only"):
        if st.toggle("Snap with this computer's camera", key="snap", persist_state="session"):
            st.camera_input(
                "Camera", key=webcam, on_change=from_webcam, resolution="720p", label_visibility="collapsed"
            )


def _take(file: UploadedFile) -> bytes:
    """Streamlit would hold every upload until the browser leaves, and an evening has hundreds."""
    context = get_script_run_ctx()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
    return file.getvalue()
