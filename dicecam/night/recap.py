"""The night in a few facts: who won, the records broken, the highlights and the biggest comeback."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from dicecam.core.summary import Highlight, Summary
from dicecam.night.standings import NightStanding, night_standings


@dataclass(frozen=True)
class BrokenRecord:
    name: str
    variant: str
    points: int
    was: int
    house: bool
    """It beat everyone's best, not only the player's own."""


@dataclass(frozen=True)
class Comeback:
    name: str
    title: str
    behind: int
    after: str
    """Such as "frame 6"."""
    points: int
    """The winning score."""


@dataclass(frozen=True)
class Recap:
    began: float
    games: int
    standings: tuple[NightStanding, ...]
    records: tuple[BrokenRecord, ...]
    """House records first."""
    highlights: tuple[tuple[str, Highlight], ...]
    """The best under each label, with its player's name."""
    comeback: Comeback | None

    @property
    def winners(self) -> tuple[NightStanding, ...]:
        """Nobody on a night of solo games."""
        return tuple(standing for standing in self.standings if standing.place == 1 and standing.wins)


def recap(night: Sequence[Summary], history: Sequence[Summary]) -> Recap | None:
    """Of the night's finished games; None until there is one."""
    games = [game for game in night if game.counts]
    if not games:
        return None
    comebacks = (comeback for game in games for comeback in _comebacks(game))
    return Recap(
        began=min(game.started_at for game in games),
        games=len(games),
        standings=tuple(night_standings(games)),
        records=_records({game.id for game in games}, history),
        highlights=_highlights(games),
        # Different games' points are compared as shares of the winning score.
        comeback=max(comebacks, key=lambda comeback: comeback.behind / max(comeback.points, 1), default=None),
    )


def _highlights(games: Sequence[Summary]) -> tuple[tuple[str, Highlight], ...]:
    best: dict[str, tuple[str, Highlight]] = {}
    for result in (result for game in games for result in game.results):
        if (made := result.highlight) and (made.label not in best or made.points > best[made.label][1].points):
            best[made.label] = result.name, made
    return tuple(best.values())


def _records(tonight: set[int], history: Sequence[Summary]) -> tuple[BrokenRecord, ...]:
    """Each player's last record in each kind of game. A first game breaks none: there was nothing to beat."""
    personal: dict[object, int] = {}
    house: dict[object, int] = {}
    broken: dict[object, BrokenRecord] = {}
    for game in sorted((game for game in history if not game.is_sample), key=lambda game: game.played_at):
        for result in (result for result in game.results if result.complete):
            name = result.variant
            kind, own = (name, result.rules), (name, result.rules, result.player)
            if game.id in tonight:
                for best, key in (personal, own), (house, kind):
                    if result.points > best.get(key, result.points):
                        broken[own] = BrokenRecord(result.name, name, result.points, best[key], best is house)
            # Results come best first, so only a game's top score can take the house record.
            for best, key in (personal, own), (house, kind):
                best[key] = max(result.points, best.get(key, result.points))
    return tuple(sorted(broken.values(), key=lambda record: (not record.house, record.was - record.points)))


def _comebacks(game: Summary) -> Iterator[Comeback]:
    progress = {result.player: result.progress for result in game.results if result.place}
    for winner in game.winners:
        for played, points in enumerate(progress[winner.player][:-1]):
            behind = max(totals[played] for totals in progress.values() if played < len(totals)) - points
            if behind:
                yield Comeback(winner.name, game.title, behind, f"{game.round_name} {played + 1}", winner.points)
