"""What can be kept of an earlier plan, so that medics aren't sent elsewhere for no gain."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from gm_companion.rules.triage.problem import NEVER, Choice, Cure, Job, Problem, visit
from gm_companion.rules.triage.rota import Rota
from gm_companion.rules.triage.scene import Step


def resumed(problem: Problem, steps: Sequence[Step], order: Sequence[int]) -> Rota:
    """The same steps where they still do; failing that, the same wounds by the same medics, pushing or not."""
    rota = Rota(problem)
    medics = {medic.id: place for place, medic in enumerate(problem.medics)}
    was = {step.wound: step for step in steps if step.medic in medics}
    fallen = [place for place in order if problem.patients[place].medic is not None]
    for place in fallen:  # When they can be up is settled last, once it is known what else has to be fitted in.
        rota.rises(place, -NEVER)
    visits: dict[str, int] = {}  # By wound. Those with one number were to be treated in one go.
    for medic in medics:
        for _, together in groupby((step for step in steps if step.medic == medic), lambda step: step.patient):
            visits |= dict.fromkeys((step.wound for step in together), len(visits))

    def same_medic(job: Job) -> bool:
        return job.wound in was and medics[was[job.wound].medic] == job.medic

    def exactly(place: int, cure: Cure) -> Iterator[Choice]:
        goes: dict[int, list[Job]] = defaultdict(list)
        for count, need in enumerate(cure.needs):
            same = (j for j in filter(same_medic, need) if (j.ability, j.pushes) == was[j.wound][3:5])
            if not (job := next(same, None)):
                return
            goes[visits[job.wound] if problem.walk else count].append(job)
        made = [visit(place, tuple(jobs)) for _, jobs in sorted(goes.items())]
        for index, each in enumerate(made):
            if problem.medics[each.medic].beside == place and all(v.medic != each.medic for v in made[:index]):
                yield Choice((*made[:index], each._replace(moves=False), *made[index + 1 :]), cure)
        yield Choice(tuple(made), cure)

    def other_deadlines(choice: Choice) -> bool:
        return any(job.limit != was[job.wound].due for each in choice.visits for job in each.jobs)

    def kept(place: int) -> Rota | None:
        choices = (choice for cure in problem.patients[place].cures for choice in exactly(place, cure))
        for choice in sorted(choices, key=other_deadlines):
            (tried := rota.copy()).put(place, choice)
            if tried.sound:
                return tried
        for cure in problem.patients[place].cures:
            narrowed = cure._replace(needs=tuple(tuple(filter(same_medic, need)) for need in cure.needs))
            tried = rota.copy()
            if all(narrowed.needs) and tried.fit(place, lambda job, _: job.pushes, [narrowed]) and tried.sound:
                tried.choices[place] = tried.choices[place]._replace(cure=cure)
                return tried
        return None

    for place in (*(place for place in order if place not in fallen), *fallen):
        if found := kept(place):
            rota = found
        elif place in fallen:
            rota.stays_down(place)
    return rota
