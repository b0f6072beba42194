"""What a character could buy next, with each thing's price and what stands in its way."""

from typing import NamedTuple

from gm_companion.campaign.cells import Cell
from gm_companion.rules.lace.advancement import Purchase, Step, bought, is_new
from gm_companion.rules.lace.catalogue import Catalogue
from gm_companion.rules.lace.sheet import STATS, Sheet
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import plain


class Ware(NamedTuple):
    purchase: Purchase
    step: Step
    new: bool
    obstacle: str  # Empty if it can be had now.
    description: str

    def cells(self) -> list[Cell]:
        tone = "muted" if self.obstacle else ""
        kind = f"{'new ' * self.new}{'Ability' if self.purchase.kind == 'ability' else self.purchase.kind}"
        cost = Cell(price(self.step), "good" if self.step.point else tone)
        return [Cell(self.step.words, tone, below=f"✖ {self.obstacle}" if self.obstacle else kind), cost]


def price(step: Step) -> str:
    return "free point" if step.point else f"{step.cost} XP"


def wares(sheet: Sheet, catalogue: Catalogue, xp: int, trained: bool) -> list[Ware]:
    """What can be had comes first: with free points, then Abilities, skills and stats."""
    things = [Purchase("ability", each.name) for each in sheet.abilities]
    things += [Purchase("ability", each.name) for each in catalogue.abilities]
    things += [Purchase("skill", each.name) for each in sheet.skills]
    things += [Purchase("skill", each.name) for each in catalogue.skills]
    things += [Purchase("stat", stat) for stat in STATS]
    found = []
    for purchase in {(each.kind, plain(each.name)): each for each in things}.values():
        entry = {"ability": catalogue.ability, "skill": catalogue.skill}.get(purchase.kind, lambda _: None)(
            purchase.name
        )
        if getattr(entry, "race", None):
            continue
        try:
            step = bought(sheet, catalogue, purchase, trained)
        except Refusal:  # It can go no higher.
            continue
        needs = [f"needs {rule.partition(' needs ')[2].partition(': ')[0].rstrip('.')}" for rule in step.broken]
        obstacle = "; ".join(needs) or ("too little XP" if step.cost > xp else "")
        found.append(Ware(purchase, step, is_new(sheet, purchase), obstacle, entry.description if entry else ""))
    return sorted(found, key=lambda w: (bool(w.step.broken), bool(w.obstacle), not w.step.point, w.step.cost, w.new))
