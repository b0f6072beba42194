"""Small building blocks that every tab uses. They show users' text as text, never as markup."""

import html
from collections.abc import Callable

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QFocusEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QDialog,
    QFileDialog,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from gm_companion.ui.theme.style import px, rail_width
from gm_companion.ui.widgets.file_dialog import dress
from gm_companion.ui.widgets.keyboard import StrayCalls, after_a_click, to_the_bar

STRETCH = None
MARGIN = 6  # Around every tab.
_TITLE_BAR = 30
Item = QWidget | QLayout | None


def label(text: str = "", *, role: str = "", tone: str = "", wrap: bool = False) -> QLabel:
    """`role` is heading or title; `tone` is muted, good, warning or danger."""
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setWordWrap(wrap)
    widget.setProperty("role", role)
    widget.setProperty("tone", tone)
    return widget


class _Button(QPushButton):
    def focusNextPrevChild(self, forward: bool) -> bool:
        """Qt calls this when a button with the keyboard is disabled or hidden. Its neighbour mustn't get the next
        press, which was meant for this one."""
        if self.isEnabled() and self.isVisible():
            return super().focusNextPrevChild(forward)
        self.window().setFocus()
        to_the_bar(self)
        return True

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Of a row of choices, the keyboard lands on the one that is down."""
        super().focusInEvent(event)
        group = self.group()
        down = group.checkedButton() if group else None
        if down and down is not self and down.isVisible():
            down.setFocus()


def button(text: str, clicked: Callable[[], object], *, tip: str = "", tone: str = "") -> QPushButton:
    """`tone` is primary or danger."""
    widget = _Button(literal(text))
    widget.setProperty("tone", tone)
    widget.setAutoDefault(True)  # Enter presses it, as Space does.
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.pressed.connect(lambda: after_a_click(widget))
    set_tip(widget, tip)
    widget.clicked.connect(lambda: clicked())
    return widget


def by_keys(widget: QWidget, keys: str) -> None:
    """Mark a control that has a shortcut. Tab passes it by, since these keys do its job more quickly."""
    widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    widget.setProperty("keys", keys)
    widget.setAccessibleDescription(f"By keyboard: {keys}")


def compact(widget: QPushButton) -> QPushButton:
    """For a row of many short buttons: it may shrink to little more than its text."""
    widget.setMinimumHeight(widget.fontMetrics().height() + 10)  # To ask it would style it anew at each move.
    widget.setProperty("role", "compact")
    widget.setMinimumWidth(max(px(24), widget.fontMetrics().horizontalAdvance(widget.text()) + 10))
    return widget


def keep_its_room(widget: QWidget) -> None:
    """For a control that comes and goes, so that no neighbour slides under the pointer in its place."""
    policy = widget.sizePolicy()
    policy.setRetainSizeWhenHidden(True)
    widget.setSizePolicy(policy)


def literal(text: str) -> str:
    """For buttons and menus, where a lone & would mark a shortcut."""
    return text.replace("&", "&&")


def as_tip(text: str) -> str:
    """Tooltips guess at markup, so say that it is markup and escape it."""
    if text:
        return f"<p style='white-space: pre-wrap'>{html.escape(text)}</p>"
    return ""


def set_tip(widget: QWidget, text: str) -> None:
    tip = as_tip(text)
    if tip != widget.toolTip():
        widget.setToolTip(tip)


def set_tone(widget: QWidget, tone: str) -> None:
    if widget.property("tone") != tone:
        widget.setProperty("tone", tone)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def add_items(layout: QBoxLayout, items: tuple[Item, ...], margin: int, spacing: int) -> None:
    """`STRETCH` among the items is a gap that takes whatever room is spare."""
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:  # Text that gives way asks for no room, so across a row it has to be given what is left.
            gives_way = item.sizePolicy().horizontalPolicy() == QSizePolicy.Policy.Ignored
            stretch = 1 if gives_way and isinstance(layout, QHBoxLayout) else 0
            layout.addWidget(item, stretch)


def row(*items: Item, margin: int = 0, spacing: int = 6) -> QHBoxLayout:
    layout = QHBoxLayout()
    add_items(layout, items, margin, spacing)
    return layout


def column(*items: Item, margin: int = 0, spacing: int = 6) -> QVBoxLayout:
    layout = QVBoxLayout()
    add_items(layout, items, margin, spacing)
    return layout


def card(layout: QLayout) -> QFrame:
    frame = QFrame()
    frame.setProperty("role", "card")
    frame.setLayout(layout)
    return frame


def tab_widget(name: str, role: str = "") -> QTabWidget:
    """With the role `page`, its tabs look like any others within a tab."""
    tabs = QTabWidget()
    tabs.setFocusProxy(None)  # type: ignore[arg-type]  # Or Tab comes round to its bar again, and never gets further.
    tabs.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    tabs.tabBar().setAccessibleName(name)
    tabs.tabBar().setProperty("role", role)
    return tabs


def show_beside(dialog: QDialog) -> None:
    """Never modal, and clear of the clock, the command bar and the rail: play goes on while it is open."""
    dialog.setModal(False)
    StrayCalls(dialog)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if isinstance(dialog, QFileDialog):
        dress(dialog)
    if parent := dialog.parentWidget():
        _place_within(dialog, parent.window().geometry())
    dialog.show()
    dialog.activateWindow()


def _place_within(dialog: QDialog, window: QRect) -> None:
    top = 130 + px(40)  # Below the clock, the command bar and the alarms.
    room = QSize(window.width() - rail_width(window.width()) - 2 * MARGIN, window.height() - top - _TITLE_BAR)
    has_a_size = dialog.testAttribute(Qt.WidgetAttribute.WA_Resized)
    wanted = dialog.size() if has_a_size else dialog.sizeHint()
    size = wanted.boundedTo(room).expandedTo(dialog.minimumSizeHint()).expandedTo(dialog.minimumSize())
    dialog.resize(size)
    spare = room - size
    left = max(0, min(120, spare.width()))
    overflow = max(0, -spare.height())
    dialog.move(window.topLeft() + QPoint(left, max(0, top - overflow)))


class StillLabel(QLabel):
    """Plain text in a space that doesn't depend on it. An ordinary label lays the window out afresh at each change."""

    def __init__(self) -> None:
        super().__init__(" ")
        self._text = ""
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self.setAccessibleDescription(text)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawText(self.contentsRect(), self.alignment() | Qt.TextFlag.TextWordWrap, self._text)


class Elided(StillLabel):
    """One line that gives way to its neighbours, however long a name is."""

    _whole = ""

    def __init__(self, role: str = "") -> None:
        super().__init__()
        self.setProperty("role", role)

    def say(self, text: str) -> None:
        if text != self._whole:
            self._whole = text
            self._fit()

    def _fit(self) -> None:
        self.setText(self.fontMetrics().elidedText(self._whole, Qt.TextElideMode.ElideRight, self.width()))
        set_tip(self, "" if self.text() == self._whole else self._whole)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange and self._whole:
            self._fit()


def scrolling(widget: QWidget) -> QScrollArea:
    """A scroll area for a panel that fits at 1366x768, so that a smaller window loses nothing."""
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    # It never makes its page scroll too.
    policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
    policy.setVerticalStretch(1)
    area.setSizePolicy(policy)
    area.setWidget(widget)
    widget.setAutoFillBackground(False)
    area.viewport().setAutoFillBackground(False)
    return area
