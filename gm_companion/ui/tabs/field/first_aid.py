"""The selected character's wounds, and what can be done about each."""

from PySide6.QtWidgets import QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.features.field.casualties import Medics, most_urgent_wound, wound_cells
from gm_companion.rules.lace.condition import Condition
from gm_companion.rules.lace.wounds import Wound
from gm_companion.rules.time_grades import TIME_GRADES
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.field.runner import Runner
from gm_companion.ui.theme.style import cramped, px
from gm_companion.ui.widgets.basics import button, column, row, set_tip
from gm_companion.ui.widgets.columns import give_way
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, once, tick_box
from gm_companion.ui.widgets.table import Rows


class FirstAid(QWidget):
    def __init__(self, controller: Controller, run: Runner) -> None:
        super().__init__()
        self._controller, self._run = controller, run
        self._patient, self._chosen = "", False  # Until a wound is chosen, the most urgent is selected.
        self._medics = {cauterise: Medics(cauterise) for cauterise in (False, True)}
        columns = {"#": 26, "Wound": 0 if cramped() else 196, "First aid": 0}
        empty = "Unhurt. To record a hit, choose its grade and click the body."
        self.wounds = Rows("Wounds", columns, self._cells, empty, height=35)
        self.wounds.horizontalHeader().hide()
        self.wounds.picked.connect(self._picked)
        self.treat = button("Bind", self._treat, tone="primary")
        self.treat.setMinimumWidth(px(84))
        self.medic = Pick("Medic", [("already done", None)])
        set_tip(self.medic, "Who starts the treatment. “already done” records one that has been finished.")
        self.takes = Pick("Time that it takes", [("own time", ""), *((g.short, g.short) for g in TIME_GRADES[:8])])
        set_tip(self.takes, "The medic's own Ability, or a time given on the spot")
        self.push = tick_box("Push", "1 Drive, for one Time Grade quicker")
        self.heal = button("Heal 1", lambda: self._on_wound("heal", "1"), tip="Magic or medicine")
        self.resist = button("Resist", lambda: self._on_wound("resist"), tip="Spend 1 Drive against this wound")
        self.correct = button("Correct", lambda: None, tip="The next click on the body corrects this wound")
        self.correct.setCheckable(True)
        self.medic.wanted.connect(self._list_medics)
        self.medic.currentIndexChanged.connect(self._enable)
        give_way(self.wounds, "#", share=135)
        if cramped():  # The panel puts the treatment beside the body, where it needs no scrolling.
            self.setLayout(
                column(self.wounds, flow(self.heal, self.resist, self.correct, fill=True, spacing=4), spacing=4)
            )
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
            self._patient, self._chosen = who.id, False
            self._forget_choices()
        self.wounds.show_rows([wound.id for wound in self._controller.present.wounds(who.id)])
        if not self._chosen or self.wounds.key is None:
            self.wounds.pick(most_urgent_wound(who))
        if self.medic.value is not None:  # Otherwise nobody can see the list until it is opened.
            self._list_medics()
        self._enable()

    def _forget_choices(self) -> None:
        """They were made for the last patient."""
        self.wounds.pick(None)
        self.correct.setChecked(False)
        self.push.setChecked(False)
        self.takes.setCurrentIndex(0)
        self.medic.setCurrentIndex(0)

    @property
    def wound_words(self) -> str:
        key = self.wounds.key
        return f"wound={self.wounds.rows.keys.index(key) + 1}" if key else ""

    def _cells(self, wound_id: str) -> list[Cell]:
        return wound_cells(self._controller.present, self._patient, wound_id)

    def _picked(self) -> None:
        self._chosen = True
        self._list_medics()
        self._enable()

    def _wound(self) -> Wound | None:
        return self._controller.present.condition(self._patient).wound(self.wounds.key) if self.wounds.key else None

    def _list_medics(self) -> None:
        if wound := self._wound():
            medics = self._medics[wound.severity == "critical"].choices(self._controller.present)
            self.medic.offer([("already done", None), *medics])

    def _enable(self) -> None:
        wound = self._wound()
        self.treat.setText("Cauterise" if wound and wound.severity == "critical" else "Bind")
        for needs_a_wound in (self.treat, self.correct, self.medic):
            needs_a_wound.setEnabled(wound is not None)
        self.resist.setEnabled(bool(wound and wound.resistible))
        for needs_a_medic in (self.takes, self.push):
            needs_a_medic.setEnabled(wound is not None and self.medic.value is not None)

    def _treat(self) -> None:
        words = ""
        if self.medic.value is not None:
            words = f"by {self.medic.value}{f' takes {self.takes.value}' if self.takes.value else ''}"
            words += once(self.push, "push")
            self.takes.setCurrentIndex(0)
        self._on_wound(self.treat.text().lower(), words)

    def _on_wound(self, verb: str, words: str = "") -> None:
        wound, self._chosen = self.wound_words, False
        if not self._run(verb, f"{words} {wound}".strip(), dated=True):
            self._chosen = True
