"""The map itself."""

import math
from collections.abc import Iterator
from itertools import islice

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPainterPath, QPen
from PySide6.QtWidgets import QWidget

from gm_companion.ui.tabs.atlas import furniture
from gm_companion.ui.tabs.atlas.canvas import STEPS_TO_DOUBLE, Canvas
from gm_companion.ui.tabs.atlas.contents import Contents, Names
from gm_companion.ui.tabs.atlas.inks import Inks, faded, inks
from gm_companion.ui.tabs.atlas.lettering import CHOSEN, LIT, Sprites, draw_symbol, symbol_of, symbol_radius
from gm_companion.ui.tabs.atlas.places import Mark
from gm_companion.ui.tabs.atlas.placing import Box, Placed
from gm_companion.ui.tabs.atlas.projection import EUROPE, SHEET, unproject
from gm_companion.ui.tabs.atlas.tiles import Tiles
from gm_companion.ui.theme.style import px
from gm_companion.world.entry import Entry

_ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
_ARROW_STEP = 32  # Pixels.
_FINE_STEP = 4
_NEAR_MISS = 6
_MOST_LIT = 60
_CHIEF_NAMES = 300  # These are placed before the land is drawn, and any others after it.


class MapCanvas(Canvas):
    picked = Signal(float, float)  # Longitude and latitude, while `picking`.
    gathered = Signal()  # The contents are known, and a legend can be made.
    CLOSEST = 0.4

    def __init__(self, parent: QWidget, contents: Contents) -> None:
        super().__init__(parent)
        self.setAccessibleName("Map")
        self.setAccessibleDescription("Arrows move the crosshair, Enter opens the place under it, + and - zoom.")
        self.contents = contents
        self.picking = False  # A click or Enter gives a position, and opens nothing.
        self.chosen: list[Mark] = []  # The selected place, and then its neighbours.
        self.names: Names | None = None
        self.drawn: list[Placed] = []
        self.pending: tuple[float, float] | None = None  # On the sheet: a pin that is yet to be saved.
        self._crosshair = QPointF()  # On the sheet.
        self._tiles = Tiles(inks(), 1, ())
        self._sprites = Sprites(inks(), 1)

    def bounds(self) -> QRectF:
        return SHEET

    def home(self) -> tuple[QPointF, int]:
        room = self.whole()
        covering = min(SHEET.width() / max(1, room.width()), SHEET.height() / max(1, room.height()))
        widest = math.floor(STEPS_TO_DOUBLE * math.log2(min(covering, 40) / self.CLOSEST))
        return EUROPE.center(), min(widest, self._step_to_hold(EUROPE.width(), EUROPE.height()))

    def choose(self, entry_id: str | None) -> None:
        places = self.contents.places
        self.chosen = []
        if mark := places.mark(entry_id or ""):
            neighbours = [places.mark(other.id) for other in places.neighbours(mark.entry.id)[:_MOST_LIT]]
            self.chosen = [mark, *filter(None, neighbours)]
        self.refresh()

    def centre_on_chosen(self) -> None:
        """Near enough to make the place out, and far enough to see its neighbours."""
        if not self.chosen:
            return
        mark, *neighbours = self.chosen
        across = max((abs(other.x - mark.x) + other.reach / 2 for other in neighbours), default=0)
        down = max((abs(other.y - mark.y) + other.reach / 3 for other in neighbours), default=0)
        widest = max(1500, 6 * mark.reach)
        furthest = self._step_to_hold(widest, widest)
        nearest = self._step_to_hold(2.4 * max(across, mark.reach), 2.4 * max(down, mark.reach))
        self.look_at(QPointF(mark.x, mark.y), max(nearest, min(self.step, furthest)))
        self._crosshair = QPointF(mark.x, mark.y)

    def entry_at(self, at: QPointF) -> Entry | None:
        x, y = at.x() + self.in_view().left(), at.y() + self.in_view().top()
        for mark, middle in self.unlettered():
            if QLineF(middle, QPointF(x, y)).length() <= symbol_radius():
                return mark.entry
        for slack in (0.5, px(_NEAR_MISS)):
            spot = Box(x - slack, y - slack, x + slack, y + slack)
            for placed in self.drawn:
                if spot.meets(placed.box) or (placed.symbol and spot.meets(placed.symbol)):
                    return placed.mark.entry
        return None

    def unlettered(self) -> list[tuple[Mark, QPointF]]:
        """The GM's own points that show as a bare symbol, in pixels of the sheet."""
        lettered = {placed.mark.entry.id for placed in self.drawn}
        bare = (mark for mark in self.contents.own if mark.entry.id not in lettered)
        return [(mark, QPointF(round(mark.x / self.per_pixel), round(mark.y / self.per_pixel))) for mark in bare]

    def tip_of(self, entry: Entry) -> str:
        tip = super().tip_of(entry)
        mark = self.contents.places.mark(entry.id)
        if mark and mark.within:
            tip += f", somewhere in {mark.within.name}"
        peoples = ", ".join(badge.words for badge in self.contents.badges.get(entry.id, ()))
        return f"{tip}\n{peoples}".strip()

    def pressed_at(self, at: QPointF, double: bool = False) -> None:
        if not self.picking:
            super().pressed_at(at, double)
        elif furniture.inside(self.whole()).contains(at):
            spot = self.to_sheet(at)
            self.picked.emit(*(round(degrees, 3) for degrees in unproject(spot.x(), spot.y())))

    def hovered(self, at: QPointF) -> None:
        if self.picking:
            self.viewport().setCursor(Qt.CursorShape.CrossCursor)
        else:
            super().hovered(at)

    def zoom(self, steps: int, about: QPointF | None = None) -> None:
        if about is None and self.hasFocus():
            about = self._crosshair_on_screen()
        super().zoom(steps, about)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        arrow = _ARROWS.get(Qt.Key(event.key()))
        if arrow and not event.modifiers() & Qt.KeyboardModifier.AltModifier:  # With Alt, they are Back and Forward.
            pixels = _FINE_STEP if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else _ARROW_STEP
            to = self.to_sheet(self._crosshair_on_screen() + QPointF(*arrow) * pixels)
            self.look_at(to)
            room = furniture.inside(self.whole()).adjusted(2, 2, -2, -2)
            self._crosshair = self.to_sheet(_held_within(room, self._on_screen(to)))
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            at = self._crosshair_on_screen()
            if not self.picking:
                at = self._nearest_name(at)
            self.pressed_at(at)
        else:
            super().keyPressEvent(event)

    def preparing(self) -> Iterator[object]:
        self._follow_looks()
        if not self.contents.done:
            yield from islice(self.contents.steps, None)  # Through islice, so that giving this up doesn't end it.
            self.gathered.emit()
            self._follow_looks()
        names = self._current_names()
        # Choosing a place moves no name, unless one of those that it lights up had been left out.
        chosen = {mark.entry.id for mark in self.chosen}
        if not names or not chosen <= names.chosen | names.placed.keys():
            names = self.names = Names(self.contents, self.per_pixel, self.chosen, every=self.step == 0)
        yield from islice(names.steps, _CHIEF_NAMES)
        yield from self._lettering()
        yield from self._tiles.drawing(self.in_view(), self.per_pixel)
        yield from islice(names.steps, None)
        yield from self._lettering()

    def _follow_looks(self) -> None:
        """The pictures that are kept are for one theme, one screen and one colouring."""
        ink = inks()
        ratio = self.devicePixelRatioF()
        washes = self.contents.washes if self.contents.done else self._tiles.washes
        if (ink, ratio, washes) != (self._tiles.inks, self._tiles.ratio, self._tiles.washes):
            self._tiles = Tiles(ink, ratio, washes)
        if (ink, ratio) != (self._sprites.inks, self._sprites.ratio):
            self._sprites = Sprites(ink, ratio)

    def _current_names(self) -> Names | None:
        names = self.names
        if names and (names.contents, names.scale, names.unit) == (self.contents, self.per_pixel, px(100)):
            return names
        return None

    def _names_in_sight(self) -> list[Placed]:
        names = self._current_names()
        if not names:
            return []
        corner = self.in_view().topLeft()
        sight = Box.of(furniture.inside(self.whole()).translated(corner))
        covered = Box.of(furniture.cartouche_bounds(self.whole()).translated(corner))
        return [each for each in names.placed.values() if sight.meets(each.box) and not covered.meets(each.box)]

    def _lettering(self) -> Iterator[None]:
        """Makes a picture of each name in sight that lacks one."""
        states = self._states()
        for placed in self._names_in_sight():
            state = states.get(placed.mark.entry.id, "")
            if (placed.label, state) not in self._sprites.kept:
                self._sprites.draw(placed.label, state)
                yield

    def _states(self) -> dict[str, str]:
        states = {mark.entry.id: LIT for mark in self.chosen}
        if self.chosen:
            states[self.chosen[0].entry.id] = CHOSEN
        return states

    def paint_sheet(self, painter: QPainter) -> None:
        ink = inks()
        view = self.in_view()
        self.drawn = self._names_in_sight()
        self._tiles.paint(painter, view, self.per_pixel)
        painter.save()
        painter.translate(-view.topLeft())
        self._paint_borders(painter, ink)
        self._paint_names(painter, ink)
        self._paint_own(painter, ink)
        painter.restore()
        furniture.draw_cartouche(painter, self.whole(), self.per_pixel, ink)
        furniture.draw_frame(painter, self.whole(), self.to_sheet(QPointF()), self.per_pixel, ink)
        if self.hasFocus():
            self._paint_crosshair(painter, ink)

    def _paint_borders(self, painter: QPainter, ink: Inks) -> None:
        """A dotted way from the chosen place to each that it borders."""
        if not (self.chosen and self.names and self.drawn):
            return
        start, *ends = (self._anchor(mark) for mark in self.chosen)
        pen = QPen(ink.rubric, 1.8, Qt.PenStyle.DotLine, Qt.PenCapStyle.RoundCap)
        for end in ends:
            way = QPainterPath(start)
            way.quadTo((start + end) / 2 + QPointF(end.y() - start.y(), start.x() - end.x()) * 0.12, end)
            painter.strokePath(way, pen)

    def _anchor(self, mark: Mark) -> QPointF:
        placed = self.names.placed.get(mark.entry.id) if self.names else None
        if placed and not (placed.symbol or placed.astray):
            return placed.box.middle
        return QPointF(mark.x, mark.y) / self.per_pixel

    def _paint_names(self, painter: QPainter, ink: Inks) -> None:
        states = self._states()
        painter.setPen(QPen(faded(ink.ink, 0.6), 0))
        for placed in self.drawn:
            if placed.astray:
                painter.drawLine(self._anchor(placed.mark), placed.box.middle)
        for placed in self.drawn:
            state = states.get(placed.mark.entry.id, "")
            if sprite := self._sprites.kept.get((placed.label, state)):
                painter.drawImage(QPointF(placed.box.left, placed.box.top), sprite)
            if placed.symbol:
                draw_symbol(painter, placed.symbol.middle, symbol_of(placed.mark), ink)

    def _paint_own(self, painter: QPainter, ink: Inks) -> None:
        for _, at in self.unlettered():
            draw_symbol(painter, at, "own", ink)
        if self.pending:
            at = QPointF(*self.pending) / self.per_pixel
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for colour, width in ((ink.paper, 5), (ink.own, 2)):
                painter.setPen(QPen(colour, width))
                painter.drawEllipse(at, px(11), px(11))
            draw_symbol(painter, at, "own", ink)

    def _paint_crosshair(self, painter: QPainter, ink: Inks) -> None:
        at = self._crosshair_on_screen()
        arms = [QLineF(at + QPointF(*way) * px(7), at + QPointF(*way) * px(16)) for way in _ARROWS.values()]
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for colour, width in ((ink.paper, 4), (ink.own, 2)):
            painter.setPen(QPen(colour, width))
            painter.drawLines(arms)
        painter.drawRect(self.whole().adjusted(1, 1, -1, -1))

    def _nearest_name(self, at: QPointF) -> QPointF:
        """An arrow's step can't land on everything, so what is within a step will do."""
        if self.entry_at(at):
            return at
        corner = self.in_view().topLeft()
        middles = [(placed.symbol or placed.box).middle - corner for placed in self.drawn]
        nearest = min(middles, key=lambda middle: QLineF(at, middle).length(), default=at)
        if QLineF(at, nearest).length() <= _ARROW_STEP:
            return nearest
        return at

    def _on_screen(self, spot: QPointF) -> QPointF:
        return (spot - self.to_sheet(QPointF())) / self.per_pixel

    def _crosshair_on_screen(self) -> QPointF:
        at = self._on_screen(self._crosshair)
        if furniture.inside(self.whole()).contains(at):
            return at
        return self.whole().center()

    def _step_to_hold(self, width: float, height: float) -> int:
        room = furniture.inside(self.whole())
        scale = max(width / max(1, room.width()), height / max(1, room.height()), self.CLOSEST)
        return round(STEPS_TO_DOUBLE * math.log2(scale / self.CLOSEST))


def _held_within(room: QRectF, at: QPointF) -> QPointF:
    x = min(max(at.x(), room.left()), room.right())
    y = min(max(at.y(), room.top()), room.bottom())
    return QPointF(x, y)
