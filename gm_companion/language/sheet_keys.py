"""KEY=VALUE words, and what each does to a sheet of each game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from gm_companion.campaign.records import GAMES, HIGHEST_NUMBER, AnySheet, Person, Sheet_co, game_of
from gm_companion.language.arguments import tidy, whole_number
from gm_companion.language.grammar import FLAG, Argument, Reading
from gm_companion.language.words import Word, Words, as_word
from gm_companion.rules.blades import sheet as blades
from gm_companion.rules.lace import sheet as lace
from gm_companion.rules.refusal import Offer, Refusal
from gm_companion.rules.stunts import sheet as stunts
from gm_companion.rules.text import did_you_mean, listed, nearest, plain, squash

Parser = Callable[[str, str], Any]  # The key, and what was typed.
KeyValues = Mapping[str, Any]
NO_KEYS: KeyValues = {}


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
_WITHOUT_A_DEFAULT = ("name", "number")
_OTHER_SPELLINGS = {"magicalaptitude": "magic", "armor": "armour"}


def parsers_for(game: type[AnySheet]) -> dict[str, Parser]:
    return _BY_GAME[game] | _EVERYONE


class Keys(Argument):
    """Values for a sheet, by key. None is the key's default. A number may be given as the text of its box.

    `games` says whose sheets they are for, from the arguments before. They must suit every one.
    """

    name = "KEY=VALUE..."
    stage = FLAG
    optional = True

    def __init__(self, games: Callable[[Reading], Sequence[type[AnySheet]]]) -> None:
        self.games = games

    def read(self, reading: Reading) -> list[Word]:
        typed = reading.words.take_keys()
        if typed:
            reading.wanted.append(self)
        return typed

    def resolve(self, reading: Reading, value: list[Word]) -> KeyValues:
        by_game = [_read_keys(reading.words, value, game) for game in dict.fromkeys(self.games(reading))]
        return by_game[0]

    def absent(self, reading: Reading) -> KeyValues:
        return {}

    def accept(self, reading: Reading, value: KeyValues) -> KeyValues:
        accepted = {}
        for game in dict.fromkeys(self.games(reading)):
            for key, given in value.items():
                if key not in parsers_for(game):
                    raise _no_such_key(game, key)
                accepted[key] = _parsed(game, key, _as_text(given))
        return accepted

    def spell(self, reading: Reading, value: KeyValues) -> str:
        words = []
        for key, given in value.items():
            text = _as_text(given)
            if text and not isinstance(given, int):
                text = as_word(text)
            words.append(f"{key}={text}")
        return " ".join(words)

    def suggest(self, reading: Reading) -> Iterable[str]:
        game = self.games(reading)[0] if reading.found else lace.Sheet
        return [f"{key}=" for key in parsers_for(game)]


def _as_text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value)


def _parsed(game: type[AnySheet], key: str, text: str) -> Any:
    if key in _RUNNING_TOTALS and text.startswith("+"):
        raise Refusal(f"{key}={text} would not add {text[1:]}. Give the new figure, with no sign.")
    if not text.strip() and key not in _WITHOUT_A_DEFAULT:
        return None
    return parsers_for(game)[key](key, text)


def _read_keys(words: Words, typed: list[Word], game: type[AnySheet]) -> KeyValues:
    keys = parsers_for(game)
    spellings = {squash(key): key for key in keys}
    spellings |= {spelling: key for spelling, key in _OTHER_SPELLINGS.items() if key in keys}
    values = {}
    for word in typed:
        said, _, raw = word.raw.partition("=")
        key = spellings.get(squash(said))
        text = Word(raw, 0).text
        if squash(said) == "game":
            raise _game_is_no_key(words, word, text)
        if not key:
            near = nearest(said, keys)
            offers = [words.offer(f"Use {near}", [word], f"{near}={raw}", "spelling")] if near else []
            raise _no_such_key(game, said, *offers)
        if key in values:
            raise Refusal(f"{key} is given twice.")
        values[key] = _parsed(game, key, text)
    return values


def _no_such_key(game: type[AnySheet], said: str, *offers: Offer) -> Refusal:
    keys = list(parsers_for(game))
    near = nearest(said, keys)
    hint = f"Did you mean {near}?" if near else f"Its keys are {listed(keys, most=30)}."
    return Refusal(f"A {game_of(game).title} sheet has no “{said}”. {hint}", *offers)


def _game_is_no_key(words: Words, word: Word, text: str) -> Refusal:
    games = [game.word for game in GAMES]
    reason = f"The game is given when adding someone, after the name and with no key: {listed(games, 'or')}."
    meant = nearest(text, games)
    is_adding = "add" in plain(words.line).split()[:2]
    if meant and is_adding:
        return Refusal(reason, words.offer(f"Use {meant}", [word], meant))
    return Refusal(reason)


def filled_in(person: Person[Sheet_co], values: KeyValues) -> Person[Sheet_co]:
    """The person with these keys set. Here a Lace & Steel sheet's hp, fatigue and drive are the maximums."""
    blank = Person("", "", 0, type(person.sheet)())
    own = {}
    on_sheet = {}
    for key, value in values.items():
        field = key.removeprefix("max-").replace("-", "_").replace("class", "social_class")
        if key in _EVERYONE:
            own[field] = getattr(blank, field) if value is None else value
        else:
            on_sheet[field] = getattr(blank.sheet, field) if value is None else value
    if "weapon" in on_sheet and isinstance(person.sheet, blades.Sheet):
        on_sheet = blades.WITH_A_NEW_WEAPON | on_sheet
    return replace(person, sheet=replace(person.sheet, **on_sheet), **own)
