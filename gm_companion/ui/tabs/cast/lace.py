"""A Lace & Steel character's sheet: the numbers, the damage calls, and the Ties."""

from collections.abc import Iterable

from PySide6.QtWidgets import QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.queries.experience import xp_of
from gm_companion.campaign.records import Character
from gm_companion.games.lace.sheet_view import CallLine, call_lines
from gm_companion.rules.lace.sheet import CLASSES, STATS
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.cast.choices import RACE_CHOICES, WEAPON_CHOICES, offer_while_typing
from gm_companion.ui.tabs.cast.form import KeyForm
from gm_companion.ui.tabs.cast.lace_lists import TieList
from gm_companion.ui.widgets.basics import button, column, label, row
from gm_companion.ui.widgets.columns import give_way
from gm_companion.ui.widgets.excerpt import Excerpt
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, Spin, as_is, tick_box
from gm_companion.ui.widgets.panes import Pane, Panes
from gm_companion.ui.widgets.table import Rows

_STATS = [stat for stat in STATS if stat != "drive"]
_LINES = (
    ("number", "race", "class", "weapon"),
    ("max-hp", "max-fatigue", "max-drive", "wound-level"),
    _STATS[:4],
    (*_STATS[4:], "xp"),
    ("technique", "side", "available", "npc"),
)
_NOT_ON_THE_SHORT_FORM = (*_STATS, "xp")
_NUMBERS = {  # They are read far oftener than changed, so they are only text until that is asked for.
    "max-hp": "At full: HP",
    "max-fatigue": "Fatigue",
    "max-drive": "Drive",
    "wound-level": "Wound Level",
    "technique": "Technique",
    "xp": "XP",
}
_FOLDED = (*_NUMBERS, *_STATS, "side", "available", "npc")
_FROM_STATS = {"max-hp": None, "max-fatigue": None, "wound-level": None}


def _figures(parts: Iterable[str]) -> str:
    """A line breaks only between them, so that no number is parted from its name."""
    return " · ".join(part.replace(" ", "\N{NO-BREAK SPACE}") for part in parts)


class LaceSheet(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._calls: dict[str, CallLine] = {}
        self._side = Pick("Side", typed=True)
        self._side.setToolTip("In the triage plan, a medic with a side treats only that side and those with none")
        self._side.wanted.connect(self._offer_sides)
        fields: dict[str, QWidget] = {
            "race": Pick("Race", RACE_CHOICES),
            "class": Pick("Class", as_is(("", *CLASSES)), typed=True),
            "weapon": Pick("Weapon", WEAPON_CHOICES, typed=True),
            **{stat: Spin(stat.title(), 1, 10) for stat in _STATS},
            "max-drive": Spin("Drive", 0, 999),
            "max-hp": Spin("HP", 1, 999),
            "max-fatigue": Spin("Fatigue", 0, 999),
            "wound-level": Spin("Wound Level", 1, 999),
            "technique": Spin("Technique", 0, 999),
            "xp": Spin("XP", 0, 999_999),
            "side": self._side,
            "available": tick_box("Available", "The triage plan may send them as a medic"),
            "npc": tick_box("NPC: short form", "Only the numbers that matter in play: no stats or XP"),
        }
        self.form = KeyForm(controller, fields, _LINES)
        self.ties = TieList(controller)
        tip = "Drop numbers given outright, so that HP, Fatigue and Wound Level follow the stats again"
        self.derive = button("From stats", lambda: self.form.save(_FROM_STATS), tip=tip)
        self.complete = button("Provisional: mark as complete", self._complete, tone="primary")
        self.form.add_buttons(self.derive, self.complete)
        self.numbers = label(role="heading", wrap=True)
        self.stats = label(wrap=True)
        self.change = button("Change the numbers", self._refold, tip="HP, stats, XP, their side, and the short form")
        self.change.setCheckable(True)
        self.calls = Rows("Damage calls", {"Weapon": 122, "Skill": 96, "Call": 0}, self._cells, "", height=22)
        give_way(self.calls, "Skill")
        self.overruled = Excerpt(2)
        self.clear = button("Clear", lambda: self.form.set("overruled", None), tip="Take these notes off the sheet")
        lists = Panes(Pane(self.calls, 5, tall=190), Pane(self.ties, 3, tall=190), least=640)
        folded = column(self.numbers, self.stats, flow(self.change), spacing=3)
        whole = column(folded, self.form, row(self.overruled, self.clear), lists, spacing=8)
        whole.setStretch(3, 1)
        self.setLayout(whole)

    def show_person(self, character: Character) -> None:
        present = self._controller.present
        sheet = character.sheet
        condition = present.condition(character.id)
        values: dict[str, object] = {
            **{stat: sheet.stat(stat) for stat in STATS},
            "race": sheet.race,
            "weapon": sheet.weapon,
            "technique": sheet.technique,
            "max-hp": sheet.max_hp,
            "max-fatigue": sheet.max_fatigue,
            "max-drive": sheet.max_drive,
            "class": sheet.social_class,
            "wound-level": sheet.serious_from,
            "xp": xp_of(present.campaign, character),
            "npc": sheet.is_npc,
            "side": character.side,
            "available": character.available,
        }
        self.form.show_values(character, values)
        self._show_numbers(character, values)
        self.complete.setVisible(character.provisional)
        self.overruled.say("⚠ Overruled by the GM: " + " ".join(sheet.overruled), "warning")
        for each in (self.overruled, self.clear):
            each.setVisible(bool(sheet.overruled))
        self._calls = {line.weapon: line for line in call_lines(sheet)}
        self.calls.show_rows(list(self._calls))
        self.ties.show_ties([(tie, condition.tie_level(tie)) for tie in sheet.ties])

    def _show_numbers(self, character: Character, values: dict[str, object]) -> None:
        sheet = character.sheet
        is_open = self.change.isChecked()
        left_out = _NOT_ON_THE_SHORT_FORM if sheet.is_npc else ()
        self.form.hide_keys(left_out if is_open else _FOLDED)
        self.derive.setVisible(is_open and (sheet.hp, sheet.fatigue, sheet.wound_level) != (None, None, None))
        self.numbers.setText(
            _figures(f"{title} {values[key]}" for key, title in _NUMBERS.items() if key not in left_out)
        )
        rest = [f"{stat.title()} {values[stat]}" for stat in _STATS if stat not in left_out]
        if sheet.is_npc:
            rest.append("NPC: short form")
        if character.side:
            rest.append(f"Side: {character.side}")
        if not character.available:
            rest.append("Not available as a medic")
        self.stats.setText(_figures(rest))

    def _refold(self) -> None:
        if character := self._controller.character:
            self.show_person(character)

    def _offer_sides(self) -> None:
        in_use = {who.side for who in self._controller.present.campaign.cast}
        offer_while_typing(self._side, as_is(sorted({"", *in_use})))

    def _complete(self) -> None:
        self.form.set("provisional", False)

    def _cells(self, weapon: str) -> list[Cell]:
        line = self._calls[weapon]
        tone = "muted" if line.skill == "untrained" and not line.carried else ""
        call = ", ".join(filter(None, (line.call, line.short_cost)))
        return [Cell(weapon, tone, bold=line.carried), Cell(line.skill, tone), Cell(call, tone, bold=line.carried)]
