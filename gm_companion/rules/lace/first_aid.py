"""Binding and cauterising: what fits which wound, and whether it comes in time."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from gm_companion.rules.lace import abilities, scenes
from gm_companion.rules.lace.condition import Cast, Condition, Task
from gm_companion.rules.lace.facts import Treat
from gm_companion.rules.lace.injury import healed
from gm_companion.rules.lace.sheet import BIND_WOUNDS, CAUTERISE, HEAL_LIGHT_WOUNDS, Sheet
from gm_companion.rules.lace.wounds import Treatment, Wound
from gm_companion.rules.refusal import Illegal
from gm_companion.rules.time_grades import countdown, quicker, whole_seconds


class Method(NamedTuple):
    """One way that a medic has of treating a wound."""

    seconds: int
    heals: int = 1
    singles_only: bool = False


def methods(sheet: Sheet, cauterise: bool) -> list[Method]:
    """Quickest first. An Ability that heals, whatever its name, binds wounds."""
    found = []
    for ability in sheet.abilities:
        light = ability.is_called(HEAL_LIGHT_WOUNDS)
        burns = ability.is_called(CAUTERISE)
        binds = not burns and bool(light or ability.is_called(BIND_WOUNDS) or ability.heals)
        fits = burns if cauterise else binds
        if fits and not ability.reaction:
            found.append(Method(ability.seconds, ability.heals or 1, light))
    return sorted(found, key=lambda method: (method.seconds, -method.heals))


def unfit(wound: Wound, cauterise: bool, singles_only: bool) -> str | None:
    """Why this kind of aid is no use on the wound, whatever the time."""
    if wound.blow.cause:
        return "is beyond first aid, though other healing can mend it"
    if wound.severity == "critical" and wound.on_body:
        return "was fatal at once"
    if cauterise and wound.severity != "critical":
        return "is no Critical, so bind it"
    if not cauterise and wound.severity == "critical":
        return "is a Critical, which can't be bound: cauterise it"
    if singles_only and wound.blow.grade != 1:
        return f"is beyond {HEAL_LIGHT_WOUNDS}, which treats Singles only"
    if wound.treated:
        return "has been treated already"
    if wound.treatment:
        return "is being treated already"
    return None if wound.left or wound.severed else "has no damage left"


def too_late(patient: Condition, wound: Wound, seconds: int) -> str | None:
    left = wound.shuts - patient.now
    if not wound.open or left < 0:
        return f"is past first aid: its window had been shut for {countdown(whole_seconds(-left))}"
    if patient.rules.treatment == "finish" and seconds * 1000 > left:
        return f"has {countdown(whole_seconds(left))} left, and the treatment takes {countdown(seconds)}"
    return None


def fault(patient: Condition, wound: Wound, cauterise: bool, method: Method) -> str | None:
    reason = unfit(wound, cauterise, method.singles_only) or too_late(patient, wound, method.seconds)
    if not reason:
        return None
    return f"{patient.name}'s wound ({wound.blow}) {reason}."


def begun(patient: Condition, fact: Treat, cast: Cast) -> Iterator[Condition]:
    wound = patient.wound(fact.wound)
    patient.require_alive(fact.overruled)
    reason = fault(patient, wound, fact.cauterise, Method(fact.seconds, fact.heals, fact.singles_only))
    if reason and not fact.overruled:
        raise Illegal(reason)
    ends = patient.now + fact.seconds * 1000
    if wound.treatment:
        yield from relieved(patient, [wound], cast)
    if fact.medic and (medic := cast(fact.medic)):
        doing = "cauterising" if fact.cauterise else "binding"
        task = Task(doing, medic.now + fact.seconds * 1000, patient.id, wound.id)
        yield from abilities.begun(medic, task, fact.pushes, fact.overruled, cast)
        yield from scenes.moved(cast(medic.id) or medic, patient.scene, cast)
    patient = cast(patient.id) or patient  # They may be their own medic.
    yield patient.with_wounds([replace(wound, treatment=Treatment(ends, fact.heals, fact.medic))])


def finished(patient: Condition, wound: Wound, treatment: Treatment) -> Condition:
    patient = patient.with_wounds([replace(wound, treatment=None, treated=True, bleeding=False)])
    if wound.severed and not wound.left:
        # Cauterising gives its HP even where the Critical found none to take, and does nothing for another wound.
        return replace(patient, hp=min(patient.hp + 1, patient.sheet.max_hp))
    points = min(treatment.heals, wound.left)
    return healed(patient, points, wound.id)


def relieved(patient: Condition, wounds: list[Wound], cast: Cast) -> Iterator[Condition]:
    """Free whoever is treating these wounds."""
    for wound in wounds:
        if wound.treatment and wound.treatment.medic and (medic := cast(wound.treatment.medic)):
            yield replace(medic, task=None)
    yield (cast(patient.id) or patient).with_wounds(replace(wound, treatment=None) for wound in wounds)


def pushes_needed(patient: Condition, wound: Wound, seconds: int) -> int | None:
    """How many steps down the ladder would bring it in on time, if any would."""
    pushes = 0
    while too_late(patient, wound, seconds):
        step = quicker(seconds)
        if step is None:
            return None
        seconds = step
        pushes += 1
    return pushes
