"""Bowl and Score with no hands: sure rolls are entered, doubtful ones are asked about, and none is dropped."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

from dicecam.core.live_rules import LiveRules
from dicecam.core.ruling import Move, count_of_dice
from dicecam.games.bowling.events import Rolled
from dicecam.games.bowling.rack import Call, Doubt, NoRoll, call_roll, doubt
from dicecam.games.bowling.state import BowlingGame
from dicecam.store import StoreError
from scoring.bowling import PINS
from vision.tracker.changes import Cause, Change
from vision.tracker.pale_pins import PalePins, as_blank
from vision.tracker.rests import Rest, Tracked

MOST_WAITING = 20
_HANDS_AWAY = "Take hands and the cup out of the picture, so that every die can be seen."
_numbers = count(1)


@dataclass(frozen=True)
class Asking:
    change: Change
    doubt: Doubt
    number: int = field(default_factory=_numbers.__next__)
    """An answer names its question, so that a double tap cannot answer the next one too."""


class BowlingLiveRules(LiveRules[BowlingGame]):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.asking: Asking | None = None
        self.waiting: deque[Change] = deque()
        """What was rolled while a question stood. Each is judged once the one before it is on the pad."""
        self._passed_over: Change | None = None
        """The right number of dice that was not taken for a roll."""
        self._bystanders: set[int] = set()
        self._pale_pins = PalePins()

    @property
    def needs_help(self) -> bool:
        return self.asking is not None

    @property
    def prompt(self) -> str:
        if self.asking:
            return "Answer the question. The next rolls are kept until you do."
        bowler = self.game.current
        return f"{bowler.name}: roll {count_of_dice(self.game.dice_to_roll)}." if bowler else "The game is over."

    @property
    def on_the_page(self) -> object:
        return self.asking and self.asking.number, len(self.waiting)

    def see(self, rest: Rest) -> None:
        super().see(self._pale_pins.check(rest))

    def answer(self, number: int, pins: int | None) -> None:
        """How many pins fell; None if there was no roll."""
        asking, bowler = self.asking, self.game.current
        if asking is None or asking.number != number:
            return
        if pins is not None and bowler is not None:
            self._learn_about_pale_pins(asking.change, pins)
            likely = (move.event for move in asking.doubt.likely if move.event.pins == pins)
            roll = next(likely, Rolled(bowler.player, pins, source="live"))
            self._enter_roll(roll, None if asking.doubt.about_earlier_roll else asking.change)
        self._go_on(answered=pins is not None)

    def count_the_table(self) -> None:
        """The players say that what lies there is a roll."""
        if self.asking or self.rest is None or self.game.finished:
            return
        self._changes.settle(self.rest)
        everything = Change(self.rest, self.rest.dice, (), (), (), frozenset(), final=True)
        passed_over = self._passed_over
        change = passed_over if passed_over and passed_over.rest is self.rest else everything
        self.asking = Asking(change, doubt(self.game, change.new, "Is this the roll?"))

    def _judge(self, change: Change) -> None:
        if self.asking is None:
            self._act(change)
        elif not change.final:
            pass
        elif change.cause is Cause.NOTHING and not change.new_maybes:
            self._look_again(self.asking, change)
        elif len(self.waiting) < MOST_WAITING:
            self.waiting.append(change)
        else:
            self.hint = "Too many rolls are waiting. Answer the question, and enter the latest rolls by hand."

    def _act(self, change: Change) -> None:
        call = self._call(change)
        if not change.final:
            if not isinstance(call, Move):
                self.hint = _HANDS_AWAY if isinstance(call, Doubt) and change.tumbled else self.hint
                return
            self._changes.settle(change.rest)
        if self.hint == _HANDS_AWAY:
            self.hint = ""
        if isinstance(call, Move):
            try:
                self._enter_roll(call.event, change)
            except StoreError as error:
                self.asking = Asking(change, Doubt(f"{call.text} could not be entered. {error}", (call,)))
        elif isinstance(call, Doubt):
            self.asking = Asking(change, call)
        elif call.might_be:
            self._passed_over, self.hint = change, call.hint
        elif self._follows_a_missed_roll(change):
            assert self._passed_over is not None
            reason = "These look like a second roll. Were the ten dice before them a roll?"
            self.asking = Asking(self._passed_over, doubt(self.game, self._passed_over.new, reason))
            self.waiting.appendleft(change)
        elif change.new:
            self.hint = call.hint

    def _call(self, change: Change) -> Call:
        call = call_roll(self.game, change, self._bystanders)
        if self._was_watched(change) or isinstance(call, NoRoll):
            return call
        if self.blind:
            return NoRoll("These dice were there already.", True) if isinstance(call, Move) else NoRoll()
        reason = "The dice changed while the camera was off."
        return Doubt(reason, (call,)) if isinstance(call, Move) else replace(call, text=f"{reason} {call.text}")

    def _follows_a_missed_roll(self, change: Change) -> bool:
        if self._passed_over is None or self.game.dice_to_roll != PINS or change.cause is not Cause.THROWN:
            return False
        likely = doubt(self.game, self._passed_over.new, "").likely
        return any(PINS - move.event.pins == len(change.new) for move in likely)

    def _look_again(self, asking: Asking, change: Change) -> None:
        """A die that was hard to read may be clear now that the light is better or the cup has gone."""
        now = {one.number: one for one in change.rest.dice}
        asked = (*asking.change.new, *asking.change.new_maybes)
        if self.waiting or change.nudged or not asked or any(one.number not in now for one in asked):
            return
        if any(one.maybe or one.held or one.die.doubtful for one in asked) and asking.change.rest.watched:
            again = replace(asking.change, rest=change.rest, new=tuple(now[one.number] for one in asked), new_maybes=())
            if isinstance(call_roll(self.game, again, self._bystanders), Move):
                self.asking = None
                self._act(again)

    def _learn_about_pale_pins(self, change: Change, pins: int) -> None:
        """An answer tells what they are, if they were all that was in doubt."""
        pale = self._pale_pins.among(change.new, change.rest.pixels)
        if not pale:
            return

        def blanked(dice: tuple[Tracked, ...]) -> tuple[Tracked, ...]:
            return tuple(as_blank(one) if one in pale else one for one in dice)

        rest = change.rest.with_dice(blanked(change.rest.dice))
        call = call_roll(self.game, replace(change, rest=rest, new=blanked(change.new)), self._bystanders)
        if isinstance(call, Move) and call.event.pins == pins:
            self._pale_pins.are_blanks(pale, rest.pixels)
        elif isinstance(call, Move):
            self._pale_pins.are_pins(pale, rest.pixels)

    def _enter_roll(self, roll: Rolled, change: Change | None) -> None:
        first_roll = self.game.dice_to_roll == PINS
        self._enter(roll, change.rest if change else None)
        self._passed_over = None
        if change and first_roll:
            self._bystanders = {one.number for one in change.kept} if len(change.new) >= PINS else set()

    def _go_on(self, *, answered: bool) -> None:
        asking, self.asking, self._passed_over = self.asking, None, None
        if asking and answered and asking.doubt.about_earlier_roll:
            self.waiting.appendleft(asking.change)
        while self.waiting and self.asking is None:
            self._act(self.waiting.popleft())

    def _overtaken(self, earlier: BowlingGame) -> None:
        if _whose_roll(earlier) == _whose_roll(self.game):
            return
        self.hint, self._passed_over = "", None
        if self.rest is not None:
            # Dice still under a hand have just been entered by hand, and must not be entered again.
            self._changes.settle(self.rest)
        by_hand = isinstance(self.game.last.event, Rolled) and self.game.last.version == earlier.version + 1
        if self.asking and by_hand and self.game.version == earlier.version + 1:
            self._go_on(answered=True)
        elif self.asking:
            self.asking = None
            self.waiting.clear()
            self.hint = "The pad changed while a question stood. Check it, and enter any missing roll by hand."


def _whose_roll(game: BowlingGame) -> tuple[int, int, int] | None:
    bowler = game.current
    return (bowler.player, len(bowler.pad.rolls), bowler.pad.standing) if bowler else None
