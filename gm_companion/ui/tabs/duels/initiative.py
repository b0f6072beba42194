"""The initiative board."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.features.duels.initiative import SeatRow, seats, turn_words
from gm_companion.features.duels.initiative_commands import USUAL_CONDITIONS
from gm_companion.language.words import quote
from gm_companion.ui.controller import Controller
from gm_companion.ui.theme.style import colours
from gm_companion.ui.widgets.basics import Elided, button, column, compact, label, row
from gm_companion.ui.widgets.inputs import Pick, Spin, as_is, by_number
from gm_companion.ui.widgets.table import Rows


class _Draggable(Rows):
    dropped = Signal(int)
    _from = _to = -1

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self._from = self._to = (
            self.rowAt(int(event.position().y())) if event.button() == Qt.MouseButton.LeftButton else -1
        )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._from >= 0:
            y = int(event.position().y())
            over = self.rowAt(y)
            self._to = over if over >= 0 else 0 if y < 0 else len(self.rows.keys) - 1
            self.scrollTo(self.rows.index(self._to, 0))
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        moved, to = self._to != self._from, self._to
        self._from = self._to = -1
        self.viewport().unsetCursor()
        self.viewport().update()
        if moved:
            self.dropped.emit(to)
        else:
            super().mouseReleaseEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._to != self._from:
            y = self.rowViewportPosition(self._to) + (self.rowHeight(self._to) - 3 if self._to > self._from else 0)
            with QPainter(self.viewport()) as painter:
                painter.fillRect(0, y, self.viewport().width(), 3, QColor(colours().accent))


class InitiativePanel(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._seats: dict[str, SeatRow] = {}
        self._turn: str | None = None
        self.heading = Elided(role="heading")
        self.back = button("Back", lambda: controller.run("back"), tip="Shift+F6")
        self.next = button("Next turn  F6", lambda: controller.run("next"), tone="primary")
        empty = "Nobody is on the board. Choose someone below, give their score, and Join.\nDrag a row to reorder."
        self.table = _Draggable("Initiative", {"": 22, "Score": 36, "Name": 0}, self._cells, empty, height=35)
        self.table.horizontalHeader().hide()
        self.table.dropped.connect(lambda place: self._on_selected("move", str(place + 1)))
        self.table.picked.connect(self._enable)
        self.up, self.down = button("Up", lambda: self._nudge(-1)), button("Down", lambda: self._nudge(1))
        self.leave = button("Leave", lambda: self._on_selected("leave"))
        self.empty = button("Empty", lambda: controller.run("clear initiative"), tip="Take everyone off the board")
        self.who, self.score = Pick("Who joins"), Spin("Score", -999, 999, 5)
        self.join = button("Join", self._join, tip="Put them on the board, or change their score")
        self.condition = Pick("Condition", as_is(USUAL_CONDITIONS), typed=True)
        self.rounds = Spin("Rounds", 1, 99, 1, blank="any")
        self.mark = button("Mark", self._mark, tip="It ends after that many of their own turns")
        self.unmark = button("Clear", self._unmark, tip="End this condition, or their latest")
        joining = row(label("Score"), self.score, None, self.join, spacing=4)
        marking = row(label("Rounds"), self.rounds, None, self.mark, self.unmark, spacing=4)
        arranging = row(*map(compact, (self.up, self.down, self.leave, self.empty)), spacing=3)
        turns = row(self.back, self.next, spacing=4)
        turns.setStretch(1, 1)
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
        self.heading.say(turn_words(present) if self._seats else "Initiative")
        self.who.offer(by_number(present.campaign.everyone))
        self.join.setEnabled(self.who.value is not None)
        self._enable()

    def _cells(self, key: str) -> list[Cell]:
        seat = self._seats[key]
        return [
            Cell("▶" if seat.has_turn else "", "good", bold=True),
            Cell(str(seat.score), digits=True),
            Cell(seat.name, "danger" if seat.state else "", bold=seat.has_turn, name=True, below=seat.notes),
        ]

    def _enable(self) -> None:
        seat = self._seats.get(self.table.key)
        for each in (self.back, self.next, self.empty):
            each.setEnabled(bool(self._seats))
        for each in (self.up, self.down, self.leave, self.mark):
            each.setEnabled(seat is not None)
        self.unmark.setEnabled(bool(seat and seat.conditions))

    def _on_selected(self, verb: str, words: str = "") -> None:
        if (key := self.table.key) and (character := self._controller.present.campaign.people.get(key)):
            self._controller.run(f"{verb} {character.number} {words}".rstrip())
            if key in self._seats:
                self.table.pick(key)
                self._enable()

    def _nudge(self, step: int) -> None:
        self._on_selected("move", str(max(1, list(self._seats).index(self.table.key) + 1 + step)))

    def _join(self) -> None:
        if self._controller.run(f"join {self.who.value} {self.score.number}").outcome:
            self.who.setCurrentIndex(min(self.who.currentIndex() + 1, self.who.count() - 1))

    def _mark(self) -> None:
        self._on_selected("condition", f"{quote(self.condition.value)} {self.rounds.number or ''}")

    def _unmark(self) -> None:
        names = [name for name, _ in self._seats[self.table.key].conditions]
        self._on_selected("clear", quote(self.condition.value if self.condition.value in names else names[-1]))
