"""Plain text of several lines, and the page for what is the GM's alone."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QFocusEvent, QHideEvent, QShowEvent
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from gm_companion.campaign.records import Anyone
from gm_companion.language.words import quote
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.cast.lace_lists import SheetList
from gm_companion.ui.tabs.money.purse_box import PurseBox
from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import button, column, label, row
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, as_is, tick_box
from gm_companion.ui.widgets.keyboard import to_the_bar

_BONDS = {
    "homeland": ("realm", "subdivision", "city"),
    "faction": ("faction", "dynasty", "religion"),
}  # Kinds of entry.


class TextArea(QPlainTextEdit):
    left = Signal()  # The keyboard has gone elsewhere, or the window is closing.

    def __init__(self, name: str, hint: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(hint or name)
        self.setTabChangesFocus(True)
        self.setMinimumHeight(px(56))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.left.emit()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.window().installEventFilter(self)  # By the time that it is hidden, the campaign is closed.

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self.window().removeEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Close:
            self.left.emit()
        return super().eventFilter(watched, event)


class NotesPage(QWidget):
    """For anyone, of whichever game."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller, self._shown = controller, ""
        self._unsaved: dict[str, str] = {}  # Text that was refused, kept until it can be saved.
        self.notes = TextArea("GM's notes", "Secrets, debts, what they were promised. Players never see these.")
        self.notes.left.connect(self._save)
        self.save = button("Save notes", self._save, tip="They are also saved as you leave the box")
        self.notes.modificationChanged.connect(self.save.setEnabled)
        self.save.setEnabled(False)
        self.hidden = tick_box("Hidden from the player screen")
        self.hidden.clicked.connect(lambda: self._set("hidden", "yes" if self.hidden.isChecked() else "no"))
        self.purse = PurseBox(controller)
        self.bonds = {key: Pick(key.title(), typed=True) for key in _BONDS}
        for key, pick in self.bonds.items():
            pick.wanted.connect(partial(self._offer, key))  # The world is loaded only for someone who looks.
            pick.activated.connect(partial(lambda k, _index: self._save_bond(k, chosen=True), key))
            if box := pick.lineEdit():
                box.setPlaceholderText("none")
                box.editingFinished.connect(partial(self._save_bond, key))
                box.returnPressed.connect(partial(to_the_bar, self))
        bonds = flow(fill=True)
        for key, pick in self.bonds.items():
            bonds.addLayout(bond := row(label(key.title(), tone="muted"), pick), 1)
            bond.setStretch(1, 1)
        heading = label("GM's notes", role="heading")
        whole = column(bonds, heading, self.notes, flow(self.save, self.hidden), self.purse)
        whole.setStretch(2, 1)
        self.setLayout(whole)

    def show_person(self, person: Anyone) -> None:
        document = self.notes.document()
        if person.id != self._shown:
            self._save()
            for key in self.bonds:
                self._save_bond(key)
            self._shown = person.id
            self.notes.setPlainText(self._unsaved.get(person.id, person.notes))
            document.setModified(person.id in self._unsaved)
        elif not document.isModified() and self.notes.toPlainText().strip() != person.notes:
            self.notes.setPlainText(person.notes)
        self.hidden.setChecked(person.hidden)
        self.purse.show_person(person)
        for key, pick in self.bonds.items():
            if (box := pick.lineEdit()) and not box.isModified():
                box.setText(getattr(person, key))

    def _offer(self, key: str) -> None:
        from gm_companion.campaign.queries.world import gazetteer_of

        campaign, pick = self._controller.present.campaign, self.bonds[key]
        in_use = sorted({getattr(person, key) for person in campaign.everyone})
        known = [entry.name for kind in _BONDS[key] for entry in gazetteer_of(campaign).of_kind(kind)]
        SheetList.offer(pick, as_is(dict.fromkeys(["", *in_use, *known])))

    def _save_bond(self, key: str, chosen: bool = False) -> None:
        if (box := self.bonds[key].lineEdit()) and (chosen or box.isModified()):
            box.setModified(False)
            if box.text() != getattr(self._controller.present.campaign.people.get(self._shown), key, None):
                self._set(key, box.text())

    def _set(self, key: str, value: str) -> bool:
        person = self._controller.present.campaign.people.get(self._shown)
        if not person or person.removed:
            return False
        return self._controller.run(f"set {person.number} {key}={quote(value)}", select=False).state == "done"

    def _save(self) -> None:
        document, who, text = self.notes.document(), self._shown, self.notes.toPlainText()
        if document.isModified():
            document.setModified(False)  # First, since saving refreshes this page.
            self._unsaved.pop(who, None)
            if not self._set("notes", text):
                self._unsaved[who] = text
                if who == self._shown:
                    self.notes.setPlainText(text)
                    document.setModified(True)
