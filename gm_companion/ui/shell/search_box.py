"""Ctrl+K: a search box over the open tab. The clock, the bar and the rail stay in sight, and play goes on."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame, QLineEdit, QWidget

from gm_companion.features.reference.finder import Result, finder
from gm_companion.language.command import COMMANDS, Command
from gm_companion.ui.controller import Controller
from gm_companion.ui.keys import Key
from gm_companion.ui.shell.command_bar import CommandBar
from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import Elided, button, by_keys, column, row
from gm_companion.ui.widgets.choice_list import LIST_KEYS, Choice, ChoiceList
from gm_companion.ui.widgets.slices import Slices

_INVITATION = "Type a few letters of a place, a person, a picture, a rule, a note or a command."
_KEYS = "↑ ↓ choose · Enter goes there · Esc closes"
_ONLY_PUBLIC = "Hide secrets is ticked, on the World tab"
# Where each group is shown, and what that tab is asked.
_SHOWN_ON = {
    "world": ("World", "entry:{}"),
    "rules": ("World", "entry:{}"),
    "house rule": ("House rules", "{}"),
    "catalogue": ("Cast", "{}"),
    "picture": ("World", "picture:{}"),
    "cue": ("Plot", "{}"),
    "note": ("Chronicle", "entry {}"),
}


class SearchBox(QFrame):
    sent_to = Signal(str, str)  # A tab's title, and what to show there.

    def __init__(self, parent: QWidget, controller: Controller, bar: CommandBar, *, over: QWidget) -> None:
        super().__init__(parent)
        self._controller = controller
        self._bar = bar
        self._over = over
        self._slices = Slices(self)
        self._results: list[Result] = []
        self.setProperty("role", "card")
        self.setObjectName("search")
        self.setStyleSheet("QFrame#search { border: 2px solid palette(link); }")
        self.box = QLineEdit(placeholderText="Search everything", maxLength=200)
        self.box.setAccessibleName("Search everything")
        self.results = ChoiceList("Results", lines=2)
        self.status = Elided()
        by_keys(self.results, "Up and Down, in the box")
        self.box.setProperty("keys", str(Key.SEARCH))  # Tabbing away closes the search.
        self.setLayout(column(row(self.box, button("Close", self.dismiss)), self.results, self.status, margin=8))
        self.box.textChanged.connect(self._search)
        self.box.returnPressed.connect(self._accept)
        self.results.chosen.connect(self._go)
        self._controller.secrecy_changed.connect(self.box.clear)
        self.box.installEventFilter(self)
        over.installEventFilter(self)
        application = QApplication.instance()
        if isinstance(application, QApplication):
            application.focusChanged.connect(self._focus_moved)

    def open(self, text: str) -> None:
        self._place()
        self.show()
        self.raise_()
        self.box.setFocus()
        self.box.setText(text or self.box.text())
        self.box.selectAll()
        self._search()

    def dismiss(self) -> None:
        self._bar.setFocus()
        self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Move) and watched is not self.box and self.isVisible():
            self._place()
        if watched is self.box and isinstance(event, QKeyEvent) and event.key() in LIST_KEYS:
            QApplication.sendEvent(self.results, event)
            return True
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        else:
            super().keyPressEvent(event)

    def _place(self) -> None:
        room = self._over.geometry()
        top = px(34)
        width = min(px(720), room.width() - 20)
        height = min(px(470), room.height() - top - 8)
        self.setGeometry(room.center().x() - width // 2, room.top() + top, width, height)

    def _focus_moved(self, _: QWidget | None, now: QWidget | None) -> None:
        if now and self.isVisible() and not self.isAncestorOf(now):
            self.hide()

    def _search(self) -> None:
        session = self._controller.session
        self._slices.run(finder(session.secrets_hidden).catching_up(session.campaign), self._show)
        if self._slices.busy:
            self._list([], "Reading the campaign…")

    def _show(self) -> None:
        text = self.box.text().strip()
        session = self._controller.session
        found = finder(session.secrets_hidden).find(session.campaign, text)
        if_none = f"Nothing matches “{text}”." if text else _INVITATION
        self._list(found, if_none)

    def _list(self, results: list[Result], empty: str) -> None:
        self._results = results
        self.results.empty = empty
        self.results.fill(Choice(str(n), each.name, each.label, each.text) for n, each in enumerate(results))
        self.results.mark("0")
        keys = _KEYS if results else "Esc closes"
        if self._controller.session.secrets_hidden:
            keys = f"{_ONLY_PUBLIC} · {keys}"
        self.status.say(keys)

    def _accept(self) -> None:
        self._slices.finish()
        if self.results.key is not None:
            self._go(self.results.key)

    def _go(self, key: str) -> None:
        result = self._results[int(key)]
        self.dismiss()
        if result.group == "command":
            self._begin(COMMANDS[result.key])
        elif result.group == "cast":
            self.sent_to.emit("Cast", f"who:{result.key}")
            self._controller.select(result.key)
        else:
            tab, query = _SHOWN_ON[result.group]
            self.sent_to.emit(tab, query.format(result.key))

    def _begin(self, command: Command[...]) -> None:
        """One that only shows a page, and needs no more words, goes straight there."""
        if command.about and not command.arguments:
            self._controller.submit(command.request())
        else:
            self._bar.start_afresh(f"{command.name} ")
