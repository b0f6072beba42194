"""The selected character's Abilities and Ties."""

from PySide6.QtWidgets import QWidget

from gm_companion.commands.words import quote
from gm_companion.rules.lace.condition import Condition
from gm_companion.ui.field.runner import Runner
from gm_companion.ui.inputs import Pick, once, tick_box
from gm_companion.ui.widgets import button, column, row
from gm_companion.views.characters import ability_words


class Actions(QWidget):
    def __init__(self, run: Runner) -> None:
        super().__init__()
        self.ability, self.tie = Pick("Ability"), Pick("Tie or Antipathy")
        self.push = tick_box("Push", "1 Drive to hurry work, or 1 Fatigue to skip a cooldown")
        self.use = button("Use", lambda: run("use", quote(self.ability.value) + once(self.push, "push"), dated=True))
        tip = "From level 3 gives 1 HP, from 2 gives 1 Fatigue, from 1 gives 1 Drive"
        self.burn = button("Burn", lambda: run("burn", quote(self.tie.value), dated=True), tip=tip)
        lines = row(self.use, self.ability, self.push, spacing=4), row(self.burn, self.tie, spacing=4)
        for line, first in zip(lines, (self.use, self.burn), strict=True):
            line.setStretch(1, 1)
            first.setMinimumWidth(84)
        self.setLayout(column(*lines, spacing=4))

    def refresh(self, who: Condition) -> None:
        abilities = [(ability_words(ability), ability.name) for ability in who.sheet.abilities]
        ties = [
            (f"{'Antipathy' if tie.antipathy else 'Tie'}: {tie.name}, level {who.tie_level(tie)}", tie.name)
            for tie in who.sheet.ties
        ]
        self.ability.offer(abilities or [("No Abilities: enter them on the Cast tab", "")])
        self.tie.offer(ties or [("No Ties: enter them on the Cast tab", "")])
        for widget in (self.use, self.ability, self.push):
            widget.setEnabled(bool(abilities))
        for widget in (self.burn, self.tie):
            widget.setEnabled(bool(ties))
