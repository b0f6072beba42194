"""The timeline itself: years run across, to scale, and the lanes scroll if there are more than fit."""

import math
from collections.abc import Iterable, Iterator
from itertools import islice

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPen
from PySide6.QtWidgets import QScrollBar, QWidget

from gm_companion.ui.tabs.atlas.canvas import STEPS_TO_DOUBLE, Canvas
from gm_companion.ui.tabs.atlas.inks import inks
from gm_companion.ui.tabs.atlas.lanes import Slot, slots
from gm_companion.ui.tabs.atlas.timeline_art import (
    GAP,
    LANE,
    RULER,
    Years,
    draw_events,
    draw_ruler,
    draw_stems,
    ground,
    words_width,
)
from gm_companion.ui.theme.style import px
from gm_companion.world.entry import Entry

_BEFORE = 22  # Pixels at 100% before the first year.
_AFTER = 250  # And after the last, for its words.
_PAN = 80  # Pixels for an arrow key.
_AROUND_THE_PRESENT = 300  # Years.
_ACROSS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_DOWN = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class TimelineCanvas(Canvas):
    CLOSEST = 1 / 64

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAccessibleName("Timeline")
        self.setAccessibleDescription("Up and Down go from event to event, Left and Right pan, + and - zoom.")
        self.events: list[Entry] = []  # By year.
        self.present: int | None = None
        self.chosen: Entry | None = None
        self.slots: dict[str, Slot] = {}
        self._span = (0, 1)
        self._lanes = 0
        self._furthest = 0.0  # The year that the events' words reach to.
        self._stacking: Iterator[None] = iter(())
        self._stacked_for: object = None
        self._to_reveal = False
        self.lane_bar = QScrollBar(Qt.Orientation.Vertical, self)
        self.lane_bar.setAccessibleName("More events")
        self.lane_bar.hide()
        self.lane_bar.valueChanged.connect(self._scroll_to)
        self.box.sigRangeChanged.connect(self._place_bar)

    def show_events(self, events: list[Entry], present: int | None) -> None:
        years = [year for entry in events for year in (entry.year, entry.until) if year is not None]
        if present is not None:
            years.append(present)
        self.events = events
        self.present = present
        self._span = min(years, default=0), max(years, default=1)
        self._stacked_for = None
        self.slots = {}
        self._furthest = 0
        self.look_again()

    def units(self) -> QPointF:
        return QPointF(self.per_pixel, 1)

    def bounds(self) -> QRectF:
        first, last = self._span
        left = first - px(_BEFORE) * self.per_pixel
        right = max(last + px(_AFTER) * self.per_pixel, self._furthest + px(_BEFORE + GAP) * self.per_pixel)
        return QRectF(left, 0, right - left, max(self.whole().height(), px(RULER + 10) + self._lanes * px(LANE)))

    def home(self) -> tuple[QPointF, int]:
        first, last = self._span
        width = self.whole().width()
        scale = max(self.CLOSEST, (last - first) / max(1, width / 2, width - px(_BEFORE + _AFTER * 0.75)))
        step = math.ceil(STEPS_TO_DOUBLE * math.log2(scale / self.CLOSEST))
        return QPointF(first, 0), step

    def centre_on_chosen(self) -> None:
        if not self.chosen or self.chosen.year is None:
            return
        start = self.chosen.year
        end = start + words_width(self.chosen) * self.per_pixel
        years = self.box.viewRect()
        if self.step < self.home()[1] or not years.left() < start < end < years.right():  # All history stays whole.
            self.look_at(QPointF((start + end) / 2, self.middle().y()))
        self._to_reveal = True
        self.refresh()

    def centre_on_present(self) -> None:
        if self.present is not None:
            step = round(STEPS_TO_DOUBLE * math.log2(_AROUND_THE_PRESENT / max(1, self.whole().width()) / self.CLOSEST))
            self.look_at(QPointF(self.present, 0), min(self.step, step))

    def zoom(self, steps: int, about: QPointF | None = None) -> None:
        """A chosen event that is in sight stays so, though the lanes are dealt afresh."""
        box = self._chosen_box()
        if box is not None and box.intersects(self.whole()):
            self._to_reveal = True
            if about is None:
                about = QPointF(box.left() + px(GAP), self.whole().center().y())
        super().zoom(steps, about)

    def places_of(self, some: Iterable[Slot]) -> list[tuple[Slot, QRectF]]:
        """On the screen."""
        view = self.in_view()
        lane = px(LANE)
        gap = px(GAP) - 1
        left, top = -gap - view.left(), px(RULER + 6) - view.top()
        places = []
        for slot in some:
            width = slot.right - slot.start + 2 * gap
            places.append((slot, QRectF(left + slot.start, top + slot.lane * lane, width, lane)))
        return places

    def _chosen_box(self) -> QRectF | None:
        if not self.chosen or self.chosen.id not in self.slots:
            return None
        [(_, box)] = self.places_of([self.slots[self.chosen.id]])
        return box

    def entry_at(self, at: QPointF) -> Entry | None:
        if at.y() < px(RULER):
            return None
        return next((slot.entry for slot, box in self._in_sight() if box.contains(at)), None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        with_alt = event.modifiers() & Qt.KeyboardModifier.AltModifier  # Then they are Back and Forward.
        if key in _ACROSS and not with_alt:
            self.look_at(self.middle() + QPointF(_ACROSS[key] * _PAN * self.per_pixel, 0))
        elif key in _DOWN and self.events:
            self.chosen = self.events[self._next(_DOWN[key])]
            self.centre_on_chosen()
            self.opened.emit(self.chosen.id)
        elif key == Qt.Key.Key_End:
            self.centre_on_present()
        else:
            super().keyPressEvent(event)

    def paint_sheet(self, painter: QPainter) -> None:
        ink = inks()
        whole = self.whole()
        years = Years(self.in_view(), self.per_pixel)
        shown = self._in_sight()
        painter.fillRect(whole, ground(years, ink))
        draw_stems(painter, shown, years, self.chosen, ink)
        if self.present is not None and 0 <= years.x(self.present) <= whole.width():
            x = years.x(self.present)
            painter.setPen(QPen(ink.own, 1.5, Qt.PenStyle.DashLine))
            painter.drawLine(QLineF(x, 0, x, whole.height()))
        draw_events(painter, shown, years, self.chosen, ink)
        draw_ruler(painter, years, self.present, ink)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        border = QPen(ink.own, 4) if self.hasFocus() else QPen(ink.sepia, 2)
        painter.setPen(border)
        painter.drawRect(whole)

    def _next(self, way: int) -> int:
        """From the chosen event, or else from the middle of the view."""
        ids = [entry.id for entry in self.events]
        if self.chosen and self.chosen.id in ids:
            return max(0, min(len(ids) - 1, ids.index(self.chosen.id) + way))
        middle = self.middle().x()
        return min(range(len(ids)), key=lambda number: abs((self.events[number].year or 0) - middle))

    def preparing(self) -> Iterator[object]:
        if self._stacked_for != (self.step, px(100)):
            self._stacked_for = self.step, px(100)
            self.slots = {}
            self._stacking = self._stack()
        yield from islice(self._stacking, None)  # Through islice, so that giving this up doesn't end it.
        if self._to_reveal:
            self._to_reveal = False
            self._scroll_to_chosen()

    def _stack(self) -> Iterator[None]:
        lanes = 0
        right = -math.inf
        for slot in slots(self.events, self.per_pixel, words_width, px(GAP)):
            self.slots[slot.entry.id] = slot
            lanes = max(lanes, slot.lane + 1)
            right = max(right, slot.right)
            yield
        self._lanes = lanes
        self._furthest = right * self.per_pixel
        self.look_again()
        self._place_bar()

    def _scroll_to_chosen(self) -> None:
        box = self._chosen_box()
        if box is not None and not px(RULER) <= box.top() <= self.whole().height() - px(LANE):
            self.look_at(QPointF(self.middle().x(), self.in_view().top() + box.top()))

    def _in_sight(self) -> list[tuple[Slot, QRectF]]:
        view = self.in_view()
        left, right = view.left(), view.right()
        first_lane = view.top() / px(LANE) - 2
        last_lane = view.bottom() / px(LANE)
        in_lanes = [slot for slot in self.slots.values() if first_lane <= slot.lane <= last_lane]
        return self.places_of(slot for slot in in_lanes if slot.start <= right and slot.right >= left)

    def _place_bar(self) -> None:
        view = self.in_view()
        bar = self.lane_bar
        spare = round(self.bounds().height() - view.height())
        width = bar.sizeHint().width()
        bar.blockSignals(True)
        bar.setRange(0, spare)
        bar.setPageStep(round(view.height()) - px(RULER))
        bar.setSingleStep(px(LANE))
        bar.setValue(round(view.top()))
        bar.blockSignals(False)
        bar.setGeometry(self.width() - width - 2, px(RULER) + 2, width, self.height() - px(RULER) - 4)
        bar.setVisible(spare > 0)

    def _scroll_to(self, top: int) -> None:
        self.look_at(QPointF(self.middle().x(), top + self.whole().height() / 2))
