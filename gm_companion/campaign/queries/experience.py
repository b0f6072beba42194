"""What each character has to spend."""

from collections.abc import Mapping
from typing import NamedTuple

from gm_companion.campaign.derived import derived
from gm_companion.campaign.present import Present
from gm_companion.campaign.records import Character, order
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables.experience import Award, Bought
from gm_companion.rules.lace.sheet import Sheet


class _Books(NamedTuple):
    lines: list[Award]  # As the table has them.
    ledgers: dict[str, list[Award]]
    totals: dict[str, int]


_recent: list[_Books] = []


@derived("xp")
def _books(campaign: Campaign) -> _Books:
    """Lines are nearly always added at the end, and then only those are entered: years of awards cost nothing."""
    lines = list(campaign.tables["xp"].values())
    earlier = (books for books in tuple(_recent) if books.lines == lines[: len(books.lines)])
    old = max(earlier, key=lambda books: len(books.lines), default=_Books([], {}, {}))
    books = _Books(lines, dict(old.ledgers), dict(old.totals))
    added: dict[str, list[Award]] = {}
    for award in lines[len(old.lines) :]:
        added.setdefault(award.who, []).append(award)
        books.totals[award.who] = books.totals.get(award.who, 0) + award.points
    for who, awards in added.items():
        books.ledgers[who] = sorted([*old.ledgers.get(who, ()), *awards], key=order)
    _recent[:] = old, books  # A preview's books are thrown away, and the next starts from the same ones.
    return books


def ledgers(campaign: Campaign) -> Mapping[str, list[Award]]:
    """By character, oldest first."""
    return _books(campaign).ledgers


def xp_of(campaign: Campaign, who: Character) -> int:
    return who.sheet.xp + _books(campaign).totals.get(who.id, 0)


def refundable(campaign: Campaign, who: Character) -> list[tuple[Award, Bought]]:
    """The lines of their ledger that bought something and haven't been refunded, oldest first."""
    ledger = ledgers(campaign).get(who.id, ())
    return [(award, award.bought) for award in ledger if award.bought and not award.refunded]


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
    lines = []
    balance = who.sheet.xp
    if balance:
        lines.append(LedgerLine("", "", balance, "Entered on the sheet", balance))
    for award in ledgers(present.campaign).get(who.id, ()):
        balance += award.points
        day = f"{present.moment.local(award.at):%Y-%m-%d}"
        lines.append(LedgerLine(award.id, day, award.points, _reason(award), balance, _note(award)))
    return lines


def _reason(award: Award) -> str:
    if award.reason:
        return award.reason
    return "Awarded" if award.points > 0 else "Taken back"


def _note(award: Award) -> str:
    if award.refunded:
        return "refunded"
    if award.bought and award.bought.point:
        return f"free point of {award.bought.point}"
    return ""
