"""The selected character's wounds, effects and work, each with its own buttons."""

from functools import partial

from PySide6.QtCore import QRect, Qt

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.records import Character
from gm_companion.features.field.ability_commands import dispel, stop
from gm_companion.features.field.patient_rows import Matter, PatientRows, affliction_of, effect_named
from gm_companion.ui.dialogs.merging import open_merge
from gm_companion.ui.tabs.field.sender import Dated, Sender
from gm_companion.ui.tabs.field.wound_menu import WoundMenu
from gm_companion.ui.theme.style import cramped, px
from gm_companion.ui.widgets.button_rows import ButtonRows

MAIN_BUTTON = 1  # Its column.
UNHURT = "Unhurt."
SEVERAL = "A hit, and whatever is under More, goes to them all."


class Matters(ButtonRows):
    marks_selection = False

    def __init__(self, sender: Sender) -> None:
        super().__init__("Wounds", {"What": 0, "Action": 78, "More": 32}, self._cells, UNHURT, height=38)
        self.setMinimumHeight(px(38) + 2)
        self._sender = sender
        self._patient = ""
        self._brief = cramped()
        self._shown: PatientRows | None = None
        self.hold_for_pointer(lambda: sender.present.moment.at)
        self._keep_room_to_scroll()
        self.pushed.connect(self._push)
        self.menu_wanted.connect(self._open_menu)

    def _keep_room_to_scroll(self) -> None:
        """So that the buttons are in the same place for every patient. With nothing to scroll, the bar is blank."""
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        bar = self.verticalScrollBar()
        bar.setEnabled(False)
        bar.rangeChanged.connect(lambda _, most: bar.setEnabled(most > 0))

    def show_patient(self, character_id: str) -> None:
        self.empty = UNHURT
        self._shown = PatientRows(self._sender.present, character_id, self._brief)
        if character_id == self._patient:
            self.show_rows(self._shown.matters())
        else:
            self._patient = character_id
            self.show_other_rows(self._shown.matters())

    def show_nobody(self) -> None:
        self.empty = SEVERAL
        self.show_rows([])

    @property
    def _who(self) -> Character:
        return self._sender.present.campaign.characters[self._patient]

    def _cells(self, matter: Matter) -> list[Cell]:
        assert self._shown
        return self._shown.cells(matter)

    def _wound_menu(self, sender: Sender, matter: Matter) -> WoundMenu:
        return WoundMenu(sender, self._who, sender.present.condition(self._patient).wound(matter.id))

    def _ending(self, matter: Matter) -> Dated:
        if matter.kind == "work":
            return partial(stop.request, [self._who])
        condition = self._sender.present.condition(self._patient)
        if matter.kind == "affliction":
            return partial(dispel.request, self._who, affliction_of(condition, matter.id))
        return partial(dispel.request, self._who, effect_named(condition, matter.id))

    def _push(self, matter: Matter, column: int, place: QRect) -> None:
        sender = self._sender.beside(place)
        if column != MAIN_BUTTON:
            self._open_menu(matter, place)
        elif matter.kind == "wound":
            menu = sender.menu()
            self._wound_menu(sender, matter).add_first_aid(menu)
            menu.open_under(place)
        elif matter.kind == "doubt":
            sender.controller.show_doubt(self._patient)
        elif matter.kind == "stranger":
            open_merge(sender.controller, self._who, sender.page)
        else:
            sender.send_dated(self._ending(matter))

    def _open_menu(self, matter: Matter, place: QRect) -> None:
        sender = self._sender.beside(place)
        menu = sender.menu()
        if matter.kind == "wound":
            self._wound_menu(sender, matter).add_everything(menu)
        else:
            menu.add(self._cells(matter)[MAIN_BUTTON].text, partial(self._push, matter, MAIN_BUTTON, place))
        menu.open_under(place)
