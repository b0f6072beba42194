"""A good plan, quickly: build a few, then keep taking some patients out and fitting everyone in again.

The dice are seeded and the work is counted, not timed, so the same problem always gets the same answer.
"""

from collections.abc import Iterable, Sequence
from random import Random

from gm_companion.rules.triage.problem import FIRST, LIFE, Choice, Choices, Cure, Problem, best_hope, visit
from gm_companion.rules.triage.proof import Proof
from gm_companion.rules.triage.resuming import resumed
from gm_companion.rules.triage.rota import A_NEW_ROUND, Rota, Taste
from gm_companion.rules.triage.routing import Routing
from gm_companion.rules.triage.situation import Step

FIRST_LOOK = 500  # The search's work before a proof is tried.
SECOND_LOOK = 6_000  # More, where walks differ, since that proof is the slower.
LONG_LOOK = 300_000  # And where no proof can be had.
PROOF = 900_000  # A proof's work.
ROUTING = 900_000  # The same, where walks differ.
NARROW = 12  # The part-plans kept by a quick try at a proof,
WIDE = 40  # and by the last try, after a whole one has failed.
_A_PUSH = 10**9  # To a thrifty taste, worse than any wait.


def best(problem: Problem, earlier: Sequence[Sequence[Step]] = (), effort: float = 1) -> tuple[Rota, bool]:
    """The plan, and whether it is proved the best. Only a better one displaces what is left of an earlier."""
    search = Search(problem, earlier)
    search.improve(FIRST_LOOK)
    if search.perfect:
        return search.best, search.unbeatable
    if problem.is_uneven:
        return _best_route(problem, search, effort)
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


def _best_route(problem: Problem, search: "Search", effort: float) -> tuple[Rota, bool]:
    """The same, where walks differ."""
    search.improve(int(SECOND_LOOK * effort))  # The better the plan to beat, the shorter the proof.
    routing = Routing(problem, int(ROUTING * effort))
    if not routing.spent and not search.perfect:
        search.take(routing.best(search.best.value))
    if routing.spent:
        search.improve(int(LONG_LOOK * effort / 3))
        return search.best, search.unbeatable
    return search.best, search.unbeatable or (problem.whole and routing.unsettled <= search.best.value)


def proof_for(problem: Problem, work: int) -> Proof | Routing:
    if problem.is_uneven:
        return Routing(problem, work)
    return Proof(problem, work)


def soonest(problem: Problem) -> Taste:
    """No Drive that can be helped, and then whoever would be done first."""
    return lambda job, end: job.pushes * _A_PUSH + end - problem.now + job.ms


def quickest(problem: Problem) -> Taste:
    """Whatever takes least of a medic's time, Drive or no."""
    return lambda job, end: job.ms * 8 + end - problem.now


