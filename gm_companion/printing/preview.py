"""A print's pages as pictures, drawn by the very code that makes its PDF."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QBuffer, QIODevice
from PySide6.QtGui import QImage, QPainter

from gm_companion.language.effects import Answer, Job
from gm_companion.printing.paper import Paper
from gm_companion.printing.pdf import writer_in_use
from gm_companion.printing.pdf_writer import PdfWriter

PAGES_AT_ONCE = 4
_SCALE = 1.5  # Of the PDF's 96 pixels to the inch.
_INCHES_IN_A_METRE = 39.37


class _Enough(Exception):
    """The pages that were wanted are drawn, and there are more."""


def preview_job(printing: Job, first: int) -> Job:
    """In place of a job that prints. Its answer has `pages`, as PNGs from the `first` (counting from 0), and `count`,
    which is None if more follow. It writes no file."""
    return Job(_previewed, (first, printing.work, *printing.arguments))


def _previewed(first: int, work: Callable[..., object], *arguments: Any) -> Answer:
    writers = []

    def writer(title: str, paper: Paper) -> PdfWriter:
        writers.append(_PagePainter(title, paper, first))
        return writers[-1]

    before = writer_in_use.set(writer)
    try:
        work(*arguments)
        count = writers[0].pages
    except _Enough:
        count = None
    finally:
        writer_in_use.reset(before)
    return Answer("", {"pages": [_png(image) for image in writers[0].images], "count": count})


class _PagePainter(PdfWriter):
    """Text is still measured for the PDF, so every line and page breaks where it will there."""

    def __init__(self, title: str, paper: Paper, first: int) -> None:
        super().__init__(title, paper)
        self.images: list[QImage] = []
        self._first = first
        self._passed_over = QImage(1, 1, QImage.Format.Format_RGB32)

    def _turn_the_page(self) -> None:
        if self.pages == self._first + PAGES_AT_ONCE:
            raise _Enough
        self._painter.end()
        if self.pages < self._first:
            self._painter.begin(self._passed_over)
            return
        resolution = self._writer.resolution()
        layout = self._writer.pageLayout()
        image = QImage(layout.fullRectPixels(resolution).size() * _SCALE, QImage.Format.Format_RGB32)
        image.setDotsPerMeterX(round(resolution * _INCHES_IN_A_METRE))
        image.setDotsPerMeterY(image.dotsPerMeterX())
        image.fill("white")
        self.images.append(image)
        self._painter.begin(image)
        self._painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        self._painter.scale(_SCALE, _SCALE)
        self._painter.translate(layout.paintRectPixels(resolution).topLeft())


def _png(image: QImage) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())
