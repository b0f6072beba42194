"""The KEY=VALUE argument of `world add` and `world set`: changes to an entry's fields and links."""

import re
from collections.abc import Iterable
from datetime import date
from typing import Any, NamedTuple, TypedDict, cast
from urllib.parse import unquote

from gm_companion.features.canon.values import (
    KIND_WORDS,
    LinkChange,
    Linking,
    Pin,
    Years,
    aliases_text,
    as_line,
    as_paragraphs,
    entry_name,
    link_words,
    paragraphs,
    read_aliases,
    read_date,
    read_pin,
    read_years,
)
from gm_companion.games.keys import one_of
from gm_companion.language.grammar import FLAG, Argument, Reading
from gm_companion.language.kinds.arguments import tidy
from gm_companion.language.request import AsTyped
from gm_companion.language.words import Word, as_word, quote
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import listed, nearest, squash
from gm_companion.world.link_types import LINK_WORDS, is_built_in, stored_words


class EntryFields(TypedDict, total=False):
    """In a request, any of them may be `as_typed`."""

    name: str
    kind: str
    text: str
    annotation: str
    aliases: tuple[str, ...]
    year: Years
    date: date
    pin: Pin
    secret: bool


class EntryChanges(NamedTuple):
    fields: EntryFields
    links: tuple[LinkChange, ...] = ()


NO_CHANGES = EntryChanges({})

_KEYS = tuple(EntryFields.__annotations__)
_PROSE = ("text", "annotation")
_SPELLINGS = {squash(key): key for key in _KEYS} | {"alias": "aliases", "years": "year", "note": "annotation"}
_LINK_PREFIXES: dict[Linking, str] = {"open": "", "secret": "secret-", "not": "not-"}
_LINK_KEYS = {squash(prefix + type_): (how, type_) for how, prefix in _LINK_PREFIXES.items() for type_ in LINK_WORDS}
# A link in the GM's own words: `link:lover`, `secret-link:owes/owed_by`. An underscore stands for a space.
_NOT_FOR_A_KEY = re.compile(r"[^\w -]|_")
_OWN_LINK_KEY = re.compile(r"(|secret-|not-)link:([^/]*)(?:/(.*))?")


class EntryKeys(Argument):
    name = "KEY=VALUE..."
    stage = FLAG
    optional = True

    def read(self, reading: Reading) -> list[Word]:
        words = reading.words.take_keys()
        if words:
            reading.wanted.append(self)
        return words

    def resolve(self, reading: Reading, value: list[Word]) -> EntryChanges:
        fields: dict[str, Any] = {}
        links = []
        for word in value:
            spelling, _, raw = word.raw.partition("=")
            if link_key := _LINK_KEYS.get(squash(spelling)):
                targets = [piece.text for piece in Word(raw, 0).pieces()] or [""]
                links += [_checked_link(LinkChange(*link_key, target)) for target in targets]
            elif own := _OWN_LINK_KEY.fullmatch(spelling):
                links += _own_links(own, raw)
            elif key := _SPELLINGS.get(squash(spelling)):
                if key in fields:
                    raise Refusal(f"{key} is given twice.")
                text = Word(raw, 0).text
                if key in _PROSE:
                    text = as_paragraphs(text)
                fields[key] = _read_field(key, text)
            else:
                raise _unknown_key(reading, word)
        return EntryChanges(cast(EntryFields, fields), tuple(links))

    def absent(self, reading: Reading) -> EntryChanges:
        return NO_CHANGES

    def accept(self, reading: Reading, value: EntryChanges) -> EntryChanges:
        fields = {key: _checked_field(key, given) for key, given in value.fields.items()}
        return EntryChanges(cast(EntryFields, fields), tuple(map(_checked_link, value.links)))

    def spell(self, reading: Reading, value: EntryChanges) -> str:
        words = [f"{key}={_field_word(key, given)}" for key, given in value.fields.items()]
        words += [f"{_link_key(link)}={quote(link.to)}" for link in value.links]
        return " ".join(words)

    def suggest(self, reading: Reading) -> Iterable[str]:
        return [f"{key}=" for key in (*_KEYS, *LINK_WORDS)]


def _read_field(key: str, text: str) -> object:
    match key:
        case "name":
            return entry_name(text)
        case "kind":
            return one_of(KIND_WORDS, key, text)
        case "aliases":
            return read_aliases(text)
        case "year":
            return read_years(text)
        case "date":
            return read_date(text)
        case "pin":
            return read_pin(text)
        case "secret":
            return one_of(("yes", "no", "true", "false", "on", "off"), key, text) in ("yes", "true", "on")
    return paragraphs(text)


def _field_text(key: str, value: Any) -> str:
    """What `_read_field` would take for this value."""
    if key == "aliases":
        return aliases_text(value)
    if key == "secret":
        return "yes" if value else "no"
    return str(value)


def _field_word(key: str, value: object) -> str:
    text = _field_text(key, value)
    if key in _PROSE:
        return as_line(text)
    return as_word(text)


def _checked_field(key: str, given: Any) -> object:
    """A value is held to the same limits as its text."""
    if key not in _KEYS:
        raise Refusal(f"An entry has no “{key}”.")
    if isinstance(given, AsTyped):
        return _read_field(key, given.text)
    if key == "aliases" and any(";" in alias for alias in given):
        raise Refusal("An alias can't hold a semicolon, which is what parts one from the next.")
    return _read_field(key, _field_text(key, given))


def _checked_link(link: LinkChange) -> LinkChange:
    how = one_of(tuple(_LINK_PREFIXES), "A change to a link", link.how)
    back = ""
    if link.back:
        back = link_words(link.back, "A link's other end")
    return LinkChange(cast(Linking, how), link_words(link.type), tidy(link.to, "What a link leads to"), back)


def _own_links(key: re.Match[str], raw: str) -> list[LinkChange]:
    how = next(how for how, prefix in _LINK_PREFIXES.items() if prefix == key[1])
    words, back = (unquote(part.replace("_", " ")) for part in (key[2], key[3] or ""))
    targets = [piece.text for piece in Word(raw, 0).pieces()] or [""]
    return [_checked_link(LinkChange(how, words, target, back)) for target in targets]


def _link_key(link: LinkChange) -> str:
    prefix = _LINK_PREFIXES[link.how]
    if is_built_in(link.type):
        return prefix + stored_words(link.type)
    ends = [_NOT_FOR_A_KEY.sub(_escaped, words).replace(" ", "_") for words in (link.type, link.back) if words]
    return f"{prefix}link:{'/'.join(ends)}"


def _escaped(mark: re.Match[str]) -> str:
    return "".join(f"%{byte:02X}" for byte in mark[0].encode())


def _unknown_key(reading: Reading, word: Word) -> Refusal:
    spelling, _, raw = word.raw.partition("=")
    known = (*_KEYS, *LINK_WORDS)
    if near := nearest(spelling, known):
        offer = reading.words.offer(f"Use {near}", [word], f"{near}={raw}")
        return Refusal(f"An entry has no “{spelling}”. Did you mean {near}?", offer)
    return Refusal(f"An entry has no “{spelling}”. Its keys are {listed(known, most=40)}.")
