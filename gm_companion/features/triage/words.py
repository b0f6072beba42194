"""The triage plan in words."""

from collections.abc import Iterator

from gm_companion.features.triage.brief import Brief
from gm_companion.features.triage.reasons import (
    away_words,
    halted_sentences,
    loss_sentence,
    still_afflicted,
)
from gm_companion.rules.text import counted
from gm_companion.rules.time_grades import countdown, whole_seconds
from gm_companion.rules.triage.situation import Help, Plan, Step

NO_MEDIC = "There is no medic to plan for"
HOW_TO_GET_A_MEDIC = "give one Bind Wounds on the Cast tab."


def treatment_words(brief: Brief, step: Step, journey: int, *, short: bool = False) -> str:
    """`bind Triple body, push`; after a `journey` from another scene, `walk 1:30, then bind…`."""
    words = "cauterise" if brief.cauterises(step) else "bind"
    if not short:
        blow = brief.people[step.patient].wound(step.wound).blow
        words += " the wound" if blow.grade is None else f" {blow}"
    if brief.has_a_choice(step) and not short:
        words += f" with {step.ability}"
    if step.pushes == 1:
        words += ", push"
    elif step.pushes:
        words += f", push ×{step.pushes}"
    if journey:
        return f"walk {countdown(whole_seconds(journey))}, then {words}"
    return words


def verdict(brief: Brief, plan: Plan) -> str:
    """`Saves 5 of 6, for 5 Drive.`"""
    if plan.saved:
        caveat = "" if plan.exact else " (not proved the best)"
        return f"Saves {_those_saved(brief, plan)}, for {plan.drive or 'no'} Drive{caveat}."
    if not plan.losses:
        return _nobody_to_save(brief)
    who = f"any of the {len(plan.losses)} dying"
    if len(plan.losses) == 1:
        who = brief.tag(plan.losses[0].who)
    if plan.exact:
        return f"First aid can't save {who}."
    return f"No way was found to save {who}."


def _nobody_to_save(brief: Brief) -> str:
    if brief.halted:
        return "Nobody can be treated yet."
    return "Nobody is dying."


def _those_saved(brief: Brief, plan: Plan) -> str:
    """Extras are counted apart."""
    saved = brief.without_extras(plan.saved)
    extras = counted(len(plan.saved) - len(saved), "extra")
    if not saved:
        return extras
    characters = _share_saved(brief, saved, lost=len(brief.without_extras(loss.who for loss in plan.losses)))
    if len(saved) < len(plan.saved):
        return f"{characters}, and {extras}"
    return characters


def _share_saved(brief: Brief, those: list[str], lost: int) -> str:
    saved = len(those)
    if lost:
        return f"{saved} of {saved + lost}"
    if saved == 1:
        return brief.tag(those[0])
    if brief.halted:  # They aren't all of the dying.
        return str(saved)
    if saved == 2:
        return "both"
    return f"all {saved}"


def lost_words(brief: Brief, plan: Plan, *, short: bool = False) -> str:
    """`Lost: Odile (17).`"""
    if not plan.losses:
        return ""
    return f"Lost: {brief.tags([loss.who for loss in plan.losses], short=short)}."


def cost_words(brief: Brief, plan: Plan) -> str:
    """What putting someone first changes."""
    if not plan.first:
        return ""
    first = brief.tag(plan.first)
    if not plan.cost:
        return f"{first} is put first, but no first aid was found that saves them."
    lost, gained, drive = plan.cost
    costs = []
    if lost:
        costs.append(f"loses {brief.tags(lost, 6)}")
    if gained:
        costs.append(f"saves {brief.tags(gained, 6)}")
    if drive > 0:
        costs.append(f"takes {drive} more Drive")
    elif drive < 0:
        costs.append(f"takes {-drive} less Drive")
    return f"Putting {first} first {'; '.join(costs) or 'costs nothing'}."


def help_gain(brief: Brief, offer: Help) -> str:
    saves = brief.tags(offer.saves, 4)
    if offer.instead_of:
        return f"{saves} can be saved in place of {brief.tags(offer.instead_of, 4)}"
    return f"{saves} can be saved too"


def help_act(brief: Brief, offer: Help) -> str:
    medic = brief.tag(offer.medic)
    if offer.how == "resist":
        return f"{medic} spends {len(offer.wounds)} Drive to get up"
    if offer.how == "stop":
        task = brief.people[offer.medic].task
        return f"{medic} breaks off {task.name if task else 'work'}"
    return f"{medic} burns {offer.tie} to 0 for 1 Drive"


def _step_sentence(brief: Brief, step: Step, journey: int) -> str:
    """Its time is when the medic sets out, if they have to change scenes."""
    wait = whole_seconds(step.start - journey - brief.situation.now)
    when = f"In {countdown(wait)}" if wait else "Now"
    patient = brief.tag(step.patient)
    if scene := brief.labels[step.patient].scene:
        patient += f" in {scene}"
    return f"{when}: {brief.tag(step.medic)} to {patient}, {treatment_words(brief, step, journey)}."


def plan_lines(brief: Brief, plan: Plan) -> Iterator[str]:
    yield " ".join(filter(None, (verdict(brief, plan), lost_words(brief, plan), cost_words(brief, plan))))
    for step, journey in zip(plan.steps, brief.journeys(plan.steps), strict=True):
        yield _step_sentence(brief, step, journey)
    if plan.in_hand:
        yield f"Work under way saves {brief.tags(plan.in_hand)}."
    if afflicted := still_afflicted(brief, plan):
        yield f"Safe for an hour, but with more harm to come unless it is dispelled: {brief.tags(afflicted)}."
    for loss in plan.losses:
        if not brief.is_extra(loss.who):
            yield loss_sentence(brief, loss)
    for offer in plan.helps:
        yield f"If {help_act(brief, offer)}, {help_gain(brief, offer)}."
    yield from halted_sentences(brief)
    if brief.absences and (plan.steps or plan.losses):
        yield away_words(brief)
    elif plan.losses and not brief.medics:
        yield f"{NO_MEDIC}: {HOW_TO_GET_A_MEDIC}"
    if plan.steps and brief.situation.walk:
        yield f"It allows {counted(brief.situation.walk // 1000, 'second')} for the usual walk between patients."
