"""The three fitted models of the live path. `python -m training.clips.fit` writes their weights."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from math import exp, log
from pathlib import Path
from typing import Literal, TypeAlias

import msgspec

Cues: TypeAlias = Mapping[str, float]
"""Named measurements, each about 0 to 1."""
Model: TypeAlias = Literal["tumbled", "throw", "thrown"]
"""Did a die come to its place by itself? Was there a throw at all? If so, was this die part of it?"""

PATH = Path(__file__).with_name("weights.json")
CERTAIN = 0.999
"""No measurement is trusted further than this."""


class Weights(msgspec.Struct):
    format: Literal[1]
    models: dict[Model, dict[str, float]]
    """For each, a weight for each cue, and one named "bias"."""


@cache
def weights() -> Weights:
    return msgspec.json.decode(PATH.read_bytes(), type=Weights)


def chance(model: Model, cues: Cues) -> float:
    """A logistic model's answer."""
    fitted = weights().models[model]
    odds = fitted["bias"] + sum(fitted.get(name, 0) * value for name, value in cues.items())
    return min(max(1 / (1 + exp(-odds)), 1 - CERTAIN), CERTAIN)


def as_cue(probability: float) -> float:
    """Its log odds, brought to between -1 and 1."""
    probability = min(max(probability, 1 - CERTAIN), CERTAIN)
    return log(probability / (1 - probability)) / log(CERTAIN / (1 - CERTAIN))
