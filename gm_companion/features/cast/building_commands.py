"""Building characters, and XP"""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from gm_companion.campaign.queries.catalogue import catalogue_of
from gm_companion.campaign.queries.experience import ledger_lines, xp_of
from gm_companion.campaign.records import Character
from gm_companion.campaign.tables.experience import MOST_XP
from gm_companion.features.cast import xp_ledger
from gm_companion.language.arguments import Flag, Name, Number, Text, whole_number
from gm_companion.language.call import Call
from gm_companion.language.command import command
from gm_companion.language.free_text import check_text, in_quotes, swallowed
from gm_companion.language.grammar import Argument, Maybe, Reading
from gm_companion.language.names import OneOf, Several, Who, matching
from gm_companion.language.pairs import Pair, Pairs
from gm_companion.language.sheet_keys import Keys, KeyValues
from gm_companion.language.words import Word, as_word
from gm_companion.rules.lace.sheet import (
    HIGHEST_LEVEL,
    RACES,
    STATS,
    Sheet,
    Skill,
    StatName,
    Trade,
    parse_stat,
    stat_called,
)
from gm_companion.rules.refusal import Offer, Refusal
from gm_companion.rules.text import listed

_CHOICES = ("trade", "skill", "buy", "tie", "antipathy")
_KINDS = ("stat", "skill", "ability", "spell")
SKILL = OneOf("SKILL", lambda reading: reading.found[0].sheet.skills, "{} has no skill")


class Stat(Argument):
    def __init__(self, name: str = "STAT") -> None:
        self.name = name

    def read(self, reading: Reading) -> StatName:
        two = stat_called(reading.words.run(2) or "")  # Magical Aptitude.
        return parse_stat(" ".join(word.text for word in reading.words.take(2 if two else 1)))

    def suggest(self, reading: Reading) -> Iterable[str]:
        return STATS


class Points(Number):
    def read(self, reading: Reading) -> int:
        return whole_number(reading.words.take()[0].text, "A trade-off", self.least, self.most)


class Thing(Argument):
    """What is bought: its kind, if that was said, and its name."""

    name = "THING"

    def read(self, reading: Reading) -> tuple[str, str]:
        words = reading.words.take(len(reading.words.left))
        kind = words.pop(0).keyword if len(words) > 1 and words[0].keyword in _KINDS else ""
        check_text(reading, words)
        if kind == "skill" and len(words) > 1 and words[-1].raw.isdecimal():
            raise swallowed(reading, words, words[-1].raw, "a level, though each is bought on its own")
        return kind, " ".join(word.text for word in words)

    def suggest(self, reading: Reading) -> Iterable[str]:
        entries = (*reading.found[0].sheet.skills, *catalogue_of(reading.call.campaign).abilities)
        return [*STATS, "skill", *(as_word(each.name) for each in entries)]


class BuiltName(Name):
    def checked(self, reading: Reading, words: list[Word]) -> str:
        last = words[-1]
        if len(words) > 1 and last.keyword in RACES:
            race = reading.words.offer(f"Use race={last.raw}", [last], f"race={last.raw}")
            raise swallowed(reading, words, last.raw, "their race", race, in_quotes(reading, words))
        return super().checked(reading, words)


def _skills(reading: Reading) -> Iterable[str]:
    return [as_word(entry.name) for entry in catalogue_of(reading.call.campaign).skills]


@command(
    "build",
    BuiltName(),
    Pairs("CHOICE...", lambda _: [f"{key}=" for key in _CHOICES], only=_CHOICES),
    Keys(lambda _: [Sheet]),
    example="build Flavia race=satyr class=Noble trade=dexterity,reason,2 skill=Knives,3 buy=strength tie=Zenda,2",
)
def build(call: Call, name: str, choices: list[Pair], keys: KeyValues) -> str:
    """Make a whole character by the game's steps, as one entry. Each CHOICE may be given many times:
    trade=UP,DOWN[,2], skill=NAME,LEVEL for free levels, buy=THING or buy=skill,NAME, tie=OBJECT,LEVEL and
    antipathy=OBJECT,LEVEL. The keys are those of `add`, but for stats and pools; xp is what there is to spend, 10
    unless given."""
    from gm_companion.features.cast import building

    return building.build(call, name, choices, keys)


