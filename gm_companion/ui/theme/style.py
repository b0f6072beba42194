"""Colours and fonts. A label or button takes its meaning from a `tone` or `role` property, never from a colour."""

from typing import NamedTuple

from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication

from gm_companion.resources import resource_path
from gm_companion.ui.theme.style_sheet import STYLE_SHEET

BASE_TEXT = 13  # Pixels.
RAIL_WIDTH = 330


class Colours(NamedTuple):
    window: str
    base: str
    raised: str
    line: str
    text: str
    muted: str
    faint: str
    accent: str
    selected: str
    danger: str
    danger_wash: str
    warning: str
    warning_wash: str
    good: str


DAY = Colours(
    window="#f1ede4",
    base="#fffdf8",
    raised="#faf7f0",
    line="#b9b09e",
    text="#1d1a16",
    muted="#5c554a",
    faint="#6e6659",
    accent="#1f4a7a",
    selected="#d3e2f4",
    danger="#a8141b",
    danger_wash="#fbe0de",
    warning="#7a4a00",
    warning_wash="#fdeec5",
    good="#1c6131",
)
NIGHT = Colours(
    window="#1b1a19",
    base="#121110",
    raised="#2a2826",
    line="#57524a",
    text="#e9e3d6",
    muted="#aaa293",
    faint="#999184",
    accent="#8fbbee",
    selected="#26384f",
    danger="#ff8f88",
    danger_wash="#431616",
    warning="#f0c060",
    warning_wash="#382b0c",
    good="#86d39b",
)
SUNLIGHT = Colours(
    window="#ffffff",
    base="#ffffff",
    raised="#f2f2f2",
    line="#000000",
    text="#000000",
    muted="#1f1f1f",
    faint="#595959",
    accent="#002a8f",
    selected="#c4dcff",
    danger="#8f0000",
    danger_wash="#ffd6d6",
    warning="#4f2d00",
    warning_wash="#ffe97a",
    good="#00431a",
)
# Pure red can reach a contrast of only 5.25 to 1, so the shades that have to differ take a little green. None has blue.
RED_NIGHT = Colours(
    window="#0d0000",
    base="#000000",
    raised="#1a0000",
    line="#8a1400",
    text="#ff4a00",
    muted="#f53500",
    faint="#f02800",
    accent="#ff6000",
    selected="#330000",
    danger="#ff8000",
    danger_wash="#330000",
    warning="#ff6a00",
    warning_wash="#210500",
    good="#fa4000",
)
THEMES = {"light": DAY, "dark": NIGHT, "sunlight": SUNLIGHT, "red night": RED_NIGHT}
TEXT_SIZES = (100, 125, 150, 175, 200)
_BY_WINDOW_COLOUR = {QColor(theme.window).rgb(): theme for theme in THEMES.values()}


def colours() -> Colours:
    """The theme in use, for widgets that paint themselves or write rich text."""
    return _BY_WINDOW_COLOUR.get(QApplication.palette().window().color().rgb(), DAY)


def px(pixels: float) -> int:
    """A size that goes with the text: as given at 100%."""
    return round(pixels * max(QApplication.font().pixelSize(), BASE_TEXT) / BASE_TEXT)


def cramped() -> bool:
    """The text is too large for this screen to hold a tab as it is at 100%."""
    return px(100) > 100 and px(1240) > QApplication.primaryScreen().size().width()


def rail_width(window: int) -> int:
    """It grows with the text, but leaves the tabs two thirds of the window."""
    return min(px(RAIL_WIDTH), max(RAIL_WIDTH, window * 13 // 40))


def standing_out(pixels: int) -> int:
    """A size of type. One that is larger than the text keeps its lead in pixels, since room is short by then."""
    return min(px(pixels), px(BASE_TEXT) + max(0, pixels - BASE_TEXT))


def digits(pixels: int, bold: bool = True) -> QFont:
    """Fixed-width figures, so that a countdown doesn't jitter."""
    font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
    font.setStyleHint(QFont.StyleHint.Monospace)
    font.setPixelSize(standing_out(pixels))
    font.setBold(bold)
    return font


def apply_theme(app: QApplication, theme: Colours, text_size: int = 100) -> None:
    font = app.font()
    font.setPixelSize(round(BASE_TEXT * text_size / 100))
    app.setStyleSheet("")
    app.setStyle("Fusion")
    app.setFont(font)
    app.setPalette(_palette(theme))
    app.setStyleSheet(_style_sheet(theme, text_size))  # Last, since its sizes come from the font.


def _palette(theme: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.raised), QColor(theme.window))
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText, role.HighlightedText), theme.text),
        ((role.Base,), theme.base),
        ((role.AlternateBase, role.Button), theme.raised),
        ((role.Highlight,), theme.selected),
        ((role.Link, role.LinkVisited), theme.accent),
        ((role.PlaceholderText,), theme.faint),
        ((role.ToolTipBase,), theme.base),
        ((role.ToolTipText, role.BrightText), theme.text),
        ((role.Accent,), theme.accent),
        ((role.Light, role.Midlight, role.Mid, role.Dark, role.Shadow), theme.line),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.faint))
    return palette


def _style_sheet(theme: Colours, text_size: int) -> str:
    name = next(name for name, each in THEMES.items() if each is theme)
    return STYLE_SHEET.format(
        **theme._asdict(),
        glyphs=resource_path("icons", name.replace(" ", "-")).as_posix(),
        title=standing_out(19),
        box=px(12),
        arrow=px(9),
        handle=px(16),
        bar=11 + px(3),
        tab=_tab_padding(text_size),
    )


def _tab_padding(text_size: int) -> int:
    """Less with large text, so that every tab's title still fits."""
    if text_size < 150:
        return 14
    return 10 if text_size == 150 else 7
