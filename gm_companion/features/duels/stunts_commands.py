"""Tarafore stunting"""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from gm_companion.campaign.queries.tabletop_duels import table_of, tables
from gm_companion.campaign.records import Stunter
from gm_companion.features.duels.moves import at_hand, played
from gm_companion.language.arguments import Flag, Name, Text, tidy, whole_number
from gm_companion.language.call import Call
from gm_companion.language.command import command
from gm_companion.language.grammar import Argument, Maybe, Reading
from gm_companion.language.names import OneOf, Several, Who, matching
from gm_companion.language.words import as_word
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.stunts.conflict import Conflict
from gm_companion.rules.stunts.dice import Roll
from gm_companion.rules.stunts.sheet import HIGHEST_TRAIT, LOWEST_TRAIT, Sheet, Trait, rescaled, scale_of, with_trait
from gm_companion.rules.stunts.stunting import forbidden, stunted, to_hand
from gm_companion.rules.stunts.tables import RANKS
from gm_companion.rules.text import did_you_mean, listed, plain, squash

STUNTS = (Sheet,)
STUNTER = Who(games=STUNTS)
DESCRIPTION = Maybe(Text("DESCRIPTION..."))


class Level(Argument):
    """A number on the campaign's scale, or the name of a rank."""

    name = "LEVEL"

    def read(self, reading: Reading) -> int:
        text = " ".join(word.text for word in reading.words.take(len(reading.words.left)))
        for name, ranks in RANKS.items():
            if squash(name) == squash(text):
                return scale_of(reading.call.campaign.rules).value(ranks)
        return whole_number(text, "LEVEL (or a rank, such as very-good)", LOWEST_TRAIT, HIGHEST_TRAIT)

    def suggest(self, reading: Reading) -> Iterable[str]:
        return [name.lower().replace(" ", "-") for name in RANKS]


class TraitName(Name):
    def read(self, reading: Reading) -> str:
        """`Nimble very good` is a rank of two words, not a Trait called Nimble very."""
        left = reading.words.left
        two_word_rank = len(left) > 2 and left[-2].keyword == "very"
        return self.checked(reading, reading.words.take(max(1, len(left) - 1 - two_word_rank)))


class TraitWord(Argument):
    """One word, since a description follows. `theirs`: it is the other side's."""

    name = "TRAIT"

    def __init__(self, theirs: bool = False) -> None:
        self.theirs = theirs

    def read(self, reading: Reading) -> str:
        words, names = reading.words, {plain(trait.name) for trait in self._known(reading)}
        count = next((n for n in range(min(6, len(words.left)), 1, -1) if plain(words.run(n) or "") in names), 1)
        return tidy(" ".join(word.text for word in words.take(count)), self.name)

    def _known(self, reading: Reading) -> list[Trait]:
        who = reading.found[0].id
        conflict = table_of(reading.call.campaign, who)
        if not isinstance(conflict, Conflict):
            return []
        return (
            list(conflict.sheets[conflict.foe(who)].traits) if self.theirs else [t for t, _ in to_hand(conflict, who)]
        )

    def suggest(self, reading: Reading) -> Iterable[str]:
        return [as_word(trait.name) for trait in self._known(reading)]


def typed_roll(reading: Reading) -> Roll:
    text = " ".join(plain(word.text) for word in reading.words.take(len(reading.words.left)))
    if not re.fullmatch("[-+]?[0-9]{1,6}", text):
        raise Refusal(f"Tarafore has one roll for the pair, added to the first side: a total such as -1, not “{text}”.")
    return Roll(int(text))


@command("trait", Several(games=STUNTS), TraitName("NAME"), Level(), Flag("item"), example="trait Rick Strong 4")
def trait(call: Call, people: list[Stunter], name: str, level: int, item: int = 0) -> str:
    """Enter or change a Trait, their own or an item's. A weakness is a low Trait."""
    new = Trait(name, level, bool(item))
    call.put(*(replace(who, sheet=replace(who.sheet, traits=with_trait(who.sheet.traits, new))) for who in people))
    return f"{listed([who.name for who in people])}: {name} {level}{', an item' * bool(item)}."


