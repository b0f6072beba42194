"""A character's skills, trade-offs and Abilities, as the GM enters them at no cost."""

from PySide6.QtWidgets import QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.queries.catalogue import catalogue_of
from gm_companion.campaign.records import Character
from gm_companion.rules.lace.sheet import HIGHEST_LEVEL, STAT_TITLES, Skill, Trade
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.cast.lace_lists import AbilityList, SheetList
from gm_companion.ui.widgets.basics import button, column, label, row
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, Spin, as_is
from gm_companion.ui.widgets.panes import Pane, Panes
from gm_companion.ui.widgets.table import Rows

STAT_CHOICES = [(title, stat) for stat, title in STAT_TITLES.items()]


class SkillList(SheetList):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._skills: dict[str, Skill] = {}
        empty = "None yet. Give free levels here, or buy them under XP."
        self.table = Rows("Skills", {"Skill": 0, "Level": 48, "Points": 56}, self._cells, empty, height=22)
        self.table.picked.connect(self._picked)
        self.name, self.level = Pick("Skill", typed=True), Spin("Level of the skill", 0, HIGHEST_LEVEL, 1)
        tip = "Set its level at no cost in XP. Each free level brings a point for Abilities."
        self.enter = button("Enter", lambda: self.run("skill", self.name.value, str(self.level.number)), tip=tip)
        self.remove = button("Remove", lambda: self.run("unskill", self.table.key))
        how = flow(label("level"), self.level, self.enter, self.remove, spacing=4)
        self.setLayout(column(self.table, self.name, how, spacing=4))

    def show_skills(self, skills: tuple[Skill, ...]) -> None:
        self._skills = {skill.name: skill for skill in skills}
        self.table.show_rows(list(self._skills))
        self.remove.setEnabled(self.table.key is not None)
        self.offer(self.name, as_is(entry.name for entry in catalogue_of(self.controller.present.campaign).skills))

    def _cells(self, name: str) -> list[Cell]:
        skill = self._skills[name]
        return [Cell(name), Cell(str(skill.level), digits=True), Cell(str(skill.points or ""), "good", digits=True)]

    def _picked(self) -> None:
        self.name.choose(self.table.key)
        self.level.show_number(self._skills[self.table.key].level)
        self.remove.setEnabled(True)


class TradeList(SheetList):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.table = Rows(
            "Trade-offs",
            {"Trade-off": 0},
            lambda key: [Cell(str(key[1]))],
            "No trade-offs. Choose a stat to raise and one to lower.",
            height=22,
        )
        self.table.picked.connect(self._enable)
        self.up, self.down = Pick("Stat to raise", STAT_CHOICES), Pick("Stat to lower", STAT_CHOICES)
        self.down.choose("reason")
        self.points = Spin("Points traded", 1, 2, 1)
        self.enter = button(
            "Trade", lambda: self.run("trade", self.up.value, f"{self.down.value} {self.points.number}")
        )
        self.remove = button("Remove", lambda: self.run("untrade", self.table.key and self.table.key[1].up))
        which = row(label("+"), self.up, label("−"), self.down, spacing=4)
        for place in (1, 3):
            which.setStretch(place, 1)
        self.setLayout(column(self.table, which, flow(label("by"), self.points, self.enter, self.remove), spacing=4))

    def _enable(self) -> None:
        self.remove.setEnabled(self.table.key is not None)

    def show_trades(self, trades: tuple[Trade, ...]) -> None:
        self.table.show_rows(list(enumerate(trades)))
        self.remove.setEnabled(self.table.key is not None)


class SkillsPage(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.skills, self.trades, self.abilities = SkillList(controller), TradeList(controller), AbilityList(controller)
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
