"""The values of an entry's fields: how each is read from text, checked, and written as text again."""

import re
from contextlib import suppress
from datetime import date
from typing import Literal, NamedTuple, get_args

from gm_companion.language.kinds.arguments import tidy
from gm_companion.language.words import quote, require_text
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import plain
from gm_companion.world.entry import BOOK, CAST, OWN
from gm_companion.world.lore import FIRST_YEAR, LAST_YEAR, KindWord

KIND_WORDS: tuple[str, ...] = get_args(KindWord)
Linking = Literal["open", "secret", "not"]  # Make a link in plain sight, make it GM only, or take it away.

_LONGEST_LINK_WORDS = 40
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_YEARS = re.compile(r"(-?[0-9]{1,6})(?: ?(?:\.\.|-|to) ?(-?[0-9]{1,6}))?")
_DEGREES = re.compile(r"[+-]?[0-9]{1,3}(\.[0-9]+)?")


class LinkChange(NamedTuple):
    how: Linking
    type: str  # One of `LINK_WORDS`, or the GM's own words.
    to: str
    back: str = ""  # Their words for it from the other end.


class Years(NamedTuple):
    """When something happened. `Years()` is undated."""

    year: int | None = None
    last_year: int | None = None

    def __str__(self) -> str:
        return "..".join(str(year) for year in self if year is not None)


class Pin(NamedTuple):
    """A place on the map, in degrees east and north. `Pin()` is none."""

    longitude: float | None = None
    latitude: float | None = None

    def __str__(self) -> str:
        numbers = [f"{degrees:.4f}" for degrees in self if degrees is not None]
        return ",".join(number.rstrip("0").rstrip(".") for number in numbers) or "none"


def entry_name(text: str, what: str = "A name") -> str:
    name = tidy(text, what)
    if re.search(r"[\[\]|]", name) or name.startswith((OWN, BOOK, CAST)):
        raise Refusal(f"{what} can't hold [, ] or |, nor begin with own:, book: or cast:, which links use: “{name}”.")
    return name


def link_words(text: str, what: str = "A link's type") -> str:
    words = tidy(text, what)
    if len(words) > _LONGEST_LINK_WORDS:
        raise Refusal(f"{what} can have at most {_LONGEST_LINK_WORDS} characters, and this has {len(words)}.")
    if re.search(r"[\[\]|=]", words) or not any(map(str.isalpha, words)):
        raise Refusal(
            f"{what} is a word or a few, such as lover or owes money to, with no [, ], | or =: not “{words}”."
        )
    return words


def read_date(text: str) -> date:
    if _DATE.fullmatch(text.strip()):
        with suppress(ValueError):
            return date.fromisoformat(text.strip())
    raise Refusal(f"A date is a year, a month and a day, such as 2027-05-08: not “{text}”.")


def read_aliases(text: str) -> tuple[str, ...]:
    """With commas between them, or semicolons if any holds a comma."""
    separator = ";" if ";" in text else ","
    names = [entry_name(part, "An alias") for part in text.split(separator) if part.strip()]
    return tuple(dict.fromkeys(names))


def aliases_text(aliases: tuple[str, ...]) -> str:
    if any("," in alias for alias in aliases):
        return "; ".join(aliases) + ";"
    return ", ".join(aliases)


def read_years(text: str) -> Years:
    if not text.strip():
        return Years()
    found = _YEARS.fullmatch(plain(text).replace("—", "-"))
    if not found or not all(FIRST_YEAR <= int(each) <= LAST_YEAR for each in found.groups() if each):
        raise Refusal(
            f"A year is like 2360, or 2360..2365 for a range, from {FIRST_YEAR} to {LAST_YEAR}: not “{text}”."
        )
    first = int(found[1])
    last = int(found[2] or found[1])
    if last < first:
        raise Refusal(f"The years {text} run backwards. Give the earlier first, and both in full.")
    if last == first:
        return Years(first)
    return Years(first, last)


def read_pin(text: str) -> Pin:
    if plain(text) in ("", "none"):
        return Pin()
    numbers = plain(text).replace(",", " ").split()
    if len(numbers) != 2 or not all(map(_DEGREES.fullmatch, numbers)):
        raise Refusal(f"A pin is a longitude and a latitude, such as 13.4,50.6 (west is negative): not “{text}”.")
    longitude = round(float(numbers[0]), 4)
    latitude = round(float(numbers[1]), 4)
    if abs(longitude) > 180 or abs(latitude) > 90:
        raise Refusal(f"A longitude is from -180 to 180 and a latitude from -90 to 90: not “{text}”.")
    return Pin(longitude, latitude)


def paragraphs(text: str) -> str:
    """Without spaces at the ends of its lines, or empty lines around it."""
    require_text(text)
    return "\n".join(line.rstrip() for line in text.splitlines()).strip()


def as_paragraphs(typed: str) -> str:
    r"""A command is one line, so `\n` stands for a line break, and `\\` for a backslash."""
    meanings = {"n": "\n", "\\": "\\"}
    return paragraphs(re.sub(r"\\([n\\])", lambda escape: meanings[escape[1]], typed))


def only_text(text: str) -> str:
    """Without the control characters that pasting may bring."""
    lines = text.splitlines()
    return "\n".join(re.sub("[\0-\x08\x0e-\x1f\ud800-\udfff]", "", line) for line in lines)


def as_line(text: str) -> str:
    """One word that reads back as these paragraphs, less anything that is not text."""
    return quote(only_text(text).replace("\\", "\\\\").replace("\n", "\\n"))
