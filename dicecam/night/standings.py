"""Tonight's games, and the standings over all of them."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from dicecam.core.summary import Summary
from dicecam.store import Store

BREAK_SECONDS = 6 * 3600
"""So long without a roll ends a night. Midnight does not."""
_BEGAN_SETTING = "night_began"


@dataclass(frozen=True)
class NightStanding:
    player: int
    name: str
    place: int
    """By wins, then by night points."""
    games: int
    wins: int
    night_points: int
    """One for each player beaten in each game. Different games' points cannot be added together; places can."""


def tonight(store: Store) -> list[Summary]:
    """The games played since the last long break, or since the host began a new night. The latest begun comes first."""
    began = store.settings.get(_BEGAN_SETTING, 0.0)
    edge = store.clock()
    games = []
    for game in sorted(store.games.history(), key=lambda game: game.played_at, reverse=True):
        if game.played_at < began or edge - game.played_at > BREAK_SECONDS:
            break
        games.append(game)
        # A game taken up again after days does not bring those days into tonight.
        edge = min(edge, game.started_at if game.played_at - game.started_at < BREAK_SECONDS else game.played_at)
    return sorted(games, key=lambda game: game.id, reverse=True)


def start_new_night(store: Store) -> None:
    store.settings.set(_BEGAN_SETTING, float(store.clock()))


def night_standings(games: Sequence[Summary]) -> list[NightStanding]:
    """Best first. Only finished games count, and a solo game is no win."""
    games = [game for game in games if not game.is_sample]
    names = {result.player: result.name for game in games for result in game.results}
    played, wins, points = Counter[int](), Counter[int](), Counter[int]()
    for game in (game for game in games if game.counts):
        placed = {result.player: result.place for result in game.results if result.place}
        order = sorted(placed.values())
        for player, place in placed.items():
            played[player] += 1
            wins[player] += place == 1 and len(game.results) > 1
            points[player] += len(game.results) - bisect_right(order, place)
    ranked = sorted(names, key=lambda player: (-wins[player], -points[player], names[player].casefold()))
    marks = [(wins[player], points[player]) for player in ranked]
    return [
        NightStanding(player, names[player], marks.index(mark) + 1, played[player], *mark)
        for player, mark in zip(ranked, marks, strict=True)
    ]
