"""Changing the catalogue: the work behind the commands, loaded when one of them is run."""

import os
from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any, TypeVar

from msgspec.structs import replace

from gm_companion.campaign.queries.catalogue import catalogue_of, entry_words, shipped, templates_of
from gm_companion.campaign.records import address
from gm_companion.campaign.tables.catalogue import Template
from gm_companion.language.arguments import tidy, whole_number
from gm_companion.language.call import Call, sentences
from gm_companion.language.effects import Answer, Job
from gm_companion.language.names import matching
from gm_companion.language.pairs import Pair
from gm_companion.language.words import as_word, quote
from gm_companion.rules.lace.advancement import require_skill_name
from gm_companion.rules.lace.catalogue import AbilityEntry, Entry, SkillEntry, SkillNeeded, StatNeeded
from gm_companion.rules.lace.sheet import HIGHEST_LEVEL, HIGHEST_STAT, Ability, Sheet, parse_race, parse_stat
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import counted, did_you_mean, listed, plain
from gm_companion.rules.time_grades import parse_duration, require_grade, typed
from gm_companion.storage.file.catalogue import catalogue_text, read_catalogue

Kept = TypeVar("Kept", bound=Entry | Template)
_ABILITY_KEYS = ("after", "lasts", "heals", "race", "description", "was")


def _options(pairs: Sequence[Pair], keys: Sequence[str]) -> tuple[dict[str, Pair], list[Pair]]:
    """The command's own keys, and the rest, which are prerequisites. Quoting a key makes it a name."""
    seen = set()
    for pair in pairs:
        if (key := (plain(pair.key.text), pair.key.keyword in keys)) in seen:
            raise Refusal(f"{pair.key.text} is given twice.")
        seen.add(key)
    return {p.key.keyword: p for p in pairs if p.key.keyword in keys}, [p for p in pairs if p.key.keyword not in keys]


def _in_force(call: Call, kind: type[Kept], name: str) -> Kept | None:
    catalogue = catalogue_of(call.campaign)
    found: Any
    if kind is Template:
        found = next((each for each in templates_of(call.campaign) if plain(each.name) == plain(name)), None)
    else:
        found = catalogue.skill(name) if kind is SkillEntry else catalogue.ability(name)
    return found if isinstance(found, kind) else None


def _replaced(call: Call, kind: type[Kept], name: str, options: dict[str, Pair]) -> Kept | None:
    same = _in_force(call, kind, name)
    if "was" not in options:
        return same
    if not (old := _in_force(call, kind, options["was"].value.text)):
        raise Refusal(f"The catalogue has no “{options['was'].value.text}” to rename.")
    if same and same is not old:
        raise Refusal(f"The catalogue has {same.name} already.")
    return old


def _description(options: dict[str, Pair], old: Entry | None) -> str:
    return options["description"].value.text.strip() if "description" in options else old.description if old else ""


def define_skill(call: Call, name: str, pairs: Sequence[Pair]) -> str:
    options, needs = _options(pairs, ("description", "was"))
    stats = [StatNeeded(parse_stat(k.text), whole_number(v.text, k.text, 1, HIGHEST_STAT)) for k, v in needs]
    old = _replaced(call, SkillEntry, name, options)
    return _defined(call, SkillEntry("", name, tuple(stats), _description(options, old)), old)


def define_ability(call: Call, name: str, seconds: int, reaction: bool, spell: bool, pairs: Sequence[Pair]) -> str:
    require_grade(seconds)
    catalogue, (options, needs) = catalogue_of(call.campaign), _options(pairs, _ABILITY_KEYS)
    texts = {key: pair.value.text for key, pair in options.items() if pair.value.text.strip()}
    skills = []
    for key, value in needs:
        if not value.text.isdecimal() and (hint := did_you_mean(key.text, _ABILITY_KEYS)):
            raise Refusal(f"An Ability has no “{key.text}”.{hint}")
        known, level = catalogue.skill(key.text), whole_number(value.text, f"{key.text}'s level", 0, HIGHEST_LEVEL)
        skills.append(SkillNeeded(known.name if known else tidy(key.text), level))
    after = []
    for text in options["after"].parts if "after" in texts else ():
        found = matching(text, catalogue.abilities)
        if len(found) > 1:
            raise Refusal(f"“{text}” could be {listed([each.name for each in found], 'or')}.")
        after.append(found[0].name if found else text)
    old = _replaced(call, AbilityEntry, name, options)
    entry = AbilityEntry(
        id="",
        name=name,
        seconds=seconds,
        skills=tuple(skills),
        after=tuple(dict.fromkeys(after)),
        race=parse_race(texts["race"]) if "race" in texts else None,
        reaction=reaction,
        spell=spell,
        lasts=parse_duration(texts["lasts"]) if "lasts" in texts else 0,
        heals=whole_number(texts["heals"], "heals", 1, 999) if "heals" in texts else None,
        description=_description(options, old),
    )
    return _defined(call, entry, old)


