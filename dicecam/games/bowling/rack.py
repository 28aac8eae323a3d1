"""Whether a change on the table is the next roll of a bowling game, by accounting for every die.

The referee says what a roll scores. This decides which dice, if any, were that roll.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from dicecam.core.ruling import Move, Question, count_of_dice
from dicecam.games.bowling.events import Rolled
from dicecam.games.bowling.referee import judge_roll
from dicecam.games.bowling.state import BowlingGame
from scoring.bowling import PINS
from vision.reading import OTHER, Reading
from vision.tracker.changes import Cause, Change
from vision.tracker.rests import Tracked
from vision.tracker.votes import apart

_A_THROW = 4
"""More things than tumble when a die or two are dropped."""
_ROLLED_OR_MOVED = "Were these the standing dice rolled again, or dice that were only moved?"
# In die sides.
_TOPPLED = 2.0
"""A knocked die that turns over ends up within this of where it lay."""
_SKIDDED = 4.0
_BESIDE = 1.4


@dataclass(frozen=True)
class Doubt:
    text: str
    likely: tuple[Move[Rolled], ...] = ()
    about_earlier_roll: bool = False
    """The dice in view are a later roll: they still have to be judged once this is answered."""


@dataclass(frozen=True)
class NoRoll:
    hint: str = ""
    """Why not, where the players might think that it was one."""
    might_be: bool = False
    """It has the right number of dice, so the players may overrule this."""


Call = Move[Rolled] | Doubt | NoRoll


def call_roll(game: BowlingGame, change: Change, bystanders: Collection[int] = ()) -> Call:
    """`bystanders` are the numbers of dice that lay in view at the rack's first roll and were no part of it."""
    standing = game.dice_to_roll
    new = [one for one in change.new if one.die.face != OTHER]
    unclear = [*(one for one in change.new if one.die.face == OTHER), *change.new_maybes]
    if not standing:
        return NoRoll()
    rolled = change.cause is not Cause.MOVED and (new or any(one.tumbled for one in unclear))
    if rolled and len(new) < standing <= len(new) + len(unclear):
        return doubt(game, [*new, *unclear][:standing], "A die is cocked, half hidden or hard to make out.")
    if standing == PINS and len(new) < PINS // 2 and sum(one.tumbled for one in (*new, *unclear)) >= _A_THROW:
        return Doubt("Dice were rolled, but most of them are hard to make out.")
    if not new:
        return NoRoll()
    if change.cause is Cause.MOVED:
        if len(new) != standing:
            return NoRoll()
        if standing < PINS and _unaccounted_for(game, change):
            return doubt(game, new, _ROLLED_OR_MOVED)
        return NoRoll("The dice were moved, not rolled.", True)
    call = _first_roll(game, change, new) if standing == PINS else _second_roll(game, change, new, bystanders)
    if isinstance(call, Move) and any(one.held for one in new):
        return Doubt("Something lies against the dice.", (call,))
    return call


def doubt(game: BowlingGame, dice: Sequence[Tracked], reason: str) -> Doubt:
    """A question about these dice, with the results that they make likely."""
    call = _score(game, dice)
    return Doubt(reason, (call,) if isinstance(call, Move) else call.likely)


def _first_roll(game: BowlingGame, change: Change, new: list[Tracked]) -> Call:
    if len(new) < PINS // 2:
        return NoRoll(f"Only {count_of_dice(len(new))} landed. Roll all ten.")
    if len(new) < PINS == len(change.rest.dice):
        return doubt(game, change.rest.dice, f"Only {len(new)} of the ten dice were seen to roll.")
    if sum(not one.die.doubtful for one in new) == PINS and all(
        _is_shadow(one, new) for one in new if one.die.doubtful
    ):
        new = [one for one in new if not one.die.doubtful]
    if len(new) != PINS:
        return doubt(game, new, _miscount(len(new), PINS))
    if change.cause is Cause.UNSURE:
        return doubt(game, new, "Were the dice rolled, or only moved?")
    return _score(game, new)


