"""Choosing between the app's version of a record and the one typed into the file."""

from PySide6.QtWidgets import QDialog, QWidget

from gm_companion.features.files.differences import clash_differences, clashes_of
from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.comparison import Comparison
from gm_companion.ui.dialogs.room import show_with_room
from gm_companion.ui.widgets.basics import button, column, label
from gm_companion.ui.widgets.excerpt import Excerpt
from gm_companion.ui.widgets.flow import flow


class ClashesDialog(QDialog):
    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent)
        self.setWindowTitle("Changed in both")
        self._controller, self._number = controller, 1
        self._shown: object = None
        self.heading = label(role="heading", wrap=True)
        self.versions = Comparison("The two versions", "In the app", "In the file")
        self.message = Excerpt(2)
        self.app = button("Keep the app's", lambda: self._keep(f"app {self._number}"))
        self.file = button("Keep the file's", lambda: self._keep(f"file {self._number}"))
        self._for_several = (
            button("Skip", self._skip),
            button("All the app's", lambda: self._keep("app all")),
            button("All the file's", lambda: self._keep("file all")),
        )
        about = label(
            "The app's version is in force until you choose. Undo takes a choice back.", tone="muted", wrap=True
        )
        buttons = flow(self.app, self.file, *self._for_several, button("Close", self.close))
        layout = column(self.heading, about, self.versions, self.message, buttons, margin=10)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        controller.updated.connect(self._refresh)
        self._refresh()
        show_with_room(self, 780, 380)
        self.versions.table.setFocus()

    def _refresh(self) -> None:
        present = self._controller.present
        if (shown := (present.campaign.tables["clashes"], self._number)) == self._shown:
            return
        clashes = clashes_of(present.campaign)
        self._shown, self._number = shown, self._number if self._number <= len(clashes) else 1
        title = f"Changed both in the app and in the file: {self._number} of {len(clashes)}"
        self.heading.setText(title if clashes else "Nothing is left to choose.")
        rows = clash_differences(present, clashes[self._number - 1]) if clashes else []
        self.versions.compare(rows, "The file and the app agree.")
        for each in (self.app, self.file):
            each.setEnabled(bool(clashes))
        for each in self._for_several:
            each.setVisible(len(clashes) > 1)

    def _skip(self) -> None:
        self._number += 1
        self._refresh()

    def _keep(self, words: str) -> None:
        reply = self._controller.run(f"keep {words}")
        self.message.say(reply.message, "good" if reply.state == "done" else "danger")
        if not self._controller.present.campaign.tables["clashes"]:
            self.close()
