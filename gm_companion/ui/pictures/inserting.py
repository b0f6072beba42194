"""Putting a picture into Markdown that is being written."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QPushButton

from gm_companion.campaign.tables.pictures import Picture
from gm_companion.features.pictures.commands import add_picture
from gm_companion.ui.controller import Controller
from gm_companion.ui.pictures.adding import Arrival, FileDrops, ask_picture, offer_pictures
from gm_companion.ui.widgets.basics import button
from gm_companion.ui.widgets.popups import Menu, on_screen


class PictureInserter(QObject):
    """For one text box. A file that is dropped on it becomes a picture at the cursor."""

    def __init__(self, controller: Controller, box: QPlainTextEdit) -> None:
        super().__init__(box)
        self._controller = controller
        self._box = box
        FileDrops(box.viewport(), self._add)

    def open_menu(self, under: QPushButton) -> None:
        menu = Menu(self._box)
        menu.add("From a file…", lambda: ask_picture(self._box, self._controller, self._add))
        menu.addSeparator()
        offer_pictures(menu, self._controller, self._insert)
        menu.open_under(on_screen(under))

    def _add(self, file: Path) -> None:
        text = self._box.toPlainText()

        def arrived(picture: Picture) -> None:
            if self._box.isVisible() and self._box.toPlainText() == text:
                self._insert(picture)
            else:  # The box may hold another page by now.
                self._controller.noticed.emit(f"To put {picture.name} in the text, choose it under Picture.")

        Arrival(self, self._controller, add_picture.request(str(file)), arrived)

    def _insert(self, picture: Picture) -> None:
        """On a line of its own, with the cursor at its caption. It stays in the paragraph, and so in a secret."""
        cursor = self._box.textCursor()
        cursor.clearSelection()
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock)
        if cursor.block().text():
            cursor.insertText("\n")
        cursor.insertText("![")
        caption = cursor.position()
        cursor.insertText(f"]({picture.id})")
        cursor.setPosition(caption)
        self._box.setTextCursor(cursor)
        self._box.activateWindow()
        self._box.setFocus()


def picture_button(inserter: Callable[[], PictureInserter]) -> QPushButton:
    """`inserter` gives that of the box which is being written in."""
    tip = "Put a picture in the text. You can drop a file on the text too."
    made: QPushButton = button("Picture", lambda: inserter().open_menu(made), tip=tip)
    return made
