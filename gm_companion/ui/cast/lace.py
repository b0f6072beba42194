"""A Lace & Steel character's sheet."""

from PySide6.QtWidgets import QWidget

from gm_companion.campaign.records import Character
from gm_companion.rules.lace.sheet import CLASSES, RACES, STATS
from gm_companion.ui.cast.form import KeyForm
from gm_companion.ui.cast.lace_lists import AbilityList, TieList
from gm_companion.ui.desk import Desk
from gm_companion.ui.inputs import Pick, Spin, as_is
from gm_companion.ui.widgets import button, column, row

WEAPONS = ("", "rapier", "cutlass", "sabre", "polearm", "zweihander", "knife", "staff", "axe")
RACE_CHOICES = [(race.title(), race) for race in RACES]
_LINES = (
    ("number", "race", "class", "weapon"),
    ("strength", "endurance", "dexterity", "reason"),
    ("intuition", "max-drive", "charisma", "magic"),
    ("max-hp", "max-fatigue", "wound-level"),
    ("technique", "xp"),
)


class LaceSheet(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        fields: dict[str, QWidget] = {
            "race": Pick("Race", RACE_CHOICES),
            "class": Pick("Class", as_is(("", *CLASSES)), typed=True),
            "weapon": Pick("Weapon", as_is(WEAPONS), typed=True),
            **{stat: Spin(stat.title(), 1, 10) for stat in STATS if stat != "drive"},
            "max-drive": Spin("Drive", 0, 999),
            "max-hp": Spin("HP", 1, 999),
            "max-fatigue": Spin("Fatigue", 0, 999),
            "wound-level": Spin("Wound Level", 1, 999),
            "technique": Spin("Technique", 0, 999),
            "xp": Spin("XP", 0, 999_999),
        }
        self.form, self.abilities, self.ties = KeyForm(desk, fields, _LINES), AbilityList(desk), TieList(desk)
        tip = "Drop numbers given outright, so that HP, Fatigue and Wound Level follow the stats again"
        self.derive = button("From stats", lambda: self.form.set("max-hp= max-fatigue= wound-level", ""), tip=tip)
        self.complete = button(
            "Provisional: mark as complete", lambda: self.form.set("provisional", "no"), tone="primary"
        )
        self.form.grid.addWidget(self.derive, 4, 6, 1, 2)
        self.form.grid.addWidget(self.complete, 5, 4, 1, 4)
        whole = column(self.form, row(self.abilities, self.ties, spacing=12), spacing=8)
        whole.setStretch(1, 1)
        self.setLayout(whole)

    def show_person(self, character: Character) -> None:
        sheet, who = character.sheet, self._desk.present.condition(character.id)
        values: dict[str, object] = {
            **{stat: sheet.stat(stat) for stat in STATS},
            **{key: getattr(sheet, key) for key in ("race", "weapon", "technique", "xp")},
            **{f"max-{pool}": getattr(sheet, f"max_{pool}") for pool in ("hp", "fatigue", "drive")},
            "class": sheet.social_class,
            "wound-level": sheet.serious_from,
        }
        self.form.show_values(character, values)
        self.derive.setEnabled((sheet.hp, sheet.fatigue, sheet.wound_level) != (None, None, None))
        self.complete.setVisible(character.provisional)
        self.abilities.show_abilities(sheet.abilities)
        self.ties.show_ties([(tie, who.tie_level(tie)) for tie in sheet.ties])
