"""The manual's pages, as shipped in docs/."""

import re
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt
from PySide6.QtCore import QEvent, QPoint, Qt, QUrl, Signal
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QResizeEvent, QTextCursor, QTextDocument
from PySide6.QtWidgets import QTextBrowser

from gm_companion.features.reference.manual import anchor_of
from gm_companion.resources import manual_folder
from gm_companion.ui.keys import with_native_keys
from gm_companion.ui.theme.night_filter import in_red
from gm_companion.ui.theme.style import RED_NIGHT, colours

_STYLE = """
h1, h2, h3 {{ color: {accent}; }} a {{ color: {accent}; }} pre {{ background: {window}; white-space: pre-wrap; }}
p, li {{ margin-top: 6px; margin-bottom: 6px; }}
table {{ border-collapse: collapse; margin-top: 6px; margin-bottom: 6px; }}
th {{ background: {window}; text-align: left; }}
th, td {{ border: 1px solid {line}; padding: 4px; }}
"""


@cache
def pages() -> dict[str, tuple[str, str]]:
    """The title and text of each by its file's name, in the order of the tables in the manual's contents."""
    folder = manual_folder()
    listed = re.findall(r"\| \[([^\]]+)\]\(([\w-]+\.md)\)", (folder / "README.md").read_text("utf-8"))
    return {name: (title, with_native_keys((folder / name).read_text("utf-8"))) for title, name in listed}


class ManualText(QTextBrowser):
    """A page of help. It follows links between the manual's own pages, and no others."""

    linked = Signal(str)
    _html = ""
    _fitted = 0  # The width that the pictures were sized for.

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("Help")
        # Or a page is laid out again when the bar appears, and is too wide meanwhile.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.anchorClicked.connect(self._follow)

    def _follow(self, link: QUrl) -> None:
        if link.path() in pages():
            self.linked.emit(link.path())
        if link.hasFragment():
            self._scroll_to_heading(link.fragment())

    def _scroll_to_heading(self, anchor: str) -> None:
        block = self.document().begin()
        while block.isValid():
            if block.blockFormat().headingLevel() and anchor_of(block.text()) == anchor:
                self._scroll_to(block.position())
                return
            block = block.next()

    def _scroll_to(self, position: int) -> None:
        self.moveCursor(QTextCursor.MoveOperation.End)  # Scrolling up to it leaves it at the top.
        cursor = self.textCursor()
        cursor.setPosition(position)
        self.setTextCursor(cursor)

    def find_next(self, text: str) -> None:
        """After the last it goes round to the first."""
        if not self.find(text):
            self.moveCursor(QTextCursor.MoveOperation.Start)
            self.find(text)

    def show_page(self, name: str) -> None:
        self.show_html(MarkdownIt("commonmark", {"html": False}).enable("table").render(pages()[name][1]))

    def show_html(self, html: str) -> None:
        self._html = html
        self._fitted = self.viewport().width()
        self.document().clear()  # With the pictures, which were sized for the width as it was.
        self.document().setDefaultStyleSheet(_STYLE.format(**colours()._asdict()))
        self.setHtml(html)

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        picture = QImage(str(manual_folder() / "screenshots" / Path(QUrl(name).path()).name))
        if kind != QTextDocument.ResourceType.ImageResource or picture.isNull():
            return QImage()
        width = min(picture.width(), max(200, self._fitted - 40))
        ratio = self.devicePixelRatioF()
        picture = picture.scaledToWidth(round(width * ratio), Qt.TransformationMode.SmoothTransformation)
        if colours() is RED_NIGHT:
            picture.invertPixels()  # The pictures are of the light theme.
            picture = in_red(picture)
        with QPainter(picture) as painter:  # A frame, or a picture of the window might be taken for part of it.
            painter.setPen(QPen(QColor(colours().muted), 2 * ratio))
            painter.drawRect(picture.rect())
        picture.setDevicePixelRatio(ratio)
        return picture

    def resizeEvent(self, event: QResizeEvent) -> None:
        if "<img" in self._html and abs(self.viewport().width() - self._fitted) > 30:
            top = self.cursorForPosition(QPoint(0, 0)).position()
            self.show_html(self._html)
            super().resizeEvent(event)
            self._scroll_to(top)  # The rail opens by itself, which mustn't lose the reader's place.
        else:
            super().resizeEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self._html:
            self.show_html(self._html)
