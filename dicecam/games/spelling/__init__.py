"""Spill & Spell."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property
from itertools import accumulate, chain
from types import MappingProxyType

from dicecam.core.events import Event
from dicecam.core.game_type import SAMPLES, Dice, GameType, Sample
from dicecam.core.pad import Term
from dicecam.core.ruling import Ruling
from dicecam.core.summary import Highlight, Result
from dicecam.core.text import counted
from dicecam.core.views import Views
from dicecam.games.spelling import narration, show
from dicecam.games.spelling.events import EVENTS, SpellingStarted, SpillSeen, TurnScored
from dicecam.games.spelling.live_rules import SpellingLiveRules
from dicecam.games.spelling.pad import score_pad, terms
from dicecam.games.spelling.referee import judge_layout, judge_spill, letters_at_hand
from dicecam.games.spelling.state import SpellingGame, is_eased
from vision.reading import FACES, IsWord, Reading

SPILL, RESPILL, WORDS = "The spill", "A re-spill", "The final words"


class Spelling(GameType[SpellingGame]):
    kind = "spelling"
    title = "Spill & Spell"
    state = SpellingGame
    start = SpellingStarted
    events = EVENTS
    dice = MappingProxyType({"letters": Dice("Letter", FACES["letters"])})
    csv_columns = ("best_word", "best_word_points")
    live_rules = SpellingLiveRules

    pad = staticmethod(score_pad)
    task = staticmethod(narration.task)
    stage = staticmethod(narration.stage)
    describe = staticmethod(narration.describe)
    announce = staticmethod(narration.announce)
    scene = staticmethod(show.scene)
    stakes = staticmethod(show.stakes)

    @cached_property
    def views(self) -> Views[SpellingGame]:
        from dicecam.games.spelling.views import SpellingViews

        return SpellingViews()

    @cached_property
    def sample(self) -> Sample:
        spills, crosswords = (sorted(SAMPLES.glob(f"letters/{part}-*.jpg")) for part in ("spill", "crossword"))
        photos = tuple(chain.from_iterable(zip(spills, crosswords, strict=False)))
        return Sample(photos, {"rounds": len(crosswords)}, SAMPLES / "clips" / "letters.mp4", {"rounds": 1})

    def judge(self, game: SpellingGame, reading: Reading, is_word: IsWord, subject: str) -> Ruling[Event]:
        if subject == WORDS:
            return judge_layout(game, reading, is_word)
        return judge_spill(game, reading, respill=subject == RESPILL)

    def subjects(self, game: SpellingGame) -> tuple[str, ...]:
        return (SPILL, RESPILL, WORDS) if game.spills and game.respills_left else (SPILL, WORDS)

    def likely_subject(self, game: SpellingGame, reading: Reading, is_word: IsWord) -> str:
        if any(len(word) > 2 and is_word(word) for word in reading.words):
            return WORDS
        return RESPILL if game.spills and game.spills[-1].letters and game.respills_left else SPILL

    def needs_review(self, game: SpellingGame, reading: Reading, move: Event) -> bool:
        """The table has the last word on each word. Only dice that lie loose are surely a spill, and only the first."""
        first_look = not game.spills or (isinstance(move, SpillSeen) and not game.spills[-1].letters)
        return isinstance(move, TurnScored) or not first_look or any(len(run) > 2 for run in reading.words)

    def result(self, game: SpellingGame, common: Result) -> Result:
        speller = game.seat(common.player)
        own_rules = is_eased(speller.rules)
        own_words = game.word_list and f"word list {game.word_list}"
        variant = (game.title, game.rounds and counted(game.rounds, "round"), own_words, own_rules and "own rules")
        words = (word for turn in speller.turns if turn.score for word in turn.score.words if word.points)
        best = max(words, key=lambda word: word.points, default=None)
        return replace(
            common,
            variant=", ".join(part for part in variant if part),
            rules=repr(speller.rules) if own_rules else "",
            scores=speller.scores,
            progress=tuple(accumulate(speller.scores)),
            highlight=Highlight("Best word", best.text, best.points) if best else None,
            figures={"best_word": best.text, "best_word_points": best.points} if best else {},
        )

    def dice_at_hand(self, game: SpellingGame) -> tuple[str, ...]:
        return (letters_at_hand(game.spills, game.current.rules) or ()) if game.current else ()

    def last_terms(self, game: SpellingGame) -> tuple[Term, ...]:
        scored = game.last.event
        score = game.seat(scored.player).turns[-1].score if isinstance(scored, TurnScored) else None
        return terms(score) if score else ()
