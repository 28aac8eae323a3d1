"""The pages under AppTest: no server and no browser, but the real store."""

import pytest

from dicecam.games import REGISTRY
from dicecam.services import Services, install
from dicecam.services.access import Role
from dicecam.services.network import Network
from dicecam.widgets import session
from tests.dicecam.web.visiting import Visit, key_for


@pytest.fixture
def services(tmp_path):
    here = Services(REGISTRY, Network(8501), tmp_path)
    install(here)
    yield here
    install(None)
    here.store.close()


@pytest.fixture
def store(services):
    return services.store


@pytest.fixture
def visit(services, monkeypatch):
    """Open a page in a role. AppTest has no cookies, so the browser's key rides in its session."""
    monkeypatch.setattr(session, "browser_key", lambda: session.st.session_state["cookie"])

    def open_(role=Role.HOST, page="play", **query):
        return Visit(key_for(services, role), page, query)

    return open_
