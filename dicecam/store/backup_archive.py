"""Reading a backup's zip file, within limits that are checked before anything is unpacked."""

from __future__ import annotations

import json
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import msgspec

from dicecam.store import backup_format as saved
from dicecam.store.errors import BadBackup, TooNew

MAX_BACKUP_MB = 2000
"""Unpacked."""
MAX_CONTENTS_MB = 100
"""Of backup.json, which is decoded whole. That is about 8,000 games of four players."""
_MAX_PICTURE_BYTES = 2_000_000
UNCHANGED = "Nothing was changed."


class BackupArchive:
    """What is damaged raises a `ValueError` or one of zipfile's errors."""

    def __init__(self, archive: ZipFile) -> None:
        found = [member for member in archive.infolist() if member.filename.rpartition("/")[2] == saved.CONTENTS]
        if len(found) != 1:
            raise BadBackup(f"This zip file is not a dicecam backup: it should hold one {saved.CONTENTS}. {UNCHANGED}")
        if sum(member.file_size for member in archive.infolist()) > MAX_BACKUP_MB * 10**6:
            raise BadBackup(f"This backup unpacks to more than {MAX_BACKUP_MB} MB, which is the limit. {UNCHANGED}")
        if found[0].file_size > MAX_CONTENTS_MB * 10**6:
            raise BadBackup(
                f"This backup's {saved.CONTENTS} is larger than {MAX_CONTENTS_MB} MB, which is the limit. {UNCHANGED}"
            )
        self._archive = archive
        # One that was unpacked and zipped again has everything in a folder.
        self._folder = found[0].filename.removesuffix(saved.CONTENTS)
        self.contents = _decode(self.read(saved.CONTENTS, MAX_CONTENTS_MB * 10**6))

    def read(self, name: str, limit: int = _MAX_PICTURE_BYTES) -> bytes:
        try:
            member = self._archive.getinfo(self._folder + name)
        except KeyError:
            raise ValueError(f"{name} is missing") from None
        if member.file_size > limit:
            raise ValueError(f"{name} is too large")
        # With any other method, zipfile unpacks all that it is given, however little it is asked for.
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadBackup(f"This backup was zipped again in an unusual way. Zip it with Deflate. {UNCHANGED}")
        with self._archive.open(member) as file:
            return file.read(member.file_size + 1)


def _decode(data: bytes) -> saved.Backup:
    # An editor may have saved it with a byte-order mark, or as UTF-16.
    if (encoding := json.detect_encoding(data)) != "utf-8":
        data = data.decode(encoding).encode()
    header = msgspec.json.decode(data, type=saved.Header)
    if header.format != saved.FORMAT or header.version < 1:
        raise BadBackup(f"This is not a dicecam backup. {UNCHANGED}")
    if header.version > saved.VERSION:
        raise TooNew(f"This backup was made by a newer dicecam. Upgrade dicecam to restore it. {UNCHANGED}")
    contents = msgspec.json.decode(data, type=saved.Backup)
    return saved.from_version_1(contents) if header.version == 1 else contents
