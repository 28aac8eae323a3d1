"""How long the live odds take, and how they compare with throwing dice."""

from __future__ import annotations

import argparse
import math
import random
import statistics
import time
from collections.abc import Sequence

from scoring.bowling import PINS, Pad
from scoring.bowling_dice import BowlingDice
from scoring.odds import DiceChances, lead_history, odds
from scoring.ranking import winners

DICE = {
    "pins": DiceChances(),
    "two pin faces": DiceChances(pin=1 / 3),
    "X and /": DiceChances(strike_dice=1, spare_dice=2),
    "X and /, standing": DiceChances(strike_dice=2, spare_dice=3, idle_marks_stand=True),
}


def play_out(pad: Pad, chances: DiceChances, rng: random.Random) -> Pad:
    """Throw each die, and let the rules count the faces. `pad` must stand at a fresh rack, or have unmarked dice."""
    dice = BowlingDice("marked", idle_marks_stand=chances.idle_marks_stand)
    standing = list(range(pad.standing))
    while not pad.finished:
        if pad.fresh_rack:
            standing = list(range(PINS))
        faces = [_throw(die, chances, rng) for die in standing]
        pad = pad.roll(dice.pins_down(pad, faces))
        up = ("pin", "spare") if chances.idle_marks_stand else ("pin",)
        standing = [die for die, face in zip(standing, faces, strict=True) if face in up]
    return pad


def _throw(die: int, chances: DiceChances, rng: random.Random) -> str:
    strike, spare = (die < chances.strike_dice) / 6, (die >= PINS - chances.spare_dice) / 6
    weights = (chances.pin, strike, spare, 1 - chances.pin - strike - spare)
    return rng.choices(("pin", "strike", "spare", "blank"), weights)[0]


def largest_miss(pads: Sequence[Pad], chances: DiceChances, games: int, seed: int) -> float:
    """The largest gap between the odds and simulated games, in standard errors of the simulation."""
    rng = random.Random(seed)
    results = [[play_out(pad, chances, rng).total for pad in pads] for _ in range(games)]
    won = [winners(totals) for totals in results]
    misses = []
    for player, exact in enumerate(odds(pads, chances)):
        scores = [float(totals[player]) for totals in results]
        shares = [(player in first) / len(first) for first in won]
        for values, expected in (scores, exact.expected), (shares, exact.win):
            error = max(statistics.stdev(values) / math.sqrt(games), 1 / games)
            misses.append(abs(statistics.fmean(values) - expected) / error)
    return max(misses)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3000, help="simulated games for each kind of dice")
    args = parser.parse_args()
    rng = random.Random(0)
    for players in 8, 40:
        games = [play_out(Pad(), DiceChances(), rng) for _ in range(players)]
        for work, rolls in (odds, 1), (lead_history, 15):
            pads = [Pad(pad.rolls[:rolls]) for pad in games]
            # Dice not seen before, so that nothing is cached.
            chances = DiceChances(pin=1 / 6 + rng.random() / 1e6)
            times = []
            for _ in range(2):
                start = time.process_time()
                work(pads, chances)
                times.append((time.process_time() - start) * 1000)
            print(f"{work.__name__:12} {players:2} players: {times[0]:5.1f} ms the first time, then {times[1]:5.1f} ms")
    pads = [Pad((8, 2, 10, 8, 1)), Pad((10, 7, 2, 9, 1)), Pad((9, 1, 9, 0))]
    for name, chances in DICE.items():
        miss = largest_miss(pads, chances, args.games, seed=0)
        total = sum(player.win for player in odds(pads, chances))
        print(f"{name:18} at most {miss:.1f} standard errors from {args.games} games; chances sum to {total:.12f}")


if __name__ == "__main__":
    main()
