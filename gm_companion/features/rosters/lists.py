"""A list in one cell: `Medicine 2; Knives 3 (free 1)`. Each kind is written so that it reads back the same."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from gm_companion.games.blades.keys import level as fudge_level
from gm_companion.language.kinds.arguments import tidy, whole_number
from gm_companion.rules.blades import sheet as blades
from gm_companion.rules.blades.traits import usual_field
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
    """One thing in a list: `Knives 3 (free 1)`. Its details are taken out as they are understood."""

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
    text = text.strip()
    if re.fullmatch(_QUOTED, text):
        return text[1:-1].replace('""', '"')
    return text


def _quoted(name: str) -> str:
    if re.search(r'[;,()"]|[:=\-–]\Z', name):
        return '"' + name.replace('"', '""') + '"'
    return name


def _parts(text: str, commas: bool) -> list[str]:
    """Commas separate only where nothing stronger does."""
    parts = _ITEM.findall(text)
    if commas and len(parts) == 1:
        parts = _PIECE.findall(text)
    if len(parts) > MOST_ITEMS or any(len(part) > 1000 for part in parts):
        raise Refusal(f"A list can have at most {MOST_ITEMS} things, each of at most 1,000 characters.")
    return [" ".join(part.split()) for part in parts if part.strip()]


def _items(text: str, levels: bool = True) -> Iterator[Item]:
    names = set()
    for part in _parts(text, commas=True):
        item = _item(part, levels)
        if plain(item.name) in names:
            raise Refusal(f"{item.name} is listed twice.")
        names.add(plain(item.name))
        yield item


def _item(part: str, levels: bool) -> Item:
    details = []
    if brackets := _DETAILS.search(part):
        details = [each.strip() for each in _PIECE.findall(brackets[1])]
        part = part[: brackets.start()].strip()
    level = ""
    trailing_number = _LEVEL.search(part)
    if levels and trailing_number:
        level = trailing_number[1]
        part = part[: trailing_number.start()]
    elif levels and details and re.fullmatch(r"(level )?[+\-−]?[0-9]+", plain(details[0])):
        level = details.pop(0).split()[-1]
    return Item(tidy(_unquoted(part.rstrip(" :=-–")), "A name in a list"), level, details)


def _written(name: str, level: int | None, details: Sequence[str]) -> str:
    words = [_quoted(name)]
    if level is not None:
        words.append(str(level))
    if details:
        words.append(f"({', '.join(details)})")
    return " ".join(words)


def read_skills(text: str, had: Iterable[Skill], catalogue: Catalogue) -> Iterator[Skill]:
    """One that they have keeps its free levels, and what was spent of them, unless the cell gives those."""
    known = {plain(skill.name): skill for skill in had}
    for item in _items(text):
        old = known.get(plain(item.name), Skill(item.name, 0))
        level = item.number(0, HIGHEST_LEVEL)
        free = item.take_number("free", 0, HIGHEST_LEVEL)
        spent = item.take_number("spent", 0, 999)
        item.finish("Medicine 3 (free 2, spent 1)")
        if free is None:
            free = old.free
        if spent is None:
            spent = old.spent
        yield Skill(old.name, level, free, spent)


def write_skill(skill: Skill) -> str:
    details = []
    if skill.free:
        details.append(f"free {skill.free}")
    if skill.spent:
        details.append(f"spent {skill.spent}")
    return _written(skill.name, skill.level, details)


def read_abilities(text: str, had: Iterable[Ability], catalogue: Catalogue) -> Iterator[Ability]:
    """A name alone means the one that they have, or else the catalogue's."""
    known = {plain(ability.name): ability for ability in had}
    for item in _items(text, levels=False):
        if not (item.details or catalogue.ability(item.name) or plain(item.name) in known):
            item = _without_brackets(item.name) or item
        yield _ability(item, known.get(plain(item.name)), catalogue)


def _ability(item: Item, own: Ability | None, catalogue: Catalogue) -> Ability:
    """`own` is the one of that name that they have already."""
    name = item.name
    entry = catalogue.ability(name)
    usual = own
    if entry and not own:
        usual = entry.at_level()
    reaction = item.take("reaction", "rxn")
    work = item.take("work")
    heals = item.take_number("heals", 1, 999)
    level = item.take_number("level", 0, HIGHEST_LEVEL)
    skill = tidy(item.take_after("skill") or "", "A skill", empty=True)

    if item.details:  # What is left can only be a Time Grade.
        seconds = parse_duration(item.details.pop(0))
        require_grade(seconds)
        item.finish("Dodge (10m, reaction)")
        if not usual or reaction or work:
            return Ability(name, seconds, reaction, heals, skill, level)
        if level is None and not skill:
            level = usual.level
        return Ability(name, seconds, usual.reaction, heals or usual.heals, skill or usual.skill, level)

    if not usual:
        hint = did_you_mean(name, [each.name for each in catalogue.abilities], 0.75)
        raise Refusal(f"“{name}” is not in the catalogue, so it needs a Time Grade, as in “{name} (3m)”.{hint}")
    if entry and level is not None:
        usual = entry.at_level(level)
    reaction = reaction or (usual.reaction and not work)
    return Ability(usual.name, usual.seconds, reaction, heals or usual.heals, skill or usual.skill, usual.level)


