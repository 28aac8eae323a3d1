"""The four fitted models of the live path. `python -m training.clips.fit` writes their weights."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from math import exp, log
from pathlib import Path
from typing import Literal, TypeAlias

import msgspec

Cues: TypeAlias = Mapping[str, float]
"""Named measurements, each about 0 to 1."""
Model: TypeAlias = Literal["tumbled", "throw", "knocked", "thrown"]
"""Did a die come to its place by itself? Was there a throw at all? If so, is this die one that was only knocked from
another place? If not, was it part of the throw?"""

PATH = Path(__file__).with_name("weights.json")
SURE = 0.93
"""The one threshold. What is at least this likely is acted on, and anything less is asked about."""
CERTAIN = 0.999
"""No measurement is trusted further than this."""


class Weights(msgspec.Struct):
    format: Literal[1]
    models: dict[Model, dict[str, float]]
    """For each, a weight for each cue, and one named "bias"."""


@cache
def weights() -> Weights:
    return msgspec.json.decode(PATH.read_bytes(), type=Weights)


def odds(model: Model, cues: Cues) -> float:
    """A logistic model's odds of yes against no."""
    fitted = weights().models[model]
    return exp(fitted["bias"] + sum(fitted.get(name, 0) * value for name, value in cues.items()))


def chance(model: Model, cues: Cues) -> float:
    return bounded(1 - 1 / (1 + odds(model, cues)))


def bounded(probability: float) -> float:
    return min(max(probability, 1 - CERTAIN), CERTAIN)


def as_cue(probability: float) -> float:
    """Its log odds, brought to between -1 and 1."""
    probability = bounded(probability)
    return log(probability / (1 - probability)) / log(CERTAIN / (1 - CERTAIN))
