"""Traits, gifts and faults"""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from gm_companion.campaign.records import Anyone, Fighter, Person
from gm_companion.features.duels.commands import TABLETOP
from gm_companion.features.duels.stunts_commands import Level, TraitName
from gm_companion.games.blades.keys import level as fudge_level
from gm_companion.games.checks import Listed
from gm_companion.games.registry import tabletop_game_of
from gm_companion.language.call import Call
from gm_companion.language.command import command
from gm_companion.language.grammar import Reading
from gm_companion.language.kinds.arguments import Flag, Name
from gm_companion.language.kinds.names import OneOf, Several, Who
from gm_companion.rules.blades import sheet as blades
from gm_companion.rules.blades import traits as blades_traits
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.stunts import sheet as stunts
from gm_companion.rules.text import listed, plain

FIGHTERS = Several(games=(blades.Sheet,))


def _are_fighters(people: list[Anyone]) -> bool:
    """They play Fudging Blades, and not Tarafore."""
    games = {type(person.sheet) for person in people}
    if len(games) > 1:
        raise Refusal("They play different games, which share no scale. Give each game's Traits separately.")
    return blades.Sheet in games


class TraitLevel(Level):
    """In the game of those who are named first. A word of the Fudge ladder stands for its number."""

    def read(self, reading: Reading) -> int:
        if not _are_fighters(reading.found[0]):
            return super().read(reading)
        words = reading.words.take(len(reading.words.left))
        return blades.LEVELS[fudge_level(self.name, " ".join(word.text for word in words))]

    def accept(self, reading: Reading, value: int) -> int:
        if not _are_fighters(reading.found[0]):
            return super().accept(reading, value)
        return blades.LEVELS[fudge_level(self.name, str(value))]

    def spell(self, reading: Reading, value: int) -> str:
        if reading.found and _are_fighters(reading.found[0]):
            return blades_traits.ladder_word(value)
        return str(value)

    def suggest(self, reading: Reading) -> Iterable[str]:
        if reading.found and _are_fighters(reading.found[0]):
            return blades.LEVELS
        return super().suggest(reading)


@command(
    "trait",
    Several(games=TABLETOP),
    TraitName("NAME"),
    TraitLevel(),
    Flag("item"),
    Flag("attribute"),
    example="trait Rick Strong 4",
)
def trait(call: Call, people: list[Person[Any]], name: str, level: int, item: int = 0, attribute: int = 0) -> str:
    """Enter or change a Trait. In Fudging Blades it is any skill, or an `attribute`, which is Fair for those who lack
    it. In Tarafore it is their own or an item's, and a weakness is a low Trait."""
    if _are_fighters(people):
        if item:
            raise Refusal("Only in Tarafore do items have Traits.")
        told = _give_fighters(call, people, blades.Trait(name, fudge_level(name, str(level)), bool(attribute)))
    else:
        if attribute:
            raise Refusal("Only Fudging Blades tells attributes from skills.")
        told = _give_stunters(call, people, stunts.Trait(name, level, bool(item)))
    return f"{_names(people)}: {told}."


def _names(people: Iterable[Anyone]) -> str:
    return listed([who.name for who in people])


def _give_fighters(call: Call, people: list[Fighter], new: blades.Trait) -> str:
    call.put(*(replace(who, sheet=blades_traits.with_trait(who.sheet, new)) for who in people))
    told = f"{new.name} {new.level.title()}"
    return f"{told}, an attribute" if new.attribute else told


def _give_stunters(call: Call, people: list[Person[stunts.Sheet]], new: stunts.Trait) -> str:
    for who in people:
        call.put(replace(who, sheet=replace(who.sheet, traits=stunts.with_trait(who.sheet.traits, new))))
    told = f"{new.name} {new.level}"
    return f"{told}, an item" if new.item else told


@command("gift", FIGHTERS, Name(), example="gift Athos Nerves of steel")
def gift(call: Call, people: list[Fighter], name: str) -> str:
    """Give a Fudging Blades character a gift. It changes no roll by itself: give a check a `bonus` when it counts."""
    call.put(*(replace(who, sheet=replace(who.sheet, gifts=_with(who.sheet.gifts, name))) for who in people))
    return f"{_names(people)}: {name}, a gift."


@command("fault", FIGHTERS, Name(), example="fault Athos Drinks")
def fault(call: Call, people: list[Fighter], name: str) -> str:
    """Give a Fudging Blades character a fault. It changes no roll by itself."""
    call.put(*(replace(who, sheet=replace(who.sheet, faults=_with(who.sheet.faults, name))) for who in people))
    return f"{_names(people)}: {name}, a fault."


def _with(names: tuple[str, ...], new: str) -> tuple[str, ...]:
    return tuple({plain(name): name for name in (*names, new)}.values())


def _removable(reading: Reading) -> list[Listed]:
    who = reading.found[0]
    names = tabletop_game_of(who).checks.removable(who.sheet)
    return list({plain(name): Listed(name) for name in names}.values())


@command("untrait", Who(games=TABLETOP), OneOf("TRAIT", _removable, "{} has no Trait"))
def untrait(call: Call, who: Person[Any], gone: Listed) -> str:
    """Take a Trait, a gift or a fault off the sheet."""
    call.put(replace(who, sheet=tabletop_game_of(who).checks.without(who.sheet, gone.name)))
    return f"{who.name} no longer has {gone.name}."
