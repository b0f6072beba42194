"""The backups, and what restoring each would change."""

from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QDialog, QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.work import Work
from gm_companion.features.chronicle.commands import undo
from gm_companion.features.files import commands
from gm_companion.features.files.differences import Difference
from gm_companion.language.request import Request
from gm_companion.rules.refusal import Refusal
from gm_companion.storage.backups import Backup
from gm_companion.ui.controller import Controller, Reply
from gm_companion.ui.dialogs.comparison import Comparison
from gm_companion.ui.dialogs.room import show_with_room
from gm_companion.ui.widgets.basics import button, column, label
from gm_companion.ui.widgets.excerpt import Excerpt
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import tick_box
from gm_companion.ui.widgets.slices import Slices
from gm_companion.ui.widgets.table import Rows

SETTLE = 150  # Milliseconds: neither a call nor a held arrow key waits for a comparison.
_TONES = {"done": "good", "told": ""}


class BackupsDialog(QDialog):
    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent)
        self.setWindowTitle("Backups")
        self._controller = controller
        self._backups: dict[int, Backup] = {}
        self._compared_number: int | None = None
        self._compared_with: Campaign | None = None
        empty = "None yet. They are taken at opening, during play and before anything sweeping."
        self.table = Rows("Backups", {"No.": 56, "Taken": 170, "Why": 0}, self._cells, empty)
        self.changes = Comparison("What would change", "Now", "Once restored")
        self.meanwhile = label(tone="warning", wrap=True)
        self.as_halt = tick_box("Treat the time since as a halt", "Countdowns carry on from where the backup has them")
        self.as_halt.toggled.connect(self.compare)
        self.message = Excerpt(2)
        self.message.hide()
        self.restore = button("Restore it", self._restore, tone="primary", tip="Undo takes a restore back")
        self.undo = button("Undo the restore", lambda: self._submit(undo.request()))
        self.catch_up = button("Catch up", self._catch_up, tip="Bring back what this copy lacks")
        now = button("Back up now", lambda: self._submit(commands.backup.request()))
        buttons = flow(self.restore, self.undo, self.catch_up, now, button("Close", self.close))
        heading = label("What restoring it would change", role="heading")
        layout = column(
            self.table, heading, self.changes, self.meanwhile, self.as_halt, self.message, buttons, margin=10
        )
        layout.setStretch(0, 3)
        layout.setStretch(2, 5)
        self.setLayout(layout)
        self._slices = Slices(self)
        self._asked: Request | None = None  # A request that has yet to be answered.
        self._settle = QTimer(self, singleShot=True, interval=SETTLE)
        self._settle.timeout.connect(self.compare)
        self.table.picked.connect(self._refresh)
        controller.updated.connect(self._refresh)
        controller.replied.connect(self._hear)
        self._refresh()
        self.compare()
        show_with_room(self, 860, 540)
        self.table.setFocus()

    def _cells(self, number: int) -> list[Cell]:
        backup = self._backups[number]
        return [Cell(str(number), digits=True), Cell(backup.when), Cell(backup.reason.capitalize())]

    def _refresh(self) -> None:
        session = self._controller.session
        found = {backup.number: backup for backup in session.backups()}
        self._backups |= found
        self.table.show_rows(list(found))
        if self.table.key is None and found:
            self.table.pick(next(iter(found)))
        latest = session.history.undoable[-1:]
        self.undo.setVisible(any(line.command == commands.restore_backup.name for line in latest))
        self.catch_up.setVisible(session.may_catch_up)
        if self._compared_number != self.table.key or self._compared_with is not session.campaign:
            self.restore.setEnabled(False)  # Until what it would do is on show.
            self._slices.stop()
            self._settle.start()

    def compare(self) -> None:
        """Show what restoring the selected backup would change."""
        self._settle.stop()
        session = self._controller.session
        number = self.table.key
        self._compared_number = number
        self._compared_with = session.campaign
        if number is None:
            self._slices.stop()
            self._show_comparison("", {})
            return
        self._slices.run(self._comparing(commands.preview_backup.request(number, self.as_halt.isChecked())))
        if self._slices.busy:
            self.restore.setEnabled(False)
            self.changes.compare([], "Comparing…")

    def _comparing(self, request: Request) -> Work[None]:
        try:
            outcome = yield from self._controller.session.looking_up(request)
        except Refusal as refusal:
            self._show_comparison(refusal.message, {})
        else:
            self._show_comparison(outcome.message, outcome.data or {})

    def _show_comparison(self, if_no_rows: str, preview: dict[str, Any]) -> None:
        rows = [Difference(row["what"], row["now"], row["restored"]) for row in preview.get("changes", ())]
        meanwhile = preview.get("meanwhile", "")
        self.changes.compare(rows, if_no_rows)
        self.restore.setEnabled(bool(preview.get("records")))
        self.meanwhile.setText(meanwhile)
        self.meanwhile.setVisible(bool(meanwhile))
        self.as_halt.setVisible(bool(meanwhile) or self.as_halt.isChecked())

    def _restore(self) -> None:
        if self.table.key is not None:
            self._submit(commands.restore_backup.request(self.table.key, self.as_halt.isChecked()))

    def _catch_up(self) -> None:
        self._submit(commands.catch_up.request())

    def _submit(self, request: Request) -> None:
        self._say(self._controller.submit(request))
        self.table.setFocus()

    def _hear(self, reply: Reply) -> None:
        if reply.request == self._asked:
            self._say(reply)

    def _say(self, reply: Reply) -> None:
        self._asked = reply.request if reply.is_waiting else None
        tone = "" if reply.is_waiting else _TONES.get(reply.state, "danger")
        self.message.show()
        self.message.say(reply.message.partition("\n")[0], tone)