@command("untrait", STUNTER, OneOf("TRAIT", lambda reading: reading.found[0].sheet.traits, "{} has no Trait"))
def untrait(call: Call, who: Stunter, gone: Trait) -> str:
    """Take a Trait off the sheet."""
    call.put(replace(who, sheet=replace(who.sheet, traits=tuple(each for each in who.sheet.traits if each != gone))))
    return f"{who.name} no longer has {gone.name}."


@command("terrain", TraitName("NAME"), Level(), example="terrain Sunset 4")
def terrain(call: Call, name: str, level: int) -> str:
    """Give the current conflict's ground a Trait, which each side may stunt with once."""
    conflict = at_hand(call, Conflict)
    conflict.require_running()
    changed = conflict.with_duel(terrain=with_trait(conflict.duel.terrain, Trait(name, level)))
    return played(call, changed, f"The terrain has {name} {level}.")


@command("stunt", STUNTER, TraitWord(), DESCRIPTION, example="stunt Rick Strong drives her back")
def stunt(call: Call, who: Stunter, name: str, description: str | None = None) -> str:
    """Add a Trait's excess over Average to the next roll. Each round allows one of their own, one item's and one of the
    terrain's; each Trait once a conflict; always with a description."""
    conflict = at_hand(call, Conflict, who)
    open_to_them = to_hand(conflict, who.id)
    found = matching(name, [each for each, _ in open_to_them])
    if len({plain(each.name) for each in found}) > 1:
        raise Refusal(f"“{name}” could be {listed([each.name for each in found], 'or')}.")
    if not found:
        hint = did_you_mean(name, [each.name for each, _ in open_to_them])
        raise Refusal(
            f"A stunt needs a Trait above Average, and neither {who.name} nor the terrain has “{name}”.{hint}"
        )
    options = [(each.name, source) for each, source in open_to_them if each in found]
    chosen = min(options, key=lambda option: bool(forbidden(conflict, who.id, *option)))
    return played(call, *stunted(conflict, who.id, *chosen, description or ""))


@command("exploit", STUNTER, TraitWord(theirs=True), DESCRIPTION, example="exploit Brute Strength bears down on her")
def exploit(call: Call, who: Stunter, name: str, description: str | None = None) -> str:
    """In place of their own stunt, go for the other side's Trait and add its shortfall below Average. If it is above
    Average, the other side gets its bonus instead, free."""
    conflict = at_hand(call, Conflict, who)
    theirs = conflict.sheets[conflict.foe(who.id)].traits
    found = matching(name, theirs)
    if len(found) > 1:
        raise Refusal(f"“{name}” could be {listed([each.name for each in found], 'or')}.")
    if not found and (hint := did_you_mean(name, [each.name for each in theirs], cutoff=0.8)):
        raise Refusal(f"{conflict.names[conflict.foe(who.id)]} has no “{name}”.{hint}")
    if not found:
        description = description and f"{description} (they have no {name}, so it is Average)"
    return played(call, *stunted(conflict, who.id, found[0].name if found else name, "weakness", description or ""))


def rescale(call: Call) -> None:
    old, new = scale_of(call.before.campaign.rules), scale_of(call.campaign.rules)
    people = [who for who in call.campaign.people.values() if isinstance(who.sheet, Sheet)]
    sheets = {who.id: who.sheet for who in people if isinstance(who.sheet, Sheet)}
    call.put(*(replace(w, sheet=replace(w.sheet, traits=rescaled(sheets[w.id].traits, old, new))) for w in people))
    for table in tables(call.campaign):
        if isinstance(table, Conflict):
            call.put(replace(table.duel, terrain=rescaled(table.duel.terrain, old, new)))
    if any(sheet.gear for sheet in sheets.values()):
        call.remarks.append("Every Trait is converted by rank. Gear is no Trait, and keeps its points.")
