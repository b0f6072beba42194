"""Abilities and Ties on a sheet"""

from msgspec.structs import replace

from gm_companion.campaign.queries.catalogue import catalogue_of
from gm_companion.campaign.queries.outlook import ability_words
from gm_companion.campaign.records import Character
from gm_companion.features.cast import building
from gm_companion.features.field.ability_commands import ABILITY, TIE
from gm_companion.language.arguments import Duration, Flag, Name, Number, Option
from gm_companion.language.call import Call
from gm_companion.language.command import command
from gm_companion.language.grammar import Reading
from gm_companion.language.names import Several, Who
from gm_companion.language.words import Word, as_word
from gm_companion.rules.lace import facts
from gm_companion.rules.lace.sheet import Ability, Tie
from gm_companion.rules.text import listed, plain
from gm_companion.rules.time_grades import require_grade


@command(
    "learn",
    Several(),
    Name("ABILITY", lambda reading: [as_word(each.name) for each in catalogue_of(reading.call.campaign).abilities]),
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
    for who in learners:
        # One that was bought keeps its level, and still quickens with its skill.
        old = who.sheet.ability(name)
        new = replace(ability, skill=old.skill, level=old.level) if old else ability
        abilities = [new if known.is_called(name) else known for known in who.sheet.abilities]
        abilities += [] if old else [new]
        call.put(replace(who, sheet=replace(who.sheet, abilities=tuple(abilities))))
    return f"{listed([who.name for who in learners])}: {ability_words(ability)}."


@command("forget", Who(), ABILITY)
def forget(call: Call, who: Character, ability: Ability) -> str:
    """Take an Ability off the sheet."""
    building.correct(call, who, replace(who.sheet, abilities=tuple(a for a in who.sheet.abilities if a != ability)))
    return f"{who.name} no longer has {ability.name}."


class TieObject(Name):
    """What a Tie is to. The `to` may be said."""

    def checked(self, reading: Reading, words: list[Word]) -> str:
        has_to = len(words) > 1 and words[0].keyword == "to"
        return super().checked(reading, words[1:] if has_to else words)


@command("tie", Who(), TieObject("OBJECT"), Number("LEVEL", 0, 3), example="tie Odile Ruritania 3")
def tie(call: Call, who: Character, name: str, level: int) -> str:
    """Enter a Tie, or restore the level of one that was burned."""
    return _enter_tie(call, who, name, level, antipathy=False)


def _enter_tie(call: Call, who: Character, name: str, level: int, antipathy: bool) -> str:
    old = next((each for each in who.sheet.ties if plain(each.name) == plain(name)), None)
    new = Tie(old.name if old else name, level, antipathy)
    if plain(name) in dict(call.then(who).tie_levels):  # What was burned has paid out at the levels it had then.
        call.record(facts.Retie, who, tie=new.name, level=level)
        new = replace(new, level=old.level) if old else new
    ties = [new if each is old else each for each in who.sheet.ties] if old else [*who.sheet.ties, new]
    call.put(replace(who, sheet=replace(who.sheet, ties=tuple(ties))))
    return f"{who.name}: {'Antipathy' if antipathy else 'Tie'} to {new.name} at level {level}."


@command("antipathy", Who(), TieObject("OBJECT"), Number("LEVEL", 0, 3))
def antipathy(call: Call, who: Character, name: str, level: int) -> str:
    """Enter an Antipathy. It burns as a Tie does."""
    return _enter_tie(call, who, name, level, antipathy=True)


@command("untie", Who(), TIE)
def untie(call: Call, who: Character, gone: Tie) -> str:
    """Take a Tie or Antipathy off the sheet. One that has been burned stays, at level 0, so that its gains stand."""
    if plain(gone.name) in dict(call.then(who).tie_levels):
        return _enter_tie(call, who, gone.name, 0, gone.antipathy)
    call.put(replace(who, sheet=replace(who.sheet, ties=tuple(each for each in who.sheet.ties if each != gone))))
    return f"{who.name} no longer cares about {gone.name}."
