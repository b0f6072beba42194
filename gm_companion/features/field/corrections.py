"""What has to hold, and what has to be said, when an old entry is corrected."""

from collections.abc import Sequence

from msgspec.structs import replace

from gm_companion.campaign.records import Anyone, Character, Halt, Person, entered
from gm_companion.campaign.tables.events import Attendance
from gm_companion.campaign.tables.experience import Award
from gm_companion.campaign.tables.purses import Payment
from gm_companion.language.call import Call
from gm_companion.language.entries import Dated, changes_of, records_of
from gm_companion.rules.lace.facts import AnyFact, Heal, Hit, Resist, Touch, Treat
from gm_companion.rules.lace.wounds import Blow
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import listed


def check_the_books(call: Call, struck: Sequence[Dated]) -> None:
    """Money or XP that has been spent since can't simply go."""
    from gm_companion.campaign.queries.experience import xp_of
    from gm_companion.campaign.queries.purses import purse_of, purse_words

    before, after = call.before.campaign, call.campaign
    purses = (who for each in struck if isinstance(each, Payment) for who in (each.payer, each.payee))
    said = []
    for person in (after.people[who] for who in dict.fromkeys(purses) if who in after.people):
        held = purse_of(after, person)
        if held < min(0, purse_of(before, person)):
            call.overrule(f"{person.name} has spent that since, and would be left in debt ({purse_words(held)}).")
        said.append(f"{person.name}'s purse: {purse_words(held)}")
    earners = dict.fromkeys(each.who for each in struck if isinstance(each, Award))
    for character in (after.characters[who] for who in earners if who in after.characters):
        if (xp := xp_of(after, character)) < 0:
            raise Refusal(
                f"{character.name} has spent that XP since, and would be {-xp} short: refund something first."
            )
        said.append(f"{character.name} has {xp} XP")
    if said:
        call.remarks.append(f"{listed(said, most=4)}.")


def say_what_stands(call: Call, struck: Sequence[Dated]) -> None:
    """An entry may have added someone, or altered a sheet, besides."""
    changes = changes_of(call, entered(struck[0].id)[0])
    people = [change.after for change in changes if isinstance(change.after, Person)]
    if people and not records_of(call, entered(struck[0].id)[0]):
        call.remarks.append(f"What it changed on the sheet of {listed([each.name for each in people], most=3)} stands.")


def shifted(call: Call, record: Dated, shift: int) -> Dated:
    moved = replace(record, at=min(call.now, record.at + shift))
    if isinstance(moved, Hit):
        moved = replace(moved, after_down="")  # It has a time of its own now.
    if isinstance(moved, Halt) and moved.until is not None:
        moved = replace(moved, until=min(call.now, moved.until + shift))
    event = call.campaign.tables["events"].get(moved.event) if isinstance(moved, Attendance) else None
    if event and not event.at <= moved.at <= (event.until or call.now):
        raise Refusal(f"{event.name} wasn't under way at {call.present.moment.watch(moved.at)}.")
    return moved


def hits_among(call: Call, records: Sequence[Dated], verb: str) -> list[Hit]:
    """They must all be one person's."""
    hits, entry = [each for each in records if isinstance(each, Hit)], f"e{entered(records[0].id)[0]}"
    if not hits:
        raise Refusal(f"{entry} holds no hit to {verb}. Strike it out, and enter it again with its time.")
    if len({hit.who for hit in hits}) > 1:
        raise Refusal(f"{entry} holds hits on several people. Name one: {parts(call, hits)}.")
    return hits


def part_id(hit: Hit) -> str:
    """It names this one record, where `e41` would name its whole entry."""
    entry, part = entered(hit.id)
    return f"e{entry}.{part}"


def parts(call: Call, hits: Sequence[Hit]) -> str:
    named = map(part_id, hits)
    about = (f"{call.campaign.name_of(hit.who)}: {Blow(hit.grade, hit.location)}" for hit in hits)
    return listed([f"{part} ({words})" for part, words in zip(named, about, strict=True)], "or", most=6)


def reassign(call: Call, hits: Sequence[Hit], to: Character, with_aid: bool) -> None:
    campaign, number = call.campaign, entered(hits[0].id)[0]
    if hits[0].who == to.id:
        raise Refusal(f"That hit is {to.name}'s already.")
    if any(isinstance(each, Touch) for each in records_of(call, number)):
        raise Refusal(f"e{number} was a blow in a duel, which has only two fighters. Strike it out, and enter the hit.")
    ids = {hit.id for hit in hits}
    aid: list[AnyFact] = [
        fact for fact in campaign.facts_of[hits[0].who] if isinstance(fact, Treat | Heal | Resist) and fact.wound in ids
    ]
    call.put(*(replace(fact, who=to.id) for fact in (*hits, *(aid if with_aid else ()))))
    if aid:
        entries = listed([fact.id for fact in aid], most=4)
        stayed = f"The aid given for it ({entries}) stays with {campaign.name_of(hits[0].who)}; with-aid would move it."
        call.remarks.append(f"The aid given for it ({entries}) goes too." if with_aid else stayed)
    _move_the_place(call, number, campaign.people.get(hits[0].who), to)


def _move_the_place(call: Call, number: int, wrong: Anyone | None, right: Anyone) -> None:
    """Where the call said they lay, if all of the call has moved and nothing has been said of that since."""
    if not wrong or any(isinstance(each, Hit) and each.who == wrong.id for each in records_of(call, number)):
        return
    for _, who, before, after in changes_of(call, number):
        had = before.place if isinstance(before, Person) else ""
        if who == wrong.id and isinstance(after, Person) and had != after.place == wrong.place:
            call.put(replace(wrong, place=had), replace(right, place=after.place))
            call.remarks.append(f"It is {right.name} who lies {after.place}.")


def fill_in(call: Call, hit: Hit, blows: Sequence[Blow]) -> list[str]:
    """The first blow takes the hit's place. The rest join its entry, so that they are moved or struck out with it."""
    number = entered(hit.id)[0]
    named = (getattr(fact, "wound", None) or "" for fact in call.campaign.facts_of[hit.who])
    used = [*(each.id for each in records_of(call, number)), *(each.id for each in changes_of(call, number)), *named]
    last = max(entered(each)[1] for each in used if each == f"e{number}" or each.startswith(f"e{number}."))
    ids = [hit.id, *(f"e{number}.{last + n}" for n in range(1, len(blows)))]
    call.put(*(replace(hit, id=key, grade=b.grade, location=b.location) for key, b in zip(ids, blows, strict=True)))
    return ids