def entry_line(entry: Entry, was: str = "") -> str:
    """The command that puts this in the catalogue."""
    if isinstance(entry, SkillEntry):
        words = ["catalogue skill", quote(entry.name), *(f"{need.name}={need.level}" for need in entry.stats)]
    else:
        words = ["ability", quote(entry.name), typed(entry.seconds), *["reaction"] * entry.reaction]
        words += [*["spell"] * entry.spell, *(f"{quote(need.name)}={need.level}" for need in entry.skills)]
        keys = {"after": ",".join(map(as_word, entry.after)), "race": entry.race, "heals": entry.heals}
        words += [f"{key}={value}" for key, value in (keys | {"lasts": typed(entry.lasts)}).items() if value]
    renamed = [f"was={quote(was)}"] if was and was != entry.name else []
    return " ".join([*words, *renamed, f"description={quote(entry.description)}"])


def _defined(call: Call, entry: Entry, old: Entry | None) -> str:
    if old and _same(entry, old):
        return f"{entry_words(entry)}. It is unchanged."
    _write(call, [entry])
    if old and old.name != entry.name:
        _rename(call, old, entry.name)
    _check(call, [(entry, "")])
    if isinstance(entry, AbilityEntry) and isinstance(old, AbilityEntry):
        _update_holders(call, [(old, entry)])
    return f"{'Changed' if old else 'Added'} {entry_words(entry)}."


def _same(one: Kept, other: Kept) -> bool:
    blank = {"id": ""} if isinstance(one, Template) else {"id": "", "ours": ""}
    return replace(one, **blank) == replace(other, **blank)


def _own(call: Call, entry: Entry | Template) -> list[Any]:
    """The campaign's records of that name."""
    table = call.campaign.tables[address(entry)[0]]
    return [each for each in table.values() if plain(each.name) == plain(entry.name)]


def _write(call: Call, entries: Sequence[Entry | Template]) -> None:
    tables = {address(entry)[0] for entry in entries}
    ids = {(type(each), plain(each.name)): each.id for name in tables for each in call.campaign.tables[name].values()}
    call.put(*(replace(e, id=ids.get((type(e), plain(e.name))) or call.new_id()) for e in entries))


def _check(call: Call, entries: Sequence[tuple[Entry | Template, str]]) -> None:
    """Each entry comes with its place in a file, if it is from one."""
    catalogue, unknown = catalogue_of(call.campaign), dict[str, str]()
    for entry, place in entries:
        try:
            tidy(entry.name)
            if isinstance(entry, SkillEntry):
                require_skill_name(entry.name)
                if len({need.name for need in entry.stats}) < len(entry.stats):
                    raise Refusal(f"{entry.name} lists a stat twice.")
            elif isinstance(entry, AbilityEntry):
                for need in entry.skills:
                    require_skill_name(need.name)
                    unknown |= {} if catalogue.skill(need.name) else {plain(need.name): need.name}
                if name := next((name for name in entry.after if not catalogue.ability(name)), None):
                    hint = did_you_mean(name, [each.name for each in catalogue.abilities])
                    raise Refusal(f"{entry.name} comes after “{name}”, which is not in the catalogue.{hint}")
        except Refusal as refusal:
            raise Refusal(f"{place}: {refusal.message} Nothing was imported." if place else refusal.message) from None
    try:
        TopologicalSorter({plain(each.name): map(plain, each.after) for each in catalogue.abilities}).prepare()
    except CycleError as cycle:
        names = [found.name for name in reversed(cycle.args[1]) if (found := catalogue.ability(name))]
        raise Refusal(f"Nobody could ever buy {names[0]}: {' needs '.join(names)}.") from None
    skills = [each.name for each in catalogue.skills]
    notes = [f"The catalogue has no skill {name} yet.{did_you_mean(name, skills, 0.7)}" for name in unknown.values()]
    call.remarks += [sentences(notes, 4)] if notes else []


def _change_sheets(call: Call, change: Any) -> list[str]:
    """On every character and template. Gives the names of those whom it altered."""
    people = [replace(who, sheet=new) for who in call.campaign.cast if (new := change(who.sheet)) != who.sheet]
    templates = [replace(t, npc=new) for t in templates_of(call.campaign) if (new := change(t.npc)) != t.npc]
    call.put(*people, *templates)
    return [*(who.name for who in people), *(f"the template {each.name}" for each in templates)]


def _update_holders(call: Call, changes: Sequence[tuple[AbilityEntry, AbilityEntry]]) -> None:
    """Those who have it as the catalogue gave it follow the catalogue. A Time Grade entered by hand stays."""
    by_name = {plain(new.name): (old, new) for old, new in changes}

    def updated(ability: Ability) -> Ability:
        old, new = by_name.get(plain(ability.name), (None, None))
        if not old or not new or replace(old.at_level(ability.level), name=ability.name) != ability:
            return ability
        return new.at_level(ability.level)

    if names := _change_sheets(call, lambda sheet: replace(sheet, abilities=tuple(map(updated, sheet.abilities)))):
        call.remarks.append(f"Brought up to date: {listed(names, most=6)}.")


