"""The import itself: a plan that has been fetched is carried out as one change."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from gm_companion.campaign.history import History
from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.experience import ledgers
from gm_companion.campaign.queries.outlook import hindrances
from gm_companion.campaign.records import Change, Character, Record, plays
from gm_companion.campaign.safety import Player, player_of
from gm_companion.campaign.settled import has_a_past
from gm_companion.campaign.tables import rosters
from gm_companion.campaign.tables.crew import CrewMember
from gm_companion.campaign.tables.purses import Payment
from gm_companion.features.cast import xp_ledger
from gm_companion.features.rosters import report
from gm_companion.features.rosters.fetching import member_of
from gm_companion.features.rosters.shapes import CLASHES, Member, Plan, Step
from gm_companion.features.safety.notes import after_import
from gm_companion.language.call import Call
from gm_companion.language.effects import KeepSafetyNotes, Remember
from gm_companion.language.newcomers import with_ids
from gm_companion.rules.lace import sheet as lace
from gm_companion.rules.lace.condition import Condition, status_words
from gm_companion.rules.lace.facts import Improve
from gm_companion.rules.refusal import Offer, Refusal
from gm_companion.rules.text import counted, plain


def run(call: Call, name: str, plan: Plan, preview: bool) -> str:
    if plan.trouble or not (plan.is_ready or preview):
        raise Refusal(report.refusal(name, plan), *_offers(call, plan))
    if preview:
        effects = consequences(call.present, call.history, plan)
        return call.answer(report.in_full(name, plan, effects), report.data(plan, effects))
    if plan.lists_the_crew:
        return _import_crew(call, name, plan)
    new = plan.having("new")
    newcomers = with_ids(call, [step.member.person for step in new if step.member])
    ids = {step.row: person.id for step, person in zip(new, newcomers, strict=True)}
    _carry_out(call, plan.having("new", "changed"), ids, f"Imported from {name}"[:120])
    _remember(call, plan, ids)
    message = report.summary(name, plan) + _keep_safety_notes(call, plan, ids)
    return call.answer(message, report.data(plan, _conditions_changed(call, plan.steps)))


def _import_crew(call: Call, name: str, plan: Plan) -> str:
    if joining := [CrewMember(plain(step.who), step.who) for step in plan.having("new")]:
        call.put(*joining)
    message = report.summary(name, plan) + _keep_safety_notes(call, plan, {})
    return call.answer(message, report.data(plan, {}))


def _keep_safety_notes(call: Call, plan: Plan, new_ids: Mapping[int, str]) -> str:
    """Gives what the reply is to say of them, which is only how many."""
    said = []
    for answer in plan.safety:
        person = call.campaign.people.get(new_ids.get(answer.row, answer.character))
        player = player_of(person) if person else Player("")
        said.append((player._replace(name=answer.player or player.name), answer.text))
    notes = call.before.safety
    changed = after_import(notes, said)
    if not changed:
        return ""
    remember = call.effect.changes if isinstance(call.effect, Remember) else ()
    call.effect = KeepSafetyNotes((*notes.all, *changed), remember)
    return f" {counted(len(changed), 'safety note')} kept, on this laptop only; undo leaves them."


def _offers(call: Call, plan: Plan) -> list[Offer]:
    """Answers to the question that the refusal asks, if it asks one."""
    if plan.trouble:
        return [call.offer(f"“{each.called}” holds the characters", f"{each.letter}=name") for each in plan.maybe_names]
    if plan.having("bad"):
        return []
    if unsure := plan.having("unsure"):
        rows = ",".join(str(step.row) for step in unsure)
        return [call.offer("They are new", f"new={rows}"), call.offer("Rename them", "renames")]
    return [call.offer("Keep the app's", f"keep={CLASHES}"), call.offer("Take the file's", f"take={CLASHES}")]


def consequences(present: Present, history: History, plan: Plan) -> dict[int, str]:
    """By row, what the import would do to HP and status. It is tried on a call that is thrown away."""
    trial = Call(present, history)
    changed = [step for step in plan.steps if step.member and step.member.person.id]
    _carry_out(trial, changed, {}, "")
    return _conditions_changed(trial, changed)


def _conditions_changed(call: Call, steps: Iterable[Step]) -> dict[int, str]:
    found = {}
    for step in steps:
        if step.member and step.member.person.id in call.before.campaign.characters:
            was = _condition_words(call.before.condition(step.member.person.id))
            now = _condition_words(call.present.condition(step.member.person.id))
            if was != now:
                found[step.row] = f"{was} → {now}"
    return found


def _condition_words(who: Condition) -> str:
    words = [f"{who.hp} of {who.sheet.max_hp} HP"]
    if who.status != "standing":
        words.append(status_words(who.status))
    return ", ".join([*words, *hindrances(who)])


def _remember(call: Call, plan: Plan, new_ids: Mapping[int, str]) -> None:
    """With the import, so that undo forgets it too. If nothing was changed or settled, there is nothing to undo."""
    table = call.campaign.tables[rosters.TABLE]
    changes = []
    for step in plan.steps:
        if step.memory:
            memory = replace(step.memory, id=new_ids.get(step.row, step.memory.id))
            if memory != table.get(memory.id):
                changes.append(Change(rosters.TABLE, memory.id, table.get(memory.id), memory))
    if not changes:
        return
    if call.changes or plan.settles_clashes:
        call.apply(changes)
    else:
        call.effect = Remember(tuple(changes))


def _carry_out(call: Call, steps: list[Step], new_ids: Mapping[int, str], reason: str) -> None:
    campaign = call.campaign
    records: list[Record] = []
    for step in steps:
        member = step.member
        assert member
        person = replace(member.person, id=new_ids.get(step.row, member.person.id))
        was = member_of(campaign, person) if member.person.id else Member(person)
        if plays(person, lace.Sheet) and member.xp != was.xp:
            if person.id in ledgers(campaign):
                records.append(xp_ledger.line(call, person, member.xp - was.xp, reason))
            else:
                person = replace(person, sheet=replace(person.sheet, xp=member.xp))
        if gain := member.purse - was.purse:
            records.append(_payment(call, person.id, gain, reason))
        records.append(person)
        old = campaign.characters.get(person.id)
        if old and plays(person, lace.Sheet) and has_a_past(campaign, person.id):
            records += _gains(call, old, person)
    if records:
        call.put(*records)


def _payment(call: Call, who: str, gain: int, reason: str) -> Payment:
    if gain > 0:
        return Payment(call.new_id(), call.now, gain, payee=who, reason=reason)
    return Payment(call.new_id(), call.now, -gain, payer=who, reason=reason)


def _gains(call: Call, was: Character, now: Character) -> Iterator[Improve]:
    """A stat that a roster raises counts from now on, as if bought: it neither regrows a limb nor saves the dying.
    Another race, or the real sheet of someone provisional, is a correction."""
    if not was.provisional and was.sheet.race == now.sheet.race:
        for stat in ("strength", "endurance"):
            for _ in range(now.sheet.stat(stat) - was.sheet.stat(stat)):
                yield Improve(id=call.new_id(), at=call.now, who=now.id, stat=stat)
