"""Tarafore stunting"""

from collections.abc import Iterable

from msgspec.structs import replace

from gm_companion.campaign.queries.catalogue import templates_of
from gm_companion.campaign.queries.tabletop_duels import table_of, tables
from gm_companion.campaign.records import Stunter, plays
from gm_companion.features.duels.moves import at_hand, played
from gm_companion.language.call import Call
from gm_companion.language.command import command
from gm_companion.language.grammar import Argument, Maybe, Reading
from gm_companion.language.kinds.arguments import Name, Text, tidy, whole_number
from gm_companion.language.kinds.names import Who, matching
from gm_companion.language.words import as_word, quote
from gm_companion.rules.refusal import Offer, Refusal
from gm_companion.rules.stunts.conflict import Conflict, Source
from gm_companion.rules.stunts.sheet import HIGHEST_TRAIT, LOWEST_TRAIT, Sheet, Trait, rescaled, scale_of
from gm_companion.rules.stunts.stunting import best_source, stunted, to_hand, with_terrain
from gm_companion.rules.stunts.tables import RANKS
from gm_companion.rules.text import did_you_mean, listed, plain, squash

STUNTS = (Sheet,)
STUNTER = Who(games=STUNTS)
DESCRIPTION = Maybe(Text("DESCRIPTION..."))
LONGEST_TRAIT = 6  # Words.


class Level(Argument):
    """A number on the campaign's scale, or the name of a rank."""

    name = "LEVEL"

    def read(self, reading: Reading) -> int:
        words = reading.words.take(len(reading.words.left))
        text = " ".join(word.text for word in words)
        for name, ranks in RANKS.items():
            if squash(name) == squash(text):
                return scale_of(reading.call.campaign.rules).value(ranks)
        return whole_number(text, "LEVEL (or a rank, such as very-good)", LOWEST_TRAIT, HIGHEST_TRAIT)

    def accept(self, reading: Reading, value: int) -> int:
        return whole_number(str(value), self.name, LOWEST_TRAIT, HIGHEST_TRAIT)

    def spell(self, reading: Reading, value: int) -> str:
        return str(value)

    def suggest(self, reading: Reading) -> Iterable[str]:
        return [name.lower().replace(" ", "-") for name in RANKS]


class TraitName(Name):
    """A new name, before a level. `Nimble very good` is a rank of two words, not a Trait called Nimble very."""

    def read(self, reading: Reading) -> str:
        left = reading.words.left
        level_length = 2 if len(left) > 2 and left[-2].keyword == "very" else 1
        words = reading.words.take(max(1, len(left) - level_length))
        return self.checked(reading, words)


class TraitWord(Argument):
    """One word, or the whole of a known Trait's name, since a description follows. `theirs`: the other side's."""

    name = "TRAIT"

    def __init__(self, theirs: bool = False) -> None:
        self.theirs = theirs

    def read(self, reading: Reading) -> str:
        words = reading.words.take(self._length(reading))
        return self.accept(reading, " ".join(word.text for word in words))

    def accept(self, reading: Reading, value: str) -> str:
        return tidy(value, self.name)

    def spell(self, reading: Reading, value: str) -> str:
        return quote(value)

    def suggest(self, reading: Reading) -> Iterable[str]:
        return [as_word(trait.name) for trait in self._known(reading)]

    def _length(self, reading: Reading) -> int:
        names = {plain(trait.name) for trait in self._known(reading)}
        for count in range(LONGEST_TRAIT, 1, -1):
            if plain(reading.words.run(count) or "") in names:
                return count
        return 1

    def _known(self, reading: Reading) -> list[Trait]:
        who = reading.found[0].id
        conflict = table_of(reading.call.campaign, who)
        if not isinstance(conflict, Conflict):
            return []
        if self.theirs:
            return list(conflict.sheets[conflict.foe(who)].traits)
        return [trait for trait, _ in to_hand(conflict, who)]


