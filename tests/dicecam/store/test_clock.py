import time

import pytest

from dicecam.games import REGISTRY
from dicecam.games.spelling.events import SpellingStarted, Spilled
from dicecam.night.nights import tonight
from dicecam.store import Store, clock
from tests.dicecam.playing import play_stored

HOUR = 3600


class Computer:
    def __init__(self):
        self.wall, self.uptime = 1_750_000_000.0, 100.0

    def wait(self, seconds):
        self.wall += seconds
        self.uptime += seconds


@pytest.fixture
def computer(monkeypatch):
    computer = Computer()
    monkeypatch.setattr(time, "time", lambda: computer.wall)
    monkeypatch.setattr(clock, "uptime", lambda: computer.uptime)
    return computer


def spill(store):
    (ann,) = store.players.ids(["Ann"])
    return play_stored(store, store.games.start(SpellingStarted((ann,))), Spilled(ann))


@pytest.mark.parametrize("jump", [45, -45, 8 * HOUR, -8 * HOUR, 900 * HOUR])
def test_a_minute_lasts_a_minute_and_the_night_goes_on_when_the_clock_jumps(tmp_path, computer, jump):
    with Store(REGISTRY, tmp_path) as store:
        game = spill(store)
        computer.wait(10)
        computer.wall += jump
        computer.wait(10)
        assert game.timer.left(store.clock()) == 40
        assert [played.id for played in tonight(store)] == [game.id]
        computer.wait(7 * HOUR)
        assert store.clock() == computer.wall


def test_a_clock_that_is_put_right_before_anyone_plays_is_followed(tmp_path, computer):
    with Store(REGISTRY, tmp_path) as store:
        computer.wall += 900 * HOUR
        assert spill(store).started_at == computer.wall


def test_a_timer_runs_on_after_a_restart_with_the_clock_put_back(tmp_path, computer):
    with Store(REGISTRY, tmp_path) as store:
        game = spill(store)
    computer.wall -= HOUR
    with Store(REGISTRY, tmp_path) as store:
        computer.wait(20)
        assert game.timer.left(store.clock()) == 40
