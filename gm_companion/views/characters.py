"""A character as JSON fields and as words."""

from collections.abc import Sequence
from typing import Any

from gm_companion.campaign.present import Present
from gm_companion.campaign.records import Character
from gm_companion.rules.lace.condition import STATUS_WORDS, Condition
from gm_companion.rules.lace.injury import doom, doom_unaided
from gm_companion.rules.lace.sheet import STATS, Ability
from gm_companion.rules.lace.weapons import carried_call, damage_calls
from gm_companion.rules.lace.wounds import Location, Wound
from gm_companion.rules.text import listed
from gm_companion.rules.time_grades import countdown, typed
from gm_companion.views.catalogue import catalogue_of
from gm_companion.views.experience import xp_of


def character_data(present: Present, character: Character) -> dict[str, Any]:
    who, sheet = present.condition(character.id), character.sheet
    death = doom_unaided(who)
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
        "death_in": present.left(death.at) if death else None,
        "needs": who.needs,
        "savable": who.savable,
        "cooldown": present.left(who.cooldown_ends),
        "busy": present.left(who.task.ends) if who.task else 0,
        "resting": who.resting_since is not None,
        "disabled": who.disabled,
        "lost_limbs": limbs_lost(who),
        "half_speed": who.half_speed,
        "wounds": [_wound_data(present, wound) for wound in present.wounds(character.id)],
        "ties": {tie.name: who.tie_level(tie) for tie in sheet.ties},
        "abilities": {ability.name: ability.seconds for ability in sheet.abilities},
        "racial_abilities": {each.name: each.seconds for each in catalogue_of(present.campaign).racial(sheet)},
        "skills": {skill.name: skill.level for skill in sheet.skills},
        "ability_levels": {ability.name: ability.level for ability in sheet.abilities if ability.level is not None},
        "ability_points": {skill.name: skill.points for skill in sheet.skills if skill.points},
        "damage": {call.weapon: {"grade": call.grade, "cost": call.cost} for call in damage_calls(sheet)},
        "effects": {effect.name: present.left(effect.ends) for effect in who.in_force},
        "npc": sheet.is_npc,
        "overruled": list(sheet.overruled),
    }


def _wound_data(present: Present, wound: Wound) -> dict[str, Any]:
    return {
        "grade": wound.blow.grade,
        "location": wound.blow.location,
        "severity": wound.severity,
        "window": present.left(wound.closes) if wound.open else 0,
        "treated": wound.treated,
        "unhealed": wound.left,
        "bleeding": wound.bleeding,
        "entry": wound.id,
    }


def outlook(present: Present, character_id: str) -> str:
    """`0 HP, dying: dies in 5:30`."""
    who = present.condition(character_id)
    if death := doom(who):
        fate = f"{'bleeds out' if death.bleed else 'dies'} in {countdown(present.left(death.at))}"
        fate = fate if death == doom_unaided(who) else "all hangs on the treatment under way"
        return f"{who.hp} HP, DYING: {fate}" + ("" if who.savable else ", beyond first aid")
    if who.status == "death-due":
        return f"{who.hp} HP, DEATH DUE: rule dead or spare"
    if who.status == "down":
        return ", ".join([f"{who.hp} HP", STATUS_WORDS["down"], *for_good(who)])
    if who.status != "standing":
        return f"{who.hp} HP, {STATUS_WORDS[who.status]}"
    return ", ".join([f"{who.hp} HP", *hindrances(who)])


def hindrances(who: Condition) -> list[str]:
    lost = limbs_lost(who)
    disabled = [limb for limb in who.disabled if limb != "body" and limb not in lost]
    limbs = [f"{limb_words(some)} {state}" for some, state in ((lost, "lost"), (disabled, "disabled")) if some]
    return [*limbs, *(["half speed"] if who.half_speed else [])]


def limbs_lost(who: Condition) -> list[Location]:
    return sorted({wound.blow.location for wound in who.wounds if wound.severed})


def limb_words(limbs: Sequence[Location]) -> str:
    return listed(["a limb" if limb == "unknown" else limb.replace("-", " ") for limb in limbs])


def for_good(who: Condition) -> list[str]:
    """What no recovery mends."""
    return ["dead"] * who.dead + ([f"{limb_words(lost)} lost"] if (lost := limbs_lost(who)) else [])


def task_words(present: Present, who: Condition) -> str:
    """`binding Odile`, or the Ability's name."""
    if not who.task:
        return ""
    return f"{who.task.name} {present.campaign.name_of(who.task.patient)}" if who.task.patient else who.task.name


def doings(present: Present, who: Condition) -> list[str]:
    """What they are busy with or waiting for."""
    found = []
    if who.task:
        found.append(f"{task_words(present, who)} {countdown(present.left(who.task.ends))}")
    if who.cooldown_ends is not None:
        found.append(f"Reaction in {countdown(present.left(who.cooldown_ends))}")
    if who.resting_since is not None:
        found.append("resting")
    if who.duel:
        found.append(f"duelling {present.campaign.name_of(who.duel.foe)}")
    return found + [f"under {effect.name} {countdown(present.left(effect.ends))}" for effect in who.in_force]


def wound_state(present: Present, wound: Wound) -> str:
    """Where first aid stands with it."""
    if wound.treatment:
        medic = present.campaign.name_of(wound.treatment.medic)
        return f"{medic} done in {countdown(present.left(wound.treatment.ends))}"
    if wound.treated:
        return "bleed stopped" if wound.severed else "bound"
    if wound.wants_aid:
        return f"{'bleeds out' if wound.bleeding else 'shuts'} in {countdown(present.left(wound.closes))}"
    return "window shut" if wound.left else "healed"


def wound_effect(present: Present, wound: Wound) -> str:
    """What it does to them now, besides the HP."""
    if wound.severed:
        return "limb lost"
    if wound.shock_until is not None:
        return f"{'knocked out' if wound.on_body else 'disabled'} {countdown(present.left(wound.shock_until))}"
    if wound.ignored_until is not None:
        return f"ignored {countdown(present.left(wound.ignored_until))}"
    if wound.until_dawn:
        return f"{'half speed' if wound.on_body else 'disabled'} until dawn"
    return ""


def ability_words(ability: Ability) -> str:
    notes = [typed(ability.seconds), "Reaction" if ability.reaction else "", f"heals {ability.heals or 0}"]
    return f"{ability.name} ({', '.join(note for note in notes if note and note != 'heals 0')})"


def character_text(present: Present, character: Character) -> str:
    who, sheet = present.condition(character.id), character.sheet
    about = [outlook(present, character.id), *doings(present, who), character.place]
    lines = [
        f"{character.number} {character.name}: {'; '.join(filter(None, about))}",
        f"{sheet.race.title()}. HP {who.hp}/{sheet.max_hp}, Fatigue {who.fatigue}/{sheet.max_fatigue}, "
        f"Drive {who.drive}/{sheet.max_drive}, Wound Level {sheet.serious_from}, Technique {who.technique}",
    ]
    for number, wound in enumerate(present.wounds(character.id), 1):
        notes = filter(None, (wound.severity, wound_state(present, wound), wound_effect(present, wound)))
        lines.append(f"Wound {number}: {wound.blow} ({', '.join(notes)})")
    if call := carried_call(sheet):
        lines.append(f"Weapon: {sheet.weapon}, calling {call}" if call.grade else f"Weapon: {sheet.weapon}, no damage")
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
