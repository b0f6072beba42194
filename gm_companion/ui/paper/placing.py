"""What the import and print dialogs share."""

from PySide6.QtCore import QPoint, QSize
from PySide6.QtWidgets import QDialog, QWidget

from gm_companion.ui.desk import Desk
from gm_companion.ui.rail import Rail
from gm_companion.ui.theme import px
from gm_companion.ui.widgets import label, row, show_beside


def titled(title: str, control: QWidget) -> QWidget:
    """One piece, so that a flowing row never parts them."""
    pair = QWidget()
    pair.setLayout(row(label(title), control))
    return pair


def fit_beside(dialog: QDialog, desk: Desk, width: int, height: int) -> None:
    """As large as at 100% text, scaled; but never over the rail, nor left open once its campaign has gone."""
    desk.destroyed.connect(dialog.deleteLater)
    main = (dialog.parentWidget() or dialog).window()
    window, rail = main.geometry(), main.findChild(Rail)
    room = (rail.mapTo(main, QPoint()).x() if rail else window.width()) - 6
    dialog.resize(QSize(px(width), px(height)).boundedTo(QSize(room, window.height() - 200)))
    show_beside(dialog)
    dialog.move(min(dialog.x(), window.left() + max(0, room - dialog.width())), dialog.y())
