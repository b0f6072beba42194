"""The forms for one skill and for one Ability of the catalogue."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QWidget

from gm_companion.campaign.queries.catalogue import grade_name
from gm_companion.rules.lace.catalogue import AbilityEntry, Catalogue, SkillEntry, SkillNeeded, StatNeeded
from gm_companion.rules.lace.first_aid import methods
from gm_companion.rules.lace.sheet import HIGHEST_LEVEL, HIGHEST_STAT, STAT_TITLES, STATS, Ability, Sheet
from gm_companion.rules.time_grades import TIME_GRADES
from gm_companion.ui.tabs.cast.choices import GRADE_CHOICES, RACE_CHOICES
from gm_companion.ui.widgets.basics import STRETCH, column, label, row
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, Spin, as_is, text_box, tick_box
from gm_companion.ui.widgets.text_area import TextArea


class NeedLine(NamedTuple):
    whole: QWidget
    name: Pick
    level: Spin


class Needs(QWidget):
    """Prerequisites, a line each, with always one empty line for the next. Emptying a line drops it."""

    grown = Signal()

    def __init__(self, name: str, *, levels: bool) -> None:
        super().__init__()
        self._name = name
        self._has_levels = levels
        self._choices: list[tuple[str, str]] = []
        self.lines: list[NeedLine] = []
        self._column = column(spacing=3)
        self.setLayout(self._column)

    @property
    def needs(self) -> list[tuple[str, int]]:
        return [(line.name.value, line.level.number or 0) for line in self.lines if line.name.value]

    def show_needs(self, needs: Sequence[tuple[str, int]], choices: Sequence[str]) -> None:
        self._choices = as_is(("", *choices))
        while len(self.lines) <= len(needs):
            self._add_line()
        for place, line in enumerate(self.lines):
            name, level = needs[place] if place < len(needs) else ("", 1)
            line.name.blockSignals(True)
            line.name.offer(self._choices)
            line.name.choose(name)
            line.name.blockSignals(False)
            line.level.show_number(level)
            line.whole.setVisible(place <= len(needs))

    def _add_line(self) -> None:
        name = Pick(self._name, self._choices, typed=True)
        name.editTextChanged.connect(self._keep_one_empty)
        level = Spin(f"Level of {self._name.lower()}", 0, HIGHEST_LEVEL, 1)
        layout = row(name, spacing=4)
        layout.setStretch(0, 1)
        if self._has_levels:
            layout.addWidget(label("level", tone="muted"))
            layout.addWidget(level)
        whole = QWidget()
        whole.setLayout(layout)
        self.lines.append(NeedLine(whole, name, level))
        self._column.addWidget(whole)
        self.grown.emit()

    def _keep_one_empty(self) -> None:
        filled = [place for place, line in enumerate(self.lines) if line.name.value]
        first_spare = max(filled, default=-1) + 1
        if first_spare == len(self.lines):
            self._add_line()
        self.lines[first_spare].whole.show()


class _Form(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.name = text_box("Name")
        self.description = TextArea("Description")
        self.form = QFormLayout()
        self.form.setVerticalSpacing(4)
        self.form.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
        self.form.addRow(label("Name", tone="muted"), self.name)
        self.setLayout(column(self.form, self.description, spacing=4))


class SkillForm(_Form):
    def __init__(self) -> None:
        super().__init__()
        self.stats = {stat: Spin(f"{STAT_TITLES[stat]} needed", 1, HIGHEST_STAT, blank="any") for stat in STATS}
        for stat, spin in self.stats.items():
            self.form.addRow(label(f"Needs {STAT_TITLES[stat]}", tone="muted"), row(spin, STRETCH))

    def show_entry(self, entry: SkillEntry, catalogue: Catalogue) -> None:
        self.name.setText(entry.name)
        self.description.setPlainText(entry.description)
        levels = {need.name: need.level for need in entry.stats}
        for stat, spin in self.stats.items():
            spin.show_number(levels.get(stat))

    @property
    def entry(self) -> SkillEntry:
        stats = tuple(StatNeeded(stat, spin.value()) for stat, spin in self.stats.items() if spin.number)
        return SkillEntry("", self.name.text(), stats, self.description.toPlainText())


class AbilityForm(_Form):
    def __init__(self) -> None:
        super().__init__()
        self.grade = Pick("Time Grade", GRADE_CHOICES, width=12)
        self.lasts = Pick("Lasting effect", width=12)
        self.reaction = tick_box("Reaction", "It acts at once, and its Time Grade is a cooldown")
        self.spell = tick_box("Spell")
        self.heals = Spin("HP that it heals", 1, 999, blank="no")
        self.name.textChanged.connect(self._say_what_it_heals)
        self.race = Pick("Had by birth", [("no race", None), *RACE_CHOICES], width=12)
        self.skills = Needs("Skill needed", levels=True)
        self.after = Needs("Ability needed", levels=False)
        for caption, layout in (
            ("Time Grade", flow(self.grade, self.reaction, self.spell)),
            ("Lasting effect", flow(self.lasts, label("First aid, HP", tone="muted"), self.heals)),
            ("Skills, primary first", row(self.skills)),
            ("Comes after", row(self.after)),
            ("Had by birth", row(self.race, STRETCH)),
        ):
            self.form.addRow(label(caption, tone="muted"), layout)

    def _say_what_it_heals(self, name: str) -> None:
        """The game's own first aid is known by its name, and needs no figure."""
        sheet = Sheet(abilities=(Ability(name, 60),))
        ways = [*methods(sheet, False), *methods(sheet, True)]
        if ways:
            self.heals.setSpecialValueText(f"{ways[0].heals} (rules)")
        else:
            self.heals.setSpecialValueText("no")
        self.heals.updateGeometry()

    def show_entry(self, entry: AbilityEntry, catalogue: Catalogue) -> None:
        self.name.setText(entry.name)
        self.description.setPlainText(entry.description)
        lengths = sorted({entry.lasts, *(grade.seconds for grade in TIME_GRADES)} - {0})
        self.lasts.offer([("none", 0), *((grade_name(seconds), seconds) for seconds in lengths)])
        self.grade.choose(entry.seconds)
        self.lasts.choose(entry.lasts)
        self.race.choose(entry.race)
        self.reaction.setChecked(entry.reaction)
        self.spell.setChecked(entry.spell)
        self.heals.show_number(entry.heals)
        needed = [(need.name, need.level) for need in entry.skills]
        self.skills.show_needs(needed, [each.name for each in catalogue.skills])
        others = [each.name for each in catalogue.abilities if each.name != entry.name]
        self.after.show_needs([(name, 0) for name in entry.after], others)

    @property
    def entry(self) -> AbilityEntry:
        return AbilityEntry(
            id="",
            name=self.name.text(),
            seconds=self.grade.value,
            skills=tuple(SkillNeeded(*need) for need in self.skills.needs),
            after=tuple(name for name, _ in self.after.needs),
            race=self.race.value,
            reaction=self.reaction.isChecked(),
            spell=self.spell.isChecked(),
            lasts=self.lasts.value,
            heals=self.heals.number,
            description=self.description.toPlainText(),
        )
