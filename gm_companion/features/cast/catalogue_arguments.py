"""The arguments that name an entry of the catalogue, and that define one."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from gm_companion.campaign.queries.catalogue import catalogue_of, templates_of
from gm_companion.language.grammar import Reading
from gm_companion.language.kinds.arguments import tidy, whole_number
from gm_companion.language.kinds.names import OneOf, matching
from gm_companion.language.kinds.pairs import Pair, Pairs
from gm_companion.language.words import as_word, quote
from gm_companion.rules.lace.catalogue import Catalogue, Entry, SkillNeeded, StatNeeded
from gm_companion.rules.lace.sheet import HIGHEST_LEVEL, HIGHEST_STAT, STATS, Race, parse_race, parse_stat
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import did_you_mean, listed, plain
from gm_companion.rules.time_grades import parse_duration, typed

TEMPLATE = OneOf("TEMPLATE", lambda reading: templates_of(reading.call.campaign), "There is no template")
_SKILL_KEYS = ("description", "was")
_ABILITY_KEYS = ("after", "lasts", "heals", "race", "description", "was")


class InCatalogue(OneOf[Entry]):
    """A skill or an Ability. `skill` or `ability` may come first, for a name that both have."""

    def __init__(self, catalogue: Callable[[Reading], Catalogue], none: str) -> None:
        super().__init__("NAME", lambda reading: [*catalogue(reading).skills, *catalogue(reading).abilities], none)
        self._by_kind = {
            "skill": OneOf[Entry]("NAME", lambda reading: catalogue(reading).skills, none),
            "ability": OneOf[Entry]("NAME", lambda reading: catalogue(reading).abilities, none),
        }

    def read(self, reading: Reading) -> Entry:
        if len(reading.words.left) > 1 and reading.words.left[0].keyword in self._by_kind:
            kind = reading.words.take()[0].keyword
            return self._by_kind[kind].read(reading)
        return super().read(reading)

    def accept(self, reading: Reading, value: Entry) -> Entry:
        """By kind and name, since those that ship have no id."""
        for entry in self.among(reading):
            if type(entry) is type(value) and plain(entry.name) == plain(value.name):
                return entry
        raise Refusal(f"{self.none} “{value.name}”.")

    def spell(self, reading: Reading, value: Entry) -> str:
        return f"{value.kind} {quote(value.name)}"


class SkillDetails(NamedTuple):
    stats: tuple[StatNeeded, ...] = ()
    description: str | None = None  # None keeps the one that it has.
    was: str | None = None  # Its name until now, if it is being renamed.


class AbilityDetails(NamedTuple):
    skills: tuple[SkillNeeded, ...] = ()
    after: tuple[str, ...] = ()
    race: Race | None = None
    lasts: int = 0
    heals: int | None = None
    description: str | None = None  # None keeps the one that it has.
    was: str | None = None  # Its name until now, if it is being renamed.


class SkillKeys(Pairs):
    name = "STAT=LEVEL..."

    def resolve(self, reading: Reading, value: list[Pair]) -> SkillDetails:
        options, needs = _sorted_out(value, _SKILL_KEYS)
        texts = {key: pair.value.text for key, pair in options.items()}
        stats = tuple(_stat_needed(stat.text, level.text) for stat, level in needs)
        return self.accept(reading, SkillDetails(stats, texts.get("description"), texts.get("was")))

    def absent(self, reading: Reading) -> SkillDetails:
        return SkillDetails()

    def accept(self, reading: Reading, value: SkillDetails) -> SkillDetails:
        stats = tuple(_stat_needed(need.name, need.level) for need in value.stats)
        return SkillDetails(stats, _stripped(value.description), value.was)

    def spell(self, reading: Reading, value: SkillDetails) -> str:
        words = [f"{need.name}={need.level}" for need in value.stats]
        return " ".join(words + _text_words(value))

    def suggest(self, reading: Reading) -> Iterable[str]:
        return [f"{key}=" for key in (*STATS, "description")]


class AbilityKeys(Pairs):
    name = "SKILL=LEVEL..."

    def resolve(self, reading: Reading, value: list[Pair]) -> AbilityDetails:
        options, needs = _sorted_out(value, _ABILITY_KEYS)
        texts = {key: pair.value.text for key, pair in options.items()}
        filled = {key for key, text in texts.items() if text.strip()}
        details = AbilityDetails(
            skills=tuple(map(_read_skill_needed, needs)),
            description=texts.get("description"),
            was=texts.get("was"),
        )
        if "after" in filled:
            details = details._replace(after=tuple(options["after"].parts))
        if "race" in filled:
            details = details._replace(race=parse_race(texts["race"]))
        if "lasts" in filled:
            details = details._replace(lasts=parse_duration(texts["lasts"]))
        if "heals" in filled:
            details = details._replace(heals=_heals(texts["heals"]))
        return self.accept(reading, details)

    def absent(self, reading: Reading) -> AbilityDetails:
        return AbilityDetails()

    def accept(self, reading: Reading, value: AbilityDetails) -> AbilityDetails:
        catalogue = catalogue_of(reading.call.campaign)
        after = dict.fromkeys(_ability_meant(text, catalogue) for text in value.after)
        details = value._replace(
            skills=_checked_skills(value.skills, catalogue),
            after=tuple(after),
            description=_stripped(value.description),
        )
        if value.race:
            details = details._replace(race=parse_race(value.race))
        if value.lasts:
            details = details._replace(lasts=parse_duration(f"{value.lasts}s"))
        if value.heals is not None:
            details = details._replace(heals=_heals(value.heals))
        return details

    def spell(self, reading: Reading, value: AbilityDetails) -> str:
        words = [f"{quote(need.name)}={need.level}" for need in value.skills]
        options = {
            "after": ",".join(map(as_word, value.after)),
            "race": value.race,
            "heals": value.heals,
            "lasts": typed(value.lasts),
        }
        words += [f"{key}={text}" for key, text in options.items() if text]
        return " ".join(words + _text_words(value))

    def suggest(self, reading: Reading) -> Iterable[str]:
        skills = [as_word(entry.name) for entry in catalogue_of(reading.call.campaign).skills]
        return [f"{key}=" for key in (*skills, "after", "lasts", "heals", "race", "description")]


def _sorted_out(pairs: Sequence[Pair], keys: Sequence[str]) -> tuple[dict[str, Pair], list[Pair]]:
    """The command's own keys, and the rest, which are prerequisites. Quoting a key makes it a name."""
    options: dict[str, Pair] = {}
    needs: dict[str, Pair] = {}
    for pair in pairs:
        group = options if pair.key.keyword in keys else needs
        if plain(pair.key.text) in group:
            raise Refusal(f"{pair.key.text} is given twice.")
        group[plain(pair.key.text)] = pair
    return options, list(needs.values())


