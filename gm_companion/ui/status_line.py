"""The foot of the window: passing notices, things that must be read, and whether everything is saved."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QWidget

from gm_companion.rules.text import counted
from gm_companion.ui.desk import Desk
from gm_companion.ui.excerpt import Excerpt
from gm_companion.ui.widgets import Elided, button, column, label, row, set_tip, set_tone

PASSING = 20_000


class StatusLine(QWidget):
    def __init__(self, desk: Desk, save_copy: Callable[[], object]) -> None:
        super().__init__()
        self._desk = desk
        self._noticed_at = 0
        self._warnings: list[str] = []
        self.notice, self.saved, self.warning = Elided(role="heading"), label(), Excerpt(2)
        set_tip(self.saved, str(desk.session.path))
        self.dismiss, self.elsewhere = button("Dismiss", self._dismiss), button("Save a copy…", save_copy)
        self._box = QFrame()
        self._box.setProperty("role", "card")
        self._box.setLayout(row(self.warning, self.elsewhere, self.dismiss, margin=4))
        self._box.hide()
        foot = row(self.notice, self.saved)
        foot.setStretch(0, 1)
        layout = column(self._box, foot, spacing=2)
        layout.setContentsMargins(8, 2, 8, 3)
        self.setLayout(layout)
        desk.noticed.connect(self.tell)
        desk.warned.connect(self.warn)
        desk.updated.connect(self._refresh)

    def tell(self, text: str) -> None:
        self._noticed_at = self._desk.present.moment.at
        self.notice.say(f"{self._desk.present.moment.watch(self._noticed_at, seconds=True)}  {text}")

    def warn(self, text: str) -> None:
        if text not in self._warnings:
            self._warnings.append(text)
        self._refresh()

    def _dismiss(self) -> None:
        self._warnings.clear()
        self._refresh()

    def _refresh(self) -> None:
        session = self._desk.session
        if self._noticed_at and self._desk.present.moment.at - self._noticed_at > PASSING:
            self._noticed_at = 0
            self.notice.say("")
        trouble = session.trouble
        if session.unsaved:
            state = f"✖ NOT SAVED: {counted(session.unsaved, 'change')}"
        else:
            state = "✖ Read only" if session.read_only else "▲ In the journal only" if trouble else "✔ Saved"
        self.saved.setText(state)
        set_tone(self.saved, "danger" if trouble else "good")
        set_tone(self._box, "danger" if trouble else "warning")
        self.warning.say("\n".join(filter(None, [trouble, *reversed(self._warnings)])))
        self._box.setVisible(bool(trouble or self._warnings))
        self.elsewhere.setVisible(bool(trouble))
        self.dismiss.setVisible(bool(self._warnings))
