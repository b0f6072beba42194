"""The plan itself."""

from gm_companion.rules.triage import advice
from gm_companion.rules.triage.drafts import Draft, Drafting
from gm_companion.rules.triage.posing import Posing
from gm_companion.rules.triage.problem import FIRST, Patient, Problem
from gm_companion.rules.triage.scene import Cost, Plan, Scene


def planned(scene: Scene, earlier: Plan | None = None) -> Plan:
    """Of plans that are equally good and equally safe, it keeps to the earlier one."""
    posing = Posing(scene)
    problem = posing.problem
    earlier = earlier or Plan(scene.now)
    first = next((n for n, patient in enumerate(problem.patients) if patient.id == scene.first and patient.worth), None)
    effort = 1 if first is None else 0.5
    drafting = Drafting(problem, posing.people, effort)
    fresh = drafting.fresh()
    draft = drafting.steady(fresh, [earlier.unswayed, earlier.steps])
    plan = Plan(scene.now, exact=drafting.exact)
    if first is not None:
        favouring = Drafting(_favouring(problem, first), posing.people, effort, scene.first)
        swayed = favouring.steady(favouring.fresh(fresh.steps), [earlier.steps])
        plan = plan._replace(first=scene.first, unswayed=draft.steps, exact=plan.exact and favouring.exact)
        if first in swayed.rota.choices:
            plan = plan._replace(cost=_cost(draft, swayed))
            draft = swayed
    losses = advice.losses(posing, draft.rota)
    helps = advice.helps(scene, draft.rota, draft.steps) if losses else ()
    return plan._replace(steps=draft.steps, saved=advice.saved_by(draft.rota), losses=losses, helps=helps)


def _cost(otherwise: Draft, swayed: Draft) -> Cost:
    before = advice.saved_by(otherwise.rota)
    after = advice.saved_by(swayed.rota)
    return Cost(
        lost=tuple(who for who in before if who not in after),
        gained=tuple(who for who in after if who not in before),
        drive=sum(step.pushes for step in swayed.steps) - sum(step.pushes for step in otherwise.steps),
    )


def _favouring(problem: Problem, place: int) -> Problem:
    """They are saved, and as soon as can be without Drive that they don't need."""
    patient = hurried = problem.patients[place]._replace(worth=FIRST)
    found, value = advice.with_patient(problem, place, patient), 1
    while True:
        rota, _ = advice.alone(advice.with_patient(problem, place, hurried), place)
        if rota.value < value:
            return found
        ends = [
            end for r in rota.rounds for each, end in zip(r.visits, r.ends[1:], strict=True) if each.patient == place
        ]
        found, value = advice.with_patient(problem, place, _by(patient, max(ends, default=0))), rota.value
        if not ends:
            return found
        hurried = _by(patient, max(ends) - 1)


def _by(patient: Patient, time: int) -> Patient:
    cures = (
        cure._replace(needs=tuple(tuple(job._replace(due=min(job.due, time)) for job in need) for need in cure.needs))
        for cure in patient.cures
    )
    return patient._replace(cures=tuple(cures))
