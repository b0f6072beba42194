"""A Lace & Steel character in full, as JSON fields and as words."""

from typing import Any

from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.afflictions import affliction_data
from gm_companion.campaign.queries.catalogue import catalogue_of
from gm_companion.campaign.queries.crew import is_extra
from gm_companion.campaign.queries.experience import xp_of
from gm_companion.campaign.queries.outlook import (
    ability_words,
    doings,
    limbs_lost,
    outlook,
    wound_effect,
    wound_state,
)
from gm_companion.campaign.queries.scenes import halt_note, scene_name
from gm_companion.campaign.records import Character
from gm_companion.rules.lace.afflictions import affliction_id, death_unaided
from gm_companion.rules.lace.condition import Condition
from gm_companion.rules.lace.sheet import STATS
from gm_companion.rules.lace.weapons import carried_call, damage_calls
from gm_companion.rules.lace.wounds import Wound


def character_data(present: Present, character: Character) -> dict[str, Any]:
    who = present.condition(character.id)
    sheet = character.sheet
    death = death_unaided(who)
    death_in = present.left(death.at, who.clock) if death else None
    busy_until = who.task.ends if who.task else None
    return {
        "race": sheet.race,
        "class": sheet.social_class,
        "weapon": sheet.weapon,
        "xp": xp_of(present.campaign, character),
        "stats": {stat: sheet.stat(stat) for stat in STATS},
        "hp": who.hp,
        "max_hp": sheet.max_hp,
        "fatigue": who.fatigue,
        "max_fatigue": sheet.max_fatigue,
        "drive": who.drive,
        "max_drive": sheet.max_drive,
        "wound_level": sheet.serious_from,
        "technique": who.technique,
        "status": who.status,
        "scene": scene_name(present.campaign, who.scene) or None,
        "death_in": death_in,
        "needs": who.needs,
        "savable": who.savable,
        "cooldown": present.left(who.cooldown_ends, who.clock),
        "busy": present.left(busy_until, who.clock),
        "resting": who.resting_since is not None,
        "disabled": who.disabled,
        "lost_limbs": limbs_lost(who),
        "half_speed": who.half_speed,
        "wounds": [_wound_data(present, who, wound) for wound in present.wounds(character.id)],
        "ties": {tie.name: who.tie_level(tie) for tie in sheet.ties},
        "abilities": {ability.name: ability.seconds for ability in sheet.abilities},
        "racial_abilities": {each.name: each.seconds for each in catalogue_of(present.campaign).racial(sheet)},
        "skills": {skill.name: skill.level for skill in sheet.skills},
        "ability_levels": {ability.name: ability.level for ability in sheet.abilities if ability.level is not None},
        "ability_points": {skill.name: skill.points for skill in sheet.skills if skill.points},
        "damage": {call.weapon: {"grade": call.grade, "cost": call.cost} for call in damage_calls(sheet)},
        "effects": {effect.name: present.left(effect.ends, who.clock) for effect in who.in_force},
        "afflictions": [affliction_data(present, who, each) for each in who.afflictions],
        "npc": sheet.is_npc,
        "extra": is_extra(present.campaign, character),
        "overruled": list(sheet.overruled),
    }


def _wound_data(present: Present, who: Condition, wound: Wound) -> dict[str, Any]:
    return {
        "grade": wound.blow.grade,
        "location": wound.blow.location,
        "severity": wound.severity,
        "window": present.left(wound.closes, who.clock) if wound.open else 0,
        "treated": wound.treated,
        "unhealed": wound.left,
        "bleeding": wound.bleeding,
        "entry": affliction_id(wound.id),
        "cause": wound.blow.cause or None,
    }


def character_text(present: Present, character: Character) -> str:
    who = present.condition(character.id)
    sheet = character.sheet
    about = [outlook(present, character.id), *doings(present, who), character.place]
    if who.scene:
        about.append(halt_note(present, who.clock) or f"in {scene_name(present.campaign, who.scene)}")
    lines = [
        f"{character.number} {character.name}: {'; '.join(filter(None, about))}",
        f"{sheet.race.title()}. HP {who.hp}/{sheet.max_hp}, Fatigue {who.fatigue}/{sheet.max_fatigue}, "
        f"Drive {who.drive}/{sheet.max_drive}, Wound Level {sheet.serious_from}, Technique {who.technique}",
    ]
    for number, wound in enumerate(present.wounds(character.id), 1):
        notes = filter(None, (wound.severity, wound_state(present, who, wound), wound_effect(present, who, wound)))
        lines.append(f"Wound {number}: {wound.blow} ({', '.join(notes)})")
    if call := carried_call(sheet):
        damage = f"calling {call}" if call.grade else "no damage"
        lines.append(f"Weapon: {sheet.weapon}, {damage}")
    if sheet.skills:
        lines.append("Skills: " + ", ".join(f"{skill.name} {skill.level}" for skill in sheet.skills))
    if sheet.abilities:
        lines.append("Abilities: " + ", ".join(map(ability_words, sheet.abilities)))
    if racial := catalogue_of(present.campaign).racial(sheet):
        lines.append("By birth: " + ", ".join(map(ability_words, racial)))
    if sheet.ties:
        lines.append("Ties and Antipathies: " + ", ".join(f"{tie.name} {who.tie_level(tie)}" for tie in sheet.ties))
    if xp := xp_of(present.campaign, character):
        lines.append(f"XP to spend: {xp}")
    lines += [f"Overruled: {rule}" for rule in sheet.overruled]
    return "\n".join(lines)