class Search:
    """The `best` rota found so far for one problem. It stops as soon as it has one whose value is `enough`.

    It starts from what can be kept of `earlier` plans and, if `afresh`, from nothing too.
    """

    def __init__(
        self,
        problem: Problem,
        earlier: Sequence[Sequence[Step]] = (),
        *,
        afresh: bool = True,
        enough: int | None = None,
    ) -> None:
        self._problem = problem
        self._dice = Random(1)
        self._ceiling = sum(map(best_hope, problem.patients)) if enough is None else enough
        self._curable = [place for place, patient in enumerate(problem.patients) if patient.cures]
        self._size = {place: self._least_work(place) for place in self._curable}
        self.best = Rota(problem)
        for start, order, taste in self._starts(earlier, afresh):
            if not self.perfect or not self.best.choices:
                self._consider(self._thrifty(self._filled(start.copy(), order, taste)))

    def _starts(self, earlier: Sequence[Sequence[Step]], afresh: bool) -> list[tuple[Rota, list[int], Taste]]:
        """Each is a rota to build on, the order in which to fit in the patients, and how to choose among jobs."""
        problem = self._problem
        patients = problem.patients
        by_deadline = sorted(self._curable, key=lambda place: (self._rank(place), patients[place].dies))
        by_size = sorted(by_deadline, key=lambda place: (self._rank(place), self._size[place]))
        kept = [resumed(problem, steps, by_deadline) for steps in earlier if steps]
        starts = [(rota, order, soonest(problem)) for rota in kept for order in ([], by_size)]
        if starts and not afresh:
            return starts
        empty = self.best
        for taste in (soonest(problem), quickest(problem)):
            starts += [(empty, by_deadline, taste), (empty, by_size, taste)]
        if any(medic.fallen for medic in problem.medics):  # Getting them up first may not be worth the time.
            dying = [place for place in self._curable if patients[place].worth]
            starts.append((empty, sorted(dying, key=lambda place: patients[place].dies), soonest(problem)))
        return starts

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
        if patient.worth > LIFE:
            return 2
        return 3

    def _least_work(self, place: int) -> int:
        """The time that their quickest cure takes, with each push counted against it."""
        return min(map(_weighted_time, self._problem.patients[place].cures))

    def take(self, better: Choices | None) -> None:
        if better is not None:
            self.best = Rota.of(self._problem, better)

    def _consider(self, rota: Rota) -> None:
        """Where walks differ, taking a patient out may have taken away a short cut."""
        if rota.value > self.best.value and rota.sound:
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
        """Do one job, at this `place` in the patient's visit of this `index`, with fewer pushes if there is time."""
        visits, cure = rota.choices[patient]
        old = visits[index]
        job = old.jobs[place]
        rota.work.done += 2
        if not job.pushes:
            return
        theirs = rota.rounds[job.medic]
        spare = theirs.spare[theirs.visits.index(old) + 1]
        need = next(need for need in cure.needs if need[0].wound == job.wound)
        for slower in need:
            if slower.medic != job.medic or slower.pushes >= job.pushes:
                continue
            if slower.due == job.due and slower.ms - job.ms > spare:
                continue
            new = visit(patient, (*old.jobs[:place], slower, *old.jobs[place + 1 :]), old.moves, old.turn)
            rota.work.done += A_NEW_ROUND + len(theirs.visits)
            tried = theirs.changed([old], [new])
            if tried.sound:
                rota.rounds[job.medic] = tried
                rota.choices[patient] = Choice((*visits[:index], new, *visits[index + 1 :]), cure)
                rota.value += job.pushes - slower.pushes
                return

    def improve(self, allowed: int) -> None:
        """With so much more work: first for lives, pushing freely to make room; then for Drive."""
        work = self.best.work  # Every rota tried is a copy of it, and so adds to this.
        for for_lives, until in ((True, work.done + allowed // 2), (False, work.done + allowed)):
            current = self.best
            while work.done < until and not self.perfect:
                if for_lives and self._ceiling - self.best.value < LIFE // 2:
                    break
                tried = self._shaken(current, for_lives)
                if self._merit(tried, for_lives) >= self._merit(current, for_lives) and tried.sound:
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
        """A copy with some patients taken out, and then everyone fitted in again in a rough order."""
        dice = self._dice
        rota = rota.copy()
        rota.work.done += 30 + len(self._curable)
        self._drop_some(rota)
        noise = dice.choice((0.2, 1, 4))
        waiting = [patient for patient in self._curable if patient not in rota.choices]
        waiting.sort(key=lambda place: (self._rank(place), self._size[place] * (1 + noise * dice.random())))
        taste = self._random_taste(for_lives)
        for place in waiting:
            patient = self._problem.patients[place]
            cures = self._some_cures(patient.cures)
            if patient.worth or dice.random() < 0.8:
                rota.fit(place, taste, cures)
        if for_lives:
            return rota
        return self._thrifty(rota)

    def _drop_some(self, rota: Rota) -> None:
        """Half the time they are all from the rounds of two medics. A fallen medic is seldom dropped."""
        dice = self._dice
        treated = [patient for patient, choice in rota.choices.items() if choice.visits]
        if rota.rounds and dice.random() < 0.5:
            some = dice.sample(rota.rounds, min(2, len(rota.rounds)))
            treated = [each.patient for theirs in some for each in theirs.visits] or treated
        for patient in dice.sample(treated, min(len(treated), dice.randint(2, 6))):
            if self._problem.patients[patient].medic is None or dice.random() < 0.2:
                rota.drop(patient)

    def _random_taste(self, for_lives: bool) -> Taste:
        """It has a price for a push, and a bias against each medic."""
        prices = (0, 0, 40_000, 200_000) if for_lives else (0, 60_000, 200_000, _A_PUSH)
        push = self._dice.choice(prices)
        bias = [1 + self._dice.random() for _ in self._problem.medics]
        return lambda job, _end: job.ms * bias[job.medic] + job.pushes * push

    def _some_cures(self, cures: tuple[Cure, ...]) -> tuple[Cure, ...]:
        """Four in a row at most: the first, half the time."""
        if len(cures) == 1:
            return cures
        start = self._dice.randrange(len(cures))
        if self._dice.random() >= 0.5:
            start = 0
        return cures[start : start + 4]


def _weighted_time(cure: Cure) -> int:
    return sum(min(job.ms * 4**job.pushes for job in need) for need in cure.needs)
