"""Long lists, ten at a time."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil
from typing import TypeVar

import streamlit as st

A_PAGE = 10

Item = TypeVar("Item")


def page_of(items: Sequence[Item], key: str) -> Sequence[Item]:
    """The chosen page's items. The control to choose another is drawn here, if there is another."""
    pages = ceil(len(items) / A_PAGE)
    page = st.pagination(pages, key=key) if pages > 1 else 1
    return items[(page - 1) * A_PAGE : page * A_PAGE]
