"""One character's cells: what each says of them, and what a cell's text would make of them."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from fractions import Fraction
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from gm_companion.campaign.records import GAMES, AnySheet, game_of
from gm_companion.campaign.tables.purses import LARGEST_PAYMENT
from gm_companion.features.rosters import lists
from gm_companion.features.rosters.columns import WORKED_OUT
from gm_companion.features.rosters.shapes import Member
from gm_companion.language.sheet_keys import keys_for, read_as
from gm_companion.rules.blades import sheet as blades
from gm_companion.rules.lace import sheet as lace
from gm_companion.rules.lace.catalogue import Catalogue
from gm_companion.rules.money import coin_named, in_silver
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.sums import add_up
from gm_companion.rules.text import listed, plain, squash
from gm_companion.storage.spreadsheets.grid import Numeric, Odd, Value


class ListKind(NamedTuple):
    read: Callable[[str, Any, Catalogue], Iterable[Any]]
    write: Callable[[Any], str]
    named: bool = True  # Each thing has a name, by which it is matched.


LISTS = {
    "skills": ListKind(lists.read_skills, lists.write_skill),
    "abilities": ListKind(lists.read_abilities, lists.write_ability),
    "ties": ListKind(lists.read_ties, lists.write_tie),
    "antipathies": ListKind(partial(lists.read_ties, antipathy=True), lists.write_tie),
    "traits": ListKind(lists.read_traits, lists.write_trait),
    "trades": ListKind(lists.read_trades, lists.write_trade, named=False),
    "overruled": ListKind(lists.read_rulings, lists.write_ruling, named=False),
}
PERSONAL = ("name", "number", "player", "place", "homeland", "faction", "hidden", "provisional", "notes")
_FREE_TEXT = ("name", "player", "place", "homeland", "faction", "class", "weapon", "offhand", "notes")
_YES_OR_NO = ("npc", "hidden", "provisional", "helmet", "trained", "improvised", "offhand-improvised")
_WORDS = ("race", "armour", "length")
_YES = {"yes", "y", "true", "on", "1", "x", "✓", "✔", "oui", "vrai", "ja", "wahr", "npc"}
_NO = {"no", "n", "false", "off", "0", "non", "faux", "nein", "falsch", "pc"}
_NOTHING = {"n/a", "na", "n.a.", "null", "nan", "?", "tbc", "tbd"}
_GAME_WORDS = {squash(word): game.sheet for game in GAMES for word in (game.word, game.title, game.title.split()[0])}
_GAME_WORDS |= {"laceandsteel": lace.Sheet, "ls": lace.Sheet, "fudge": blades.Sheet}
_NOT_TEXT = re.compile("[\0-\x08\x0e-\x1b\ud800-\udfff]")
_DECIMAL_OR_THOUSANDS = re.compile(r"[+\-−]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_BARE_NUMBER = re.compile(r"[0-9.,]+|[0-9]{1,3}([ '][0-9]{3})+([.,][0-9]{1,2})?|[0-9]([.,][0-9]+)?e[+-]?[0-9]{1,2}")
_PLAIN_SUM = re.compile("[0-9]{1,6} [a-z]+( [0-9]{1,6} [a-z]+){0,7}")
_ODD = {
    "date": "The cell holds a date or a time ({}), which the spreadsheet may have made of what was typed."
    " Format it as text and type it again.",
    "boolean": "The cell holds the logical value {}. If that is meant as text, type an apostrophe before it.",
    "error": "The cell holds the error {}.",
    "formula": "The formula {} was saved without its result. Open the file in a spreadsheet and save it again.",
}


@cache
def attribute(key: str) -> str:
    return {"class": "social_class", "antipathies": "ties"}.get(key) or key.replace("-", "_")


def stored(member: Member, key: str) -> Any:
    """A weapon that lies on the ground in a duel is still theirs."""
    person = member.person
    if key in ("xp", "purse"):
        return getattr(member, key)
    if key in ("weapon", "offhand") and isinstance(sheet := person.sheet, blades.Sheet):
        return sheet.own_weapon if key == "weapon" else (sheet.dropped_offhand or sheet.offhand)
    return getattr(person if key in PERSONAL else person.sheet, attribute(key))


def with_values(member: Member, values: dict[str, Any]) -> Member:
    person = member.person
    own = {key: value for key, value in values.items() if key in PERSONAL}
    on_sheet = {attribute(key): value for key, value in values.items() if key not in (*PERSONAL, "xp", "purse")}
    if isinstance(person.sheet, blades.Sheet):
        if "weapon" in on_sheet:
            on_sheet = blades.WITH_A_NEW_WEAPON | on_sheet
        if "offhand" in on_sheet:
            on_sheet["dropped_offhand"] = ""
    person = replace(person, sheet=replace(person.sheet, **on_sheet), **own)
    return Member(person, values.get("xp", member.xp), values.get("purse", member.purse))


def written(member: Member, key: str) -> Value:
    sheet = member.person.sheet
    if key == "game":
        return game_of(type(sheet)).word
    if key == WORKED_OUT:
        return _worked_out(sheet) if isinstance(sheet, lace.Sheet) else ""
    value = stored(member, key)
    if key in LISTS:
        return "; ".join(map(LISTS[key].write, value))
    if key == "purse":
        return f"{'owes ' * (value < 0)}{in_silver(abs(value))}" if value else 0
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str) and key not in _FREE_TEXT:
        return value.title()
    return "" if value is None else value  # type: ignore[no-any-return,unused-ignore]


def _worked_out(sheet: lace.Sheet) -> str:
    stats = [] if sheet.is_npc else [f"{stat[:3].title()} {sheet.stat(stat)}" for stat in lace.STATS]
    return ", ".join([f"HP {sheet.max_hp}", f"Wound Level {sheet.serious_from}", *stats])


def is_blank(key: str, text: str) -> bool:
    if not text or key in _FREE_TEXT:
        return not text
    return len(text) < 5 and (plain(text) in _NOTHING or (key in LISTS and plain(text) == "none"))


def require_plain(key: str, text: str) -> None:
    if isinstance(text, Odd):
        fits = {"date": key == "notes", "boolean": key == "notes" or key in _YES_OR_NO}.get(text.kind)
        if not fits:
            raise Refusal(_ODD[text.kind].format(text[:60]))
    if bad := _NOT_TEXT.search(text):
        raise Refusal(f"The cell holds a character that is not text (U+{ord(bad[0]):04X}).")
    if "\ufffd" in text:
        raise Refusal(f"A letter of “{text[:60]}” can't be read. Save the file as CSV UTF-8, or as .xlsx.")


def read_game(text: str) -> type[AnySheet]:
    if game := _GAME_WORDS.get(squash(text[:40])):
        return game
    raise Refusal(f"“{text[:40]}” is not a game. Choose {listed([game.word for game in GAMES], 'or')}.")


def read_value(game: type[AnySheet], key: str, text: str) -> Any:
    """Of any column but a list or the purse."""
    if key in _FREE_TEXT:
        return _read_value(game, key, text)
    if isinstance(text, Numeric):
        return _read_value(game, key, text) if key in _YES_OR_NO else read_as(keys_for(game)[key], key, text)
    return _read_short(game, key, text[:60])


def _require_one_reading(text: str) -> None:
    number = text.removeprefix("'")
    if _DECIMAL_OR_THOUSANDS.fullmatch(number):
        whole, fraction = re.split("[.,]", number)
        decimal = f"{whole}.{fraction}".rstrip("0").rstrip(".")
        raise Refusal(f"“{text}” could be {decimal} or {whole}{fraction}. Write it as one of those.")


def _read_value(game: type[AnySheet], key: str, text: str) -> Any:
    parse = partial(read_as, keys_for(game)[key])
    if key in _FREE_TEXT:
        return parse(key, text.replace("\r\n", "\n").replace("\r", "\n"))
    if key in _YES_OR_NO:
        word = plain(text).removesuffix(".0")
        if word not in _YES and word not in _NO:
            raise Refusal(f"It should be yes or no, not “{text}”.")
        return word in _YES
    if key in _WORDS or text.isdecimal() or not (digits := _digits(text, key)):
        return parse(key, text)
    with suppress(Refusal):
        return parse(key, digits)
    return parse(key, text)  # To be refused in the cell's own words.


_read_short = lru_cache(maxsize=2048)(_read_value)  # Races and stats come round again and again.


def _digits(text: str, key: str) -> str | None:
    """The whole number that this stands for, however a spreadsheet has formatted it."""
    text = plain(text).removeprefix("'")
    text = re.sub(r"^(#|no\.?) ?|\.$", "", text) if key == "number" else text
    if re.fullmatch(r"[0-9](\.[0-9]{1,15})?e\+?0*[0-9]", text):  # A column in scientific format.
        return f"{float(text):.15g}"
    _require_one_reading(text)
    if whole := re.fullmatch(r"([+-]?[0-9]+)([.,]0+)?", text):
        return whole[1]
    if grouped := re.fullmatch(r"([1-9][0-9]{0,2})([.,' ])([0-9]{3})((?!\2)[.,]0+)?", text):
        return grouped[1] + grouped[3]
    return None


@lru_cache(maxsize=1024, typed=True)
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
    if (farthings := _counted(words, gold_rate)) and farthings <= LARGEST_PAYMENT // 2:
        return sign * farthings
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


def _counted(words: str, gold_rate: int) -> int | None:
    """Nearly every purse is a plain list of coins, which needs none of the calculator's slow fractions."""
    if _PLAIN_SUM.fullmatch(words):
        parts = words.split()
        with suppress(Refusal):
            coins = zip(parts[::2], map(coin_named, parts[1::2]), strict=True)
            return sum(int(count) * coin.worth(gold_rate) for count, coin in coins)
    return None
