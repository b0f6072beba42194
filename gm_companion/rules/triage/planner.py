"""The plan itself."""

from gm_companion.rules.triage import advice
from gm_companion.rules.triage.drafts import Draft, Drafting
from gm_companion.rules.triage.hindrances import with_hindrances
from gm_companion.rules.triage.posing import Posing
from gm_companion.rules.triage.problem import FIRST, Job, Patient, Problem
from gm_companion.rules.triage.rota import Rota
from gm_companion.rules.triage.situation import Cost, Plan, Situation


def planned(situation: Situation, earlier: Plan | None = None) -> Plan:
    """Of plans that are equally good and equally safe, it keeps to the earlier one."""
    posing = Posing(situation)
    problem = posing.problem
    earlier = earlier or Plan(situation.now)
    first = _place_of(problem, situation.first)
    effort = 1 if first is None else 0.5  # There are two plans to make.
    drafting = Drafting(problem, posing.foreseen, effort)
    fresh = drafting.fresh()
    draft = drafting.steady(fresh, [earlier.unswayed, earlier.steps])
    plan = Plan(situation.now, exact=drafting.exact)
    if first is not None:
        favouring = Drafting(_favouring(problem, first), posing.foreseen, effort, situation.first)
        swayed = favouring.steady(favouring.fresh(fresh.steps), [earlier.steps])
        plan = plan._replace(first=situation.first, unswayed=draft.steps, exact=plan.exact and favouring.exact)
        if first in swayed.rota.choices:
            plan = plan._replace(cost=_cost(draft, swayed))
            draft = swayed
    losses = with_hindrances(situation, draft.steps, advice.losses(posing, draft.rota))
    helps = advice.helps(situation, draft.rota, draft.steps) if losses else ()
    return plan._replace(steps=draft.steps, saved=advice.saved_by(draft.rota), losses=losses, helps=helps)


def _place_of(problem: Problem, who: str | None) -> int | None:
    """Among the patients, if they are dying."""
    for place, patient in enumerate(problem.patients):
        if patient.id == who and patient.worth:
            return place
    return None


def _cost(otherwise: Draft, swayed: Draft) -> Cost:
    before = advice.saved_by(otherwise.rota)
    after = advice.saved_by(swayed.rota)
    return Cost(
        lost=tuple(who for who in before if who not in after),
        gained=tuple(who for who in after if who not in before),
        drive=sum(step.pushes for step in swayed.steps) - sum(step.pushes for step in otherwise.steps),
    )


def _favouring(problem: Problem, place: int) -> Problem:
    """The problem in which one patient is saved, and as soon as can be without Drive that they don't need."""
    patient = problem.patients[place]._replace(worth=FIRST)
    found = advice.with_patient(problem, place, patient)
    value = 1
    hurried = patient
    while True:
        rota, _ = advice.alone(advice.with_patient(problem, place, hurried), place)
        if rota.value < value:
            return found
        done = _done_with(rota, place)
        found = advice.with_patient(problem, place, _due_by(patient, done or 0))
        if done is None:
            return found
        value = rota.value
        hurried = _due_by(patient, done - 1)


def _done_with(rota: Rota, patient: int) -> int | None:
    """When the last visit to them ends, if there is any."""
    ends: list[int] = []
    for theirs in rota.rounds:
        timed = zip(theirs.visits, theirs.ends[1:], strict=True)
        ends += [end for each, end in timed if each.patient == patient]
    return max(ends, default=None)


def _due_by(patient: Patient, time: int) -> Patient:
    def hurried(need: tuple[Job, ...]) -> tuple[Job, ...]:
        return tuple(job._replace(due=min(job.due, time)) for job in need)

    cures = (cure._replace(needs=tuple(map(hurried, cure.needs))) for cure in patient.cures)
    return patient._replace(cures=tuple(cures))
