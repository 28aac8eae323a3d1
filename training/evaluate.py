"""Scores the reader on the rendered test set: `python -m training.evaluate [MODELS]`. Needs no PyTorch."""

import sys
from collections import Counter, defaultdict
from itertools import product
from math import hypot
from pathlib import Path

import numpy as np

from training.render.trials import LIGHTS, STYLES, Trial
from vision.reader import Reader
from vision.reading import Die, Reading

TILTS = (0, 20, 35, 50)
DIE_SIZES = (20, 32, 50, 75)
COLUMNS = ("Photos", "Exact", "Dice", "Dice right", "Silently wrong", "Needlessly flagged")


def tally(reading: Reading, truth: list[Die]) -> Counter[str]:
    """A die is right if it is found in its place with its face."""
    right = sum(
        any(die.face == true.face and hypot(die.x - true.x, die.y - true.y) < true.size / 2 for die in reading.dice)
        for true in truth
    )
    exact = right == len(truth) == len(reading.dice)
    figures = (1, exact, len(truth), right, not exact and not reading.doubtful, exact and reading.doubtful)
    return Counter(dict(zip(COLUMNS, map(int, figures), strict=True)))


def evaluate(models: Path | None) -> str:
    """One photo for each style, tilt, die size and light, each with its own dice and table, as a Markdown table."""
    reader = Reader(models)
    totals: defaultdict[tuple[int, str], Counter[str]] = defaultdict(Counter)
    trials = [Trial(*case) for case in product(STYLES, TILTS, DIE_SIZES, LIGHTS)]
    for seed, trial in enumerate(trials):
        print(f"\rtest photo {seed + 1} of {len(trials)}", end="", file=sys.stderr, flush=True)
        rng = np.random.default_rng(seed)
        pixels, truth = trial.photo(rng, trial.dice_set(rng))
        counts = tally(reader.read(pixels, STYLES[trial.style]), truth)
        groups = ["all", trial.style, f"tilt {trial.tilt}°", f"dice {trial.die_px} px", f"{trial.light} light"]
        if trial.tilt <= 35 and trial.die_px >= 32:
            groups.append("tilt to 35° and dice from 32 px")
        for group in enumerate(groups):
            totals[group].update(counts)
    print(file=sys.stderr)
    rows = [["Rendered", *COLUMNS], ["---"] * (len(COLUMNS) + 1)]
    for group in sorted(totals, key=lambda group: group[0]):
        rows.append([group[1], *(str(totals[group][column]) for column in COLUMNS)])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


if __name__ == "__main__":
    print(evaluate(Path(sys.argv[1]) if sys.argv[1:] else None))
