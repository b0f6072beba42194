"""KEY=VALUE words, and what each does to a sheet of each game."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from gm_companion.campaign.records import GAMES, HIGHEST_NUMBER, AnySheet, Person, Sheet_co, game_of
from gm_companion.language.arguments import tidy, whole_number
from gm_companion.language.grammar import FLAG, Argument, Reading
from gm_companion.language.words import Word, Words
from gm_companion.rules.blades import sheet as blades
from gm_companion.rules.lace import sheet as lace
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.stunts import sheet as stunts
from gm_companion.rules.text import did_you_mean, listed, nearest, plain, squash

Parser = Callable[[str, str], Any]  # The key, and what was typed.


def _number(least: int, most: int) -> Parser:
    return lambda key, text: whole_number(text, key, least, most)


def one_of(choices: Sequence[str], key: str, text: str) -> str:
    for choice in choices:
        if squash(choice) == squash(text):
            return choice
    hint = did_you_mean(text, choices) or f" Choose {listed(choices, 'or')}."
    raise Refusal(f"{key} can't be “{text}”.{hint}")


def level(key: str, text: str) -> str:
    """A word of the Fudge ladder, or its number."""
    by_number = {form: word for word, value in blades.LEVELS.items() for form in (str(value), f"{value:+}")}
    return by_number.get(plain(text)) or one_of(list(blades.LEVELS), key, text)


def _yes(key: str, text: str) -> bool:
    return one_of(("yes", "no", "true", "false", "on", "off"), key, text) in ("yes", "true", "on")


def _text(key: str, text: str) -> str:
    return tidy(text, key)


def _only_cleared(key: str, text: str) -> None:
    raise Refusal(f"{key} is written by overruling a rule, and can only be cleared: {key}=")


def _armour(key: str, text: str) -> str:
    named = {squash(row.name): word for word, row in blades.ARMOURS.items()} | {"breastplate": "cuirass"}
    return named.get(squash(text)) or one_of(list(blades.ARMOURS), key, text)


_EVERYONE: dict[str, Parser] = {
    **dict.fromkeys(("name", "player", "place", "homeland", "faction"), _text),
    "number": _number(0, HIGHEST_NUMBER),
    **dict.fromkeys(("provisional", "hidden"), _yes),
    "notes": lambda _, text: text.strip(),
}
_BY_GAME: dict[type[AnySheet], dict[str, Parser]] = {
    lace.Sheet: {
        "race": lambda _, text: lace.parse_race(text),
        **dict.fromkeys(("class", "weapon"), _text),
        **dict.fromkeys(lace.STATS, _number(1, 10)),
        **dict.fromkeys(("drive", "max-drive", "fatigue", "max-fatigue", "technique"), _number(0, 999)),
        **dict.fromkeys(("hp", "max-hp", "wound-level"), _number(1, 999)),
        "xp": _number(0, 999_999),
        "npc": _yes,
        "overruled": _only_cleared,
    },
    blades.Sheet: {
        **dict.fromkeys(("skill", "dexterity", "strength", "endurance", "acrobatics", "luck", "missile"), level),
        "brawling": level,
        "weapon": _text,
        "length": partial(one_of, blades.LENGTHS),
        "armour": _armour,
        "offhand": lambda key, text: "" if plain(text) == "none" else _text(key, text),
        "offhand-skill": lambda key, text: None if plain(text) == "none" else level(key, text),
        **dict.fromkeys(("helmet", "trained", "improvised", "offhand-improvised"), _yes),
        "fudge-points": _number(0, 999),
    },
    stunts.Sheet: {"gear": _number(stunts.LOWEST_TRAIT, stunts.HIGHEST_TRAIT), "mooks": _number(0, 999)},
}
_RUNNING_TOTALS = ("hp", "fatigue", "drive", "max-hp", "max-fatigue", "max-drive", "technique", "xp", "fudge-points")
_OTHER_SPELLINGS = {"magicalaptitude": "magic", "armor": "armour"}


def parsers_for(game: type[AnySheet]) -> dict[str, Parser]:
    return _BY_GAME[game] | _EVERYONE


class Given(NamedTuple):
    """Keys as typed. What they mean depends on whose sheet they are for."""

    words: Words
    typed: list[Word]

    def __bool__(self) -> bool:
        return bool(self.typed)

    def values(self, game: type[AnySheet]) -> dict[str, Any]:
        """An empty value is None: back to the default."""
        parsers, values = _BY_GAME[game] | _EVERYONE, {}
        spellings = {squash(key): key for key in parsers} | {k: v for k, v in _OTHER_SPELLINGS.items() if v in parsers}
        for word in self.typed:
            typed, _, raw = word.raw.partition("=")
            key, text = spellings.get(squash(typed)), Word(raw, 0).text
            if not key and squash(typed) == "game":
                games = [each.word for each in GAMES]
                meant, adding = nearest(text, games), "add" in plain(self.words.line).split()[:2]
                offers = [self.words.offer(f"Use {meant}", [word], meant)] if meant and adding else []
                reason = (
                    f"The game is given when adding someone, after the name and with no key: {listed(games, 'or')}."
                )
                raise Refusal(reason, *offers)
            if not key:
                near = nearest(typed, parsers)
                hint = f"Did you mean {near}?" if near else f"Its keys are {listed(list(parsers), most=30)}."
                offers = [self.words.offer(f"Use {near}", [word], f"{near}={raw}", "spelling")] if near else []
                raise Refusal(f"A {game_of(game).title} sheet has no “{typed}”. {hint}", *offers)
            if key in values:
                raise Refusal(f"{key} is given twice.")
            if key in _RUNNING_TOTALS and text.startswith("+"):
                raise Refusal(f"{key}={text} would not add {text[1:]}. Give the new figure, with no sign.")
            values[key] = parsers[key](key, text) if text.strip() or key in ("name", "number") else None
        return values


class Keys(Argument):
    name, stage, optional = "KEY=VALUE...", FLAG, True

    def read(self, reading: Reading) -> Given:
        if typed := reading.words.take_keys():
            reading.wanted.append(self)
        return Given(reading.words, typed)

    def suggest(self, reading: Reading) -> Iterable[str]:
        named, said = reading.found[0] if reading.found else None, plain(reading.words.line).split()
        game = next((game for game in _BY_GAME if game_of(game).word in said), lace.Sheet)
        return [f"{key}=" for key in _BY_GAME[type(named[0].sheet) if isinstance(named, list) else game] | _EVERYONE]


def filled_in(person: Person[Sheet_co], values: dict[str, Any]) -> Person[Sheet_co]:
    """Here a Lace & Steel sheet's hp, fatigue and drive are the maximums."""
    blank = Person("", "", 0, type(person.sheet)())
    fields = {
        key.removeprefix("max-").replace("-", "_").replace("class", "social_class"): v for key, v in values.items()
    }
    on_sheet = {k: getattr(blank.sheet, k) if v is None else v for k, v in fields.items() if k not in _EVERYONE}
    own = {k: getattr(blank, k) if v is None else v for k, v in fields.items() if k in _EVERYONE}
    if "weapon" in on_sheet and isinstance(person.sheet, blades.Sheet):
        on_sheet = blades.WITH_A_NEW_WEAPON | on_sheet
    return replace(person, sheet=replace(person.sheet, **on_sheet), **own)
