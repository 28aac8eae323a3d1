"""Spill & Spell with no hands: spills start the timer, and the layout is followed as it grows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from dicecam.core.live_rules import LiveRules
from dicecam.core.pad import Term
from dicecam.core.ruling import Move, Question, Refusal
from dicecam.games.spelling.events import Spilled, SpillSeen, TurnScored
from dicecam.games.spelling.pad import terms
from dicecam.games.spelling.referee import judge_layout, letters_at_hand
from dicecam.games.spelling.state import SpellingGame
from scoring.spell import TurnScore, may_reroll_q
from vision.crossword.letters import TWINS
from vision.reading import OTHER, Reading
from vision.tracker.changes import Cause, Change
from vision.tracker.rests import Rest, Sight, Tracked

_SPILL = 0.6
"""At least this share of the dice in play, all thrown at once, is a spill."""
_numbers = count(1)


@dataclass(eq=False)
class Draft:
    """A layout as the camera saw it, and what it would score."""

    rest: Rest
    score: TurnScore
    corrected: Reading | None = None
    """With the players' corrections, once they have looked it over."""
    number: int = field(default_factory=_numbers.__next__)

    @property
    def words(self) -> list[str]:
        return [word.text for word in self.score.words if word.points]


class SpellingLiveRules(LiveRules[SpellingGame]):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.draft: Draft | None = None
        """The last clear layout of this turn."""
        self.glimpse: Draft | None = None
        """A later one, seen past a hand."""
        self.reviewing = False
        """The buzzer has gone or the player is done, so the draft stays as it is."""
        self._with_words: Draft | None = None
        self._one_more_look = False
        self._next_spill: Change | None = None
        """The next player's, made before this turn was scored."""
        self._heard_buzzer: float | None = None

    @property
    def needs_help(self) -> bool:
        return self._next_spill is not None

    @property
    def prompt(self) -> str:
        speller = self.game.current
        if speller is None:
            return "The game is over."
        if self._next_spill:
            return f"The dice were spilled again. Score {speller.name}'s last layout first."
        if self.reviewing:
            return f"{speller.name}: score{' or re-spill' if self.game.respills_left else ' the layout'}."
        return f"{speller.name}: {'make words' if self.game.spills else f'spill {speller.rules.dice} dice'}."

    @property
    def on_the_page(self) -> object:
        return self.reviewing, self.needs_help, self.draft if self.reviewing else None

    @property
    def comes_first(self) -> bool:
        return True

    @property
    def terms(self) -> tuple[Term, ...] | None:
        draft = self.glimpse or self.draft
        return terms(draft.score) if draft and self.game.spills else None

    def tick(self, now: float, *, settled: bool) -> None:
        """Listen for the buzzer. Unless the table is `settled`, the layout may have grown since it was last seen."""
        timer = self.game.timer
        if timer and timer.has_rung(now) and self._heard_buzzer != timer.deadline:
            self._heard_buzzer = timer.deadline
            if not self.reviewing:
                self.done(settled=settled)

    def done(self, *, settled: bool) -> None:
        self.reviewing, self._one_more_look = True, not settled or self.draft is None

    def go_back(self) -> None:
        """The player is not done after all, or wants the layout looked at again."""
        self.reviewing, self._next_spill, self.hint = False, None, ""
        if self.rest is not None:
            self._follow(self.rest)

    def _judge(self, change: Change) -> None:
        if self.game.finished:
            return
        if self._was_watched(change) and not self._next_spill:
            self._listen_for_spill(change)
        if change.rest is self.rest:
            self._follow(change.rest)

    def _listen_for_spill(self, change: Change) -> None:
        speller, spills = self.game.current, self.game.spills
        assert speller is not None
        in_play, in_view = speller.rules.dice, _letters(change.rest.dice)
        whole = change.cause is Cause.THROWN and len(change.new) >= _SPILL * in_play
        letters = in_view if len(in_view) <= in_play else _letters(change.new)[:in_play]
        if not spills or (whole and len(spills) == 1 and not spills[0].letters and not self._with_words):
            if whole:
                self._spill(change, (SpillSeen if spills else Spilled)(speller.player, letters))
                if may_reroll_q(speller.rules, letters):
                    self.hint = "A Q without a U may be rolled again."
        elif not change.final and len(in_view) < in_play:
            pass  # The hand may hide more of what it threw.
        elif len(spills) == 1 and 0 < len(spills[0].letters) < len(in_view) <= in_play and not change.left:
            if change.final:  # Dice that the hand hid, or that were fetched back from the floor.
                self._spill(change, SpillSeen(speller.player, letters))
        elif whole and self._with_words and self._are_gone(self._with_words, change):
            self._changes.settle(change.rest)
            self.draft, self.reviewing, self._one_more_look, self._next_spill = self._with_words, True, False, change
        elif self._is_respill(change):
            self._respill(change, in_view if len(in_view) == in_play else _letters(change.new)[:in_play])

    def _is_respill(self, change: Change) -> bool:
        """Dice that are only moved keep their letters, and stay next to a hand."""
        if change.cause is not Cause.THROWN or self.game.current is None:
            return False
        at_hand = letters_at_hand(self.game.spills, self.game.current.rules)
        new, tumbled = change.new, change.tumbled
        if at_hand is None:
            return tumbled
        taken = _loose(at_hand) - _loose(_letters(change.kept))
        turned_up = (_loose(_letters(one for one in new if not one.die.doubtful)) - taken).total()
        return (tumbled and turned_up > 0) or turned_up >= max(2, len(new) / 2)

    def _respill(self, change: Change, letters: tuple[str, ...]) -> None:
        speller, spills = self.game.current, self.game.spills
        assert speller is not None
        announced = len(spills) > 1 and not spills[-1].letters
        if announced:
            self._spill(change, SpillSeen(speller.player, letters))
        elif len(change.new) == 1 and may_reroll_q(speller.rules, spills[-1].letters):
            others = Counter(spills[-1].letters) - Counter("Q")
            self._spill(change, SpillSeen(speller.player, tuple(sorted([*others.elements(), *_letters(change.new)]))))
        elif self.game.respills_left:
            self._spill(change, Spilled(speller.player, letters))
        else:
            self._changes.settle(change.rest)
            self.reviewing, self._one_more_look = True, False
            self.hint = f"{speller.name} has no re-spills left, so those dice do not count."

    def _spill(self, change: Change, spill: Spilled | SpillSeen) -> None:
        self._enter(spill, change.rest)
        if self.rest is change.rest:
            self._changes.settle(change.rest)
        if isinstance(spill, Spilled):
            self.reviewing = False

    def _are_gone(self, draft: Draft, change: Change) -> bool:
        """Whether the words have left the table. A re-spill leaves them lying."""
        crossword = draft.rest.reading.crossword
        in_runs = {draft.rest.dice[index].number for run in (crossword.runs if crossword else ()) for index in run}
        built = sum(map(len, draft.words)) > 3  # Three loose dice can spell a word by chance.
        return built and sum(one.number in in_runs for one in change.kept) < 3

    def _follow(self, rest: Rest) -> None:
        speller = self.game.current
        if speller is None or self._next_spill or (self.reviewing and not self._one_more_look):
            return
        ruling = judge_layout(self.game, rest.reading, self.is_word, "live")
        if isinstance(ruling, Refusal):
            return
        draft = Draft(rest, _score(ruling, self.game))
        if rest.sight is Sight.HAND and len(rest.dice) < speller.rules.dice:
            self.glimpse = draft if not self.draft or draft.score.total > self.draft.score.total else None
            return
        self.glimpse, self._one_more_look = None, self._one_more_look and rest.sight is Sight.HAND
        cleared_away = not draft.words and (self.reviewing or len(rest.dice) < speller.rules.dice / 2)
        if not (cleared_away and self._with_words):
            self.draft = draft
        if draft.words and self.game.spills:
            self._with_words = draft

    def _overtaken(self, earlier: SpellingGame) -> None:
        if _whose_turn(earlier) != _whose_turn(self.game):
            spill, scored = self._next_spill, isinstance(self.game.last.event, TurnScored)
            self.draft = self.glimpse = self._with_words = self._next_spill = None
            self.reviewing, self.hint = False, ""
            if spill and scored and not self.game.finished:
                self._listen_for_spill(spill)
            # Undo brings a turn back, and with luck its dice still lie there.
            if self.rest is not None and self.game.spills:
                self._follow(self.rest)
        elif len(earlier.spills) != len(self.game.spills):
            spill = self._next_spill
            self.go_back()
            if spill and len(self.game.spills) > len(earlier.spills):
                self._with_words = None
                self._listen_for_spill(spill)


def _score(ruling: Move[TurnScored] | Question[TurnScored], game: SpellingGame) -> TurnScore:
    play = ruling.likeliest.event.play
    assert game.current is not None and not isinstance(play, int)
    return play.score(game.current.rules)


def _whose_turn(game: SpellingGame) -> tuple[int, int] | None:
    return (game.current.player, game.round) if game.current else None


def _letters(dice: Iterable[Tracked]) -> tuple[str, ...]:
    return tuple(sorted(one.die.face for one in dice if one.die.face != OTHER))


def _loose(letters: Iterable[str]) -> Counter[str]:
    """A die lying loose does not show whether it is an M or a W."""
    return Counter(min(letter, TWINS.get(letter, letter)) for letter in letters)
