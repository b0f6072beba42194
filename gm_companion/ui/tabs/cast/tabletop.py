"""The sheets of the two tabletop games."""

from PySide6.QtWidgets import QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.records import Anyone, Fighter, Stunter
from gm_companion.features.cast.people import person_line
from gm_companion.features.duels.checks.trait_commands import fault, gift, trait, untrait
from gm_companion.features.duels.commands import mend
from gm_companion.features.duels.tactics_commands import grab
from gm_companion.games.checks import Listed
from gm_companion.language.request import as_typed
from gm_companion.rules.blades.sheet import ARMOURS, LENGTHS
from gm_companion.rules.blades.tables import WEAPON_LENGTHS
from gm_companion.rules.stunts.sheet import HIGHEST_TRAIT, LOWEST_TRAIT, Trait, rank_name, scale_of
from gm_companion.rules.stunts.tables import RANKS
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.cast.choices import LEVEL_CHOICES
from gm_companion.ui.tabs.cast.form import KeyForm
from gm_companion.ui.widgets.basics import button, column, row
from gm_companion.ui.widgets.columns import give_way, keep_rows
from gm_companion.ui.widgets.excerpt import Excerpt
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, Spin, as_is, tick_box
from gm_companion.ui.widgets.table import Rows

_BLADES_LINES = (
    ("number", "skill", "missile"),
    ("dexterity", "strength", "endurance"),
    ("acrobatics", "brawling", "luck"),
    ("weapon", "length", "improvised"),
    ("offhand", "offhand-skill", "offhand-improvised"),
    ("armour", "helmet", "trained"),
    ("fudge-points",),
)
_USUAL_SKILLS = ("Climbing", "Etiquette", "Gambling", "Medicine", "Riding", "Sailing", "Stealth", "Swimming")
_USUAL_TRAITS = ("Fighter", "Strong", "Tough", "Athletic", "Intimidating", "Charming", "Perceptive")


