"""A character's skills, trade-offs and Abilities, as the GM enters them at no cost."""

from PySide6.QtWidgets import QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.queries.catalogue import catalogue_of
from gm_companion.campaign.records import Character
from gm_companion.features.cast.building_commands import skill, trade, unskill, untrade
from gm_companion.rules.lace.sheet import HIGHEST_LEVEL, Skill, Trade
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.cast.choices import STAT_CHOICES, offer_while_typing
from gm_companion.ui.tabs.cast.lace_lists import AbilityList
from gm_companion.ui.widgets.basics import button, column, label, row
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, Spin, as_is
from gm_companion.ui.widgets.panes import Pane, Panes
from gm_companion.ui.widgets.table import Rows


class SkillList(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._skills: dict[str, Skill] = {}
        empty = "None yet. Give free levels here, or buy them under XP."
        self.table = Rows("Skills", {"Skill": 0, "Level": 48, "Points": 56}, self._cells, empty, height=22)
        self.table.picked.connect(self._picked)
        self.name = Pick("Skill", typed=True)
        self.level = Spin("Level of the skill", 0, HIGHEST_LEVEL, 1)
        tip = "Set its level at no cost in XP. Each free level brings a point for Abilities."
        self.enter = button("Enter", self._enter, tip=tip)
        self.remove = button("Remove", self._remove)
        how = flow(label("level"), self.level, self.enter, self.remove, spacing=4)
        self.setLayout(column(self.table, self.name, how, spacing=4))

    def show_skills(self, skills: tuple[Skill, ...]) -> None:
        self._skills = {each.name: each for each in skills}
        self.table.show_rows(list(self._skills))
        self.remove.setEnabled(self.table.key is not None)
        catalogue = catalogue_of(self._controller.present.campaign)
        offer_while_typing(self.name, as_is(entry.name for entry in catalogue.skills))

    def _cells(self, name: str) -> list[Cell]:
        held = self._skills[name]
        return [Cell(name), Cell(str(held.level), digits=True), Cell(str(held.points or ""), "good", digits=True)]

    def _picked(self) -> None:
        self.name.choose(self.table.key)
        self.level.show_number(self._skills[self.table.key].level)
        self.remove.setEnabled(True)

    def _enter(self) -> None:
        if who := self._controller.character:
            self._controller.submit(skill.request([who], self.name.value, self.level.number or 0))

    def _remove(self) -> None:
        who = self._controller.character
        if who and self.table.key:
            self._controller.submit(unskill.request(who, self._skills[self.table.key]))


class TradeList(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        empty = "No trade-offs. Choose a stat to raise and one to lower."
        self.table = Rows("Trade-offs", {"Trade-off": 0}, self._cells, empty, height=22)
        self.table.picked.connect(self._enable)
        self.up = Pick("Stat to raise", STAT_CHOICES)
        self.down = Pick("Stat to lower", STAT_CHOICES)
        self.down.choose("reason")
        self.points = Spin("Points traded", 1, 2, 1)
        self.enter = button("Trade", self._enter)
        self.remove = button("Remove", self._remove)
        which = row(label("+"), self.up, label("−"), self.down, spacing=4)
        for place in (1, 3):
            which.setStretch(place, 1)
        self.setLayout(column(self.table, which, flow(label("by"), self.points, self.enter, self.remove), spacing=4))

    def _enable(self) -> None:
        self.remove.setEnabled(self.table.key is not None)

    def show_trades(self, trades: tuple[Trade, ...]) -> None:
        self.table.show_rows(list(enumerate(trades)))  # Overruled, two may be alike.
        self._enable()

    def _cells(self, key: tuple[int, Trade]) -> list[Cell]:
        _, pair = key
        return [Cell(str(pair))]

    def _enter(self) -> None:
        if who := self._controller.character:
            self._controller.submit(trade.request(who, self.up.value, self.down.value, self.points.number))

    def _remove(self) -> None:
        who = self._controller.character
        if who and self.table.key:
            _, pair = self.table.key
            self._controller.submit(untrade.request(who, pair.up))


class SkillsPage(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.skills = SkillList(controller)
        self.trades = TradeList(controller)
        self.abilities = AbilityList(controller)
        left = column(self.skills, self.trades, spacing=10)
        left.setStretch(0, 4)
        left.setStretch(1, 3)
        self.setLayout(column(Panes(Pane(left, 2, tall=330), Pane(self.abilities, 3, tall=330))))

    def show_person(self, character: Character) -> None:
        sheet = character.sheet
        self.skills.show_skills(sheet.skills)
        self.trades.show_trades(sheet.trades)
        self.trades.setVisible(not sheet.is_npc)
        self.abilities.show_abilities(sheet)
