"""Decoding and encoding pictures, with Qt. It needs no window. Only `stored_image` may be used on a thread."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QByteArray, QIODevice, QSize, Qt
from PySide6.QtGui import QColorSpace, QImage, QImageReader, QImageWriter

from gm_companion.rules.refusal import Refusal
from gm_companion.storage.pictures.folder import read_picture
from gm_companion.world.illustrations import LONGEST_SIDE

MOST_PIXELS = 52_000_000
LONGEST_SOURCE_SIDE = 30_000
# Not SVG or PDF, which are programs of a sort, and can name other files.
_FORMATS = (b"png", b"jpeg", b"webp", b"gif", b"bmp", b"tiff")
_LARGEST_PNG = 4_000_000  # Bytes. Anything that packs worse is a photograph, and suits JPEG.
_JPEG_QUALITY = 90


class Encoded(NamedTuple):
    content: bytes
    suffix: str
    width: int
    height: int


def cleaned(content: bytes, name: str) -> Encoded:
    """Upright, no larger than is stored, and written afresh from its pixels alone."""
    with _reading(content) as reader:
        if not reader:
            raise Refusal(f"{name} is not a PNG, JPEG, WebP, GIF, BMP or TIFF picture.")
        _require_within_limits(reader.size(), name)
        is_photograph = reader.format() == QByteArray(b"jpeg")
        reader.setAutoTransform(True)
        image = reader.read()
        if image.isNull():
            raise Refusal(f"{name} can't be read, and may be damaged: {reader.errorString()}.")
    return encoded(_pixels_alone(_within(image, QSize(LONGEST_SIDE, LONGEST_SIDE))), is_photograph)


def stored_image(folder: Path | None, file: str, room: QSize) -> QImage | None:
    """One of the campaign's, made small enough for the room. None if it is missing or damaged.

    Qt opens the file itself. A QBuffer of ours would wait for Python's lock while Qt held the one for picture formats,
    and if the window were painting just then, each would wait for the other for good.
    """
    if not folder or read_picture(folder, file) is None:
        return None
    reader = QImageReader(str(folder / file), b"jpeg" if file.endswith(".jpg") else b"png")
    reader.setAutoDetectImageFormat(False)
    if not 0 < max(reader.size().width(), reader.size().height()) <= LONGEST_SIDE:
        return None
    image = reader.read()
    return None if image.isNull() else _within(image, room)


def encoded(image: QImage, is_photograph: bool) -> Encoded:
    if not is_photograph:
        content = _written(image, b"png")
        if len(content) <= _LARGEST_PNG or image.hasAlphaChannel():
            return Encoded(content, "png", image.width(), image.height())
    return Encoded(_written(image, b"jpeg"), "jpg", image.width(), image.height())


@contextmanager
def _reading(content: bytes) -> Iterator[QImageReader | None]:
    """A reader for whichever of our formats it is in. Qt's own guessing would try every format that it has."""
    source = QBuffer()
    source.setData(content)
    source.open(QIODevice.OpenModeFlag.ReadOnly)
    reader = QImageReader()
    reader.setAutoDetectImageFormat(False)
    try:
        yield reader if any(_reads_as(reader, source, each) for each in _FORMATS) else None
    finally:
        reader.setFileName("")  # It lets go of the buffer. TIFF's decoder would crash if that were freed first.


def _reads_as(reader: QImageReader, source: QBuffer, form: bytes) -> bool:
    source.seek(0)
    reader.setDevice(source)
    reader.setFormat(form)
    return reader.canRead()


def _require_within_limits(size: QSize, name: str) -> None:
    """The size is from the file's heading, so nothing has been decoded yet."""
    if size.isEmpty():
        raise Refusal(f"{name} can't be read, and may be damaged: it gives no size.")
    if size.width() * size.height() > MOST_PIXELS or max(size.width(), size.height()) > LONGEST_SOURCE_SIDE:
        most = f"{MOST_PIXELS // 1_000_000} million pixels, and {LONGEST_SOURCE_SIDE:,} along a side"
        raise Refusal(f"{name} is {size.width():,} by {size.height():,} pixels. A picture may have {most}.")


def _within(image: QImage, room: QSize) -> QImage:
    if image.width() <= room.width() and image.height() <= room.height():
        return image
    size = image.size().scaled(room, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
    return image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)


def _pixels_alone(image: QImage) -> QImage:
    """A QImage keeps its file's text, colour profile and resolution through any conversion, and Qt writes them out
    again. One that is made from bare pixels has none."""
    form = QImage.Format.Format_ARGB32 if image.hasAlphaChannel() else QImage.Format.Format_RGB32
    if image.colorSpace().isValid():
        in_srgb = image.convertedToColorSpace(QColorSpace(QColorSpace.NamedColorSpace.SRgb))
        if not in_srgb.isNull():
            image = in_srgb
    image = image.convertToFormat(form)
    return QImage(image.constBits(), image.width(), image.height(), image.bytesPerLine(), form).copy()


def _written(image: QImage, form: bytes) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QImageWriter(buffer, form)
    if form == b"jpeg":
        writer.setQuality(_JPEG_QUALITY)
    if not writer.write(image):
        raise Refusal(f"The picture can't be written afresh: {writer.errorString()}.")
    return bytes(buffer.data().data())


def shrunk(folder: Path | None, file: str, width: int, height: int) -> Encoded | None:
    """One of the campaign's, at no more than this size, to go inside another file."""
    image = stored_image(folder, file, QSize(width, height))
    if image is None:
        return None
    return encoded(_pixels_alone(image), is_photograph=file.endswith(".jpg"))
