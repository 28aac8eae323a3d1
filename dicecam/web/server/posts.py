"""POST routes. Streamlit's own forgery check does not cover them, so each needs a token and has a size cap."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from dicecam import services

TOKEN_HEADER = "X-Dicecam-Token"

Handler = Callable[[bytes, Mapping[str, str]], Mapping[str, object]]
"""From the body and the query to the JSON answer. It runs in a worker thread."""


def scorer_route(path: str, handler: Handler, *, max_bytes: int) -> Route:
    """A route that only the host, or a guest who entered the PIN, may post to."""

    async def endpoint(request: Request) -> Response:
        if not services.current().access.may_post(request.headers.get(TOKEN_HEADER, "")):
            return refusal(403, "Enter the host's PIN to score.")
        body = await read_body(request, max_bytes)
        if body is None:
            return refusal(413, f"That is too large to send: the limit is {max_bytes / 1e6:.0f} MB.")
        return JSONResponse(await run_in_threadpool(handler, body, request.query_params))

    return Route(path, endpoint, methods=["POST"])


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
