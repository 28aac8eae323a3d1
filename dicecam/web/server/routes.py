"""The routes beside Streamlit's own."""

from __future__ import annotations

import asyncio
from collections.abc import Mapping
from contextlib import suppress

from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from dicecam import services
from dicecam.services.access import PinError, Role
from dicecam.store import StoreError
from dicecam.web.server import live_routes
from dicecam.web.server.posts import read_body, refusal, scorer_route
from vision.photo import MAX_BYTES

HOST_PATH = "/host"
COOKIE_SECONDS = 365 * 24 * 3600
PIN_BYTES = 64


async def _sign_in_host(request: Request) -> Response:
    """Move the key from the launcher's link into a cookie, so that the address bar never shows it."""
    key = request.query_params.get("key", "")
    response = RedirectResponse("/", status_code=303)
    return _with_key(response, key) if services.current().access.role(key) is Role.HOST else response


async def _sign_in_scorer(request: Request) -> Response:
    pin = await read_body(request, PIN_BYTES) or b""
    try:
        key = services.current().access.try_pin(
            pin.decode(errors="replace"), request.client.host if request.client else ""
        )
    except PinError as error:
        return refusal(403, str(error))
    return _with_key(JSONResponse({}), key)


def _with_key(response: Response, key: str) -> Response:
    network = services.current().network
    response.set_cookie(network.cookie, key, max_age=COOKIE_SECONDS, httponly=True, secure=network.https)
    return response


def _receive_photo(body: bytes, _query: Mapping[str, str]) -> dict[str, str]:
    return {"ticket": services.current().inbox.put(body)}


def _send_photo(request: Request) -> Response:
    """An entry's marked photo. Whoever may see the pad may see these."""
    game, photo = request.path_params["game"], request.path_params["photo"]
    try:
        jpeg = services.current().store.photos.get(game, photo)
    except (StoreError, OverflowError):
        jpeg = None
    return Response(jpeg, media_type="image/jpeg") if jpeg else Response(status_code=404)


async def _push_changes(websocket: WebSocket) -> None:
    async def push() -> None:
        with suppress(WebSocketDisconnect):
            async for mark in services.current().changes.marks():
                await websocket.send_text(mark)

    await websocket.accept()
    pushing = asyncio.create_task(push())
    try:
        await websocket.receive()  # a page sends nothing, so this returns when it goes away
    finally:
        pushing.cancel()


ROUTES: list[BaseRoute] = [
    Route(HOST_PATH, _sign_in_host),
    Route("/api/pin", _sign_in_scorer, methods=["POST"]),
    WebSocketRoute("/api/changes", _push_changes),
    Route("/api/photo/{game:int}/{photo:int}", _send_photo),
    scorer_route("/api/photo", _receive_photo, max_bytes=MAX_BYTES),
    *live_routes.ROUTES,
]
