import pytest

from dicecam.services.access import TRIES_BEFORE_LOCK, TRIES_BEFORE_WAIT, WAIT_SECONDS, Access, PinError, Role, Sender
from dicecam.services.network import Network
from tests.dicecam.playing import Clock


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def access(tmp_path, clock):
    return Access(tmp_path / "keys.json", clock)


def guess_wrong(access, device):
    with pytest.raises(PinError, match="not the PIN"):
        access.try_pin("wrong", device)


def test_each_key_has_its_role(access):
    assert access.role(access.host_key) is Role.HOST
    assert access.role(access.try_pin(f" {access.pin}\n", "phone")) is Role.SCORER
    for key in (None, "", access.pin, access.host_key[:-1], "ключ", "\ud800"):
        assert access.role(key) is Role.GUEST


def test_only_a_scorers_token_may_post(access):
    assert access.sender(access.post_token(access.host_key)) is Sender.HOST
    assert access.sender(access.post_token(access.scorer_key)) is Sender.SCORER
    for token in ("", access.post_token(""), access.post_token(access.camera_token), access.host_key):
        assert access.sender(token) is None


def test_the_cameras_token_is_no_key_and_can_be_revoked_alone(access, tmp_path):
    token, pin = access.camera_token, access.pin
    assert (access.sender(token), access.role(token)) == (Sender.PHONE, Role.GUEST)
    access.revoke_camera()
    restarted = Access(tmp_path / "keys.json")
    assert (restarted.sender(token), restarted.sender(access.camera_token)) == (None, Sender.PHONE)
    assert restarted.pin == pin


def test_keys_of_version_1_stay_and_gain_a_lasting_camera_token(tmp_path):
    file = tmp_path / "keys.json"
    file.write_text('{"host": "host-key", "scorer": "scorer-key", "pin": "123456", "version": 1}', encoding="utf-8")
    access = Access(file)
    assert (access.role("host-key"), access.role("scorer-key"), access.pin) == (Role.HOST, Role.SCORER, "123456")
    assert Access(file).camera_token == access.camera_token


def test_a_device_that_keeps_guessing_has_to_wait(access, clock):
    for _ in range(TRIES_BEFORE_WAIT):
        guess_wrong(access, "phone")
    with pytest.raises(PinError, match="Wait a minute"):
        access.try_pin(access.pin, "phone")
    assert access.try_pin(access.pin, "another phone")
    clock.now += WAIT_SECONDS
    assert access.try_pin(access.pin, "phone")


def test_guesses_from_many_devices_lock_the_pin_until_it_is_renewed(access):
    for device in range(TRIES_BEFORE_LOCK):
        guess_wrong(access, str(device))
    with pytest.raises(PinError, match="make a new one"):
        access.try_pin(access.pin, "phone")
    access.renew_pin()
    assert access.try_pin(access.pin, "phone")


def test_a_restart_signs_nobody_out_but_a_new_pin_does(access, tmp_path):
    scorer = access.try_pin(access.pin, "phone")
    restarted = Access(tmp_path / "keys.json")
    assert restarted.role(scorer) is Role.SCORER
    restarted.renew_pin()
    assert (restarted.role(scorer), restarted.role(access.host_key)) == (Role.GUEST, Role.HOST)


@pytest.mark.parametrize("content", [b"", b"\xff\x00", b"[]", b"{}", b'{"host": "", "scorer": 1, "pin": null}'])
def test_a_damaged_key_file_is_replaced(tmp_path, content):
    (tmp_path / "keys.json").write_bytes(content)
    access = Access(tmp_path / "keys.json")
    assert Access(tmp_path / "keys.json").role(access.host_key) is Role.HOST


@pytest.mark.parametrize(
    ("name", "alone", "on_lan"),
    [
        ("localhost", True, True),
        ("127.0.0.1", True, True),
        ("192.168.1.20", False, True),
        ("dice.example", False, False),
    ],
)
def test_the_names_that_the_server_answers_to(name, alone, on_lan):
    assert (Network(8501).answers_to(name), Network(8501, lan=True).answers_to(name)) == (alone, on_lan)
