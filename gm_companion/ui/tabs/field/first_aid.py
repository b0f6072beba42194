"""The selected character's wounds, and what can be done about each."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.records import Character
from gm_companion.features.field.casualties import Medics, wound_cells
from gm_companion.features.field.first_aid_commands import bind, cauterise
from gm_companion.features.field.wound_commands import heal, resist
from gm_companion.language.request import Request
from gm_companion.rules.lace.choosing import most_urgent_wound
from gm_companion.rules.lace.condition import Condition
from gm_companion.rules.lace.wounds import Wound
from gm_companion.rules.time_grades import TIME_GRADES
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.field.sender import Sender
from gm_companion.ui.theme.style import cramped, px
from gm_companion.ui.widgets.basics import button, column, row, set_tip
from gm_companion.ui.widgets.columns import give_way
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, take_tick, tick_box
from gm_companion.ui.widgets.table import Rows

ALREADY_DONE = ("already done", None)
TIMES = [("own time", None), *((grade.short, grade.seconds) for grade in TIME_GRADES[:8])]


class FirstAid(QWidget):
    def __init__(self, controller: Controller, sender: Sender) -> None:
        super().__init__()
        self._controller = controller
        self._sender = sender
        self._patient = ""
        self._chosen = False  # Until a wound is chosen, the most urgent is selected.
        self._binders = Medics(cauterise=False)
        self._cauterisers = Medics(cauterise=True)
        columns = {"#": 26, "Wound": 196, "First aid": 0}
        if cramped():
            columns["Wound"] = 0
        empty = "Unhurt. To record a hit, choose its grade and click the body."
        self.wounds = Rows("Wounds", columns, self._cells, empty, height=35)
        self.wounds.horizontalHeader().hide()
        self.wounds.picked.connect(self._picked)
        self.treat = button("Bind", self._treat, tone="primary")
        self.treat.setMinimumWidth(px(84))
        self.medic = Pick("Medic", [ALREADY_DONE])
        set_tip(self.medic, "Who starts the treatment. “already done” records one that has been finished.")
        self.takes = Pick("Time that it takes", TIMES)
        set_tip(self.takes, "The medic's own Ability, or a time given on the spot")
        self.push = tick_box("Push", "1 Drive, for one Time Grade quicker")
        self.heal = button("Heal 1", self._heal, tip="Magic or medicine")
        self.resist = button("Resist", self._resist, tip="Spend 1 Drive against this wound")
        self.correct = button("Correct", lambda: None, tip="The next click on the body corrects this wound")
        self.correct.setCheckable(True)
        self.medic.wanted.connect(self._list_medics)
        self.medic.currentIndexChanged.connect(self._enable)
        give_way(self.wounds, "#", share=135)
        self._lay_out()

    def _lay_out(self) -> None:
        if cramped():  # The panel puts the treatment beside the body, where it needs no scrolling.
            buttons = flow(self.heal, self.resist, self.correct, fill=True, spacing=4)
            self.setLayout(column(self.wounds, buttons, spacing=4))
            return
        aid = row(self.treat, self.medic, self.takes, self.push, spacing=4)
        aid.setStretch(1, 1)
        side = column(self.heal, self.resist, self.correct, None, spacing=2)
        self.setLayout(column(row(self.wounds, side, spacing=4), aid, spacing=4))

    def refresh(self, who: Condition, changed: bool) -> None:
        if not changed:
            self.wounds.repaint_changes()
            return
        if who.id != self._patient:
            self._patient = who.id
            self._forget_choices()
        self.wounds.show_rows([wound.id for wound in self._controller.present.wounds(who.id)])
        if not self._chosen or self.wounds.key is None:
            urgent = most_urgent_wound(who)
            self.wounds.pick(urgent.id if urgent else None)
        if self.medic.value is not None:  # Otherwise nobody can see the list until it is opened.
            self._list_medics()
        self._enable()

    def _forget_choices(self) -> None:
        """They were made for the last patient."""
        self._chosen = False
        self.wounds.pick(None)
        self.correct.setChecked(False)
        self.push.setChecked(False)
        self.takes.setCurrentIndex(0)
        self.medic.setCurrentIndex(0)

    @property
    def wound_number(self) -> int | None:
        """That of the selected wound."""
        if not self.wounds.key:
            return None
        return self.wounds.rows.keys.index(self.wounds.key) + 1

    def _cells(self, wound_id: str) -> list[Cell]:
        return wound_cells(self._controller.present, self._patient, wound_id)

    def _picked(self) -> None:
        self._chosen = True
        self._list_medics()
        self._enable()

    def _wound(self) -> Wound | None:
        if not self.wounds.key:
            return None
        return self._controller.present.condition(self._patient).wound(self.wounds.key)

    def _needs_cauterising(self) -> bool:
        wound = self._wound()
        return wound is not None and wound.severity == "critical"

    def _list_medics(self) -> None:
        if self._wound():
            medics = self._cauterisers if self._needs_cauterising() else self._binders
            self.medic.offer([ALREADY_DONE, *medics.choices(self._controller.present)])

    def _enable(self) -> None:
        wound = self._wound()
        self.treat.setText("Cauterise" if self._needs_cauterising() else "Bind")
        for needs_a_wound in (self.treat, self.correct, self.medic):
            needs_a_wound.setEnabled(wound is not None)
        self.resist.setEnabled(bool(wound and wound.resistible))
        for needs_a_medic in (self.takes, self.push):
            needs_a_medic.setEnabled(wound is not None and self.medic.value is not None)

    def _treat(self) -> None:
        treat = cauterise if self._needs_cauterising() else bind
        medic = self._controller.present.campaign.characters.get(self.medic.value)
        if not medic:
            self._on_wound(lambda who, number, at: treat.request([who], number, at=at))
            return
        takes = self.takes.value
        self.takes.setCurrentIndex(0)
        pushes = int(take_tick(self.push))
        self._on_wound(lambda who, number, at: treat.request([who], number, medic, takes=takes, pushes=pushes, at=at))

    def _heal(self) -> None:
        self._on_wound(lambda who, number, at: heal.request([who], 1, number, at))

    def _resist(self) -> None:
        self._on_wound(resist.request)

    def _on_wound(self, request: Callable[[Character, int | None, int | None], Request]) -> None:
        """Once it is accepted, the selection goes on to the most urgent wound."""
        number = self.wound_number
        self._chosen = False
        if not self._sender.send_dated(lambda who, at: request(who, number, at)):
            self._chosen = True
