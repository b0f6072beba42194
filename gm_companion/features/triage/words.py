"""The triage plan in words."""

from collections.abc import Iterator

from gm_companion.features.triage.brief import Brief
from gm_companion.rules.lace.choosing import most_first_aid
from gm_companion.rules.lace.first_aid import methods
from gm_companion.rules.text import counted, listed
from gm_companion.rules.time_grades import countdown, whole_seconds
from gm_companion.rules.triage.situation import Help, Loss, Plan, Step

NO_MEDIC = "There is no medic to plan for"
HOW_TO_GET_A_MEDIC = "give one Bind Wounds on the Cast tab."
_LEADS = {"hopeless": "can't be saved by first aid: ", "unsure": "isn't saved: ", "crowded": ""}


def treatment_words(brief: Brief, step: Step) -> str:
    """`bind Triple body, push`."""
    verb = "cauterise" if brief.cauterises(step) else "bind"
    blow = brief.people[step.patient].wound(step.wound).blow
    wound = "the wound" if blow.grade is None else str(blow)
    words = f"{verb} {wound}"
    if brief.has_a_choice(step):
        words += f" with {step.ability}"
    if step.pushes == 1:
        words += ", push"
    elif step.pushes:
        words += f", push ×{step.pushes}"
    return words


def verdict(brief: Brief, plan: Plan) -> str:
    """`Saves 5 of 6, for 5 Drive.`"""
    if plan.saved:
        caveat = "" if plan.exact else " (not proved the best)"
        return f"Saves {_those_saved(brief, plan)}, for {plan.drive or 'no'} Drive{caveat}."
    if not plan.losses:
        return "Nobody is dying."
    who = f"any of the {len(plan.losses)} dying"
    if len(plan.losses) == 1:
        who = brief.name(plan.losses[0].who)
    if plan.exact:
        return f"First aid can't save {who}."
    return f"No way was found to save {who}."


def _those_saved(brief: Brief, plan: Plan) -> str:
    saved = len(plan.saved)
    if plan.losses:
        return f"{saved} of {saved + len(plan.losses)}"
    if saved == 1:
        return brief.name(plan.saved[0])
    if saved == 2:
        return "both"
    return f"all {saved}"


def cost_words(brief: Brief, plan: Plan) -> str:
    """What putting someone first changes."""
    if not plan.first:
        return ""
    first = brief.name(plan.first)
    if not plan.cost:
        return f"{first} is put first, but no first aid was found that saves them."
    lost, gained, drive = plan.cost
    costs = []
    if lost:
        costs.append(f"loses {brief.names(lost, 6)}")
    if gained:
        costs.append(f"saves {brief.names(gained, 6)}")
    if drive > 0:
        costs.append(f"takes {drive} more Drive")
    elif drive < 0:
        costs.append(f"takes {-drive} less Drive")
    return f"Putting {first} first {'; '.join(costs) or 'costs nothing'}."


def loss_words(brief: Brief, loss: Loss) -> str:
    """Why they aren't saved."""
    if loss.why == "crowded":
        return "could be saved, but not along with the rest"
    if loss.why == "unsure":
        return "no way was found, though one may exist"
    who = brief.people[loss.who]
    medics = [medic for medic in brief.medics if medic.id != who.id]
    bleeds = any(wound.bleeding and not wound.treatment for wound in who.wounds)
    if bleeds and not any(methods(medic.sheet, cauterise=True) for medic in medics):
        if brief.away:
            return "no medic here knows Cauterise"
        return "no medic knows Cauterise"
    gives = most_first_aid(who, medics)
    if gives < who.needs:
        return f"needs {who.needs} HP, and first aid can give {gives or 'none'}"
    if not medics:
        return "there is no medic"
    return "no medic can do enough in time"


def burning_words(brief: Brief, loss: Loss) -> str:
    """Whether their Ties could save them."""
    burning = loss.burning
    if not burning:
        if loss.why == "hopeless" and brief.people[loss.who].sheet.ties:
            return "no Tie would do it"
        return ""
    words = f"burning {listed(burning.ties)} from 3 to 2"
    if burning.after:
        words += " once first aid is done"
    words += " would do it"
    if burning.aid == "contested":
        words += ", if a medic can be spared too"
    elif burning.aid == "spare" and not burning.after:
        words += ", with first aid"
    return words


def loss_sentence(brief: Brief, loss: Loss) -> str:
    reasons = filter(None, (loss_words(brief, loss), burning_words(brief, loss)))
    return f"{brief.name(loss.who)}{brief.npc_note(loss.who)} {_LEADS[loss.why]}{'; '.join(reasons)}."


def away_words(brief: Brief) -> str:
    """Medics whom the plan would send if they were checked in."""
    if not brief.away:
        return ""
    return f"Not checked in, so not sent: {brief.names(brief.away, 4)}."


def help_gain(brief: Brief, offer: Help) -> str:
    saves = brief.names(offer.saves, 4)
    if offer.instead_of:
        return f"{saves} can be saved in place of {brief.names(offer.instead_of, 4)}"
    return f"{saves} can be saved too"


def help_act(brief: Brief, offer: Help) -> str:
    medic = brief.people[offer.medic]
    if offer.how == "resist":
        return f"{medic.name} spends {len(offer.wounds)} Drive to get up"
    if offer.how == "stop":
        work = medic.task.name if medic.task else "work"
        return f"{medic.name} breaks off {work}"
    return f"{medic.name} burns {offer.tie} to 0 for 1 Drive"


def plan_lines(brief: Brief, plan: Plan) -> Iterator[str]:
    yield " ".join(filter(None, (verdict(brief, plan), cost_words(brief, plan))))
    for step in plan.steps:
        wait = whole_seconds(step.start - plan.now)
        when = f"In {countdown(wait)}" if wait else "Now"
        yield f"{when}: {brief.name(step.medic)} to {brief.name(step.patient)}, {treatment_words(brief, step)}."
    if plan.in_hand:
        yield f"Work under way saves {brief.names(plan.in_hand)}."
    for loss in plan.losses:
        yield loss_sentence(brief, loss)
    for offer in plan.helps:
        yield f"If {help_act(brief, offer)}, {help_gain(brief, offer)}."
    if brief.away and (plan.steps or plan.losses):
        yield away_words(brief)
    elif plan.losses and not brief.medics:
        yield f"{NO_MEDIC}: {HOW_TO_GET_A_MEDIC}"
    if plan.steps and brief.situation.walk:
        yield f"It allows {counted(brief.situation.walk // 1000, 'second')} for each walk between patients."
