"""The routes beside Streamlit's own."""

from __future__ import annotations

import io
from collections.abc import Mapping
from functools import lru_cache

import numpy as np
from PIL import Image
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket

from dicecam import services
from dicecam.services.access import PinError, Role, Sender
from dicecam.services.sharing import HOST_PATH, SCORER_PATH
from dicecam.store import StoreError
from dicecam.store.photos import to_jpeg
from dicecam.web import assets
from dicecam.web.server import live_routes, scoreboard_routes, shell, sockets
from dicecam.web.server.posts import Throttle, post_route, read_body, refusal
from vision.photo import MAX_BYTES

COOKIE_SECONDS = 365 * 24 * 3600
PIN_BYTES = 64
_SMALL_SIDE, _SMALL_BYTES = 560, 35_000


async def _sign_in_host(request: Request) -> Response:
    """Move the key from the launcher's link into a cookie, so that the address bar never shows it."""
    key = request.query_params.get("key", "")
    response = RedirectResponse("/", status_code=303)
    return _with_key(response, key) if services.current().access.role(key) is Role.HOST else response


async def _sign_in_by_code(request: Request) -> Response:
    """The scorer's QR code. The host's own browser stays the host's."""
    here, key = services.current(), request.query_params.get("key", "")
    if here.role(request.cookies) >= Role.SCORER:
        return RedirectResponse("/", status_code=303)
    if here.access.role(key) is not Role.SCORER:
        return RedirectResponse("/share?code=old", status_code=303)
    return _with_key(RedirectResponse("/", status_code=303), key)


async def _sign_in_by_pin(request: Request) -> Response:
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


def _receive_photo(body: bytes, _query: Mapping[str, str], _sender: Sender) -> dict[str, str]:
    return {"ticket": services.current().inbox.put(body)}


def _send_photo(request: Request) -> Response:
    """An entry's marked photo. Whoever may see the pad may see these."""
    game, photo = request.path_params["game"], request.path_params["photo"]
    try:
        jpeg = services.current().store.photos.get(game, photo)
    except (StoreError, OverflowError):
        jpeg = None
    if not jpeg:
        return Response(status_code=404)
    return Response(_small(jpeg) if "small" in request.query_params else jpeg, media_type="image/jpeg")


@lru_cache(maxsize=4)
def _small(jpeg: bytes) -> bytes:
    """For the scoreboard."""
    return to_jpeg(np.asarray(Image.open(io.BytesIO(jpeg)).convert("RGB")), _SMALL_SIDE, _SMALL_BYTES)


async def _push_changes(websocket: WebSocket) -> None:
    heartbeat = sockets.HEARTBEAT_SECONDS if "heartbeat" in websocket.query_params else None
    await sockets.tell(websocket, services.current().changes.marks(heartbeat))


ROUTES: list[BaseRoute] = [
    Route(HOST_PATH, _sign_in_host),
    Route(SCORER_PATH, _sign_in_by_code),
    Route("/api/pin", _sign_in_by_pin, methods=["POST"]),
    WebSocketRoute("/api/changes", _push_changes),
    Route("/api/photo/{game:int}/{photo:int}", _send_photo),
    post_route("/api/photo", _receive_photo, max_bytes=MAX_BYTES, throttle=Throttle(at_once=8)),
    *live_routes.ROUTES,
    *scoreboard_routes.ROUTES,
    assets.ROUTE,
    shell.ROUTE,
]
