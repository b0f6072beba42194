"""The chart's colours and type, worked out from the theme."""

import math
from functools import cache

from PySide6.QtGui import QColor, QFont, QImage

from gm_companion.ui.theme.style import Colours, colours, px

LEGIBLE = 4.5
_SERIFS = ["Palatino Linotype", "Palatino", "P052", "TeX Gyre Pagella", "Book Antiqua", "Georgia", "DejaVu Serif"]


def mix(colour: QColor | str, other: QColor | str, part: float) -> QColor:
    a, b = QColor(colour), QColor(other)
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
    parts = (colour.redF(), colour.greenF(), colour.blueF())
    red, green, blue = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


class Inks:
    def __init__(self, theme: Colours) -> None:
        text = QColor(theme.text)
        self.dark = QColor(theme.base).lightness() < 128
        self.red = self.dark and max(text.green(), text.blue()) < text.red() * 0.6  # It must spare night vision.
        self._strongest = QColor("#ff0000" if self.red else "#ffffff" if self.dark else "#000000")
        stark = not self.dark and contrast(text, QColor(theme.base)) > 19  # For sunlight.
        land, sea, paper = (0.125, 0.0, 0.06) if self.red else (0.2, 0.13, 0.09) if self.dark else (0.36, 0.4, 0.2)
        thinned = 0.55 if stark else 1
        self.land = self._stain(theme.base, "#dcb86e", land * thinned)
        self.sea = self._stain(theme.base, "#4f8496" if self.dark else "#8fb3a6", sea * thinned)
        self.paper = self._stain(theme.base, "#dcb86e", paper * thinned)
        self.ink = self._legible(self._stain(text, "#8a5420", 0 if stark else 0.22))
        self.sepia = self._legible(self._stain(text, "#b0722c", 0.62 * thinned))
        self.water = self._legible(self._stain(text, "#2f7f92", 0.62 * thinned))
        self.leaf = self._legible(self._stain(text, "#5f8f3a", 0.7 * thinned))
        self.rubric = self._legible(self._stain(theme.danger, "#a8431e", 0.25))
        self.own = self._legible(self._stain(theme.accent, theme.accent, 0))

    def pigment(self, colour: str) -> QColor:
        """By red light, a colour is only as bright or as dim."""
        given = QColor(colour)
        return QColor(round(255 * _luminance(given) ** 0.3), 0, 0) if self.red else given

    def badge(self, colour: str) -> QColor:
        """Pale enough to letter on."""
        return mix(self.paper, self.pigment(colour), 0.12 if self.red else 0.36 if self.dark else 0.5)

    def _stain(self, colour: QColor | str, pigment: str, part: float) -> QColor:
        stained = mix(colour, pigment, part)
        return QColor(stained.red(), 0, 0) if self.red else stained

    def _legible(self, colour: QColor) -> QColor:
        tries = (mix(colour, self._strongest, step / 20) for step in range(20))
        grounds = (self.land, self.sea, self.paper)
        margin = LEGIBLE + 0.7  # For the grain of the paper and the shading of the shore.
        return next((each for each in tries if min(contrast(each, g) for g in grounds) >= margin), self._strongest)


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
