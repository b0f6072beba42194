"""The panel that shows one entry."""

from PySide6.QtCore import QEvent, QUrl, Signal
from PySide6.QtGui import QTextOption
from PySide6.QtWidgets import QTextBrowser

from gm_companion.ui.theme import Colours, colours
from gm_companion.ui.world.markup import SCHEME, style_sheet

_TEXT_PIXELS = 14


class Page(QTextBrowser):
    """Tab moves from link to link, and Enter follows one. It opens nothing by itself."""

    followed = Signal(str)
    _markup = ""
    _theme: Colours | None = None

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Entry")
        self.setOpenLinks(False)
        self.setWordWrapMode(QTextOption.WrapMode.WordWrap)  # A narrow column never splits a word.
        self.document().setDocumentMargin(14)
        self.anchorClicked.connect(self._follow)

    @property
    def scrolled(self) -> int:
        return self.verticalScrollBar().value()

    def show_markup(self, markup: str, scrolled: int = 0) -> None:
        theme = colours()
        if (markup, theme) != (self._markup, self._theme):  # Most keystrokes leave the best hit as it was.
            self._markup, self._theme = markup, theme
            self.document().setDefaultStyleSheet(style_sheet(theme))
            self.setHtml(f"<body style='font-size: {_TEXT_PIXELS}px'>{markup}</body>")
        if scrolled:
            self.document().size()  # Finishes the layout, so that the scroll bar has its full range.
        self.verticalScrollBar().setValue(scrolled)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        # Rich text keeps the colours that it was written with.
        if self._markup and event.type() in (QEvent.Type.PaletteChange, QEvent.Type.StyleChange):
            self.show_markup(self._markup, self.scrolled)

    def _follow(self, url: QUrl) -> None:
        if url.scheme() == SCHEME:
            self.followed.emit(url.path())
