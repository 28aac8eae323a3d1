"""A player's figures and records, and a dice set's throws, from the history of games."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from dicecam.core.fold import Game
from dicecam.core.game import GameKind
from dicecam.core.summary import Result, Summary, summarise
from dicecam.store import Store
from scoring.bowling_dice import BowlingDice
from scoring.fairness import Tally
from scoring.spell import EDITIONS


@dataclass(frozen=True)
class Statistics:
    """One player's figures for games whose scores can be compared. Each is None until there is something to count."""

    variant: str
    kind: GameKind
    games: int
    """Finished games, those that ended early or that the player left too."""
    wins: int
    series: tuple[tuple[float, int], ...]
    """When each full game began and what it scored, oldest first. The best and the mean are of these."""
    best: int | None
    mean: float | None
    strike_rate: float | None
    """Of fresh racks."""
    spare_rate: float | None
    """Of second rolls."""
    best_word: str | None
    best_word_points: int | None


def variant(game: Summary, result: Result) -> str:
    """The name of a game with everything that changes what a good score is."""
    parts = [game.title]
    if game.dice and game.dice.edition == "marked":
        parts.append("X and / dice, idle marks stand" if game.dice.idle_marks_stand else "X and / dice")
    elif game.dice and game.dice.edition == "pips":
        pins = len(set(game.dice.pin_faces))
        parts.append("ordinary dice" if pins == 1 else f"ordinary dice with {pins} pin faces")
    if game.rounds:
        parts.append("1 round" if game.rounds == 1 else f"{game.rounds} rounds")
    if result.rules and result.rules != EDITIONS[result.rules.edition]:
        parts.append("own rules")
    return ", ".join(parts)


def player_statistics(history: Sequence[Summary], player: int) -> list[Statistics]:
    """One entry for each variant that the player has played, the most played first."""
    played: defaultdict[str, list[tuple[Summary, Result]]] = defaultdict(list)
    for game in sorted(history, key=lambda game: game.started_at):
        if (result := _result(game, player)) and result.scores:
            played[variant(game, result)].append((game, result))
    return sorted((_statistics(*entry) for entry in played.items()), key=lambda figures: -figures.games)


def personal_record(history: Sequence[Summary], game: Game, player: int) -> int | None:
    """The score to beat: the player's best in earlier full games under the same rules."""
    this = summarise(game)
    mine = _result(this, player)
    earlier = ((other, _result(other, player)) for other in history if other.id < game.id)
    scores = (
        result.points
        for other, result in earlier
        if mine and result and result.complete and result.rules == mine.rules
        if variant(other, result) == variant(this, mine)
    )
    return max(scores, default=None)


def record_to_beat(store: Store, game: Game) -> int | None:
    """Only a solo game is played against a record."""
    return personal_record(store.games.history(), game, game.seats[0].player) if len(game.seats) == 1 else None


def recorded_throws(history: Sequence[Summary], dice_set: str | None, dice: BowlingDice) -> Tally:
    """Every recorded throw of one set of bowling dice. None is the dice of games that named no set."""
    alike = (game for game in history if game.dice and _same_pins(game.dice, dice) and not game.is_sample)
    return sum((throws.tally for game in alike for throws in game.throws if throws.dice_set == dice_set), Tally())


def _same_pins(one: BowlingDice, other: BowlingDice) -> bool:
    return one.edition == other.edition and (one.edition != "pips" or set(one.pin_faces) == set(other.pin_faces))


def _result(game: Summary, player: int) -> Result | None:
    return next((result for result in game.results if result.player == player), None)


def _statistics(name: str, played: Sequence[tuple[Summary, Result]]) -> Statistics:
    results = [result for _, result in played]
    series = tuple((game.started_at, result.points) for game, result in played if result.complete)
    scores = [points for _, points in series]
    racks, second_rolls = sum(result.racks for result in results), sum(result.second_rolls for result in results)
    wordiest = max(results, key=lambda result: result.best_word_points)
    return Statistics(
        variant=name,
        kind=played[0][0].kind,
        games=sum(game.finished for game, _ in played),
        wins=sum(result in game.winners and len(game.results) > 1 for game, result in played),
        series=series,
        best=max(scores, default=None),
        mean=fmean(scores) if scores else None,
        strike_rate=sum(result.strikes for result in results) / racks if racks else None,
        spare_rate=sum(result.spares for result in results) / second_rolls if second_rolls else None,
        best_word=wordiest.best_word or None,
        best_word_points=wordiest.best_word_points or None,
    )
