"""Making a character, in the order of the game's steps."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from gm_companion.rules.lace.advancement import Purchase, Step, bought, given_levels, is_new, traded
from gm_companion.rules.lace.catalogue import Catalogue
from gm_companion.rules.lace.sheet import CLASSES, Sheet, Tie, Trade
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import listed, plain

FINISHING_XP = 10
_CLASS_WORDS = {plain(name): name for name in CLASSES} | {"commoner": "Common", "gentry": "Gentle", "nobility": "Noble"}


class Plan(NamedTuple):
    """The player's choices. `start` has the race and class, and whatever no step decides, such as the weapon."""

    start: Sheet
    trades: tuple[Trade, ...] = ()
    skills: tuple[tuple[str, int], ...] = ()
    purchases: tuple[Purchase, ...] = ()
    ties: tuple[Tie, ...] = ()
    xp: int = FINISHING_XP


class Fault(NamedTuple):
    part: str  # The plan's field,
    place: int  # and which of its items.
    rule: str
    overrulable: bool = True


class Receipt(NamedTuple):
    purchase: Purchase
    step: Step
    new: bool


class Built(NamedTuple):
    """As far as it can be built: a choice that no sheet could hold is left out, and is among the faults."""

    sheet: Sheet
    receipts: dict[int, Receipt]  # By place among the purchases.
    xp_left: int  # Below 0 if overspent.
    faults: list[Fault]


def built(plan: Plan, catalogue: Catalogue) -> Built:
    social_class = _CLASS_WORDS.get(plain(plan.start.social_class), plan.start.social_class)
    sheet = replace(plan.start, social_class=social_class)
    faults = []
    receipts = {}

    def take(part: str, place: int, choice: Callable[[], Step]) -> Step | None:
        nonlocal sheet
        try:
            step = choice()
        except Refusal as refusal:
            faults.append(Fault(part, place, refusal.message, overrulable=False))
            return None
        faults.extend(Fault(part, place, rule) for rule in step.broken)
        sheet = step.sheet
        return step

    for place, trade in enumerate(plan.trades):
        take("trades", place, partial(traded, sheet, trade))
    if social_class and social_class not in CLASSES:
        faults.append(Fault("start", 0, f"A class is {listed(CLASSES, 'or')}, not “{social_class}”."))
    for place, (name, level) in enumerate(plan.skills):
        if sheet.skill(name):
            faults.append(Fault("skills", place, f"{name} is given free levels twice.", overrulable=False))
        else:
            take("skills", place, partial(given_levels, sheet, catalogue, name, level))
    for place, purchase in enumerate(plan.purchases):
        new = is_new(sheet, purchase)
        if step := take("purchases", place, partial(bought, sheet, catalogue, purchase, trained=True)):
            receipts[place] = Receipt(purchase, step, new)
    spent = sum(receipt.step.cost for receipt in receipts.values())
    if spent > plan.xp:
        faults.append(Fault("xp", 0, f"The build spends {spent} XP, and has {plan.xp} to spend."))
    for place, tie in enumerate(plan.ties):
        if any(plain(tie.name) == plain(other.name) for other in plan.ties[:place]):
            faults.append(Fault("ties", place, f"{tie.name} is among the Ties and Antipathies twice.", False))
        else:
            sheet = replace(sheet, ties=(*sheet.ties, tie))
    return Built(sheet, receipts, plan.xp - spent, faults)
