"""The timeline itself: years run across, to scale, and the lanes scroll if there are more than fit."""

import math
from collections.abc import Iterable, Iterator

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
from gm_companion.ui.tabs.atlas.work import Work
from gm_companion.ui.theme.style import px
from gm_companion.world.entry import Entry

_BEFORE, _AFTER = 22, 250  # Pixels at 100% before the first year, and after the last for its words.
_PAN, _LIFETIMES = 80, 300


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
        self._lanes, self._furthest = 0, 0.0  # How far the events go down, and in years how far their words go.
        self._stacking = Work(iter(()))
        self._stacked_for: object = None
        self._to_reveal = False
        self.lane_bar = QScrollBar(Qt.Orientation.Vertical, self)
        self.lane_bar.setAccessibleName("More events")
        self.lane_bar.hide()
        self.lane_bar.valueChanged.connect(self._scroll_to)
        self.box.sigRangeChanged.connect(self._place_bar)

    def show_events(self, events: list[Entry], present: int | None) -> None:
        years = [year for entry in events for year in (entry.year, entry.until) if year is not None]
        years += [] if present is None else [present]
        self.events, self.present, self._span = events, present, (min(years, default=0), max(years, default=1))
        self._stacked_for, self.slots, self._furthest = None, {}, 0
        self.look_again()

    def units(self) -> QPointF:
        return QPointF(self.per_pixel, 1)

    def bounds(self) -> QRectF:
        first, last = self._span
        left = first - px(_BEFORE) * self.per_pixel
        right = max(last + px(_AFTER) * self.per_pixel, self._furthest + px(_BEFORE + GAP) * self.per_pixel)
        return QRectF(left, 0, right - left, max(self.whole().height(), px(RULER + 10) + self._lanes * px(LANE)))

    def home(self) -> tuple[QPointF, int]:
        (first, last), width = self._span, self.whole().width()
        scale = max(self.CLOSEST, (last - first) / max(1, width / 2, width - px(_BEFORE + _AFTER * 0.75)))
        step = math.ceil(STEPS_TO_DOUBLE * math.log2(scale / self.CLOSEST))
        return QPointF(first, 0), step

    def centre_on_chosen(self) -> None:
        if self.chosen and (year := self.chosen.year) is not None:
            end, years = year + words_width(self.chosen) * self.per_pixel, self.box.viewRect()
            if self.step < self.home()[1] or not years.left() < year < end < years.right():  # All history stays whole.
                self.look_at(QPointF((year + end) / 2, self.middle().y()))
            self._to_reveal = True
            self.refresh()

    def centre_on_present(self) -> None:
        if self.present is not None:
            step = round(STEPS_TO_DOUBLE * math.log2(_LIFETIMES / max(1, self.whole().width()) / self.CLOSEST))
            self.look_at(QPointF(self.present, 0), min(self.step, step))

    def zoom(self, steps: int, about: QPointF | None = None) -> None:
        """A chosen event that is in sight stays so, though the lanes are dealt afresh."""
        slot = self.slots.get(self.chosen.id) if self.chosen else None
        box = self.places_of([slot])[0][1] if slot else QRectF()
        self._to_reveal = self._to_reveal or box.intersects(self.whole())
        if about is None and box.intersects(self.whole()):
            about = QPointF(box.left() + px(GAP), self.whole().center().y())
        super().zoom(steps, about)

    def places_of(self, some: Iterable[Slot]) -> list[tuple[Slot, QRectF]]:
        """On the screen."""
        view, lane, gap = self.in_view(), px(LANE), px(GAP) - 1
        left, top = -gap - view.left(), px(RULER + 6) - view.top()
        return [(s, QRectF(left + s.start, top + s.lane * lane, s.right - s.start + 2 * gap, lane)) for s in some]

    def entry_at(self, at: QPointF) -> Entry | None:
        if at.y() < px(RULER):
            return None
        return next((slot.entry for slot, box in self._in_sight() if box.contains(at)), None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, plain = event.key(), not event.modifiers() & Qt.KeyboardModifier.AltModifier
        if plain and key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self.look_at(self.middle() + QPointF((_PAN if key == Qt.Key.Key_Right else -_PAN) * self.per_pixel, 0))
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self.events:
            self.chosen = self.events[self._next(1 if key == Qt.Key.Key_Down else -1)]
            self.centre_on_chosen()
            self.opened.emit(self.chosen.id)
        elif key == Qt.Key.Key_End:
            self.centre_on_present()
        else:
            super().keyPressEvent(event)

    def paint_sheet(self, painter: QPainter) -> None:
        self._stack()
        ink, whole, years = inks(), self.whole(), Years(self.in_view(), self.per_pixel)
        shown = self._in_sight()
        painter.fillRect(whole, ground(years, ink))
        draw_stems(painter, shown, years, self.chosen, ink)
        if self.present is not None and 0 <= (x := years.x(self.present)) <= whole.width():
            painter.setPen(QPen(ink.own, 1.5, Qt.PenStyle.DashLine))
            painter.drawLine(QLineF(x, 0, x, whole.height()))
        draw_events(painter, shown, years, self.chosen, ink)
        draw_ruler(painter, years, self.present, ink)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(ink.own, 4) if self.hasFocus() else QPen(ink.sepia, 2))
        painter.drawRect(whole)

    def _next(self, way: int) -> int:
        """From the chosen event, or else from the middle of the view."""
        ids = [entry.id for entry in self.events]
        if self.chosen and self.chosen.id in ids:
            return max(0, min(len(ids) - 1, ids.index(self.chosen.id) + way))
        middle = self.middle().x()
        return min(range(len(ids)), key=lambda number: abs((self.events[number].year or 0) - middle))

    def _stack(self) -> None:
        if self._stacked_for != (self.step, px(100)):
            self._stacked_for, self.slots, self._stacking = (self.step, px(100)), {}, Work(self._steps())
        if self._stacking.go_on(self.allow(8)) and self._to_reveal:
            self._to_reveal = False
            slot = self.slots.get(self.chosen.id) if self.chosen else None
            if slot and not px(RULER) <= (y := self.places_of([slot])[0][1].top()) <= self.whole().height() - px(LANE):
                self.look_at(QPointF(self.middle().x(), self.in_view().top() + y))

    def _steps(self) -> Iterator[None]:
        lanes, right = 0, -math.inf
        for slot in slots(self.events, self.per_pixel, words_width, px(GAP)):
            self.slots[slot.entry.id], lanes, right = slot, max(lanes, slot.lane + 1), max(right, slot.right)
            yield
        self._lanes, self._furthest = lanes, right * self.per_pixel
        self.look_again()
        self._place_bar()

    def _in_sight(self) -> list[tuple[Slot, QRectF]]:
        view = self.in_view()
        left, right, first, last = view.left(), view.right(), view.top() / px(LANE) - 2, view.bottom() / px(LANE)
        return self.places_of(
            s for s in self.slots.values() if first <= s.lane <= last and s.start <= right and s.right >= left
        )

    def _place_bar(self) -> None:
        view, bar = self.in_view(), self.lane_bar
        spare, width = round(self.bounds().height() - view.height()), bar.sizeHint().width()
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
