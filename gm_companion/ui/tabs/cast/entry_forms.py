"""The forms for one skill and for one Ability of the catalogue."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QWidget

from gm_companion.campaign.queries.catalogue import grade_name
from gm_companion.rules.lace.catalogue import AbilityEntry, Catalogue, SkillEntry, SkillNeeded, StatNeeded
from gm_companion.rules.lace.first_aid import methods
from gm_companion.rules.lace.sheet import HIGHEST_LEVEL, HIGHEST_STAT, STAT_TITLES, STATS, Ability, Sheet
from gm_companion.rules.time_grades import TIME_GRADES
from gm_companion.ui.tabs.cast.lace import RACE_CHOICES
from gm_companion.ui.tabs.cast.notes import TextArea
from gm_companion.ui.widgets.basics import column, label, row
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, Spin, as_is, text_box, tick_box

_GRADES = [(grade.name, grade.seconds) for grade in TIME_GRADES]


class Needs(QWidget):
    """Prerequisites, a line each, with always one empty line for the next. Emptying a line drops it."""

    grown = Signal()

    def __init__(self, name: str, *, levels: bool) -> None:
        super().__init__()
        self._name, self._levels, self._choices = name, levels, list[tuple[str, str]]()
        self.lines: list[tuple[QWidget, Pick, Spin]] = []
        self._column = column(spacing=3)
        self.setLayout(self._column)

    @property
    def needs(self) -> list[tuple[str, int]]:
        return [(pick.value, level.number or 0) for _, pick, level in self.lines if pick.value]

    def show_needs(self, needs: Sequence[tuple[str, int]], choices: Sequence[str]) -> None:
        self._choices = as_is(("", *choices))
        while len(self.lines) <= len(needs):
            self._add_line()
        for place, (line, pick, level) in enumerate(self.lines):
            name, number = needs[place] if place < len(needs) else ("", 1)
            pick.blockSignals(True)
            pick.offer(self._choices)
            pick.choose(name)
            pick.blockSignals(False)
            level.show_number(number)
            line.setVisible(place <= len(needs))

    def _add_line(self) -> None:
        line, pick = QWidget(), Pick(self._name, self._choices, typed=True)
        level = Spin(f"Level of {self._name.lower()}", 0, HIGHEST_LEVEL, 1)
        layout = row(pick, *(label("level", tone="muted"), level) * self._levels, spacing=4)
        layout.setStretch(0, 1)
        line.setLayout(layout)
        pick.editTextChanged.connect(self._keep_one_empty)
        self.lines.append((line, pick, level))
        self._column.addWidget(line)
        self.grown.emit()

    def _keep_one_empty(self) -> None:
        last = max((place for place, (_, pick, _) in enumerate(self.lines) if pick.value), default=-1)
        if last + 1 == len(self.lines):
            self._add_line()
        self.lines[last + 1][0].show()


class _Form(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.name, self.description = text_box("Name"), TextArea("Description")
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
            self.form.addRow(label(f"Needs {STAT_TITLES[stat]}", tone="muted"), row(spin, None))

    def show_entry(self, entry: SkillEntry, catalogue: Catalogue) -> None:
        self.name.setText(entry.name)
        self.description.setPlainText(entry.description)
        for stat, spin in self.stats.items():
            spin.show_number(next((need.level for need in entry.stats if need.name == stat), None))

    @property
    def entry(self) -> SkillEntry:
        stats = tuple(StatNeeded(stat, level) for stat, spin in self.stats.items() if (level := spin.number))
        return SkillEntry("", self.name.text(), stats, self.description.toPlainText())


class AbilityForm(_Form):
    def __init__(self) -> None:
        super().__init__()
        self.grade, self.lasts = Pick("Time Grade", _GRADES, width=12), Pick("Lasting effect", width=12)
        self.reaction = tick_box("Reaction", "It acts at once, and its Time Grade is a cooldown")
        self.spell, self.heals = tick_box("Spell"), Spin("HP that it heals", 1, 999, blank="no")
        self.name.textChanged.connect(self._say_what_it_heals)
        self.race = Pick("Had by birth", [("no race", None), *RACE_CHOICES], width=12)
        self.skills, self.after = Needs("Skill needed", levels=True), Needs("Ability needed", levels=False)
        for caption, layout in (
            ("Time Grade", flow(self.grade, self.reaction, self.spell)),
            ("Lasting effect", flow(self.lasts, label("First aid, HP", tone="muted"), self.heals)),
            ("Skills, primary first", row(self.skills)),
            ("Comes after", row(self.after)),
            ("Had by birth", row(self.race, None)),
        ):
            self.form.addRow(label(caption, tone="muted"), layout)

    def _say_what_it_heals(self, name: str) -> None:
        """The game's own first aid is known by its name, and needs no figure."""
        sheet = Sheet(abilities=(Ability(name, 60),))
        ways = [*methods(sheet, False), *methods(sheet, True)]
        self.heals.setSpecialValueText(f"{ways[0].heals} (rules)" if ways else "no")
        self.heals.updateGeometry()

    def show_entry(self, entry: AbilityEntry, catalogue: Catalogue) -> None:
        self.name.setText(entry.name)
        self.description.setPlainText(entry.description)
        lengths = sorted({entry.lasts, *(grade.seconds for grade in TIME_GRADES)} - {0})
        self.lasts.offer([("none", 0), *((grade_name(seconds), seconds) for seconds in lengths)])
        for pick, value in ((self.grade, entry.seconds), (self.lasts, entry.lasts), (self.race, entry.race)):
            pick.choose(value)
        self.reaction.setChecked(entry.reaction)
        self.spell.setChecked(entry.spell)
        self.heals.show_number(entry.heals)
        self.skills.show_needs([(n.name, n.level) for n in entry.skills], [each.name for each in catalogue.skills])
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
