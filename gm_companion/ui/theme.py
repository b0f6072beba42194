"""Colours and fonts. A label or button takes its meaning from a `tone` or `role` property, never from a colour."""

from typing import NamedTuple

from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication


class Colours(NamedTuple):
    window: str
    base: str
    raised: str
    line: str
    text: str
    muted: str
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
    accent="#8fbbee",
    selected="#26384f",
    danger="#ff8f88",
    danger_wash="#431616",
    warning="#f0c060",
    warning_wash="#382b0c",
    good="#86d39b",
)

_STYLE = """
QLabel[role="heading"] {{ font-weight: bold; color: {muted}; }}
QLabel[role="title"] {{ font-weight: bold; font-size: 19px; }}
QLabel[tone="muted"] {{ color: {muted}; }}
QLabel[tone="danger"] {{ color: {danger}; }}
QLabel[tone="warning"] {{ color: {warning}; }}
QLabel[tone="good"] {{ color: {good}; }}
QPushButton {{ background: {raised}; border: 1px solid {line}; border-radius: 4px; padding: 4px 8px; }}
QPushButton:hover {{ background: {selected}; }}
QPushButton:checked, QPushButton:pressed, QPushButton[tone="primary"] {{ background: {accent}; color: {base}; }}
QPushButton[tone="danger"] {{ background: {danger}; color: {base}; font-weight: bold; }}
QPushButton:focus {{ border: 2px solid {text}; padding: 3px 7px; }}
QPushButton:disabled {{ background: {window}; color: {line}; }}
QLineEdit {{ padding: 2px; }}
QTabBar::tab {{ padding: 5px 14px; }}
QTabBar::tab:selected {{ color: {accent}; }}
QFrame[role="card"] {{ background: {base}; border: 1px solid {line}; border-radius: 4px; }}
QFrame[role="card"][tone="danger"] {{ background: {danger_wash}; border: 2px solid {danger}; }}
QFrame[role="card"][tone="warning"] {{ background: {warning_wash}; border: 2px solid {warning}; }}
QToolTip {{ background: {base}; color: {text}; border: 1px solid {line}; }}
"""


def colours() -> Colours:
    """The theme in use, for widgets that paint themselves or write rich text."""
    return NIGHT if QApplication.palette().window().color().lightness() < 128 else DAY


def digits(pixels: int, bold: bool = True) -> QFont:
    """Fixed-width figures, so that a countdown doesn't jitter."""
    font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
    font.setStyleHint(QFont.StyleHint.Monospace)
    font.setPixelSize(pixels)
    font.setBold(bold)
    return font


def apply_theme(app: QApplication, theme: Colours) -> None:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.raised), QColor(theme.window))
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText, role.HighlightedText), theme.text),
        ((role.Base,), theme.base),
        ((role.AlternateBase, role.Button), theme.raised),
        ((role.Highlight,), theme.selected),
        ((role.Link, role.LinkVisited), theme.accent),
        ((role.PlaceholderText,), theme.muted),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.line))
    font = app.font()
    font.setPixelSize(13)
    app.setStyleSheet("")
    app.setStyle("Fusion")
    app.setFont(font)
    app.setPalette(palette)
    app.setStyleSheet(_STYLE.format(**theme._asdict()))
