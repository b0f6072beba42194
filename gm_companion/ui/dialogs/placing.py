"""What the import and print dialogs share."""

from PySide6.QtWidgets import QDialog, QWidget

from gm_companion.ui.controller import Controller
from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import label, row, show_beside


def titled(title: str, control: QWidget) -> QWidget:
    """One piece, so that a flowing row never parts them."""
    pair = QWidget()
    pair.setLayout(row(label(title), control))
    return pair


def fit_beside(dialog: QDialog, controller: Controller, width: int, height: int) -> None:
    """As large as at 100% text, scaled; but never over the rail, nor left open once its campaign has gone."""
    controller.destroyed.connect(dialog.deleteLater)
    dialog.resize(px(width), px(height))
    show_beside(dialog)
