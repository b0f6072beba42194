"""Wounds and death"""

from itertools import groupby

from msgspec.structs import replace

from gm_companion.campaign.records import Anyone, Character, entered
from gm_companion.commands import corrections
from gm_companion.commands.arguments import Number, Option, Text, tidy
from gm_companion.commands.blows import WOUND_NUMBER, Blows, OneBlow, numbered_wound
from gm_companion.commands.call import Call, sentences
from gm_companion.commands.entries import ENTRY, Dated, Entry, sealed
from gm_companion.commands.grammar import Maybe, Reading, command
from gm_companion.commands.names import Several, Who, matching
from gm_companion.commands.when import When
from gm_companion.rules.lace import facts
from gm_companion.rules.lace.wounds import Blow
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import listed

PLACE = Option("place", Text("PLACE"))


@command("hit", Several(stock=True), Blows(), PLACE, example="17 3b 1la -4")
def hit(call: Call, casualties: list[Character], blows: list[tuple[Blow, int | None]], where: str | None) -> str:
    """Record wounds; the word `hit` may be left out. A WHEN covers the wounds before it."""
    for who in casualties:
        for blow, at in blows:
            call.record(facts.Hit, who, at, grade=blow.grade, location=blow.location)
    if where is not None:
        place(call, casualties, where)
    by_time = groupby(blows, key=lambda each: each[1])
    what = ", ".join(", ".join(str(blow) for blow, _ in same) + call.when(at) for at, same in by_time)
    return sentences([call.report(who, what + (f", {where}" if where else "")) for who in casualties])


@command("down", Several(stock=True), When(), PLACE, example="down 11,14,23 -4")
def down(call: Call, casualties: list[Character], at: int | None, where: str | None) -> str:
    """Dying, with no details yet: one wound that takes HP to 0 and has the usual window."""
    return hit(call, casualties, [(Blow(None), at)], where)


class WhoOrEntry(Who):
    def read(self, reading: Reading) -> Anyone | list[Dated]:  # type: ignore[override]
        word = reading.words.left[0].keyword
        if ENTRY.fullmatch(word) and not matching(word, reading.call.campaign.everyone):
            return Entry().read(reading)
        return super().read(reading)


class SomeBlows(OneBlow):
    name = "WOUND..."

    def read(self, reading: Reading) -> list[Blow]:  # type: ignore[override]
        blows = [super().read(reading)]
        while reading.words:
            blows.append(super().read(reading))
        return blows


@command("amend", WhoOrEntry("WHO|ENTRY"), WOUND_NUMBER, SomeBlows(), example="amend 17 wound=2 2la")
def amend(call: Call, named: Character | list[Dated], number: int | None, blows: list[Blow]) -> str:
    """Correct a wound's grade and place, keeping its time, or fill in a bare `down` with all its wounds. With no number
    it is the last one entered."""
    if isinstance(named, list):
        hits = corrections.hits_among(call, named, "correct")
        if len(hits) > 1 or number:
            raise Refusal(f"Name the hit itself: {corrections.parts(call, hits)}.")
        wrong = hits[0]
    else:
        wound = numbered_wound(call, named, number or len(call.present.wounds(named.id)) or 1)
        if not isinstance(found := call.campaign.facts.get(wound.id), facts.Hit):
            raise sealed(call, entered(wound.id)[0])
        wrong = found
    corrections.fill_in(call, wrong, blows)
    what = f"“{Blow(wrong.grade, wrong.location)}” corrected to {', '.join(map(str, blows))}"
    return call.report(call.campaign.characters[wrong.who], what)


@command("place", Several(stock=True), Maybe(Text("PLACE")), example="place 17 by the ford")
def place(call: Call, casualties: list[Character], where: str | None) -> str:
    """Say where someone lies, for the rail. With no place it is cleared."""
    where = tidy(where or "", "A place", empty=True)
    call.put(*(replace(who, place=where) for who in casualties))
    return f"{listed([who.name for who in casualties])}: {where or 'no place noted'}."


@command("heal", Several(), Number(), WOUND_NUMBER, When())
def heal(call: Call, patients: list[Character], points: int, number: int | None, at: int | None) -> str:
    """Restore HP by magic or medicine. It neither uses up a wound's binding nor stops a bleed."""
    for who in patients:
        call.record(facts.Heal, who, at, points=points, wound=numbered_wound(call, who, number).id if number else None)
    return sentences([call.report(who, f"healed by {points}{call.when(at)}") for who in patients])


@command("resist", Who(), WOUND_NUMBER, When())
def resist(call: Call, who: Character, number: int | None, at: int | None) -> str:
    """Spend a Drive against the latest wound that it can help: a Serious for good, a Grave for ten seconds."""
    wounds = [numbered_wound(call, who, number)] if number else call.then(who, at).wounds
    if not wounds:
        raise Refusal(f"{who.name} had no wound{call.when(at)} to resist.")
    wound = max(reversed(wounds), key=lambda each: (each.resistible, each.ignored_until is None))
    call.record(facts.Resist, who, at, wound=wound.id)
    how = "ignores" if wound.severity == "grave" else "resists"
    span = " for ten seconds" if wound.severity == "grave" else ""
    return call.report(who, f"{how} the {wound.blow.noun}{span}{call.when(at)}, Drive {call.then(who).drive}")


@command("dead", Several())
def dead(call: Call, casualties: list[Character]) -> str:
    """The referee's ruling. The app never kills anyone by itself."""
    for who in casualties:
        if not call.then(who).dead:
            call.record(facts.Dead, who)
    return sentences([call.report(who, "ruled dead") for who in casualties])


@command("spare", Several())
def spare(call: Call, casualties: list[Character]) -> str:
    """The referee's ruling: they live, with at least 1 HP and no bleed."""
    for who in casualties:
        call.record(facts.Spare, who)
    return sentences([call.report(who, "spared") for who in casualties])
