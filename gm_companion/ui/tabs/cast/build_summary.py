"""The character being built, as they stand."""

from PySide6.QtWidgets import QFrame, QGridLayout, QLabel

from gm_companion.campaign.queries.catalogue import grade_name
from gm_companion.rules.lace.building import Built
from gm_companion.rules.lace.catalogue import Catalogue
from gm_companion.rules.lace.sheet import RACE_STATS, STATS, Sheet
from gm_companion.rules.lace.weapons import damage_calls
from gm_companion.ui.theme.style import digits
from gm_companion.ui.widgets.basics import STRETCH, column, label, set_tone

_DERIVED = ("HP", "Fatigue", "Wound Level", "XP left")


class BuildSummary(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.figures: dict[str, QLabel] = {}
        self._grid = QGridLayout()
        self._grid.setVerticalSpacing(2)
        gap = len(_DERIVED) // 2
        self._add_figures({key: key for key in _DERIVED}, first_row=0, size=17)
        self._grid.setRowMinimumHeight(gap, 6)
        self._add_figures({stat: stat.title() for stat in STATS}, first_row=gap + 1, size=14)
        self.verdict = label(wrap=True)
        self.rest = label(wrap=True)
        self.setLayout(column(self._grid, self.verdict, self.rest, STRETCH, margin=8, spacing=8))

    def _add_figures(self, captions: dict[str, str], first_row: int, size: int) -> None:
        """Two to a row."""
        for place, (key, caption) in enumerate(captions.items()):
            figure = label()
            figure.setFont(digits(size))
            figure.setAccessibleName(key)
            self.figures[key] = figure
            row, side = divmod(place, 2)
            self._grid.addWidget(label(caption, tone="muted"), first_row + row, 2 * side)
            self._grid.addWidget(figure, first_row + row, 2 * side + 1)
            self._grid.setColumnStretch(2 * side + 1, 1)

    def show_build(self, built: Built, catalogue: Catalogue, unfinished: list[str]) -> None:
        sheet = built.sheet
        derived = (sheet.max_hp, sheet.max_fatigue, sheet.serious_from, built.xp_left)
        for key, value in zip(_DERIVED, derived, strict=True):
            self.figures[key].setText(str(value))
        set_tone(self.figures["XP left"], "danger" if built.xp_left < 0 else "")
        for stat, usual in zip(STATS, RACE_STATS[sheet.race], strict=True):
            mark, tone = _mark_and_tone(sheet.stat(stat), usual)
            self.figures[stat].setText(f"{sheet.stat(stat)} {mark}")
            set_tone(self.figures[stat], tone)
        self._show_verdict(built, unfinished)
        self.rest.setText(_lists_text(sheet, catalogue))

    def _show_verdict(self, built: Built, unfinished: list[str]) -> None:
        broken = [f"✖ {rule}" for rule in dict.fromkeys(fault.rule for fault in built.faults)]
        self.verdict.setText("\n".join([*broken, *unfinished]) or "✔ Within the rules.")
        if broken:
            set_tone(self.verdict, "danger")
        elif unfinished:
            set_tone(self.verdict, "warning")
        else:
            set_tone(self.verdict, "good")


def _mark_and_tone(value: int, usual: int) -> tuple[str, str]:
    """For a stat, against the race's own."""
    if value > usual:
        return "▲", "good"
    if value < usual:
        return "▼", "warning"
    return " ", ""


def _lists_text(sheet: Sheet, catalogue: Catalogue) -> str:
    calls = [call for call in damage_calls(sheet) if call.carried or call.level is not None]
    lists = {
        "Skills": [f"{skill.name} {skill.level}" for skill in sheet.skills],
        "Free points to spend": [f"{skill.points} of {skill.name}" for skill in sheet.skills if skill.points],
        "Abilities": [f"{each.name} ({grade_name(each.seconds)})" for each in catalogue.usable(sheet)],
        "Damage": [f"{call.weapon}: {call}" for call in calls],
        "Ties": [f"{tie.name} {tie.level}" for tie in sheet.ties if not tie.antipathy],
        "Antipathies": [f"{tie.name} {tie.level}" for tie in sheet.ties if tie.antipathy],
    }
    return "\n".join(f"{title}: {', '.join(items)}" for title, items in lists.items() if items)
