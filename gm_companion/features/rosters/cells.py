"""One character's cells: what each says of them, and what a cell's text would make of them."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from gm_companion.campaign.records import Person, plays
from gm_companion.campaign.tables.purses import LARGEST_PAYMENT
from gm_companion.features.rosters import lists
from gm_companion.features.rosters.columns import WORKED_OUT
from gm_companion.features.rosters.shapes import Member
from gm_companion.games.game import Game
from gm_companion.games.keys import Text, YesOrNo
from gm_companion.games.registry import GAMES, game_of
from gm_companion.language.kinds.sheet_keys import EVERYONES_KEYS, field_of, keys_for, read_as
from gm_companion.rules.blades import sheet as blades
from gm_companion.rules.lace.catalogue import Catalogue
from gm_companion.rules.money import coin_named, in_silver
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.sums import add_up
from gm_companion.rules.text import listed, plain, squash
from gm_companion.storage.spreadsheets.grid import Numeric, Odd, Value


class ListKind(NamedTuple):
    """How a list is read from one cell, and how each thing in it is written."""

    read: Callable[[str, Any, Catalogue], Iterable[Any]]  # From the text, and the list as it was.
    write: Callable[[Any], str]
    named: bool = True  # Each thing has a name, by which it is matched.


LISTS = {
    "skills": ListKind(lists.read_skills, lists.write_skill),
    "abilities": ListKind(lists.read_abilities, lists.write_ability),
    "ties": ListKind(lists.read_ties, lists.write_tie),
    "antipathies": ListKind(partial(lists.read_ties, antipathy=True), lists.write_tie),
    "traits": ListKind(lists.read_traits, lists.write_trait),
    "trades": ListKind(lists.read_trades, lists.write_trade, named=False),
    "overruled": ListKind(lists.read_rulings, lists.write_text, named=False),
    "gifts": ListKind(lists.read_names, lists.write_text, named=False),
    "faults": ListKind(lists.read_names, lists.write_text, named=False),
}
_KINDS = [pair for game in GAMES for pair in keys_for(game.sheet).items()]
_FREE_TEXT = {key for key, kind in _KINDS if isinstance(kind, Text)}
_YES_OR_NO = {key for key, kind in _KINDS if isinstance(kind, YesOrNo)}
_LEDGERS = ("xp", "purse")  # They are a `Member`'s, and not the person's.
_YES = {"yes", "y", "true", "on", "1", "x", "✓", "✔", "oui", "vrai", "ja", "wahr", "npc"}
_NO = {"no", "n", "false", "off", "0", "non", "faux", "nein", "falsch", "pc"}
_NOTHING = {"n/a", "na", "n.a.", "null", "nan", "?", "tbc", "tbd"}
_GAME_WORDS = {
    squash(name): game for game in GAMES for name in (game.word, game.title, game.title.split()[0], *game.other_names)
}
_NOT_TEXT = re.compile("[\0-\x08\x0e-\x1b\ud800-\udfff]")
_DECIMAL_OR_THOUSANDS = re.compile(r"[+\-−]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_BARE_NUMBER = re.compile(r"[0-9.,]+|[0-9]{1,3}([ '][0-9]{3})+([.,][0-9]{1,2})?|[0-9]([.,][0-9]+)?e[+-]?[0-9]{1,2}")
_ODD = {
    "date": "The cell holds a date or a time ({}), which the spreadsheet may have made of what was typed."
    " Format it as text and type it again.",
    "boolean": "The cell holds the logical value {}. If that is meant as text, type an apostrophe before it.",
    "error": "The cell holds the error {}.",
    "formula": "The formula {} was saved without its result. Open the file in a spreadsheet and save it again.",
}


def list_kind(member: Member, key: str) -> ListKind:
    """The two tabletop games share a column of Traits, each with its own levels."""
    if key == "traits" and plays(member.person, blades.Sheet):
        return LISTS[key]._replace(read=lists.read_fudge_traits)
    return LISTS[key]


def attribute(key: str) -> str:
    return "ties" if key == "antipathies" else field_of(key)


def stored(member: Member, key: str) -> Any:
    """What the app has for this field."""
    person = member.person
    if key in _LEDGERS:
        return getattr(member, key)
    if key in EVERYONES_KEYS:
        return getattr(person, key)
    return game_of(person).entered(person.sheet, attribute(key))


def with_values(member: Member, values: dict[str, Any]) -> Member:
    own = {}
    on_sheet = {}
    for key, value in values.items():
        if key in EVERYONES_KEYS:
            own[key] = value
        elif key not in _LEDGERS:
            on_sheet[attribute(key)] = value
    person = member.person
    person = replace(person, sheet=game_of(person).edited(person.sheet, on_sheet), **own)
    return Member(person, values.get("xp", member.xp), values.get("purse", member.purse))


def blank_member(game: Game[Any], name: str = "") -> Member:
    return Member(Person("", name, 0, game.sheet()))


def written(member: Member, key: str) -> Value:
    """The cell, as an export has it."""
    if key == "game":
        return game_of(member.person).word
    if key == WORKED_OUT:
        return game_of(member.person).worked_out(member.person.sheet)
    value = stored(member, key)
    if value is None:
        return ""
    if key in LISTS:
        return "; ".join(map(LISTS[key].write, value))
    if key == "purse":
        return _written_purse(value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str):
        return value if key in _FREE_TEXT else value.title()
    return int(value)


def _written_purse(farthings: int) -> Value:
    if farthings < 0:
        return f"owes {in_silver(-farthings)}"
    return in_silver(farthings) if farthings else 0


def is_blank(key: str, text: str) -> bool:
    """It is empty, or says as much."""
    if not text:
        return True
    if key in _FREE_TEXT or len(text) > 4:
        return False
    return plain(text) in _NOTHING or (key in LISTS and plain(text) == "none")


def could_be_a_name(text: str) -> bool:
    """A few words with no figures, that aren't a yes or a no."""
    if isinstance(text, Odd) or len(text) > 60 or len(text.split()) > 6 or re.search("[0-9@\n]", text):
        return False
    return any(map(str.isalpha, text)) and plain(text) not in _YES | _NO | _NOTHING | {"none"}


