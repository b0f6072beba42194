"""A character's Abilities, and their Ties and Antipathies."""

from PySide6.QtWidgets import QWidget

from gm_companion.commands.words import quote
from gm_companion.rules.lace.sheet import NAMED_ABILITIES, USUAL_REACTIONS, Ability, Tie
from gm_companion.rules.time_grades import GRADE_BY_SECONDS, TIME_GRADES, typed
from gm_companion.ui.desk import Desk
from gm_companion.ui.inputs import Pick, Spin, as_is, tick_box
from gm_companion.ui.rows import Rows
from gm_companion.ui.widgets import button, column, label, row
from gm_companion.views.cells import Cell


class _SheetList(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk

    def run(self, verb: str, name: str | None, words: str = "") -> None:
        if self.desk.character and name is not None:
            self.desk.run(f"{verb} {self.desk.character.number} {quote(name)} {words}".rstrip())


class AbilityList(_SheetList):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._abilities: dict[str, Ability] = {}
        self.table = Rows("Abilities", {"Ability": 0, "Time Grade": 92, "": 70}, self._cells, "None yet.", height=22)
        self.table.picked.connect(self._picked)
        self.name = Pick("Ability", as_is(NAMED_ABILITIES), typed=True)
        self.grade = Pick("Time Grade", [(grade.name, grade.seconds) for grade in TIME_GRADES], width=9)
        self.grade.choose(180)
        self.reaction, self.heals = tick_box("Reaction"), Spin("HP that it heals", 1, 99, blank="–")
        self.name.editTextChanged.connect(lambda text: self.reaction.setChecked(text in USUAL_REACTIONS))
        self.learn = button("Enter", self._learn, tip="Add this Ability, or change it")
        self.forget = button("Remove", lambda: self.run("forget", self.table.key))
        what = row(self.name, self.grade, spacing=4)
        what.setStretch(0, 1)
        how = row(self.reaction, label("heals"), self.heals, None, self.learn, self.forget, spacing=4)
        self.setLayout(column(self.table, what, how, spacing=4))

    def show_abilities(self, abilities: tuple[Ability, ...]) -> None:
        self._abilities = {ability.name: ability for ability in abilities}
        self.table.show_rows(list(self._abilities))
        self.forget.setEnabled(self.table.key is not None)

    def _cells(self, name: str) -> list[Cell]:
        ability = self._abilities[name]
        note = "Reaction" if ability.reaction else f"heals {ability.heals}" if ability.heals else ""
        return [Cell(name), Cell(GRADE_BY_SECONDS[ability.seconds].name), Cell(note, "muted")]

    def _picked(self) -> None:
        ability = self._abilities[self.table.key]
        self.name.choose(ability.name)
        self.grade.choose(ability.seconds)
        self.reaction.setChecked(ability.reaction)
        self.heals.show_number(ability.heals)
        self.forget.setEnabled(True)

    def _learn(self) -> None:
        extras = " reaction" * self.reaction.isChecked() + (f" heals={self.heals.number}" if self.heals.number else "")
        self.run("learn", self.name.value, typed(self.grade.value) + extras)
        self.heals.show_number(None)


class TieList(_SheetList):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._ties: dict[str, tuple[Tie, int]] = {}
        self.table = Rows("Ties", {"Tie or Antipathy": 0, "": 76, "Level": 48}, self._cells, "None yet.", height=22)
        self.table.picked.connect(self._picked)
        self.name = Pick("To whom or what", typed=True)
        self.kind = Pick("Kind", [("Tie", "tie"), ("Antipathy", "antipathy")], width=7)
        self.level = Spin("Level", 0, 3, 1)
        tip = "Add it, or restore a level that was burned"
        self.enter = button(
            "Enter", lambda: self.run(self.kind.value, self.name.value, str(self.level.number)), tip=tip
        )
        self.untie = button("Remove", lambda: self.run("untie", self.table.key))
        what = row(self.kind, self.name, spacing=4)
        what.setStretch(1, 1)
        how = row(label("level"), self.level, None, self.enter, self.untie, spacing=4)
        self.setLayout(column(self.table, what, how, spacing=4))

    def show_ties(self, ties: list[tuple[Tie, int]]) -> None:
        self._ties = {tie.name: (tie, level) for tie, level in ties}
        self.table.show_rows(list(self._ties))
        self.untie.setEnabled(self.table.key is not None)
        cast, typing = self.desk.present.campaign.cast, self.name.currentText()
        objects = dict.fromkeys([*(tie.name for each in cast for tie in each.sheet.ties), *(c.name for c in cast)])
        self.name.offer(as_is(objects))
        if self.name.currentText() != typing:
            self.name.setEditText(typing)

    def _cells(self, name: str) -> list[Cell]:
        tie, level = self._ties[name]
        return [Cell(name), Cell("Antipathy" if tie.antipathy else "Tie", "muted"), Cell(str(level), digits=True)]

    def _picked(self) -> None:
        tie, level = self._ties[self.table.key]
        self.name.choose(tie.name)
        self.kind.choose("antipathy" if tie.antipathy else "tie")
        self.level.show_number(level)
        self.untie.setEnabled(True)
