"""A character's Abilities, and their Ties and Antipathies."""

from PySide6.QtWidgets import QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.queries.catalogue import catalogue_of, ours_words
from gm_companion.features.cast.sheet_commands import antipathy, forget, learn, tie, untie
from gm_companion.games.lace.sheet_view import AbilityLine, ability_lines
from gm_companion.rules.lace.sheet import Ability, Sheet, Tie
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.cast.choices import GRADE_CHOICES, offer_while_typing, tie_choices
from gm_companion.ui.widgets.basics import button, column, label
from gm_companion.ui.widgets.columns import give_way
from gm_companion.ui.widgets.excerpt import Excerpt
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, Spin, as_is, tick_box
from gm_companion.ui.widgets.table import Rows

_TIE_COMMANDS = {"Tie": tie, "Antipathy": antipathy}


class AbilityList(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._abilities: dict[str, Ability] = {}
        self._lines: dict[str, AbilityLine] = {}
        empty = "None yet. Enter one here at no cost, or buy one under XP."
        self.table = Rows("Abilities", {"Ability": 0, "Time Grade": 128}, self._cells, empty, height=36)
        self.table.picked.connect(self._picked)
        self.about = Excerpt(3)
        self.name = Pick("Ability", typed=True)
        self.grade = Pick("Time Grade", GRADE_CHOICES, width=9)
        self.grade.choose(180)
        self.reaction = tick_box("Reaction")
        self.heals = Spin("HP that it heals", 1, 99, blank="–")
        self.name.editTextChanged.connect(self._named)
        self.learn = button("Enter", self._learn, tip="Add this Ability at no cost and with no checks, or change it")
        self.forget = button("Remove", self._forget)
        what = flow(self.name, self.grade, fill=True, spacing=4)
        what.setStretch(0, 1)
        how = flow(self.reaction, label(" Heals", tone="muted"), self.heals, self.learn, self.forget, spacing=4)
        self.setLayout(column(self.table, self.about, what, how, spacing=4))

    def show_abilities(self, sheet: Sheet) -> None:
        catalogue = catalogue_of(self._controller.present.campaign)
        self._abilities = {ability.name: ability for ability in catalogue.usable(sheet)}
        self._lines = {line.name: line for line in ability_lines(sheet, catalogue)}
        self.table.show_rows(list(self._lines))
        offer_while_typing(self.name, as_is(entry.name for entry in catalogue.abilities))
        self._describe()

    def _cells(self, name: str) -> list[Cell]:
        line = self._lines[name]
        notes = []
        if line.level is not None:
            notes.append(f"{line.skill} level {line.level}")
        if line.notes:
            notes.append(line.notes)
        pushed = f"push: {line.pushed}" if line.pushed else ""
        return [Cell(name, below=", ".join(notes)), Cell(line.grade, below=pushed)]

    def _describe(self) -> None:
        line = self._lines.get(self.table.key)
        who = self._controller.character
        self.forget.setEnabled(bool(line and who and who.sheet.ability(line.name)))
        about = ""
        if line:
            description = line.description or "The catalogue has no description of it."
            about = f"{description} {ours_words(line.ours)}"
        self.about.say(about, "muted")

    def _named(self, name: str) -> None:
        if entry := catalogue_of(self._controller.present.campaign).ability(name):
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
        if who := self._controller.character:
            reaction = self.reaction.isChecked()
            self._controller.submit(
                learn.request([who], self.name.value, self.grade.value, reaction, self.heals.number)
            )
        self.heals.show_number(None)

    def _forget(self) -> None:
        who = self._controller.character
        if who and self.table.key:
            self._controller.submit(forget.request(who, self._abilities[self.table.key]))


class TieList(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._ties: dict[str, tuple[Tie, int]] = {}  # By name, each with its level after any burning.
        empty = "None yet."
        self.table = Rows("Ties", {"Tie or Antipathy": 0, "": 76, "Level": 48}, self._cells, empty, height=22)
        self.table.picked.connect(self._picked)
        self.name = Pick("To whom or what", typed=True)
        self.name.wanted.connect(self._offer_objects)  # Not sooner, since a large cast is slow to list.
        self.kind = Pick("Kind", as_is(_TIE_COMMANDS), width=7)
        self.level = Spin("Level", 0, 3, 1)
        self.enter = button("Enter", self._enter, tip="Add it, or restore a level that was burned")
        self.untie = button("Remove", self._untie)
        give_way(self.table)
        what = flow(self.kind, self.name, fill=True, spacing=4)
        what.setStretch(1, 1)
        how = flow(label("level"), self.level, self.enter, self.untie, spacing=4)
        self.new = button("Add a Tie or Antipathy…", self._begin)
        self._form = QWidget()
        self._form.setLayout(column(what, how, spacing=4))
        self.setLayout(column(self.table, flow(self.new), self._form, spacing=4))
        self._show_form(False)
        controller.selected.connect(lambda: self._show_form(False))

    def _show_form(self, is_shown: bool) -> None:
        self._form.setVisible(is_shown)
        self.new.setHidden(is_shown)

    def _begin(self) -> None:
        self._show_form(True)
        self.name.setFocus()

    def show_ties(self, ties: list[tuple[Tie, int]]) -> None:
        self._ties = {each.name: (each, level) for each, level in ties}
        self.table.show_rows(list(self._ties))
        self.untie.setEnabled(self.table.key is not None)

    def _cells(self, name: str) -> list[Cell]:
        on_sheet, level = self._ties[name]
        figure = str(level) if level == on_sheet.level else f"{level}/{on_sheet.level}"
        return [Cell(name), Cell(on_sheet.kind, "muted"), Cell(figure, digits=True)]

    def _offer_objects(self) -> None:
        offer_while_typing(self.name, tie_choices(self._controller.present.campaign))

    def _picked(self) -> None:
        on_sheet, level = self._ties[self.table.key]
        self.name.choose(on_sheet.name)
        self.kind.choose(on_sheet.kind)
        self.level.show_number(level)
        self.untie.setEnabled(True)
        self._show_form(True)

    def _enter(self) -> None:
        if who := self._controller.character:
            command = _TIE_COMMANDS[self.kind.value]
            self._controller.submit(command.request(who, self.name.value, self.level.number or 0))

    def _untie(self) -> None:
        who = self._controller.character
        if who and self.table.key:
            on_sheet, _ = self._ties[self.table.key]
            self._controller.submit(untie.request(who, on_sheet))
