import pytest

from dicecam.games import REGISTRY
from dicecam.store import Store
from tests.dicecam.playing import Clock


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def store(tmp_path, clock):
    with Store(REGISTRY, tmp_path / "data", clock) as store:
        yield store
