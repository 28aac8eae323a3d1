"""A picture of a move, for the scoreboard. Like the pad, it is a description that knows no screen."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from dicecam.core.pad import Term

TILE = "M-.33-.46h.66q.13 0 .13.13v.66q0 .13-.13.13h-.66q-.13 0-.13-.13v-.66q0-.13.13-.13z"


@dataclass(frozen=True)
class Piece:
    x: float
    y: float
    """Its centre, from the scene's top left. A piece is about one unit wide."""
    face: str = ""
    state: Literal["standing", "falling", "down", "scoring"] = "standing"
    """A falling piece is knocked over by this move; one that is down was before."""
    beat: int = 0
    """When it falls or lights up: with the term of that number, from 0."""


@dataclass(frozen=True)
class Scene:
    width: float
    height: float
    pieces: tuple[Piece, ...]
    outline: str = TILE
    """Of every piece, as an SVG path about its centre."""
    trim: str = ""
    """A second path, drawn over the first in another colour."""
    terms: tuple[Term, ...] = ()
    """If there are any, the scene fills the screen while they are added up."""
