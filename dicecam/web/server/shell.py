"""Streamlit's empty page, with our styles and the script that lets older browsers run it, or says that they cannot."""

from __future__ import annotations

from functools import cache

from starlette.convertors import StringConvertor, register_url_convertor
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from dicecam.web import assets
from dicecam.widgets.internals import INDEX_PAGE

STYLES = assets.STATIC.with_name("styles")


class _PageName(StringConvertor):
    regex = "[A-Za-z_-]*"


@cache
def _html() -> str:
    parts = assets.TEMPLATES.get_template("shell.html").module
    html = INDEX_PAGE.read_text(encoding="utf-8").replace("<title>Streamlit</title>", str(vars(parts)["head"]))
    # In the body, to follow the styles that Streamlit adds to the head.
    styles = "".join(file.read_text(encoding="utf-8") for file in sorted(STYLES.glob("*.css")))
    return html.replace("<body>", f"<body><style>{styles}</style>{vars(parts)['body']}")


def _shell(_request: Request) -> Response:
    return assets.page(_html())


register_url_convertor("page", _PageName())
ROUTE = Route("/{name:page}", _shell)
"""It matches every word, so it comes after all other routes."""
