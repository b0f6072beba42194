"""How the timeline looks: its ruler, the present, and an event."""

import math
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QFontMetrics, QGradient, QImage, QLinearGradient, QPainter, QPen

from gm_companion.rules.house import LAST_RECORDED_YEAR
from gm_companion.ui.tabs.atlas.inks import Inks, clear_picture, faded, mix, serif
from gm_companion.ui.tabs.atlas.lanes import Slot
from gm_companion.ui.tabs.atlas.lettering import short_name, symbol_picture, symbol_radius
from gm_companion.ui.theme.style import px
from gm_companion.world.entry import Entry

# Pixels at 100%.
RULER = 42
LANE = 21
GAP = 8
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip
_CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
_TITLE = "Years from the founding of Rome"

Shown = list[tuple[Slot, QRectF]]  # With where each is on the screen.


class Years(NamedTuple):
    """The stretch of time that is in view."""

    view: QRectF  # In pixels from the year 0.
    scale: float

    def x(self, year: float) -> float:
        return year / self.scale - self.view.left()

    @property
    def apart(self) -> int:
        """The round number of years from one figure on the ruler to the next."""
        least = self.scale * px(64)
        power: int = 10 ** max(0, math.floor(math.log10(least)))
        return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)

    @property
    def figures(self) -> range:
        first = math.floor(self.view.left() * self.scale / self.apart)
        last = math.floor(self.view.right() * self.scale / self.apart)
        return range(first * self.apart, (last + 2) * self.apart, self.apart)


@lru_cache(4)
def _font(bold: bool, unit: int) -> tuple[QFont, QFontMetrics]:
    font = serif(13, bold=bold)
    return font, QFontMetrics(font)


@lru_cache(20_000)
def _width(text: str, bold: bool, unit: int) -> int:
    return _font(bold, unit)[1].horizontalAdvance(text)


def words_width(entry: Entry) -> int:
    return _width(f"{entry.when}  ", True, px(100)) + _width(short_name(entry), False, px(100))


def ground(years: Years, inks: Inks) -> QBrush:
    """In bands, one to each figure on the ruler."""
    start = years.figures[0] - years.figures[0] % (2 * years.apart)
    bands = QLinearGradient(years.x(start), 0, years.x(start + 2 * years.apart), 0)
    bands.setSpread(QGradient.Spread.RepeatSpread)
    darker = mix(inks.paper, inks.land, 0.5)
    for stop, colour in ((0, inks.paper), (0.499, inks.paper), (0.5, darker), (1, darker)):
        bands.setColorAt(stop, colour)
    return QBrush(bands)


@lru_cache(600)
def _words(when: str, name: str, own: bool, chosen: bool, height: int, inks: Inks, unit: int, ratio: float) -> QImage:
    indent = _width(f"{when}  ", True, unit)
    image = clear_picture(indent + _width(name, False, unit) + 2, height, ratio)
    with QPainter(image) as painter:
        for text, left, bold, ink in ((when, 0, True, inks.rubric), (name, indent, False, inks.ink)):
            if chosen:
                ink = inks.paper
            elif own:
                ink = inks.own
            painter.setPen(ink)
            painter.setFont(_font(bold, unit)[0])
            painter.drawText(QRectF(left, 0, 1, height), _LEFT, text)
    return image


def draw_stems(painter: QPainter, shown: Shown, years: Years, chosen: Entry | None, inks: Inks) -> None:
    """From each event up to its year on the ruler."""
    faint = faded(inks.sepia, 0.26)
    for slot, box in shown:
        colour = inks.rubric if slot.entry is chosen else faint
        painter.fillRect(round(slot.start - years.view.left()), 0, 1, int(box.top()) + 8, colour)


def draw_events(painter: QPainter, shown: Shown, years: Years, chosen: Entry | None, inks: Inks) -> None:
    events = _EventPainter(painter, years, inks)
    for slot, box in shown:
        events.draw(slot, int(box.top()), is_chosen=slot.entry is chosen)


