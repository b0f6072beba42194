"""The catalogue of skills and Abilities, and NPC templates"""

import os
from pathlib import Path

from gm_companion.campaign.queries.catalogue import (
    catalogue_of,
    entry_data,
    entry_words,
    ours_words,
    shipped,
    templates_of,
)
from gm_companion.campaign.records import Anyone
from gm_companion.campaign.subjects import Subject
from gm_companion.campaign.tables.catalogue import Template
from gm_companion.features.cast.catalogue_arguments import (
    TEMPLATE,
    AbilityDetails,
    AbilityKeys,
    InCatalogue,
    SkillDetails,
    SkillKeys,
)
from gm_companion.features.cast.catalogue_changes import (
    Item,
    check,
    define,
    in_force,
    is_same,
    own_records,
    strike_out,
    update_holders,
    write,
)
from gm_companion.features.cast.templates import as_template, template_data, template_words
from gm_companion.language.call import Call, sentences
from gm_companion.language.command import command
from gm_companion.language.effects import Answer, Job
from gm_companion.language.grammar import Maybe
from gm_companion.language.kinds.arguments import Duration, Flag, Name, Text
from gm_companion.language.kinds.names import EVERY_GAME, Who
from gm_companion.language.request import Request
from gm_companion.language.words import quote
from gm_companion.rules.lace.catalogue import AbilityEntry, Entry, SkillEntry
from gm_companion.rules.lace.revisions import coming_after
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.stunts.sheet import scale_of
from gm_companion.rules.text import listed, plain
from gm_companion.rules.time_grades import require_grade
from gm_companion.storage.file.catalogue import catalogue_text, read_catalogue

ENTRY = InCatalogue(lambda reading: catalogue_of(reading.call.campaign), "The catalogue has no")
_NOUNS = {
    SkillEntry: ("skill", "skills"),
    AbilityEntry: ("Ability", "Abilities"),
    Template: ("NPC template", "NPC templates"),
}


@command(
    "ability",
    Name(),
    Duration(),
    Flag("reaction"),
    Flag("spell"),
    AbilityKeys(),
    example='ability "Witch Light" 30s spell "Hedge Magic"=2 after=Cantrip lasts=10m',
)
def ability(call: Call, name: str, seconds: int, reaction: int, spell: int, details: AbilityDetails) -> str:
    """Add an Ability or spell to the catalogue, or replace it. The first skill is the primary. Other keys:
    after=ABILITY,ABILITY for those that must be had first, lasts=DURATION for a lasting effect, heals=N for first aid,
    race=RACE for one had by birth, description=TEXT, and was=NAME to rename."""
    require_grade(seconds)
    entry = AbilityEntry(
        id="",
        name=name,
        seconds=seconds,
        skills=details.skills,
        after=details.after,
        race=details.race,
        reaction=bool(reaction),
        spell=bool(spell),
        lasts=details.lasts,
        heals=details.heals,
    )
    return define(call, entry, details.description, details.was)


@command("catalogue skill", Name(), SkillKeys(), also="catalog skill", example="catalogue skill Acrobatics dexterity=6")
def catalogue_skill(call: Call, name: str, details: SkillDetails) -> str:
    """Add a skill to the catalogue, or replace it, with the stats that it needs. Other keys: description=TEXT, and
    was=NAME to rename."""
    return define(call, SkillEntry("", name, details.stats), details.description, details.was)


def entry_request(entry: Entry, replacing: Entry | None = None) -> Request:
    """The request that puts this skill or Ability in the catalogue."""
    was = None
    if replacing and replacing.name != entry.name:
        was = replacing.name
    if isinstance(entry, SkillEntry):
        return catalogue_skill.request(entry.name, SkillDetails(entry.stats, entry.description, was))
    details = AbilityDetails(entry.skills, entry.after, entry.race, entry.lasts, entry.heals, entry.description, was)
    return ability.request(entry.name, entry.seconds, entry.reaction, entry.spell, details)


@command("catalogue remove", ENTRY, also="catalog remove")
def catalogue_remove(call: Call, entry: Entry) -> str:
    """Take a skill or Ability out of this campaign's catalogue."""
    if isinstance(entry, AbilityEntry):
        later = [each.name for each in coming_after(entry, catalogue_of(call.campaign))]
        if later:
            raise Refusal(f"{entry.name} is a prerequisite of {listed(later)}. Change or remove that first.")
    strike_out(call, entry)
    return f"{entry.name} is out of the catalogue. Sheets that have it written on them keep it."


@command("catalogue restore", InCatalogue(lambda _: shipped(), "The app ships no"), also="catalog restore")
def catalogue_restore(call: Call, original: Entry) -> str:
    """Put a changed or removed entry back as it shipped."""
    own = own_records(call, original)
    if not own:
        return f"{original.name} is as it shipped already."
    old = in_force(call, type(original), original.name)
    call.drop(*own)
    check(call, [(original, "")])
    update_holders(call, [(old, original)])
    return f"Restored {entry_words(original)}."


