import pytest

from dicecam.core.events import GameStopped, OrderChanged, PlayerJoined, PlayerLeft, Redone, Undone
from dicecam.core.narration import consequences, last_move
from dicecam.games.bowling.events import RollCorrected, Rolled
from dicecam.games.bowling.narration import owed_rolls
from dicecam.games.spelling.events import Spilled
from scoring.errors import GameOver, IllegalMove, InvalidOption, TooManyPins
from tests.dicecam.playing import ANN, BOB, CY, RULEBOOK, bowling, play

KEPT = " The later frames are kept, and count again once it is in."


def test_the_rulebook_game():
    game = play(bowling(), *RULEBOOK)
    assert game.seats[0].pad.running_totals == (20, 39, 48, 75, 95, 115, 140, 158, 166, 196)
    assert (game.finished, game.dice_to_roll) == (True, 0)
    assert [(winner.name, winner.points) for winner in game.winners] == [("Ann", 196)]


@pytest.mark.parametrize(
    ("rolls", "name", "dice"),
    [
        ((), "Ann", 10),
        ((7,), "Ann", 3),
        ((7, 1), "Bob", 10),
        ((10, 10), "Ann", 10),
        ((10,) * 19, "Ann", 10),
        ((10,) * 19 + (7,), "Ann", 3),
        ((10,) * 21, "Bob", 10),
    ],
)
def test_whose_turn_and_how_many_dice(rolls, name, dice):
    game = play(bowling(ANN, BOB), *rolls)
    assert (game.current.name, game.dice_to_roll) == (name, dice)


@pytest.mark.parametrize(
    ("rolls", "move", "error"),
    [
        ((), Rolled(BOB, 3), "Ann's turn"),
        ((7,), Rolled(ANN, 4), "only 3 standing"),
        ((), Rolled(ANN, -1), "cannot knock down"),
        ((), Spilled(ANN), "not a move in Bowl and Score"),
        ((), PlayerJoined(BOB), "already playing"),
        ((), PlayerJoined(99), "no longer on the list"),
        ((), PlayerLeft(CY), "not in this game"),
        ((), OrderChanged((ANN, ANN)), "every player once"),
        ((7,), RollCorrected(ANN, 1, 2, 1), "no roll 2 in frame 1"),
        ((7,), RollCorrected(ANN, 0, 1, 1), "no roll 1 in frame 0"),
        ((), Undone(), "nothing to undo"),
        ((7,), Redone(), "nothing to redo"),
    ],
)
def test_illegal_moves(rolls, move, error):
    with pytest.raises(IllegalMove, match=error):
        play(bowling(ANN, BOB), *rolls, move)


def test_a_player_cannot_sit_twice():
    with pytest.raises(InvalidOption, match="same name"):
        bowling(ANN, ANN)


def test_players_are_ranked_on_what_they_have_earned_and_ties_share_the_win():
    game = play(bowling(ANN, BOB), 4, 4, 10)
    assert [(standing.name, standing.points, standing.place) for standing in game.standings] == [
        ("Bob", 10, 1),
        ("Ann", 8, 2),
    ]
    assert game.winners == ()
    tied = play(bowling(ANN, BOB), *[10] * 24)
    assert [winner.name for winner in tied.winners] == ["Ann", "Bob"]
    with pytest.raises(GameOver):
        play(tied, Rolled(ANN, 1))


def test_a_late_joiner_catches_up_once_the_frame_is_finished():
    game = play(bowling(ANN, BOB), 10, 10, 10, 10, 6, PlayerJoined(CY))
    turns = []
    for pins in (4, 10, 10, 10, 10, 10):
        turns.append(game.current.name)
        game = play(game, pins)
    assert turns == ["Ann", "Cy", "Cy", "Bob", "Cy", "Ann"]


def test_a_leaver_keeps_the_pad_but_cannot_win_and_may_come_back():
    game = play(bowling(ANN, BOB), 10, 0, 0, 7, PlayerLeft(ANN))
    assert game.current.name == "Bob"
    assert play(game, PlayerJoined(ANN)).dice_to_roll == 3
    game = play(game, *[0] * 18)
    assert [(standing.name, standing.points, standing.place) for standing in game.standings] == [
        ("Bob", 0, 1),
        ("Ann", 24, None),
    ]


def test_going_home_after_the_last_roll_forfeits_nothing():
    game = play(bowling(ANN, BOB), *[10] * 21, PlayerLeft(ANN), 0, 0)
    assert [winner.name for winner in game.winners] == ["Ann"]


def test_order_of_play_and_rematch():
    game = play(bowling(ANN, BOB, CY, edition="pips"), OrderChanged((CY, BOB, ANN)))
    assert game.current.name == "Cy"
    rematch = play(game, PlayerLeft(BOB)).rematch()
    assert (rematch.players, rematch.dice.edition) == ((ANN, CY), "pips")


