"""A good plan, quickly: build a few, then keep taking some patients out and fitting everyone in again.

The dice are seeded and the work is counted, not timed, so the same problem always gets the same answer.
"""

from collections.abc import Iterable, Sequence
from random import Random

from gm_companion.rules.triage.problem import FIRST, LIFE, Choice, Choices, Job, Problem, best_hope, visit
from gm_companion.rules.triage.proof import Proof
from gm_companion.rules.triage.resuming import resumed
from gm_companion.rules.triage.rota import Rota, Taste
from gm_companion.rules.triage.scene import Step

FIRST_LOOK, PROOF, LONG_LOOK = 500, 900_000, 300_000
NARROW, WIDE = 12, 40
_A_PUSH = 10**9  # To a thrifty taste, worse than any wait.


def best(problem: Problem, earlier: Sequence[Sequence[Step]] = (), effort: float = 1) -> tuple[Rota, bool]:
    """The plan, and whether it is proved the best. Only a better one displaces what is left of an earlier."""
    search = Search(problem, earlier)
    search.improve(FIRST_LOOK)
    if search.perfect:
        return search.best, search.unbeatable
    proof = Proof(problem, int(PROOF * effort))
    if proof.spent:  # Too many ways even to list.
        search.improve(int(LONG_LOOK * effort))
        return search.best, search.unbeatable
    search.take(proof.best(search.best.value, NARROW))  # The better the plan to beat, the shorter the proof.
    if proof.narrowed:
        search.take(proof.best(search.best.value))
    if not proof.spent:
        return search.best, problem.whole or search.unbeatable
    search.improve(int(LONG_LOOK * effort / 3))
    proof.work = int(PROOF * effort)
    search.take(proof.best(search.best.value, WIDE))
    return search.best, search.unbeatable or (problem.whole and not proof.spent and not proof.narrowed)


def soonest(problem: Problem) -> Taste:
    """No Drive that can be helped, and then whoever would be done first."""
    return lambda job, end: job.pushes * _A_PUSH + end - problem.now + job.ms


def quickest(problem: Problem) -> Taste:
    """Whatever takes least of a medic's time, Drive or no."""
    return lambda job, end: job.ms * 8 + end - problem.now


