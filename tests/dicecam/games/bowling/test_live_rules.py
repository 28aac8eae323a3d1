from dataclasses import replace

import pytest

from dicecam.core.events import Undone
from dicecam.games import REGISTRY
from dicecam.games.bowling.events import BowlingStarted, Rolled
from dicecam.services.live import Camera, Status, TakenOver
from dicecam.store import Store
from dicecam.store.errors import DiskFull
from scoring.bowling_dice import BowlingDice
from tests.dicecam.games.tables import LiveTable
from tests.vision.tracker.films import DIE, HEIGHT, PALE, WIDTH, rack

MIDDLE, ASIDE = complex(WIDTH, HEIGHT) / 2, complex(35, 50)


class Lane(LiveTable):
    @property
    def rolls(self):
        return [list(seat.pad.rolls) for seat in self.game.seats]

    @property
    def likely(self):
        return [move.event.pins for move in self.rules.asking.doubt.likely]

    def roll(self, faces, **how):
        """Pick up what has to be rolled, and roll it."""
        film = self.film
        self.play(film.pick_up(film.pieces if len(faces) == 10 else film.showing("pin")), rest=0.4)
        self.play(film.throw(faces, **how), rest=0.8)

    def answer(self, pins):
        self.rules.answer(self.rules.asking.number, pins)

    def is_sure_of(self, *rolls):
        return self.rules.asking is None and self.rolls == list(rolls)


@pytest.fixture
def store(tmp_path):
    with Store(REGISTRY, tmp_path) as store:
        yield store


@pytest.fixture
def lane(store):
    return Lane(store)


def test_rolls_are_entered_with_their_photos_and_the_turn_moves_on(lane):
    lane.roll(rack(2))
    assert [shown.status for shown in lane.shown[::7]] == [Status.HAND, Status.ROLLING, Status.READ]
    assert lane.shown[-1].text == "Ann: 8 down. Ann: roll 2 dice."
    lane.roll(rack(0, 2))
    lane.roll(rack(0))
    assert lane.is_sure_of([8, 2], [10])
    roll = lane.game.seats[1].frames[0][0]
    assert roll.source == "live"
    assert lane.store.photos.get(lane.id, roll.photo)


def test_two_strikes_in_a_row_are_two_rolls(lane):
    lane.roll(rack(0))
    lane.play(lane.film.pick_up(lane.film.pieces), lane.film.shake(0.8), lane.film.throw(rack(0)))
    assert lane.is_sure_of([10], [10])


def test_five_blanks_left_lying_or_swept_aside_are_no_spare(lane):
    film = lane.film
    lane.roll(rack(5))
    lane.play(film.pick_up(film.showing("pin")))
    lane.play(film.bump())
    lane.play(film.sweep(film.showing("blank"), ASIDE, pause=0.6))
    assert lane.is_sure_of([5], [])
    lane.play(film.throw(rack(2, 5)))
    assert lane.is_sure_of([5, 3], [])


def test_five_blanks_after_the_table_was_cleared_are_a_spare(lane):
    lane.roll(rack(5))
    lane.play(lane.film.pick_up(lane.film.pieces))
    lane.play(lane.film.throw(rack(0, 5)))
    assert lane.is_sure_of([5, 5], [])


