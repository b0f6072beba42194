"""Decoding pictures on a thread, so that a large one never holds up the window."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from PySide6.QtCore import QObject, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from gm_companion.storage.pictures.pixels import stored_image
from gm_companion.ui.theme.night_filter import in_red
from gm_companion.ui.theme.style import RED_NIGHT, colours

MISSING = "Picture missing"
_decoder = ThreadPoolExecutor(1, "pictures")  # Its thread starts with the first picture.
_LOOK_EVERY = 15  # Milliseconds, and only while a picture is awaited.

Loaded = Callable[[QImage | None], object]  # None: it is missing.


class PictureLoader(QObject):
    """The thread never touches this object, so its widget may be deleted at any moment."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._awaited: dict[Future[QImage | None], Loaded] = {}
        self._timer = QTimer(self, interval=_LOOK_EVERY)
        self._timer.timeout.connect(self._deliver)

    @property
    def busy(self) -> bool:
        return bool(self._awaited)

    def load(self, folder: Path | None, file: str, room: QSize, then: Loaded) -> None:
        self._awaited[_decoder.submit(stored_image, folder, file, room)] = then
        self._timer.start()

    def cancel(self) -> None:
        for future in self._awaited:
            future.cancel()
        self._awaited.clear()

    def _deliver(self) -> None:
        for future in [each for each in self._awaited if each.done()]:
            if then := self._awaited.pop(future, None):
                then(future.result())
        if not self._awaited:
            self._timer.stop()


def for_the_theme(image: QImage) -> QImage:
    """Under the red night theme, a picture is red too."""
    if colours() is not RED_NIGHT:
        return image
    return in_red(image)


def draw_placeholder(painter: QPainter, box: QRect, words: str) -> None:
    theme = colours()
    painter.setPen(QPen(QColor(theme.line), 1, Qt.PenStyle.DashLine))
    painter.setBrush(QColor(theme.raised))
    painter.drawRect(box.adjusted(0, 0, -1, -1))
    painter.setPen(QColor(theme.muted))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, words)


def placeholder(size: QSize, words: str) -> QImage:
    image = QImage(size, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        draw_placeholder(painter, image.rect(), words)
    return image
