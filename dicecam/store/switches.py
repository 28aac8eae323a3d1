"""The extras that the host can turn off."""

from enum import Enum

from dicecam.store import Store


class Extra(Enum):
    """The values are the names of stored settings."""

    BEST_PLAY = "extras.best_play"
    HINTS = "extras.hints"
    ODDS = "extras.odds"
    FAIRNESS = "extras.fairness"
    RECAP = "extras.recap"

    def is_on(self, store: Store) -> bool:
        return store.settings.get(self.value, True)

    def switch(self, store: Store, on: bool) -> None:
        store.settings.set(self.value, on)
