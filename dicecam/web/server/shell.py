"""Streamlit's empty page, with the script that lets older browsers run it, or tells them that they cannot."""

from __future__ import annotations

from functools import cache

from starlette.convertors import StringConvertor, register_url_convertor
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from dicecam.web import assets
from dicecam.widgets.internals import INDEX_PAGE


class _PageName(StringConvertor):
    regex = "[A-Za-z_-]*"


@cache
def _html() -> str:
    parts = assets.TEMPLATES.get_template("shell.html").module
    html = INDEX_PAGE.read_text(encoding="utf-8").replace("<title>Streamlit</title>", str(vars(parts)["head"]))
    return html.replace("<body>", f"<body>{vars(parts)['body']}")


def _shell(_request: Request) -> Response:
    return assets.page(_html())


register_url_convertor("page", _PageName())
ROUTE = Route("/{name:page}", _shell)
"""It matches every word, so it comes after all other routes."""
