"""A character's Abilities, and their Ties and Antipathies."""

from collections.abc import Iterable

from PySide6.QtWidgets import QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.queries.catalogue import catalogue_of, ours_words
from gm_companion.games.lace.sheet_view import AbilityLine, ability_lines
from gm_companion.language.words import quote
from gm_companion.rules.lace.sheet import Ability, Sheet, Tie
from gm_companion.rules.time_grades import TIME_GRADES, typed
from gm_companion.ui.controller import Controller
from gm_companion.ui.widgets.basics import button, column, label
from gm_companion.ui.widgets.columns import give_way
from gm_companion.ui.widgets.excerpt import Excerpt
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, Spin, as_is, tick_box
from gm_companion.ui.widgets.table import Rows


class SheetList(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller

    def run(self, verb: str, name: str | None, words: str = "") -> None:
        if self.controller.character and name is not None:
            self.controller.run(f"{verb} {self.controller.character.number} {quote(name)} {words}".rstrip())

    @staticmethod
    def offer(pick: Pick, choices: Iterable[tuple[str, str]]) -> None:
        """Without disturbing what is being typed."""
        typing = pick.currentText()
        pick.offer(choices)
        if pick.currentText() != typing:
            pick.setEditText(typing)


def tie_choices(controller: Controller) -> list[tuple[str, str]]:
    cast = controller.present.campaign.cast
    objects = [*(tie.name for each in cast for tie in each.sheet.ties), *(each.faction for each in cast)]
    return as_is(filter(None, dict.fromkeys([*objects, *(each.name for each in cast)])))


class AbilityList(SheetList):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._abilities: dict[str, Ability] = {}
        self._lines: dict[str, AbilityLine] = {}
        empty = "None yet. Enter one here at no cost, or buy one under XP."
        self.table = Rows("Abilities", {"Ability": 0, "Time Grade": 128}, self._cells, empty, height=36)
        self.table.picked.connect(self._picked)
        self.about = Excerpt(3)
        self.name = Pick("Ability", typed=True)
        self.grade = Pick("Time Grade", [(grade.name, grade.seconds) for grade in TIME_GRADES], width=9)
        self.grade.choose(180)
        self.reaction, self.heals = tick_box("Reaction"), Spin("HP that it heals", 1, 99, blank="–")
        self.name.editTextChanged.connect(self._named)
        self.learn = button("Enter", self._learn, tip="Add this Ability at no cost and with no checks, or change it")
        self.forget = button("Remove", lambda: self.run("forget", self.table.key))
        what = flow(self.name, self.grade, fill=True, spacing=4)
        what.setStretch(0, 1)
        how = flow(self.reaction, label(" Heals", tone="muted"), self.heals, self.learn, self.forget, spacing=4)
        self.setLayout(column(self.table, self.about, what, how, spacing=4))

    def show_abilities(self, sheet: Sheet) -> None:
        catalogue = catalogue_of(self.controller.present.campaign)
        self._abilities = {ability.name: ability for ability in catalogue.usable(sheet)}
        self._lines = {line.name: line for line in ability_lines(sheet, catalogue)}
        self.table.show_rows(list(self._lines))
        self.offer(self.name, as_is(entry.name for entry in catalogue.abilities))
        self._describe()

    def _cells(self, name: str) -> list[Cell]:
        line = self._lines[name]
        level = "" if line.level is None else f"{line.skill} level {line.level}"
        pushed = line.pushed and f"push: {line.pushed}"
        return [Cell(name, below=", ".join(filter(None, (level, line.notes)))), Cell(line.grade, below=pushed)]

    def _describe(self) -> None:
        line, who = self._lines.get(self.table.key), self.controller.character
        self.forget.setEnabled(bool(line and who and who.sheet.ability(line.name)))
        about = line.description or "The catalogue has no description of it." if line else ""
        self.about.say(f"{about} {ours_words(line.ours if line else '')}", "muted")

    def _named(self, name: str) -> None:
        if entry := catalogue_of(self.controller.present.campaign).ability(name):
            self._fill(entry.at_level())
        else:
            self.reaction.setChecked(False)

    def _fill(self, ability: Ability) -> None:
        self.grade.choose(ability.seconds)
        self.reaction.setChecked(ability.reaction)
        self.heals.show_number(ability.heals)

    def _picked(self) -> None:
        self.name.choose(self.table.key)
        self._fill(self._abilities[self.table.key])
        self._describe()

    def _learn(self) -> None:
        extras = " reaction" * self.reaction.isChecked() + (f" heals={self.heals.number}" if self.heals.number else "")
        self.run("learn", self.name.value, typed(self.grade.value) + extras)
        self.heals.show_number(None)


class TieList(SheetList):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._ties: dict[str, tuple[Tie, int]] = {}
        self.table = Rows(
            "Ties",
            {"Tie or Antipathy": 0, "": 76, "Level": 48},
            self._cells,
            "None yet. Name one below, and press Enter.",
            height=22,
        )
        self.table.picked.connect(self._picked)
        self.name = Pick("To whom or what", typed=True)
        self.name.wanted.connect(
            lambda: self.offer(self.name, tie_choices(controller))
        )  # A large cast is slow to list.
        self.kind = Pick("Kind", [("Tie", "tie"), ("Antipathy", "antipathy")], width=7)
        self.level = Spin("Level", 0, 3, 1)
        tip = "Add it, or restore a level that was burned"
        self.enter = button(
            "Enter", lambda: self.run(self.kind.value, self.name.value, str(self.level.number)), tip=tip
        )
        self.untie = button("Remove", lambda: self.run("untie", self.table.key))
        give_way(self.table)
        what = flow(self.kind, self.name, fill=True, spacing=4)
        what.setStretch(1, 1)
        how = flow(label("level"), self.level, self.enter, self.untie, spacing=4)
        self.setLayout(column(self.table, what, how, spacing=4))

    def show_ties(self, ties: list[tuple[Tie, int]]) -> None:
        self._ties = {tie.name: (tie, level) for tie, level in ties}
        self.table.show_rows(list(self._ties))
        self.untie.setEnabled(self.table.key is not None)

    def _cells(self, name: str) -> list[Cell]:
        tie, level = self._ties[name]
        return [
            Cell(name),
            Cell("Antipathy" if tie.antipathy else "Tie", "muted"),
            Cell(f"{level}" if level == tie.level else f"{level}/{tie.level}", digits=True),
        ]

    def _picked(self) -> None:
        tie, level = self._ties[self.table.key]
        self.name.choose(tie.name)
        self.kind.choose("antipathy" if tie.antipathy else "tie")
        self.level.show_number(level)
        self.untie.setEnabled(True)
