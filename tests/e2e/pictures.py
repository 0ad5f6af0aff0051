"""Pictures for the commands that take files."""

import struct
import zlib

from PIL import Image, ImageDraw, ImageFont

FIRST_BUTTON = (20, 60, 130, 88)
BOX = "20,60,110,28"  # the same, for --box


def draw_window(captions, scale=1, dark=False):
    ground, ink = ("#303030", "#eeeeee") if dark else ("#ececec", "#101010")
    picture = Image.new("RGB", (400 * scale, 120 * scale), ground)
    pen = ImageDraw.Draw(picture)
    font = ImageFont.truetype("DejaVuSans.ttf", 13 * scale)
    pen.text((20 * scale, 20 * scale), "Facture du séjour", ink, font)
    for index, caption in enumerate(captions):
        left, top, right, bottom = FIRST_BUTTON
        left, right = left + 120 * index, right + 120 * index
        pen.rectangle([side * scale for side in (left, top, right, bottom)], outline="#8a8a8a")
        pen.text(((left + right) * scale / 2, (top + bottom) * scale / 2), caption, ink, font, "mm")
    return picture


def claiming_size(png, side):
    """The same file, with a header that says it is this large."""
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]