@command("trade", Who(), Stat("UP"), Stat("DOWN"), Maybe(Points("2", 1, 9)), example="trade Guy endurance magic 2")
def trade(call: Call, who: Character, up: StatName, down: StatName, points: int | None = None) -> str:
    """Raise one stat and lower another. Four pairs may move, no stat twice, and one pair by 2."""
    from gm_companion.features.cast import building

    return building.trade(call, who, Trade(up, down, points or 1))


@command("untrade", Who(), Stat())
def untrade(call: Call, who: Character, stat: StatName) -> str:
    """Take back the trade-off that moved a stat."""
    from gm_companion.features.cast import building

    return building.untrade(call, who, stat)


@command("skill", Several(), Name("NAME", _skills), Number("LEVEL", 0, HIGHEST_LEVEL), example="skill Guy Polearms 3")
def skill(call: Call, people: list[Character], name: str, level: int) -> str:
    """Set a skill's level at no cost. Each free level brings a point to spend on Abilities that need the skill."""
    from gm_companion.features.cast import building

    return building.give_levels(call, people, name, level)


@command("unskill", Who(), SKILL)
def unskill(call: Call, who: Character, gone: Skill) -> str:
    """Take a skill off the sheet. No XP comes back: `refund` does that."""
    from gm_companion.features.cast import building

    building.correct(call, who, replace(who.sheet, skills=tuple(each for each in who.sheet.skills if each != gone)))
    return f"{who.name} no longer has {gone.name}."


class Deed(Text):
    """What XP is for. In `xp 17 18 3` and `xp Guy 3 Odile 2` that would be someone else's award."""

    def read(self, reading: Reading) -> str:
        words = reading.words.left
        check_text(reading, words)
        starts_with_someone = len(words) > 1 and matching(words[0].text, reading.call.campaign.everyone)
        for word in words[: 2 if starts_with_someone else 1]:
            if re.fullmatch("[+]?[0-9]+,?", word.keyword):
                raise swallowed(reading, words, word.raw, "a second number", *_for_both(reading, words[0]))
        return super().read(reading)


def _for_both(reading: Reading, first: Word) -> list[Offer]:
    """`xp 17 18 3` as `xp 17,18 3`."""
    number = reading.words.before(first)
    named = reading.words.before(number) if number else None
    if not number or not named or not first.raw.isdecimal():
        return []
    return [reading.words.offer("Both of them", [named, number], f"{named.raw},{number.raw}")]


@command("xp", Several(), Number("N", -MOST_XP, MOST_XP), Maybe(Deed("REASON")), example="xp Guy,Odile 3 Held the ford")
def xp(call: Call, people: list[Character], points: int, reason: str | None = None) -> str:
    """Award XP to each, or with a minus take it back."""
    if not points:
        raise Refusal("An award of 0 XP would change nothing.")
    xp_ledger.award_all(call, people, points, " ".join((reason or "").split()))
    call.reported += [who.id for who in people]
    totals = listed([f"{who.name} has {xp_of(call.campaign, who)}" for who in people], most=6)
    return f"{points:+} XP{f' ({reason})' if reason else ''}: {totals}."


@command("buy", Who(), Thing(), Flag("trained"), example="buy Guy skill Riding trained")
def buy(call: Call, who: Character, thing: tuple[str, str], trained: int = 0) -> str:
    """Spend XP: 10 for a point of a stat, 5 for a level of a skill, 1 for a catalogue Ability or a level of it, paid
    from its skills' free points first. `buy WHO skill NAME` is a new skill at level 0, for 15, or 10 if `trained`."""
    from gm_companion.features.cast import building

    return building.buy(call, who, *thing, bool(trained))


@command("refund", Who(), Maybe(Thing()))
def refund(call: Call, who: Character, thing: tuple[str, str] | None = None) -> str:
    """Take back their latest purchase, or their latest of one thing, however long ago it was made."""
    from gm_companion.features.cast import building

    return building.refund(call, who, *(thing or ("", "")))


@command("show xp", Who())
def show_xp(call: Call, who: Character) -> str:
    """Their ledger of awards and purchases, oldest first."""
    call.reported.append(who.id)
    lines, has = ledger_lines(call.present, who), xp_of(call.campaign, who)
    text = [f"{n.day or 'At first'}: {n.points:+} {n.reason}{n.note and f', {n.note}'} → {n.balance}" for n in lines]
    data = {"xp": has, "query": "experience", "ledger": [line._asdict() for line in lines]}
    return call.answer("\n".join([f"{who.name} has {has} XP to spend.", *text]), data)
