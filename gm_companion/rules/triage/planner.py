"""The plan itself."""

from collections.abc import Sequence

from gm_companion.rules.triage import advice
from gm_companion.rules.triage.posing import Posing
from gm_companion.rules.triage.problem import FIRST, Patient, Problem
from gm_companion.rules.triage.rota import Rota
from gm_companion.rules.triage.scene import Cost, Plan, Scene, Step
from gm_companion.rules.triage.search import best
from gm_companion.rules.triage.timing import steps_of, tidied


def planned(scene: Scene, earlier: Plan | None = None) -> Plan:
    """Of plans that are equally good, it keeps to the earlier one."""
    posing = Posing(scene)
    problem, shown = posing.problem, earlier.steps if earlier else ()
    first = next((n for n, patient in enumerate(problem.patients) if patient.id == scene.first and patient.worth), None)
    effort = 1 if first is None else 0.5
    unswayed = earlier.unswayed if earlier and earlier.first else shown
    rota, steps, exact = _solved(posing, problem, [unswayed, shown], effort, in_order=True)
    plan = Plan(scene.now, exact=exact)
    if first is not None:
        otherwise, drive = advice.saved_by(rota), sum(step.pushes for step in steps)
        plan = plan._replace(first=scene.first, unswayed=steps)
        # The order that was kept for someone else might hold them up.
        same = bool(earlier and earlier.first == scene.first)
        swayed = _solved(posing, _favouring(problem, first), [shown, steps], effort, in_order=same)
        plan = plan._replace(exact=exact and swayed[2])
        if first in swayed[0].choices:
            rota, steps, _ = swayed
            # A push can leave room for someone else beforehand. They go after, if that is still in time.
            ahead = steps_of(rota, posing.people, sorted(steps, key=lambda step: step.patient != scene.first))
            steps = min(steps, ahead, key=lambda some: sum(s.start for s in some if s.patient == scene.first))
            saved = advice.saved_by(rota)
            lost, gained = (
                tuple(who for who in a if who not in b) for a, b in ((otherwise, saved), (saved, otherwise))
            )
            plan = plan._replace(cost=Cost(lost, gained, sum(step.pushes for step in steps) - drive))
    losses = advice.losses(posing, rota)
    helps = advice.helps(scene, rota, steps) if losses else ()
    return plan._replace(steps=steps, saved=advice.saved_by(rota), losses=losses, helps=helps)


def _solved(
    posing: Posing, problem: Problem, earlier: Sequence[tuple[Step, ...]], effort: float, *, in_order: bool
) -> tuple[Rota, tuple[Step, ...], bool]:
    rota, exact = best(problem, list(dict.fromkeys(earlier)), effort)
    rota = tidied(rota, {(step.medic, step.wound) for step in earlier[0]})
    return rota, steps_of(rota, posing.people, earlier[0] if in_order else ()), exact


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
