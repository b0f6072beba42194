"""The timeline itself: years run across, to scale, and the lanes scroll if there are more than fit."""

import math
from collections.abc import Iterator
from functools import lru_cache

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent, QPainter, QPen
from PySide6.QtWidgets import QWidget

from gm_companion.ui.atlas.canvas import STEPS_TO_DOUBLE, Canvas
from gm_companion.ui.atlas.inks import Inks, faded, inks, mix, serif
from gm_companion.ui.atlas.lanes import Slot, slots
from gm_companion.ui.atlas.lettering import draw_symbol, short_name
from gm_companion.ui.atlas.work import Work
from gm_companion.ui.theme import px
from gm_companion.world.entry import Entry

_RULER, _LANE, _GAP, _MARGIN, _TEXT = 44, 25, 8, 26, 13  # Pixels at 100%.
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip
_CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip


@lru_cache(20_000)
def _width(text: str, bold: bool, unit: int) -> int:
    return QFontMetrics(serif(_TEXT, bold=bold)).horizontalAdvance(text)


def _words_width(entry: Entry) -> int:
    return _width(f"{entry.when}  ", True, px(100)) + _width(short_name(entry), False, px(100))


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
        self.lanes = 0
        self._span = (0, 1)
        self._stacking = Work(iter(()))
        self._stacked_for: object = None
        self._to_reveal = False

    def show_events(self, events: list[Entry], present: int | None) -> None:
        years = [year for entry in events for year in (entry.year, entry.until) if year is not None]
        years += [] if present is None else [present]
        self.events, self.present, self._span = events, present, (min(years, default=0), max(years, default=1))
        self._stacked_for, self.slots = None, {}
        self.look_again()

    def units(self) -> QPointF:
        return QPointF(self.per_pixel, 1)

    def bounds(self) -> QRectF:
        margin, (first, last) = px(_MARGIN) * self.per_pixel, self._span
        height = max(self.whole().height(), px(_RULER) + (self.lanes + 1) * px(_LANE))
        beyond = (
            self.whole().width() * self.per_pixel / 2 if self.step < self.home()[1] else 0
        )  # To centre the present.
        return QRectF(first - margin, 0, last - first + margin + max(margin, beyond), height)

    def home(self) -> tuple[QPointF, int]:
        first, last = self._span
        scale = max(self.CLOSEST, (last - first) / max(1, self.whole().width() - 2 * px(_MARGIN)))
        return QPointF((first + last) / 2, 0), math.ceil(STEPS_TO_DOUBLE * math.log2(scale / self.CLOSEST))

    def centre_on_chosen(self) -> None:
        if self.chosen and (year := self.chosen.year) is not None:
            self.look_at(QPointF((year + (self.chosen.until or year)) / 2, self.middle().y()))
            self._to_reveal = True

    def centre_on_present(self) -> None:
        """With a lifetime or two in view."""
        if self.present is not None:
            step = round(STEPS_TO_DOUBLE * math.log2(300 / max(1, self.whole().width()) / self.CLOSEST))
            self.look_at(QPointF(self.present, 0), min(self.step, step))

    def place_of(self, slot: Slot) -> QRectF:
        """On the screen."""
        top = px(_RULER + 6) + slot.lane * px(_LANE)
        box = QRectF(slot.left - px(_GAP) + 1, top, slot.right - slot.left + 2 * px(_GAP) - 2, px(_LANE) - 1)
        return box.translated(-self.in_view().topLeft())

    def entry_at(self, at: QPointF) -> Entry | None:
        if at.y() < px(_RULER):
            return None
        return next((slot.entry for slot in self._in_sight() if self.place_of(slot).contains(at)), None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, plain = event.key(), not event.modifiers() & Qt.KeyboardModifier.AltModifier
        if plain and key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self.look_at(self.middle() + QPointF((80 if key == Qt.Key.Key_Right else -80) * self.per_pixel, 0))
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
        ink, whole, shown = inks(), self.whole(), self._in_sight()
        painter.fillRect(whole, ink.paper)
        ticks = self._ticks()
        for number, (_, x) in ticks.items():
            if number % 2 and number + 1 in ticks:
                painter.fillRect(QRectF(x, 0, ticks[number + 1][1] - x, whole.height()), mix(ink.paper, ink.land, 0.55))
        painter.setPen(QPen(faded(ink.sepia, 0.3), 0))
        for slot in shown:
            x = round(slot.start - self.in_view().left()) + 0.5
            painter.drawLine(QLineF(x, 0, x, self.place_of(slot).center().y()))
        if self.present is not None:
            painter.setPen(QPen(ink.own, 1.5, Qt.PenStyle.DashLine))
            painter.drawLine(QLineF(self._x(self.present), 0, self._x(self.present), whole.height()))
        for slot in shown:
            self._paint_event(painter, slot, ink)
        self._paint_ruler(painter, ticks, ink)
        self._paint_overflow(painter, ink)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(ink.own, 4) if self.hasFocus() else QPen(ink.sepia, 2))
        painter.drawRect(whole)

    def _next(self, way: int) -> int:
        """From the chosen event, or else from the middle of the view."""
        ids = [entry.id for entry in self.events]
        if self.chosen and self.chosen.id in ids:
            return max(0, min(len(ids) - 1, ids.index(self.chosen.id) + way))
        return min(range(len(ids)), key=lambda number: abs((self.events[number].year or 0) - self.middle().x()))

    def _stack(self) -> None:
        edge = self.bounds().right()
        edge = max(edge, self.box.viewRect().right()) if self.step == self.home()[1] else edge
        if self._stacked_for != (wanted := (self.step, round(edge / self.per_pixel / 4), px(100))):
            self._stacked_for, self.slots = wanted, {}
            self._stacking = Work(self._steps(edge / self.per_pixel - px(_GAP)))
        if self._stacking.go_on(self.allow(10)) and self._to_reveal:
            self._to_reveal = False
            slot = self.slots.get(self.chosen.id) if self.chosen else None
            if slot and not px(_RULER) <= (y := self.place_of(slot).top()) <= self.whole().height() - px(_LANE):
                self.look_at(QPointF(self.middle().x(), self.in_view().top() + y))

    def _steps(self, edge: float) -> Iterator[None]:
        for slot in slots(self.events, self.per_pixel, _words_width, edge, px(_GAP)):
            if slot:
                self.slots[slot.entry.id] = slot
            yield
        self.lanes = max((slot.lane + 1 for slot in self.slots.values()), default=0)
        self.look_again()

    def _in_sight(self) -> list[Slot]:
        view, lane = self.in_view(), px(_LANE)
        left, right, first, last = view.left(), view.right(), view.top() / lane - 1, view.bottom() / lane
        return [
            slot
            for slot in self.slots.values()
            if first <= slot.lane <= last and slot.right >= left and slot.left <= right
        ]

    def _x(self, year: float) -> float:
        return year / self.per_pixel - self.in_view().left()

    def _ticks(self) -> dict[int, tuple[int, float]]:
        """Round years and where they are, by their number from the year 0."""
        least = self.per_pixel * px(64)
        power = 10 ** max(0, math.floor(math.log10(least)))
        apart = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
        years = self.box.viewRect()
        numbers = range(math.floor(years.left() / apart) - 1, math.ceil(years.right() / apart) + 2)
        return {number: (number * apart, self._x(number * apart)) for number in numbers}

    def _paint_event(self, painter: QPainter, slot: Slot, ink: Inks) -> None:
        entry, box, left = slot.entry, self.place_of(slot), self.in_view().left()
        chosen, is_range = bool(self.chosen and self.chosen.id == entry.id), slot.end > slot.start
        colour: QColor = ink.own if entry.own else ink.rubric
        x = slot.words - left
        if is_range:  # Its words stay in sight for as long as any of it does.
            x = max(x, min(px(_GAP), slot.right - left - slot.width))
        words = QRectF(round(x), box.top() + 1, slot.width, box.height() - (px(6) if is_range else 2))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour if chosen else faded(ink.paper, 0.85))
        painter.drawRoundedRect(words.adjusted(-3, 1, 3, -1), 3, 3)
        painter.setPen(ink.paper if chosen else colour)
        painter.setFont(serif(_TEXT, bold=True))
        painter.drawText(words, _LEFT, entry.when)
        painter.setPen(ink.paper if chosen else ink.own if entry.own else ink.ink)
        painter.setFont(serif(_TEXT))
        painter.drawText(words.adjusted(_width(f"{entry.when}  ", True, px(100)), 0, 0, 0), _LEFT, short_name(entry))
        if is_range:
            start, end = max(-9, slot.start - left), min(self.whole().width() + 9, slot.end - left)
            painter.setPen(QPen(colour, 1))
            painter.setBrush(mix(ink.paper, colour, 1 if chosen else 0.55))
            painter.drawRect(QRectF(start, box.bottom() - px(5) - 0.5, end - start, px(5)))
        if entry.own or not is_range:
            at = QPointF(round(slot.start - left) + 0.5, box.bottom() - px(4) if is_range else box.center().y())
            draw_symbol(painter, at, "own" if entry.own else "city", ink)

    def _paint_ruler(self, painter: QPainter, ticks: dict[int, tuple[int, float]], ink: Inks) -> None:
        width, foot, band = self.whole().width(), px(_RULER), px(4)
        painter.fillRect(QRectF(0, 0, width, foot), ink.land)
        painter.setFont(serif(12))
        for number, (year, x) in ticks.items():
            painter.setPen(QPen(ink.ink, 1))
            painter.drawText(QRectF(x - 50, foot - px(24), 100, px(15)), _CENTRED, str(year).replace("-", "−"))
            painter.drawLine(QLineF(round(x) + 0.5, foot - band - px(4), round(x) + 0.5, foot))
            if number % 2 and number + 1 in ticks:
                painter.fillRect(QRectF(x, foot - band, ticks[number + 1][1] - x, band), faded(ink.ink, 0.75))
        for y in (foot - band, foot):
            painter.drawLine(QLineF(0, y + 0.5, width, y + 0.5))
        flag = QRectF()
        if self.present is not None:
            x, painter_font = self._x(self.present), serif(12, bold=True)
            text = f"{'‹ ' * (x < 0)}The present, {self.present}{' ›' * (x > width)}"
            flag = QRectF(0, px(3), QFontMetrics(painter_font).horizontalAdvance(text) + px(12), px(16))
            flag.moveLeft(max(3, min(x - flag.width() / 2, width - flag.width() - 3)))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(ink.own)
            painter.drawRoundedRect(flag, 3, 3)
            painter.drawPolygon(
                [
                    QPointF(x - band * 1.5, foot - band),
                    QPointF(x + band * 1.5, foot - band),
                    QPointF(x, foot + band * 1.5),
                ]
            )
            painter.setPen(ink.paper)
            painter.setFont(painter_font)
            painter.drawText(flag, _CENTRED, text)
        title, font = "Years from the founding of Rome", serif(12, italic=True)
        place = QRectF(px(_GAP), px(3), QFontMetrics(font).horizontalAdvance(title) + 4, px(16))
        if not place.intersects(flag):
            painter.setPen(ink.ink)
            painter.setFont(font)
            painter.drawText(place, _LEFT, title)

    def _paint_overflow(self, painter: QPainter, ink: Inks) -> None:
        """A thumb like a scroll bar's, where there are more lanes than fit."""
        view, height, room = self.in_view(), self.bounds().height(), self.whole().height() - px(_RULER) - 8
        if height > view.height() + 1:
            length = max(px(16), room * view.height() / height)
            top = px(_RULER) + 4 + (room - length) * view.top() / (height - view.height())
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(ink.sepia)
            painter.drawRoundedRect(QRectF(view.width() - px(8), top, px(4), length), 2, 2)
