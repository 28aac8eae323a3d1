import pytest
from starlette.requests import Request

from dicecam.games import REGISTRY
from dicecam.services import Services, install
from dicecam.services.access import Role
from dicecam.services.network import Network
from dicecam.web.server.backup_route import ROUTE
from tests.dicecam.web.visiting import key_for


@pytest.mark.parametrize(("role", "status"), [(Role.GUEST, 403), (Role.SCORER, 403), (Role.HOST, 200)])
def test_only_the_host_gets_a_backup(tmp_path, role, status):
    here = Services(REGISTRY, Network(8501), tmp_path)
    install(here)
    try:
        cookie = f"{here.network.cookie}={key_for(here, role)}"
        response = ROUTE.endpoint(Request({"type": "http", "headers": [(b"cookie", cookie.encode())]}))
        assert response.status_code == status
    finally:
        install(None)
        here.store.close()
