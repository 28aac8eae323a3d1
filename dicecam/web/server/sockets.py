"""Websockets over which the server only tells."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

HEARTBEAT_SECONDS = 2.5
"""static/link.js gives a socket up after nearly three of these."""


async def tell(websocket: WebSocket, messages: AsyncIterator[str]) -> None:
    async def push() -> None:
        with suppress(WebSocketDisconnect):
            async for message in messages:
                await websocket.send_text(message)

    await websocket.accept()
    pushing = asyncio.create_task(push())
    leaving = asyncio.create_task(websocket.receive())  # a page sends nothing, so this returns when it goes away
    try:
        done, _ = await asyncio.wait((pushing, leaving), return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            task.result()
    finally:
        pushing.cancel()
        leaving.cancel()
