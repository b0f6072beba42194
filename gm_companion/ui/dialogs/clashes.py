"""Choosing between the app's version of a record and the file's."""

from PySide6.QtWidgets import QDialog, QPushButton, QWidget

from gm_companion.campaign.tables.clashes import Clash
from gm_companion.features.files.commands import keep_apart, keep_app, keep_both, keep_file
from gm_companion.features.files.differences import choices_for, clash_differences, clashes_of
from gm_companion.language.command import Command
from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.comparison import Comparison
from gm_companion.ui.dialogs.room import show_with_room
from gm_companion.ui.widgets.basics import button, column, label
from gm_companion.ui.widgets.excerpt import Excerpt
from gm_companion.ui.widgets.flow import flow

Choice = Command[[list[Clash] | None]]


class ClashesDialog(QDialog):
    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent)
        self.setWindowTitle("Changed in both")
        self._controller = controller
        self._clashes: list[Clash] | None = None
        self._place = 0  # Of the one on show.
        self.heading = label(role="heading", wrap=True)
        self.versions = Comparison("The two versions", "In the app", "In the file")
        self.message = Excerpt(2)
        self.app = self._for_this_one("Keep the app's", keep_app)
        self.file = self._for_this_one("Keep the file's", keep_file)
        self.both = self._for_this_one("Keep both", keep_both, "Count what each laptop recorded")
        self.apart = self._for_this_one("They are two people", keep_apart, "Each keeps their own calls")
        self._for_several = (
            button("Skip", self._skip),
            button("All the app's", lambda: self._keep(keep_app, self._clashes)),
            button("All the file's", lambda: self._keep(keep_file, self._clashes)),
        )
        about = "The app's version is in force until you choose. Undo takes a choice back."
        buttons = flow(self.app, self.file, self.both, self.apart, *self._for_several, button("Close", self.close))
        layout = column(
            self.heading, label(about, tone="muted", wrap=True), self.versions, self.message, buttons, margin=10
        )
        layout.setStretch(2, 1)
        self.setLayout(layout)
        controller.updated.connect(self._refresh)
        self._refresh()
        show_with_room(self, 780, 380)
        self.versions.table.setFocus()

    def _for_this_one(self, text: str, choice: Choice, tip: str = "") -> QPushButton:
        return button(text, lambda: self._keep(choice, self._on_show()), tip=tip)

    def _on_show(self) -> list[Clash]:
        """One, or none."""
        return (self._clashes or [])[self._place : self._place + 1]

    def _refresh(self) -> None:
        clashes = clashes_of(self._controller.present.campaign)
        if clashes != self._clashes:
            self._clashes = clashes
            self._show(clashes, self._place)

    def _show(self, clashes: list[Clash], place: int) -> None:
        self._place = place if place < len(clashes) else 0
        title = "Nothing is left to choose."
        rows = []
        choices = []
        for clash in self._on_show():
            title = f"Changed both in the app and in the file: {self._place + 1} of {len(clashes)}"
            rows = clash_differences(self._controller.present, clash)
            choices = choices_for(clash)
        self.heading.setText(title)
        self.versions.compare(rows, "The file and the app agree.")
        self.app.setEnabled("app" in choices)
        self.file.setEnabled("file" in choices)
        self.both.setVisible("both" in choices)
        what_both_means = "They are one person" if "apart" in choices else "It happened twice"
        self.both.setText(what_both_means)
        self.apart.setVisible("apart" in choices)
        for each in self._for_several:
            each.setVisible(len(clashes) > 1)

    def _skip(self) -> None:
        self._show(self._clashes or [], self._place + 1)

    def _keep(self, choice: Choice, clashes: list[Clash] | None) -> None:
        reply = self._controller.submit(choice.request(clashes))
        tone = "good" if reply.state == "done" else "danger"
        self.message.say(reply.message, tone)
        if not self._controller.present.campaign.tables["clashes"]:
            self.close()
