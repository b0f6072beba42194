"""The page for the GM's own notes on someone, with their homeland, faction and purse."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gm_companion.campaign.queries.world import gazetteer_of
from gm_companion.campaign.records import Anyone
from gm_companion.features.cast.commands import set_keys
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.cast.choices import offer_while_typing
from gm_companion.ui.tabs.money.purse_box import PurseBox
from gm_companion.ui.widgets.basics import button, column, label, row
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, as_is, tick_box
from gm_companion.ui.widgets.keyboard import to_the_bar
from gm_companion.ui.widgets.text_area import TextArea

# The kinds of entry in the gazetteer that each key's list offers.
_BONDS = {"homeland": ("realm", "subdivision", "city"), "faction": ("faction", "dynasty", "religion")}


class NotesPage(QWidget):
    """For anyone, of whichever game."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._shown = ""
        self._unsaved: dict[str, str] = {}  # Text that was refused, kept until it can be saved.
        self.notes = TextArea("GM's notes", "Secrets, debts, what they were promised. Players never see these.")
        self.notes.left.connect(self._save)
        self.save = button("Save notes", self._save, tip="They are also saved as you leave the box")
        self.notes.modificationChanged.connect(self.save.setEnabled)
        self.save.setEnabled(False)
        self.hidden = tick_box("Hidden from the player screen")
        self.hidden.clicked.connect(lambda: self._set("hidden", self.hidden.isChecked()))
        self.purse = PurseBox(controller)
        self.bonds = {key: Pick(key.title(), typed=True) for key in _BONDS}
        for key, pick in self.bonds.items():
            pick.wanted.connect(partial(self._offer, key))  # The world is loaded only for someone who looks.
            pick.activated.connect(partial(self._bond_chosen, key))
            if box := pick.lineEdit():
                box.setPlaceholderText("none")
                box.editingFinished.connect(partial(self._save_bond, key))
                box.returnPressed.connect(partial(to_the_bar, self))
        bonds = flow(fill=True)
        for key, pick in self.bonds.items():
            bond = row(label(key.title(), tone="muted"), pick)
            bond.setStretch(1, 1)
            bonds.addLayout(bond, 1)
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
            box = pick.lineEdit()
            if box and not box.isModified():
                box.setText(getattr(person, key))

    def _offer(self, key: str) -> None:
        campaign = self._controller.present.campaign
        pick = self.bonds[key]
        in_use = sorted({getattr(person, key) for person in campaign.everyone})
        known = [entry.name for kind in _BONDS[key] for entry in gazetteer_of(campaign).of_kind(kind)]
        offer_while_typing(pick, as_is(dict.fromkeys(["", *in_use, *known])))

    def _bond_chosen(self, key: str, _index: int) -> None:
        self._save_bond(key, chosen=True)

    def _save_bond(self, key: str, chosen: bool = False) -> None:
        box = self.bonds[key].lineEdit()
        if box and (chosen or box.isModified()):
            box.setModified(False)
            person = self._controller.present.campaign.people.get(self._shown)
            if person and box.text() != getattr(person, key):
                self._set(key, box.text())

    def _set(self, key: str, value: str | bool) -> bool:
        person = self._controller.present.campaign.people.get(self._shown)
        if not person or person.removed:
            return False
        reply = self._controller.submit(set_keys.request([person], {key: value}), select=False)
        return reply.state == "done"

    def _save(self) -> None:
        document = self.notes.document()
        if not document.isModified():
            return
        who = self._shown
        text = self.notes.toPlainText()
        document.setModified(False)  # First, since saving refreshes this page.
        self._unsaved.pop(who, None)
        if self._set("notes", text):
            return
        self._unsaved[who] = text
        if who == self._shown:
            self.notes.setPlainText(text)
            document.setModified(True)
