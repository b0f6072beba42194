"""What a character could buy next, with each thing's price and what stands in its way."""

from typing import NamedTuple

from gm_companion.campaign.cells import Cell
from gm_companion.rules.lace.advancement import Purchase, Step, bought, is_new
from gm_companion.rules.lace.catalogue import AbilityEntry, Catalogue, Entry
from gm_companion.rules.lace.sheet import STATS, Sheet
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import plain


class Ware(NamedTuple):
    """One thing on the list."""

    purchase: Purchase
    step: Step
    new: bool
    obstacle: str  # Empty if it can be had now.
    description: str

    def cells(self) -> list[Cell]:
        if self.obstacle:
            what = Cell(self.step.words, "muted", below=f"✖ {self.obstacle}")
        else:
            what = Cell(self.step.words, below=self._kind_words())
        cost_tone = "good" if self.step.point else what.tone
        return [what, Cell(price(self.step), cost_tone)]

    def _kind_words(self) -> str:
        kind = self.purchase.kind.replace("ability", "Ability")
        return f"new {kind}" if self.new else kind


def price(step: Step) -> str:
    return "free point" if step.point else f"{step.cost} XP"


def wares(sheet: Sheet, catalogue: Catalogue, xp: int, trained: bool) -> list[Ware]:
    """What can be had comes first: with free points, then Abilities, skills and stats."""
    found = []
    for purchase in _purchases(sheet, catalogue):
        entry = _entry_for(purchase, catalogue)
        if isinstance(entry, AbilityEntry) and entry.race:
            continue
        try:
            step = bought(sheet, catalogue, purchase, trained)
        except Refusal:  # It can go no higher.
            continue
        description = entry.description if entry else ""
        found.append(Ware(purchase, step, is_new(sheet, purchase), _obstacle(step, xp), description))
    return sorted(found, key=_place_in_the_list)


def _purchases(sheet: Sheet, catalogue: Catalogue) -> list[Purchase]:
    things = [Purchase("ability", each.name) for each in sheet.abilities]
    things += [Purchase("ability", each.name) for each in catalogue.abilities]
    things += [Purchase("skill", each.name) for each in sheet.skills]
    things += [Purchase("skill", each.name) for each in catalogue.skills]
    things += [Purchase("stat", stat) for stat in STATS]
    once_each = {(each.kind, plain(each.name)): each for each in things}
    return list(once_each.values())


def _entry_for(purchase: Purchase, catalogue: Catalogue) -> Entry | None:
    if purchase.kind == "ability":
        return catalogue.ability(purchase.name)
    if purchase.kind == "skill":
        return catalogue.skill(purchase.name)
    return None


def _obstacle(step: Step, xp: int) -> str:
    if step.needs:
        return f"needs {step.needs}"
    if step.cost > xp:
        return "too little XP"
    return ""


def _place_in_the_list(ware: Ware) -> tuple[int, ...]:
    return bool(ware.step.broken), bool(ware.obstacle), not ware.step.point, ware.step.cost, ware.new