def _rename(call: Call, old: Entry, name: str) -> None:
    """Wherever it is named: on sheets, as a prerequisite, and in purchases that may yet be refunded."""

    def new(text: str) -> str:
        return name if plain(text) == plain(old.name) else text

    def renamed(sheet: Sheet) -> Sheet:
        has = sheet.skill if isinstance(old, SkillEntry) else sheet.ability
        if has(old.name) and has(name) and has(old.name) is not has(name):
            raise Refusal(f"Someone has both {old.name} and {name} on their sheet. Take one off first.")
        if isinstance(old, AbilityEntry):
            return replace(sheet, abilities=tuple(replace(each, name=new(each.name)) for each in sheet.abilities))
        skills = tuple(replace(each, name=new(each.name)) for each in sheet.skills)
        return replace(sheet, skills=skills, abilities=tuple(replace(a, skill=new(a.skill)) for a in sheet.abilities))

    if plain(old.name) != plain(name):
        _strike(call, old)
    dependants = []
    for entry in catalogue_of(call.campaign).abilities:
        if isinstance(old, AbilityEntry):
            changed = replace(entry, after=tuple(map(new, entry.after)))
        else:
            changed = replace(entry, skills=tuple(SkillNeeded(new(need.name), need.level) for need in entry.skills))
        dependants += [changed] if changed != entry else []
    _write(call, dependants)
    _change_sheets(call, renamed)
    kind, lines = "skill" if isinstance(old, SkillEntry) else "ability", []
    for award in call.campaign.tables["xp"].values():
        if bought := award.bought:
            bought = replace(bought, name=new(bought.name)) if bought.kind == kind else bought
            bought = replace(bought, point=new(bought.point)) if kind == "skill" else bought
            lines += [replace(award, bought=bought)] if bought != award.bought else []
    call.put(*lines)


def _shipped(entry: Entry) -> Entry | None:
    return shipped().skill(entry.name) if isinstance(entry, SkillEntry) else shipped().ability(entry.name)


def _strike(call: Call, entry: Entry) -> None:
    call.drop(*_own(call, entry))
    if isinstance(original := _shipped(entry), SkillEntry):
        call.put(SkillEntry(call.new_id(), original.name, removed=True))
    elif original:
        call.put(AbilityEntry(call.new_id(), original.name, original.seconds, removed=True))


def remove(call: Call, entry: Entry) -> str:
    if isinstance(entry, AbilityEntry):
        later = [e.name for e in catalogue_of(call.campaign).abilities if plain(entry.name) in map(plain, e.after)]
        if later:
            raise Refusal(f"{entry.name} is a prerequisite of {listed(later)}. Change or remove that first.")
    _strike(call, entry)
    return f"{entry.name} is out of the catalogue. Sheets that have it written on them keep it."


def restore(call: Call, original: Entry) -> str:
    old, own = _in_force(call, type(original), original.name), _own(call, original)
    if not own:
        return f"{original.name} is as it shipped already."
    call.drop(*own)
    _check(call, [(original, "")])
    if isinstance(original, AbilityEntry) and isinstance(old, AbilityEntry):
        _update_holders(call, [(old, original)])
    return f"Restored {entry_words(original)}."


def keep_template(call: Call, template: Template) -> bool:
    """Says whether it replaces one."""
    old = _in_force(call, Template, template.name)
    _write(call, [template])
    return old is not None


def import_file(call: Call, file: str) -> str:
    path = Path(os.path.expanduser(file))
    found, ignored = read_catalogue(path)
    pairs = [(_in_force(call, type(entry), entry.name), entry) for entry, _ in found]
    changes = [(old, new) for old, new in pairs if not old or not _same(old, new)]
    _write(call, [new for _, new in changes])
    _check(call, [(entry, f"{path.name}, {place}") for entry, place in found])
    _update_holders(call, [(o, n) for o, n in changes if isinstance(o, AbilityEntry) and isinstance(n, AbilityEntry)])
    added, changed = ([new.name for old, new in changes if bool(old) == was] for was in (False, True))
    parts = [f"{verb} {listed(names, most=8)}" for verb, names in (("added", added), ("changed", changed)) if names]
    parts += [f"{len(pairs) - len(changes)} the same already"] * (len(pairs) > len(changes))
    call.remarks += [f"Ignored: {sentences(ignored)}"] if ignored else []
    return call.answer(f"From {path.name}: {'; '.join(parts)}.", {"added": added, "changed": changed})


def export_file(call: Call, file: str, everything: bool) -> str:
    catalogue = catalogue_of(call.campaign)
    entries: list[Entry | Template] = [*catalogue.skills, *catalogue.abilities, *templates_of(call.campaign)]
    if not (entries := [entry for entry in entries if entry.id or everything]):
        offer = call.offer("Export what ships", "all")
        raise Refusal("This campaign has added nothing to the catalogue that ships with the app.", offer)
    kinds = {SkillEntry: "skill", AbilityEntry: "Ability", Template: "NPC template"}
    counts = [counted(n, word) for kind, word in kinds.items() if (n := sum(type(e) is kind for e in entries))]
    what = f"{listed(counts).replace('Abilitys', 'Abilities')} to {file}."
    call.effect = Job(Answer, (f"Wrote {what}", None, catalogue_text(entries).encode()), file, slow=False)
    return f"Write {what}"
