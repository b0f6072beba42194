"""The triage plan as JSON. It has lines for a script to run, which do what the window's buttons do in `actions`."""

from typing import Any

from gm_companion.features.triage.brief import Brief
from gm_companion.features.triage.reasons import loss_words
from gm_companion.language.words import quote
from gm_companion.rules.time_grades import whole_seconds
from gm_companion.rules.triage.situation import Cost, Help, Hindrance, Loss, Plan, Step

_SAVABLE = {"crowded": True, "hopeless": False, "unsure": None}


def plan_data(brief: Brief, plan: Plan) -> dict[str, Any]:
    steps = zip(plan.steps, brief.journeys(plan.steps), strict=True)
    return {
        "saved": _names(brief, plan.saved),
        "drive": plan.drive,
        "exact": plan.exact,
        "steps": [_step_data(brief, step, journey, plan.now) for step, journey in steps],
        "lost": [_loss_data(brief, loss) for loss in plan.losses],
        "helps": [_help_data(brief, offer) for offer in plan.helps],
        "away": _names(brief, tuple(brief.absences)),
        "halted": [_halted_data(brief, who) for who in brief.halted],
        "walk": brief.situation.walk // 1000,
        "first": brief.name(plan.first) if plan.first else None,
        "cost": _cost_data(brief, plan.cost),
    }


def _names(brief: Brief, some: tuple[str, ...]) -> list[str]:
    return sorted(map(brief.name, some))


def _step_data(brief: Brief, step: Step, journey: int, now: int) -> dict[str, Any]:
    return {
        "medic": brief.name(step.medic),
        "patient": brief.name(step.patient),
        "scene": brief.labels[step.patient].scene or None,
        "journey": journey // 1000,
        "wound": brief.wound_number(step.patient, step.wound),
        "start": whole_seconds(step.start - now),
        "push": step.pushes > 0,
        "pushes": step.pushes,
        "ability": step.ability,
        "takes": (step.ends - step.start) // 1000,
        "start_by": whole_seconds(step.latest - now),
        "command": _step_line(brief, step),
    }


def _step_line(brief: Brief, step: Step) -> str:
    verb = "cauterise" if brief.cauterises(step) else "bind"
    wound = brief.wound_number(step.patient, step.wound)
    words = [f"{verb} {brief.number(step.patient)} wound={wound} by {brief.number(step.medic)}"]
    if brief.has_a_choice(step):
        words.append(f"ability={quote(step.ability)}")
    words += ["push"] * step.pushes
    return " ".join(words)


def _loss_data(brief: Brief, loss: Loss) -> dict[str, Any]:
    return {
        "name": brief.name(loss.who),
        "npc": loss.who in brief.situation.npcs,
        "savable": _SAVABLE[loss.why],
        "reason": loss_words(brief, loss),
        "death_in": brief.death_in(loss.who),
        "hindrances": [_hindrance_data(brief, each) for each in loss.hindrances],
        "burn": _burn_data(brief, loss),
    }


def _hindrance_data(brief: Brief, hindrance: Hindrance) -> dict[str, Any]:
    return {"kind": hindrance.kind, "who": brief.name(hindrance.who) if hindrance.who else None}


def _halted_data(brief: Brief, who: str) -> dict[str, Any]:
    return {"name": brief.name(who), "scene": brief.labels[who].scene, "death_in": brief.death_in(who)}


def _burn_data(brief: Brief, loss: Loss) -> dict[str, Any] | None:
    burning = loss.burning
    if not burning:
        return None
    return {
        "ties": list(burning.ties),
        "to": 2,
        "aid": burning.aid,
        "after_aid": burning.after,
        "commands": [f"burn {brief.number(loss.who)} {quote(tie)} 1" for tie in burning.ties],
    }


def _help_data(brief: Brief, offer: Help) -> dict[str, Any]:
    return {
        "medic": brief.name(offer.medic),
        "how": offer.how,
        "saves": _names(brief, offer.saves),
        "instead_of": _names(brief, offer.instead_of),
        "commands": _help_lines(brief, offer),
    }


def _help_lines(brief: Brief, offer: Help) -> list[str]:
    number = brief.number(offer.medic)
    if offer.how == "burn":
        level = brief.people[offer.medic].tie_level(brief.tie(offer.medic, offer.tie))
        return [f"burn {number} {quote(offer.tie)} {level}"]
    if offer.how == "resist":
        return [f"resist {number} wound={brief.wound_number(offer.medic, wound)}" for wound in offer.wounds]
    return [f"stop {number}"]


def _cost_data(brief: Brief, cost: Cost | None) -> dict[str, Any] | None:
    if not cost:
        return None
    return {"lost": _names(brief, cost.lost), "saved": _names(brief, cost.gained), "drive": cost.drive}
