"""Fit the live path's weights to rendered films: `python -m training.clips.fit`. Needs the `render` extra.

The films are small, and a stand-in with a reader's kind of slips tells the tracker the faces. So this takes a few
minutes, and new networks need no new fit. Fit again after changing what the tracker measures.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice

import msgspec
import numpy as np

from training.clips.film import Film, Shots
from training.clips.games import BowlingMatch
from training.clips.sets import Setting
from training.clips.studio import Studio
from training.clips.word_games import WordMatch
from vision.reading import Die, Pixels, Reading
from vision.tracker import weights
from vision.tracker.changes import Changes
from vision.tracker.explain import arrivals, departures, die_cues, throw_cues
from vision.tracker.frames import Box, Frame
from vision.tracker.rests import Rest
from vision.tracker.tracker import Tracker
from vision.tracker.weights import Cues, Model, Weights, chance

FIRST_SEED = 10_000
"""Far from the benchmark's seeds."""
_HEIGHT, _FRAMES = 180, 350
_SLIP = 0.02
"""How often the stand-in overlooks a die."""
_SHRINK = 0.03
"""The pull of every weight towards 0. Real tables differ from rendered ones, so no cue should be trusted wholly."""


@dataclass
class Footage:
    """A film's rests, and what was measured of each die and is true of it, by its number."""

    rests: list[Rest] = field(default_factory=list)
    cues: dict[int, Cues] = field(default_factory=dict)
    came: dict[int, str] = field(default_factory=dict)
    """Thrown, knocked, by hand, or stayed."""


def record(seed: int) -> Footage:
    film = Setting(seed, "letters" if seed % 7 == 0 else "bowling").film(_HEIGHT)
    footage, numbered = Footage(), set()

    def stand_in(pixels: Pixels, box: Box, die_size: float | None) -> Reading:
        truth = film.truth(box)
        return truth.of_finds(_slipped(die, film) for die in truth.dice if film.rng.random() > _SLIP)

    tracker = Tracker(stand_in)
    for rest in tracker.rests(Frame.of(pixels, film.t) for pixels in islice(_shots(film), _FRAMES)):
        footage.rests.append(replace(rest, jpeg=b""))
        for die in rest.finds:
            if die.number in tracker.follower.cues and (piece := film.piece_at(die)):
                footage.cues[die.number] = tracker.follower.cues[die.number]
                # A die that the tracker failed to know again has not come anew.
                footage.came[die.number] = "stayed" if (piece, piece.at) in numbered else piece.came
                numbered.add((piece, piece.at))
    return footage


def _shots(film: Film) -> Shots:
    assert isinstance(film.props, Studio)
    if film.props.kind == "bowling":
        yield from BowlingMatch(film, fuss=2).shots()
    else:
        match = WordMatch(film, film.props.camera)
        while True:
            yield from match.turn()


def _slipped(die: Die, film: Film) -> Die:
    across, down = film.rng.normal(0, 0.04 * die.size, 2)
    return replace(die, x=die.x + across, y=die.y + down)


def examples(footage: Footage) -> Iterator[tuple[Model, Cues, bool]]:
    """For the two models that build on "tumbled", with that as it is fitted now."""

    def refreshed(dice: tuple[Die, ...]) -> list[Die]:
        known = (die for die in dice if die.number in footage.cues)
        return [replace(die, tumbled=chance("tumbled", footage.cues[die.number])) for die in known]

    changes = Changes()
    for rest in footage.rests:
        changes, told = changes.after(replace(rest, reading=rest.reading.of_finds(refreshed(rest.finds))))
        for change in told:
            assert change.before is not None
            new, left = arrivals(change.before, change.rest), departures(change.before, change.rest)
            thrown = [footage.came[die.number] == "thrown" for die in new]
            if new:
                yield "throw", throw_cues(new, left), any(thrown)
            if any(thrown) and change.rest.clear:
                for die, truth in zip(new, thrown, strict=True):
                    yield "thrown", die_cues(die, new, left), truth


def fitted(model: Model, cases: list[tuple[Cues, bool]]) -> dict[str, float]:
    """Logistic regression, by Newton's method."""
    names = list(cases[0][0])
    cues = np.array([[1, *(measured[name] for name in names)] for measured, _ in cases])
    truth, found = np.array([label for _, label in cases]), np.zeros(len(names) + 1)
    for _ in range(30):
        chances = 1 / (1 + np.exp(-cues @ found))
        curvature = (cues.T * chances * (1 - chances)) @ cues + _SHRINK * np.eye(len(found))
        found -= np.linalg.solve(curvature, cues.T @ (chances - truth) + _SHRINK * found)
    print(f"{model}: {len(cases)} cases, {truth.sum()} of them true, {((chances > 0.5) != truth).sum()} misjudged")
    return {name: round(float(weight), 2) for name, weight in zip(["bias", *names], found, strict=True)}


def fit(films: list[Footage]) -> None:
    def save(model: Model, cases: list[tuple[Cues, bool]]) -> None:
        models = weights.weights().models | {model: fitted(model, cases)}
        weights.PATH.write_bytes(msgspec.json.format(msgspec.json.encode(Weights(1, models))) + b"\n")
        weights.weights.cache_clear()

    moved = ((cues, film.came[number]) for film in films for number, cues in film.cues.items())
    save("tumbled", [(cues, came != "by hand") for cues, came in moved if came != "stayed"])
    cases: dict[Model, list[tuple[Cues, bool]]] = defaultdict(list)
    for film in films:
        for model, cues, truth in examples(film):
            cases[model].append((cues, truth))
    for model, its_cases in cases.items():
        save(model, its_cases)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--films", type=int, default=80)
    fit([record(FIRST_SEED + number) for number in range(parser.parse_args().films)])


if __name__ == "__main__":
    main()
