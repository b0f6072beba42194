"""The import itself: a plan that has been fetched is carried out as one change."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from gm_companion.campaign.purses import Payment
from gm_companion.campaign.records import Character, Record, plays
from gm_companion.commands import ledger
from gm_companion.commands.call import Call
from gm_companion.commands.newcomers import with_ids
from gm_companion.commands.rosters import report
from gm_companion.commands.rosters.fetching import member_of
from gm_companion.commands.rosters.shapes import Member, Plan
from gm_companion.rules.lace import sheet as lace
from gm_companion.rules.lace.facts import Improve
from gm_companion.rules.lace.growth import gains_taken_back
from gm_companion.rules.refusal import Refusal
from gm_companion.views.experience import ledgers


def run(call: Call, name: str, plan: Plan, preview: bool) -> str:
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
