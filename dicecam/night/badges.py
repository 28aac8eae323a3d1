"""Who has which badge."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache

from dicecam.core.badges import Badge, hand_out
from dicecam.store import Store


def badge_of(store: Store, player: int) -> Badge:
    """A deleted player keeps the one that goes with their number."""
    return _badges(store, store.revision()).get(player) or Badge(player - 1)


def choose_badge(store: Store, player: int, badge: Badge) -> None:
    """Whoever had it gets this player's old one."""
    badges, old = _badges(store, store.revision()), badge_of(store, player)
    for other in (other for other, held in badges.items() if held == badge):
        store.players.set_badge(other, old.number)
    store.players.set_badge(player, badge.number)


@lru_cache(maxsize=2)
def _badges(store: Store, _revision: int) -> Mapping[int, Badge]:
    return hand_out({player.id: player.badge for player in store.players.all()})
