"""One PDF being made: rich text set on its pages, each with a foot. Get one from `pdf.open_pdf`."""

from typing import Self

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFont,
    QFontDatabase,
    QFontMetricsF,
    QPageLayout,
    QPageSize,
    QPainter,
    QPalette,
    QPdfWriter,
    QPen,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextOption,
)

from gm_companion.games.markup import GREY, LEADS, RULE, STYLE, heading
from gm_companion.printing.paper import Paper

# Book faces that Windows, macOS and the Linux desktops come with, best first.
# Each has a true bold. Qt feigns one by drawing twice, and text copied from the PDF is then doubled.
_FACES = (
    "Palatino Linotype",
    "Palatino",
    "Book Antiqua",
    "P052",
    "Georgia",
    "Noto Serif",
    "Liberation Serif",
    "DejaVu Serif",
)
_MARGINS = QMarginsF(15, 14, 15, 10)  # Millimetres.
_FOOT = 26  # Pixels, of which an inch has 96.
_RULING = 28
_ROOM_TO_WRITE = 90
_GREY = QColor(GREY)
_RULE = QColor(RULE)
_PAGE_SIZES = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
_ROOM_TO_FOLLOW = 72  # Under a heading.


class PdfWriter:
    def __init__(self, title: str, paper: Paper) -> None:
        self._buffer = QBuffer()
        self._buffer.open(QIODevice.OpenModeFlag.WriteOnly)
        writer = QPdfWriter(self._buffer)
        writer.setTitle(title)
        writer.setCreator("GM Companion")
        writer.setResolution(96)
        writer.setPageSize(QPageSize(_PAGE_SIZES[paper]))
        writer.setPageMargins(_MARGINS, QPageLayout.Unit.Millimeter)
        self._writer = writer
        self.width = writer.width()
        self.height = writer.height() - _FOOT
        self.pages = 0
        self._face = next(filter(QFontDatabase.hasFamily, _FACES), "serif")
        self._painter = QPainter(writer)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._painter.end()

    @property
    def pdf(self) -> bytes:
        """Whole once the `with` block has ended."""
        return bytes(self._buffer.data().data())

    def typeset(self, html: str, width: float, height: float = -1, points: float = 10) -> QTextDocument:
        """Laid out in a column of this width; in pages, if a height is given."""
        document = QTextDocument()
        document.setUndoRedoEnabled(False)
        document.setLayoutEnabled(False)  # Or it is laid out twice, the first time with no width.
        document.documentLayout().setPaintDevice(self._writer)
        document.setDefaultFont(self._font(points))
        document.setDocumentMargin(0)
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setUseDesignMetrics(True)
        document.setDefaultTextOption(option)
        document.setDefaultStyleSheet(STYLE)
        document.setHtml(html)
        document.setPageSize(QSizeF(width, height))
        document.setLayoutEnabled(True)
        if height > 0 and document.pageCount() > 1:
            _carry_headings_over(document, height)
        return document

    def flow(self, html: str, foot: str, points: float = 10) -> None:
        """From a new page, over as many as it takes."""
        document = self.typeset(html, self.width, self.height, points)
        count = document.pageCount()
        for page in range(count):
            self.new_page(foot, f"Page {page + 1} of {count}")
            self.draw(document, page)

    def new_page(self, foot: str, page_number: str) -> None:
        self._turn_the_page()
        self.pages += 1
        font = self._font(8)
        metrics = QFontMetricsF(font, self._writer)
        room = self.width - metrics.horizontalAdvance(page_number) - 20
        foot = metrics.elidedText(" ".join(foot.split()), Qt.TextElideMode.ElideMiddle, room)
        line = QRectF(0, self.height + 9, self.width, _FOOT - 9)
        self._painter.setPen(QPen(_GREY, 0.5))
        self._painter.drawLine(line.topLeft(), line.topRight())
        self._painter.setFont(font)
        self._painter.drawText(line, Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter, foot)
        self._painter.drawText(line, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, page_number)

    def fitted(self, html: str, width: float, height: float, points: float, smaller: float) -> QTextDocument:
        """In the smaller type, if that keeps it to one page."""
        document = self.typeset(html, width, height, points)
        if document.pageCount() != 2:
            return document
        tighter = self.typeset(html, width, height, smaller)
        return tighter if tighter.pageCount() == 1 else document

    def draw(self, document: QTextDocument, page: int = 0, x: float = 0, y: float = 0) -> None:
        """One of its pages, with that page's corner here."""
        size = document.pageSize() if document.pageSize().height() > 0 else document.size()
        shown = QRectF(0, page * size.height(), size.width(), size.height())
        context = QAbstractTextDocumentLayout.PaintContext()
        context.clip = shown
        context.palette.setColor(QPalette.ColorRole.Text, QColor("black"))  # Whatever the window's theme is.
        self._painter.save()
        self._painter.translate(x, y - shown.top())
        self._painter.setClipRect(shown.adjusted(-2, 0, 2, 0))
        document.documentLayout().draw(self._painter, context)
        self._painter.restore()

    def room_for_notes(self, document: QTextDocument) -> None:
        """Rule whatever its last page leaves free, if that is enough to write in."""
        bottom = document.documentLayout().blockBoundingRect(document.lastBlock()).bottom()
        used = bottom - (document.pageCount() - 1) * self.height
        if self.height - used <= _ROOM_TO_WRITE:
            return
        self.draw(self.typeset(heading("Notes", 0), self.width), y=used + 12)
        self._painter.setPen(QPen(_RULE, 0.5))
        for y in range(round(used + 30) + _RULING, self.height - 4, _RULING):
            self._painter.drawLine(0, y, self.width, y)

    def cutting_line(self, x: float, y: float, width: float, height: float) -> None:
        self._painter.setPen(QPen(_RULE, 0.5))
        self._painter.drawRect(QRectF(x, y, width, height))

    def _turn_the_page(self) -> None:
        if self.pages:
            self._writer.newPage()

    def _font(self, points: float) -> QFont:
        font = QFont(self._face)
        font.setStyleHint(QFont.StyleHint.Serif)
        font.setPointSizeF(points)
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        # Ligatures would keep “first” from being found in the PDF.
        font.setFeature(QFont.Tag("liga"), 0)
        return font


def _carry_headings_over(document: QTextDocument, height: float) -> None:
    layout = document.documentLayout()
    block = document.begin()
    while block.isValid():
        if block.userState() == LEADS and layout.blockBoundingRect(block).top() % height > height - _ROOM_TO_FOLLOW:
            form = block.blockFormat()
            form.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
            QTextCursor(block).setBlockFormat(form)
        block = block.next()