def _second_roll(game: BowlingGame, change: Change, new: list[Tracked], bystanders: Collection[int]) -> Call:
    standing = game.dice_to_roll

    def pins(dice: Sequence[Tracked]) -> list[Tracked]:
        return [one for one in dice if _stands(game, one)]

    def fallen(dice: Sequence[Tracked]) -> list[Tracked]:
        return [one for one in dice if one.number not in bystanders and not _stands(game, one)]

    tumbled = [one for one in new if one.tumbled]
    shifted, kept = fallen(change.left), fallen(change.kept)
    extra = len(new) - standing
    if len(new) >= PINS - 1 and extra > 0 and (extra > len(shifted) + 1 or len(tumbled) > max(standing + 2, 6)):
        text = f"All the dice were rolled, but the second roll of {count_of_dice(standing)} was not seen."
        return Doubt(text, about_earlier_roll=True)
    put_back = not tumbled and not pins(new) and len(new) + len(kept) <= PINS - standing
    if [one for one in pins(change.kept) if one.number not in bystanders and not one.die.doubtful]:
        return NoRoll() if put_back else doubt(game, new, "A pin from the first roll is still on the table.")
    if put_back and (extra > 0 or (extra < 0 and kept)):
        return NoRoll()
    if extra < 0:
        return doubt(game, new, _miscount(len(new), standing))

    thrown = _without_knocked(new, shifted, extra)
    if thrown is None:
        return doubt(game, tumbled if len(tumbled) == standing else new, _miscount(len(new), standing))
    only_those_tumbled = tumbled == thrown
    # In a heap, a shadow can pass for one more die, and a pushed die can seem to tumble.
    in_the_heap = extra > 2 and _near(thrown, [one for one in new if one not in thrown], _TOPPLED)
    all_accounted_for = extra and only_those_tumbled and not in_the_heap and len(shifted + kept) <= PINS - standing
    if (change.cause is Cause.UNSURE and not all_accounted_for) or (put_back and len(new) == PINS - standing):
        return doubt(game, thrown, _ROLLED_OR_MOVED)
    vanished = [one for one in shifted if one.number not in change.seen_gone]
    onto_a_bare_table = change.tumbled and not extra and not vanished
    if extra < len(shifted) and not only_those_tumbled and not onto_a_bare_table and (extra or not kept):
        return doubt(game, thrown, "Some fallen dice were moved at the same time.")
    if not extra and kept and _near(fallen(thrown), vanished, _SKIDDED):
        return doubt(game, thrown, "A fallen die was knocked, and one die is out of view.")
    knocked = [*fallen(change.nudged), *(shifted if 0 < extra <= 2 else ())]
    if _near(pins(thrown), knocked, _TOPPLED) or (extra > 2 and not all(one.tumbled for one in pins(thrown))):
        return doubt(game, thrown, "A fallen die was knocked, and may have turned over.")
    return _score(game, thrown)


def _is_shadow(one: Tracked, dice: Sequence[Tracked]) -> bool:
    """Whether a blank lies so close to a sure die that it may be that die's side or shadow."""
    return one.die.face == "blank" and _near([one], [other for other in dice if not other.die.doubtful], _BESIDE)


def _unaccounted_for(game: BowlingGame, change: Change) -> bool:
    """Whether dice that seem only moved lie free, and are not as many as the fallen ones that left their places."""
    fallen = sum(not _stands(game, one) for one in change.left)
    pins_left = any(_stands(game, one) for one in change.rest.dice)
    return fallen != len(change.new) and not pins_left and not any(one.held for one in change.new)


def _without_knocked(new: list[Tracked], shifted: list[Tracked], extra: int) -> list[Tracked] | None:
    """`new`, less `extra` that are fallen dice in another place. None if that cannot be what happened."""
    spare = Counter(one.die.face for one in shifted)
    thrown = list(new)
    for one in sorted(new, key=lambda one: (one.tumbled, min((apart(one.die, old.die) for old in shifted), default=0))):
        if len(new) - len(thrown) < extra and spare[one.die.face]:
            spare[one.die.face] -= 1
            thrown.remove(one)
    return thrown if len(new) - len(thrown) == extra else None


def _score(game: BowlingGame, dice: Sequence[Tracked]) -> Move[Rolled] | Doubt:
    faces = (
        replace(one.die, thrown=True, doubtful=one.die.doubtful or one.maybe)
        if one.die.face != OTHER
        else replace(one.die, face=_some_face(game), thrown=True, doubtful=True)
        for one in dice
    )
    ruling = judge_roll(game, Reading(game.dice_kind, tuple(faces)), "live")
    if isinstance(ruling, Move):
        return ruling
    return Doubt(ruling.text, ruling.answers if isinstance(ruling, Question) else ())


def _some_face(game: BowlingGame) -> str:
    return "pin" if game.dice_kind == "bowling" else str(game.dice.pin_faces[0])


def _stands(game: BowlingGame, one: Tracked) -> bool:
    """Whether a die of the first roll has to be rolled again."""
    face = one.die.face
    return face != OTHER and (game.dice.is_pin(face) or (face == "spare" and game.dice.idle_marks_stand))


def _near(dice: Sequence[Tracked], others: Sequence[Tracked], reach: float) -> bool:
    return any(apart(one.die, other.die) < reach for one in dice for other in others)


def _miscount(found: int, wanted: int) -> str:
    if found < wanted:
        missing = "One" if wanted - found == 1 else "Some"
        return f"Found {found} of the {wanted} dice. {missing} may have rolled out of view."
    return f"{found} dice moved, but only {count_of_dice(wanted)} had to be rolled."
