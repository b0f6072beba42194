"""The initiative board."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.records import Anyone
from gm_companion.features.duels import initiative_commands as commands
from gm_companion.features.duels.initiative import SeatRow, seats, turn_words
from gm_companion.language.request import Request
from gm_companion.rules.initiative import Mark
from gm_companion.ui.controller import Controller
from gm_companion.ui.theme.style import colours
from gm_companion.ui.widgets.basics import Elided, button, column, compact, label, row
from gm_companion.ui.widgets.inputs import Pick, Spin, as_is
from gm_companion.ui.widgets.table import Rows

NO_ROW = -1
DROP_LINE_HEIGHT = 3


class _Draggable(Rows):
    """A row can be dragged to another place. It only says so: the rows stay until they are shown again."""

    dropped = Signal(int)
    _from = NO_ROW
    _to = NO_ROW

    def _begin_drag(self, place: int) -> None:
        self._from = place
        self._to = place

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if event.button() == Qt.MouseButton.LeftButton:
            self._begin_drag(self.rowAt(int(event.position().y())))
        else:
            self._begin_drag(NO_ROW)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._from != NO_ROW:
            self._to = self._nearest_row(int(event.position().y()))
            self.scrollTo(self.rows.index(self._to, 0))
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            self.viewport().update()

    def _nearest_row(self, y: int) -> int:
        if y < 0:
            return max(0, self.rowAt(y))
        place = self.rowAt(y)
        if place == NO_ROW:
            return len(self.rows.keys) - 1
        return place

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        to = self._to
        has_moved = to != self._from
        self._begin_drag(NO_ROW)
        self.viewport().unsetCursor()
        self.viewport().update()
        if has_moved:
            self.dropped.emit(to)
        else:
            super().mouseReleaseEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._to == self._from:
            return
        y = self.rowViewportPosition(self._to)
        if self._to > self._from:
            y += self.rowHeight(self._to) - DROP_LINE_HEIGHT
        with QPainter(self.viewport()) as painter:
            painter.fillRect(0, y, self.viewport().width(), DROP_LINE_HEIGHT, QColor(colours().accent))


class InitiativePanel(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._seats: dict[str, SeatRow] = {}
        self._turn: str | None = None
        self.heading = Elided(role="heading")
        self.back = button("Back", lambda: controller.submit(commands.back.request()), tip="Shift+F6")
        self.next = button("Next turn  F6", lambda: controller.submit(commands.next_turn.request()), tone="primary")
        empty = "Nobody is on the board. Choose someone below, give their score, and Join.\nDrag a row to reorder."
        self.table = _Draggable("Initiative", {"": 22, "Score": 36, "Name": 0}, self._cells, empty, height=35)
        self.table.horizontalHeader().hide()
        self.table.dropped.connect(self._move_to)
        self.table.picked.connect(self._enable)
        self.up = button("Up", lambda: self._nudge(-1))
        self.down = button("Down", lambda: self._nudge(1))
        self.leave = button("Leave", self._leave)
        self.empty = button("Empty", self._empty, tip="Take everyone off the board")
        self.who = Pick("Who joins")
        self.score = Spin("Score", -999, 999, 5)
        self.join = button("Join", self._join, tip="Put them on the board, or change their score")
        self.condition = Pick("Condition", as_is(commands.USUAL_CONDITIONS), typed=True)
        self.rounds = Spin("Rounds", 1, 99, 1, blank="any")
        self.mark = button("Mark", self._mark, tip="It ends after that many of their own turns")
        self.unmark = button("Clear", self._unmark, tip="End this condition, or their latest")
        self._lay_out()

    def _lay_out(self) -> None:
        turns = row(self.back, self.next, spacing=4)
        turns.setStretch(1, 1)
        arranging = row(*map(compact, (self.up, self.down, self.leave, self.empty)), spacing=3)
        joining = row(label("Score"), self.score, None, self.join, spacing=4)
        marking = row(label("Rounds"), self.rounds, None, self.mark, self.unmark, spacing=4)
        parts = self.heading, turns, self.table, arranging, self.who, joining, self.condition, marking
        self.setLayout(column(*parts, spacing=4))

    def refresh(self) -> None:
        present = self._controller.present
        self._seats = {seat.id: seat for seat in seats(present)}
        self.table.show_rows(list(self._seats))
        turn = next((seat.id for seat in self._seats.values() if seat.has_turn), None)
        if turn != self._turn or self.table.key is None:
            self._turn = turn
            self.table.pick(turn)
        heading = turn_words(present) if self._seats else "Initiative"
        self.heading.say(heading)
        self.who.offer((f"{who.number} {who.name}", who.id) for who in present.campaign.everyone)
        self.join.setEnabled(self.who.value is not None)
        self._enable()

    def _cells(self, key: str) -> list[Cell]:
        seat = self._seats[key]
        pointer = "▶" if seat.has_turn else ""
        tone = "danger" if seat.state else ""
        return [
            Cell(pointer, "good", bold=True),
            Cell(str(seat.score), digits=True),
            Cell(seat.name, tone, bold=seat.has_turn, name=True, below=seat.notes),
        ]

    def _enable(self) -> None:
        seat = self._seats.get(self.table.key)
        for each in (self.back, self.next, self.empty):
            each.setEnabled(bool(self._seats))
        for each in (self.up, self.down, self.leave, self.mark):
            each.setEnabled(seat is not None)
        self.unmark.setEnabled(bool(seat and seat.conditions))

    def _submit_for_selected(self, request: Callable[[Anyone], Request]) -> None:
        """They stay selected, even if the turn passes."""
        person = self._controller.present.campaign.people.get(self.table.key)
        if not person:
            return
        self._controller.submit(request(person))
        if person.id in self._seats:
            self.table.pick(person.id)
            self._enable()

    def _move_to(self, place: int) -> None:
        self._submit_for_selected(lambda who: commands.move.request(who, place + 1))

    def _leave(self) -> None:
        self._submit_for_selected(lambda who: commands.leave.request([who]))

    def _empty(self) -> None:
        self._controller.submit(commands.clear_initiative.request())

    def _nudge(self, step: int) -> None:
        place = list(self._seats).index(self.table.key)
        self._move_to(max(0, place + step))

    def seat(self, people: list[Anyone]) -> bool:
        """Put them on the board at the score in the box, and say whether that was accepted."""
        request = commands.join.request(people, self.score.number or 0)
        return self._controller.submit(request).outcome is not None

    def _join(self) -> None:
        if self.seat([self._controller.present.campaign.people[self.who.value]]):
            self.who.setCurrentIndex(min(self.who.currentIndex() + 1, self.who.count() - 1))

    def _mark(self) -> None:
        name = self.condition.value
        self._submit_for_selected(lambda who: commands.condition.request([who], name, self.rounds.number))

    def _unmark(self) -> None:
        names = [name for name, _ in self._seats[self.table.key].conditions]
        name = self.condition.value if self.condition.value in names else names[-1]
        self._submit_for_selected(lambda who: commands.clear.request(who, Mark(name)))
