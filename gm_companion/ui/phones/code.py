"""One link, as a QR code to scan and as text to copy."""

from collections.abc import Callable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QGuiApplication, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from gm_companion.printing.qr_codes import qr_png
from gm_companion.ui.widgets.basics import Elided, button, column, row


class QrCode(QWidget):
    """Black on white in every theme, since a camera must read it. Its squares are whole pixels."""

    def __init__(self) -> None:
        super().__init__()
        self._image = QImage()
        self.setAccessibleName("QR code")
        self.setMinimumSize(180, 180)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_link(self, url: str) -> None:
        self._image = QImage.fromData(qr_png(url)) if url else QImage()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._image.isNull():
            return
        pixels = min(self.width(), self.height()) * self.devicePixelRatio()
        side = (pixels - pixels % self._image.width()) / self.devicePixelRatio()
        with QPainter(self) as painter:
            painter.drawImage(QRectF((self.width() - side) // 2, 0, side, side), self._image)


class CodeCard(QWidget):
    def __init__(self, put_away: Callable[[], object], print_it: Callable[[], object]) -> None:
        super().__init__()
        self.heading = Elided("title")
        self.code = QrCode()
        self.url = QLineEdit(readOnly=True)
        self.url.setAccessibleName("The link")
        self.print_button = button("Print…", print_it, tip="A poster, as a PDF")
        copy = button("Copy", self._copy, tip="The link, as text")
        top = row(self.heading, button("Hide", put_away, tip="Put the code away"))
        self.setLayout(column(top, self.code, row(self.url, copy, self.print_button), spacing=4))

    def show_link(self, referee: str, url: str) -> None:
        """With no referee's name, it is the players'."""
        self.heading.say(f"Only for {referee}" if referee else "For the players")
        self.print_button.setVisible(not referee)
        if url != self.url.text():
            self.code.show_link(url)
            self.url.setText(url)
            self.url.setCursorPosition(0)

    def _copy(self) -> None:
        self.url.selectAll()
        QGuiApplication.clipboard().setText(self.url.text())
