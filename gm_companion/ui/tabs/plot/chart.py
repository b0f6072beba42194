"""The running order as a time chart: a lane for each day, the hours across, and a line at now."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QWidget

from gm_companion.features.cues.running_order import Slot, date_words
from gm_companion.ui.controller import Controller
from gm_companion.ui.theme.style import colours, px

_MARKS = {"fired": "✓", "skipped": "–", "due": "●", "coming": "◆", "waiting": "◇"}
_LEAST_HOURS = 3
_SIDE = 22
_NO_TIME = "When you say"
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


class Lane(NamedTuple):
    title: str
    box: QRect
    hours: range


class Label(NamedTuple):
    slot: Slot
    text: str
    box: QRect
    x: int | None  # Of its time, if it has one.
    lane_top: int


class TimeChart(QWidget):
    """Whatever can be done here can be done in the list too, which is where the keyboard goes."""

    picked = Signal(str)  # A cue's id.
    edit_wanted = Signal()
    menu_wanted = Signal(QRect)

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.setAccessibleName("Time chart of the running order")
        self._controller = controller
        self._slots: Sequence[Slot] = ()
        self._chosen: Sequence[str] = ()
        self.lanes: list[Lane] = []
        self.labels: list[Label] = []

    def show_slots(self, slots: Sequence[Slot], chosen: Sequence[str]) -> None:
        self._slots = slots
        self._chosen = chosen
        self._lay_out()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    @property
    def _line(self) -> int:
        return self.fontMetrics().height() + 6

    @property
    def _today(self) -> str:
        present = self._controller.present
        return date_words(present, present.moment.local(present.moment.at).date())

    def _hour_of(self, instant: int) -> float:
        local = self._controller.present.moment.local(instant)
        return local.hour + local.minute / 60

    def _x_of(self, hour: float, hours: range) -> int:
        room = self.width() - 2 * px(_SIDE)
        return px(_SIDE) + round(room * (hour - hours.start) / len(hours))

    def _lay_out(self) -> None:
        self.lanes = []
        self.labels = []
        top = 0
        for day, slots in groupby(self._slots, attrgetter("day")):
            top = self._lay_out_lane(day or _NO_TIME, list(slots), top)
        self.setMinimumHeight(top)
        self.update()

    def _hours_of(self, title: str, slots: list[Slot]) -> range:
        """Each day has its own, from its first cue to a little after its last."""
        hours = [int(self._hour_of(slot.expected)) for slot in slots if slot.expected is not None]
        if title == self._today:
            hours.append(int(self._hour_of(self._controller.present.moment.at)))
        first = min(hours, default=0)
        last = min(24, max(hours, default=0) + _LEAST_HOURS)
        return range(min(first, last - _LEAST_HOURS), last)

    def _lay_out_lane(self, title: str, slots: list[Slot], top: int) -> int:
        """A label starts at its time, or ends there if it has no room. Gives where the next lane starts."""
        hours = self._hours_of(title, slots)
        lines_above = 1 if title == _NO_TIME else 2
        ends: list[int] = []  # How far each line is filled.
        for slot in slots:
            text = self._text_of(slot)
            width = self.fontMetrics().horizontalAdvance(text) + 14
            x = None
            left = px(_SIDE)
            if slot.expected is not None:
                x = left = self._x_of(self._hour_of(slot.expected), hours)
                if x + width >= self.width():
                    left = max(0, x - width)
            elif ends and ends[-1] + width < self.width():
                left = ends[-1]
            line = next((line for line, end in enumerate(ends) if end <= left), len(ends))
            ends[line : line + 1] = [left + width + 4]
            box = QRect(left, top + (lines_above + line) * self._line + 2, width, self._line - 3)
            self.labels.append(Label(slot, text, box, x, top))
        height = (lines_above + len(ends)) * self._line + 10
        self.lanes.append(Lane(title, QRect(0, top, self.width(), height), hours))
        return top + height

    def _text_of(self, slot: Slot) -> str:
        present = self._controller.present
        text = " ".join(filter(None, [_MARKS[slot.state(present)], slot.time(present), slot.cue.name]))
        return self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, self.width() // 2 - 16)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours().base))
            for lane in self.lanes:
                self._paint_lane(painter, lane)
            painter.setPen(QColor(colours().accent))
            for label in self.labels:
                if label.x is not None:
                    painter.drawLine(label.x, label.lane_top + 2 * self._line - 4, label.x, label.box.top())
            for label in self.labels:
                self._paint_label(painter, label)

    def _paint_lane(self, painter: QPainter, lane: Lane) -> None:
        theme = colours()
        heading = QRect(0, lane.box.top(), self.width(), self._line)
        painter.fillRect(heading, QColor(theme.window))
        painter.setPen(QColor(theme.text))
        painter.drawText(heading.adjusted(6, 0, 0, 0), _LEFT, lane.title)
        if lane.title == _NO_TIME:
            return
        label_width = self.fontMetrics().horizontalAdvance("00:00") + px(14)
        step = 1 + label_width * len(lane.hours) // max(1, self.width() - 2 * px(_SIDE))
        for hour in range(lane.hours.start, lane.hours.stop + 1, step):
            x = self._x_of(hour, lane.hours)
            painter.setPen(QPen(QColor(theme.line), 1, Qt.PenStyle.DotLine))
            painter.drawLine(x, heading.bottom() + self._line, x, lane.box.bottom())
            painter.setPen(QColor(theme.muted))
            box = QRect(x - label_width // 2, heading.bottom(), label_width, self._line)
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, f"{hour:02}:00")
        if lane.title == self._today:
            self._paint_now(painter, lane)

    def _paint_now(self, painter: QPainter, lane: Lane) -> None:
        moment = self._controller.present.moment
        x = self._x_of(self._hour_of(moment.at), lane.hours)
        painter.setPen(QPen(QColor(colours().danger), 2))
        painter.drawLine(x, lane.box.top() + self._line, x, lane.box.bottom())
        text = f"now {moment.local(moment.at):%H:%M}"
        width = self.fontMetrics().horizontalAdvance(text) + 10
        left = max(self.fontMetrics().horizontalAdvance(lane.title) + 12, min(x - width // 2, self.width() - width))
        box = QRect(left, lane.box.top() + 2, width, self._line - 2)
        painter.drawLine(x, box.bottom(), box.center().x(), box.bottom())
        painter.fillRect(box, QColor(colours().danger))
        painter.setPen(QColor(colours().base))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)

    def _paint_label(self, painter: QPainter, label: Label) -> None:
        theme = colours()
        face = theme.raised
        ink = theme.text
        edge = QPen(QColor(theme.line))
        if label.slot.firing:
            ink = theme.muted
        elif label.slot.state(self._controller.present) == "due":
            face = theme.danger_wash
            ink = theme.danger
        if label.slot.cue.id in self._chosen:
            face = theme.selected
            edge = QPen(QColor(theme.accent), 2)
        painter.setPen(edge)
        painter.setBrush(QColor(face))
        painter.drawRect(label.box)
        if label.x is not None:
            painter.fillRect(label.x - 1, label.box.top(), 4, label.box.height() + 1, QColor(theme.accent))
        painter.setPen(QColor(ink))
        painter.drawText(label.box.adjusted(7, 0, 0, 0), _LEFT, label.text)

    def _pick_at(self, point: QPoint) -> bool:
        """Says whether there is a cue there."""
        found = [label.slot.cue.id for label in self.labels if label.box.contains(point)]
        if found:
            self.picked.emit(found[0])
        return bool(found)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pick_at(event.position().toPoint())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._pick_at(event.position().toPoint()):
            self.edit_wanted.emit()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self._pick_at(event.pos()):
            self.menu_wanted.emit(QRect(event.globalPos(), event.globalPos()))
