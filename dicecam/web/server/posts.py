"""Routes that need a token. A POST also has a cap on its size, and may have one on its rate."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from dicecam import services
from dicecam.services.access import Sender

TOKEN_HEADER = "X-Dicecam-Token"
SCORERS = (Sender.SCORER, Sender.HOST)
ENTER_PIN = "Enter the host's PIN to score."
_TOO_OFTEN = "Pictures are arriving faster than they can be read."

Handler = Callable[[bytes, Mapping[str, str], Sender], Mapping[str, object]]
"""From the body, the query and who sent them to the JSON answer. It runs in a worker thread."""


@dataclass
class Throttle:
    """Used from the event loop alone."""

    at_once: int
    each_second: int | None = None
    running: int = 0
    _admitted: deque[float] = field(default_factory=deque)

    def admit(self) -> bool:
        now = time.monotonic()
        while self._admitted and now - self._admitted[0] > 1:
            self._admitted.popleft()
        if self.running >= self.at_once or len(self._admitted) == self.each_second:
            return False
        self._admitted.append(now)
        return True


def post_route(
    path: str,
    handler: Handler,
    *,
    max_bytes: int,
    throttle: Throttle,
    senders: Collection[Sender] = SCORERS,
    refused: str = ENTER_PIN,
) -> Route:
    async def endpoint(request: Request) -> Response:
        sender = sender_of(request)
        if sender is None or sender not in senders:
            return refusal(403, refused)
        if not throttle.admit():
            return refusal(429, _TOO_OFTEN)
        body = await read_body(request, max_bytes)
        if body is None:
            return refusal(413, f"That is too large to send: the limit is {max_bytes / 1e6:.0f} MB.")
        # Counted only from here, so that an upload cut off by the Wi-Fi holds no place.
        if throttle.running >= throttle.at_once:
            return refusal(429, _TOO_OFTEN)
        throttle.running += 1
        try:
            return JSONResponse(await run_in_threadpool(handler, body, request.query_params, sender))
        finally:
            throttle.running -= 1

    return Route(path, endpoint, methods=["POST"])


def sender_of(request: Request) -> Sender | None:
    return services.current().access.sender(request.headers.get(TOKEN_HEADER, ""))


def refusal(status: int, message: str) -> Response:
    return JSONResponse({"error": message}, status_code=status)


async def read_body(request: Request, max_bytes: int) -> bytes | None:
    """None as soon as it is clear that the body will not arrive whole within the cap."""
    if int(request.headers.get("content-length", 0)) > max_bytes:
        return None
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > max_bytes:
                return None
    except ClientDisconnect:
        return None
    return bytes(body)
