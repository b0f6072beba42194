"""Wounds and death"""

from itertools import groupby
from typing import Any

from msgspec.structs import replace

from gm_companion.campaign.queries.afflictions import still_harming
from gm_companion.campaign.records import Anyone, Character, entered, order
from gm_companion.campaign.tables.baselines import Sealed
from gm_companion.features.field import corrections, downs
from gm_companion.features.field.doubts.raising import doubts_about
from gm_companion.features.field.doubts.review import follow_corrections
from gm_companion.language.call import Call, sentences
from gm_companion.language.command import command
from gm_companion.language.grammar import Maybe, Missing, Reading
from gm_companion.language.kinds.arguments import Number, Option, Text, tidy
from gm_companion.language.kinds.blows import (
    CASUALTIES,
    WOUND_NUMBER,
    Amendment,
    Amendments,
    Blows,
    MoreCalls,
    RadioCall,
    Reported,
    numbered_wound,
)
from gm_companion.language.kinds.entries import ENTRY, Entry, timed_records
from gm_companion.language.kinds.free_text import check_place
from gm_companion.language.kinds.names import Several, Who, matching
from gm_companion.language.kinds.when import When
from gm_companion.rules.lace import facts
from gm_companion.rules.lace.choosing import wound_to_resist
from gm_companion.rules.lace.wounds import Blow
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import listed

PLACE = Option("place", Text("PLACE"))


@command("hit", CASUALTIES, Blows(), PLACE, MoreCalls(), example="17 3b 1la -4")
def hit(
    call: Call,
    casualties: list[Character],
    reports: list[Reported],
    where: str | None = None,
    more: list[RadioCall] | None = None,
) -> str:
    """Record wounds. You can leave out the word `hit`. A WHEN applies to all the wounds before it, back to any
    semicolon. If someone was only reported `down`, wounds with no later time that add up to it are taken as its
    details, and not as new hits."""
    if more and where is not None:
        raise Refusal("Whose place is that? Give each call with a place a line of its own.")
    recording = downs.Casualties(call)
    said = []
    for people, their_reports in [(casualties, reports), *(more or [])]:
        said += [(who, recording.wound(who, their_reports)) for who in people]
    return _read_back(call, recording, said, where)


@command("down", CASUALTIES, When(), PLACE, example="down 11,14,23 -4")
def down(call: Call, casualties: list[Character], at: int | None = None, where: str | None = None) -> str:
    """Report someone down, with no wounds known yet. If they were standing, they are now dying. If they were already
    knocked out or dying, nothing changes."""
    return hit(call, casualties, [Reported(Blow(None), at)], where)


@command("dying", CASUALTIES, When(), PLACE, example="dying 17 -2")
def dying(call: Call, casualties: list[Character], at: int | None = None, where: str | None = None) -> str:
    """Put someone at 0 HP, with no wounds known yet. It counts as one wound that takes all the HP that they had left,
    with the usual first-aid window."""
    recording = downs.Casualties(call)
    return _read_back(call, recording, [(who, recording.dying(who, at)) for who in casualties], where)


def _read_back(call: Call, recording: downs.Casualties, said: list[tuple[Character, str]], where: str | None) -> str:
    """The reply to a radio call, once its place has been noted. `said`: what was recorded, for each casualty."""
    recording.make_offers()
    if where is not None:
        place(call, [who for who, _ in said], where)
    lying = f", {where}" if where else ""
    return sentences([call.report(who, what + lying) for who, what in said])


class Entries(Entry):
    """One entry or more."""

    name = "ENTRY..."

    def read(self, reading: Reading) -> list[str]:
        entries = []
        while reading.words:
            entries.append(super().read(reading))
        return entries

    def accept(self, reading: Reading, value: list[str]) -> list[str]:
        if not value:
            raise Missing(self)
        return [Entry.accept(self, reading, entry) for entry in value]

    def spell(self, reading: Reading, value: list[str]) -> str:
        return " ".join(value)


@command("details", Entries(), example="details e13")
def details(call: Call, entries: list[str]) -> str:
    """Say that these hits were not new, but are the wounds behind an earlier `down`. They take its time. If they
    explain only part of it, the rest of its damage stays."""
    records = [record for entry in entries for record in timed_records(call, entry)]
    hits = {each.id: each for each in records if isinstance(each, facts.Hit) and each.grade and not each.repeats}
    if not hits:
        raise Refusal(f"e{entered(records[0].id)[0]} holds no hit with a grade.")
    messages = []
    for person, their_hits in groupby(sorted(hits.values(), key=lambda each: each.who), key=lambda each: each.who):
        who = call.campaign.characters[person]
        theirs = sorted(their_hits, key=order)
        fall = downs.down_before(call, who, theirs[0])
        downs.make_details(call, who, fall, theirs)
        blows = ", ".join(str(Blow(each.grade, each.location)) for each in theirs)
        messages.append(call.report(who, f"{blows} (details of the “down” at {call.present.moment.watch(fall.at)})"))
    return sentences(messages)


class WhoOrEntry(Who):
    """A character, or the id of an entry."""

    def read(self, reading: Reading) -> Any:
        word = reading.words.left[0].keyword
        if ENTRY.fullmatch(word) and not matching(word, reading.call.campaign.everyone):
            return Entry().read(reading)
        return super().read(reading)

    def accept(self, reading: Reading, value: Anyone | str) -> Any:
        if isinstance(value, str):
            return Entry().accept(reading, value)
        return super().accept(reading, value)

    def spell(self, reading: Reading, value: Anyone | str) -> str:
        if isinstance(value, str):
            return value
        return super().spell(reading, value)


