"""Writing in the ledger of XP."""

from msgspec.structs import replace

from gm_companion.campaign.queries.experience import ledgers, xp_of
from gm_companion.campaign.records import Character
from gm_companion.campaign.tables.experience import MOST_XP, Award, Bought
from gm_companion.language.call import Call
from gm_companion.rules.lace.building import Built
from gm_companion.rules.refusal import Refusal


def line(call: Call, who: Character, points: int, reason: str, bought: Bought | None = None) -> Award:
    """A line for their ledger, not yet put. It is dated now, as is the change of sheet that goes with it."""
    return Award(call.new_id(), call.now, who.id, points, reason, bought)


def award(call: Call, people: list[Character], points: int, reason: str) -> None:
    for who in people:
        has = xp_of(call.campaign, who)
        if not 0 <= has + points <= MOST_XP:
            limit = f"{-points} can't be taken away" if points < 0 else f"XP stops at {MOST_XP}"
            raise Refusal(f"{who.name} has {has} XP, and {limit}.")
    at = call.dated(None)
    call.put(*(Award(call.new_id(), at, who.id, points, reason) for who in people))


def open_for_build(call: Call, who: Character, to_spend: int, result: Built) -> None:
    """A new character's first lines: what they had to spend, and each purchase, so that it can be refunded."""
    lines = [line(call, who, to_spend, "A new character")]
    if result.xp_left < 0:
        lines.append(line(call, who, -result.xp_left, "Overspent, and overruled"))
    for purchase, step, new in result.receipts.values():
        lines.append(line(call, who, -step.cost, step.words, Bought(*purchase, step.point, new)))
    call.put(*lines)


def set_xp(call: Call, who: Character, points: int) -> None:
    """Leaves exactly `points`. Until the ledger has a line, that is only the figure on the sheet."""
    who = call.campaign.characters[who.id]
    if who.id not in ledgers(call.campaign):
        call.put(replace(who, sheet=replace(who.sheet, xp=points)))
    elif difference := points - xp_of(call.campaign, who):
        call.put(line(call, who, difference, f"Corrected to {points}"))
