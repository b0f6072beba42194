"""Colours and fonts. A label or button takes its meaning from a `tone` or `role` property, never from a colour."""

from typing import NamedTuple

from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication

BASE_TEXT = 13  # Pixels.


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
    faint="#7d7567",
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
    faint="#857e72",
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
QPushButton[role="compact"], QPushButton[role="compact"]:focus {{ padding: 2px; }}
QPushButton:disabled {{ background: {window}; color: {faint}; border: 1px dashed {line}; }}
QLineEdit, QTableView, QListView, QTreeView, QTextBrowser, QPlainTextEdit {{ border: 1px solid {line}; }}
QTableView:focus, QPlainTextEdit:focus {{ border: 1px solid {accent}; background: {raised}; }}
QLineEdit {{ padding: 2px; border-radius: 3px; background: {base}; }}
QLineEdit:focus {{ border: 2px solid {accent}; padding: 1px; }}
QComboBox QLineEdit, QComboBox QLineEdit:focus,
QSpinBox QLineEdit, QSpinBox QLineEdit:focus {{ border: none; padding: 0; }}
QCheckBox::indicator {{ width: 12px; height: 12px; border: 1px solid {muted}; background: {base}; }}
QCheckBox::indicator:checked {{ background: {accent}; border: 1px solid {text}; }}
QCheckBox::indicator:disabled {{ border: 1px dashed {line}; }}
QCheckBox:focus {{ background: {selected}; }}
QTabWidget::pane {{ border: 1px solid {line}; top: -1px; }}
QTabBar::tab {{ padding: 5px 14px; border: 1px solid transparent; border-top-width: 3px; }}
QTabBar::tab:hover, QTabBar::tab:focus {{ background: {selected}; }}
QTabBar::tab:selected {{ color: {accent}; border-color: {line}; border-top-color: {accent}; }}
QFrame[role="card"] {{ background: {base}; border: 1px solid {line}; border-radius: 4px; }}
QFrame[role="card"][tone="danger"] {{ background: {danger_wash}; border: 2px solid {danger}; }}
QFrame[role="card"][tone="warning"] {{ background: {warning_wash}; border: 2px solid {warning}; }}
QToolTip {{ background: {base}; color: {text}; border: 1px solid {line}; }}
"""


def colours() -> Colours:
    """The theme in use, for widgets that paint themselves or write rich text."""
    return NIGHT if QApplication.palette().window().color().lightness() < 128 else DAY


def px(pixels: float) -> int:
    """A size that goes with the text: as given at 100%."""
    return round(pixels * max(QApplication.font().pixelSize(), BASE_TEXT) / BASE_TEXT)


def digits(pixels: int, bold: bool = True) -> QFont:
    """Fixed-width figures, so that a countdown doesn't jitter."""
    font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
    font.setStyleHint(QFont.StyleHint.Monospace)
    font.setPixelSize(px(pixels))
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
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.faint))
    font = app.font()
    font.setPixelSize(BASE_TEXT)
    app.setStyleSheet("")
    app.setStyle("Fusion")
    app.setFont(font)
    app.setPalette(palette)
    app.setStyleSheet(_STYLE.format(**theme._asdict()))
