"""The panel that shows one entry."""

from PySide6.QtCore import QEvent, QUrl, Signal
from PySide6.QtGui import QImage, QTextOption
from PySide6.QtWidgets import QTextBrowser

from gm_companion.ui.pictures.page_pictures import PagePictures
from gm_companion.ui.tabs.world.markup import style_sheet, target_of
from gm_companion.ui.theme.style import colours, cramped

_NEW_LOOKS = (QEvent.Type.PaletteChange, QEvent.Type.StyleChange, QEvent.Type.FontChange)


class EntryPage(QTextBrowser):
    """An entry as rich text. Tab moves from link to link, and Enter follows one. It opens nothing by itself."""

    followed = Signal(str)
    _markup = ""
    _style = ""

    def __init__(self) -> None:
        super().__init__()
        self.pictures = PagePictures(self)
        self.setAccessibleName("Entry")
        self.setOpenLinks(False)
        if not cramped():  # A narrow column never splits a word, unless the page would have to scroll sideways.
            self.setWordWrapMode(QTextOption.WrapMode.WordWrap)
        self.setMinimumHeight(50)
        self.document().setDocumentMargin(12)
        self.document().setIndentWidth(22)
        self.anchorClicked.connect(self._follow)

    @property
    def scrolled(self) -> int:
        return self.verticalScrollBar().value()

    def show_markup(self, markup: str, scrolled: int = 0) -> None:
        style = style_sheet(colours())
        if (markup, style) != (self._markup, self._style):  # Most keystrokes leave the best hit as it was.
            self._markup = markup
            self._style = style
            self.document().setDefaultStyleSheet(style)
            self.pictures.forget()
            self.setHtml(f"<body>{markup}</body>")
        if scrolled:
            self.document().size()  # Finishes the layout, so that the scroll bar has its full range.
        self.verticalScrollBar().setValue(scrolled)

    def loadResource(self, kind: int, url: QUrl | str) -> QImage:
        return self.pictures.image_at(QUrl(url))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        # Rich text keeps the colours that it was written with.
        if self._markup and event.type() in _NEW_LOOKS:
            self.show_markup(self._markup, self.scrolled)

    def _follow(self, url: QUrl) -> None:
        if target := target_of(url):
            self.followed.emit(target)
