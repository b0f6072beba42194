"""Writing in the ledger of XP."""

from msgspec.structs import replace

from gm_companion.campaign.queries.experience import ledgers, xp_of
from gm_companion.campaign.records import Character
from gm_companion.campaign.tables.experience import MOST_XP, Award, Bought
from gm_companion.language.call import Call
from gm_companion.rules.refusal import Refusal


def line(call: Call, who: Character, points: int, reason: str, bought: Bought | None = None) -> Award:
    """Not yet written: many are put at once far more cheaply than one by one."""
    return Award(call.new_id(), call.now, who.id, points, reason, bought)


def award_all(call: Call, people: list[Character], points: int, reason: str) -> None:
    for who in people:
        if not 0 <= (has := xp_of(call.campaign, who)) + points <= MOST_XP:
            limit = f"{-points} can't be taken away" if points < 0 else f"XP stops at {MOST_XP}"
            raise Refusal(f"{who.name} has {has} XP, and {limit}.")
    call.put(*(line(call, who, points, reason) for who in people))


def award(call: Call, who: Character, points: int, reason: str) -> None:
    award_all(call, [who], points, reason)


def set_xp(call: Call, who: Character, points: int, reason: str = "Corrected") -> None:
    """Leaves exactly `points`. Until the ledger has a line, that is only the figure on the sheet."""
    who = call.campaign.characters[who.id]
    if who.id not in ledgers(call.campaign):
        call.put(replace(who, sheet=replace(who.sheet, xp=points)))
    elif difference := points - xp_of(call.campaign, who):
        call.put(line(call, who, difference, f"{reason} to {points}"))
