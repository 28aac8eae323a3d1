"""How often Tesseract and the network are right about doubtful letters: `python -m benchmarks.second_opinion`."""

import argparse
from collections import Counter
from math import hypot

import numpy as np

from training.render.trials import LIGHTS, Trial
from vision import tesseract
from vision.crossword.letters import TWINS
from vision.reader import Reader
from vision.reading import OTHER


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=int, default=60)
    args = parser.parse_args()
    if not tesseract.available():
        parser.error(tesseract.NOT_INSTALLED)

    reader = Reader()
    tally: Counter[str] = Counter()
    for seed in range(args.photos):
        rng = np.random.default_rng(seed)
        trial = Trial("letters", int(rng.integers(45)), int(rng.integers(24, 56)), list(LIGHTS)[seed % len(LIGHTS)])
        pixels, truth = trial.photo(rng, trial.dice_set(rng))
        reading = reader.read(pixels, "letters")
        for die, alone in zip(reading.dice, tesseract.read_letters(pixels, reading).dice, strict=True):
            true = min(truth, key=lambda true: hypot(true.x - die.x, true.y - die.y))
            if hypot(true.x - die.x, true.y - die.y) > true.size / 2:
                continue
            # Lying loose, M and W may be one shape, as may N and Z.
            right = {true.face, TWINS.get(true.face)}
            groups = ["all"] + ["doubtful"] * die.doubtful
            if die.doubtful and alone.face not in (die.face, OTHER):
                runner_up = alone.face in (guess.face for guess in die.runners_up[:3])
                groups.append(f"doubtful, and Tesseract names {'a runner-up' if runner_up else 'another face'}")
            for group in groups:
                tally.update({group: 1, f"{group}/net": die.face in right, f"{group}/tesseract": alone.face in right})

    print(
        f"Letters found in {args.photos} rendered photos, in good, dim and harsh light, and how many were read right:"
    )
    for group in (name for name in tally if "/" not in name):
        net, alone_right = tally[f"{group}/net"], tally[f"{group}/tesseract"]
        print(f"{group:<44}{tally[group]:>5}  network {net:>5}  Tesseract {alone_right:>5}")


if __name__ == "__main__":
    main()
