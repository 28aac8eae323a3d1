"""From the faces on the table to the number of pins down, for each kind of dice that people bowl with."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from scoring.bowling import PINS, Pad
from scoring.errors import AmbiguousRoll, ForeignFace, GameOver, InvalidOption, TooManyPins, WrongDiceCount

DiceEdition: TypeAlias = Literal["pins", "marked", "pips"]
"""Pin and blank faces; the same with X and / faces; ordinary dice."""

EDITION_FACES: dict[DiceEdition, tuple[str, ...]] = {
    "pins": ("pin", "blank"),
    "marked": ("pin", "blank", "strike", "spare"),
    "pips": ("1", "2", "3", "4", "5", "6"),
}


@dataclass(frozen=True)
class BowlingDice:
    edition: DiceEdition = "pins"
    pin_faces: tuple[int, ...] = (1,)
    """Ordinary dice: the numbers that are a standing pin."""
    idle_marks_stand: bool = False
    """Marked dice: a / on a fresh rack, or an X on a second roll, is a standing pin rather than a fallen one."""

    def __post_init__(self) -> None:
        if self.edition not in EDITION_FACES:
            raise InvalidOption(f"There are no {self.edition!r} dice: choose from {', '.join(EDITION_FACES)}.")
        if not set() < set(self.pin_faces) < set(range(1, 7)):
            raise InvalidOption("Choose between one and five of the numbers 1 to 6 to be a standing pin.")

    @property
    def pin_chance(self) -> float:
        """How often a fair die shows a pin."""
        return len(set(self.pin_faces)) / 6 if self.edition == "pips" else 1 / 6

    def is_pin(self, face: str) -> bool:
        return int(face) in self.pin_faces if self.edition == "pips" else face == "pin"

    def pins_down(self, pad: Pad, faces: Sequence[str], *, earlier: Sequence[str] | None = None) -> int:
        """The result of `pad`'s next roll. `faces` are those of the dice just thrown, or of all ten.

        Any other number of dice is refused, so a die that was not found never counts as fallen.
        `earlier` are the faces of this rack's first roll, if known: they tell a new X or / from one left lying.
        """
        if pad.finished:
            raise GameOver("The game is over.")
        for face in faces:
            if face not in EDITION_FACES[self.edition]:
                raise ForeignFace(f"These dice have no {face!r} face: check which dice the game was set up for.")
        if len(faces) not in (pad.standing, PINS):
            expected = f"{PINS}" if pad.standing == PINS else f"the {pad.standing} rolled again, or all {PINS}"
            found = "is 1 die" if len(faces) == 1 else f"are {len(faces)} dice"
            raise WrongDiceCount(f"There {found}, but there should be {expected}.")

        idle = "spare" if pad.fresh_rack else "strike"
        standing = sum(self.is_pin(face) or (face == idle and self.idle_marks_stand) for face in faces)
        if standing > pad.standing:
            raise TooManyPins(f"{standing} pins are standing, but only {pad.standing} stood before this roll.")
        down = pad.standing - standing
        if pad.fresh_rack:
            return PINS if "strike" in faces else down
        if down == pad.standing or "spare" not in faces:
            return down
        if self._spare_was_thrown(pad, faces, earlier):
            return pad.standing
        raise AmbiguousRoll(
            "Was the / just thrown, or left lying from the first roll?",
            (pad.standing, down),
        )

    def _spare_was_thrown(self, pad: Pad, faces: Sequence[str], earlier: Sequence[str] | None) -> bool:
        """Whether more dice show / than the first roll can have left lying."""
        # A / that stood on the first roll was picked up, so none can be left lying.
        left_lying = 0 if self.idle_marks_stand else len(faces) - pad.standing
        if earlier is not None:
            left_lying = min(left_lying, earlier.count("spare"))
        return faces.count("spare") > left_lying
