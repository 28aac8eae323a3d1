"""Corrected photos as a data set in Ultralytics' YOLO layout."""

from __future__ import annotations

import io
import json
from collections.abc import Iterable
from zipfile import ZipFile

from dicecam.store.dice_sets import CorrectedPhoto
from vision.reading import ALL_FACES


def yolo_zip(photos: Iterable[CorrectedPhoto]) -> bytes:
    """Of a photo that comes twice, the first is used."""
    file = io.BytesIO()
    written = set()
    with ZipFile(file, "w") as archive:
        # Quoted, or YAML would take N and Y for no and yes, and the pips for numbers.
        names = "".join(f"  {index}: {json.dumps(face)}\n" for index, face in enumerate(ALL_FACES))
        archive.writestr("data.yaml", f"train: images\nval: images\nnames:\n{names}")
        for photo in photos:
            if photo.digest in written:
                continue
            written.add(photo.digest)
            boxes = (
                f"{ALL_FACES.index(label.face)} {label.x:.6f} {label.y:.6f} {label.width:.6f} {label.height:.6f}\n"
                for label in photo.labels
            )
            archive.writestr(f"images/{photo.digest}.jpg", photo.jpeg)
            archive.writestr(f"labels/{photo.digest}.txt", "".join(boxes))
    return file.getvalue()
