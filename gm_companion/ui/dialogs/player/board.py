"""What the players see, to fill whatever room it has. It is given `show public`'s answer, and the pictures' folder."""

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from gm_companion.features.public.screen import Public, PublicInitiative, public_text
from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.player.exhibits import LargePage
from gm_companion.ui.dialogs.player.painting import BoardPainter
from gm_companion.ui.dialogs.player.rooms import Rooms, rooms_for, unit_of
from gm_companion.ui.pictures.canvas import PictureCanvas
from gm_companion.ui.theme.style import colours

PIN_TEXT = 3  # In hundredths of the height.


class PublicBoard(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.shown = Public(False, (), PublicInitiative(), None)
        self.written: list[tuple[str, int]] = []  # As last painted: each text, and its size in pixels.
        self.canvas = PictureCanvas()
        self.canvas.setParent(self)
        self.canvas.hide()
        self.page = LargePage(self)
        self.page.pictures.use(controller)
        self.page.hide()
        self.setAccessibleName("What the players see")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def show_public(self, shown: Public) -> None:
        if shown == self.shown:
            return
        self.shown = shown
        self.setAccessibleDescription(public_text(shown))
        self._place_the_exhibit()
        self.page.show_markup(shown.entry.html if shown.entry else "")
        self.page.setVisible(shown.entry is not None)
        view = shown.picture.view if shown.picture else None
        self.canvas.show_view(self._controller.present.picture_folder, view)
        self.canvas.setVisible(view is not None)
        self.update()

    def _rooms(self) -> Rooms:
        return rooms_for(QRectF(self.rect()), self.shown)

    def _place_the_exhibit(self) -> None:
        if room := self._rooms().exhibit:
            self.page.setGeometry(room.toRect())
            self.canvas.setGeometry(room.toRect())
            self.canvas.pin_text = max(6, round(PIN_TEXT * unit_of(QRectF(self.rect()))))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_the_exhibit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours().window))
            board = BoardPainter(painter, unit_of(QRectF(self.rect())))
            board.draw(self._rooms(), self.shown)
            self.written = board.written
