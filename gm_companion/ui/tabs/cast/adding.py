"""Adding a character, or a batch."""

from typing import Any

from PySide6.QtWidgets import QFrame

from gm_companion.campaign.records import GAMES, HIGHEST_NUMBER
from gm_companion.features.cast.commands import LARGEST_BATCH
from gm_companion.language.words import quote
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.cast.lace import RACE_CHOICES
from gm_companion.ui.tabs.cast.tabletop import LEVEL_CHOICES
from gm_companion.ui.widgets.basics import button, column, label
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, Spin, as_is

STOCK_NAMES = ("Ruffian", "Guard", "Pirate", "Soldier", "Servant", "Medic", "Musketeer", "Captain")


class AddRow(QFrame):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.setProperty("role", "card")
        self.game = Pick("Game", [(game.title.removesuffix(" stunting"), game.word) for game in GAMES], width=11)
        self.name, self.count = Pick("Name", as_is(STOCK_NAMES), typed=True), Spin("How many", 1, LARGEST_BATCH, 1)
        self.name.setCurrentIndex(-1)
        # What a whole batch is likely to share. The rest goes on the sheet.
        self.keys: dict[str, tuple[str, Any]] = {
            "race": ("lace", Pick("", RACE_CHOICES, width=8)),
            "hp": ("lace", Spin("HP", 1, 999, blank="race")),
            "wound-level": ("lace", Spin("Wound Level", 1, 999, blank="race")),
            "skill": ("blades", Pick("Skill", LEVEL_CHOICES, width=8)),
            "gear": ("stunts", Spin("Gear", 0, 99, 0)),
            "mooks": ("stunts", Spin("Band of", 2, 999, blank="one")),
            "number": ("", Spin("No.", 1, HIGHEST_NUMBER, blank="next")),
        }
        self.keys["skill"][1].choose("fair")
        self._captions = {key: label(field.accessibleName(), tone="muted") for key, (_, field) in self.keys.items()}
        self.keys["race"][1].setAccessibleName("Race")
        self.add = button("Add", self._add, tone="primary")
        if box := self.name.lineEdit():
            box.returnPressed.connect(self._add)
        self.name.setMinimumContentsLength(14)
        keys = [item for key, (_, field) in self.keys.items() for item in (self._captions[key], field)]
        line = flow(self.game, self.name, label("×", tone="muted"), self.count, *keys, self.add, spacing=5)
        self.setLayout(column(line, margin=5))
        self.game.currentIndexChanged.connect(self._show_keys)
        self._show_keys()

    def _show_keys(self) -> None:
        for key, (game, field) in self.keys.items():
            for widget in (self._captions[key], field):
                widget.setVisible(game in ("", self.game.value))

    def _add(self) -> None:
        given = {key: field for key, (game, field) in self.keys.items() if game in ("", self.game.value)}
        values = {key: field.number if isinstance(field, Spin) else field.value for key, field in given.items()}
        words = [quote(self.name.value), self.game.value, *[f"x{self.count.number}"] * (self.count.number != 1)]
        if self._controller.run(
            " ".join(["add", *words, *(f"{key}={value}" for key, value in values.items() if value)])
        ).outcome:
            self.name.clearEditText()
            self.count.show_number(1)
            for field in given.values():
                if isinstance(field, Spin):
                    field.show_number(None)
