"""Every release must open what version 1 wrote. The files in version_1/ hold `an_evening`, and are never made again."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from dicecam.games import REGISTRY
from dicecam.night.nights import nights
from dicecam.store import Store
from dicecam.store.event_log import decode_summary
from dicecam.store.restore import restore
from tests.dicecam.playing import play_stored
from tests.dicecam.store.zips import rezipped

FILES = Path(__file__).with_name("version_1")


def test_every_game_scores_as_it_did(old):
    expected = [
        (False, [("山田", 40)]),
        (True, [("Ann", 24 - 11), ("Zoë 🎳", 8 - 16)]),
        (False, [("山田", 7)]),
        (True, [("Zoë 🎳", 30), ("Ann", 10), ("Former player 4", 7)]),
        (True, [("Ann", 196)]),
    ]
    history = old.games.history()
    assert [(game.finished, [(one.name, one.points) for one in game.results]) for game in history] == expected
    games = [old.games.get(game.id) for game in history]
    assert [(game.finished, [(one.name, one.points) for one in game.standings]) for game in games] == expected
    assert old.photos.get(games[-1].id, games[-1].seats[0].frames[0][0].photo).startswith(b"\xff\xd8")
    assert play_stored(old, games[2], 3).seats[0].pad.rolls == (7, 3, 10, 4)


def test_the_rest_is_there(old):
    assert [player.name for player in old.players.all()] == ["Ann", "Zoë 🎳", "山田"]
    assert (old.house_words.all(), old.settings.get("caller", False)) == (["ZZAP"], True)
    assert [(face, crop.shape) for face, crop in old.dice_sets.examples("Stickers")] == [
        ("pin", (64, 64, 3)),
        ("blank", (64, 64, 3)),
    ]
    assert [[label.face for label in photo.labels] for photo in old.dice_sets.photos()] == [
        ["A", "T"],
        ["pin", "blank"],
    ]


def test_games_keep_their_numbers_and_make_a_night(old):
    assert [[game.id for game in night.games] for night in nights(old)] == [[5, 4, 3, 2, 1]]


def test_the_summaries_of_an_old_database_are_written_again_at_once(old):
    with old.database.reading() as connection:
        stored = [decode_summary(text) for (text,) in connection.execute("SELECT summary FROM games ORDER BY id DESC")]
    assert stored == old.games.history()


def test_a_night_that_the_host_began_in_an_old_database_is_kept(tmp_path):
    shutil.copy(FILES / "dicecam.sqlite", tmp_path / "dicecam.db")
    with closing(sqlite3.connect(tmp_path / "dicecam.db")) as connection, connection:
        connection.execute("INSERT INTO settings VALUES ('night_began', '1750000000.5')")
    with Store(REGISTRY, tmp_path) as store:
        assert store.night_marks.breaks() == [1750000000.5]


def test_an_old_backup_gives_its_night_and_the_numbers_that_its_photos_show(store):
    def later(files):
        contents = json.loads(files["backup.json"].replace(b"photos/1-", b"photos/7-"))
        contents["settings"]["night_began"] = 1750000000.5
        renamed = {name.replace("photos/1-", "photos/7-"): data for name, data in files.items()}
        return renamed | {"backup.json": json.dumps(contents)}

    restore(store, rezipped((FILES / "backup.zip").read_bytes(), later))
    assert [game.id for game in store.games.history()] == [11, 10, 9, 8, 7]
    assert store.night_marks.breaks() == [1750000000.5]
