"""From the dice on the table to a roll on the pad."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, combinations_with_replacement, islice

from dicecam.core.events import Source
from dicecam.core.ruling import GAME_OVER, Move, Question, Refusal, Ruling, count_of_dice, doubts, wrong_dice
from dicecam.games.bowling.events import Rolled
from dicecam.games.bowling.state import Bowler, BowlingGame
from scoring.bowling import PINS, Pad
from scoring.bowling_dice import EDITION_FACES, BowlingDice
from scoring.errors import AmbiguousRoll, IllegalMove
from vision.reading import OTHER, Die, Reading

MAX_ANSWERS = 4
_MAX_GUESSES = 200


def roll_text(pad: Pad, pins: int) -> str:
    """What bowlers call so many pins down on the pad's next roll."""
    if pins == pad.standing:
        return "Strike" if pad.fresh_rack else "Spare"
    return f"{pins} down" if pins else "Miss"


def possible_rolls(game: BowlingGame) -> tuple[Move[Rolled], ...]:
    """Every result of the next roll, from a miss upwards, for entry by hand."""
    bowler = game.current
    if bowler is None:
        return ()
    return tuple(_move(bowler, pins, (), "hand") for pins in range(bowler.pad.standing + 1))


def judge_roll(game: BowlingGame, reading: Reading, source: Source = "photo") -> Ruling[Rolled]:
    """Judge a picture of the next roll. It may show all ten dice or only those rolled again.

    Where `Die.thrown` is known, dice left lying are told from those just thrown, and may be any number.
    """
    bowler = game.current
    if bowler is None:
        return GAME_OVER
    if refusal := wrong_dice(reading, game):
        return refusal
    dice = [die for die in reading.dice if die.face != OTHER]
    if any(die.face not in EDITION_FACES[game.dice.edition] and not die.doubtful for die in dice):
        return Refusal(
            "A die shows X or /, but this game was set up for dice with only pins and blanks. "
            "Correct that die, or start a game for dice with X and / faces."
        )

    standing = bowler.pad.standing
    thrown = [die for die in dice if die.thrown is not False]
    if not thrown:
        return Refusal(f"No dice have been thrown. Roll {count_of_dice(standing)}.")
    # One that was knocked counts as thrown; among all ten that changes nothing.
    counted = dice if len(thrown) > standing and len(dice) == PINS else thrown
    if len(counted) not in (standing, PINS):
        return _miscounted(game, bowler, counted, len(thrown) < len(dice), source)

    faces = tuple(die.face for die in counted)
    # With all ten accounted for, nothing else in the picture can be one of the dice.
    reasons = doubts(Reading(reading.kind, tuple(counted)) if len(dice) == PINS else _only(reading, counted))
    answers: list[Move[Rolled]] = []
    try:
        pins = game.dice.pins_down(bowler.pad, faces, earlier=_earlier(bowler))
        answers.append(_move(bowler, pins, faces, source))
    except AmbiguousRoll as ambiguous:
        reasons.append(str(ambiguous))
        answers += (_move(bowler, pins, faces, source) for pins in ambiguous.answers)
    except IllegalMove as impossible:
        if not any(die.doubtful for die in counted):
            return Refusal(f"{impossible} Check the marked dice and whose roll it is, or enter the roll by hand.")
    lying = [die.face for die in dice if die not in counted and game.dice.is_pin(die.face)]
    if lying and len(dice) <= PINS:
        reasons.append("A die that was not thrown shows a pin.")
        answers += [_move(bowler, max(answer.event.pins - len(lying), 0), (), source) for answer in answers]
    if not reasons:
        return answers[0]
    answers += (_move(bowler, pins, (), source) for pins in _results(game, bowler, _rereadings(counted, game.dice)))
    return _ask(" ".join(reasons), answers)


def _only(reading: Reading, counted: Sequence[Die]) -> Reading:
    return replace(reading, dice=(*counted, *(die for die in reading.dice if die.face == OTHER)))


