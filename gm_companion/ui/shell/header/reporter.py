"""Beside the bar: whose calls these are. It stays set until it is changed, or the campaign is closed."""

from PySide6.QtWidgets import QDialog

from gm_companion.language.kinds.arguments import tidy
from gm_companion.language.request import Request
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import plain
from gm_companion.ui.controller import Controller, Reply
from gm_companion.ui.keys import Key
from gm_companion.ui.theme.style import cramped
from gm_companion.ui.widgets.basics import STRETCH, button, column, label, row, set_tip, set_tone, show_beside
from gm_companion.ui.widgets.inputs import Pick, text_box
from gm_companion.ui.widgets.keyboard import to_the_bar

_TIP = (
    f"Who is reporting ({Key.REPORTER}). "
    "Typed calls and the Field tab's buttons are theirs until you change it, unless a line "
    "ends in via and a name.\nOne referee who reports a wound twice has reported two, until you settle the doubt."
)


class ReporterChooser(Pick):
    def __init__(self, controller: Controller) -> None:
        super().__init__("Reported by", width=6 if cramped() else 11)
        self._controller = controller
        self._named_here: list[str] = []  # Some may not have reported anything yet.
        set_tip(self, _TIP)
        self.offer([(self._unset, "")])
        self.wanted.connect(self._list_referees)
        self.activated.connect(self._chosen)

    def set_reporter(self, name: str) -> None:
        """Nobody, if it is empty."""
        name = next((known for known in self._referees() if plain(known) == plain(name)), name)
        if name:
            self._named_here.append(name)
            self.show()
        self._controller.reporter = name
        self._list_referees()
        self.choose(name)
        set_tone(self, "warning" if name else "")

    def change_to(self, name: str) -> None:
        """The same, and say so under the bar."""
        self.set_reporter(name)
        whose = f"via {self._controller.reporter}" if name else "from nobody named"
        self._controller.replied.emit(Reply(Request(), f"From now on, calls are {whose}.", "told"))

    def ask(self) -> None:
        self.show()
        self.setFocus()
        self.showPopup()

    @property
    def _unset(self) -> str:
        return "via…" if cramped() else "Reported by…"

    def _referees(self) -> list[str]:
        return list(dict.fromkeys([*self._controller.session.history.referees(), *self._named_here]))

    def _list_referees(self) -> None:
        nobody = "Nobody named" if self._controller.reporter else self._unset
        referees = [(f"via {name}", name) for name in self._referees()]
        self.offer([(nobody, ""), *referees, ("Someone else…", None)])

    def _chosen(self) -> None:
        name = self.value
        to_the_bar(self)
        if name is None:
            self.choose(self._controller.reporter)
            _NameDialog(self)
        else:
            self.change_to(name)


class _NameDialog(QDialog):
    def __init__(self, chooser: ReporterChooser) -> None:
        super().__init__(chooser.window())
        self._chooser = chooser
        self.setWindowTitle("Who is reporting?")
        self.name = text_box("The referee's name")
        self.fault = label(tone="danger", wrap=True)
        confirm = button("Set", self._set, tone="primary")
        confirm.setDefault(True)
        self.setLayout(column(self.name, self.fault, row(STRETCH, button("Cancel", self.close), confirm), margin=12))
        show_beside(self)
        self.name.setFocus()

    def _set(self) -> None:
        try:
            name = tidy(self.name.text(), "A referee's name")
        except Refusal as refusal:
            self.fault.setText(refusal.message)
        else:
            self._chooser.change_to(name)
            self.close()
