"""The catalogue in force: what ships with the app, under what the campaign has changed or added."""

from functools import cache
from typing import Any

import msgspec
import tomli

from gm_companion.campaign.derived import derived
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables.catalogue import Template
from gm_companion.resources import resource_path
from gm_companion.rules.lace.catalogue import AbilityEntry, Catalogue, Entry, SkillEntry
from gm_companion.rules.text import plain
from gm_companion.rules.time_grades import GRADE_BY_SECONDS, spoken


@cache
def shipped() -> Catalogue:
    data = tomli.loads(resource_path("catalogue", "lace.toml").read_text("utf-8"))
    skills = [msgspec.convert({"id": "", **raw}, SkillEntry) for raw in data["skills"]]
    return Catalogue([*skills, *(msgspec.convert({"id": "", **raw}, AbilityEntry) for raw in data["abilities"])])


@derived("skills", "abilities")
def catalogue_of(campaign: Campaign) -> Catalogue:
    own = [*campaign.tables["skills"].values(), *campaign.tables["abilities"].values()]
    return Catalogue([*shipped().skills, *shipped().abilities, *own])


@derived("templates")
def templates_of(campaign: Campaign) -> list[Template]:
    return sorted(campaign.tables["templates"].values(), key=lambda template: plain(template.name))


def grade_name(seconds: int) -> str:
    return GRADE_BY_SECONDS[seconds].name if seconds in GRADE_BY_SECONDS else spoken(seconds)


def source_of(entry: Entry) -> str:
    """Whose it is, in a word or two."""
    if entry.id:
        return "Campaign"
    return "Part ours" if entry.ours else "Game"


def ours_words(ours: str) -> str:
    if not ours:
        return ""
    return f"Ours, not the game's: {ours[0].lower()}{ours[1:]}."


def entry_words(entry: Entry) -> str:
    """`Court Gown: Tailoring 5, Fashion 3; 1 month`, as the game lists them."""
    return f"{entry.name}: {entry_terms(entry)}"


def entry_terms(entry: Entry) -> str:
    """What it needs, and what an Ability does."""
    parts = [", ".join(entry.needs) or "no prerequisites"]
    if isinstance(entry, AbilityEntry):
        parts.append(grade_name(entry.seconds))
        if entry.reaction:
            parts.append("Reaction")
        if entry.spell:
            parts.append("spell")
        if entry.lasts:
            parts.append(f"lasts {grade_name(entry.lasts)}")
        if entry.heals:
            parts.append(f"heals {entry.heals}")
    return "; ".join(parts)


def entry_data(entry: Entry) -> dict[str, Any]:
    data = {"name": entry.name, "description": entry.description, "ours": entry.ours, "shipped": not entry.id}
    if isinstance(entry, SkillEntry):
        return data | {"stats": {need.name: need.level for need in entry.stats}}
    data |= {key: getattr(entry, key) for key in ("seconds", "after", "race", "reaction", "spell", "lasts", "heals")}
    primary = entry.skills[0].name if entry.skills else None
    return data | {"skills": {need.name: need.level for need in entry.skills}, "primary": primary}
