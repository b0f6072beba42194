"""One character's sheet. Each change is saved as it is made, and can be undone."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from gm_companion.campaign.records import HIGHEST_NUMBER, Character
from gm_companion.commands.words import quote
from gm_companion.rules.lace.sheet import CLASSES, RACES, STATS
from gm_companion.ui.desk import Desk
from gm_companion.ui.inputs import Pick, Spin, as_is, text_box
from gm_companion.ui.widgets import button, label

WEAPONS = ("", "rapier", "cutlass", "sabre", "polearm", "zweihander", "knife", "staff", "axe")
RACE_CHOICES = [(race.title(), race) for race in RACES]
_CAPTIONS = {"max-hp": "HP", "max-fatigue": "Fatigue", "max-drive": "Drive", "xp": "XP", "wound-level": "Wound Level"}


class SheetForm(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._shown: Character | None = None
        self.texts = {"name": text_box("Name"), "player": text_box("Player")}
        self.picks = {
            "race": Pick("Race", RACE_CHOICES),
            "class": Pick("Class", as_is(("", *CLASSES)), typed=True),
            "weapon": Pick("Weapon", as_is(WEAPONS), typed=True),
        }
        self.spins = {
            "number": Spin("Number", 0, HIGHEST_NUMBER),
            **{stat: Spin(stat.title(), 1, 10) for stat in STATS if stat != "drive"},
            "max-drive": Spin("Drive", 0, 999),
            "max-hp": Spin("Maximum HP", 1, 999),
            "max-fatigue": Spin("Maximum Fatigue", 0, 999),
            "wound-level": Spin("Wound Level", 1, 999),
            "technique": Spin("Technique", 0, 999),
            "xp": Spin("XP", 0, 999_999),
        }
        tip = "Drop numbers given outright, so that HP, Fatigue and Wound Level follow the stats again"
        self.derive = button("From stats", lambda: self._set("max-hp= max-fatigue= wound-level", ""), tip=tip)
        self.complete = button("Provisional: mark as complete", lambda: self._set("provisional", "no"), tone="primary")
        for key, box in self._boxes().items():
            box.editingFinished.connect(partial(self._save_text, key))
        for key, pick in self.picks.items():
            pick.activated.connect(partial(lambda k, _index: self._set(k, self.picks[k].value), key))
        for key, spin in self.spins.items():
            spin.valueChanged.connect(partial(self._set, key))
        self._lay_out()

    def _boxes(self) -> dict[str, QLineEdit]:
        return self.texts | {key: box for key, pick in self.picks.items() if (box := pick.lineEdit())}

    def _lay_out(self) -> None:
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(4)
        fields: dict[str, QWidget] = {**self.texts, **self.picks, **self.spins}
        lines = (
            ("name", "", "player", ""),
            ("number", "race", "class", "weapon"),
            ("strength", "endurance", "dexterity", "reason"),
            ("intuition", "max-drive", "charisma", "magic"),
            ("max-hp", "max-fatigue", "wound-level"),
            ("technique", "xp"),
        )
        for line, keys in enumerate(lines):
            for place, key in enumerate(keys):
                if key:
                    grid.addWidget(label(_CAPTIONS.get(key, key.title()), tone="muted"), line, 2 * place)
                    grid.addWidget(fields[key], line, 2 * place + 1, 1, 3 if line == 0 else 1)
                    grid.setColumnStretch(2 * place + 1, 3 if place else 2)
                    fields[key].setMinimumWidth(56)
        grid.addWidget(self.derive, 4, 6, 1, 2)
        grid.addWidget(self.complete, 5, 4, 1, 4)

    def show_character(self, character: Character) -> None:
        if self._shown and self._shown.id != character.id:
            self.save_typing()
        self._shown, sheet = character, character.sheet
        texts = {"name": character.name, "player": character.player, "class": sheet.social_class}
        for key, box in self._boxes().items():
            if not box.isModified():
                box.setText((texts | {"weapon": sheet.weapon})[key])
                box.setCursorPosition(0)
        self.picks["race"].choose(sheet.race)
        numbers = {
            **{stat: sheet.stat(stat) for stat in STATS},
            "number": character.number,
            "max-drive": sheet.max_drive,
            "max-hp": sheet.max_hp,
            "max-fatigue": sheet.max_fatigue,
            "wound-level": sheet.serious_from,
            "technique": sheet.technique,
            "xp": sheet.xp,
        }
        for key, spin in self.spins.items():
            if spin.value() != numbers[key]:
                spin.show_number(numbers[key])
        self.derive.setEnabled((sheet.hp, sheet.fatigue, sheet.wound_level) != (None, None, None))
        self.complete.setVisible(character.provisional)

    def save_typing(self) -> None:
        """What was half typed belongs to the character who was showing."""
        for key in self._boxes():
            self._save_text(key)
        for spin in self.spins.values():
            spin.interpretText()

    def _save_text(self, key: str) -> None:
        box = self._boxes()[key]
        if box.isModified():
            box.setModified(False)
            self._set(key, box.text())

    def _set(self, key: str, value: object) -> None:
        characters = self._desk.present.campaign.characters
        if not self._shown or self._shown.id not in characters:
            return
        shown = self._shown.id
        words = f"{key}={value if isinstance(value, int) else quote(str(value))}"
        if not self._desk.run(f"set {characters[shown].number} {words}", select=False).outcome:
            self.show_character(characters[shown])
