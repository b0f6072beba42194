"""NPC templates, of any game."""

from msgspec.structs import replace

from gm_companion.campaign.records import Anyone, Person
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables.catalogue import Template
from gm_companion.games.registry import game_of, game_with
from gm_companion.rules.lace import sheet as lace

_KEPT = ("notes", "homeland", "faction", "hidden", "side", "available")  # Besides the sheet.


def as_template(campaign: Campaign, who: Anyone, name: str) -> Template:
    """Unhurt, and with no id yet."""
    sheet = game_of(who).fresh_copy(campaign, who)
    if isinstance(sheet, lace.Sheet):
        sheet = replace(sheet, npc=True)
    return Template("", name, sheet, **{key: getattr(who, key) for key in _KEPT})


def person_from(template: Template) -> Anyone:
    """With no id, name or number yet."""
    return Person("", "", 0, template.npc, **{key: getattr(template, key) for key in _KEPT})


def template_words(template: Template) -> str:
    sheet = template.npc
    if not isinstance(sheet, lace.Sheet):
        game = game_with(type(sheet))
        return f"{game.short_title}: {game.sheet_words(sheet)}"
    numbers = f"{sheet.max_hp} HP, Wound Level {sheet.serious_from}, Drive {sheet.max_drive}"
    return ", ".join(filter(None, (sheet.race.title(), numbers, sheet.weapon, *(a.name for a in sheet.abilities))))


def template_data(template: Template) -> dict[str, object]:
    sheet = template.npc
    data: dict[str, object] = {"name": template.name, "game": game_with(type(sheet)).word, "race": None, "max_hp": None}
    if isinstance(sheet, lace.Sheet):
        data |= {"race": sheet.race, "max_hp": sheet.max_hp}
    return data