@command("amend", WhoOrEntry("WHO|ENTRY"), WOUND_NUMBER, Amendments(), example="amend 17 wound=2 2la")
def amend(call: Call, named: Character | str, number: int | None, changes: list[Amendment]) -> str:
    """Correct a wound's grade, its location, or both. It keeps its time. Without `wound=` it is the wound that was
    entered last. For someone who was only reported `down`, give all their wounds to replace that report."""
    wrong = hit_meant(call, named, number)
    blows = _amended(wrong, changes)
    corrections.fill_in(call, wrong, blows)
    follow_corrections(call)
    what = f"“{Blow(wrong.grade, wrong.location)}” corrected to {', '.join(map(str, blows))}"
    return call.report(call.campaign.characters[wrong.who], what)


def hit_meant(call: Call, named: Character | str, number: int | None) -> facts.Hit:
    if isinstance(named, str):
        return _hit_of_entry(call, named, number)
    return _hit_of_character(call, named, number)


def _hit_of_entry(call: Call, entry: str, number: int | None) -> facts.Hit:
    hits = corrections.hits_among(call, timed_records(call, entry), "correct")
    if len(hits) > 1 or number:
        raise Refusal(f"Name the hit itself: {corrections.parts(call, hits)}.")
    return hits[0]


def _hit_of_character(call: Call, who: Character, number: int | None) -> facts.Hit:
    hits = [place for place, wound in enumerate(call.present.wounds(who.id), 1) if not wound.blow.cause]
    wound = numbered_wound(call, who, number or max(hits, default=1))
    if wound.blow.cause:
        entry = entered(wound.id)[0]
        raise Refusal(f"That is {wound.blow}, and no hit. To correct it, strike out e{entry} and enter it again.")
    found = call.campaign.facts.get(wound.id)
    if not isinstance(found, facts.Hit):
        raise Sealed(lambda campaign: wound.id not in campaign.facts)
    call.require_within_reach([found])
    return found


def _amended(wrong: facts.Hit, changes: list[Amendment]) -> list[Blow]:
    """The first change is to the wound itself. Any others are further wounds."""
    first, *others = changes
    if not first.grade and not wrong.grade:
        raise Refusal("A bare “down” has no grade to keep. Give one with the place, as in 3b.")
    corrected = Blow(first.grade or wrong.grade, first.location or wrong.location)
    return [corrected, *(Blow(each.grade, each.location or "unknown") for each in others)]


class Place(Text):
    """Where someone lies. Typed without quotes, it must not have swallowed a time or a wound."""

    def read(self, reading: Reading) -> str:
        check_place(reading, reading.words.left)
        return super().read(reading)


@command("place", CASUALTIES, Maybe(Place("PLACE")), example="place 17 by the ford")
def place(call: Call, casualties: list[Character], where: str | None = None) -> str:
    """Say where someone lies, for the rail. With no place it is cleared."""
    where = tidy(where or "", "A place", empty=True)
    call.put(*(replace(who, place=where) for who in casualties))
    return f"{listed([call.read_back(who) for who in casualties])}: {where or 'no place noted'}."


@command("heal", Several(), Number(), WOUND_NUMBER, When())
def heal(call: Call, patients: list[Character], points: int, number: int | None = None, at: int | None = None) -> str:
    """Restore HP by magic or medicine. It neither uses up a wound's binding nor stops a bleed."""
    for who in patients:
        wound = numbered_wound(call, who, number).id if number else None
        call.record(facts.Heal, who, at, points=points, wound=wound)
    return sentences([call.report(who, f"healed by {points}{call.when(at)}") for who in patients])


@command("resist", Who(), WOUND_NUMBER, When())
def resist(call: Call, who: Character, number: int | None = None, at: int | None = None) -> str:
    """Spend 1 Drive to ignore the effects of a wound: a Serious wound for good, or a Grave one for ten seconds. It is
    the latest wound that Drive can help, unless you give one."""
    wounds = [numbered_wound(call, who, number)] if number else call.then(who, at).wounds
    if not wounds:
        raise Refusal(f"{who.name} had no wound{call.when(at)} to resist.")
    wound = wound_to_resist(wounds)
    call.record(facts.Resist, who, at, wound=wound.id)
    if wound.severity == "grave":
        what = f"ignores the {wound.blow.noun} for ten seconds"
    else:
        what = f"resists the {wound.blow.noun}"
    return call.report(who, f"{what}{call.when(at)}, Drive {call.then(who).drive}")


@command("dead", Several())
def dead(call: Call, casualties: list[Character]) -> str:
    """Rule that someone is dead. The app never kills anyone by itself."""
    for who in casualties:
        if not call.then(who).dead:
            call.record(facts.Dead, who)
        call.drop(*doubts_about(call, who.id, "death"))  # To rule it again is to let the ruling stand.
        if doubts_about(call, who.id):
            call.remarks.append(f"A doubt about {who.name} is still open: show doubts.")
    return sentences([call.report(who, "ruled dead") for who in casualties])


@command("spare", Several())
def spare(call: Call, casualties: list[Character]) -> str:
    """Rule that someone lives. They have at least 1 HP, and stop bleeding."""
    for who in casualties:
        call.record(facts.Spare, who)
        if harming := still_harming(call.then(who)):
            call.remarks.append(f"{who.name} has more harm to come from {harming}, unless you dispel it.")
    return sentences([call.report(who, "spared") for who in casualties])
