"""The selected character's Abilities and Ties."""

from PySide6.QtWidgets import QWidget

from gm_companion.campaign.queries.catalogue import catalogue_of
from gm_companion.campaign.queries.outlook import ability_words
from gm_companion.language.words import quote
from gm_companion.rules.lace.condition import Condition
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.field.runner import Runner
from gm_companion.ui.theme.style import cramped, px
from gm_companion.ui.widgets.basics import button, column
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, as_is, by_number, once, tick_box

_THEMSELVES: list[tuple[str, int | None]] = [("on themselves", None)]


class Actions(QWidget):
    def __init__(self, controller: Controller, run: Runner) -> None:
        super().__init__()
        self._controller, self._run, self._shown = controller, run, ""
        self._lasting: set[str] = set()
        self.target, self.effect = Pick("On whom", _THEMSELVES, width=9), Pick("Lasting effect")
        self.target.wanted.connect(lambda: self.target.offer([*_THEMSELVES, *self._targets()]))
        self.dispel = button("End", lambda: run("dispel", quote(self.effect.value), dated=True), tip="End it early")
        self.ability, self.tie = Pick("Ability"), Pick("Tie or Antipathy")
        self.push = tick_box("Push", "1 Drive to hurry work, or 1 Fatigue to skip a cooldown")
        self.use = button("Use", self._use)
        self.ability.currentIndexChanged.connect(self._show_target)
        tip = "From level 3 gives 1 HP, from 2 gives 1 Fatigue, from 1 gives 1 Drive"
        self.burn = button("Burn", lambda: run("burn", quote(self.tie.value), dated=True), tip=tip)
        using = flow(self.use, self.ability, self.target, self.push, fill=True, spacing=4)
        burning = flow(self.burn, self.tie, self.dispel, self.effect, fill=True, spacing=4)
        for line, first in ((using, self.use), (burning, self.burn)):
            line.setStretch(1, 1)
            first.setMinimumWidth(px(50 if cramped() else 84))
        burning.setStretch(3, 1)
        self.setLayout(column(using, burning, spacing=4))

    def _targets(self) -> list[tuple[str, int]]:
        return [(f"on {text}", number) for text, number in by_number(self._controller.present.campaign.cast)]

    def _show_target(self) -> None:
        self.target.setVisible(self.ability.value in self._lasting)

    def _use(self) -> None:
        aimed = self.ability.value in self._lasting and self.target.value is not None
        on = f" on {self.target.value}" if aimed else ""
        if self._run("use", quote(self.ability.value) + on + once(self.push, "push"), dated=True):
            self.target.choose(None)

    def refresh(self, who: Condition) -> None:
        catalogue = catalogue_of(self._controller.present.campaign)
        usable = catalogue.usable(who.sheet)
        abilities = [(ability_words(ability), ability.name) for ability in usable]
        self._lasting = {ability.name for ability in usable if catalogue.lasts(ability)}
        if who.id != self._shown:
            self._shown = who.id
            self.target.choose(None)
            self.push.setChecked(False)
            for choice in (self.ability, self.tie, self.effect):
                choice.setCurrentIndex(0)
        ties = [
            (f"{'Antipathy' if tie.antipathy else 'Tie'}: {tie.name}, level {who.tie_level(tie)}", tie.name)
            for tie in who.sheet.ties
        ]
        self.ability.offer(abilities or [("No Abilities: enter them on the Cast tab", "")])
        self.tie.offer(ties or [("No Ties" if who.in_force else "No Ties: enter them on the Cast tab", "")])
        self._show_target()
        self.effect.offer(as_is(effect.name for effect in who.in_force))
        for each in (self.dispel, self.effect):
            each.setVisible(bool(who.in_force))
        for widget in (self.use, self.ability, self.push):
            widget.setEnabled(bool(abilities))
        for widget in (self.burn, self.tie):
            widget.setEnabled(bool(ties))
