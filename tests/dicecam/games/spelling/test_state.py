from dataclasses import replace

import pytest

from dicecam.core.events import OrderChanged, PlayerJoined, PlayerLeft, Redone, Undone
from dicecam.core.narration import last_move
from dicecam.games.spelling.events import (
    CategoryChosen,
    Layout,
    SpellerRulesChosen,
    Spilled,
    SpillSeen,
    TimerPaused,
    TimerResumed,
    TurnCorrected,
    TurnScored,
)
from scoring.errors import ScoringError
from scoring.spell import MODERN, VINTAGE
from tests.dicecam.playing import ANN, BOB, CY, layout, play, spelling

CROSSED = ("COMET", "....O", "....E", "....S")


@pytest.mark.parametrize(
    ("rules", "final", "points"),
    [
        (MODERN, Layout(), -22),
        (MODERN, layout("CAT"), -16),
        (MODERN, layout(*CROSSED), 9),
        (MODERN, layout(*CROSSED).with_double("comet", True), 24),
        (MODERN, layout(*CROSSED, doubled=("COMET",)).with_double("COMET", False), 9),
        (MODERN, layout(*CROSSED).with_verdict("TOES", False), 15 - 17),
        (MODERN, Layout(("ZZAP",)).with_verdict("zzap", True), 8 - 18),
        (MODERN, 31, 31),
        (replace(MODERN, penalty=False), layout("CAT"), 3),
        (replace(MODERN, dice=8), layout(*CROSSED), 23 + 5),
        (VINTAGE, layout("CAPTAIN", "A", "T", "S"), 40),
    ],
)
def test_a_turn_is_scored_under_its_players_rules(rules, final, points):
    assert play(spelling(rules=rules), final).seats[0].scores == (points,)


def test_the_timer_runs_from_the_spill_and_waits_while_paused():
    game = play(spelling(), Spilled(ANN), at=100)
    assert (game.timer.left(115), game.timer.has_rung(159), game.timer.has_rung(160)) == (45, False, True)
    game = play(game, TimerPaused(), at=120)
    assert (game.timer.paused, game.timer.left(999)) == (True, 40)
    game = play(game, TimerResumed(), at=500)
    assert game.timer.deadline == 540
    assert play(game, SpillSeen(ANN, ("A",)), at=510).timer.deadline == 540


def test_the_buzzer_ends_the_minute_not_the_turn():
    game = play(spelling(ANN, BOB), Spilled(ANN), at=0)
    game = play(game, Spilled(ANN), at=300)
    assert (game.timer.left(300), game.respills_left, last_move(game)) == (60, 1, "Ann: re-spill")
    game = play(game, layout("CAT"), at=900)
    assert (game.current.name, game.timer, game.respills_left) == ("Bob", None, 2)


def test_undo_takes_back_the_spill_with_its_pauses():
    game = play(spelling(), Spilled(ANN), TimerPaused(), Undone())
    assert (game.timer, game.can_undo) == (None, False)
    assert play(game, Redone()).timer.paused


def test_each_new_speller_has_their_own_rules():
    own = {BOB: replace(MODERN, minutes=3, respills=4, dice=12), CY: replace(MODERN, minutes=None)}
    game = play(spelling(BOB, CY, ANN, new_spellers=own), Spilled(BOB))
    assert (game.timer.seconds, game.respills_left, game.dice_to_roll) == (180, 4, 12)
    game = play(game, 0, Spilled(CY))
    assert (game.timer, game.dice_to_roll) == (None, 22)
    assert game.rematch().new_spellers == own


def test_new_rules_and_categories_leave_old_turns_alone():
    game = play(spelling(category=" pets "), layout("CAT"), SpellerRulesChosen(ANN, replace(MODERN, penalty=False)))
    game = play(game, CategoryChosen("space"), layout("CAT"), TurnCorrected(ANN, 1, layout("COMET")))
    assert [(turn.points, turn.category) for turn in game.seats[0].turns] == [(15 - 17, "pets"), (3, "space")]
    assert last_move(game) == "Ann: round 1 changed to \N{MINUS SIGN}2 points"


@pytest.mark.parametrize(
    ("moves", "error"),
    [
        ([Spilled(ANN)] * 4, "no re-spills left"),
        ([Spilled(BOB)], "Ann's turn"),
        ([Spilled(ANN, ("A",) * 23)], "only 22"),
        ([Spilled(ANN, ("pin",))], "no 'pin' face"),
        ([SpillSeen(ANN, ("A",))], "has not spilled"),
        ([TimerPaused()], "not been started"),
        ([Spilled(ANN), TimerResumed()], "already running"),
        ([TurnScored(ANN, -23)], "from -22"),
        ([layout("A" * 23)], "only 22"),
        ([5, TurnCorrected(ANN, 2, 5)], "not played round 2"),
        ([SpellerRulesChosen(ANN, VINTAGE)], "same edition"),
    ],
)
def test_illegal_moves(moves, error):
    with pytest.raises(ScoringError, match=error):
        play(spelling(ANN, BOB), *moves)


def test_the_game_lasts_its_rounds():
    game = play(spelling(ANN, BOB, rounds=2), 10, 20, 30)
    assert (game.round, game.finished) == (2, False)
    game = play(game, 20)
    assert (game.round, [winner.name for winner in game.winners]) == (2, ["Ann", "Bob"])
    assert play(game, Undone()).current.name == "Bob"
    with pytest.raises(ScoringError, match="at least one round"):
        spelling(rounds=0)


def test_the_vintage_round_is_finished_after_someone_passes_300():
    game = play(spelling(ANN, BOB, rules=VINTAGE, rounds=None), *[20] * 24, 61)
    assert game.current.name == "Bob"
    assert [winner.name for winner in play(game, 70).winners] == ["Bob"]
    assert not play(game, 50, TurnCorrected(ANN, 13, 60)).finished


def test_an_edit_past_300_lets_the_round_finish():
    game = play(spelling(ANN, BOB, rules=VINTAGE, rounds=None), 10, 10, 10, TurnCorrected(ANN, 1, 301))
    assert game.current.name == "Bob"
    assert play(game, 10).finished


def test_a_turn_once_begun_is_not_taken_away_by_a_joiner_or_a_new_order():
    game = play(spelling(ANN, BOB), 1, 1, Spilled(ANN), PlayerJoined(CY), OrderChanged((BOB, CY, ANN)))
    assert game.current.name == "Ann"
    assert play(game, 1).current.name == "Cy"


def test_a_leaver_takes_their_spill_with_them():
    game = play(spelling(ANN, BOB), Spilled(ANN), PlayerLeft(ANN))
    assert (game.current.name, game.spills, game.timer) == ("Bob", (), None)
    assert play(game, PlayerLeft(BOB)).winners == ()
