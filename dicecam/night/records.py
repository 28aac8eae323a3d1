"""The house's records, and those that a night broke. Scores are compared only under the same rules."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from dicecam.core.summary import Result, Summary


@dataclass(frozen=True)
class BrokenRecord:
    name: str
    variant: str
    points: int
    was: int
    house: bool
    """It was everyone's best when the night ended, not only the player's own."""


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
class HouseRecord:
    """Of equal feats, the first holds the record."""

    feat: str
    of: str
    """The game, with its rules where they matter."""
    value: int
    name: str
    game: Summary
    detail: str = ""


def broken_records(night: Collection[int], history: Sequence[Summary]) -> tuple[BrokenRecord, ...]:
    """The records that these games set and left standing, house records first. A first game has none to beat."""
    personal: dict[object, int] = {}
    house: dict[object, int] = {}
    new_personal: dict[object, BrokenRecord] = {}
    new_house: dict[object, dict[object, BrokenRecord]] = {}
    for game in _in_order(history):
        before = house.copy()
        for result in (result for result in game.results if result.complete):
            kind, own = (result.variant, result.rules), (result.variant, result.rules, result.player)
            if game.id in night and result.points > personal.get(own, result.points):
                new_personal[own] = _broken(result, personal[own], house=False)
            # Results come best first, so only a game's top score can take the house record. Two may share it.
            if game.id in night and before.get(kind, result.points) < result.points >= house[kind]:
                sharers = new_house.get(kind, {}) if result.points == house[kind] else {}
                new_house[kind] = sharers | {own: _broken(result, before[kind], house=True)}
            personal[own] = max(result.points, personal.get(own, result.points))
            house[kind] = max(result.points, house.get(kind, result.points))
    records = new_personal | {own: record for holders in new_house.values() for own, record in holders.items()}
    return tuple(sorted(records.values(), key=lambda record: (not record.house, record.was - record.points)))


def house_records(history: Sequence[Summary]) -> list[HouseRecord]:
    """Each feat's best. Those of one kind are together, the most often tried first."""
    best: dict[tuple[str, str, str], HouseRecord] = {}
    tries = Counter[tuple[str, str, str]]()
    for rules, feat in _feats(_in_order(history)):
        key = feat.feat, feat.of, rules
        tries[key] += 1
        if key not in best or feat.value > best[key].value:
            best[key] = feat
    kinds = list(dict.fromkeys(feat for feat, _, _ in best))
    return [best[key] for key in sorted(best, key=lambda key: (kinds.index(key[0]), -tries[key]))]


def comebacks(game: Summary) -> Iterator[Comeback]:
    """Each time that a winner was behind at the end of a round."""
    progress = {result.player: result.progress for result in game.results if result.place}
    for winner in game.winners:
        for played, points in enumerate(progress[winner.player][:-1]):
            behind = max(totals[played] for totals in progress.values() if played < len(totals)) - points
            if behind:
                yield Comeback(winner.name, game.title, behind, f"{game.round_name} {played + 1}", winner.points)


def _feats(games: Sequence[Summary]) -> Iterator[tuple[str, HouseRecord]]:
    """Everything that could be a record, with the player's own rules where it depends on them."""
    results = [(game, result) for game in games for result in game.results]
    for game, result in results:
        if result.complete:
            yield result.rules, HouseRecord("Highest score", result.variant, result.points, result.name, game)
    for game, result in results:
        if made := result.highlight:
            yield "", HouseRecord(made.label, game.title, made.points, result.name, game, made.text)
    for game in games:
        if back := max(comebacks(game), key=lambda back: back.behind, default=None):
            detail = f"behind after {back.after}"
            yield "", HouseRecord("Biggest comeback", game.title, back.behind, back.name, game, detail)
    run = Counter[int]()
    for game, result in results:
        if game.counts and len(game.results) > 1 and result.place:
            run[result.player] = run[result.player] + 1 if result.place == 1 else 0
            if run[result.player] > 1:
                yield "", HouseRecord("Most wins in a row", "All games", run[result.player], result.name, game)


def _in_order(history: Sequence[Summary]) -> list[Summary]:
    return sorted((game for game in history if not game.is_sample), key=lambda game: (game.played_at, game.id))


def _broken(result: Result, was: int, *, house: bool) -> BrokenRecord:
    return BrokenRecord(result.name, result.variant, result.points, was, house)
