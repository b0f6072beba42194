"""What each character has to spend."""

from collections.abc import Mapping
from typing import NamedTuple

from gm_companion.campaign.derived import derived
from gm_companion.campaign.experience import Award
from gm_companion.campaign.present import Present
from gm_companion.campaign.records import Character, order
from gm_companion.campaign.state import Campaign
from gm_companion.rules.lace.sheet import Sheet


@derived("xp")
def ledgers(campaign: Campaign) -> Mapping[str, list[Award]]:
    """By character, oldest first."""
    found: dict[str, list[Award]] = {}
    for award in sorted(campaign.tables["xp"].values(), key=order):
        found.setdefault(award.who, []).append(award)
    return found


def xp_of(campaign: Campaign, who: Character) -> int:
    return who.sheet.xp + sum(award.points for award in ledgers(campaign).get(who.id, ()))


def points_words(sheet: Sheet) -> str:
    points = [f"{skill.points} of {skill.name}" for skill in sheet.skills if skill.points]
    return f"Free Ability points: {', '.join(points)}." if points else ""


class LedgerLine(NamedTuple):
    id: str  # Empty for the figure that the sheet began with.
    day: str
    points: int
    reason: str
    balance: int
    note: str = ""


def ledger_lines(present: Present, who: Character) -> list[LedgerLine]:
    balance = who.sheet.xp
    lines = [LedgerLine("", "", balance, "Entered on the sheet", balance)] if balance else []
    for award in ledgers(present.campaign).get(who.id, ()):
        balance += award.points
        point = f"free point of {award.bought.point}" if award.bought and award.bought.point else ""
        reason = award.reason or ("Awarded" if award.points > 0 else "Taken back")
        day = f"{present.moment.local(award.at):%Y-%m-%d}"
        lines.append(LedgerLine(award.id, day, award.points, reason, balance, "refunded" if award.refunded else point))
    return lines
