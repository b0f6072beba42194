"""The foot of the window: passing notices, things that must be read, and whether everything is saved."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QWidget

from gm_companion.rules.text import counted
from gm_companion.session.preferences import campaigns_folder
from gm_companion.storage.copies.later import CatchUpAdvice
from gm_companion.storage.disk import unused_path
from gm_companion.ui.controller import Controller, Reply
from gm_companion.ui.dialogs.recover import RecoverButton
from gm_companion.ui.widgets.basics import Elided, button, column, label, row, set_tip, set_tone
from gm_companion.ui.widgets.excerpt import Excerpt

PASSING = 20_000


def _advises_catching_up(warning: str) -> bool:
    return isinstance(warning, CatchUpAdvice)


class StatusLine(QWidget):
    moved = Signal(Path)  # The campaign carries on in another file.

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller, self._path = controller, controller.session.path
        self._noticed_at = 0
        self._warnings: list[str] = []
        self._shown: object = None
        self._had_unsaved = False
        self.notice, self.saved, self.warning = Elided(role="heading"), label(), Excerpt(2)
        self.elsewhere = button("Save elsewhere…", self.ask_elsewhere, tip="Carry on in a new file, with every call")
        self.take_over = button("Take over", lambda: controller.run("take over"), tone="primary")
        self.catch_up = button(
            "Catch up", lambda: controller.run("catch up"), tip="Bring back the changes that this copy lacks"
        )
        self.choose = button("Choose…", self.show_clashes, tone="primary")
        self.recover = RecoverButton()
        self.dismiss = button("Dismiss", self._dismiss)
        self._box = QFrame()
        self._box.setProperty("role", "card")
        ways_on = self.take_over, self.elsewhere, self.catch_up, self.choose, self.recover, self.dismiss
        self._box.setLayout(row(self.warning, *ways_on, margin=4))
        self._box.hide()
        foot = row(self.notice, self.saved)
        foot.setStretch(0, 1)
        layout = column(self._box, foot, spacing=2)
        layout.setContentsMargins(8, 2, 8, 3)
        self.setLayout(layout)
        controller.noticed.connect(self.tell)
        controller.warned.connect(self.warn)
        controller.updated.connect(self._refresh)
        controller.replied.connect(self._answer)

    def tell(self, text: str) -> None:
        self._noticed_at = self._controller.present.moment.at
        self.notice.say(f"{self._controller.present.moment.watch(self._noticed_at, seconds=True)}  {text}")

    def warn(self, text: str) -> None:
        if text not in self._warnings:
            self._warnings.append(text)
        self._refresh()

    def offer_recovery(self, recover: Callable[[], object]) -> None:
        self.recover.offer(recover)

    def show_backups(self) -> None:
        from gm_companion.ui.dialogs.backups import BackupsDialog

        BackupsDialog(self, self._controller)

    def show_clashes(self) -> None:
        from gm_companion.ui.dialogs.clashes import ClashesDialog

        ClashesDialog(self, self._controller)

    def ask_elsewhere(self) -> None:
        from gm_companion.ui.dialogs.file_chooser import ask_save

        session = self._controller.session
        # Not the disk that is in trouble, if that can be helped.
        places = [campaigns_folder(), Path.home()] if session.trouble else [session.path.parent, Path.home()]
        folder = next((each for each in places if each.is_dir()), Path())
        name = unused_path(folder, session.path.stem, ".toml").name
        dialog = ask_save(self, self._controller, "Carry on in another file", name, "Campaigns (*.toml)", "save as")
        dialog.setDirectory(str(folder))
        dialog.selectFile(name)

    def _answer(self, reply: Reply) -> None:
        command = reply.outcome.command if reply.outcome else ""
        if command == "show backups":
            self.show_backups()
        elif command == "show clashes" and self._controller.present.campaign.tables["clashes"]:
            self.show_clashes()
        elif command in ("catch up", "save as"):  # What they said is no longer so.
            self._dismiss()

    def _latest_first(self) -> list[str]:
        """But the one that a button answers comes before them all."""
        return sorted(self._warnings, key=_advises_catching_up)[::-1]

    def _dismiss(self) -> None:
        self._warnings.clear()
        self.recover.hide()
        self._refresh()

    def _refresh(self) -> None:
        session = self._controller.session
        if self._noticed_at and self._controller.present.moment.at - self._noticed_at > PASSING:
            self._noticed_at = 0
            self.notice.say("")
        if session.path != self._path:
            self._path = session.path
            self.moved.emit(session.path)
        trouble, clashes, free = session.trouble, len(session.campaign.tables["clashes"]), session.may_take_over
        shown = trouble, clashes, session.unsaved, session.read_only, session.path, tuple(self._warnings)
        if shown == self._shown:
            return
        if self._had_unsaved and not session.unsaved:  # The reply may still say that it isn't.
            self.tell("Every change has now been saved.")
        self._shown, self._had_unsaved = shown, bool(session.unsaved)
        if session.unsaved:
            state = f"✖ NOT SAVED: {counted(session.unsaved, 'change')}"
        elif session.read_only:
            state = "✖ Read only"
        else:
            state = "✖ Can't save" if session.cannot_journal else "▲ In the journal only" if trouble else "✔ Saved"
        self.saved.setText(state)
        set_tip(self.saved, str(session.path))
        set_tone(self.saved, "danger" if trouble else "good")
        set_tone(self._box, "danger" if trouble and not free else "warning")
        choice = f"{counted(clashes, 'record')} changed both in the file and in the app." if clashes else ""
        self.warning.say("\n".join(filter(None, [trouble, choice, *self._latest_first()])))
        self._box.setVisible(bool(trouble or clashes or self._warnings))
        self.take_over.setVisible(free)
        self.elsewhere.setVisible(bool(trouble) and not session.read_only)
        self.catch_up.setVisible(session.may_catch_up and any(map(_advises_catching_up, self._warnings)))
        self.choose.setVisible(bool(clashes))
        self.dismiss.setVisible(bool(self._warnings))