def _without_brackets(text: str) -> Item | None:
    """`Dodge 10 minutes reaction`, as `learn` takes it."""
    words = text.split()
    flags = []
    if len(words) > 1 and plain(words[-1]) in ("reaction", "rxn"):
        flags.append(words.pop())
    for start in range(max(1, len(words) - 3), len(words)):
        grade = " ".join(words[start:])
        if read_duration(grade) is not None:
            return Item(tidy(" ".join(words[:start]).rstrip(" :=-–")), "", [grade, *flags])
    return None


def write_ability(ability: Ability) -> str:
    kind = "reaction" if ability.reaction else "work"
    details = [typed(ability.seconds), kind]
    if ability.heals:
        details.append(f"heals {ability.heals}")
    if ability.skill:
        details.append(f"skill {_quoted(ability.skill)}")
    if ability.level is not None:
        details.append(f"level {ability.level}")
    return _written(ability.name, None, details)


def read_ties(text: str, had: Iterable[Tie], catalogue: Catalogue, antipathy: bool = False) -> Iterator[Tie]:
    for item in _items(text):
        tie = Tie(item.name, item.number(0, 3), item.take("antipathy") or antipathy)
        item.finish("Rats 2 (antipathy)")
        yield tie


def write_tie(tie: Tie) -> str:
    details = ["antipathy"] if tie.antipathy else []
    return _written(tie.name, tie.level, details)


def read_traits(text: str, had: Iterable[Trait], catalogue: Catalogue) -> Iterator[Trait]:
    for item in _items(text):
        trait = Trait(item.name, item.number(LOWEST_TRAIT, HIGHEST_TRAIT), item.take("item"))
        item.finish("Whip 4 (item)")
        yield trait


def read_fudge_traits(text: str, had: Iterable[blades.Trait], catalogue: Catalogue) -> Iterator[blades.Trait]:
    """`Climbing Great`, `Climbing: Great`, `Climbing (Great)` or `Climbing +2`."""
    attributes = {plain(trait.name) for trait in had if trait.attribute}
    names = set()
    for part in _parts(text, commas=True):
        item = _with_fudge_level(_item(part, levels=True))
        if plain(item.name) in names:
            raise Refusal(f"{item.name} is listed twice.")
        if usual_field(item.name):
            raise Refusal(f"{item.name} has a column of its own, and doesn't belong among the other Traits.")
        names.add(plain(item.name))
        is_attribute = item.take("attribute") or plain(item.name) in attributes
        item.finish("Poise Good (attribute)")
        yield blades.Trait(item.name, fudge_level(item.name, item.level), is_attribute)


def _with_fudge_level(item: Item) -> Item:
    if item.level:
        return item
    if item.details and plain(item.details[0]) in blades.LEVELS:
        return item._replace(level=item.details.pop(0))
    name, _, level = item.name.rpartition(" ")
    if not name or plain(level) not in blades.LEVELS:
        raise Refusal(f"“{item.name}” needs a level from Terrible to Legendary, as in “Climbing Good”.")
    return Item(tidy(_unquoted(name.rstrip(" :=-–")), "A name in a list"), level, item.details)


def read_names(text: str, had: Iterable[str], catalogue: Catalogue) -> Iterable[str]:
    """Gifts or faults."""
    names = [tidy(_unquoted(part), "A name in a list") for part in _parts(text, commas=True)]
    return {plain(name): name for name in names}.values()


def write_trait(trait: Trait | blades.Trait) -> str:
    if isinstance(trait, blades.Trait):
        kind = " (attribute)" if trait.attribute else ""
        return f"{_quoted(trait.name)} {trait.level.title()}{kind}"
    details = ["item"] if trait.item else []
    return _written(trait.name, trait.level, details)


def read_trades(text: str, had: Iterable[Trade], catalogue: Catalogue) -> Iterator[Trade]:
    for part in _parts(text, commas=False):
        found = _TRADE.fullmatch(plain(part))
        if not found or found[2] != found[4]:
            raise Refusal(f"“{part}” is not a trade-off. Write it like “Strength +1, Reason -1”.")
        yield Trade(parse_stat(found[1]), parse_stat(found[3]), int(found[2]))


def write_trade(trade: Trade) -> str:
    return f"{STAT_TITLES[trade.up]} +{trade.points}, {STAT_TITLES[trade.down]} -{trade.points}"


def read_rulings(text: str, had: Iterable[str], catalogue: Catalogue) -> Iterator[str]:
    return map(_unquoted, _parts(text, commas=False))


def write_text(text: str) -> str:
    return _quoted(text)
