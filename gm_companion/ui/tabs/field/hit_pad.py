"""What a click on the body opens: the grades down one side, and how long ago along the other. One click records it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QFrame, QHBoxLayout, QHeaderView, QTableWidget, QTableWidgetItem

from gm_companion.campaign.records import Character
from gm_companion.features.field.wound_commands import dying, hit
from gm_companion.language.kinds.blows import Reported
from gm_companion.language.request import Request
from gm_companion.rules.lace.wounds import GRADE_NAMES, Blow, Location
from gm_companion.ui.tabs.field.choosers import minutes_before
from gm_companion.ui.tabs.field.sender import Sender
from gm_companion.ui.theme.style import colours, px
from gm_companion.ui.widgets.basics import column, label, row
from gm_companion.ui.widgets.excerpt import Excerpt
from gm_companion.ui.widgets.keyboard import ANY_TYPING, PopupCalls

MINUTES = 10  # A column for each, counting "now". An older wound's window has shut.
GRADE_WIDTH = 88
NO_DETAILS = "Dying"
_CHOOSING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)


class _Grid(QTableWidget):
    """A cell's row is its grade, and its column the minutes ago."""

    def __init__(self, names: Sequence[str], minutes: int) -> None:
        super().__init__(len(names), minutes)
        self.setAccessibleName("Grade, and minutes ago")
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setShowGrid(False)
        self.setAlternatingRowColors(True)
        self.setWordWrap(False)
        self.setMouseTracking(True)
        self.cellEntered.connect(self.setCurrentCell)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.hide()
            header.setMinimumSectionSize(1)
            header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        if minutes > 1:
            self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Fixed)
            self.setColumnWidth(0, px(GRADE_WIDTH))
        for grade_row, name in enumerate(names):
            self._fill_row(grade_row, name)
        self.currentCellChanged.connect(self._follow)
        width = px(GRADE_WIDTH) + (MINUTES - 1) * (px(22) + 8)
        self.setFixedSize(width, len(names) * (px(15) + 9))

    def _fill_row(self, grade_row: int, name: str) -> None:
        grade = QTableWidgetItem(name)
        bold = self.font()
        bold.setBold(True)
        grade.setFont(bold)
        self.setItem(grade_row, 0, grade)
        for minutes in range(1, self.columnCount()):
            late = QTableWidgetItem("·")
            late.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
            self.setItem(grade_row, minutes, late)

    def _follow(self, grade_row: int, _: int, last_row: int) -> None:
        """Only the current row spells out its minutes."""
        for minutes in range(1, self.columnCount()):
            if left := self.item(last_row, minutes):
                left.setText("·")
            if reached := self.item(grade_row, minutes):
                reached.setText(f"−{minutes}")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _CHOOSING_KEYS:
            self.cellClicked.emit(self.currentRow(), self.currentColumn())
        else:
            super().keyPressEvent(event)


class HitPad(QFrame):
    """It says what the cell under the pointer would do. A time in the When box takes the place of its own."""

    def __init__(self, sender: Sender, people: list[Character], location: Location) -> None:
        super().__init__(sender.page, Qt.WindowType.Popup)
        self._sender = sender
        self._people = people
        self._location = location
        self.setStyleSheet(f"HitPad {{ border: 2px solid {colours().accent}; }}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        names = [f"{grade:\N{FIGURE SPACE}>2}  {name}" for grade, name in enumerate(GRADE_NAMES, 1)]
        if location == "unknown":
            names.append(NO_DETAILS)
        self.grid = _Grid(names, 1 if sender.when.words else MINUTES)
        self.preview = Excerpt(2)
        self.setLayout(column(self._captions(), self.grid, self.preview, margin=6, spacing=2))
        self.grid.currentCellChanged.connect(lambda grade_row, minutes, *_: self._show_preview(grade_row, minutes))
        self.grid.cellClicked.connect(self._record)
        PopupCalls(self.grid, ANY_TYPING)
        sender.note.hide()
        self.adjustSize()
        self.move(self._corner(sender.place))
        self.show()
        self.grid.setFocus()
        self.grid.setCurrentCell(0, 0)
        self._show_preview(0, 0)

    def _captions(self) -> QHBoxLayout:
        if words := self._sender.when.words:
            return row(label(f"When: {words}", role="heading"))
        now = label("Just now", role="heading")
        now.setFixedWidth(px(GRADE_WIDTH))
        return row(now, label("or minutes ago", tone="muted"))

    def _corner(self, opener: QRect) -> QPoint:
        """Never over what opened it, or a double click would record a hit."""
        screen = self._sender.page.screen().availableGeometry()
        left = min(opener.left(), screen.right() - self.width())
        if opener.bottom() + self.height() < screen.bottom():
            return QPoint(max(screen.left(), left), opener.bottom() + 1)
        top = max(screen.top(), screen.bottom() - self.height())
        if opener.left() - self.width() > screen.left():
            return QPoint(opener.left() - self.width(), top)
        return QPoint(opener.right() + 1, top)

    def _request(self, grade_row: int, minutes: int, chosen: int | None) -> Request:
        at = chosen or minutes_before(self._sender.now, minutes)
        if grade_row == len(GRADE_NAMES):
            return dying.request(self._people, at)
        blow = Blow(grade_row + 1, self._location)
        return hit.request(self._people, [Reported(blow, at, to_the_minute=True)])

    def _show_preview(self, grade_row: int, minutes: int) -> None:
        when = self._sender.when
        reply = self._sender.controller.preview(self._request(grade_row, minutes, when.instant(self._sender.now)))
        tone = "" if reply.state == "preview" else "warning"
        self.preview.say(reply.message, tone)

    def _record(self, grade_row: int, minutes: int) -> None:
        self.close()
        self._sender.send_dated(partial(self._request, grade_row, minutes))
