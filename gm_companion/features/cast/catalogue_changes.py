"""Writing a change to the catalogue into the campaign, with all that follows from it."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from gm_companion.campaign.queries.catalogue import catalogue_of, entry_words, shipped, templates_of
from gm_companion.campaign.records import address
from gm_companion.campaign.tables.catalogue import Template
from gm_companion.campaign.tables.experience import Bought
from gm_companion.language.call import Call, sentences
from gm_companion.language.kinds.arguments import tidy
from gm_companion.rules.lace.catalogue import AbilityEntry, Entry, SkillEntry
from gm_companion.rules.lace.revisions import Renaming, brought_up_to_date, require_no_circle, require_sound
from gm_companion.rules.lace.sheet import Sheet
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import did_you_mean, listed, plain

Item = Entry | Template  # Whatever a catalogue's file may hold.
SomeItem = TypeVar("SomeItem", bound=Item)


def in_force(call: Call, kind: type[SomeItem], name: str) -> SomeItem | None:
    """The campaign's own of that kind and name, or else the one that ships."""
    catalogue = catalogue_of(call.campaign)
    for item in (catalogue.skill(name), catalogue.ability(name), *templates_of(call.campaign)):
        if isinstance(item, kind) and plain(item.name) == plain(name):
            return item
    return None


def own_records(call: Call, item: Item) -> list[Item]:
    """The campaign's records of that kind and name."""
    table, _ = address(item)
    return [each for each in call.campaign.tables[table].values() if plain(each.name) == plain(item.name)]


def is_same(one: Item, other: Item) -> bool:
    """But for where each came from."""
    if isinstance(one, Template):
        return replace(one, id="") == replace(other, id="")
    return replace(one, id="", ours="") == replace(other, id="", ours="")


def define(call: Call, entry: Entry, description: str | None, was: str | None) -> str:
    """Add an entry, or replace the one of its name or the one that it `was`. With no description, that one's stays."""
    old = _replaced(call, entry, was)
    if description is not None:
        entry = replace(entry, description=description)
    elif old:
        entry = replace(entry, description=old.description)
    if old and is_same(entry, old):
        return f"{entry_words(entry)}. It is unchanged."
    write(call, [entry])
    if old and old.name != entry.name:
        _rename(call, Renaming(old, entry.name))
    check(call, [(entry, "")])
    update_holders(call, [(old, entry)])
    verb = "Changed" if old else "Added"
    return f"{verb} {entry_words(entry)}."


def _replaced(call: Call, entry: Entry, was: str | None) -> Entry | None:
    namesake = in_force(call, type(entry), entry.name)
    if was is None:
        return namesake
    old = in_force(call, type(entry), was)
    if not old:
        raise Refusal(f"The catalogue has no “{was}” to rename.")
    if namesake and namesake is not old:
        raise Refusal(f"The catalogue has {namesake.name} already.")
    return old


def write(call: Call, items: Sequence[Item]) -> None:
    """Each takes the place of the campaign's record of its kind and name, if there is one."""
    ids = {}
    for table in {address(item)[0] for item in items}:
        for record in call.campaign.tables[table].values():
            ids[type(record), plain(record.name)] = record.id
    records = []
    for item in items:
        record_id = ids.get((type(item), plain(item.name))) or call.new_id()
        records.append(replace(item, id=record_id))
    call.put(*records)


def strike_out(call: Call, entry: Entry) -> None:
    """One that ships leaves a record behind, to say that this campaign does without it."""
    call.drop(*own_records(call, entry))
    if isinstance(entry, SkillEntry):
        if skill := shipped().skill(entry.name):
            call.put(SkillEntry(call.new_id(), skill.name, removed=True))
    elif ability := shipped().ability(entry.name):
        call.put(AbilityEntry(call.new_id(), ability.name, ability.seconds, removed=True))


def check(call: Call, written: Sequence[tuple[Item, str]]) -> None:
    """That the catalogue is sound now that these are in it. Each comes with its place in a file, if it is from one."""
    catalogue = catalogue_of(call.campaign)
    for item, place in written:
        try:
            tidy(item.name)
            if not isinstance(item, Template):
                require_sound(item, catalogue)
        except Refusal as refusal:
            if place:
                raise Refusal(f"{place}: {refusal.message} Nothing was imported.") from None
            raise
    require_no_circle(catalogue)
    _remark_on_unknown_skills(call, [item for item, _ in written if isinstance(item, AbilityEntry)])


def _remark_on_unknown_skills(call: Call, abilities: Iterable[AbilityEntry]) -> None:
    catalogue = catalogue_of(call.campaign)
    needed = {plain(need.name): need.name for ability in abilities for need in ability.skills}
    unknown = [name for name in needed.values() if not catalogue.skill(name)]
    known = [skill.name for skill in catalogue.skills]
    notes = [f"The catalogue has no skill {name} yet.{did_you_mean(name, known, 0.7)}" for name in unknown]
    if notes:
        call.remarks.append(sentences(notes, 4))


def update_holders(call: Call, changes: Iterable[tuple[Item | None, Item]]) -> None:
    """Each change is what there was, and what there is. Sheets follow those that are to Abilities."""
    abilities = [(old, new) for old, new in changes if isinstance(old, AbilityEntry) and isinstance(new, AbilityEntry)]
    if not abilities:
        return
    if names := _change_sheets(call, lambda sheet: brought_up_to_date(sheet, abilities)):
        call.remarks.append(f"Brought up to date: {listed(names, most=6)}.")


def _change_sheets(call: Call, changed: Callable[[Sheet], Sheet]) -> list[str]:
    """Those of every character and template. Gives the names of those that it altered."""
    people = []
    for who in call.campaign.cast:
        sheet = changed(who.sheet)
        if sheet != who.sheet:
            people.append(replace(who, sheet=sheet))
    templates = []
    for template in templates_of(call.campaign):
        if not isinstance(template.npc, Sheet):
            continue
        sheet = changed(template.npc)
        if sheet != template.npc:
            templates.append(replace(template, npc=sheet))
    call.put(*people, *templates)
    return [who.name for who in people] + [f"the template {template.name}" for template in templates]


def _rename(call: Call, renaming: Renaming) -> None:
    """Wherever it is named: as a prerequisite, on sheets, and in purchases that may yet be refunded."""
    if plain(renaming.entry.name) != plain(renaming.new_name):
        strike_out(call, renaming.entry)
    dependants = []
    for entry in catalogue_of(call.campaign).abilities:
        renamed = renaming.in_prerequisites(entry)
        if renamed != entry:
            dependants.append(renamed)
    write(call, dependants)
    _change_sheets(call, renaming.on_sheet)
    lines = []
    for award in call.campaign.tables["xp"].values():
        if award.bought:
            bought = _renamed_purchase(award.bought, renaming)
            if bought != award.bought:
                lines.append(replace(award, bought=bought))
    call.put(*lines)


def _renamed_purchase(bought: Bought, renaming: Renaming) -> Bought:
    if bought.kind == renaming.entry.kind:
        bought = replace(bought, name=renaming.of_name(bought.name))
    if isinstance(renaming.entry, SkillEntry):
        bought = replace(bought, point=renaming.of_name(bought.point))
    return bought
