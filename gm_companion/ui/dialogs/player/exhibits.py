"""An entry on the player screen, and the button that puts something there or takes it down."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QSize, Qt, QUrl
from PySide6.QtGui import QFont, QImage, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QPushButton, QTextBrowser, QWidget

from gm_companion.campaign.tables.pictures import Picture
from gm_companion.features.public import commands
from gm_companion.features.public.exhibit import on_screen_now
from gm_companion.ui.controller import Controller
from gm_companion.ui.pictures.page_pictures import PagePictures
from gm_companion.ui.tabs.world.markup import style_sheet
from gm_companion.ui.theme.style import colours
from gm_companion.ui.widgets.basics import button
from gm_companion.world.entry import Entry

TEXT_SIZES = (7, 5.6, 4.6, 3.8)  # In hundredths of the page's height.


class LargePage(QTextBrowser):
    """Text as large as will fit. What doesn't fit at the least size that can be read across a room scrolls."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.pictures = PagePictures(self)
        self._markup = ""
        self._fitted_to = QSize()
        self.setAccessibleName("The entry that the players see")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)

    def show_markup(self, markup: str) -> None:
        if markup != self._markup:
            self._markup = markup
            self._fit()

    def loadResource(self, kind: int, url: QUrl | str) -> QImage:
        return self.pictures.image_at(QUrl(url))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.size() != self._fitted_to:  # It is also sent when a scroll bar comes or goes.
            self._fit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        event.ignore()  # It is the screen's, for changing between a window and the whole monitor.

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self._fit()

    def _font_of(self, pixels: int) -> QFont:
        font = QFont(self.font())
        font.setPixelSize(pixels)
        return font

    def _fit(self) -> None:
        self._fitted_to = self.size()
        document = self.document()
        for size in TEXT_SIZES:
            pixels = max(1, round(size * self.height() / 100))
            self.pictures.forget()
            document.setDocumentMargin(pixels)
            document.setDefaultStyleSheet(style_sheet(colours(), pixels))
            document.setDefaultFont(self._font_of(pixels))  # Headings are sized by it.
            self.setHtml(f"<body>{self._markup}</body>")
            document.setTextWidth(self.width() - 2 * self.frameWidth())
            if document.size().height() <= self.height():
                break
        document.setTextWidth(self.viewport().width())


class ScreenSwitch:
    """A button that goes with an entry or a picture, wherever the GM is looking at that."""

    def __init__(self, controller: Controller, looked_at: Callable[[], Entry | Picture | None]) -> None:
        self._controller = controller
        self._looked_at = looked_at
        self.button: QPushButton = button("", self._press, tip="On the player screen, without its secrets")

    def refresh(self) -> None:
        thing = self._looked_at()
        self.button.setVisible(thing is not None and not thing.secret)
        self.button.setText("Take it down" if self._is_up() else "Show the players")

    def _is_up(self) -> bool:
        thing = self._looked_at()
        up = on_screen_now(self._controller.present.campaign)
        if isinstance(thing, Picture):
            return thing.id == up.picture
        return thing is not None and thing.id == up.entry

    def _press(self) -> None:
        thing = self._looked_at()
        if self._is_up():
            self._controller.submit(commands.clear_screen.request())
        elif isinstance(thing, Picture):
            self._controller.submit(commands.screen_picture.request(thing))
        elif thing:
            self._controller.submit(commands.screen_entry.request(thing))
        self.refresh()
