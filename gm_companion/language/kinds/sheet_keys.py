"""KEY=VALUE words, and what each does to a sheet of each game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from gm_companion.campaign.records import HIGHEST_NUMBER, AnySheet, Person, Sheet_co
from gm_companion.games.keys import Kind, Number, Term, Text, YesOrNo, one_of
from gm_companion.games.registry import GAMES, game_of, game_with
from gm_companion.language.grammar import FLAG, Argument, Reading
from gm_companion.language.kinds.arguments import tidy, whole_number
from gm_companion.language.words import Word, Words, as_word
from gm_companion.rules.lace import sheet as lace
from gm_companion.rules.refusal import Offer, Refusal
from gm_companion.rules.text import listed, nearest, plain, squash

KeyValues = Mapping[str, Any]
NO_KEYS: KeyValues = {}

EVERYONES_KEYS: dict[str, Kind] = {
    "name": Text(),
    "player": Text(),
    "place": Text(),
    "homeland": Text(),
    "faction": Text(),
    "side": Text(none_is_empty=True),
    "available": YesOrNo(),
    "number": Number(0, HIGHEST_NUMBER),
    "provisional": YesOrNo(),
    "extra": YesOrNo(),
    "hidden": YesOrNo(),
    "notes": Text(is_prose=True),
}
_WITHOUT_A_DEFAULT = ("name", "number")
_OTHER_SPELLINGS = {"magicalaptitude": "magic", "armor": "armour"}


def keys_for(game: type[AnySheet]) -> Mapping[str, Kind]:
    return {**game_with(game).keys, **EVERYONES_KEYS}


def field_of(key: str) -> str:
    """The attribute that it sets, of a person or their sheet."""
    if key == "class":
        return "social_class"
    return key.removeprefix("max-").replace("-", "_")


def read_as(kind: Kind, key: str, text: str) -> Any:
    match kind:
        case Number():
            return whole_number(text, key, kind.least, kind.most)
        case YesOrNo():
            return one_of(("yes", "no", "true", "false", "on", "off"), key, text) in ("yes", "true", "on")
        case Term():
            return kind.read(key, text)
        case Text():
            if kind.none_is_empty and plain(text) == "none":
                return ""
            return text.strip() if kind.is_prose else tidy(text, key)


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
                if key not in keys_for(game):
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
        return [f"{key}=" for key in keys_for(game)]


def _as_text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value)


def _parsed(game: type[AnySheet], key: str, text: str) -> Any:
    kind = keys_for(game)[key]
    if isinstance(kind, Number) and kind.is_running_total and text.startswith("+"):
        raise Refusal(f"{key}={text} would not add {text[1:]}. Give the new figure, with no sign.")
    if not text.strip() and key not in _WITHOUT_A_DEFAULT:
        return None
    return read_as(kind, key, text)


def _read_keys(words: Words, typed: list[Word], game: type[AnySheet]) -> KeyValues:
    keys = keys_for(game)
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
    keys = list(keys_for(game))
    near = nearest(said, keys)
    hint = f"Did you mean {near}?" if near else f"Its keys are {listed(keys, most=30)}."
    return Refusal(f"A {game_with(game).title} sheet has no “{said}”. {hint}", *offers)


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
        field = field_of(key)
        if key in EVERYONES_KEYS:
            own[field] = getattr(blank, field) if value is None else value
        else:
            on_sheet[field] = getattr(blank.sheet, field) if value is None else value
    return replace(person, sheet=game_of(person).edited(person.sheet, on_sheet), **own)