def require_plain(key: str, text: str) -> None:
    """Refuse a cell that holds something other than what was typed into it."""
    if isinstance(text, Odd):
        is_a_note = key == "notes" and text.kind in ("date", "boolean")
        is_a_tick = key in _YES_OR_NO and text.kind == "boolean"
        if not (is_a_note or is_a_tick):
            raise Refusal(_ODD[text.kind].format(text[:60]))
    if bad := _NOT_TEXT.search(text):
        raise Refusal(f"The cell holds a character that is not text (U+{ord(bad[0]):04X}).")
    if "\ufffd" in text:
        raise Refusal(f"A letter of “{text[:60]}” can't be read. Save the file as CSV UTF-8, or as .xlsx.")


def read_game(text: str) -> Game[Any]:
    if game := _GAME_WORDS.get(squash(text[:40])):
        return game
    raise Refusal(f"“{text[:40]}” is not a game. Choose {listed([game.word for game in GAMES], 'or')}.")


def read_value(game: Game[Any], key: str, text: str) -> Any:
    """Of any column but a list or the purse."""
    kind = keys_for(game.sheet)[key]
    if isinstance(kind, Text):
        return read_as(kind, key, text.replace("\r\n", "\n").replace("\r", "\n"))
    if isinstance(kind, YesOrNo):
        return _yes_or_no(text[:60])
    if isinstance(text, Numeric):
        return read_as(kind, key, text)
    text = text[:60]
    if digits := _digits(text, key):
        with suppress(Refusal):  # To be refused in the cell's own words.
            return read_as(kind, key, digits)
    return read_as(kind, key, text)


def _yes_or_no(text: str) -> bool:
    word = plain(text).removesuffix(".0")
    if word not in _YES and word not in _NO:
        raise Refusal(f"It should be yes or no, not “{text}”.")
    return word in _YES


def _require_one_reading(text: str) -> None:
    number = text.removeprefix("'")
    if _DECIMAL_OR_THOUSANDS.fullmatch(number):
        whole, fraction = re.split("[.,]", number)
        decimal = f"{whole}.{fraction}".rstrip("0").rstrip(".")
        raise Refusal(f"“{text}” could be {decimal} or {whole}{fraction}. Write it as one of those.")


def _digits(text: str, key: str) -> str | None:
    """The whole number that this stands for, however a spreadsheet has formatted it."""
    text = plain(text).removeprefix("'")
    if key == "number":
        text = re.sub(r"^(#|no\.?) ?|\.$", "", text)
    if re.fullmatch(r"[0-9](\.[0-9]{1,15})?e\+?0*[0-9]", text):  # A column in scientific format.
        return f"{float(text):.15g}"
    _require_one_reading(text)
    if whole := re.fullmatch(r"([+-]?[0-9]+)([.,]0+)?", text):
        return whole[1]
    if grouped := re.fullmatch(r"([1-9][0-9]{0,2})([.,' ])([0-9]{3})((?!\2)[.,]0+)?", text):
        return grouped[1] + grouped[3]
    return None


@lru_cache(maxsize=1, typed=True)  # A row's is read twice running, and once is an eighth of an import's time.
def read_purse(text: str, unit: str, gold_rate: int) -> int:
    """`unit` is what the heading has in brackets, as in `Purse (shillings)`."""
    words = plain(text[:200])
    if re.fullmatch(r"empty|none|nothing|0+([.,]0+)?", words):
        return 0
    sign = 1
    if owes := re.match("owes |-(?=[0-9.,]+( [a-z' ]+)?$)", words):
        sign = -1
        words = words[owes.end() :]
    if _BARE_NUMBER.fullmatch(words):
        if not unit:
            raise Refusal(f"{text} of what? Write “{text} shillings”, or head the column “Purse (shillings)”.")
        words = f"{_amount(words, isinstance(text, Numeric))} {coin_named(unit).name}"
    total = add_up(re.sub(r"(?<=[0-9]),(?=[0-9]{1,2}\b)", ".", words), gold_rate)
    if total.left_over or abs(total.farthings) > LARGEST_PAYMENT // 2:
        raise Refusal(f"“{text[:60]}” is not a whole number of farthings that a purse can hold.")
    return sign * total.farthings


def _amount(number: str, is_numeric: bool) -> str:
    """A bare number as the calculator reads it, however a spreadsheet has formatted it."""
    if is_numeric or "e" in number:
        return str(Fraction(number.replace(",", ".")))
    _require_one_reading(number)
    if re.fullmatch(r"[0-9]{1,3}(\.[0-9]{3})+,[0-9]+", number):
        return number.replace(".", "")
    return re.sub("[ ']", "", number)
