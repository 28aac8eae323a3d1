"""A player's figures and records, from the history of games."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from dicecam.core.game import Game
from dicecam.core.summary import Highlight, Result, Summary, summarise
from dicecam.store import Store


@dataclass(frozen=True)
class Statistics:
    """One player's figures for games whose scores can be compared. Each is None until there is something to count."""

    variant: str
    games: int
    """Games with a result, those that ended early or that the player left too."""
    wins: int
    series: tuple[tuple[float, int], ...]
    """When each full game began and what it scored, oldest first. The best and the mean are of these."""
    best: int | None
    mean: float | None
    rates: dict[str, float]
    """By label, for those that have had a try."""
    highlight: Highlight | None


def player_statistics(history: Sequence[Summary], player: int) -> list[Statistics]:
    """One entry for each variant that the player has played, the most played first."""
    played: defaultdict[str, list[tuple[Summary, Result]]] = defaultdict(list)
    for game in sorted(history, key=lambda game: game.started_at):
        if (result := _result(game, player)) and result.scores:
            played[result.variant].append((game, result))
    return sorted((_statistics(*entry) for entry in played.items()), key=lambda figures: -figures.games)


def personal_record(history: Sequence[Summary], game: Game, player: int) -> int | None:
    """The score to beat: the player's best in earlier full games under the same rules."""
    mine = _result(summarise(game), player)
    earlier = (_result(other, player) for other in history if other.id < game.id)
    scores = (
        result.points
        for result in earlier
        if mine and result and result.complete and (result.variant, result.rules) == (mine.variant, mine.rules)
    )
    return max(scores, default=None)


def record_to_beat(store: Store, game: Game) -> int | None:
    """Only a solo game is played against a record."""
    return personal_record(store.games.history(), game, game.seats[0].player) if len(game.seats) == 1 else None


def _result(game: Summary, player: int) -> Result | None:
    return next((result for result in game.results if result.player == player), None)


def _statistics(name: str, played: Sequence[tuple[Summary, Result]]) -> Statistics:
    results = [result for _, result in played]
    series = tuple((game.started_at, result.points) for game, result in played if result.complete)
    scores = [points for _, points in series]
    hits, tries = Counter[str](), Counter[str]()
    for label, (hit, tried) in (rate for result in results for rate in result.rates.items()):
        hits[label] += hit
        tries[label] += tried
    highlights = (result.highlight for result in results if result.highlight)
    return Statistics(
        variant=name,
        games=sum(bool(game.winners) for game, _ in played),
        wins=sum(result in game.winners and len(game.results) > 1 for game, result in played),
        series=series,
        best=max(scores, default=None),
        mean=fmean(scores) if scores else None,
        rates={label: hits[label] / tried for label, tried in tries.items() if tried},
        highlight=max(highlights, key=lambda highlight: highlight.points, default=None),
    )