def test_a_game_ended_early_is_decided_on_the_points_so_far():
    game = play(bowling(ANN, BOB), 3, 3, 10, GameStopped())
    assert [winner.name for winner in game.winners] == ["Bob"]


def test_undo_and_redo_after_the_last_roll():
    game = play(bowling(), *RULEBOOK, Undone(), Undone())
    assert (game.finished, game.seats[0].pad.rolls, last_move(game.after)) == (False, RULEBOOK[:-2], "Ann: strike")
    assert play(game, Redone(), Redone()).winners[0].points == 196
    assert play(game, 3).after is None


def test_an_edit_carries_through_the_later_totals():
    game = play(bowling(), *RULEBOOK)
    assert consequences(game, RollCorrected(ANN, 3, 2, 2)) == ()
    edited = play(game, RollCorrected(ANN, 3, 2, 2))
    assert edited.seats[0].pad.running_totals[:4] == (20, 40, 60, 87)
    assert last_move(edited) == "Ann: roll 2 of frame 3 changed to 2"


def test_a_strike_that_was_none_owes_a_roll_and_keeps_the_later_frames():
    game = play(bowling(), *RULEBOOK)
    edit = RollCorrected(ANN, 2, 1, 7)
    owed = "Roll 2 of Ann's frame 2 has to be entered." + KEPT
    assert consequences(game, edit) == (owed, "The game will no longer be over.")
    game = play(game, edit)
    assert (owed_rolls(game), game.dice_to_roll, list(game.seats[0].held)) == ((owed,), 3, list(range(3, 11)))
    game = play(game, 2)
    assert (game.finished, owed_rolls(game)) == (True, ())
    assert game.seats[0].pad.rolls == (8, 2, 7, 2, *RULEBOOK[3:])


@pytest.mark.parametrize(
    ("rolls", "edit", "frame_after", "said"),
    [
        ((7, 3), (1, 1, 8), [8], ["(3 down) no longer fits", "Roll 2 of Ann's frame 1 has to be entered."]),
        ((7, 3), (1, 1, 10), [10], ["(3 down) no longer fits"]),
        ((7, 2), (1, 1, 6), [6, 2], []),
        ((7, 3), (1, 1, 6), [6, 3], ['Roll 2 changes from "Spare" to "3 down"']),
        ((6, 3), (1, 1, 7), [7, 3], ['Roll 2 changes from "3 down" to "Spare"']),
        ((7,), (1, 1, 6), [6], []),
        ((10,) * 12, (10, 1, 7), [7], ["Roll 2 of frame 10", "Roll 3 of frame 10", "to be entered", "no longer be"]),
        ((0,) * 18 + (7, 3, 9), (10, 2, 2), [7, 2], ["Roll 3 of frame 10 (9 down)"]),
        ((0,) * 18 + (7, 2), (10, 2, 3), [7, 3], ["Roll 3 of Ann's frame 10", "no longer be over"]),
        ((0,) * 18 + (7, 3), (10, 2, 2), [7, 2], ["This ends the game"]),
    ],
)
def test_an_edit_says_what_it_takes_off_the_pad(rolls, edit, frame_after, said):
    game = play(bowling(), *rolls)
    notes = consequences(game, RollCorrected(ANN, *edit))
    assert all(part in note for part, note in zip(said, notes, strict=True))
    edited = play(game, RollCorrected(ANN, *edit))
    assert [roll.pins for roll in edited.seats[0].frames[edit[0] - 1]] == frame_after
    assert play(edited, Undone()).seats == game.seats


def test_an_impossible_edit_is_refused():
    with pytest.raises(TooManyPins):
        consequences(play(bowling(), 7, 1), RollCorrected(ANN, 1, 2, 4))


def test_an_edit_that_changes_the_winner_says_so():
    game = play(bowling(ANN, BOB), 5, 0, 4, 0, GameStopped())
    assert consequences(game, RollCorrected(BOB, 1, 2, 3)) == ("The win goes to Bob.",)


def test_nobody_waits_for_a_roll_that_a_leaver_owes_though_it_can_be_entered():
    game = play(bowling(ANN, BOB), 10, 10, 10, RollCorrected(ANN, 1, 1, 6), PlayerLeft(ANN))
    assert (game.current.name, game.type.warnings(game)) == ("Bob", ())
    assert play(game, Rolled(ANN, 4)).seat(ANN).pad.rolls == (6, 4, 10)
    assert play(game, PlayerJoined(ANN)).current.name == "Ann"
    over = play(game, *[0] * 18)
    assert over.finished
    assert play(over, GameStopped()).stopped, "stored games hold this: it was the way past the prompt"


def test_an_owed_roll_can_be_entered_in_a_stopped_game():
    game = play(bowling(ANN, BOB), 10, 10, 10, GameStopped(), RollCorrected(ANN, 1, 1, 6))
    assert (game.current.name, game.dice_to_roll) == ("Ann", 4)
    assert play(game, 4).seat(ANN).pad.rolls == (6, 4, 10)
