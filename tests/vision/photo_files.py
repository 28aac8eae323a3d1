"""One picture written as every kind of file that people bring."""

import io

import numpy as np
import pillow_heif
from PIL import ExifTags, Image

# What a camera stores, for each EXIF orientation, when the upright picture is given.
STORED = {
    1: lambda a: a,
    2: np.fliplr,
    3: lambda a: np.rot90(a, 2),
    4: np.flipud,
    5: lambda a: a.swapaxes(0, 1),
    6: lambda a: np.rot90(a, 1),
    7: lambda a: np.rot90(a, 2).swapaxes(0, 1),
    8: lambda a: np.rot90(a, -1),
}


def saved(image, file_format, **options):
    if file_format == "HEIF":
        pillow_heif.register_heif_opener()
        options["enc_params"] = {"preset": "ultrafast"}
    if file_format == "AVIF":
        options["speed"] = 10
    file = io.BytesIO()
    image.save(file, file_format, **options)
    return file.getvalue()


def oriented(image, orientation, file_format="JPEG"):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    stored = Image.fromarray(np.ascontiguousarray(STORED[orientation](np.asarray(image))))
    options = {} if file_format in ("PNG", "TIFF") else {"quality": 95}
    return saved(stored, file_format, exif=exif.tobytes(), **options)


def deep_grey(image, dtype, white):
    return Image.fromarray((np.asarray(image.convert("L")) / 255 * white).astype(dtype))


COLOUR_FILES = {
    "jpeg": lambda image: saved(image, "JPEG", quality=95),
    "progressive jpeg": lambda image: saved(image, "JPEG", quality=95, progressive=True),
    "cmyk jpeg": lambda image: saved(image.convert("CMYK"), "JPEG", quality=95),
    "multi-picture jpeg": lambda image: saved(
        image, "MPO", quality=95, save_all=True, append_images=[Image.new("RGB", (64, 48))]
    ),
    "png": lambda image: saved(image, "PNG", compress_level=1),
    "png with alpha": lambda image: saved(image.convert("RGBA"), "PNG", compress_level=1),
    "palette png": lambda image: saved(image.quantize(256), "PNG", compress_level=1),
    "webp": lambda image: saved(image, "WEBP", quality=95, method=0),
    "heic": lambda image: saved(image, "HEIF", quality=80),
    "avif": lambda image: saved(image, "AVIF", quality=90),
    "bmp": lambda image: saved(image, "BMP"),
    "gif": lambda image: saved(image, "GIF"),
    "tiff": lambda image: saved(image, "TIFF"),
    "compressed tiff": lambda image: saved(image, "TIFF", compression="tiff_lzw"),
}
GREY_FILES = {
    "grey jpeg": lambda image: saved(image.convert("L"), "JPEG", quality=95),
    "grey png with alpha": lambda image: saved(image.convert("LA"), "PNG", compress_level=1),
    "16-bit png": lambda image: saved(deep_grey(image, np.uint16, 65535), "PNG", compress_level=1),
    "16-bit tiff": lambda image: saved(deep_grey(image, ">u2", 65535), "TIFF"),
    "floating-point tiff": lambda image: saved(deep_grey(image, np.float32, 1), "TIFF"),
}
