"""The NPCs by wave, and what each of the crew is playing."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.crew import is_extra, is_fallen_extra, is_npc, parts_in_play
from gm_companion.campaign.queries.scenes import scene_name
from gm_companion.campaign.records import Character
from gm_companion.rules.lace.condition import STATUS_WORDS
from gm_companion.rules.text import listed

MOST_PARTS_NAMED = 6


class Wave(NamedTuple):
    """NPCs who share a name but for its number, a scene and a side. An NPC with a name of their own is alone in one."""

    name: str
    scene: str
    side: str
    members: list[Character]


def waves(present: Present) -> list[Wave]:
    """In order of their first member's number."""
    found: dict[tuple[str, str, str], list[Character]] = {}
    for who in present.campaign.cast:
        if is_npc(who) and not who.provisional:
            name = re.sub(" [0-9]+$", "", who.name)
            scene = scene_name(present.campaign, present.condition(who.id).scene)
            found.setdefault((name, scene, who.side), []).append(who)
    return [Wave(*key, members) for key, members in found.items()]


def fallen(present: Present, npcs: Sequence[Character]) -> list[Character]:
    """Those who aren't standing."""
    return [who for who in npcs if present.condition(who.id).status != "standing"]


def wave_cells(present: Present, wave: Wave) -> list[Cell]:
    """Name, state and crew."""
    size = len(wave.members)
    standing = size - len(fallen(present, wave.members))
    title = " · ".join(filter(None, (f"{wave.name} ×{size}", wave.scene, wave.side)))
    unplayed = sum(not who.player for who in wave.members)
    crew = f"{unplayed} with nobody" if unplayed else ""
    return [Cell(title, bold=True), Cell(f"{standing} of {size} standing", bold=True), Cell(crew, "muted")]


def npc_cells(present: Present, who: Character, in_a_wave: bool) -> list[Cell]:
    """The same, for one of them."""
    now = present.condition(who.id)
    name = f"{who.number} {who.name}"
    if in_a_wave:
        name = f"     {name}"
        if not is_extra(present.campaign, who):
            name += " (rings)"
    if is_fallen_extra(present, who):
        state = Cell("fallen", "muted")
    elif now.status == "standing":
        state = Cell(f"{now.hp}/{who.sheet.max_hp} HP")
    else:
        state = Cell(STATUS_WORDS[now.status], "muted" if now.dead else "danger")
    return [Cell(name, name=True), state, Cell(who.player)]


def parts_words(parts: Sequence[Character]) -> str:
    if not parts:
        return "free"
    return listed([who.name for who in parts], most=MOST_PARTS_NAMED)


def free_crew(present: Present) -> list[str]:
    return [name for name, parts in parts_in_play(present).items() if not parts]


def crew_text(present: Present) -> str:
    lines = [f"{name}: {parts_words(parts)}" for name, parts in parts_in_play(present).items()]
    return "\n".join(lines) or "Nobody is on the crew yet. Begin with: crew add NAME, NAME"


def crew_data(present: Present) -> dict[str, Any]:
    crew = [{"name": name, "playing": [who.name for who in parts]} for name, parts in parts_in_play(present).items()]
    return {"crew": crew, "free": free_crew(present)}
