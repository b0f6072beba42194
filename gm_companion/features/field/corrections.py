"""What has to hold, and what has to be said, when an old entry is corrected."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from gm_companion.campaign.queries.experience import xp_of
from gm_companion.campaign.queries.purses import purse_of, purse_words
from gm_companion.campaign.records import Anyone, Character, Halt, Person, entered
from gm_companion.campaign.tables.events import Attendance
from gm_companion.campaign.tables.experience import Award
from gm_companion.campaign.tables.purses import Payment
from gm_companion.language.call import Call
from gm_companion.language.kinds.entries import Dated, changes_of, part_id, records_of
from gm_companion.rules.lace.facts import Afflict, AnyFact, Heal, Hit, Resist, Touch, Treat
from gm_companion.rules.lace.wounds import Blow
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import listed


def check_the_books(call: Call, struck: Sequence[Dated]) -> None:
    """Money or XP that has been spent since can't simply go."""
    balances = [*_purses_after(call, struck), *_xp_after(call, struck)]
    if balances:
        call.remarks.append(f"{listed(balances, most=4)}.")


def _purses_after(call: Call, struck: Sequence[Dated]) -> Iterator[str]:
    payments = [record for record in struck if isinstance(record, Payment)]
    parties = [who for payment in payments for who in (payment.payer, payment.payee)]
    people = call.campaign.people
    for person in [people[who] for who in dict.fromkeys(parties) if who in people]:
        held = purse_of(call.campaign, person)
        if held < min(0, purse_of(call.before.campaign, person)):
            call.overrule(f"{person.name} has spent that since, and would be left in debt ({purse_words(held)}).")
        yield f"{person.name}'s purse: {purse_words(held)}"


def _xp_after(call: Call, struck: Sequence[Dated]) -> Iterator[str]:
    earners = [record.who for record in struck if isinstance(record, Award)]
    characters = call.campaign.characters
    for earner in [characters[who] for who in dict.fromkeys(earners) if who in characters]:
        xp = xp_of(call.campaign, earner)
        if xp < 0:
            raise Refusal(f"{earner.name} has spent that XP since, and would be {-xp} short: refund something first.")
        yield f"{earner.name} has {xp} XP"


def say_what_stands(call: Call, struck: Sequence[Dated]) -> None:
    """An entry may have added someone, or altered a sheet, besides."""
    number, _ = entered(struck[0].id)
    names = [change.after.name for change in changes_of(call, number) if isinstance(change.after, Person)]
    if names and not records_of(call, number):
        call.remarks.append(f"What it changed on the sheet of {listed(names, most=3)} stands.")


def shifted(call: Call, record: Dated, shift: int) -> Dated:
    """The record, moved by so many milliseconds, but no later than now."""
    moved = replace(record, at=min(call.now, record.at + shift))
    if isinstance(moved, Hit):
        moved = replace(moved, after_down="", told_after=None)  # It has a time of its own now.
    if isinstance(moved, Halt) and moved.until is not None:
        moved = replace(moved, until=min(call.now, moved.until + shift))
    if isinstance(moved, Attendance):
        event = call.campaign.tables["events"].get(moved.event)
        if event and not event.at <= moved.at <= (event.until or call.now):
            raise Refusal(f"{event.name} wasn't under way at {call.present.moment.watch(moved.at)}.")
    return moved


def hits_among(call: Call, records: Sequence[Dated], verb: str) -> list[Hit]:
    """The hits of an entry, which must all be one person's. `verb`: what is to be done to them."""
    hits = [record for record in records if isinstance(record, Hit)]
    number, _ = entered(records[0].id)
    if not hits:
        raise Refusal(f"e{number} holds no hit to {verb}. Strike it out, and enter it again with its time.")
    if len({hit.who for hit in hits}) > 1:
        raise Refusal(f"e{number} holds hits on several people. Name one: {parts(call, hits)}.")
    return hits


def parts(call: Call, hits: Sequence[Hit]) -> str:
    """`e41.1 (Guy: Single body) or e41.2 (Anna: Single body)`."""
    named = [f"{part_id(hit)} ({call.campaign.name_of(hit.who)}: {Blow(hit.grade, hit.location)})" for hit in hits]
    return listed(named, "or", most=6)


