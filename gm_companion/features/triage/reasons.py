"""In words: why the plan doesn't save someone, and whom it leaves out."""

from collections.abc import Iterator

from gm_companion.features.triage.brief import Brief
from gm_companion.rules.lace.afflictions import coming_fall, harms_to_come
from gm_companion.rules.lace.choosing import most_first_aid
from gm_companion.rules.lace.first_aid import methods
from gm_companion.rules.text import counted, listed
from gm_companion.rules.time_grades import countdown, whole_seconds
from gm_companion.rules.triage.foresight import HORIZON, foreseen
from gm_companion.rules.triage.situation import Hindrance, Loss, Plan

_LEADS = {"hopeless": "can't be saved by first aid: ", "unsure": "isn't saved: ", "crowded": ""}
MOST_NAMED = 4


def loss_sentence(brief: Brief, loss: Loss) -> str:
    reasons = filter(None, (loss_words(brief, loss), burning_words(brief, loss)))
    return f"{brief.lost_tag(loss.who)} {_LEADS[loss.why]}{'; '.join(reasons)}."


def loss_words(brief: Brief, loss: Loss) -> str:
    """Why they aren't saved."""
    hindrances = ", and ".join(_hindrance_words(brief, loss.who, each) for each in loss.hindrances)
    if loss.why == "crowded" and hindrances:
        return f"could be saved, but not along with the rest while {hindrances}"
    if loss.why == "crowded":
        return "could be saved, but not along with the rest"
    if hindrances:
        return hindrances
    if loss.why == "unsure":
        return "no way was found, though one may exist"
    return _beyond_first_aid(brief, loss.who)


def _beyond_first_aid(brief: Brief, patient: str) -> str:
    who = foreseen(brief.people[patient])
    others = [medic for medic in brief.medics if medic.id != who.id]
    medics = [medic for medic in others if brief.situation.may_treat(medic.id, who.id)]
    bleeds = any(wound.bleeding and not wound.treatment for wound in who.wounds)
    if bleeds and not any(methods(medic.sheet, cauterise=True) for medic in medics):
        if brief.absences or medics != others:
            return "no medic who could be sent knows Cauterise"
        return "no medic knows Cauterise"
    gives = most_first_aid(who, medics)
    if gives < who.needs:
        return f"needs {who.needs} HP, and first aid can give {gives or 'none'}"
    if not medics:
        return "there is no medic to send"
    return "no medic can do enough in time"


def _hindrance_words(brief: Brief, patient: str, hindrance: Hindrance) -> str:
    kind, who = hindrance
    if who is None:
        return "the walks between patients take too long"
    match kind:
        case "away":
            return _absence_words(brief, who)
        case "side":
            return f"{brief.tag(who)} treats only {brief.labels[who].side}"
        case "walk":
            return _walk_words(brief, who, patient)
        case "affliction":
            return _affliction_words(brief, who, patient)


def _absence_words(brief: Brief, medic: str) -> str:
    absence = brief.absences[medic]
    if absence == "halted":
        return f"{brief.tag(medic)} is halted in {brief.labels[medic].scene}"
    return f"{brief.tag(medic)} is {absence}"


def _walk_words(brief: Brief, medic: str, patient: str) -> str:
    situation = brief.situation
    on_the_way = situation.arrivals.get(medic, situation.now) - situation.now
    walk = countdown(whole_seconds(on_the_way + situation.journey(medic, patient)))
    return f"{brief.tag(medic)} is a {walk} walk away"


def _affliction_words(brief: Brief, afflicted: str, patient: str) -> str:
    who = brief.people[afflicted]
    if afflicted == patient:
        return f"{listed(harmful_afflictions(brief, patient))} will do too much harm unless dispelled"
    if fall := coming_fall(who):
        return f"{fall.cause} will drop {brief.tag(afflicted)} in {countdown(whole_seconds(fall.at - who.now))}"
    return f"{brief.tag(afflicted)} is afflicted"


def harmful_afflictions(brief: Brief, who: str) -> list[str]:
    """The names of those that have harm still to do."""
    return list(dict.fromkeys(harm.cause for harm in harms_to_come(brief.people[who])))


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


def away_words(brief: Brief) -> str:
    """The medics whom the plan doesn't send, and why."""
    if not brief.absences:
        return ""
    return f"Not sent: {listed([_absence_words(brief, medic) for medic in brief.absences], most=MOST_NAMED)}."


def halted_sentences(brief: Brief) -> Iterator[str]:
    """For each halted scene, those who are dying in it."""
    by_scene: dict[str, list[str]] = {}
    for who in sorted(brief.halted, key=lambda who: brief.death_in(who) or 0):
        by_scene.setdefault(brief.labels[who].scene, []).append(who)
    for scene, people in by_scene.items():
        named = brief.without_extras(people)
        waiting = [f"{brief.tag(who)} with {countdown(brief.death_in(who) or 0)} left" for who in named]
        if extras := len(people) - len(named):
            waiting.append(counted(extras, "extra"))
        yield f"{scene} is halted, and is planned for once it resumes: {listed(waiting, most=12)}."


def still_afflicted(brief: Brief, plan: Plan) -> list[str]:
    """Those of the saved who have harm to come that is further off than the plan looks."""
    afflicted = [brief.people[who] for who in plan.saved if brief.people[who].afflictions]
    return [who.id for who in afflicted if any(harm.at > who.now + HORIZON for harm in harms_to_come(who))]
