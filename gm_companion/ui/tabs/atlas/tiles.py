"""The sheet, drawn in squares that are kept, so that panning only copies them."""

from collections import OrderedDict
from collections.abc import Iterator

from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtGui import QBrush, QImage, QPainter, QPen, QTransform

from gm_companion.ui.tabs.atlas import scenery, shore
from gm_companion.ui.tabs.atlas.coast import for_scale, land_within, survey
from gm_companion.ui.tabs.atlas.inks import Inks, faded
from gm_companion.ui.tabs.atlas.washes import Wash, draw_washes

SIDE = 192  # In the screen's own pixels, which may be finer than Qt's.
_KEPT = 300


class Tiles:
    def __init__(self, inks: Inks, ratio: float, washes: tuple[Wash, ...]) -> None:
        self.inks = inks
        self.ratio = ratio
        self.washes = washes
        self._kept: OrderedDict[tuple[float, int, int], QImage] = OrderedDict()
        self._last_whole = 0.0  # The scale that last filled the view.

    def drawing(self, view: QRectF, scale: float) -> Iterator[object]:
        """Draws those that this view lacks, one at each step. `view` is a part of the sheet, in its pixels."""
        # Each of these is slow the first time, and so a step of its own.
        yield survey()
        yield for_scale(scale / self.ratio)
        yield shore.grain(self.inks)
        yield shore.tones(self.inks)
        for column, row in _squares(self._in_fine_pixels(view)):
            if (scale, column, row) not in self._kept:
                self._kept[scale, column, row] = self._draw(scale, column, row)
                yield None

    def paint(self, painter: QPainter, view: QRectF, scale: float) -> None:
        fine = self._in_fine_pixels(view)
        wanted = _squares(fine)
        ready = [(column, row) for column, row in wanted if (scale, column, row) in self._kept]
        painter.save()
        painter.scale(1 / self.ratio, 1 / self.ratio)
        painter.translate(-fine.topLeft())
        if len(ready) == len(wanted):
            self._last_whole = scale
        else:
            self._stand_in(painter, fine, scale)
        for column, row in ready:
            self._kept.move_to_end((scale, column, row))
            painter.drawImage(QPoint(column, row) * SIDE, self._kept[scale, column, row])
        painter.restore()
        while len(self._kept) > max(_KEPT, 3 * len(wanted)):
            self._kept.popitem(last=False)

    def _in_fine_pixels(self, view: QRectF) -> QRect:
        return QRect((view.topLeft() * self.ratio).toPoint(), (view.size() * self.ratio).toSize())

    def _stand_in(self, painter: QPainter, fine: QRect, scale: float) -> None:
        """The last view, stretched, until this one is drawn."""
        painter.fillRect(fine, self.inks.sea)
        for (its_scale, column, row), tile in self._kept.items():
            if its_scale == self._last_whole != scale:
                side = SIDE * its_scale / scale
                place = QRectF(column * side, row * side, side, side)
                if place.intersects(QRectF(fine)):
                    painter.drawImage(place, tile)

    def _draw(self, scale: float, column: int, row: int) -> QImage:
        inks = self.inks
        ratio = self.ratio
        square = QRect(column * SIDE, row * SIDE, SIDE, SIDE)
        edge = shore.margin(ratio) + 1
        coast = land_within(QRectF(square.adjusted(-edge, -edge, edge, edge)), scale / ratio)
        tile, land = shore.sea_and_land(coast, square, ratio, inks)
        in_fine = QTransform.fromTranslate(-square.x(), -square.y())
        in_pixels = QTransform.fromScale(ratio, ratio) * in_fine
        area = in_pixels.inverted()[0].mapRect(QRectF(0, 0, SIDE, SIDE))
        with QPainter(land) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceAtop)
            painter.setTransform(in_pixels)
            draw_washes(painter, self.washes, area, scale, inks)
            scenery.draw_rivers(painter, scale, inks)
        coastline = QPen(faded(inks.ink, inks.strengths.coastline), 0)
        with QPainter(tile) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setTransform(in_pixels)
            scenery.draw_rose(painter, area, scale, inks)
            painter.setTransform(in_fine)
            painter.drawImage(square.topLeft(), land)
            # A pen wider than a pixel is many times slower than going over the line again.
            for shift in ((0, 0), (0.45 * ratio, 0.45 * ratio)):
                painter.strokePath(coast.translated(*shift), coastline)
            painter.setTransform(in_pixels)
            scenery.draw_graticule(painter, area, scale, inks)
            scenery.draw_relief(painter, area, scale, inks)
            painter.setTransform(in_fine)
            painter.fillRect(square, QBrush(shore.grain(inks)))
        return tile.convertToFormat(QImage.Format.Format_RGB32)


def _squares(fine: QRect) -> list[tuple[int, int]]:
    """From the middle outwards."""
    columns = range(fine.left() // SIDE, fine.right() // SIDE + 1)
    rows = range(fine.top() // SIDE, fine.bottom() // SIDE + 1)
    x, y = fine.center().x() / SIDE - 0.5, fine.center().y() / SIDE - 0.5
    squares = [(column, row) for column in columns for row in rows]
    return sorted(squares, key=lambda at: abs(at[0] - x) + abs(at[1] - y))
