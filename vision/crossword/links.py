"""Which dice may be adjacent: under half a die apart, and face to face rather than corner to corner."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.crossword.view import likely_views, skew
from vision.reading import Die

TIE = 3.5
"""Between these log odds, for and against, the picture alone does not say whether two dice are adjacent."""

_MAX_ALONG, _ALONG_NOISE = 1.5, 0.045
_MAX_ACROSS, _ACROSS_NOISE = 0.55, 0.045
_TOUCHING = 1.3
_NEAT_SKEW = np.radians(11)


@dataclass(frozen=True)
class Link:
    """Two dice, and the side of each that meets the other: 0 above its letter, 1 right, 2 below, 3 left."""

    a: int
    b: int
    side_a: int
    side_b: int
    odds: float
    """The log odds that they are adjacent."""


@dataclass(frozen=True)
class Table:
    links: list[Link]
    """Likeliest first, down to some that only a tray would make adjacent; at most one for each side of a die."""
    ups: list[complex]
    """For each die, the way its letter points on the table."""
    contacts: list[int]
    """For each die, how many others touch it or may be adjacent."""
    neat_contacts: list[int]
    """How many of those lie squarely face to face with it."""


def survey(dice: Sequence[Die]) -> Table:
    if len(dice) < 2:
        return Table([], [-1j] * len(dice), [0] * len(dice), [0] * len(dice))
    views = likely_views(dice)
    lengths = np.abs(views.steps)
    angles = skew(views.steps, views.ups[..., None], views.ups[:, views.neighbours])
    close = (_MAX_ALONG - lengths * np.cos(angles)) / _ALONG_NOISE
    in_line = (_MAX_ACROSS - lengths * np.sin(angles)) / _ACROSS_NOISE
    chance = (1 / (1 + np.exp(-np.minimum(close, in_line).clip(-20, 20)))).mean(axis=0)
    odds = np.log(chance / (1 - chance))
    # However the view is taken, the nearer of two rivals for one side of a die should win.
    rank = odds - angles.mean(axis=0) - lengths.mean(axis=0)

    steps, ups = views.steps.mean(axis=0), views.ups.mean(axis=0)
    # A letter's own angle can be well off (an O has none), so its neighbours help to say where its sides are.
    edges = np.exp(0.25j * np.angle((chance * np.exp(4j * np.angle(steps))).sum(axis=1) + 0.5 * ups**4))
    ups = edges * 1j ** np.round(np.angle(ups / edges) / (np.pi / 2))
    sides = np.round(np.angle(steps / ups[:, None]) / (np.pi / 2)).astype(int) % 4
    far_sides = np.round(np.angle(-steps / ups[views.neighbours]) / (np.pi / 2)).astype(int) % 4

    candidates = odds > -2 * TIE
    order = np.argsort(-rank[candidates], kind="stable")
    columns = (np.nonzero(candidates)[0], *(each[candidates] for each in (views.neighbours, sides, far_sides, odds)))
    links = _one_for_each_side([Link(*row) for row in zip(*(each[order].tolist() for each in columns), strict=True)])

    contacts = (lengths.mean(axis=0) < _TOUCHING) | (odds > -TIE)
    neat = candidates & (angles.mean(axis=0) < _NEAT_SKEW)
    return Table(links, ups.tolist(), (contacts | neat).sum(axis=1).tolist(), neat.sum(axis=1).tolist())


def _one_for_each_side(candidates: Sequence[Link]) -> list[Link]:
    taken: set[tuple[int, int]] = set()
    links = []
    for link in candidates:
        sides = {(link.a, link.side_a), (link.b, link.side_b)}
        if taken.isdisjoint(sides):
            taken |= sides
            links.append(link)
    return links
