"""Making the triage plan, for the `plan` command and the Field tab alike, and the commands that carry it out."""

from itertools import count
from weakref import WeakKeyDictionary

from gm_companion.campaign.history import History
from gm_companion.features.triage.plan import Brief, Briefing, plan_data, plan_lines
from gm_companion.language.effects import Answer
from gm_companion.language.words import quote
from gm_companion.rules.triage.scene import Help, Loss, Plan, Step

BRIEFING = Briefing()
_sittings: WeakKeyDictionary[History, int] = WeakKeyDictionary()
_numbers = count()
# Kept by whichever process plans, so that the command and the panel both keep to what medics have been told.
_latest: dict[int, Plan] = {}


def sitting(history: History) -> int:
    """Stands for one open campaign, in any process."""
    return _sittings.setdefault(history, next(_numbers))


def followed(brief: Brief, sitting: int) -> Plan:
    from gm_companion.rules.triage.planner import planned  # The window's own process never needs it.

    plan = planned(brief.scene, _latest.get(sitting))
    _latest.clear()
    _latest[sitting] = plan
    return plan


def answered(brief: Brief, sitting: int, lead: str = "") -> Answer:
    plan = followed(brief, sitting)
    data = plan_data(brief, plan)
    for step, entry in zip(plan.steps, data["steps"], strict=True):
        entry["command"] = step_command(brief, step)
    for offer, entry in zip(plan.helps, data["helps"], strict=True):
        entry["commands"] = help_commands(brief, offer)
    for loss, entry in zip(plan.losses, data["lost"], strict=True):
        if entry["burn"]:
            entry["burn"]["commands"] = burn_commands(brief, loss)
    return Answer(lead + "\n".join(plan_lines(brief, plan)), data)


def step_command(brief: Brief, step: Step) -> str:
    burns = brief.cauterises(step)
    wound = f"{brief.numbers[step.patient]} wound={brief.wound_number(step.patient, step.wound)}"
    ability = f" ability={quote(step.ability)}" if brief.has_a_choice(step) else ""
    return f"{'cauterise' if burns else 'bind'} {wound} by {brief.numbers[step.medic]}{ability}{' push' * step.pushes}"


def help_commands(brief: Brief, offer: Help) -> list[str]:
    number, medic = brief.numbers[offer.medic], brief.people[offer.medic]
    if offer.how == "burn":
        level = next(medic.tie_level(tie) for tie in medic.sheet.ties if tie.name == offer.tie)
        return [f"burn {number} {quote(offer.tie)} {level}"]
    resists = [f"resist {number} wound={brief.wound_number(medic.id, wound)}" for wound in offer.wounds]
    return resists or [f"stop {number}"]


def burn_commands(brief: Brief, loss: Loss) -> list[str]:
    return [f"burn {brief.numbers[loss.who]} {quote(tie)} 1" for tie in (loss.burning.ties if loss.burning else ())]
