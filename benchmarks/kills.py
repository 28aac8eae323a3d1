"""Kill a process while it writes moves, again and again, and check the store each time.

python -m benchmarks.kills [--kills 200]
"""

from __future__ import annotations

import argparse
import random
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

from dicecam.core.events import Event, Undone
from dicecam.core.summary import summarise
from dicecam.games import REGISTRY
from dicecam.games.bowling.events import BowlingStarted, RollCorrected, Rolled
from dicecam.games.bowling.state import BowlingGame
from dicecam.store import Store, event_log
from dicecam.store.photos import BUDGET_SETTING, MarkedPhoto

PHOTO_BYTES = 30_000


@dataclass
class Outcome:
    kills: int = 0
    during_a_write: int = 0
    confirmed: dict[tuple[int, int], str] = field(default_factory=dict)
    """Each move that the writer was told is safe, by game and version."""
    faults: list[str] = field(default_factory=list)


def write_for_ever(folder: Path, seed: int) -> None:
    """Say "writing" before each move, and the move itself once the store has confirmed it."""
    rng = random.Random(seed)
    store = Store(REGISTRY, folder)
    running = store.games.running()
    game = store.games.get(running[0].id) if running else None
    while True:
        if not isinstance(game, BowlingGame) or game.current is None:
            game = store.games.start(BowlingStarted(store.players.ids(["Ann", "Bob"])))
            continue
        move: Event = Rolled(game.current.player, rng.randint(0, game.dice_to_roll))
        if game.current.frames and rng.random() < 0.15:
            move = rng.choice((Undone(), RollCorrected(game.current.player, 1, 1, rng.randint(0, 10))))
        photo = MarkedPhoto(_jpeg(game.id, game.version + 1), b"")
        print("writing", flush=True)
        game = store.games.play(game, move, photo)
        print(game.id, game.version, repr(move), "confirmed", flush=True)


def kill_and_check(folder: Path, kills: int) -> Outcome:
    rng = random.Random(0)
    outcome = Outcome()
    for seed in range(kills):
        command = [sys.executable, "-m", "benchmarks.kills", "--write", str(folder), "--seed", str(seed)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[1]) as writer:
            assert writer.stdout
            lines = [writer.stdout.readline() for _ in range(3)]
            time.sleep(rng.uniform(0, 0.03))
            if writer.poll() is not None:
                raise RuntimeError("the writer stopped by itself")
            writer.kill()
            lines = "".join((*lines, writer.stdout.read())).splitlines()
        outcome.kills += 1
        outcome.during_a_write += lines[-1] == "writing"
        for line in lines:
            if line.endswith(" confirmed"):
                game, version, move = line.removesuffix(" confirmed").split(" ", 2)
                outcome.confirmed[int(game), int(version)] = move
        outcome.faults += faults(folder, outcome.confirmed)
    return outcome


def faults(folder: Path, confirmed: dict[tuple[int, int], str]) -> list[str]:
    """Confirmed moves that are gone, and anything that is only half there."""
    found = []
    with Store(REGISTRY, folder) as store, store.database.reading() as connection:
        stored = {}
        for summary in store.games.history():
            if summary != summarise(store.games.get(summary.id)):
                found.append(f"game {summary.id}: the summary does not match the events")
            for record in event_log.read_records(connection, REGISTRY, summary.id):
                stored[summary.id, record.version] = repr(record.event)
                expected = _jpeg(summary.id, record.version) if record.has_photo else None
                if store.photos.get(summary.id, record.version) != expected:
                    found.append(f"game {summary.id}, move {record.version}: the photo does not match")
    return found + [f"game {key[0]}, move {key[1]}: lost" for key, move in confirmed.items() if stored.get(key) != move]


def _jpeg(game: int, version: int) -> bytes:
    """Bytes that stand for a photo, and make a move span many pages of the database."""
    return f"{game:5}{version:5}".encode() * (PHOTO_BYTES // 10)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--write", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--seed", type=int, default=0, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.write:
        write_for_ever(args.write, args.seed)
    with tempfile.TemporaryDirectory() as folder:
        with Store(REGISTRY, Path(folder)) as store:
            # No photo may be dropped for the budget's sake, or it would look lost.
            store.settings.set(BUDGET_SETTING, 100_000)
        outcome = kill_and_check(Path(folder), args.kills)
    print(f"{outcome.kills} kills, {outcome.during_a_write} of them during a write")
    print(f"{len(outcome.confirmed)} confirmed moves; lost or half written: {len(set(outcome.faults))}")
    print(*sorted(set(outcome.faults)), sep="\n")
    return bool(outcome.faults)


if __name__ == "__main__":
    sys.exit(main())