@command("show catalogue", Maybe(ENTRY), also="show catalog", about=Subject.CAST)
def show_catalogue(call: Call, entry: Entry | None = None) -> str:
    """Every skill and Ability, or one in full."""
    if entry:
        lines = [entry_words(entry), entry.description, ours_words(entry.ours)]
        data = entry_data(entry) | {"query": f"{entry.kind}:{entry.name}"}
        return call.answer("\n".join(filter(None, lines)), data)
    catalogue = catalogue_of(call.campaign)
    lines = ["Skills", *map(entry_words, catalogue.skills), "", "Abilities", *map(entry_words, catalogue.abilities)]
    data = {
        "skills": [entry_data(each) for each in catalogue.skills],
        "abilities": [entry_data(each) for each in catalogue.abilities],
        "query": "catalogue",
    }
    return call.answer("\n".join(lines), data)


@command("import catalogue", Text("FILE"), also="import catalog", backup_before="an import")
def import_catalogue(call: Call, file: str) -> str:
    """Take in the skills, Abilities and templates of a TOML file, or of another campaign. They replace those of the
    same name. If one is bad, none is imported."""
    path = Path(os.path.expanduser(file))
    found, ignored, their_scale = read_catalogue(path)
    changes = []
    for item, _ in found:
        if their_scale and isinstance(item, Template):
            item = item.rescaled(their_scale, scale_of(call.campaign.rules))
        old = in_force(call, type(item), item.name)
        if not old or not is_same(old, item):
            changes.append((old, item))
    write(call, [new for _, new in changes])
    check(call, [(item, f"{path.name}, {place}") for item, place in found])
    update_holders(call, changes)
    if ignored:
        call.remarks.append(f"Ignored: {sentences(ignored)}")
    names = {
        "added": [new.name for old, new in changes if not old],
        "changed": [new.name for old, new in changes if old],
    }
    parts = [f"{verb} {listed(these, most=8)}" for verb, these in names.items() if these]
    if unchanged := len(found) - len(changes):
        parts.append(f"{unchanged} the same already")
    return call.answer(f"From {path.name}: {'; '.join(parts)}.", names)


@command("export catalogue", Text("FILE"), Flag("all"), also="export catalog")
def export_catalogue(call: Call, file: str, everything: int = 0) -> str:
    """Write this campaign's own skills, Abilities and templates as TOML; with `all`, those that ship too."""
    catalogue = catalogue_of(call.campaign)
    items: list[Item] = [*catalogue.skills, *catalogue.abilities, *templates_of(call.campaign)]
    if not everything:
        items = [item for item in items if item.id]
    if not items:
        offer = call.offer("Export what ships", "all")
        raise Refusal("This campaign has added nothing to the catalogue that ships with the app.", offer)
    what = f"{_tally(items)} to {file}."
    text = catalogue_text(items, scale_of(call.campaign.rules))
    call.effect = Job(Answer, (f"Wrote {what}", None, text.encode()), file, slow=False)
    return f"Write {what}"


def _tally(items: list[Item]) -> str:
    """`1 skill and 3 Abilities`."""
    counts = []
    for kind, (one, several) in _NOUNS.items():
        count = sum(isinstance(item, kind) for item in items)
        if count == 1:
            counts.append(f"1 {one}")
        elif count:
            counts.append(f"{count} {several}")
    return listed(counts)


@command("template", Who(games=EVERY_GAME), Maybe(Name()), example='template Guy "Town Guard"')
def template(call: Call, who: Anyone, name: str | None = None) -> str:
    """Keep a copy of someone's sheet and notes, unwounded, to make more NPCs from: add Guard x3 template=NAME. It works
    in every game."""
    unnumbered = who.name.rstrip("0123456789").strip()
    name = name or unnumbered or who.name
    verb = "Replaced" if in_force(call, Template, name) else "Kept"
    write(call, [as_template(call.campaign, who, name)])
    return f"{verb} the template {name}. Use it with: add NAME template={quote(name)}"


@command("untemplate", TEMPLATE)
def untemplate(call: Call, gone: Template) -> str:
    """Drop a template. Those who were made from it stay."""
    encounters = call.campaign.tables["encounters"].values()
    needing = [each.name for each in encounters if any(plain(foes.template) == plain(gone.name) for foes in each.foes)]
    if needing:
        raise Refusal(f"{gone.name} is needed for {listed(needing)}. Change or remove that encounter first.")
    call.drop(gone)
    return f"The template {gone.name} is gone."


@command("show templates", about=Subject.CAST)
def show_templates(call: Call) -> str:
    """The NPC templates."""
    templates = templates_of(call.campaign)
    lines = [f"{each.name}: {template_words(each)}" for each in templates]
    text = "\n".join(lines) or "No templates yet. Keep someone as one with: template WHO"
    found = [template_data(each) for each in templates]
    return call.answer(text, {"templates": found, "query": "templates"})
