"""Something that the host can turn on or off."""

from dataclasses import dataclass

from dicecam.store import Store


@dataclass(frozen=True)
class Switch:
    setting: str
    """The name that it is stored under."""
    label: str
    default: bool = True

    def is_on(self, store: Store) -> bool:
        return store.settings.get(self.setting, self.default)

    def set(self, store: Store, on: bool) -> None:
        store.settings.set(self.setting, on)
