"""A Lace & Steel character's sheet, as it was at each point of their story."""

from collections.abc import Iterable

from gm_companion.campaign.records import Order, order
from gm_companion.rules.lace.facts import AnyFact
from gm_companion.rules.lace.growth import SheetChange, sheets_in_turn
from gm_companion.rules.lace.sheet import Sheet


def changes_after(position: Order, theirs: Iterable[AnyFact]) -> list[SheetChange]:
    """Oldest first."""
    changes = [fact for fact in theirs if isinstance(fact, SheetChange) and order(fact) > position]
    return sorted(changes, key=order)


def sheets_from(position: Order, latest: Sheet, theirs: Iterable[AnyFact]) -> list[Sheet]:
    """The one that they had there, and then each that followed it."""
    return sheets_in_turn(latest, changes_after(position, theirs))
