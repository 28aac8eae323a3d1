"""What `st.App` is made of, for both ways of starting it."""

from __future__ import annotations

import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import streamlit as st
from starlette.middleware import Middleware

from dicecam.server import venue
from dicecam.server.gate import Gate
from dicecam.server.network import Network
from dicecam.server.routes import ROUTES
from dicecam.server.welcome import welcome
from dicecam.store.errors import StoreError
from dicecam.ui.main import apologise


def parts(open_browser: bool | None = None) -> dict[str, Any]:
    """The keyword arguments of `st.App`. Under `streamlit run`, which opens no venue, Streamlit's options decide."""
    if not venue.is_installed():
        try:
            venue.install(venue.Venue(_streamlit_network()))
        except StoreError as error:
            sys.exit(f"dicecam: {error}")

    @asynccontextmanager
    async def lifespan(_app: object) -> AsyncIterator[None]:
        here = venue.current()
        if open_browser is None:
            here.network = _streamlit_network()  # it moves on to the next port if its own is taken
        watching = asyncio.create_task(here.changes.watch())
        welcome(here, not st.get_option("server.headless") if open_browser is None else open_browser)
        try:
            yield
        finally:
            watching.cancel()
            here.store.close()

    return {"lifespan": lifespan, "routes": ROUTES, "middleware": [Middleware(Gate)], "on_script_error": apologise}


def _streamlit_network() -> Network:
    return Network(st.get_option("server.port"), https=bool(st.get_option("server.sslCertFile")))
