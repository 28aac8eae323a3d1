import os
import ssl
from datetime import timedelta

import pytest
from cryptography import x509
from cryptography.x509.oid import ExtendedKeyUsageOID

from dicecam.services import certificate
from dicecam.services.certificate import keep_certificate


def kept(file, *addresses):
    keep_certificate(file, addresses)
    ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(file)
    return x509.load_pem_x509_certificate(file.read_bytes())


def test_it_is_what_an_iphone_asks_for_and_its_key_is_private(tmp_path):
    made = kept(tmp_path / "camera.pem", "192.168.1.20")
    extension = made.extensions.get_extension_for_class
    assert list(map(str, extension(x509.SubjectAlternativeName).value.get_values_for_type(x509.IPAddress))) == [
        "192.168.1.20"
    ]
    assert ExtendedKeyUsageOID.SERVER_AUTH in extension(x509.ExtendedKeyUsage).value
    assert (made.public_key().key_size, made.signature_hash_algorithm.name) == (2048, "sha256")
    assert made.not_valid_after_utc - made.not_valid_before_utc <= timedelta(days=825)
    assert os.name == "nt" or (tmp_path / "camera.pem").stat().st_mode & 0o777 == 0o600


def test_only_a_new_address_or_old_age_brings_a_new_one(tmp_path, monkeypatch):
    file = tmp_path / "camera.pem"
    at_home = kept(file, "192.168.1.20")
    assert kept(file, "192.168.1.20") == at_home
    away = kept(file, "10.0.0.7")
    assert away != at_home
    assert kept(file, "192.168.1.20") == away
    monkeypatch.setattr(certificate, "RENEW_BEFORE", certificate.LIFETIME)
    assert kept(file, "192.168.1.20") != away


@pytest.mark.parametrize("part", [slice(0), slice(900), slice(900, None)], ids=["empty", "no end", "no start"])
def test_a_damaged_one_is_replaced(tmp_path, part):
    file = tmp_path / "camera.pem"
    before = kept(file, "10.0.0.7")
    file.write_bytes(file.read_bytes()[part])
    assert kept(file, "10.0.0.7") != before
