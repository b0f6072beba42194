"""The catalogue of skills and Abilities, and NPC templates"""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from gm_companion.campaign.queries.catalogue import (
    catalogue_of,
    entry_data,
    entry_words,
    ours_words,
    shipped,
    template_words,
    templates_of,
)
from gm_companion.campaign.queries.experience import xp_of
from gm_companion.campaign.records import Character
from gm_companion.campaign.tables.catalogue import Template
from gm_companion.language.arguments import Duration, Flag, Name, Text
from gm_companion.language.call import Call
from gm_companion.language.command import command
from gm_companion.language.grammar import Maybe, Reading
from gm_companion.language.names import OneOf, Who
from gm_companion.language.pairs import Pair, Pairs
from gm_companion.language.words import as_word, quote
from gm_companion.rules.lace.catalogue import Catalogue, Entry, SkillEntry
from gm_companion.rules.lace.sheet import STATS

TEMPLATE = OneOf("TEMPLATE", lambda reading: templates_of(reading.call.campaign), "There is no template")


class InCatalogue(OneOf[Entry]):
    """`skill` or `ability` may come first, for a name that both have."""

    def __init__(self, catalogue: Callable[[Reading], Catalogue], none: str) -> None:
        super().__init__("NAME", lambda reading: [*catalogue(reading).skills, *catalogue(reading).abilities], none)
        self._by_kind = {
            "skill": OneOf[Entry]("NAME", lambda reading: catalogue(reading).skills, none),
            "ability": OneOf[Entry]("NAME", lambda reading: catalogue(reading).abilities, none),
        }

    def read(self, reading: Reading) -> Entry:
        if len(reading.words.left) > 1 and reading.words.left[0].keyword in self._by_kind:
            return self._by_kind[reading.words.take()[0].keyword].read(reading)
        return super().read(reading)


ENTRY = InCatalogue(lambda reading: catalogue_of(reading.call.campaign), "The catalogue has no")


def _ability_keys(reading: Reading) -> Iterable[str]:
    skills = [as_word(entry.name) for entry in catalogue_of(reading.call.campaign).skills]
    return [f"{key}=" for key in (*skills, "after", "lasts", "heals", "race", "description")]


@command(
    "ability",
    Name(),
    Duration(),
    Flag("reaction"),
    Flag("spell"),
    Pairs("SKILL=LEVEL...", _ability_keys),
    example='ability "Witch Light" 30s spell "Hedge Magic"=2 after=Cantrip lasts=10m',
)
def ability(call: Call, name: str, seconds: int, reaction: int, spell: int, pairs: list[Pair]) -> str:
    """Add an Ability or spell to the catalogue, or replace it. The first skill is the primary. Other keys:
    after=ABILITY,ABILITY for those that must be had first, lasts=DURATION for a lasting effect, heals=N for first aid,
    race=RACE for one had by birth, description=TEXT, and was=NAME to rename."""
    from gm_companion.features.cast import cataloguing

    return cataloguing.define_ability(call, name, seconds, bool(reaction), bool(spell), pairs)


@command(
    "catalogue skill",
    Name(),
    Pairs("STAT=LEVEL...", lambda _: [f"{key}=" for key in (*STATS, "description")]),
    also="catalog skill",
    example="catalogue skill Acrobatics dexterity=6",
)
def catalogue_skill(call: Call, name: str, pairs: list[Pair]) -> str:
    """Add a skill to the catalogue, or replace it, with the stats that it needs. Other keys: description=TEXT, and
    was=NAME to rename."""
    from gm_companion.features.cast import cataloguing

    return cataloguing.define_skill(call, name, pairs)


@command("catalogue remove", ENTRY, also="catalog remove")
def catalogue_remove(call: Call, entry: Entry) -> str:
    """Take a skill or Ability out of this campaign's catalogue."""
    from gm_companion.features.cast import cataloguing

    return cataloguing.remove(call, entry)


@command("catalogue restore", InCatalogue(lambda _: shipped(), "The app ships no"), also="catalog restore")
def catalogue_restore(call: Call, original: Entry) -> str:
    """Put a changed or removed entry back as it shipped."""
    from gm_companion.features.cast import cataloguing

    return cataloguing.restore(call, original)


@command("show catalogue", Maybe(ENTRY), also="show catalog")
def show_catalogue(call: Call, entry: Entry | None = None) -> str:
    """Every skill and Ability, or one in full."""
    if entry:
        kind = "skill" if isinstance(entry, SkillEntry) else "ability"
        lines = (entry_words(entry), entry.description, ours_words(entry.ours))
        return call.answer("\n".join(filter(None, lines)), entry_data(entry) | {"query": f"{kind}:{entry.name}"})
    catalogue = catalogue_of(call.campaign)
    text = ["Skills", *map(entry_words, catalogue.skills), "", "Abilities", *map(entry_words, catalogue.abilities)]
    data = {"skills": [*map(entry_data, catalogue.skills)], "abilities": [*map(entry_data, catalogue.abilities)]}
    return call.answer("\n".join(text), data | {"query": "catalogue"})


@command("import catalogue", Text("FILE"), also="import catalog")
def import_catalogue(call: Call, file: str) -> str:
    """Take in the skills, Abilities and templates of a TOML file, or of another campaign. They replace those of the
    same name. If one is bad, none is imported."""
    from gm_companion.features.cast import cataloguing

    return cataloguing.import_file(call, file)


@command("export catalogue", Text("FILE"), Flag("all"), also="export catalog")
def export_catalogue(call: Call, file: str, everything: int = 0) -> str:
    """Write this campaign's own skills, Abilities and templates as TOML; with `all`, those that ship too."""
    from gm_companion.features.cast import cataloguing

    return cataloguing.export_file(call, file, bool(everything))


@command("template", Who(), Maybe(Name()), example='template Guy "Town Guard"')
def template(call: Call, who: Character, name: str | None = None) -> str:
    """Keep a copy of someone's sheet and notes, to make more NPCs from: add Guard x3 template=NAME."""
    from gm_companion.features.cast import cataloguing

    name = name or who.name.rstrip("0123456789").strip() or who.name
    sheet = replace(who.sheet, npc=True, xp=max(0, xp_of(call.campaign, who)))
    replaced = cataloguing.keep_template(
        call, Template("", name, sheet, who.notes, who.homeland, who.faction, who.hidden)
    )
    return f"{'Replaced' if replaced else 'Kept'} the template {name}. Use it with: add NAME template={quote(name)}"


@command("untemplate", TEMPLATE)
def untemplate(call: Call, gone: Template) -> str:
    """Drop a template. Those who were made from it stay."""
    call.drop(gone)
    return f"The template {gone.name} is gone."


@command("show templates")
def show_templates(call: Call) -> str:
    """The NPC templates."""
    templates = templates_of(call.campaign)
    lines = [f"{each.name}: {template_words(each)}" for each in templates]
    data = {"templates": [{"name": t.name, "race": t.npc.race, "max_hp": t.npc.max_hp} for t in templates]}
    return call.answer(
        "\n".join(lines) or "No templates yet. Keep someone as one with: template WHO", data | {"query": "templates"}
    )
