"""What can be kept of an earlier plan, so that medics aren't sent elsewhere for no gain."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from gm_companion.rules.triage.problem import NEVER, Choice, Cure, Job, Problem, visit
from gm_companion.rules.triage.rota import Rota
from gm_companion.rules.triage.situation import Step


def resumed(problem: Problem, steps: Sequence[Step], order: Sequence[int]) -> Rota:
    """The same steps where they still do; failing that, the same wounds by the same medics, pushing or not.

    `order`: the patients, in the order that they are to be fitted in.
    """
    earlier = _Earlier(problem, steps)
    rota = Rota(problem)
    fallen = [place for place in order if problem.patients[place].medic is not None]
    others = [place for place in order if place not in fallen]
    for place in fallen:  # When they can be up is settled last, once it is known what else has to be fitted in.
        rota.rises(place, -NEVER)
    for place in others + fallen:
        if found := earlier.same_steps(rota, place) or earlier.same_medics(rota, place):
            rota = found
        elif place in fallen:
            rota.stays_down(place)
    return rota


class _Earlier:
    """An earlier plan's steps. Its public methods give a rota with one more patient, if they can be treated so."""

    def __init__(self, problem: Problem, steps: Sequence[Step]) -> None:
        self._problem = problem
        self._medics = {medic.id: place for place, medic in enumerate(problem.medics)}
        self._steps = {step.wound: step for step in steps if step.medic in self._medics}
        self._visits: dict[str, int] = {}  # By wound. Those with one number were to be treated in one go.
        for medic in self._medics:
            theirs = (step for step in steps if step.medic == medic)
            for _, together in groupby(theirs, lambda step: step.patient):
                self._visits |= dict.fromkeys((step.wound for step in together), len(self._visits))

    def same_steps(self, rota: Rota, place: int) -> Rota | None:
        choices = (choice for cure in self._problem.patients[place].cures for choice in self._exactly(place, cure))
        for choice in sorted(choices, key=self._has_other_deadlines):
            tried = rota.copy()
            tried.put(place, choice)
            if tried.sound:
                return tried
        return None

    def same_medics(self, rota: Rota, place: int) -> Rota | None:
        for cure in self._problem.patients[place].cures:
            needs = tuple(tuple(filter(self._is_same_medic, need)) for need in cure.needs)
            if not all(needs):
                continue
            tried = rota.copy()
            if tried.fit(place, _fewest_pushes, [cure._replace(needs=needs)]) and tried.sound:
                tried.choices[place] = tried.choices[place]._replace(cure=cure)
                return tried
        return None

    def _is_same_medic(self, job: Job) -> bool:
        step = self._steps.get(job.wound)
        return step is not None and self._medics[step.medic] == job.medic

    def _is_same_step(self, job: Job) -> bool:
        if not self._is_same_medic(job):
            return False
        step = self._steps[job.wound]
        return job.ability == step.ability and job.pushes == step.pushes

    def _turn(self, job: Job) -> int:
        if self._problem.medics[job.medic].paths:
            return self._steps[job.wound].start - self._problem.now
        return 0

    def _has_other_deadlines(self, choice: Choice) -> bool:
        return any(job.limit != self._steps[job.wound].due for each in choice.visits for job in each.jobs)

    def _exactly(self, place: int, cure: Cure) -> Iterator[Choice]:
        """This cure by the very same steps: first with a medic who is beside the patient staying there."""
        together: dict[int, list[Job]] = defaultdict(list)
        for count, need in enumerate(cure.needs):
            job = next(filter(self._is_same_step, need), None)
            if not job:
                return
            number = self._visits[job.wound] if self._problem.walk else count
            together[number].append(job)
        visits = [visit(place, tuple(jobs), turn=self._turn(jobs[0])) for _, jobs in sorted(together.items())]
        for index, each in enumerate(visits):
            is_their_first = all(other.medic != each.medic for other in visits[:index])
            if is_their_first and self._problem.medics[each.medic].beside == place:
                yield Choice((*visits[:index], each._replace(moves=False), *visits[index + 1 :]), cure)
        yield Choice(tuple(visits), cure)


def _fewest_pushes(job: Job, _end: int) -> float:
    return job.pushes