class _TabletopSheet(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        self.state = Excerpt(2)
        self.mend = button("Heal everything", self._mend)

    def _mend(self) -> None:
        if person := self.controller.person:
            self.controller.submit(mend.request([person]))

    def show_state(self, person: Anyone) -> None:
        self.state.say(person_line(self.controller.present, person), "muted")


class OwnTraits(QWidget):
    """A Fudging Blades fighter's skills, attributes, gifts and faults, besides those that every sheet has."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._fighter: Fighter | None = None
        empty = "No other skills, gifts or faults. A skill that isn't listed is Poor, and an attribute Fair."
        self.table = Rows("Other Traits", {"Trait": 0, "Kind": 90, "Level": 100}, self._cells, empty, height=22)
        self.table.picked.connect(self._picked)
        self.name = Pick("Skill, gift or fault", as_is(_USUAL_SKILLS), typed=True)
        self.kind = Pick("Kind", as_is(("Skill", "Attribute", "Gift", "Fault")), width=8)
        self.kind.currentIndexChanged.connect(self._show_level)
        self.level = Pick("Level", LEVEL_CHOICES, width=8)
        self.level.choose("good")
        self.enter = button("Enter", self._enter, tip="Add this, or change it")
        self.forget = button("Remove", self._forget)
        if box := self.name.lineEdit():
            box.returnPressed.connect(self._enter)
        keep_rows(self.table, 3)
        give_way(self.table, "Kind")
        entry = flow(self.name, self.kind, self.level, self.enter, self.forget, fill=True)
        entry.setStretch(0, 1)
        self.setLayout(column(self.table, entry))

    def show_person(self, fighter: Fighter) -> None:
        if not self._fighter or self._fighter.id != fighter.id:
            self.table.pick(None)
        self._fighter = fighter
        sheet = fighter.sheet
        rows = [(each.name, "Attribute" if each.attribute else "Skill", str(each.level)) for each in sheet.traits]
        rows += [(name, "Gift", "") for name in sheet.gifts]
        rows += [(name, "Fault", "") for name in sheet.faults]
        self.table.show_rows(rows)
        self.forget.setEnabled(self.table.key is not None)

    def _cells(self, key: tuple[str, str, str]) -> list[Cell]:
        name, kind, level = key
        return [Cell(name), Cell(kind, "muted"), Cell(level.title())]

    def _show_level(self) -> None:
        self.level.setEnabled(self.kind.value in ("Skill", "Attribute"))

    def _picked(self) -> None:
        name, kind, level = self.table.key
        self.name.choose(name)
        self.kind.choose(kind)
        self.level.choose(level)
        self.forget.setEnabled(True)

    def _enter(self) -> None:
        if not self._fighter:
            return
        people = [self._fighter]
        match self.kind.value:
            case "Gift":
                request = gift.request(people, self.name.value)
            case "Fault":
                request = fault.request(people, self.name.value)
            case kind:
                level = as_typed(self.level.value)
                request = trait.request(people, self.name.value, level, attribute=kind == "Attribute")
        self._controller.submit(request)

    def _forget(self) -> None:
        if self._fighter and self.table.key:
            self._controller.submit(untrait.request(self._fighter, Listed(self.table.key[0])))


class BladesSheet(_TabletopSheet):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        levels = ("skill", "dexterity", "strength", "endurance", "acrobatics", "brawling", "luck")
        fields: dict[str, QWidget] = {
            **{key: Pick(key.title(), LEVEL_CHOICES) for key in levels},
            "missile": Pick("Missile skill", [("as Skill", ""), *LEVEL_CHOICES]),
            "weapon": Pick("Weapon", as_is(weapon.lower() for weapon in WEAPON_LENGTHS), typed=True),
            "length": Pick("Length", [(length.replace("-", " "), length) for length in LENGTHS]),
            "improvised": tick_box("Improvised weapon"),
            "offhand": Pick("Off hand", as_is(("", "dagger", "buckler", "cloak")), typed=True),
            "offhand-skill": Pick("Its skill", [("none", ""), *LEVEL_CHOICES]),
            "offhand-improvised": tick_box("Improvised off hand"),
            "armour": Pick("Armour", as_is(ARMOURS)),
            "helmet": tick_box("Helmet, gloves, boots", "Together they stop 1"),
            "trained": tick_box("Trained in a team", "A side is trained if all in it are"),
            "fudge-points": Spin("Fudge points", 0, 999),
        }
        self.form = KeyForm(controller, fields, _BLADES_LINES)
        self.pick_up = button("Pick up what they dropped", self._pick_up)
        self._keys = list(fields)
        self._fighter: Fighter | None = None
        self.own = OwnTraits(controller)
        buttons = flow(self.state, self.pick_up, self.mend, fill=True)
        buttons.setStretch(0, 1)
        whole = column(self.form, self.own, buttons, spacing=8)
        whole.setStretch(1, 1)
        self.setLayout(whole)

    def show_person(self, fighter: Fighter) -> None:
        sheet = fighter.sheet
        self._fighter = fighter
        values = {}
        for key in self._keys:
            value = LENGTHS[sheet.reach] if key == "length" else getattr(sheet, key.replace("-", "_"))
            values[key] = "" if value is None else value
        self.form.show_values(fighter, values)
        self.own.show_person(fighter)
        self.show_state(fighter)
        self.mend.setEnabled(bool(sheet.wounds or sheet.exhaustion))
        self.pick_up.setVisible(bool(sheet.dropped or sheet.dropped_offhand))

    def _pick_up(self) -> None:
        if self._fighter:
            self.controller.submit(grab.request(self._fighter))


class StuntsSheet(_TabletopSheet):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._stunter: Stunter | None = None
        self._traits: dict[str, Trait] = {}
        fields: dict[str, QWidget] = {
            "gear": Spin("Gear", LOWEST_TRAIT, HIGHEST_TRAIT),
            "mooks": Spin("Band of", 0, 999),
        }
        self.form = KeyForm(controller, fields, [("number", "gear", "mooks")])
        empty = "No Traits yet, so Average in everything. A weakness is a low Trait."
        self.table = Rows("Traits", {"Trait": 0, "Level": 50, "Rank": 110, "": 60}, self._cells, empty, height=22)
        self.table.picked.connect(self._picked)
        self.name = Pick("Trait", as_is(_USUAL_TRAITS), typed=True)
        self.level = Pick("Level", typed=True, width=12)
        self.item = tick_box("An item's")
        self.enter = button("Enter", self._enter, tip="Add this Trait, or change it")
        self.forget = button("Remove", self._forget)
        keep_rows(self.table, 4)
        give_way(self.table, "Rank")
        entry = flow(self.name, self.level, self.item, self.enter, self.forget, fill=True)
        entry.setStretch(0, 1)
        whole = column(self.form, self.table, entry, row(self.state, self.mend), spacing=8)
        whole.setStretch(1, 1)
        self.setLayout(whole)

    def show_person(self, stunter: Stunter) -> None:
        sheet = stunter.sheet
        scale = scale_of(self.controller.present.campaign.rules)
        if not self._stunter or self._stunter.id != stunter.id:
            self.table.pick(None)
            self.item.setChecked(False)
        self._stunter = stunter
        self.form.show_values(stunter, {"gear": sheet.gear, "mooks": sheet.mooks})
        self._traits = {each.name: each for each in sheet.traits}
        self.table.show_rows(list(self._traits))
        first_time = not self.level.count()
        self.level.offer((f"{name} ({scale.value(ranks)})", name) for name, ranks in RANKS.items())
        if first_time:
            self.level.choose("Good")
        self.show_state(stunter)
        self.mend.setEnabled(bool(sheet.wounds))
        self.forget.setEnabled(self.table.key is not None)

    def _rank(self, held: Trait) -> str:
        """Empty for a level between two ranks."""
        return rank_name(held.level, scale_of(self.controller.present.campaign.rules))

    def _cells(self, name: str) -> list[Cell]:
        held = self._traits[name]
        item = "item" if held.item else ""
        return [Cell(name), Cell(str(held.level), digits=True), Cell(self._rank(held), "muted"), Cell(item, "muted")]

    def _picked(self) -> None:
        held = self._traits[self.table.key]
        self.name.choose(held.name)
        self.level.choose(self._rank(held) or str(held.level))
        self.item.setChecked(held.item)
        self.forget.setEnabled(True)

    def _enter(self) -> None:
        if self._stunter:
            level = as_typed(self.level.value)
            self.controller.submit(trait.request([self._stunter], self.name.value, level, self.item.isChecked()))

    def _forget(self) -> None:
        if self._stunter and self.table.key:
            self.controller.submit(untrait.request(self._stunter, Listed(self.table.key)))
