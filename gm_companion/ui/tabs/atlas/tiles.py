"""The sheet, drawn in squares that are kept, so that panning only copies them."""

from collections import OrderedDict
from collections.abc import Callable

from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtGui import QBrush, QImage, QPainter, QPen, QTransform

from gm_companion.ui.tabs.atlas import scenery, shore
from gm_companion.ui.tabs.atlas.coast import for_scale, land_within
from gm_companion.ui.tabs.atlas.inks import Inks, faded
from gm_companion.ui.tabs.atlas.washes import Wash, draw_washes

SIDE = 192  # In the screen's own pixels, which may be finer than Qt's.
_KEPT = 300


class Tiles:
    def __init__(self, inks: Inks, ratio: float, washes: tuple[Wash, ...]) -> None:
        self.inks, self.ratio, self.washes = inks, ratio, washes
        self._kept: OrderedDict[tuple[float, int, int], QImage] = OrderedDict()
        self._last_whole = 0.0  # The scale that last filled the view.
        self._coast_for = 0.0  # The scale that the coast was last made ready for.

    def paint(self, painter: QPainter, view: QRectF, scale: float, has_time: Callable[[], bool]) -> None:
        """`view` is the part of the sheet that the painter shows, in its pixels."""
        painter.save()
        painter.scale(1 / self.ratio, 1 / self.ratio)
        corner = (view.topLeft() * self.ratio).toPoint()
        painter.translate(-corner)
        fine = QRect(corner, (view.size() * self.ratio).toSize())
        wanted = [(scale, *square) for square in _squares(fine)]
        if scale != self._coast_for and has_time():
            self._coast_for = scale
            for_scale(scale / self.ratio)
        for key in wanted:
            if key in self._kept:
                self._kept.move_to_end(key)
            elif has_time():
                self._kept[key] = self._draw(*key)
        if all(key in self._kept for key in wanted):
            self._last_whole = scale
        else:
            self._stand_in(painter, fine, scale)
        for key in wanted:
            if key in self._kept:
                painter.drawImage(QPoint(key[1], key[2]) * SIDE, self._kept[key])
        while len(self._kept) > max(_KEPT, 3 * len(wanted)):
            self._kept.popitem(last=False)
        painter.restore()

    def draw_ahead(self, view: QRectF, scale: float) -> bool:
        """Draws one of the tiles that are just out of sight, if any is lacking."""
        fine = QTransform.fromScale(self.ratio, self.ratio).mapRect(view).toRect().adjusted(-SIDE, -SIDE, SIDE, SIDE)
        key = next(((scale, *square) for square in _squares(fine) if (scale, *square) not in self._kept), None)
        if key:
            self._kept[key] = self._draw(*key)
        return key is not None

    def _stand_in(self, painter: QPainter, fine: QRect, scale: float) -> None:
        """The last view, stretched, until this one is drawn."""
        painter.fillRect(fine, self.inks.sea)
        for (its_scale, column, row), tile in self._kept.items():
            if its_scale == self._last_whole != scale:
                side = SIDE * its_scale / scale
                if (place := QRectF(column * side, row * side, side, side)).intersects(QRectF(fine)):
                    painter.drawImage(place, tile)

    def _draw(self, scale: float, column: int, row: int) -> QImage:
        inks, ratio = self.inks, self.ratio
        square, edge = QRect(column * SIDE, row * SIDE, SIDE, SIDE), shore.margin(ratio) + 1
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
        with QPainter(tile) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setTransform(in_pixels)
            scenery.draw_rose(painter, area, scale, inks)
            painter.setTransform(in_fine)
            painter.drawImage(square.topLeft(), land)
            # A pen wider than a pixel is many times slower than going over the line again.
            for shift in ((0, 0), (0.45 * ratio, 0.45 * ratio)):
                painter.strokePath(coast.translated(*shift), QPen(faded(inks.ink, 0.45 if inks.dark else 0.68), 0))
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
    return sorted(((column, row) for column in columns for row in rows), key=lambda at: abs(at[0] - x) + abs(at[1] - y))
