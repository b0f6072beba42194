"""The chart's colours and type, worked out from the theme."""

import math
from functools import cache
from typing import NamedTuple

from PySide6.QtGui import QColor, QFont, QImage

from gm_companion.ui.theme.style import Colours, colours, px

LEGIBLE = 4.5
_SERIFS = ["Palatino Linotype", "Palatino", "P052", "TeX Gyre Pagella", "Book Antiqua", "Georgia", "DejaVu Serif"]


def mix(colour: QColor | str, other: QColor | str, part: float) -> QColor:
    """`part` of the way from one colour to the other."""
    a = QColor(colour)
    b = QColor(other)
    pairs = ((a.red(), b.red()), (a.green(), b.green()), (a.blue(), b.blue()))
    red, green, blue = (round(ours + (theirs - ours) * part) for ours, theirs in pairs)
    return QColor(red, green, blue)


def faded(colour: QColor, opacity: float) -> QColor:
    return QColor(colour.red(), colour.green(), colour.blue(), round(255 * opacity))


def contrast(a: QColor, b: QColor) -> float:
    """As WCAG defines it."""
    darker, lighter = sorted(map(_luminance, (a, b)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: QColor) -> float:
    return 0.2126 * _linear(colour.redF()) + 0.7152 * _linear(colour.greenF()) + 0.0722 * _linear(colour.blueF())


def _linear(channel: float) -> float:
    if channel <= 0.04045:
        return channel / 12.92
    return math.pow((channel + 0.055) / 1.055, 2.4)


class Strengths(NamedTuple):
    """How much of its pigment each part of the chart takes, from 0 to 1."""

    land: float
    sea: float
    paper: float
    badge: float
    wash: float  # Where it is thickest.
    shallows: float
    ripples: float
    inland: float  # The shading behind a shore.
    grain: float
    coastline: float
    frame: float


_BY_DAY = Strengths(
    land=0.36,
    sea=0.4,
    paper=0.2,
    badge=0.5,
    wash=0.42,
    shallows=0.15,
    ripples=0.85,
    inland=0.22,
    grain=0.085,
    coastline=0.68,
    frame=0.78,
)
_BY_NIGHT = Strengths(
    land=0.2,
    sea=0.13,
    paper=0.09,
    badge=0.36,
    wash=0.26,
    shallows=0.15,
    ripples=0.6,
    inland=0.1,
    grain=0.025,
    coastline=0.45,
    frame=0.45,
)
_BY_RED_LIGHT = _BY_NIGHT._replace(land=0.125, sea=0, paper=0.06, badge=0.12, wash=0.11, shallows=0.03)


class Inks:
    def __init__(self, theme: Colours) -> None:
        text = QColor(theme.text)
        self.dark = QColor(theme.base).lightness() < 128
        self.red = self.dark and max(text.green(), text.blue()) < text.red() * 0.6  # It must spare night vision.
        if self.red:
            self.strengths = _BY_RED_LIGHT
            self._strongest = QColor("#ff0000")
        elif self.dark:
            self.strengths = _BY_NIGHT
            self._strongest = QColor("#ffffff")
        else:
            self.strengths = _BY_DAY
            self._strongest = QColor("#000000")
        stark = not self.dark and contrast(text, QColor(theme.base)) > 19  # For sunlight.
        sea = "#4f8496" if self.dark else "#8fb3a6"
        browned = 0 if stark else 0.22
        thinned = 0.55 if stark else 1
        self.land = self._stain(theme.base, "#dcb86e", self.strengths.land * thinned)
        self.sea = self._stain(theme.base, sea, self.strengths.sea * thinned)
        self.paper = self._stain(theme.base, "#dcb86e", self.strengths.paper * thinned)
        self.ink = self._legible(self._stain(text, "#8a5420", browned))
        self.sepia = self._legible(self._stain(text, "#b0722c", 0.62 * thinned))
        self.water = self._legible(self._stain(text, "#2f7f92", 0.62 * thinned))
        self.leaf = self._legible(self._stain(text, "#5f8f3a", 0.7 * thinned))
        self.rubric = self._legible(self._stain(theme.danger, "#a8431e", 0.25))  # The red of headings.
        self.own = self._legible(self._stain(theme.accent, theme.accent, 0))

    def pigment(self, colour: str) -> QColor:
        """By red light, a colour is only as bright or as dim."""
        given = QColor(colour)
        if self.red:
            return QColor(round(255 * _luminance(given) ** 0.3), 0, 0)
        return given

    def badge(self, colour: str) -> QColor:
        """Pale enough to letter on."""
        return mix(self.paper, self.pigment(colour), self.strengths.badge)

    def _stain(self, colour: QColor | str, pigment: str, part: float) -> QColor:
        stained = mix(colour, pigment, part)
        if self.red:
            return QColor(stained.red(), 0, 0)
        return stained

    def _legible(self, colour: QColor) -> QColor:
        """Strengthened until it can be read on every ground."""
        grounds = (self.land, self.sea, self.paper)
        margin = LEGIBLE + 0.7  # For the grain of the paper and the shading of the shore.
        for step in range(20):
            stronger = mix(colour, self._strongest, step / 20)
            if all(contrast(stronger, ground) >= margin for ground in grounds):
                return stronger
        return self._strongest


_inks = cache(Inks)


def inks() -> Inks:
    return _inks(colours())


def clear_picture(width: float, height: float, ratio: float) -> QImage:
    """For a screen with `ratio` of its own pixels to each of Qt's."""
    image = QImage(math.ceil(width * ratio), math.ceil(height * ratio), QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(0)
    return image


def serif(pixels: float, *, bold: bool = False, italic: bool = False, spacing: float = 0) -> QFont:
    font = QFont(_SERIFS)
    font.setStyleHint(QFont.StyleHint.Serif)
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)  # Its fringes would be green and blue.
    font.setPixelSize(px(pixels))
    font.setBold(bold)
    font.setItalic(italic)
    if spacing:
        font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, spacing * px(100) / 100)
    return font