class Search:
    """It stops as soon as it has a plan whose value is `enough`."""

    def __init__(
        self,
        problem: Problem,
        earlier: Sequence[Sequence[Step]] = (),
        *,
        afresh: bool = True,
        enough: int | None = None,
    ) -> None:
        self._problem, self._dice = problem, Random(1)
        patients = problem.patients
        self._ceiling = sum(map(best_hope, patients)) if enough is None else enough
        self._curable = [place for place, patient in enumerate(patients) if patient.cures]
        self._size = {place: self._least_work(place) for place in self._curable}
        self._empty = Rota(problem)
        by_deadline = sorted(self._curable, key=lambda n: (self._rank(n), patients[n].dies))
        by_size = sorted(by_deadline, key=lambda n: (self._rank(n), self._size[n]))
        kept = [resumed(problem, steps, by_deadline) for steps in earlier if steps]
        starts = [(rota, order, soonest) for rota in kept for order in ([], by_size)]
        if afresh or not starts:
            starts += [(self._empty, order, taste) for taste in (soonest, quickest) for order in (by_deadline, by_size)]
            if any(medic.fallen for medic in problem.medics):  # Getting them up first may not be worth the time.
                dying = sorted((n for n in self._curable if patients[n].worth), key=lambda n: patients[n].dies)
                starts.append((self._empty, dying, soonest))
        self.best = self._empty
        for start, order, taste in starts:
            if not self.perfect or not self.best.choices:
                self._consider(self._thrifty(self._filled(start.copy(), order, taste(problem))))

    @property
    def perfect(self) -> bool:
        return self.best.value >= self._ceiling

    @property
    def unbeatable(self) -> bool:
        """Everyone has the best that they could have had alone, and no cure that was left out could be better."""
        return self.perfect and all(each.whole or best_hope(each) == each.worth for each in self._problem.patients)

    def _rank(self, place: int) -> int:
        """Whoever is put first; then fallen medics, who may save others; then players' characters; then NPCs."""
        patient = self._problem.patients[place]
        if patient.worth >= FIRST:
            return 0
        if patient.medic is not None:
            return 1
        return 2 if patient.worth > LIFE else 3

    def _least_work(self, place: int) -> int:
        cures = self._problem.patients[place].cures
        return min(sum(min(job.ms << 2 * job.pushes for job in need) for need in cure.needs) for cure in cures)

    def take(self, better: Choices | None) -> None:
        if better is not None:
            self.best = Rota.of(self._problem, better)

    def _consider(self, rota: Rota) -> None:
        if rota.value > self.best.value:
            self.best = rota

    def _filled(self, rota: Rota, order: Iterable[int], taste: Taste) -> Rota:
        for patient in order:
            if patient not in rota.choices:
                rota.fit(patient, taste)
        return rota

    def _thrifty(self, rota: Rota) -> Rota:
        """Take back every push that turns out not to be needed."""
        for patient in [patient for patient, choice in rota.choices.items() if choice.pushes]:
            for index in range(len(rota.choices[patient].visits)):
                for place in range(len(rota.choices[patient].visits[index].jobs)):
                    self._unpush(rota, patient, index, place)
        return rota

    def _unpush(self, rota: Rota, patient: int, index: int, place: int) -> None:
        visits, cure = rota.choices[patient]
        old = visits[index]
        job, theirs = old.jobs[place], rota.rounds[old.medic]
        rota.work[0] += 2
        if not job.pushes:
            return
        spare = theirs.spare[min(theirs.visits.index(old) + 1, len(theirs.visits))]
        for slower in next(need for need in cure.needs if need[0].wound == job.wound):
            if slower.medic == job.medic and slower.pushes < job.pushes:
                if slower.due == job.due and slower.ms - job.ms > spare:
                    continue
                new = visit(patient, (*old.jobs[:place], slower, *old.jobs[place + 1 :]), old.moves)
                rota.work[0] += 10 + len(theirs.visits)
                if (tried := theirs.changed([old], [new])).sound:
                    rota.rounds[job.medic] = tried
                    rota.choices[patient] = Choice((*visits[:index], new, *visits[index + 1 :]), cure)
                    rota.value += job.pushes - slower.pushes
                    return

    def improve(self, work: int) -> None:
        """First for lives, pushing freely to make room; then for Drive."""
        done = self.best.work  # Every rota tried is a copy of it, and so adds to this.
        for for_lives, until in ((True, done[0] + work // 2), (False, done[0] + work)):
            current = self.best
            while done[0] < until and not self.perfect:
                if for_lives and self._ceiling - self.best.value < LIFE // 2:
                    break
                tried = self._shaken(current, for_lives)
                if self._merit(tried, for_lives) >= self._merit(current, for_lives):
                    current = tried
                    if for_lives and tried.value > self.best.value + LIFE // 2:
                        tried = self._thrifty(tried.copy())
                    self._consider(tried)

    def _merit(self, rota: Rota, for_lives: bool) -> tuple[int, int]:
        if not for_lives:
            return rota.value, 0
        busy = sum(each.ends[-1] - each.ends[0] for each in rota.rounds)
        return (rota.value + LIFE // 2) // LIFE, -busy

    def _shaken(self, rota: Rota, for_lives: bool) -> Rota:
        dice, rota, problem = self._dice, rota.copy(), self._problem
        rota.work[0] += 30 + len(self._curable)
        treated = [patient for patient, choice in rota.choices.items() if choice.visits]
        if rota.rounds and dice.random() < 0.5:
            some = dice.sample(rota.rounds, min(2, len(rota.rounds)))
            treated = [each.patient for theirs in some for each in theirs.visits] or treated
        for patient in dice.sample(treated, min(len(treated), dice.randint(2, 6))):
            if problem.patients[patient].medic is None or dice.random() < 0.2:
                rota.drop(patient)
        noise = dice.choice((0.2, 1, 4))
        waiting = [patient for patient in self._curable if patient not in rota.choices]
        waiting.sort(key=lambda n: (self._rank(n), self._size[n] * (1 + noise * dice.random())))
        push = dice.choice((0, 0, 40_000, 200_000) if for_lives else (0, 60_000, 200_000, _A_PUSH))
        bias = [1 + dice.random() for _ in rota.rounds]

        def taste(job: Job, end: int) -> float:
            return job.ms * bias[job.medic] + job.pushes * push

        for patient in waiting:
            cures = problem.patients[patient].cures
            if len(cures) > 1:
                cures = cures[dice.randrange(len(cures)) * (dice.random() < 0.5) :][:4]
            if problem.patients[patient].worth or dice.random() < 0.8:
                rota.fit(patient, taste, cures)
        return rota if for_lives else self._thrifty(rota)
