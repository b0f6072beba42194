"""A dialog that grows with the text, but keeps clear of the rail and inside the window."""

from PySide6.QtWidgets import QDialog

from gm_companion.ui.event_view import RAIL_WIDTH
from gm_companion.ui.theme import px
from gm_companion.ui.widgets import show_beside


def show_with_room(dialog: QDialog, width: int, height: int) -> None:
    if parent := dialog.parentWidget():
        window = parent.window()
        for other in window.findChildren(type(dialog)):
            if other is not dialog:
                other.close()
        beside_the_rail = window.width() - 130 - min(px(RAIL_WIDTH), window.width() // 3)
        dialog.resize(min(px(width), max(beside_the_rail, 640)), min(px(height), window.height() - 190))
    show_beside(dialog)