def reassign(call: Call, hits: Sequence[Hit], to: Character, with_aid: bool) -> None:
    """Move one person's hits, from one entry, to someone else."""
    wrong = hits[0].who
    number, _ = entered(hits[0].id)
    if wrong == to.id:
        raise Refusal(f"That hit is {to.name}'s already.")
    if any(isinstance(each, Touch) for each in records_of(call, number)):
        raise Refusal(f"e{number} was a blow in a duel, which has only two fighters. Strike it out, and enter the hit.")
    aid = _aid_for(call, hits)
    moving: list[AnyFact] = list(hits)
    if with_aid:
        moving += aid
    call.put(*(replace(fact, who=to.id) for fact in moving))
    if aid:
        the_aid = f"The aid given for it ({listed([fact.id for fact in aid], most=4)})"
        if with_aid:
            call.remarks.append(f"{the_aid} goes too.")
        else:
            call.remarks.append(f"{the_aid} stays with {call.campaign.name_of(wrong)}; with-aid would move it.")
    _move_the_place(call, number, call.campaign.people.get(wrong), to)


def reassign_affliction(call: Call, afflictions: Sequence[Afflict], to: Character) -> str:
    """Move an entry's affliction to someone else, and say so."""
    wrong, *others = afflictions
    if others:
        named = [f"{part_id(each)} ({call.campaign.name_of(each.who)})" for each in afflictions]
        raise Refusal(f"That entry afflicts several people. Name one: {listed(named, 'or', most=6)}.")
    if wrong.who == to.id:
        raise Refusal(f"That affliction is {to.name}'s already.")
    call.put(replace(wrong, who=to.id))
    return call.report(to, f"{wrong.name}{call.when(wrong.at)}, moved from {call.campaign.name_of(wrong.who)}")


def _aid_for(call: Call, hits: Sequence[Hit]) -> list[AnyFact]:
    wounds = {hit.id for hit in hits}
    theirs = call.campaign.facts_of[hits[0].who]
    return [fact for fact in theirs if isinstance(fact, Treat | Heal | Resist) and fact.wound in wounds]


def _move_the_place(call: Call, number: int, wrong: Anyone | None, right: Anyone) -> None:
    """Where the call said they lay, if all of the call has moved and nothing has been said of that since."""
    if not wrong or any(isinstance(each, Hit) and each.who == wrong.id for each in records_of(call, number)):
        return
    for _, who, before, after in changes_of(call, number):
        if who != wrong.id or not isinstance(after, Person):
            continue
        had = before.place if isinstance(before, Person) else ""
        if after.place != had and after.place == wrong.place:
            call.put(replace(wrong, place=had), replace(right, place=after.place))
            call.remarks.append(f"It is {right.name} who lies {after.place}.")


def fill_in(call: Call, hit: Hit, blows: Sequence[Blow]) -> list[str]:
    """The first blow takes the hit's place. The rest join its entry, so that they are moved or struck out with it."""
    number, _ = entered(hit.id)
    last = _last_part(call, number, hit.who)
    ids = [hit.id, *(f"e{number}.{last + further}" for further in range(1, len(blows)))]
    hits = []
    for key, blow in zip(ids, blows, strict=True):
        new = replace(hit, id=key, grade=blow.grade, location=blow.location)
        if key != hit.id:
            new = replace(new, repeats="")
        if key != hit.id or blow.location != hit.location:
            new = replace(new, told_location=None)
        if blow.grade is None:
            new = replace(new, told_after=None)
        hits.append(new)
    call.put(*hits)
    return ids


def _last_part(call: Call, number: int, who: str) -> int:
    """The highest part of an entry that has ever been used, even by a hit that only its first aid remembers."""
    used = [record.id for record in records_of(call, number)]
    used += [change.id for change in changes_of(call, number)]
    used += [getattr(fact, "wound", None) or "" for fact in call.campaign.facts_of[who]]
    return max(entered(each)[1] for each in used if each == f"e{number}" or each.startswith(f"e{number}."))
