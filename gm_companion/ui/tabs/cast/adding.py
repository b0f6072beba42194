"""Adding a character, or a batch."""

from typing import NamedTuple

from PySide6.QtWidgets import QFrame, QWidget

from gm_companion.campaign.records import HIGHEST_NUMBER
from gm_companion.features.cast.arguments import LARGEST_BATCH, Newcomer
from gm_companion.features.cast.commands import add
from gm_companion.games.registry import GAMES, game_called, games_on
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.cast.choices import LEVEL_CHOICES, RACE_CHOICES
from gm_companion.ui.widgets.basics import button, column, label
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, Spin, as_is

STOCK_NAMES = ("Ruffian", "Guard", "Pirate", "Soldier", "Servant", "Medic", "Musketeer", "Captain")


class KeyField(NamedTuple):
    """The box for one key of a new sheet."""

    box: Pick | Spin
    game: str | None = None  # None: it is for every game.

    @property
    def value(self) -> object:
        return self.box.number if isinstance(self.box, Spin) else self.box.value


class AddRow(QFrame):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.setProperty("role", "card")
        self.game = Pick("Game", width=11)
        self.name = Pick("Name", as_is(STOCK_NAMES), typed=True, width=14)
        self.name.setCurrentIndex(-1)
        self.count = Spin("How many", 1, LARGEST_BATCH, 1)
        skill = Pick("Skill", LEVEL_CHOICES, width=8)
        skill.choose("fair")
        # What a whole batch is likely to share. The rest goes on the sheet.
        self.keys = {
            "race": KeyField(Pick("Race", RACE_CHOICES, width=8), "lace"),
            "hp": KeyField(Spin("HP", 1, 999, blank="race"), "lace"),
            "wound-level": KeyField(Spin("Wound Level", 1, 999, blank="race"), "lace"),
            "skill": KeyField(skill, "blades"),
            "gear": KeyField(Spin("Gear", 0, 99, 0), "stunts"),
            "mooks": KeyField(Spin("Band of", 2, 999, blank="one"), "stunts"),
            "number": KeyField(Spin("No.", 1, HIGHEST_NUMBER, blank="next")),
        }
        self._captions = {key: label(field.box.accessibleName(), tone="muted") for key, field in self.keys.items()}
        self._captions["race"].clear()  # Its choices speak for themselves, and the row is full.
        self.add = button("Add", self._add, tone="primary")

        line: list[QWidget] = [self.game, self.name, label("×", tone="muted"), self.count]
        for key, field in self.keys.items():
            line += [self._captions[key], field.box]
        self.setLayout(column(flow(*line, self.add, spacing=5), margin=5))
        if box := self.name.lineEdit():
            box.returnPressed.connect(self._add)
        self.game.currentIndexChanged.connect(self._show_keys)
        self.offer_games()

    def offer_games(self, also: str = "") -> None:
        """Those that are on. With only one there is nothing to choose."""
        on = games_on(self._controller.present.campaign)
        self.game.offer([(game.short_title, game.word) for game in GAMES if game in on or game.word == also])
        self.game.setHidden(self.game.count() == 1)
        self._show_keys()

    def _keys_of_the_game(self) -> dict[str, KeyField]:
        return {key: field for key, field in self.keys.items() if field.game in (None, self.game.value)}

    def _show_keys(self) -> None:
        wanted = self._keys_of_the_game()
        for key, field in self.keys.items():
            self._captions[key].setVisible(key in wanted)
            field.box.setVisible(key in wanted)

    def _add(self) -> None:
        fields = self._keys_of_the_game()
        values = {key: field.value for key, field in fields.items() if field.value}
        newcomer = Newcomer(self.name.value, game_called(self.game.value).sheet)
        batch = None if self.count.number == 1 else self.count.number
        if self._controller.submit(add.request(newcomer, batch, values=values)).outcome:
            self.name.clearEditText()
            self.count.show_number(1)
            for field in fields.values():
                if isinstance(field.box, Spin):
                    field.box.show_number(None)
