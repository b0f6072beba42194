"""How a place is written on the map: its name in the type for its kind, its badges, and its symbol."""

import textwrap
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QImage, QPainter, QPen

from gm_companion.ui.tabs.atlas.colouring import Badge
from gm_companion.ui.tabs.atlas.inks import Inks, clear_picture, faded, serif
from gm_companion.ui.tabs.atlas.places import Mark
from gm_companion.ui.theme.style import px
from gm_companion.world.entry import Entry

SECRET = "†"
CHOSEN = "chosen"
LIT = "lit"  # A neighbour of the chosen place.
_LONGEST = 48
_MOST_BADGES = 6
_HALO = [QPointF(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]


class Type(NamedTuple):
    """A style of lettering."""

    ink: str  # A field of `Inks`.
    pixels: float
    bold: bool = False
    italic: bool = False
    capitals: bool = False
    spacing: float = 0


_TYPES = {
    "realm": Type("ink", 11, bold=True, capitals=True, spacing=0.3),
    "capital": Type("ink", 13, bold=True),
    "city": Type("ink", 13),
    "subdivision": Type("sepia", 10, capitals=True, spacing=0.8),
    "region": Type("rubric", 13, italic=True, spacing=0.4),
    "island": Type("ink", 12, italic=True, spacing=0.3),
    "sea": Type("water", 13, italic=True, spacing=1.2),
    "river": Type("water", 12, italic=True),
    "range": Type("sepia", 12, italic=True, bold=True, spacing=0.5),
}
_PLAIN_TYPE = Type("ink", 12, italic=True)
# An area that reaches this many pixels is lettered this much larger.
_GROWTH = ((190, 7), (110, 4.5), (64, 2.5), (38, 1), (21, 0))


class Label(NamedTuple):
    lines: tuple[str, ...]
    type: Type
    badges: tuple[Badge, ...]
    unit: int  # The size of ordinary text, so that nothing kept outlives a change in it.


def short_name(entry: Entry) -> str:
    name = " ".join(entry.name.split())
    if len(name) > _LONGEST:
        name = name[: _LONGEST - 1] + "…"
    if entry.secret:
        name += SECRET
    return name


def label_of(mark: Mark, scale: float, badges: tuple[Badge, ...], unit: int) -> Label:
    name = short_name(mark.entry)
    type_ = _TYPES.get(mark.look, _PLAIN_TYPE)
    widest = 28  # Letters to a line.
    if mark.within:
        name = f"({name})"
        type_ = _TYPES["city"]
    elif mark.reach:
        widest = 11
        more = _growth(type_, mark.reach / scale)
        type_ = type_._replace(pixels=type_.pixels + more, spacing=type_.spacing + more * 0.45)
    if mark.entry.own:
        type_ = type_._replace(ink="own")
    if type_.capitals:
        name = name.upper()
    return Label(_wrapped(name, widest), type_, badges[:_MOST_BADGES], unit)


def _growth(type_: Type, reach: float) -> float:
    for least, more in _GROWTH:
        if reach >= least:
            return more
    return -1 if type_.bold else 0


@lru_cache(20_000)
def _wrapped(name: str, widest: int) -> tuple[str, ...]:
    if len(name) <= widest:
        return (name,)
    return tuple(textwrap.wrap(name, max(widest, len(name) * 2 // 3), break_long_words=False))


@lru_cache(256)
def _font(type_: Type, unit: int) -> tuple[QFont, QFontMetrics, int]:
    """With its metrics, and the height of a line."""
    font = serif(type_.pixels, bold=type_.bold, italic=type_.italic, spacing=type_.spacing)
    return font, QFontMetrics(font), round(font.pixelSize() * 1.12)


@lru_cache(20_000)
def size_of(label: Label) -> tuple[int, int]:
    """With room for the plate that it is given when chosen or lit."""
    _, metrics, line = _font(label.type, label.unit)
    width, height = max(map(metrics.horizontalAdvance, label.lines)), line * len(label.lines)
    if label.badges:
        badge_width, badge_height = badge_size()
        width = max(width, badge_width * len(label.badges))
        height += badge_height + 1
    return width + 6, height + 3


class Sprites:
    """Labels as pictures, since one with a halo is nine times the work of plain text."""

    def __init__(self, inks: Inks, ratio: float) -> None:
        self.inks = inks
        self.ratio = ratio
        self.kept: dict[tuple[Label, str], QImage] = {}

    def draw(self, label: Label, state: str) -> None:
        """`state` is CHOSEN or LIT, for a name on a plate, or empty for one with a halo."""
        if len(self.kept) > 3000:
            self.kept.clear()
        inks = self.inks
        width, height = size_of(label)
        image = clear_picture(width, height, self.ratio)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if state == CHOSEN:
                self._draw_on_plate(painter, label, inks.paper, ground=inks.rubric)
            elif state == LIT:
                self._draw_on_plate(painter, label, inks.ink, ground=inks.paper)
            else:
                ground = inks.sea if label.type.ink == "water" else inks.land
                _write(painter, label, faded(ground, 0.8), _HALO)
                _write(painter, label, getattr(inks, label.type.ink), [QPointF()])
            badge_width, badge_height = badge_size()
            for number, badge in enumerate(label.badges):
                left = (width - badge_width * len(label.badges)) // 2 + number * badge_width
                draw_badge(painter, QPointF(left, height - badge_height - 2), badge, inks)
        self.kept[label, state] = image

    def _draw_on_plate(self, painter: QPainter, label: Label, ink: QColor, ground: QColor) -> None:
        width, height = size_of(label)
        painter.setPen(QPen(self.inks.rubric, 1))
        painter.setBrush(ground)
        painter.drawRoundedRect(QRectF(0.5, 0.5, width - 1, height - 1), 3, 3)
        _write(painter, label, ink, [QPointF()])


def _write(painter: QPainter, label: Label, ink: QColor, shifts: list[QPointF]) -> None:
    """Its lines, centred, once at each of these offsets."""
    font, metrics, line = _font(label.type, label.unit)
    width, _ = size_of(label)
    baseline = 1.5 + (line + metrics.capHeight()) / 2
    if not label.type.capitals:  # Small letters hang lower.
        baseline -= line * 0.06
    painter.setFont(font)
    painter.setPen(ink)
    for number, text in enumerate(label.lines):
        start = QPointF((width - metrics.horizontalAdvance(text)) // 2, round(baseline + number * line))
        for shift in shifts:
            painter.drawText(start + shift, text)


def badge_size() -> tuple[int, int]:
    return px(23), px(14)


def draw_badge(painter: QPainter, corner: QPointF, badge: Badge, inks: Inks) -> None:
    """Round for those who live in a place, and square and heavy for those who rule it."""
    width, height = badge_size()
    box = QRectF(corner.x() + 1, corner.y() + 0.5, width - 2, height - 1)
    ground = inks.badge(badge.pigment) if badge.pigment else inks.paper
    painter.setBrush(ground)
    if badge.rules:
        painter.setPen(QPen(inks.ink, 1.6))
        painter.drawRect(box)
    else:
        painter.setPen(QPen(inks.sepia, 0.7))
        painter.drawRoundedRect(box, height / 2, height / 2)
    font = QFont()
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    font.setPixelSize(px(10))
    painter.setFont(font)
    painter.setPen(inks.ink)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, badge.letters)


def symbol_of(mark: Mark) -> str:
    if mark.entry.own:
        return "own"
    if mark.look in ("capital", "city"):
        return mark.look
    return "spot"


def symbol_radius() -> int:
    return px(5)


def draw_symbol(painter: QPainter, at: QPointF, symbol: str, inks: Inks) -> None:
    half = symbol_radius() + 1
    picture = symbol_picture(symbol, inks, painter.device().devicePixelRatioF())
    painter.drawImage(QPointF(at.x() - half, at.y() - half), picture)


def symbol_picture(symbol: str, inks: Inks, ratio: float) -> QImage:
    return _symbol(symbol, symbol_radius() + 1, inks, ratio)


@lru_cache(16)
def _symbol(symbol: str, half: int, inks: Inks, ratio: float) -> QImage:
    image = clear_picture(2 * half, 2 * half, ratio)
    painter = QPainter(image)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(half, half)
    painter.scale((half - 1) / 5, (half - 1) / 5)
    painter.setPen(QPen(inks.ink, 0.9, j=Qt.PenJoinStyle.MiterJoin))
    if symbol == "capital":  # A gatehouse between towers.
        outline = ((-4.5, 4), (-4.5, -1.5), (-3.2, -3.8), (-2, -1.5), (-2, 0), (-1.3, 0), (-1.3, -2.5), (0, -5.5))
        painter.setBrush(inks.rubric)
        painter.setPen(QPen(inks.ink, 0.6))
        painter.drawPolygon([QPointF(x, y) for x, y in (*outline, *((-x, y) for x, y in reversed(outline)))])
        painter.fillRect(QRectF(-1, 1.5, 2, 2.8), inks.paper)
    elif symbol == "own":
        painter.setPen(QPen(inks.paper, 0.9))
        painter.setBrush(inks.own)
        painter.drawPolygon([QPointF(0, -5), QPointF(4.6, 0), QPointF(0, 5), QPointF(-4.6, 0)])
    else:
        dot = inks.ink
        if symbol == "city":
            dot = inks.rubric
            painter.setBrush(inks.paper)
            painter.drawEllipse(QPointF(), 3.7, 3.7)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(dot)
        painter.drawEllipse(QPointF(), 1.9, 1.9)
    painter.end()
    return image