def _miscounted(game: BowlingGame, bowler: Bowler, dice: Sequence[Die], moved: bool, source: Source) -> Ruling[Rolled]:
    standing = bowler.pad.standing
    pin, blank = _pin_and_blank(game.dice)
    faces = [die.face if die.face in EDITION_FACES[game.dice.edition] else blank for die in dice]
    if len(faces) > PINS:
        pins_first = sorted(faces, key=game.dice.is_pin, reverse=True)
        guesses = [pins_first[dropped:][:PINS] for dropped in range(len(faces) - PINS + 1)]
    elif len(faces) > standing:
        # Most likely some of the fallen dice were swept aside.
        guesses = [[*faces, *rest] for rest in combinations_with_replacement((blank, pin), PINS - len(faces))][:2]
    else:
        # The dice not found stand in the first answer, so that a hasty tap invents no strike.
        guesses = [[*faces, *rest] for rest in combinations_with_replacement((pin, blank), standing - len(faces))]
    wanted = f"all {PINS}" if standing == PINS else f"the {standing} rolled again, or all {PINS}"
    text = (
        f"{count_of_dice(len(faces))} moved, but {count_of_dice(standing)} had to be rolled."
        if moved
        else f"Found {count_of_dice(len(faces))}, but there should be {wanted}."
    )
    if not standing - MAX_ANSWERS < len(faces) < PINS + MAX_ANSWERS:
        guesses = []
    answers = [_move(bowler, pins, (), source) for pins in _results(game, bowler, guesses)]
    return _ask(text, answers)


def _ask(reason: str, answers: Sequence[Move[Rolled]]) -> Question[Rolled] | Refusal:
    distinct: dict[int, Move[Rolled]] = {}
    for answer in answers:
        distinct.setdefault(answer.event.pins, answer)
    if not distinct:
        return Refusal(f"{reason} Show just the dice of this roll, correct the marks, or enter the roll by hand.")
    text = reason if reason.endswith("?") else f"{reason} How many pins fell?"
    return Question(text, tuple(distinct.values())[:MAX_ANSWERS])


def _rereadings(dice: Sequence[Die], edition: BowlingDice) -> Iterator[list[str]]:
    """The faces with one, then two, then more of the doubtful dice read the other way."""
    pin, blank = _pin_and_blank(edition)
    known = EDITION_FACES[edition.edition]
    unsure = sorted((index for index, die in enumerate(dice) if die.doubtful), key=lambda index: dice[index].confidence)
    as_read = [die.face if die.face in known else blank for die in dice]
    yield as_read
    for index in unsure:
        for guess in dice[index].runners_up[:1]:
            yield [*as_read[:index], guess.face, *as_read[index + 1 :]]
    changes = (chosen for count in range(1, len(unsure) + 1) for chosen in combinations(unsure, count))
    for chosen in islice(changes, _MAX_GUESSES):
        yield [(blank if edition.is_pin(face) else pin) if at in chosen else face for at, face in enumerate(as_read)]


def _results(game: BowlingGame, bowler: Bowler, guesses: Iterable[list[str]]) -> Iterator[int]:
    """The pins down for each guess at the faces that is a possible roll."""
    for faces in guesses:
        try:
            yield game.dice.pins_down(bowler.pad, faces, earlier=_earlier(bowler))
        except AmbiguousRoll as ambiguous:
            yield from ambiguous.answers
        except IllegalMove:
            continue


def _pin_and_blank(dice: BowlingDice) -> tuple[str, str]:
    """A face that stands and one that falls."""
    faces = EDITION_FACES[dice.edition]
    return next(filter(dice.is_pin, faces)), next(face for face in faces if not dice.is_pin(face))


def _earlier(bowler: Bowler) -> tuple[str, ...] | None:
    """The faces of this rack's first roll, if they were read."""
    return None if bowler.pad.fresh_rack else bowler.frames[bowler.pad.frame.number - 1][-1].faces or None


def _move(bowler: Bowler, pins: int, faces: tuple[str, ...], source: Source) -> Move[Rolled]:
    return Move(Rolled(bowler.player, pins, faces, source), roll_text(bowler.pad, pins))
