"""What `st.App` is made of, for both ways of starting it."""

from __future__ import annotations

import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import streamlit as st
from starlette.middleware import Middleware

from dicecam import services
from dicecam.games import REGISTRY
from dicecam.services.network import Network
from dicecam.store.errors import StoreError
from dicecam.web.main import apologise
from dicecam.web.server.gate import Gate
from dicecam.web.server.routes import ROUTES
from dicecam.web.server.welcome import welcome


def parts(open_browser: bool | None = None) -> dict[str, Any]:
    """The keyword arguments of `st.App`. Under `streamlit run`, Streamlit's options decide."""
    if not services.is_installed():
        try:
            services.install(services.Services(REGISTRY, _streamlit_network()))
        except StoreError as error:
            sys.exit(f"dicecam: {error}")

    @asynccontextmanager
    async def lifespan(_app: object) -> AsyncIterator[None]:
        here = services.current()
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