def _with_traits(who: Stunter, traits: tuple[Trait, ...]) -> Stunter:
    return replace(who, sheet=replace(who.sheet, traits=traits))


@command("terrain", TraitName("NAME"), Level(), example="terrain Sunset 4")
def terrain(call: Call, name: str, level: int) -> str:
    """Give the current conflict's ground a Trait, which each side may stunt with once."""
    return played(call, *with_terrain(at_hand(call, Conflict), Trait(name, level)))


@command("stunt", STUNTER, TraitWord(), DESCRIPTION, example="stunt Rick Strong drives her back")
def stunt(call: Call, who: Stunter, name: str, description: str | None = None) -> str:
    """Add a Trait's excess over Average to the next roll. Each round allows one of their own, one item's and one of the
    terrain's; each Trait once a conflict; always with a description."""
    conflict = at_hand(call, Conflict, who)
    open_to_them = [each for each, _ in to_hand(conflict, who.id)]
    found = matching(name, open_to_them)
    if len({plain(each.name) for each in found}) > 1:
        raise Refusal(f"“{name}” could be {listed([each.name for each in found], 'or')}.")
    if not found:
        hint = did_you_mean(name, [each.name for each in open_to_them])
        raise Refusal(
            f"A stunt needs a Trait above Average, and neither {who.name} nor the terrain has “{name}”.{hint}"
        )
    name, source = best_source(conflict, who.id, found)
    return _declared(call, conflict, who, name, source, description)


def _declared(call: Call, conflict: Conflict, who: Stunter, name: str, source: Source, description: str | None) -> str:
    """The player has often just said it aloud, so the Trait's name is offered for a description that is missing."""
    try:
        return played(call, *stunted(conflict, who.id, name, source, (description or "").strip()))
    except Refusal as refusal:
        if description:
            raise
        verb = "exploit" if source == "weakness" else "stunt"
        offer = Offer(f"Describe it as “{name}”", f"{verb} {who.number} {quote(name)} {quote(name)}", "reading")
        raise Refusal(refusal.message, offer) from None


@command("exploit", STUNTER, TraitWord(theirs=True), DESCRIPTION, example="exploit Brute Strength bears down on her")
def exploit(call: Call, who: Stunter, name: str, description: str | None = None) -> str:
    """Go for a weakness, in place of a stunt of their own. However far the other side's Trait is below Average is added
    to the roll. If it turns out to be above Average, the other side gets its bonus instead, free."""
    conflict = at_hand(call, Conflict, who)
    theirs = conflict.sheets[conflict.foe(who.id)].traits
    found = matching(name, theirs)
    if len(found) > 1:
        raise Refusal(f"“{name}” could be {listed([each.name for each in found], 'or')}.")
    if found:
        name = found[0].name
    elif hint := did_you_mean(name, [each.name for each in theirs], cutoff=0.8):
        raise Refusal(f"{conflict.names[conflict.foe(who.id)]} has no “{name}”.{hint}")
    elif description:
        description += f" (they have no {name}, so it is Average)"
    return _declared(call, conflict, who, name, "weakness", description)


def rescale(call: Call) -> None:
    """Convert every Trait to the scale that this call has just chosen."""
    old = scale_of(call.before.campaign.rules)
    new = scale_of(call.campaign.rules)
    people = [who for who in call.campaign.people.values() if plays(who, Sheet)]
    call.put(*(_with_traits(who, rescaled(who.sheet.traits, old, new)) for who in people))
    templates = [template for template in templates_of(call.campaign) if isinstance(template.npc, Sheet)]
    call.put(*(template.rescaled(old, new) for template in templates))
    for table in tables(call.campaign):
        if isinstance(table, Conflict):
            call.put(replace(table.duel, terrain=rescaled(table.duel.terrain, old, new)))
    if any(who.sheet.gear for who in people):
        call.remarks.append("Every Trait is converted by rank. Gear is no Trait, and keeps its points.")
