"""A game boiled down to what history and statistics need, so that they never replay a thousand games."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from dicecam.core.events import Rolled, Spilled, TurnScored
from dicecam.core.fold import Game
from dicecam.core.game import GameKind
from dicecam.games.bowling.state import Bowler, BowlingGame
from dicecam.games.spelling.state import Speller
from scoring.bowling import PINS
from scoring.bowling_dice import BowlingDice
from scoring.fairness import Tally
from scoring.spell import SpellRules

SAMPLE_PLAYER = "Sample"
"""Who plays the samples that come with the app."""


@dataclass(frozen=True)
class Result:
    """One player's part in one game."""

    player: int
    name: str
    points: int
    place: int | None
    """None for someone who left before their last turn."""
    complete: bool
    """They had every turn of a full game, so the score counts for records and means."""
    scores: tuple[int, ...] = ()
    """Pins down on each roll, or the points of each turn."""
    racks: int = 0
    strikes: int = 0
    second_rolls: int = 0
    spares: int = 0
    best_word: str = ""
    best_word_points: int = 0
    rules: SpellRules | None = None


@dataclass(frozen=True)
class Throws:
    """How one set of bowling dice fell."""

    dice_set: str | None
    tally: Tally


@dataclass(frozen=True)
class Summary:
    id: int
    kind: GameKind
    title: str
    edition: str
    started_at: float
    updated_at: float
    played_at: float
    """When dice were last rolled: a later edit does not move the game to another night."""
    finished: bool
    results: tuple[Result, ...]
    """Best first."""
    rounds: int | None = None
    dice: BowlingDice | None = None
    throws: tuple[Throws, ...] = ()

    @property
    def is_sample(self) -> bool:
        """A sample says nothing about tonight's players or their dice."""
        return [result.name for result in self.results] == [SAMPLE_PLAYER]

    @property
    def counts(self) -> bool:
        """Whether it is a result of the night: over, no sample, and not ended before anyone had played."""
        return self.finished and not self.is_sample and any(result.scores for result in self.results)

    @property
    def winners(self) -> tuple[Result, ...]:
        return tuple(result for result in self.results if result.place == 1) if self.finished else ()


def summarise(game: Game) -> Summary:
    results = []
    for standing in game.standings:
        result = Result(standing.player, standing.name, standing.points, standing.place, complete=False)
        if isinstance(game, BowlingGame):
            results.append(_bowled(result, game.seat(standing.player)))
        else:
            speller = game.seat(standing.player)
            results.append(_spelt(replace(result, complete=game.has_played_out(speller)), speller))
    edition = game.dice.edition if isinstance(game, BowlingGame) else game.rules.edition
    summary = Summary(
        game.id,
        game.kind,
        game.title,
        edition,
        game.started_at,
        game.updated_at,
        _played_at(game),
        game.finished,
        tuple(results),
    )
    if isinstance(game, BowlingGame):
        return replace(summary, dice=game.dice, throws=_throws(game))
    return replace(summary, rounds=game.rounds)


def _bowled(result: Result, bowler: Bowler) -> Result:
    racks = [rack for frame in bowler.pad.frames for rack in frame.racks]
    return replace(
        result,
        complete=bowler.pad.finished,
        scores=bowler.pad.rolls,
        racks=len(racks),
        strikes=racks.count((PINS,)),
        second_rolls=sum(len(rack) == 2 for rack in racks),
        spares=sum(len(rack) == 2 and sum(rack) == PINS for rack in racks),
    )


def _spelt(result: Result, speller: Speller) -> Result:
    words = (word for turn in speller.turns if turn.score for word in turn.score.words if word.points)
    result = replace(result, scores=speller.scores, rules=speller.rules)
    best = max(words, key=lambda word: word.points, default=None)
    return replace(result, best_word=best.text, best_word_points=best.points) if best else result


def _played_at(game: Game) -> float:
    while game.before and not isinstance(game.last.event, Rolled | Spilled | TurnScored):
        game = game.before
    return game.last.at


def _throws(game: BowlingGame) -> tuple[Throws, ...]:
    dice, pins = Counter[str | None](), Counter[str | None]()
    for bowler in game.seats:
        for dice_set, thrown, standing in _countable_rolls(bowler, game.dice):
            dice[dice_set] += thrown
            pins[dice_set] += standing
    return tuple(Throws(dice_set, Tally(dice[dice_set], pins[dice_set])) for dice_set in dice)


def _countable_rolls(bowler: Bowler, dice: BowlingDice) -> Iterator[tuple[str | None, int, int]]:
    """Each roll's dice set, dice thrown and pins showing. An X or / hides the count, so those dice must be read."""
    for frame, rolls in zip(bowler.pad.frames, bowler.frames, strict=False):
        standing = [PINS - sum(rack[:index]) for rack in frame.racks for index in range(len(rack))]
        for thrown, roll in zip(standing, rolls, strict=False):
            if dice.edition != "marked":
                yield roll.dice_set, thrown, thrown - roll.pins
            elif roll.faces:
                yield roll.dice_set, thrown, min(roll.faces.count("pin"), thrown)
