"""Random moves, undos and edits, legal or not, never lead to an impossible pad."""

from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from dicecam.core import events
from dicecam.core.fold import apply, fold
from dicecam.core.narration import consequences, last_move
from dicecam.core.summary import summarise
from dicecam.games import REGISTRY
from dicecam.games.bowling.events import RollCorrected, Rolled
from dicecam.games.bowling.narration import owed_rolls
from dicecam.games.spelling.events import (
    Layout,
    SpellerRulesChosen,
    Spilled,
    SpillSeen,
    TimerPaused,
    TimerResumed,
    TurnCorrected,
    TurnScored,
)
from dicecam.store import event_log
from scoring.bowling import Frame, Pad
from scoring.errors import ScoringError
from scoring.spell import MODERN, VINTAGE
from tests.dicecam.playing import ANN, BOB, NAMES, bowling, layout, spelling

LAYOUTS = (layout("CAT"), layout("COMET", "A", "T"), layout("A" * 16), Layout(), 160, -5, -300)


def table_move(rng, game):
    order = [seat.player for seat in game.seats]
    rng.shuffle(order)
    player = rng.randint(1, 3)
    moves = (events.Undone(), events.Redone(), events.PlayerJoined(player), events.PlayerLeft(player))
    return rng.choices((*moves, events.OrderChanged(tuple(order)), events.GameStopped()), (12, 8, 3, 2, 2, 0.3))[0]


def bowling_move(rng, game):
    pins = rng.choice((10, game.dice_to_roll, rng.randint(0, game.dice_to_roll), rng.randint(-1, 11)))
    if game.current and rng.random() < 0.75:
        return Rolled(game.current.player, pins)
    bowler = rng.choice(game.seats)
    return RollCorrected(bowler.player, rng.randint(1, len(bowler.frames) + 1), rng.choice((1, 1, 2, 3)), pins)


def spelling_move(rng, game):
    player = (game.current or game.seats[0]).player
    return rng.choice(
        (
            TurnScored(player, rng.choice(LAYOUTS)),
            TurnScored(player, rng.choice(LAYOUTS)),
            TurnCorrected(rng.randint(1, 3), rng.randint(1, 3), rng.choice(LAYOUTS)),
            Spilled(player),
            rng.choice((TimerPaused(), TimerResumed(), SpillSeen(player, ("A",)))),
            SpellerRulesChosen(player, replace(game.rules, dice=rng.randint(3, 22))),
        )
    )


def random_play(rng, game, own_move, moves):
    """Each legal move with the game before and after it. At the end, the stored events give the same game."""
    records = [game.last]
    for _ in range(moves):
        move = (table_move if rng.random() < 0.2 else own_move)(rng, game)
        record = events.Record(game.version + 1, float(game.version), move)
        try:
            played = apply(game, record, NAMES)
        except ScoringError:
            continue
        assert last_move(played)
        if played.last is record:
            undone = apply(played, events.Record(played.version + 1, 0, events.Undone()), NAMES)
            assert (undone.seats, undone.current) == (game.seats, game.current)
        yield game, move, played
        game = played
        records.append(record)
    stored = [(record, type(record.event).__name__, event_log.encode(record.event)) for record in records]
    loaded = [replace(record, event=event_log.decode_event(REGISTRY, kind, data)) for record, kind, data in stored]
    assert fold(REGISTRY, 1, loaded, NAMES) == game
    assert event_log.decode_summary(event_log.encode(summarise(game))) == summarise(game)


def rolls_on(game):
    return sum(len(frame) for seat in game.seats for frame in seat.frames)


@settings(max_examples=60, deadline=None)
@given(st.randoms(use_true_random=True))
def test_bowling(rng):
    for before, move, game in random_play(rng, bowling(ANN, BOB), bowling_move, 130):
        for seat in game.seats:
            frames = [Frame(number, tuple(roll.pins for roll in rolls)) for number, rolls in enumerate(seat.frames, 1)]
            for frame in frames:
                assert Pad((0, 0) * (frame.number - 1) + frame.rolls).frames[frame.number - 1].rolls == frame.rolls
            assert {frame.number for frame in frames[:-1] if not frame.finished} <= seat.owed
            assert len(seat.pad.rolls) + sum(len(frame.rolls) for frame in seat.held.values()) == sum(
                map(len, seat.frames)
            )
            assert 0 <= seat.points <= 300
        assert bool(owed_rolls(game)) <= (not game.finished)
        assert game.finished == (game.dice_to_roll == 0)
        if game.finished and not game.stopped:
            assert all(seat.pad.finished or seat.left for seat in game.seats)
        if isinstance(move, RollCorrected):
            told = sum("comes off the pad" in note for note in consequences(before, move))
            assert rolls_on(before) - rolls_on(game) == told


@settings(max_examples=60, deadline=None)
@given(st.randoms(use_true_random=True), st.sampled_from([(MODERN, 4), (VINTAGE, None)]))
def test_spelling(rng, edition):
    rules, rounds = edition
    for _, _, game in random_play(rng, spelling(ANN, BOB, rules=rules, rounds=rounds), spelling_move, 70):
        assert len(game.spills) <= 1 + rules.respills
        for seat in game.seats:
            assert len(seat.turns) <= (rounds or 99)
            assert seat.scores == tuple(
                turn.layout.score(turn.rules).total if turn.layout else turn.points for turn in seat.turns
            )
        if game.current:
            assert not game.current.left
            assert game.timer is None or 0 <= game.timer.left(game.updated_at) <= 60
        elif not game.stopped:
            assert len({len(seat.turns) for seat in game.seats if not seat.left}) <= 1
