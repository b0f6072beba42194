"""Asking for a file's plan, which is kept so that asking again on each keystroke costs nothing."""

from collections.abc import Iterator
from functools import partial

from gm_companion.campaign.queries.catalogue import catalogue_of
from gm_companion.campaign.queries.experience import ledgers, xp_of
from gm_companion.campaign.queries.purses import has_payments, in_the_books, purse_of
from gm_companion.campaign.records import Anyone, plays
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables import rosters
from gm_companion.campaign.tables.rosters import RosterMemory
from gm_companion.features.rosters.plan import plan_for
from gm_companion.features.rosters.shapes import Choices, Known, Member, Plan
from gm_companion.language.effects import Fetch, Gathered
from gm_companion.rules.lace import sheet as lace
from gm_companion.storage.spreadsheets.books import version_of

_READ_FROM = ("characters", "xp", "payments", "skills", "abilities", "crew", rosters.TABLE)
_MOST_KEPT = 4
# By the file's version, the choices, and the identity of the tables. Those are held, so that none is reused.
_plans: dict[object, tuple[Plan, object]] = {}


def member_of(campaign: Campaign, person: Anyone) -> Member:
    xp = xp_of(campaign, person) if plays(person, lace.Sheet) else 0
    return Member(person, xp, purse_of(campaign, person))


def members(campaign: Campaign, people: list[Anyone]) -> Iterator[Member]:
    return (member_of(campaign, person) for person in people)


def _known(campaign: Campaign) -> Iterator[Known]:
    for person in campaign.everyone:
        books = []
        if person.id in ledgers(campaign):
            books.append("xp")
        if has_payments(campaign, person):
            books.append("purse")
        has_story = person.id in campaign.facts_of or person.id in campaign.baselines
        played = bool(books) or has_story or in_the_books(campaign, person)
        yield Known(member_of(campaign, person), played, tuple(books))


def memories(campaign: Campaign) -> Gathered[RosterMemory]:
    return Gathered(lambda: iter(campaign.tables[rosters.TABLE].values()))


def planned(campaign: Campaign, file: str, choices: Choices) -> Plan | Fetch:
    """A plan holds until the file or the cast changes, so a hit taken meanwhile, or a keystroke, costs nothing."""
    version = version_of(file)
    rate = campaign.rules.gold_rate
    tables = [campaign.tables[name] for name in _READ_FROM]
    key = (version, choices, rate, *map(id, tables))
    if key in _plans:
        return _plans[key][0]

    def keep(plan: Plan) -> None:
        _plans[key] = plan, tables
        while len(_plans) > _MOST_KEPT:
            del _plans[next(iter(_plans))]

    cast = Gathered(partial(_known, campaign))
    abilities = Gathered(lambda: iter(catalogue_of(campaign).abilities))
    crew = frozenset(campaign.tables["crew"])
    return Fetch(plan_for, (version, choices, cast, memories(campaign), abilities, rate, crew), keep, key)