def _stripped(description: str | None) -> str | None:
    return None if description is None else description.strip()


def _text_words(details: SkillDetails | AbilityDetails) -> list[str]:
    texts = {"was": details.was, "description": details.description}
    return [f"{key}={quote(text)}" for key, text in texts.items() if text is not None]


def _stat_needed(stat: str, level: int | str) -> StatNeeded:
    return StatNeeded(parse_stat(stat), whole_number(str(level), stat, 1, HIGHEST_STAT))


def _skill_level(skill: str, level: int | str) -> int:
    return whole_number(str(level), f"{skill}'s level", 0, HIGHEST_LEVEL)


def _heals(points: int | str) -> int:
    return whole_number(str(points), "heals", 1, 999)


def _read_skill_needed(pair: Pair) -> SkillNeeded:
    """With no level after it, the name is more likely a slip for one of the command's own keys."""
    name = pair.key.text
    hint = did_you_mean(name, _ABILITY_KEYS)
    if hint and not pair.value.text.isdecimal():
        raise Refusal(f"An Ability has no “{name}”.{hint}")
    return SkillNeeded(name, _skill_level(name, pair.value.text))


def _checked_skills(needs: Iterable[SkillNeeded], catalogue: Catalogue) -> tuple[SkillNeeded, ...]:
    checked = {}
    for need in needs:
        if plain(need.name) in checked:
            raise Refusal(f"{need.name} is given twice.")
        known = catalogue.skill(need.name)
        name = known.name if known else tidy(need.name)
        checked[plain(name)] = SkillNeeded(name, _skill_level(need.name, need.level))
    return tuple(checked.values())


def _ability_meant(text: str, catalogue: Catalogue) -> str:
    """Its whole name. One that the catalogue hasn't got is left as it is, and refused when the entry is checked."""
    found = matching(text, catalogue.abilities)
    if len(found) > 1:
        raise Refusal(f"“{text}” could be {listed([each.name for each in found], 'or')}.")
    if found:
        return found[0].name
    return text
