"""The pages under AppTest: no server and no browser, but the real store."""

import pytest

from dicecam.server import venue as venues
from dicecam.server.access import Role
from dicecam.server.network import Network
from dicecam.ui import session
from tests.dicecam.ui.visiting import Visit, key_for


@pytest.fixture
def venue(tmp_path):
    here = venues.Venue(Network(8501), tmp_path)
    venues.install(here)
    yield here
    venues.install(None)
    here.store.close()


@pytest.fixture
def store(venue):
    return venue.store


@pytest.fixture
def visit(venue, monkeypatch):
    """Open a page in a role. AppTest has no cookies, so the browser's key rides in its session."""
    monkeypatch.setattr(session, "browser_key", lambda: session.st.session_state["cookie"])

    def open_(role=Role.HOST, page="play", **query):
        return Visit(key_for(venue, role), page, query)

    return open_
