"""What opens beside a control for a moment: a menu, or the reason why the control's request was refused."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QAction, QMouseEvent
from PySide6.QtWidgets import QFrame, QMenu, QWidget

from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import MARGIN, column, label, literal
from gm_companion.ui.widgets.keyboard import ANY_TYPING, PopupCalls

LONGEST_REFUSAL = 240  # Letters. The whole of it is under the bar.


def on_screen(widget: QWidget) -> QRect:
    return QRect(widget.mapToGlobal(QPoint()), widget.size())


class Menu(QMenu):
    """A menu that is made when it is wanted. Typing shuts it and goes to the bar, so a call never picks an item."""

    def __init__(self, parent: QWidget, title: str = "") -> None:
        super().__init__(literal(title), parent)
        PopupCalls(self, ANY_TYPING)

    def add(self, text: str, do: Callable[[], object]) -> QAction:
        action = self.addAction(literal(text))
        action.triggered.connect(lambda: do())
        return action

    def caption(self, text: str) -> None:
        self.addAction(literal(text)).setEnabled(False)

    def branch(self, title: str) -> "Menu":
        menu = Menu(self, title)
        self.addMenu(menu)
        return menu

    def open_under(self, place: QRect) -> None:
        """It keeps within its parent's right edge, beyond which is the rail."""
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        room = on_screen(self.parentWidget() or self)
        left = min(place.left(), room.right() - self.sizeHint().width())
        self.popup(QPoint(left, place.bottom() + 2))


class RefusalNote(QFrame):
    """Lies over its parent, next to the control that was refused. A click puts it away."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._page = parent
        self.setProperty("role", "card")
        self.setProperty("tone", "danger")
        self.words = label(wrap=True)
        self.setLayout(column(self.words, margin=6))
        self.hide()

    def say(self, text: str, place: QRect) -> None:
        """Under a place on the screen, or over it if there is no room."""
        if len(text) > LONGEST_REFUSAL:
            text = f"{text[:LONGEST_REFUSAL]}…"
        self.words.setText(f"✖ {text}")
        room = self._page.rect().adjusted(MARGIN, 0, -MARGIN, 0)
        cause = QRect(self._page.mapFromGlobal(place.topLeft()), place.size())
        width = min(px(340), room.width())
        self.ensurePolished()
        height = min(self.heightForWidth(width), room.height())
        top = cause.bottom() + 4
        if top + height > room.bottom():
            top = max(0, cause.top() - height - 4)
        left = max(room.left(), min(cause.left(), room.right() - width))
        self.setGeometry(left, top, width, height)
        self.show()
        self.raise_()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.hide()
