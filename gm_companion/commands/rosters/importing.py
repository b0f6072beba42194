"""The import itself: a plan is fetched, and then carried out as one change."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from gm_companion.campaign.purses import Payment
from gm_companion.campaign.records import Anyone, Character, Record, plays
from gm_companion.campaign.state import Campaign
from gm_companion.commands import ledger
from gm_companion.commands.call import Call
from gm_companion.commands.effects import Fetch, Gathered
from gm_companion.commands.newcomers import with_ids
from gm_companion.commands.rosters import report
from gm_companion.commands.rosters.cells import Member
from gm_companion.commands.rosters.headings import Choices
from gm_companion.commands.rosters.plan import Plan, plan_for
from gm_companion.rules.lace import sheet as lace
from gm_companion.rules.lace.facts import Improve
from gm_companion.rules.lace.growth import gains_taken_back
from gm_companion.rules.refusal import Refusal
from gm_companion.storage.rosters.books import version_of
from gm_companion.views.catalogue import catalogue_of
from gm_companion.views.experience import ledgers, xp_of
from gm_companion.views.purses import purse_of

_READ_FROM = ("characters", "xp", "payments", "skills", "abilities")
_MOST_KEPT = 4
# By the file's version, the choices, and the identity of the tables. Those are held, so that none is reused.
_plans: dict[object, tuple[Plan, object]] = {}


def member_of(campaign: Campaign, person: Anyone) -> Member:
    return Member(person, xp_of(campaign, person) if plays(person, lace.Sheet) else 0, purse_of(campaign, person))


def members(campaign: Campaign, people: list[Anyone]) -> Iterator[Member]:
    return (member_of(campaign, person) for person in people)


def planned(campaign: Campaign, file: str, choices: Choices) -> Plan | Fetch:
    """A plan holds until the file or the cast changes, so a hit taken meanwhile, or a keystroke, costs nothing."""
    version, rate = version_of(file), campaign.rules.gold_rate
    tables = [campaign.tables[name] for name in _READ_FROM]
    key = (version, choices, rate, *map(id, tables))
    if key in _plans:
        return _plans[key][0]

    def keep(plan: Plan) -> None:
        _plans[key] = plan, tables
        while len(_plans) > _MOST_KEPT:
            del _plans[next(iter(_plans))]

    cast = Gathered(partial(members, campaign, campaign.everyone))
    abilities = Gathered(lambda: iter(catalogue_of(campaign).abilities))
    return Fetch(plan_for, (version, choices, cast, abilities, rate), keep, key)


def run(call: Call, file: str, choices: Choices, preview: bool) -> str:
    plan, name = planned(call.campaign, file, choices), version_of(file).path.name
    if isinstance(plan, Fetch):
        call.effect = plan
        return f"Reading {name}…"
    if plan.trouble or (plan.having("bad") and not preview):
        raise Refusal(report.refusal(name, plan))
    if preview:
        return call.answer(report.in_full(name, plan), report.data(plan))
    _carry_out(call, plan, f"Imported from {name}"[:120])
    return call.answer(report.summary(name, plan), report.data(plan))


def _carry_out(call: Call, plan: Plan, reason: str) -> None:
    campaign = call.campaign
    new, changed = ([step.member for step in plan.having(kind) if step.member] for kind in ("new", "changed"))
    people = [*with_ids(call, [member.person for member in new]), *(member.person for member in changed)]
    records: list[Record] = []
    lost: list[Improve] = []
    for member, person in zip([*new, *changed], people, strict=True):
        was = member_of(campaign, person) if member.person.id else Member(person)
        if plays(person, lace.Sheet) and member.xp != was.xp:
            if person.id in ledgers(campaign):
                records.append(ledger.line(call, person, member.xp - was.xp, reason))
            else:
                person = replace(person, sheet=replace(person.sheet, xp=member.xp))
        if difference := member.purse - was.purse:
            side: dict[str, Any] = {"payee" if difference > 0 else "payer": person.id}
            records.append(Payment(call.new_id(), call.now, abs(difference), reason=reason, **side))
        records.append(person)
        old, theirs = campaign.characters.get(person.id), campaign.facts_of.get(person.id, ())
        if old and plays(person, lace.Sheet) and (theirs or person.id in campaign.baselines):
            records += _gains(call, old, person)
            lost += gains_taken_back(old.sheet, person.sheet, theirs)
    if lost:
        call.drop(*lost)
    if records:
        call.put(*records)


def _gains(call: Call, was: Character, now: Character) -> Iterator[Improve]:
    """A stat that a roster raises counts from now on, as if bought: it neither regrows a limb nor saves the dying.
    Another race, or the real sheet of someone provisional, is a correction."""
    if not was.provisional and was.sheet.race == now.sheet.race:
        for stat in ("strength", "endurance"):
            for _ in range(now.sheet.stat(stat) - was.sheet.stat(stat)):
                yield Improve(id=call.new_id(), at=call.now, who=now.id, stat=stat)
