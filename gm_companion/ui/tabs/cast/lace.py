"""A Lace & Steel character's sheet: the numbers, the damage calls, and the Ties."""

from PySide6.QtWidgets import QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.queries.experience import xp_of
from gm_companion.campaign.records import Character
from gm_companion.games.lace.sheet_view import CallLine, call_lines
from gm_companion.rules.lace.sheet import CLASSES, RACES, STATS
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.cast.form import KeyForm
from gm_companion.ui.tabs.cast.lace_lists import TieList
from gm_companion.ui.widgets.basics import button, column, row
from gm_companion.ui.widgets.columns import give_way
from gm_companion.ui.widgets.excerpt import Excerpt
from gm_companion.ui.widgets.inputs import Pick, Spin, as_is, tick_box
from gm_companion.ui.widgets.panes import Pane, Panes
from gm_companion.ui.widgets.table import Rows

WEAPONS = ("", "rapier", "cutlass", "sabre", "polearm", "zweihander", "knife", "staff", "axe")
RACE_CHOICES = [(race.title(), race) for race in RACES]
_STATS = [stat for stat in STATS if stat != "drive"]
_LINES = (
    ("number", "race", "class", "weapon"),
    ("max-hp", "max-fatigue", "max-drive", "wound-level"),
    (*_STATS[:4],),
    (*_STATS[4:], "xp"),
    ("technique", "npc"),
)


class LaceSheet(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller, self._calls = controller, dict[str, CallLine]()
        fields: dict[str, QWidget] = {
            "race": Pick("Race", RACE_CHOICES),
            "class": Pick("Class", as_is(("", *CLASSES)), typed=True),
            "weapon": Pick("Weapon", as_is(WEAPONS), typed=True),
            **{stat: Spin(stat.title(), 1, 10) for stat in _STATS},
            "max-drive": Spin("Drive", 0, 999),
            "max-hp": Spin("HP", 1, 999),
            "max-fatigue": Spin("Fatigue", 0, 999),
            "wound-level": Spin("Wound Level", 1, 999),
            "technique": Spin("Technique", 0, 999),
            "xp": Spin("XP", 0, 999_999),
            "npc": tick_box("NPC: short form", "Only the numbers that matter in play: no stats or XP"),
        }
        self.form, self.ties = KeyForm(controller, fields, _LINES), TieList(controller)
        tip = "Drop numbers given outright, so that HP, Fatigue and Wound Level follow the stats again"
        self.derive = button("From stats", lambda: self.form.set("max-hp= max-fatigue= wound-level", ""), tip=tip)
        self.complete = button(
            "Provisional: mark as complete", lambda: self.form.set("provisional", "no"), tone="primary"
        )
        self.form.add_buttons(self.derive, self.complete)
        self.calls = Rows("Damage calls", {"Weapon": 104, "Skill": 88, "Call": 0}, self._cells, "", height=22)
        give_way(self.calls, "Skill")
        self.overruled = Excerpt(2)
        self.clear = button("Clear", lambda: self.form.set("overruled", ""), tip="Take these notes off the sheet")
        lists = Panes(Pane(self.calls, 4, tall=190), Pane(self.ties, 3, tall=190), least=640)
        whole = column(self.form, row(self.overruled, self.clear), lists, spacing=8)
        whole.setStretch(2, 1)
        self.setLayout(whole)

    def show_person(self, character: Character) -> None:
        present = self._controller.present
        sheet, who = character.sheet, present.condition(character.id)
        values: dict[str, object] = {
            **{stat: sheet.stat(stat) for stat in STATS},
            **{key: getattr(sheet, key) for key in ("race", "weapon", "technique")},
            **{f"max-{pool}": getattr(sheet, f"max_{pool}") for pool in ("hp", "fatigue", "drive")},
            "class": sheet.social_class,
            "wound-level": sheet.serious_from,
            "xp": xp_of(present.campaign, character),
            "npc": sheet.is_npc,
        }
        self.form.show_values(character, values)
        self.form.hide_keys((*_STATS, "xp") if sheet.is_npc else ())
        self.derive.setEnabled((sheet.hp, sheet.fatigue, sheet.wound_level) != (None, None, None))
        self.complete.setVisible(character.provisional)
        self.overruled.say("⚠ Overruled by the GM: " + " ".join(sheet.overruled), "warning")
        for each in (self.overruled, self.clear):
            each.setVisible(bool(sheet.overruled))
        self._calls = {line.weapon: line for line in call_lines(sheet)}
        self.calls.show_rows(list(self._calls))
        self.ties.show_ties([(tie, who.tie_level(tie)) for tie in sheet.ties])

    def _cells(self, weapon: str) -> list[Cell]:
        line = self._calls[weapon]
        tone = "muted" if line.skill == "untrained" and not line.carried else ""
        cost = line.cost.removesuffix(" a blow").replace(" or 1 ", " or ").replace("for each", "a")
        call = f"{line.call}, {'for ' * (cost[:1] != '+')}{cost.removesuffix(' spent')}" if cost else line.call
        return [Cell(weapon, tone, bold=line.carried), Cell(line.skill, tone), Cell(call, tone, bold=line.carried)]
