"""The selected character's Abilities and Ties."""

from PySide6.QtWidgets import QWidget

from gm_companion.campaign.queries.catalogue import catalogue_of
from gm_companion.campaign.queries.outlook import ability_words
from gm_companion.features.field.ability_commands import burn, dispel, use
from gm_companion.rules.lace.condition import Condition, Effect
from gm_companion.rules.lace.sheet import Ability, Tie
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.field.sender import Sender
from gm_companion.ui.theme.style import cramped, px
from gm_companion.ui.widgets.basics import button, column
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, as_is, take_tick, tick_box

_THEMSELVES = ("on themselves", None)


class Actions(QWidget):
    """The lists' values are names, so that a choice outlasts a change to the thing itself."""

    def __init__(self, controller: Controller, sender: Sender) -> None:
        super().__init__()
        self._controller = controller
        self._sender = sender
        self._shown = ""
        self._abilities: dict[str, Ability] = {}
        self._ties: dict[str, Tie] = {}
        self._effects: dict[str, Effect] = {}
        self.target = Pick("On whom", [_THEMSELVES], width=9)
        self.target.wanted.connect(self._list_targets)
        self.effect = Pick("Lasting effect")
        self.dispel = button("End", self._dispel, tip="End it early")
        self.ability = Pick("Ability")
        self.ability.currentIndexChanged.connect(self._show_target)
        self.tie = Pick("Tie or Antipathy")
        self.push = tick_box("Push", "1 Drive to hurry work, or 1 Fatigue to skip a cooldown")
        self.use = button("Use", self._use)
        self.burn = button(
            "Burn", self._burn, tip="From level 3 gives 1 HP, from 2 gives 1 Fatigue, from 1 gives 1 Drive"
        )
        self._lay_out()

    def _lay_out(self) -> None:
        for first in (self.use, self.burn):
            first.setMinimumWidth(px(50 if cramped() else 84))
        using = flow(self.use, self.ability, self.target, self.push, fill=True, spacing=4)
        using.setStretch(1, 1)
        burning = flow(self.burn, self.tie, self.dispel, self.effect, fill=True, spacing=4)
        burning.setStretch(1, 1)
        burning.setStretch(3, 1)
        self.setLayout(column(using, burning, spacing=4))

    def refresh(self, who: Condition) -> None:
        if who.id != self._shown:
            self._shown = who.id
            self._forget_choices()
        self._show_abilities(who)
        self._show_ties(who)
        self._show_effects(who)

    def _forget_choices(self) -> None:
        """They were made for the last character."""
        self.target.choose(None)
        self.push.setChecked(False)
        for choice in (self.ability, self.tie, self.effect):
            choice.setCurrentIndex(0)

    def _show_abilities(self, who: Condition) -> None:
        usable = catalogue_of(self._controller.present.campaign).usable(who.sheet)
        self._abilities = {ability.name: ability for ability in usable}
        choices = [(ability_words(ability), ability.name) for ability in usable]
        self.ability.offer(choices or [("No Abilities: enter them on the Cast tab", "")])
        self._show_target()
        for widget in (self.use, self.ability, self.push):
            widget.setEnabled(bool(usable))

    def _show_ties(self, who: Condition) -> None:
        self._ties = {tie.name: tie for tie in who.sheet.ties}
        choices = [(_tie_words(who, tie), tie.name) for tie in who.sheet.ties]
        none = "No Ties" if who.in_force else "No Ties: enter them on the Cast tab"  # Effects share its line.
        self.tie.offer(choices or [(none, "")])
        for widget in (self.burn, self.tie):
            widget.setEnabled(bool(choices))

    def _show_effects(self, who: Condition) -> None:
        self._effects = {effect.name: effect for effect in who.in_force}
        self.effect.offer(as_is(self._effects))
        for widget in (self.dispel, self.effect):
            widget.setVisible(bool(self._effects))

    def _list_targets(self) -> None:
        cast = self._controller.present.campaign.cast
        self.target.offer([_THEMSELVES, *((f"on {who.number} {who.name}", who.id) for who in cast)])

    def _has_lasting_effect(self) -> bool:
        ability = self._abilities.get(self.ability.value)
        return bool(ability and catalogue_of(self._controller.present.campaign).lasts(ability))

    def _show_target(self) -> None:
        self.target.setVisible(self._has_lasting_effect())

    def _use(self) -> None:
        ability = self._abilities.get(self.ability.value)
        if not ability:
            return
        target = self._controller.present.campaign.characters.get(self.target.value)
        targets = [target] if target and self._has_lasting_effect() else None
        pushes = int(take_tick(self.push))
        if self._sender.send_dated(lambda who, at: use.request(who, ability, targets, pushes, at)):
            self.target.choose(None)

    def _burn(self) -> None:
        if tie := self._ties.get(self.tie.value):
            self._sender.send_dated(lambda who, at: burn.request(who, tie, at=at))

    def _dispel(self) -> None:
        if effect := self._effects.get(self.effect.value):
            self._sender.send_dated(lambda who, at: dispel.request(who, effect, at))


def _tie_words(who: Condition, tie: Tie) -> str:
    kind = "Antipathy" if tie.antipathy else "Tie"
    return f"{kind}: {tie.name}, level {who.tie_level(tie)}"
