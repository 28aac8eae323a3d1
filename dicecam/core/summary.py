"""A game boiled down to what history and statistics need, so that they never replay a thousand games."""

from __future__ import annotations

from dataclasses import dataclass, field

from dicecam.core.game import Game

SAMPLE_PLAYER = "Sample"
"""Who plays the samples that come with the app."""


@dataclass(frozen=True)
class Highlight:
    """The best thing that a player made in a game."""

    label: str
    """What it is the best of. Highlights with one label are compared by their points."""
    text: str
    points: int


@dataclass(frozen=True)
class Result:
    """One player's part in one game."""

    player: int
    name: str
    points: int
    place: int | None
    """None for someone who left before their last turn, or whose first never came."""
    complete: bool
    """They had every turn of a full game, so the score counts for records and means."""
    variant: str
    """The name of the game with everything that changes what a good score is."""
    rules: str = ""
    """Tells a player's own rules apart, within a variant. A record is set against the same rules only."""
    scores: tuple[int, ...] = ()
    """Of each roll or turn."""
    progress: tuple[int, ...] = ()
    """What the player was ranked on after each frame or round."""
    rates: dict[str, tuple[int, int]] = field(default_factory=dict)
    """Successes and tries, by the rate's label."""
    highlight: Highlight | None = None
    figures: dict[str, int | str] = field(default_factory=dict)
    """For the game's `csv_columns`."""


@dataclass(frozen=True)
class Summary:
    id: int
    kind: str
    title: str
    round_name: str
    started_at: float
    updated_at: float
    played_at: float
    """When dice were last rolled: a later edit does not move the game to another night."""
    finished: bool
    results: tuple[Result, ...]
    """Best first."""
    details: str = ""
    """From `GameType.details`."""

    @property
    def is_sample(self) -> bool:
        """A sample says nothing about tonight's players or their dice."""
        return [result.name for result in self.results] == [SAMPLE_PLAYER]

    @property
    def counts(self) -> bool:
        """Whether it is a result of the night: a game with a winner, and no sample."""
        return bool(self.winners) and not self.is_sample

    @property
    def winners(self) -> tuple[Result, ...]:
        return tuple(result for result in self.results if result.place == 1) if self.finished else ()


def summarise(game: Game) -> Summary:
    results = []
    for line in game.standings:
        complete = game.has_played_out(game.seat(line.player))
        common = Result(line.player, line.name, line.points, line.place, complete, game.title)
        results.append(game.type.result(game, common))
    return Summary(
        game.id,
        game.kind,
        game.title,
        game.type.round_name,
        game.started_at,
        game.updated_at,
        _played_at(game),
        game.finished,
        tuple(results),
        game.type.details(game),
    )


def _played_at(game: Game) -> float:
    while game.before and not game.last.event.is_play:
        game = game.before
    return game.last.at
