"""Draws a table's cells. A cell that was drawn lately is only copied, which is what keeps a tick cheap."""

import re
from collections import OrderedDict
from functools import cache

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from gm_companion.campaign.cells import Bar, Cell
from gm_companion.ui.theme.style import Colours, digits, px

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_CENTRE, _ELIDE = Qt.AlignmentFlag.AlignCenter, Qt.TextElideMode.ElideRight
_SUFFIX = re.compile(r"( [0-9]+)?( \(\w+\)| \?)?$")
BOX = 15
KEPT = 3  # Screenfuls of pictures, by area.

colour = cache(QColor)


class Pen:
    """A font, with its measurements."""

    def __init__(self, font: QFont, *, bold: bool = False, struck: bool = False) -> None:
        self.font = QFont(font)
        self.font.setBold(bold or font.bold())
        self.font.setStrikeOut(struck)
        self.metrics = QFontMetrics(self.font)
        self._height, self._ascent = self.metrics.height(), self.metrics.ascent()

    def write(
        self, painter: QPainter, box: QRect, text: str, ink: str, align: int = LEFT, *, fits: bool = False
    ) -> None:
        painter.setFont(self.font)
        painter.setPen(colour(ink))
        if not fits:
            text = self.metrics.elidedText(text.replace("\n", " "), _ELIDE, box.width())
        if align == LEFT:  # At a point, which spares Qt a second laying out.
            painter.drawText(box.left(), box.top() + (box.height() - self._height) // 2 + self._ascent, text)
        else:
            painter.drawText(box, align, text)

    def shortened(self, text: str, width: int, ending: re.Pattern[str] = _SUFFIX) -> str:
        """Cut short before its ending, which is what tells it from its neighbours."""
        found = ending.search(text)
        at = found.start() if found else len(text)
        room = max(width // 3, width - self.metrics.horizontalAdvance(text[at:]))
        return self.metrics.elidedText(text[:at], _ELIDE, room) + text[at:]


def ink(theme: Colours, tone: str) -> str:
    shade: str = getattr(theme, tone or "text")
    return shade


class CellPainter:
    def __init__(self, view: QWidget) -> None:
        self._view = view
        self._pictures: OrderedDict[object, QPixmap] = OrderedDict()
        self._area = 0
        self._pens: dict[tuple[bool, bool, bool], Pen] = {}
        self._small, self._tiny = Pen(digits(12)), Pen(digits(10, bold=False))
        self._digit_width = self._small.metrics.horizontalAdvance("0")

    def ground(self, theme: Colours, cell: Cell, row: int, selected: bool) -> str:
        return theme.selected if selected else theme.raised if row % 2 else theme.base

    def paint(self, painter: QPainter, box: QRect, cell: Cell, column: int, ground: str, theme: Colours) -> None:
        if cell.bars:  # They differ each second, so a picture of them would never be wanted again.
            painter.fillRect(box, colour(ground))
            self.draw(painter, box, cell, column, theme)
        else:
            painter.drawPixmap(box.topLeft(), self.picture(cell, column, box.width(), box.height(), ground, theme))

    def picture(self, cell: Cell, column: int, width: int, height: int, ground: str, theme: Colours) -> QPixmap:
        ratio = self._view.devicePixelRatioF()
        key = (cell, column, width, ground, theme.text, ratio)
        if (picture := self._pictures.get(key)) is not None:
            self._pictures.move_to_end(key)
            return picture
        picture = self._pictures[key] = QPixmap(round(width * ratio), round(height * ratio))
        picture.setDevicePixelRatio(ratio)
        picture.fill(colour(ground))
        with QPainter(picture) as painter:
            self.draw(painter, QRect(0, 0, width, height), cell, column, theme)
        self._area += picture.width() * picture.height()
        while self._area > KEPT * self._view.width() * self._view.height() * ratio**2 and len(self._pictures) > 1:
            _, old = self._pictures.popitem(last=False)
            self._area -= old.width() * old.height()
        return picture

    def pen(self, figures: bool = False, bold: bool = False, struck: bool = False) -> Pen:
        if (key := (figures, bold, struck)) not in self._pens:
            self._pens[key] = Pen(digits(14, bold=False) if figures else self._view.font(), bold=bold, struck=struck)
        return self._pens[key]

    def draw(self, painter: QPainter, box: QRect, cell: Cell, column: int, theme: Colours) -> None:
        box = box.adjusted(5, 0, -2, 0)
        if cell.bars:
            self._draw_bars(painter, box, cell.bars, theme)
        elif cell.boxes:
            self._draw_boxes(painter, box, cell.boxes, theme)
        elif cell.text:
            box, pen = self.draw_below(painter, box, cell.below, theme), self.pen(cell.digits, cell.bold, cell.struck)
            pen.write(
                painter, box, pen.shortened(cell.text, box.width()) if cell.name else cell.text, ink(theme, cell.tone)
            )

    def draw_below(self, painter: QPainter, box: QRect, text: str, theme: Colours) -> QRect:
        """Draws a cell's second line, if it has one, and returns the room for its first."""
        if not text:
            return box
        half = box.height() // 2
        self.pen().write(painter, box.adjusted(0, half - 1, 0, -1), text, theme.muted)
        return box.adjusted(0, 1, 0, -half)

    def _draw_boxes(
        self, painter: QPainter, box: QRect, levels: tuple[tuple[str, int, int], ...], theme: Colours
    ) -> None:
        """A ticked box is crossed; an empty one shows its level's letter."""
        step = min(px(BOX) + 2, (box.width() - 4 * len(levels)) // sum(count for _, _, count in levels))
        square = QRect(box.left(), box.center().y() - px(BOX) // 2, step - 2, px(BOX))
        for letter, ticked, count in levels:
            for number in range(count):
                mark, ground, shade = (
                    ("✖", theme.danger, theme.base) if number < ticked else (letter, theme.base, theme.muted)
                )
                painter.fillRect(square, colour(ground))
                painter.setPen(colour(theme.muted))
                painter.drawRect(square)
                self._tiny.write(painter, square.adjusted(1, 1, 0, 0), mark, shade, _CENTRE, fits=True)
                square.translate(step, 0)
            square.translate(4, 0)

    def _draw_bars(self, painter: QPainter, box: QRect, bars: tuple[Bar, ...], theme: Colours) -> None:
        left, top, right, height = box.left(), box.top(), box.right(), box.height()
        bar_top = top + height - 7
        for count, bar in enumerate(bars):
            width, shade = self._digit_width * len(bar.text), ink(theme, bar.tone)
            if left + width + (px(24) if count < len(bars) - 1 else 0) > right:
                self._small.write(painter, QRect(left, top, right - left, height), f"+{len(bars) - count}", theme.text)
                return
            self._small.write(painter, QRect(left, top + 1, width, height - 8), bar.text, shade, fits=True)
            painter.fillRect(left, bar_top, width, 4, colour(theme.line))
            painter.fillRect(left, bar_top, round(width * bar.fraction), 4, colour(shade))
            left += width + 10
