"""The map itself."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent, QPainter, QPainterPath, QPen
from PySide6.QtWidgets import QWidget

from gm_companion.ui.tabs.atlas import furniture
from gm_companion.ui.tabs.atlas.canvas import STEPS_TO_DOUBLE, Canvas
from gm_companion.ui.tabs.atlas.contents import Contents, Names
from gm_companion.ui.tabs.atlas.inks import Inks, faded, inks, serif
from gm_companion.ui.tabs.atlas.lettering import CHOSEN, LIT, Sprites, draw_symbol, symbol_of, symbol_radius
from gm_companion.ui.tabs.atlas.places import Mark
from gm_companion.ui.tabs.atlas.placing import Box, Placed
from gm_companion.ui.tabs.atlas.projection import EUROPE, SHEET, unproject
from gm_companion.ui.tabs.atlas.shore import grain, tones
from gm_companion.ui.tabs.atlas.tiles import Tiles
from gm_companion.ui.theme.style import px
from gm_companion.world.entry import Entry

_ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
_ARROW_STEP, _FINE_STEP, _NEAR_MISS = 32, 4, 6
_MOST_LIT = 60


class MapCanvas(Canvas):
    picked = Signal(float, float)  # Longitude and latitude, while `picking`.
    gathered = Signal()  # The contents are known, and a legend can be made.
    CLOSEST = 0.4

    def __init__(self, parent: QWidget, contents: Contents) -> None:
        super().__init__(parent)
        self.setAccessibleName("Map")
        self.setAccessibleDescription("Arrows move the crosshair, Enter opens the place under it, + and - zoom.")
        self.contents = contents
        self.picking = self._framed = False
        self.chosen: list[Mark] = []  # The selected place, and then its neighbours.
        self.names: Names | None = None
        self.drawn: list[Placed] = []
        self.pending: tuple[float, float] | None = None  # On the sheet: a pin that is yet to be saved.
        self._crosshair = QPointF()  # On the sheet.
        self._tiles = Tiles(inks(), 1, ())
        self._sprites = Sprites(inks(), 1)
        grain(inks())  # These two would make the first frame a long one.
        tones(inks())
        self._ahead = QTimer(self, singleShot=True, interval=20)
        self._ahead.timeout.connect(self._draw_ahead)

    def bounds(self) -> QRectF:
        return SHEET

    def home(self) -> tuple[QPointF, int]:
        covering = min(SHEET.width() / max(1, self.whole().width()), SHEET.height() / max(1, self.whole().height()))
        widest = math.floor(STEPS_TO_DOUBLE * math.log2(min(covering, 40) / self.CLOSEST))
        return EUROPE.center(), min(widest, self._step_to_hold(EUROPE.width(), EUROPE.height()))

    def warm_up(self) -> None:
        """Finds the fonts, which would also make the first frame a long one."""
        for bold, italic in ((False, False), (True, False), (False, True), (True, True)):
            QFontMetrics(serif(13, bold=bold, italic=italic)).horizontalAdvance("A")

    def choose(self, entry_id: str | None) -> None:
        places = self.contents.places
        mark = places.mark(entry_id) if entry_id else None
        neighbours = places.neighbours(mark.entry.id)[:_MOST_LIT] if mark else []
        self.chosen = [each for each in (mark, *(places.mark(other.id) for other in neighbours)) if each]
        self.refresh()

    def centre_on_chosen(self) -> None:
        """Near enough to make the place out, and far enough to see its neighbours."""
        if not self.chosen:
            return
        mark, *neighbours = self.chosen
        across = max((abs(other.x - mark.x) + other.reach / 2 for other in neighbours), default=0)
        down = max((abs(other.y - mark.y) + other.reach / 3 for other in neighbours), default=0)
        furthest = self._step_to_hold(*(max(1500, 6 * mark.reach),) * 2)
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
        mark, badges = self.contents.places.mark(entry.id), self.contents.badges.get(entry.id, ())
        where = f", somewhere in {mark.within.name}" if mark and mark.within else ""
        peoples = ", ".join(badge.name + " (ruling)" * badge.rules for badge in badges)
        return f"{super().tip_of(entry)}{where}\n{peoples}".strip()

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
            room, at = furniture.inside(self.whole()).adjusted(2, 2, -2, -2), self._on_screen(to)
            held = QPointF(min(max(at.x(), room.left()), room.right()), min(max(at.y(), room.top()), room.bottom()))
            self._crosshair = self.to_sheet(held)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            at = self._crosshair_on_screen()
            self.pressed_at(at if self.picking else self._nearest_name(at))
        else:
            super().keyPressEvent(event)

    def paint_sheet(self, painter: QPainter) -> None:
        ink, ratio, view, scale = inks(), self.devicePixelRatioF(), self.in_view(), self.per_pixel
        if not self._framed:  # The first frame comes on top of laying the panel out, so it is only the frame.
            self._framed = self.unfinished = True
            painter.fillRect(self.whole(), ink.sea)
            self._paint_furniture(painter, ink)
            return
        if not self.contents.done and self.contents.go_on(self.allow(6)):
            self.gathered.emit()
        washes = self.contents.washes if self.contents.done else self._tiles.washes
        if (ink, ratio, washes) != (self._tiles.inks, self._tiles.ratio, self._tiles.washes):
            self._tiles = Tiles(ink, ratio, washes)
        if (ink, ratio) != (self._sprites.inks, self._sprites.ratio):
            self._sprites = Sprites(ink, ratio)
        self.drawn = self._names_in(view) if self.contents.done else []
        self._tiles.paint(painter, view, scale, self.allow(4))
        painter.save()
        painter.translate(-view.topLeft())
        self._paint_borders(painter, ink)
        self._paint_names(painter, ink)
        self._paint_own(painter, ink)
        painter.restore()
        self._paint_furniture(painter, ink)
        if self.hasFocus():
            self._paint_crosshair(painter, ink)
        self._ahead.start()

    def _paint_furniture(self, painter: QPainter, ink: Inks) -> None:
        furniture.draw_cartouche(painter, self.whole(), self.per_pixel, ink)
        furniture.draw_frame(painter, self.whole(), self.to_sheet(QPointF()), self.per_pixel, ink)

    def _draw_ahead(self) -> None:
        """While nothing is happening, what a pan would come to next."""
        if self.isVisible() and not self.unfinished and self._tiles.draw_ahead(self.in_view(), self.per_pixel):
            self._ahead.start()

    def _names_in(self, view: QRectF) -> list[Placed]:
        names, needed = self.names, {mark.entry.id for mark in self.chosen}
        same = names and (names.contents, names.scale, names.unit) == (self.contents, self.per_pixel, px(100))
        # Choosing a place moves no name, unless one of those that it lights up had been left out.
        if not (names and same and needed <= names.first | names.placed.keys()):
            names = self.names = Names(self.contents, self.per_pixel, self.chosen, every=self.step == 0)
        names.go_on(self.allow(5))
        corner = view.topLeft()
        sight = _box(furniture.inside(self.whole()).translated(corner))
        covered = _box(furniture.cartouche_bounds(self.whole()).translated(corner))
        return [each for each in names.placed.values() if sight.meets(each.box) and not covered.meets(each.box)]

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
            return _middle(placed.box)
        return QPointF(mark.x, mark.y) / self.per_pixel

    def _paint_names(self, painter: QPainter, ink: Inks) -> None:
        states = {mark.entry.id: LIT if number else CHOSEN for number, mark in enumerate(self.chosen)}
        painter.setPen(QPen(faded(ink.ink, 0.6), 0))
        for placed in self.drawn:
            if placed.astray:
                painter.drawLine(self._anchor(placed.mark), _middle(placed.box))
        has_time = self.allow(4)
        for placed in self.drawn:
            key = placed.label, states.get(placed.mark.entry.id, "")
            if key not in self._sprites.kept and has_time():
                self._sprites.draw(*key)
            if sprite := self._sprites.kept.get(key):
                painter.drawImage(QPointF(placed.box.left, placed.box.top), sprite)
            if placed.symbol:
                draw_symbol(painter, _middle(placed.symbol), symbol_of(placed.mark), ink)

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
        middles = (_middle(placed.symbol or placed.box) - self.in_view().topLeft() for placed in self.drawn)
        nearest = min(middles, key=lambda middle: QLineF(at, middle).length(), default=at)
        return nearest if not self.entry_at(at) and QLineF(at, nearest).length() <= _ARROW_STEP else at

    def _on_screen(self, spot: QPointF) -> QPointF:
        return (spot - self.to_sheet(QPointF())) / self.per_pixel

    def _crosshair_on_screen(self) -> QPointF:
        at = self._on_screen(self._crosshair)
        return at if furniture.inside(self.whole()).contains(at) else self.whole().center()

    def _step_to_hold(self, width: float, height: float) -> int:
        room = furniture.inside(self.whole())
        scale = max(width / max(1, room.width()), height / max(1, room.height()), self.CLOSEST)
        return round(STEPS_TO_DOUBLE * math.log2(scale / self.CLOSEST))


def _box(rect: QRectF) -> Box:
    return Box(rect.left(), rect.top(), rect.right(), rect.bottom())


def _middle(box: Box) -> QPointF:
    return QPointF(box.left + box.right, box.top + box.bottom) / 2
