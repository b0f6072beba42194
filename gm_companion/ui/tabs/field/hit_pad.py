"""What a click on the body opens: the grades down one side, and how long ago along the other. One click records it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QFrame, QHeaderView, QTableWidget, QTableWidgetItem

from gm_companion.campaign.records import Character
from gm_companion.features.field.wound_commands import dying, hit
from gm_companion.language.blows import Reported
from gm_companion.language.request import Request
from gm_companion.rules.lace.wounds import GRADE_NAMES, Blow, Location
from gm_companion.ui.tabs.field.choosers import ago_words, minutes_before
from gm_companion.ui.tabs.field.sender import Sender
from gm_companion.ui.theme.style import colours, px
from gm_companion.ui.widgets.basics import column
from gm_companion.ui.widgets.excerpt import Excerpt
from gm_companion.ui.widgets.keyboard import ANY_TYPING, PopupCalls

MINUTES = 10  # A column for each, counting "now". An older wound's window has shut.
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
            self.setColumnWidth(0, px(84))
        for row, name in enumerate(names):
            self._fill_row(row, name)
        width = px(84) + (MINUTES - 1) * (px(22) + 8)
        self.setFixedSize(width, len(names) * (px(16) + 10))

    def _fill_row(self, row: int, name: str) -> None:
        grade = QTableWidgetItem(name)
        bold = self.font()
        bold.setBold(True)
        grade.setFont(bold)
        self.setItem(row, 0, grade)
        for minutes in range(1, self.columnCount()):
            late = QTableWidgetItem(f"−{minutes}")
            late.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
            late.setForeground(QColor(colours().faint))
            self.setItem(row, minutes, late)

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
        self.setProperty("role", "card")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        names = [f"{grade}  {name}" for grade, name in enumerate(GRADE_NAMES, 1)]
        if location == "unknown":
            names.append(NO_DETAILS)
        self.grid = _Grid(names, 1 if sender.when.words else MINUTES)
        self.preview = Excerpt(3)
        self.setLayout(column(self.grid, self.preview, margin=6, spacing=2))
        self.grid.currentCellChanged.connect(lambda row, minutes, *_: self._show_preview(row, minutes))
        self.grid.cellClicked.connect(self._record)
        PopupCalls(self.grid, ANY_TYPING)
        sender.note.hide()
        self.adjustSize()
        self.move(self._corner(sender.place))
        self.show()
        self.grid.setFocus()
        self.grid.setCurrentCell(0, 0)
        self._show_preview(0, 0)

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

    def _request(self, row: int, minutes: int, chosen: int | None) -> Request:
        at = chosen or minutes_before(self._sender.now, minutes)
        if row == len(GRADE_NAMES):
            return dying.request(self._people, at)
        blow = Blow(row + 1, self._location)
        return hit.request(self._people, [Reported(blow, at, to_the_minute=True)])

    def _show_preview(self, row: int, minutes: int) -> None:
        when = self._sender.when
        reply = self._sender.controller.preview(self._request(row, minutes, when.instant(self._sender.now)))
        tone = "" if reply.state == "preview" else "warning"
        self.preview.say(f"{(when.words or ago_words(minutes)).capitalize()}: {reply.message}", tone)

    def _record(self, row: int, minutes: int) -> None:
        self.close()
        self._sender.send_dated(partial(self._request, row, minutes))
