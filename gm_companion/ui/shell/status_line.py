"""The foot of the window: passing notices, things that must be read, and whether everything is saved."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QWidget

from gm_companion.campaign.subjects import Subject
from gm_companion.features.files.commands import catch_up, save_as, take_over
from gm_companion.language.file_tasks import FileTask
from gm_companion.rules.text import counted
from gm_companion.session.computer.preferences import campaigns_folder
from gm_companion.session.session import Session
from gm_companion.storage.copies.later import CatchUpAdvice
from gm_companion.storage.disk import unused_path
from gm_companion.ui.controller import Controller, Reply
from gm_companion.ui.dialogs.file_chooser import ask_save
from gm_companion.ui.dialogs.recover import RecoverButton
from gm_companion.ui.on_demand import open_backups, open_clashes
from gm_companion.ui.widgets.basics import Elided, button, column, label, row, set_tip, set_tone
from gm_companion.ui.widgets.excerpt import Excerpt

PASSING = 20_000  # Milliseconds for which a notice stays.


def _advises_catching_up(warning: str) -> bool:
    return isinstance(warning, CatchUpAdvice)


class StatusLine(QWidget):
    moved = Signal(Path)  # The campaign carries on in another file.

    def __init__(self, controller: Controller, signs: Sequence[QWidget]) -> None:
        """`signs` stand beside the word on saving."""
        super().__init__()
        self._controller = controller
        self._path = controller.session.path
        self._noticed_at = 0
        self._warnings: list[str] = []
        self._standing = ""
        self._shown: object = None
        self._had_unsaved = False
        self.notice = Elided(role="heading")
        self.saved = label()
        self.warning = Excerpt(2)
        self.elsewhere = button("Save elsewhere…", self.ask_elsewhere, tip="Carry on in a new file, with every call")
        self.take_over = button("Take over", lambda: controller.submit(take_over.request()), tone="primary")
        self.catch_up = button(
            "Catch up", lambda: controller.submit(catch_up.request()), tip="Bring back the changes that this copy lacks"
        )
        self.choose = button("Choose…", self.show_clashes, tone="primary")
        self.recover = RecoverButton()
        self.dismiss = button("Dismiss", self._dismiss)
        self._box = QFrame()
        self._box.setProperty("role", "card")
        ways_on = self.take_over, self.elsewhere, self.catch_up, self.choose, self.recover, self.dismiss
        self._box.setLayout(row(self.warning, *ways_on, margin=4))
        self._box.hide()
        self._foot = row(self.notice, *signs, self.saved, spacing=14)
        self._foot.setStretch(0, 1)
        layout = column(self._box, self._foot, spacing=2)
        layout.setContentsMargins(8, 2, 8, 3)
        self.setLayout(layout)
        controller.noticed.connect(self.tell)
        controller.secrecy_changed.connect(lambda: self.notice.say(""))  # It may have named a secret.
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

    def keep_saying(self, text: str) -> None:
        """A warning that can't be dismissed while it is so. An empty one ends it."""
        if text != self._standing:
            self._standing = text
            self._shown = None
            self._refresh()

    def add_to_foot(self, widget: QWidget, stretch: int = 0) -> None:
        self._foot.insertWidget(self._foot.indexOf(self.saved), widget, stretch)

    def offer_recovery(self, recover: Callable[[], object]) -> None:
        self.recover.offer(recover)

    def show_backups(self) -> None:
        open_backups(self, self._controller)

    def show_clashes(self) -> None:
        open_clashes(self, self._controller)

    def ask_elsewhere(self) -> None:
        session = self._controller.session
        # Not the disk that is in trouble, if that can be helped.
        preferred = campaigns_folder() if session.trouble else session.path.parent
        folder = next(filter(Path.is_dir, [preferred, Path.home()]), Path())
        name = unused_path(folder, session.path.stem, ".toml").name

        def carry_on(path: Path) -> None:
            self._controller.submit(save_as.request(str(path)))

        dialog = ask_save(self, self._controller, "Carry on in another file", name, "Campaigns (*.toml)", carry_on)
        dialog.setDirectory(str(folder))
        dialog.selectFile(name)

    def _answer(self, reply: Reply) -> None:
        outcome = reply.outcome
        if not outcome:
            return
        if outcome.about is Subject.BACKUPS:
            self.show_backups()
        elif outcome.about is Subject.CLASHES and outcome.campaign.tables["clashes"]:
            self.show_clashes()
        elif isinstance(outcome.effect, FileTask) and outcome.effect.kind in ("catch up", "save as"):
            self._dismiss()  # What the warnings said is no longer so.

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
        if self._had_unsaved and not session.unsaved:  # The reply may still say that it isn't.
            self.tell("Every change has now been saved.")
        self._had_unsaved = bool(session.unsaved)
        clashes = len(session.campaign.tables["clashes"])
        state = session.trouble, clashes, session.unsaved, session.read_only, session.path, tuple(self._warnings)
        if state != self._shown:
            self._shown = state
            self._show_saving(session)
            self._show_warnings(session, clashes)

    def _show_saving(self, session: Session) -> None:
        self.saved.setText(_state_of_saving(session))
        set_tip(self.saved, str(session.path))
        set_tone(self.saved, "danger" if session.trouble else "good")

    def _show_warnings(self, session: Session, clashes: int) -> None:
        lines = []
        if session.trouble:
            lines.append(session.trouble)
        if clashes:
            lines.append(f"{counted(clashes, 'record')} changed both in the file and in the app.")
        if self._standing:
            lines.append(self._standing)
        lines += self._latest_first()
        self.warning.say("\n".join(lines))
        tone = "danger" if session.trouble and not session.may_take_over else "warning"
        set_tone(self._box, tone)
        self._box.setVisible(bool(lines))
        self.take_over.setVisible(session.may_take_over)
        self.elsewhere.setVisible(bool(session.trouble) and not session.read_only)
        self.catch_up.setVisible(session.may_catch_up and any(map(_advises_catching_up, self._warnings)))
        self.choose.setVisible(bool(clashes))
        self.dismiss.setVisible(bool(self._warnings))


def _state_of_saving(session: Session) -> str:
    if session.unsaved:
        return f"✖ NOT SAVED: {counted(session.unsaved, 'change')}"
    if session.read_only:
        return "✖ Read only"
    if session.cannot_journal:
        return "✖ Can't save"
    if session.trouble:
        return "▲ In the journal only"
    return "✔ Saved"
