"""A list in one cell: `Medicine 2; Knives 3 (free 1)`. Each kind is written so that it reads back the same."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from gm_companion.language.arguments import tidy, whole_number
from gm_companion.rules.lace.catalogue import Catalogue
from gm_companion.rules.lace.sheet import HIGHEST_LEVEL, STAT_TITLES, Ability, Skill, Tie, Trade, parse_stat
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.stunts.sheet import HIGHEST_TRAIT, LOWEST_TRAIT, Trait
from gm_companion.rules.text import did_you_mean, plain
from gm_companion.rules.time_grades import parse_duration, read_duration, require_grade, typed

MOST_ITEMS = 500
_QUOTED = r'"(?:[^"]|"")*+"'
_ITEM = re.compile(rf"(?:{_QUOTED}|[^;\r\n])++")
_PIECE = re.compile(rf'(?:{_QUOTED}|\((?:{_QUOTED}|[^()"])*+\)|[^,])++')
_DETAILS = re.compile(rf'\(((?:{_QUOTED}|[^()"])*+)\)\Z')
_LEVEL = re.compile(r"[ :=]([+\-−]?[0-9]+)\Z")
_TRADE = re.compile(r"([^\W\d][^+]*?) ?\+ ?([1-9])[ ,/]*([^\W\d][^-]*?) ?- ?([1-9])")


class Item(NamedTuple):
    name: str
    level: str  # As typed; empty if there is none.
    details: list[str]

    def number(self, least: int, most: int) -> int:
        if not self.level:
            raise Refusal(f"“{self.name}” needs a level, as in “{self.name} {min(2, most)}”.")
        return whole_number(self.level, f"The level of {self.name}", least, most)

    def take(self, *words: str) -> bool:
        found = [detail for detail in self.details if plain(detail) in words]
        self.details[:] = [detail for detail in self.details if detail not in found]
        return bool(found)

    def take_after(self, word: str) -> str | None:
        for detail in self.details:
            first, _, rest = detail.replace(f"{word}=", f"{word} ", 1).partition(" ")
            if plain(first) == word and rest:
                self.details.remove(detail)
                return _unquoted(rest)
        return None

    def take_number(self, word: str, least: int, most: int) -> int | None:
        text = self.take_after(word)
        return None if text is None else whole_number(text, f"{word} for {self.name}", least, most)

    def finish(self, like: str) -> None:
        if self.details:
            raise Refusal(f"“{self.details[0]}” means nothing after {self.name}. Write it like “{like}”.")


def _unquoted(text: str) -> str:
    return text[1:-1].replace('""', '"') if re.fullmatch(_QUOTED, text := text.strip()) else text


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"' if re.search(r'[;,()"]|[:=\-–]\Z', name) else name


def _parts(text: str, commas: bool) -> list[str]:
    """Commas separate only where nothing stronger does."""
    parts = _ITEM.findall(text)
    parts = _PIECE.findall(text) if commas and len(parts) == 1 else parts
    if len(parts) > MOST_ITEMS or any(len(part) > 1000 for part in parts):
        raise Refusal(f"A list can have at most {MOST_ITEMS} things, each of at most 1,000 characters.")
    return [" ".join(part.split()) for part in parts if part.strip()]


def _items(text: str, levels: bool = True) -> Iterator[Item]:
    names = set()
    for part in _parts(text, commas=True):
        name, level, details = _item(part, levels)
        if plain(name) in names:
            raise Refusal(f"{name} is listed twice.")
        names.add(plain(name))
        yield Item(name, level, list(details))


@lru_cache(maxsize=4096)
def _item(part: str, levels: bool) -> tuple[str, str, tuple[str, ...]]:
    """Most of a cast's Skills and Abilities are someone else's too."""
    details, level = [], ""
    if found := _DETAILS.search(part):
        part, details = part[: found.start()].strip(), [each.strip() for each in _PIECE.findall(found[1])]
    if levels and (found := _LEVEL.search(part)):
        part, level = part[: found.start()], found[1]
    elif levels and details and re.fullmatch(r"(level )?[+\-−]?[0-9]+", plain(details[0])):
        level = details.pop(0).split()[-1]
    return tidy(_unquoted(part.rstrip(" :=-–")), "A name in a list"), level, tuple(details)


def _written(name: str, level: int | None, *details: object) -> str:
    inside = ", ".join(str(detail) for detail in details if detail)
    return _quoted(name) + ("" if level is None else f" {level}") + (f" ({inside})" if inside else "")


def read_skills(text: str, had: Iterable[Skill], catalogue: Catalogue) -> Iterator[Skill]:
    """One that they have keeps its free levels, and what was spent of them, unless the cell gives those."""
    known = {plain(skill.name): skill for skill in had}
    for item in _items(text):
        level, old = item.number(0, HIGHEST_LEVEL), known.get(plain(item.name), Skill(item.name, 0))
        free, spent = item.take_number("free", 0, HIGHEST_LEVEL), item.take_number("spent", 0, 999)
        item.finish("Medicine 3 (free 2, spent 1)")
        yield Skill(old.name, level, old.free if free is None else free, old.spent if spent is None else spent)


def write_skill(skill: Skill) -> str:
    return _written(
        skill.name, skill.level, skill.free and f"free {skill.free}", skill.spent and f"spent {skill.spent}"
    )


def read_abilities(text: str, had: Iterable[Ability], catalogue: Catalogue) -> Iterator[Ability]:
    """A name alone means the one that they have, or else the catalogue's."""
    known = {plain(ability.name): ability for ability in had}
    for item in _items(text, levels=False):
        name, entry = item.name, catalogue.ability(item.name)
        if not (item.details or entry or plain(name) in known) and (bare := _without_brackets(name)):
            item, name, entry = bare, bare.name, catalogue.ability(bare.name)
        usual = known.get(plain(name)) or (entry.at_level() if entry else None)
        reaction, work = item.take("reaction", "rxn"), item.take("work")
        heals, level = item.take_number("heals", 1, 999), item.take_number("level", 0, HIGHEST_LEVEL)
        skill = tidy(item.take_after("skill") or "", "A skill", empty=True)
        if item.details:
            seconds = _grade(item.details.pop(0))
            item.finish("Dodge (10m, reaction)")
            if usual and not (reaction or work):  # Only a Time Grade was given, so the rest is as it was.
                reaction, heals = usual.reaction, heals or usual.heals
                skill, level = (skill, level) if skill else (usual.skill, usual.level if level is None else level)
            yield Ability(name, seconds, reaction, heals, skill, level)
        elif usual:
            usual = entry.at_level(level) if entry and level is not None else usual
            reaction = reaction or (usual.reaction and not work)
            yield Ability(usual.name, usual.seconds, reaction, heals or usual.heals, skill or usual.skill, usual.level)
        else:
            hint = did_you_mean(name, [each.name for each in catalogue.abilities], 0.75)
            raise Refusal(f"“{name}” is not in the catalogue, so it needs a Time Grade, as in “{name} (3m)”.{hint}")


