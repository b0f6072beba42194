"""Draws a table's rows. A cell is text on one line or two, or wounds' bars."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QTableView

from gm_companion.campaign.cells import Bar, Cell
from gm_companion.ui.theme.style import Colours, digits, px

Index = QModelIndex | QPersistentModelIndex
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_CENTRE = Qt.AlignmentFlag.AlignCenter
_ELIDE = Qt.TextElideMode.ElideRight
_SUFFIX = re.compile(r"( [0-9]+)?( \(\w+\)| \?)?$")  # As in "Guard 12" or "Anna (away)".
_WORD = re.compile(r"[^\s\d,-]+")
FEWEST_LETTERS = 2  # Of a word that is abbreviated.


class Pen:
    """A font, with its measurements."""

    def __init__(self, font: QFont, *, bold: bool = False, struck: bool = False) -> None:
        self.font = QFont(font)
        self.font.setBold(bold or font.bold())
        self.font.setStrikeOut(struck)
        self.metrics = QFontMetrics(self.font)

    def write(self, painter: QPainter, box: QRect, text: str, ink: str, align: Qt.AlignmentFlag = LEFT) -> None:
        painter.setFont(self.font)
        painter.setPen(QColor(ink))
        if align == LEFT:  # On a whole pixel, so that every font in a row stands level.
            baseline = box.top() + (box.height() - self.metrics.height()) // 2 + self.metrics.ascent()
            painter.drawText(box.left(), baseline, text)
        else:
            painter.drawText(box, align, text)

    def write_elided(self, painter: QPainter, box: QRect, text: str, ink: str) -> None:
        one_line = text.replace("\n", " ")
        self.write(painter, box, self.metrics.elidedText(one_line, _ELIDE, box.width()), ink)

    def shortened(self, name: str, width: int) -> str:
        """Any word may be the one that tells it from its neighbours, so each keeps its start, and numbers stay."""
        if self.metrics.horizontalAdvance(name) <= width:
            return name
        found = _SUFFIX.search(name)
        cut = found.start() if found else len(name)
        stem = name[:cut]
        ending = name[cut:]
        room = max(width // 3, width - self.metrics.horizontalAdvance(ending) - 2)  # Each half is rounded.
        return self.metrics.elidedText(self._abbreviated(stem, room), _ELIDE, room) + ending

    def _abbreviated(self, name: str, width: int) -> str:
        """`Bart. Feat. the Youn.`: the longest words lose their ends first."""
        lengths = [len(word) for word in _WORD.findall(name)]
        shorter = name
        if len(lengths) > 1:
            for letters in range(max(lengths), FEWEST_LETTERS - 1, -1):
                shorter = _WORD.sub(partial(_at_most, letters), name)
                if self.metrics.horizontalAdvance(shorter) <= width:
                    break
        return shorter


def _at_most(letters: int, word: re.Match[str]) -> str:
    """A full stop in place of one letter would save nothing."""
    return f"{word[0][:letters]}." if len(word[0]) > letters + 1 else word[0]


def ink(theme: Colours, tone: str) -> str:
    """The colour for a tone, such as `danger`. With none, it is that of plain text."""
    shade: str = getattr(theme, tone or "text")
    return shade


class RowToPaint(NamedTuple):
    number: int
    cells: Sequence[Cell]
    selected: bool
    box: QRect
    parts: Mapping[int, QRect]  # By column: where each cell that needs painting lies.


class CellDelegate:
    """Paints a table's rows. A subclass changes the look through `ground` and `draw`."""

    def __init__(self, view: QTableView) -> None:
        self.view = view
        self._pens: dict[tuple[bool, bool, bool], Pen] = {}
        self._bar_pen = Pen(digits(12))
        self._digit_width = self._bar_pen.metrics.horizontalAdvance("0")

    def paint(self, painter: QPainter, row: RowToPaint, theme: Colours) -> None:
        painter.setClipRect(row.box)
        painter.fillRect(row.box, QColor(self.ground(theme, row)))
        self.rule_off(painter, row.box, theme)
        for column, box in row.parts.items():
            painter.setClipRect(box)
            self.draw(painter, box, row.cells[column], column, theme)

    def ground(self, theme: Colours, row: RowToPaint) -> str:
        """The colour behind a row."""
        if row.selected:
            return theme.selected
        return theme.raised if row.number % 2 else theme.base

    def rule_off(self, painter: QPainter, box: QRect, theme: Colours) -> None:
        """Draws any line under a row. Striped rows need none."""

    def draw(self, painter: QPainter, box: QRect, cell: Cell, column: int, theme: Colours) -> None:
        box = box.adjusted(5, 0, -2, 0)
        if cell.bars:
            self._draw_bars(painter, box, cell.bars, theme)
        elif cell.text:
            self._draw_text(painter, box, cell, theme)

    def pen(self, figures: bool = False, bold: bool = False, struck: bool = False) -> Pen:
        key = (figures, bold, struck)
        if key not in self._pens:
            font = digits(14, bold=False) if figures else self.view.font()
            self._pens[key] = Pen(font, bold=bold, struck=struck)
        return self._pens[key]

    def draw_below(self, painter: QPainter, box: QRect, text: str, theme: Colours) -> QRect:
        """Draws a cell's second line, if it has one, and returns the room for its first."""
        if not text:
            return box
        half = box.height() // 2
        self.pen().write_elided(painter, box.adjusted(0, half - 1, 0, -1), text, theme.muted)
        return box.adjusted(0, 1, 0, -half)

    def _draw_text(self, painter: QPainter, box: QRect, cell: Cell, theme: Colours) -> None:
        first_line = self.draw_below(painter, box, cell.below, theme)
        pen = self.pen(cell.digits, cell.bold, cell.struck)
        text = cell.text
        if cell.name:
            text = pen.shortened(text, first_line.width())
        pen.write_elided(painter, first_line, text, ink(theme, cell.tone))

    def _draw_bars(self, painter: QPainter, box: QRect, bars: tuple[Bar, ...], theme: Colours) -> None:
        """Side by side for as long as they fit, and then how many more there are."""
        pen = self._bar_pen
        left = box.left()
        bar_top = box.top() + box.height() - 7
        for drawn, bar in enumerate(bars):
            to_draw = len(bars) - drawn
            width = self._digit_width * len(bar.text)
            room_for_count = px(24) if to_draw > 1 else 0
            if left + width + room_for_count > box.right():
                rest = QRect(left, box.top(), box.right() - left, box.height())
                pen.write_elided(painter, rest, f"+{to_draw}", theme.text)
                return
            shade = ink(theme, bar.tone)
            pen.write(painter, QRect(left, box.top() + 1, width, box.height() - 8), bar.text, shade)
            painter.fillRect(left, bar_top, width, 4, QColor(theme.line))
            painter.fillRect(left, bar_top, round(width * bar.fraction), 4, QColor(shade))
            left += width + 10
