import io
from zipfile import ZIP_DEFLATED, ZipFile

from dicecam.store.backup import stream_backup


def write_backup(store):
    return b"".join(stream_backup(store))


def rezipped(backup, change, method=ZIP_DEFLATED):
    with ZipFile(io.BytesIO(backup)) as archive:
        files = change({name: archive.read(name) for name in archive.namelist()})
    file = io.BytesIO()
    with ZipFile(file, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()
