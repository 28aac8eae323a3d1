"""The Python parts of Streamlit that we use although they are not its public interface.

Its markup is used in web/styles/streamlit.css and web/static/page/streamlit.js, and nowhere else.
"""

from __future__ import annotations

from pathlib import Path

import streamlit
from streamlit.components.v2.types import ComponentRenderer
from streamlit.navigation.page import StreamlitPage
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

__all__ = ["INDEX_PAGE", "UPLOAD_ROUTE", "ComponentRenderer", "StreamlitPage", "events_received", "take_upload"]

INDEX_PAGE = Path(streamlit.__file__).with_name("static") / "index.html"
UPLOAD_ROUTE = "/_stcore/upload_file"


def events_received() -> int:
    """In a callback: how many buttons and components have an event in the browser's message."""
    context = get_script_run_ctx()
    states = context.session_state.get_widget_states() if context else []
    return sum(state.HasField("trigger_value") or state.HasField("json_trigger_value") for state in states)


def take_upload(file: object) -> bytes | None:
    """Gives a widget's file once. Streamlit would hold it until the browser leaves, and an evening has hundreds."""
    if not isinstance(file, UploadedFile):
        return None
    context = get_script_run_ctx()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
    return file.getvalue()
