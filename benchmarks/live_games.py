"""Whole rendered games through the live camera's path: `python -m benchmarks.live_games`. Needs the `render` extra.

Each game has its own table, dice, hand and camera position, in artwork that training never saw. Frames go to the
same session as a browser's, ten to a second of film. Questions are answered truthfully, and counted.
"""

import argparse
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from dicecam.core.events import Undone
from dicecam.core.game import Game
from dicecam.games import REGISTRY
from dicecam.games.bowling.events import BowlingStarted, Rolled
from dicecam.games.bowling.live_rules import BowlingLiveRules
from dicecam.games.bowling.state import BowlingGame
from dicecam.services.live import Camera, LiveSession
from dicecam.store import Store
from training.clips.games import BowlingMatch, random_film
from vision.reader import Reader
from vision.reading import Pixels, Reading
from vision.tracker.frames import Frame


@dataclass
class Outcome:
    rolls: int = 0
    questions: list[str] = field(default_factory=list)
    wrong: list[str] = field(default_factory=list)
    """Rolls that were entered wrongly, invented or left out, with no question."""
    happened: Counter[str] = field(default_factory=Counter)


def play(store: Store, reader: Reader | None, seed: int) -> Outcome:
    match, outcome = BowlingMatch(random_film(seed)), Outcome()
    film, camera = match.film, Camera("benchmark")
    game_id = store.games.start(BowlingStarted(store.players.ids([f"Player {seed}"]))).id

    def read(pixels: Pixels, game: Game, die_size: float | None) -> Reading:
        return reader.read(pixels, game.dice_kind, die_size=die_size) if reader else film.truth()

    def on_the_pad() -> tuple[int, ...]:
        game = store.games.get(game_id)
        assert isinstance(game, BowlingGame)
        return game.seats[0].pad.rolls

    def put_right(truth: tuple[int, ...]) -> None:
        """As a player would, so that one mistake is counted once."""
        if (entered := on_the_pad()) != truth:
            outcome.wrong.append(f"at {film.t:.1f} s the pad ended {entered[-3:]}, and should end {truth[-3:]}")
        while (entered := on_the_pad()) != truth:
            game = store.games.get(game_id)
            short = entered == truth[: len(entered)]
            store.games.play(game, Rolled(game.seats[0].player, truth[len(entered)]) if short else Undone())

    session = LiveSession(store, store.games.get(game_id), read, lambda: None)
    thrown = 0
    for pixels in match.shots():
        truth = match.pad.rolls
        if len(truth) > thrown:
            # The roll before this one has had all the time it will get.
            thrown = len(truth)
            put_right(truth[:-1])
        session.feed(Frame.of(pixels, film.t), camera)
        with session.rules() as rules:
            assert isinstance(rules, BowlingLiveRules)
            while asking := rules.asking:
                outcome.questions.append(f"at {film.t:.1f} s: {asking.doubt.text}")
                entered = len(on_the_pad())
                rules.answer(asking.number, truth[entered] if entered < len(truth) else None)
        if (entered_now := on_the_pad()) != truth[: len(entered_now)]:
            put_right(truth[: len(entered_now)])
    put_right(match.pad.rolls)
    outcome.rolls, outcome.happened = len(match.pad.rolls), match.happened
    return outcome


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--first", type=int, default=0, help="the first game's seed")
    parser.add_argument("--faultless", action="store_true", help="tell the tracker the true faces: no weights needed")
    parser.add_argument("--threads", type=int, default=0)
    parser.add_argument("--models", type=Path)
    args = parser.parse_args()
    reader = None if args.faultless else Reader(args.models, args.threads)
    outcomes = []
    with tempfile.TemporaryDirectory() as folder, Store(REGISTRY, Path(folder)) as store:
        for seed in range(args.first, args.first + args.games):
            outcomes.append(outcome := play(store, reader, seed))
            print(f"game {seed}: {outcome.rolls} rolls", flush=True)
            for line in (
                *(f"asked {text}" for text in outcome.questions),
                *(f"WRONG {text}" for text in outcome.wrong),
            ):
                print(" ", line, flush=True)
    happened = sum((outcome.happened for outcome in outcomes), Counter[str]())
    questions, wrong = sum(len(one.questions) for one in outcomes), sum(len(one.wrong) for one in outcomes)
    print("Filmed:", ", ".join(f"{what} {count}" for what, count in happened.most_common()))
    print(f"{len(outcomes)} games, {sum(outcome.rolls for outcome in outcomes)} rolls")
    print(
        f"Dice cocked or out of view, which must be asked about: {happened['die cocked'] + happened['die out of view']}"
    )
    print(f"Silently wrong: {wrong}. Questions: {questions}, or {questions / len(outcomes):.2f} a game.")


if __name__ == "__main__":
    main()
