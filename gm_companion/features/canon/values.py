"""KEY=VALUE words for an entry, read into the fields of its record."""

import re
from typing import Any, NamedTuple

from gm_companion.features.canon.arguments import KEYS, KIND_WORDS, LINK_WORDS, Typed, as_paragraphs
from gm_companion.games.keys import one_of
from gm_companion.language.arguments import tidy
from gm_companion.language.words import Word
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import listed, nearest, plain, squash
from gm_companion.world.entry import BOOK, CAST, OWN
from gm_companion.world.lore import FIRST_YEAR, LAST_YEAR

OPEN, SECRET, NOT = "", "secret-", "not-"  # Before a link's type.
_SPELLINGS = {squash(key): key for key in KEYS} | {"alias": "aliases", "years": "year", "note": "annotation"}
_LINK_KEYS = {squash(how + type_): (how, type_) for how in (OPEN, SECRET, NOT) for type_ in LINK_WORDS}
_YEARS = re.compile(r"(-?[0-9]{1,6})(?: ?(?:\.\.|-|to) ?(-?[0-9]{1,6}))?")


class LinkChange(NamedTuple):
    how: str
    type: str
    to: str


def entry_name(text: str, what: str = "A name") -> str:
    name = tidy(text, what)
    if re.search(r"[\[\]|]", name) or name.startswith((OWN, BOOK, CAST)):
        raise Refusal(f"{what} can't hold [, ] or |, nor begin with own:, book: or cast:, which links use: “{name}”.")
    return name


def years(text: str) -> dict[str, int | None]:
    if not text.strip():
        return {"year": None, "last_year": None}
    found = _YEARS.fullmatch(plain(text).replace("—", "-"))
    if not found or not all(FIRST_YEAR <= int(each) <= LAST_YEAR for each in found.groups() if each):
        raise Refusal(
            f"A year is like 2360, or 2360..2365 for a range, from {FIRST_YEAR} to {LAST_YEAR}: not “{text}”."
        )
    first, last = int(found[1]), int(found[2] or found[1])
    if last < first:
        raise Refusal(f"The years {text} run backwards. Give the earlier first, and both in full.")
    return {"year": first, "last_year": None if last == first else last}


def pin(text: str) -> dict[str, float | None]:
    if plain(text) in ("", "none"):
        return {"longitude": None, "latitude": None}
    numbers = plain(text).replace(",", " ").split()
    if len(numbers) != 2 or not all(re.fullmatch(r"[+-]?[0-9]{1,3}(\.[0-9]+)?", each) for each in numbers):
        raise Refusal(f"A pin is a longitude and a latitude, such as 13.4,50.6 (west is negative): not “{text}”.")
    longitude, latitude = (round(float(each), 4) for each in numbers)
    if abs(longitude) > 180 or abs(latitude) > 90:
        raise Refusal(f"A longitude is from -180 to 180 and a latitude from -90 to 90: not “{text}”.")
    return {"longitude": longitude, "latitude": latitude}


def _fields(key: str, text: str) -> dict[str, Any]:
    match key:
        case "name":
            return {key: entry_name(text)}
        case "kind":
            return {key: one_of(KIND_WORDS, key, text)}
        case "aliases":
            parts = (part for part in text.split(";" if ";" in text else ",") if part.strip())
            return {key: tuple(dict.fromkeys(entry_name(part, "An alias") for part in parts))}
        case "year":
            return years(text)
        case "pin":
            return pin(text)
        case "secret":
            return {key: one_of(("yes", "no", "true", "false", "on", "off"), key, text) in ("yes", "true", "on")}
    return {key: as_paragraphs(text)}


def read_keys(typed: Typed) -> tuple[dict[str, Any], list[LinkChange]]:
    values: dict[str, Any] = {}
    links = []
    for word in typed.keys:
        spelling, _, raw = word.raw.partition("=")
        if squash(spelling) in _LINK_KEYS:
            targets = [piece.text for piece in Word(raw, 0).pieces()] or [""]
            links += [LinkChange(*_LINK_KEYS[squash(spelling)], tidy(to, "What a link leads to")) for to in targets]
        elif key := _SPELLINGS.get(squash(spelling)):
            if key in values or (key == "pin" and "longitude" in values):
                raise Refusal(f"{key} is given twice.")
            values |= _fields(key, Word(raw, 0).text)
        else:
            near = nearest(spelling, (*KEYS, *LINK_WORDS))
            hint = f"Did you mean {near}?" if near else f"Its keys are {listed((*KEYS, *LINK_WORDS), most=40)}."
            offers = [typed.words.offer(f"Use {near}", [word], f"{near}={raw}")] if near else []
            raise Refusal(f"An entry has no “{spelling}”. {hint}", *offers)
    return values, links
