"""Picture files for tests, drawn on the spot."""

import struct
import zlib
from pathlib import Path

from PySide6.QtGui import QColor, QImage, QPainter


def drawn(path, colour="green", size=(200, 100), text=None):
    """One colour, with a black square in the top left corner. The format is that of the file's name."""
    image = QImage(*size, QImage.Format.Format_RGB32)
    image.fill(QColor(colour))
    with QPainter(image) as painter:
        painter.fillRect(0, 0, 16, 16, QColor("black"))
    for key, value in (text or {}).items():
        image.setText(key, value)
    assert image.save(str(path))
    return Path(path)


def with_exif(path, orientation, remark):
    """Makes a JPEG say how the camera was held, with a remark where a location would be."""
    words = remark.encode() + b"\0"
    tags = struct.pack("<HHII", 0x010E, 2, len(words), 38) + struct.pack("<HHIHH", 0x0112, 3, 1, orientation, 0)
    exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + tags + struct.pack("<I", 0) + words
    whole = path.read_bytes()
    path.write_bytes(whole[:2] + b"\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif + whole[2:] + words)
    return path


def claiming_size(path, width, height):
    """Makes a small PNG's heading claim this size."""
    whole = path.read_bytes()
    heading = b"IHDR" + struct.pack(">II", width, height) + whole[24:29]
    path.write_bytes(whole[:12] + heading + struct.pack(">I", zlib.crc32(heading)) + whole[33:])
    return path
