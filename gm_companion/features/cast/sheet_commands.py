"""Abilities and Ties on a sheet"""

from msgspec.structs import replace

from gm_companion.campaign.queries.catalogue import catalogue_of
from gm_companion.campaign.queries.outlook import ability_words
from gm_companion.campaign.records import Character
from gm_companion.features.cast.sheet_changes import corrected
from gm_companion.features.field.ability_commands import ABILITY, TIE
from gm_companion.language.call import Call
from gm_companion.language.command import command
from gm_companion.language.grammar import Reading
from gm_companion.language.kinds.arguments import Duration, Flag, Name, Number, Option
from gm_companion.language.kinds.names import Several, Who
from gm_companion.language.words import Word, as_word
from gm_companion.rules.lace import advancement, facts
from gm_companion.rules.lace.sheet import Ability, Tie
from gm_companion.rules.text import listed, plain
from gm_companion.rules.time_grades import require_grade


def _ability_names(reading: Reading) -> list[str]:
    return [as_word(entry.name) for entry in catalogue_of(reading.call.campaign).abilities]


@command(
    "learn",
    Several(),
    Name("ABILITY", _ability_names),
    Duration(),
    Flag("reaction"),
    Option("heals", Number()),
    example='learn Anna "Bind Wounds" 3m',
)
def learn(
    call: Call, learners: list[Character], name: str, seconds: int, reaction: int = 0, heals: int | None = None
) -> str:
    """Enter an Ability, or change its Time Grade. Bind Wounds, Heal Light Wounds and Cauterise are first aid, as is
    any other that `heals`."""
    require_grade(seconds)
    ability = Ability(name, seconds, bool(reaction), heals)
    call.put(*(replace(who, sheet=advancement.learned(who.sheet, ability)) for who in learners))
    return f"{listed([who.name for who in learners])}: {ability_words(ability)}."


@command("forget", Who(), ABILITY)
def forget(call: Call, who: Character, ability: Ability) -> str:
    """Take an Ability off the sheet."""
    kept = tuple(each for each in who.sheet.abilities if each != ability)
    call.put(corrected(call, who, replace(who.sheet, abilities=kept)))
    return f"{who.name} no longer has {ability.name}."


class TieObject(Name):
    """What a Tie is to. The `to` may be said."""

    def checked(self, reading: Reading, words: list[Word]) -> str:
        if len(words) > 1 and words[0].keyword == "to":
            words = words[1:]
        return super().checked(reading, words)


@command("tie", Who(), TieObject("OBJECT"), Number("LEVEL", 0, 3), example="tie Odile Ruritania 3")
def tie(call: Call, who: Character, name: str, level: int) -> str:
    """Enter a Tie, or restore the level of one that was burned."""
    return _enter_tie(call, who, name, level, antipathy=False)


def _was_burned(call: Call, who: Character, name: str) -> bool:
    return plain(name) in dict(call.then(who).tie_levels)


def _enter_tie(call: Call, who: Character, name: str, level: int, antipathy: bool) -> str:
    ties = {plain(each.name): each for each in who.sheet.ties}
    new = replace(ties.get(plain(name), Tie(name, level)), antipathy=antipathy)
    if _was_burned(call, who, name):  # The sheet keeps its level, since what was burned has paid out at that.
        call.record(facts.Retie, who, tie=new.name, level=level)
    else:
        new = replace(new, level=level)
    ties[plain(name)] = new
    call.put(replace(who, sheet=replace(who.sheet, ties=tuple(ties.values()))))
    return f"{who.name}: {new.kind} to {new.name} at level {level}."


@command("antipathy", Who(), TieObject("OBJECT"), Number("LEVEL", 0, 3))
def antipathy(call: Call, who: Character, name: str, level: int) -> str:
    """Enter an Antipathy. It burns as a Tie does."""
    return _enter_tie(call, who, name, level, antipathy=True)


@command("untie", Who(), TIE)
def untie(call: Call, who: Character, gone: Tie) -> str:
    """Take a Tie or Antipathy off the sheet. One that has been burned stays, at level 0, so that its gains stand."""
    if _was_burned(call, who, gone.name):
        return _enter_tie(call, who, gone.name, 0, gone.antipathy)
    kept = tuple(each for each in who.sheet.ties if each != gone)
    call.put(replace(who, sheet=replace(who.sheet, ties=kept)))
    return f"{who.name} no longer cares about {gone.name}."