class _EventPainter:
    """An event of one year is a dot with its words beside it. A longer one is a bar with its words over it."""

    def __init__(self, painter: QPainter, years: Years, inks: Inks) -> None:
        self._painter = painter
        self._view = years.view
        self._inks = inks
        self._ground = ground(years, inks)
        self._ratio = painter.device().devicePixelRatioF()
        self._unit = px(100)
        self._lane = px(LANE)
        self._bar = px(4)
        self._half_symbol = symbol_radius() + 1
        self._dot = symbol_picture("city", inks, self._ratio)
        self._diamond = symbol_picture("own", inks, self._ratio)

    def draw(self, slot: Slot, top: int, is_chosen: bool) -> None:
        left = self._view.left()
        x = round(slot.words - left)
        if slot.end <= slot.start:
            self._draw_words(slot, x, top, self._lane, is_chosen)
            self._draw_symbol(slot, top + self._lane // 2)
            return
        # Its words stay in sight for as long as there is room for them over it.
        x = max(x, min(px(GAP), int(slot.right - left - slot.width)))
        height = self._lane - self._bar
        self._draw_words(slot, x, top, height, is_chosen)
        self._draw_bar(slot, top + height, is_chosen)
        if slot.entry.own:
            self._draw_symbol(slot, top + height + self._bar // 2)

    def _colour(self, slot: Slot) -> QColor:
        if slot.entry.own:
            return self._inks.own
        return self._inks.rubric

    def _draw_words(self, slot: Slot, x: int, top: int, height: int, is_chosen: bool) -> None:
        painter = self._painter
        entry = slot.entry
        if is_chosen:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(self._colour(slot))
            painter.drawRoundedRect(QRectF(x - 3, top + 1, slot.width + 6, height - 2), 3, 3)
        else:  # Over the other events' stems.
            painter.fillRect(x - 2, top + 2, int(slot.width) + 4, height - 4, self._ground)
        words = _words(entry.when, short_name(entry), entry.own, is_chosen, height, self._inks, self._unit, self._ratio)
        painter.drawImage(x, top, words)

    def _draw_bar(self, slot: Slot, top: int, is_chosen: bool) -> None:
        start = max(-9, slot.start - self._view.left())
        end = min(self._view.width() + 9, slot.end - self._view.left())
        strength = 1 if is_chosen else 0.6
        self._painter.setPen(QPen(self._colour(slot), 1))
        self._painter.setBrush(mix(self._inks.paper, self._colour(slot), strength))
        self._painter.drawRect(QRectF(start, top - 0.5, end - start, self._bar))

    def _draw_symbol(self, slot: Slot, y: int) -> None:
        symbol = self._diamond if slot.entry.own else self._dot
        x = round(slot.start - self._view.left())
        self._painter.drawImage(x - self._half_symbol, y - self._half_symbol, symbol)


def draw_ruler(painter: QPainter, years: Years, present: int | None, inks: Inks) -> None:
    width = years.view.width()
    foot = px(RULER)
    band = px(4)
    painter.fillRect(QRectF(0, 0, width, foot), inks.land)
    painter.setFont(serif(12))
    painter.setPen(QPen(inks.ink, 1))
    for year in years.figures:
        x = round(years.x(year)) + 0.5
        painter.drawText(QRectF(x - 50, foot - px(23), 100, px(15)), _CENTRED, str(year).replace("-", "−"))
        painter.drawLine(QLineF(x, foot - band - px(4), x, foot))
        if year // years.apart % 2:
            painter.fillRect(QRectF(x, foot - band, years.apart / years.scale, band), faded(inks.ink, 0.75))
    for y in (foot - band, foot):
        painter.drawLine(QLineF(0, y + 0.5, width, y + 0.5))
    flag = QRectF() if present is None else _draw_flag(painter, years, present, inks)
    font = serif(12, italic=True)
    place = QRectF(px(GAP), px(3), QFontMetrics(font).horizontalAdvance(_TITLE) + 4, px(16))
    if not place.intersects(flag):
        painter.setPen(inks.ink)
        painter.setFont(font)
        painter.drawText(place, _LEFT, _TITLE)


def _draw_flag(painter: QPainter, years: Years, present: int, inks: Inks) -> QRectF:
    """If the present is out of sight, it waits at that side and points the way."""
    x = years.x(present)
    width = years.view.width()
    foot = px(RULER)
    font = serif(12, bold=True)
    text = f"The present, {present}"
    if present == LAST_RECORDED_YEAR:
        text = f"The present is yours to set: {present} or later"
    if x < 0:
        text = f"‹ {text}"
    elif x > width:
        text = f"{text} ›"
    flag = QRectF(0, px(3), QFontMetrics(font).horizontalAdvance(text) + px(12), px(16))
    flag.moveLeft(max(3, min(x - flag.width() / 2, width - flag.width() - 3)))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(inks.own)
    painter.drawRoundedRect(flag, 3, 3)
    painter.drawPolygon([QPointF(x - px(6), foot - px(4)), QPointF(x + px(6), foot - px(4)), QPointF(x, foot + px(6))])
    painter.setPen(inks.paper)
    painter.setFont(font)
    painter.drawText(flag, _CENTRED, text)
    return flag
