import shutil

import pytest

from dicecam.games import REGISTRY
from dicecam.store import Store
from dicecam.store.restore import restore


@pytest.fixture(params=["database", "backup"])
def old(request, tmp_path):
    """What an earlier version wrote, from the test module's FILES."""
    files = request.module.FILES
    if request.param == "database":
        shutil.copy(files / "dicecam.sqlite", tmp_path / "dicecam.db")
    with Store(REGISTRY, tmp_path) as store:
        if request.param == "backup":
            restore(store, (files / "backup.zip").read_bytes())
        yield store
