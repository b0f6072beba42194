"""The character being built, as they stand."""

from PySide6.QtWidgets import QFrame, QGridLayout, QLabel

from gm_companion.campaign.queries.catalogue import grade_name
from gm_companion.rules.lace.building import Built
from gm_companion.rules.lace.catalogue import Catalogue
from gm_companion.rules.lace.sheet import RACE_STATS, STATS
from gm_companion.rules.lace.weapons import damage_calls
from gm_companion.ui.theme.style import digits
from gm_companion.ui.widgets.basics import column, label, set_tone

_DERIVED = ("HP", "Fatigue", "Wound Level", "XP left")


class BuildSummary(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.figures: dict[str, QLabel] = {}
        grid = QGridLayout()
        grid.setVerticalSpacing(2)
        for place, key in enumerate((*_DERIVED, *STATS)):
            line, at = divmod(place, 2)
            line += place >= len(_DERIVED)
            self.figures[key] = figure = label()
            figure.setFont(digits(17 if key in _DERIVED else 14))
            figure.setAccessibleName(key)
            grid.addWidget(label(key if key in _DERIVED else key.title(), tone="muted"), line, 2 * at)
            grid.addWidget(figure, line, 2 * at + 1)
            grid.setColumnStretch(2 * at + 1, 1)
        grid.setRowMinimumHeight(len(_DERIVED) // 2, 6)
        self.verdict, self.rest = label(wrap=True), label(wrap=True)
        self.setLayout(column(grid, self.verdict, self.rest, None, margin=8, spacing=8))

    def show_build(self, built: Built, catalogue: Catalogue, unfinished: list[str]) -> None:
        sheet = built.sheet
        for key, value in zip(
            _DERIVED, (sheet.max_hp, sheet.max_fatigue, sheet.serious_from, built.xp_left), strict=True
        ):
            self.figures[key].setText(str(value))
        set_tone(self.figures["XP left"], "danger" if built.xp_left < 0 else "")
        for stat, average in zip(STATS, RACE_STATS[sheet.race], strict=True):
            moved = sheet.stat(stat) - average
            self.figures[stat].setText(f"{sheet.stat(stat)}{' ▲' if moved > 0 else ' ▼' if moved else '  '}")
            set_tone(self.figures[stat], "good" if moved > 0 else "warning" if moved else "")
        broken = [f"✖ {rule}" for rule in dict.fromkeys(fault.rule for fault in built.faults)]
        self.verdict.setText("\n".join([*broken, *unfinished]) or "✔ Within the rules.")
        set_tone(self.verdict, "danger" if broken else "warning" if unfinished else "good")
        lists = {
            "Skills": [f"{skill.name} {skill.level}" for skill in sheet.skills],
            "Free points to spend": [f"{skill.points} of {skill.name}" for skill in sheet.skills if skill.points],
            "Abilities": [f"{each.name} ({grade_name(each.seconds)})" for each in catalogue.usable(sheet)],
            "Damage": [f"{c.weapon}: {c}" for c in damage_calls(sheet) if c.carried or c.level is not None],
            "Ties": [f"{tie.name} {tie.level}" for tie in sheet.ties if not tie.antipathy],
            "Antipathies": [f"{tie.name} {tie.level}" for tie in sheet.ties if tie.antipathy],
        }
        self.rest.setText("\n".join(f"{title}: {', '.join(items)}" for title, items in lists.items() if items))
