"""Everything that is kept between nights, in one SQLite file."""

from dicecam.store.errors import StaleMove, StoreError
from dicecam.store.store import Store, default_folder

__all__ = ["StaleMove", "Store", "StoreError", "default_folder"]
