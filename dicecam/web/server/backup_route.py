"""The host's backup, sent as it is made. Streamlit's own downloads hold a file in memory four times over."""

from __future__ import annotations

from datetime import date
from itertools import chain

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route

from dicecam import services
from dicecam.services.access import Role
from dicecam.store import StoreError
from dicecam.store.backup import stream_backup


def _send_backup(request: Request) -> Response:
    here = services.current()
    if here.role(request.cookies) < Role.HOST:
        return PlainTextResponse("Only the host can download a backup.", status_code=403)
    pieces = stream_backup(here.store)
    try:
        first = next(pieces)
    except StoreError as error:
        return PlainTextResponse(str(error), status_code=500)
    headers = {
        "Content-Disposition": f'attachment; filename="dicecam-backup-{date.today()}.zip"',
        "Cache-Control": "no-store",
    }
    return StreamingResponse(chain([first], pieces), headers=headers, media_type="application/zip")


ROUTE = Route("/api/backup", _send_backup)
