"""One PDF being made: rich text set on its pages, each with a foot. Call `pdf.start_qt` before importing this."""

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

from gm_companion.games.markup import GREY, LEADS, RULE, STYLE
from gm_companion.printing.pdf import Paper

# Book faces that Windows, macOS and the Linux desktops come with, best first.
_FACES = ("Palatino Linotype", "Palatino", "Book Antiqua", "P052", "Georgia", "Noto Serif", "Liberation Serif")
_MARGINS = QMarginsF(15, 14, 15, 10)  # Millimetres.
_FOOT = 26  # Pixels, of which an inch has 96.
_RULING = 28
_GREY, _RULE = QColor(GREY), QColor(RULE)
_ROOM_TO_FOLLOW = 72  # Under a heading.


class PdfWriter:
    def __init__(self, title: str, paper: Paper) -> None:
        self._buffer = QBuffer()
        self._buffer.open(QIODevice.OpenModeFlag.WriteOnly)
        self._writer = writer = QPdfWriter(self._buffer)
        writer.setTitle(title)
        writer.setCreator("GM Companion")
        writer.setResolution(96)
        writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4 if paper == "a4" else QPageSize.PageSizeId.Letter))
        writer.setPageMargins(_MARGINS, QPageLayout.Unit.Millimeter)
        self.width, self.height = writer.width(), writer.height() - _FOOT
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

    def set(self, html: str, width: float, height: float = -1, points: float = 10) -> QTextDocument:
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
        document = self.set(html, self.width, self.height, points)
        count = document.pageCount()
        for page in range(count):
            self.new_page(foot, f"Page {page + 1} of {count}")
            self.draw(document, page)

    def new_page(self, foot: str = "", folio: str = "") -> None:
        if self.pages:
            self._writer.newPage()
        self.pages += 1
        if foot or folio:
            font, painter = self._font(8), self._painter
            metrics = QFontMetricsF(font, self._writer)
            line = QRectF(0, self.height + 9, self.width, _FOOT - 9)
            painter.setPen(QPen(_GREY, 0.5))
            painter.drawLine(line.topLeft(), line.topRight())
            painter.setFont(font)
            room = self.width - metrics.horizontalAdvance(folio) - 20
            foot = metrics.elidedText(" ".join(foot.split()), Qt.TextElideMode.ElideMiddle, room)
            painter.drawText(line, Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter, foot)
            painter.drawText(line, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, folio)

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

    def ruled(self, top: float) -> None:
        """Lines to write on, down to the foot."""
        self._painter.setPen(QPen(_RULE, 0.5))
        for y in range(round(top) + _RULING, self.height - 4, _RULING):
            self._painter.drawLine(0, y, self.width, y)

    def cutting_line(self, box: QRectF) -> None:
        self._painter.setPen(QPen(_RULE, 0.5))
        self._painter.drawRect(box)

    def _font(self, points: float) -> QFont:
        font = QFont(self._face)
        font.setStyleHint(QFont.StyleHint.Serif)
        font.setPointSizeF(points)
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        # Ligatures would keep “first” from being found in the PDF.
        font.setFeature(QFont.Tag("liga"), 0)
        return font


def _carry_headings_over(document: QTextDocument, height: float) -> None:
    block, layout = document.begin(), document.documentLayout()
    while block.isValid():
        if block.userState() == LEADS and layout.blockBoundingRect(block).top() % height > height - _ROOM_TO_FOLLOW:
            form = block.blockFormat()
            form.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
            QTextCursor(block).setBlockFormat(form)
        block = block.next()