def test_fallen_dice_taken_away_and_put_back_are_no_roll(lane):
    lane.roll(rack(5))
    lane.play(lane.film.pick_up(lane.film.showing("blank")))
    put_back = [lane.film.lay("blank", ASIDE + complex(step % 2, step // 2) * 1.2 * DIE) for step in range(5)]
    lane.film.pieces = [piece for piece in lane.film.pieces if piece not in put_back]

    def put_down():
        for step, pixels in enumerate(lane.film.pass_over(ASIDE + DIE * 1j, pause=0.1)):
            lane.film.pieces += put_back if step == 3 else []
            yield pixels

    lane.play(put_down())
    assert lane.rolls == [[5], []]


def test_dice_gathered_for_the_next_player_are_no_strike(lane):
    lane.roll(rack(0))
    lane.play(lane.film.sweep(list(lane.film.pieces), MIDDLE))
    assert lane.is_sure_of([10], [])
    assert lane.shown[-1].hint == "The dice were moved, not rolled."


def test_a_second_roll_after_dice_that_were_passed_over_asks_about_them(lane):
    lane.roll(rack(2))
    lane.roll(rack(2, 2))
    lane.play(lane.film.sweep(list(lane.film.pieces), MIDDLE))
    lane.roll(rack(1, 2))
    assert lane.likely == [8]
    lane.answer(8)
    assert lane.is_sure_of([8, 0], [8, 1])


def test_a_thrown_die_may_knock_a_fallen_one(lane):
    lane.roll(rack(2))
    lane.roll(rack(0, 2), knock=lane.film.showing("blank")[0])
    assert lane.is_sure_of([8, 2], [])


def test_a_pin_where_a_fallen_die_was_knocked_is_a_question(lane):
    lane.roll(rack(2))
    lane.roll(rack(1, 2), knock=lane.film.showing("blank")[0])
    assert lane.rolls == [[8], []]
    assert 1 in lane.likely


@pytest.fixture
def asked_about_a_pale_pin(lane):
    lane.roll(rack(2))
    lane.roll(rack(0, 2))
    lane.roll([PALE, *rack(0, 9)])
    assert (lane.rolls, lane.likely) == ([[8, 2], []], [9, 10])
    return lane


def test_pins_that_show_through_clear_dice_are_asked_about_once(asked_about_a_pale_pin):
    lane = asked_about_a_pale_pin
    lane.answer(10)
    lane.roll([PALE, PALE, *rack(3, 8)])
    assert lane.is_sure_of([8, 2, 7], [10])


def test_a_cocked_clear_die_is_still_a_question(asked_about_a_pale_pin):
    lane = asked_about_a_pale_pin
    lane.answer(10)
    lane.roll([PALE, *rack(0, 9)], cocked=1)
    assert lane.rules.asking
    assert lane.rolls == [[8, 2], [10]]


def test_a_worn_pin_stays_a_pin(asked_about_a_pale_pin):
    lane = asked_about_a_pale_pin
    lane.answer(9)
    lane.roll([PALE])
    assert lane.is_sure_of([8, 2], [9, 0])


@pytest.mark.parametrize("mishap", [{"lost": 1}, {"cocked": 1}], ids=["out of view", "cocked"])
def test_a_die_that_cannot_be_read_is_a_question_and_never_falls(lane, mishap):
    lane.roll(rack(0), **mishap)
    assert lane.shown[-1].status is Status.HELP
    assert lane.refreshes == 1
    assert (lane.rolls, sorted(lane.likely)) == ([[], []], [9, 10])
    lane.answer(9)
    assert lane.is_sure_of([9], [])


def test_rolls_made_while_a_question_stands_are_kept_in_order(lane):
    lane.roll(rack(2), lost=1)
    lane.roll(rack(1, 2))
    lane.roll(rack(0))
    asked = lane.rules.asking.number
    lane.answer(8)
    lane.rules.answer(asked, 8)
    assert lane.is_sure_of([8, 1], [10])


def test_entering_the_roll_by_hand_answers_the_question(lane):
    lane.roll(rack(2), lost=1)
    lane.roll(rack(0, 2))
    lane.by_hand(Rolled(lane.game.current.player, 8))
    assert lane.is_sure_of([8, 2], [])


def test_a_question_goes_when_the_die_becomes_clear(lane):
    lane.roll(rack(2), cocked=1)
    piece = lane.film.pieces[0]
    piece.die = replace(piece.die, doubtful=False)
    lane.play(lane.film.put_cup(complex(WIDTH - 40, 30)), rest=2.5)
    assert lane.is_sure_of([8], [])


def test_a_second_roll_that_was_never_seen_is_asked_for_before_the_next_rack(lane):
    lane.roll(rack(2))
    lane.roll(rack(1))
    assert "second roll" in lane.rules.asking.doubt.text
    lane.answer(2)
    assert lane.is_sure_of([8, 2], [9])


def test_an_undone_roll_stays_undone_until_it_is_rolled_again(lane):
    lane.roll(rack(3))
    lane.by_hand(Undone())
    lane.play(lane.film.nudge(lane.film.pieces[0]))
    assert lane.is_sure_of([], [])
    lane.roll(rack(1))
    assert lane.is_sure_of([9], [])


def test_a_spare_die_in_view_is_no_part_of_the_game(store):
    lane = Lane(store, opening=0)
    film, spare = lane.film, lane.film.lay("pin", complex(WIDTH - 20, 20))
    lane.play()
    lane.play(film.throw(rack(1)))
    lane.play(film.pick_up([piece for piece in film.showing("pin") if piece is not spare]))
    lane.play(film.throw(["blank"]))
    assert lane.is_sure_of([9, 1], [])


def test_dice_lying_there_at_the_start_count_only_if_the_players_say_so(store):
    lane = Lane(store, opening=0)
    for face in rack(4):
        lane.film.lay(face)
    lane.play()
    assert lane.is_sure_of([], [])
    lane.rules.count_the_table()
    assert lane.likely == [6]
    lane.answer(None)
    assert lane.is_sure_of([], [])


@pytest.mark.parametrize("thrown", [False, True])
def test_a_camera_that_starts_with_the_cup_in_view_counts_only_what_it_sees_thrown(store, thrown):
    lane = Lane(store, opening=0)
    film = lane.film
    if thrown:
        lane.play(film.shake(1.5), film.throw(rack(4)))
    else:
        for face in rack(4):
            film.lay(face)
        lane.play(film.shake(1.5), film.withdraw())
    assert lane.is_sure_of([6] * thrown, [])


@pytest.mark.parametrize("by_choice", [False, True], ids=["unplugged", "paused"])
def test_a_roll_that_the_camera_missed_is_asked_about_unless_it_was_paused(lane, by_choice):
    lane.roll(rack(2))
    list(lane.film.pick_up(lane.film.showing("pin")))
    list(lane.film.throw(rack(0, 2)))
    lane.camera = Camera("second", by_choice=by_choice)
    lane.play(rest=0.8)
    assert lane.rolls == [[8], []]
    assert lane.rules.asking is None if by_choice else lane.likely == [2]


def test_the_turn_goes_on_after_the_server_restarts(lane):
    lane.roll(rack(2))
    lane.open_session()
    lane.play()
    lane.roll(rack(1, 2))
    assert lane.is_sure_of([8, 1], [])


def test_only_the_newest_camera_watches(lane):
    first, lane.camera = lane.camera, Camera("second")
    lane.play()
    lane.camera = first
    with pytest.raises(TakenOver):
        lane.play()


def test_a_roll_that_cannot_be_stored_waits_as_a_question(lane, monkeypatch):
    def full(*_):
        raise DiskFull("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(lane.store.games, "play", full)
        lane.roll(rack(2))
    assert "The disk is full." in lane.rules.asking.doubt.text
    lane.answer(8)
    assert lane.is_sure_of([8], [])


def test_a_spare_mark_left_lying_is_no_spare(store):
    lane = Lane(store, BowlingStarted(store.players.ids(["Ann"]), BowlingDice("marked")))
    lane.roll(["spare", *rack(2, 9)])
    lane.roll(rack(1, 2))
    assert lane.is_sure_of([8, 1])


def test_ordinary_dice_bowl_too(store):
    lane = Lane(store, BowlingStarted(store.players.ids(["Ann"]), BowlingDice("pips")))
    lane.roll(list("1123456234"))
    lane.play(lane.film.pick_up(lane.film.showing("1")))
    lane.play(lane.film.throw(["1", "6"]))
    assert lane.is_sure_of([8, 1])


def test_a_roll_that_can_hardly_be_seen_is_a_question(lane):
    def murky(reading):
        return replace(reading, dice=(), maybes=tuple(replace(die, doubtful=True) for die in reading.dice[:6]))

    lane.misread = murky
    lane.roll(rack(2))
    assert "hard to make out" in lane.rules.asking.doubt.text
    lane.answer(8)
    assert lane.is_sure_of([8], [])


def test_an_eleventh_doubtful_blank_beside_a_die_is_its_shadow(lane):
    def with_shadow(reading):
        shadow = (replace(die, face="blank", doubtful=True, x=die.x + 0.9 * DIE) for die in reading.dice[:1])
        return replace(reading, dice=(*reading.dice, *shadow))

    lane.misread = with_shadow
    lane.roll(rack(2))
    assert lane.is_sure_of([8], [])
