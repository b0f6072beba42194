"""A dialog that grows with the text, but keeps clear of the rail and inside the window."""

from PySide6.QtWidgets import QDialog

from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import show_beside


def show_with_room(dialog: QDialog, width: int, height: int) -> None:
    if parent := dialog.parentWidget():
        window = parent.window()
        for other in window.findChildren(type(dialog)):
            if other is not dialog:
                other.close()
    dialog.resize(px(width), px(height))
    show_beside(dialog)
