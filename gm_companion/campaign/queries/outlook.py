"""How a Lace & Steel character stands, in the words that every reply and row uses."""

from collections.abc import Sequence

from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.afflictions import affliction_words, fate_words, still_harming
from gm_companion.campaign.queries.crew import is_fallen_extra
from gm_companion.rules.lace.afflictions import coming_death, death_unaided
from gm_companion.rules.lace.condition import STATUS_WORDS, Condition, Doom
from gm_companion.rules.lace.sheet import Ability
from gm_companion.rules.lace.wounds import Location, Wound
from gm_companion.rules.text import listed
from gm_companion.rules.time_grades import countdown, typed


def outlook(present: Present, character_id: str) -> str:
    """`0 HP, dying: dies in 5:30`."""
    who = present.condition(character_id)
    if is_fallen_extra(present, present.campaign.characters[character_id]):
        return f"{who.hp} HP, fallen (an extra)"
    if who.status == "dying" and (death := coming_death(who)):
        return f"{who.hp} HP, DYING: {_fate(present, who, death)}"
    if who.status == "death-due":
        return f"{who.hp} HP, DEATH DUE: rule dead or spare"
    if who.status == "down":
        return ", ".join([f"{who.hp} HP", STATUS_WORDS["down"], *for_good(who), *_foreseen(present, who)])
    if who.status != "standing":
        return f"{who.hp} HP, {STATUS_WORDS[who.status]}"
    return ", ".join([f"{who.hp} HP", *hindrances(who), *_foreseen(present, who)])


def _foreseen(present: Present, who: Condition) -> list[str]:
    if who.afflictions and (fate := fate_words(present, who)):
        return [fate]
    return []


def _fate(present: Present, who: Condition, death: Doom) -> str:
    if death != death_unaided(who):
        fate = "all hangs on the treatment under way"
    elif death.bleed:
        fate = f"bleeds out in {countdown(present.left(death.at, who.clock))}"
    else:
        fate = f"dies in {countdown(present.left(death.at, who.clock))}"
    if not who.savable:
        fate += ", beyond first aid"
    if harming := still_harming(who):
        fate += f", with more harm to come from {harming}"
    return fate


def hindrances(who: Condition) -> list[str]:
    lost = limbs_lost(who)
    disabled = [limb for limb in who.disabled if limb != "body" and limb not in lost]
    found = []
    if lost:
        found.append(f"{limb_words(lost)} lost")
    if disabled:
        found.append(f"{limb_words(disabled)} disabled")
    if who.half_speed:
        found.append("half speed")
    return found


def limbs_lost(who: Condition) -> list[Location]:
    return sorted({wound.blow.location for wound in who.wounds if wound.severed})


def limb_words(limbs: Sequence[Location]) -> str:
    return listed(["a limb" if limb == "unknown" else limb.replace("-", " ") for limb in limbs])


def for_good(who: Condition) -> list[str]:
    """What no recovery mends."""
    found = []
    if who.dead:
        found.append("dead")
    if lost := limbs_lost(who):
        found.append(f"{limb_words(lost)} lost")
    return found


def task_words(present: Present, who: Condition) -> str:
    """`binding Odile`, or the Ability's name."""
    if not who.task:
        return ""
    if who.task.patient:
        return f"{who.task.name} {present.campaign.name_of(who.task.patient)}"
    return who.task.name


def doings(present: Present, who: Condition) -> list[str]:
    """What they are busy with or waiting for."""
    found = []
    if who.task:
        found.append(f"{task_words(present, who)} {countdown(present.left(who.task.ends, who.clock))}")
    if who.cooldown_ends is not None:
        found.append(f"Reaction in {countdown(present.left(who.cooldown_ends, who.clock))}")
    if who.resting_since is not None:
        found.append("resting")
    if who.duel:
        found.append(f"duelling {present.campaign.name_of(who.duel.foe)}")
    if not who.dead:
        found += [affliction_words(present, who, affliction) for affliction in who.afflictions]
    return found + [f"under {effect.name} {countdown(present.left(effect.ends, who.clock))}" for effect in who.in_force]


def wound_state(present: Present, who: Condition, wound: Wound) -> str:
    """Where first aid stands with it."""
    if wound.treatment:
        medic = present.campaign.name_of(wound.treatment.medic)
        return f"{medic} done in {countdown(present.left(wound.treatment.ends, who.clock))}"
    if wound.treated:
        return "bleed stopped" if wound.severed else "bound"
    if wound.wants_aid:
        verb = "bleeds out" if wound.bleeding else "shuts"
        return f"{verb} in {countdown(present.left(wound.closes, who.clock))}"
    if wound.blow.cause and wound.open and wound.left:
        return f"no first aid; permanent in {countdown(present.left(wound.closes, who.clock))}"
    if wound.left or wound.bleeding:
        return "window shut"
    if wound.severity == "critical" and wound.on_body:  # On someone at 0 HP it took none, and so has none left.
        return "beyond first aid"
    return "healed"


def wound_effect(present: Present, who: Condition, wound: Wound) -> str:
    """What it does to them now, besides the HP."""
    if wound.severed:
        return "limb lost"
    if wound.shock_until is not None:
        state = "knocked out" if wound.on_body else "disabled"
        return f"{state} {countdown(present.left(wound.shock_until, who.clock))}"
    if wound.ignored_until is not None:
        return f"ignored {countdown(present.left(wound.ignored_until, who.clock))}"
    if wound.until_dawn:
        return "half speed until dawn" if wound.on_body else "disabled until dawn"
    return ""


def ability_words(ability: Ability) -> str:
    notes = [typed(ability.seconds)]
    if ability.reaction:
        notes.append("Reaction")
    if ability.heals:
        notes.append(f"heals {ability.heals}")
    return f"{ability.name} ({', '.join(notes)})"