@lru_cache(maxsize=256)
def _grade(text: str) -> int:
    require_grade(seconds := parse_duration(text))
    return seconds


def _without_brackets(text: str) -> Item | None:
    """`Dodge 10 minutes reaction`, as `learn` takes it."""
    words = text.split()
    flags = [words.pop()] if words[1:] and plain(words[-1]) in ("reaction", "rxn") else []
    for start in range(max(1, len(words) - 3), len(words)):
        if read_duration(grade := " ".join(words[start:])) is not None:
            return Item(tidy(" ".join(words[:start]).rstrip(" :=-–")), "", [grade, *flags])
    return None


def write_ability(ability: Ability) -> str:
    return _written(
        ability.name,
        None,
        typed(ability.seconds),
        "reaction" if ability.reaction else "work",
        ability.heals and f"heals {ability.heals}",
        ability.skill and f"skill {_quoted(ability.skill)}",
        ability.level is not None and f"level {ability.level}",
    )


def read_ties(text: str, had: Iterable[Tie], catalogue: Catalogue, antipathy: bool = False) -> Iterator[Tie]:
    for item in _items(text):
        tie = Tie(item.name, item.number(0, 3), item.take("antipathy") or antipathy)
        item.finish("Rats 2 (antipathy)")
        yield tie


def write_tie(tie: Tie) -> str:
    return _written(tie.name, tie.level, tie.antipathy and "antipathy")


def read_traits(text: str, had: Iterable[Trait], catalogue: Catalogue) -> Iterator[Trait]:
    for item in _items(text):
        trait = Trait(item.name, item.number(LOWEST_TRAIT, HIGHEST_TRAIT), item.take("item"))
        item.finish("Whip 4 (item)")
        yield trait


def write_trait(trait: Trait) -> str:
    return _written(trait.name, trait.level, trait.item and "item")


def read_trades(text: str, had: Iterable[Trade], catalogue: Catalogue) -> Iterator[Trade]:
    for part in _parts(text, commas=False):
        if not (found := _TRADE.fullmatch(plain(part))) or found[2] != found[4]:
            raise Refusal(f"“{part}” is not a trade-off. Write it like “Strength +1, Reason -1”.")
        yield Trade(parse_stat(found[1]), parse_stat(found[3]), int(found[2]))


def write_trade(trade: Trade) -> str:
    return f"{STAT_TITLES[trade.up]} +{trade.points}, {STAT_TITLES[trade.down]} -{trade.points}"


def read_rulings(text: str, had: Iterable[str], catalogue: Catalogue) -> Iterator[str]:
    return map(_unquoted, _parts(text, commas=False))


write_ruling = _quoted
