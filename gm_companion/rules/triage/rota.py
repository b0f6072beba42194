"""A plan that is being put together: who visits whom, and whether one more would fit."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter
from typing import Self

from gm_companion.rules.triage.paths import Paths
from gm_companion.rules.triage.problem import NEVER, Choice, Choices, Cure, Job, Medic, Problem, Visit, visit

# How much a job is disliked, given when it would be done.
Taste = Callable[[Job, int], float]
# A job that fits: how it is disliked, the job, and the visits that it would replace with another, if any.
Opening = tuple[tuple[float, int], Job, tuple[Visit, ...], Visit | None]

A_NEW_ROUND = 10  # The work of making one, besides 1 for each of its visits.


class Work:
    """A count of what has been tried, which stands in for time so that a plan doesn't depend on the computer."""

    def __init__(self) -> None:
        self.done = 0


class Round:
    """One medic's visits, in order. It never changes, so a rota is cheap to copy."""

    __slots__ = ("drive", "dues", "ends", "medic", "sound", "spare", "up", "visits", "walk")

    def __init__(self, medic: Medic, walk: int, up: int, visits: Iterable[Visit]) -> None:
        self.medic = medic
        self.walk = walk
        self.up = up
        paths = medic.paths
        self.visits = sorted(visits)
        if paths:
            self.visits.sort(key=attrgetter("turn"))
        time = max(medic.away, up) - walk
        drive = medic.drive
        dues = []
        ends = [time]
        last = None
        for moves, due, patient, ms, jobs, _ in self.visits:
            if paths:
                time += paths.walk(last, patient) + ms
                dues.append(due)
                last = patient
            elif moves:
                time += walk + ms
                dues.append(due)
            else:
                time = medic.ready + ms
                dues.append(-NEVER)
            ends.append(time)
            for job in jobs:
                drive -= job.pushes
        spare = [NEVER] * len(ends)
        for place in reversed(range(len(dues))):
            spare[place] = min(spare[place + 1], self.visits[place].due - ends[place + 1])
        self.dues = dues  # For finding where another visit would go.
        self.ends = ends  # When the round starts, and then when each visit ends.
        self.spare = spare  # How much later each visit, and all after it, could be.
        self.drive = drive  # What is left.
        self.sound = drive >= 0 and spare[0] >= 0

    def changed(self, gone: Iterable[Visit] = (), added: Iterable[Visit] = ()) -> "Round":
        kept = [each for each in self.visits if each not in gone]
        return Round(self.medic, self.walk, self.up, [*kept, *added])


def _empty_round(medic: Medic, walk: int) -> Round:
    """A fallen medic is never up, until a cure says when."""
    up = NEVER if medic.fallen else -NEVER
    return Round(medic, walk, up, ())


class Rota:
    """The choice for each patient who is treated, and the round that those give each medic."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.value = 0
        self.choices: Choices = {}
        self.rounds = [_empty_round(medic, problem.walk) for medic in problem.medics]
        self.work = Work()  # Shared with its copies.

    @classmethod
    def of(cls, problem: Problem, choices: Choices) -> Self:
        rota = cls(problem)
        for patient, choice in choices.items():
            rota.put(patient, choice)
        return rota

    def copy(self) -> Self:
        other = object.__new__(type(self))
        other.problem = self.problem
        other.value = self.value
        other.choices = dict(self.choices)
        other.rounds = list(self.rounds)
        other.work = self.work
        return other

    @property
    def sound(self) -> bool:
        """Every visit is in time, and nobody spends Drive that they haven't got."""
        return all(each.sound for each in self.rounds)

    def put(self, patient: int, choice: Choice) -> None:
        for each in choice.visits:
            self.rounds[each.medic] = self.rounds[each.medic].changed(added=[each])
        self._note(patient, choice)

    def _note(self, patient: int, choice: Choice) -> None:
        self.choices[patient] = choice
        self.value += self.problem.patients[patient].worth - choice.pushes
        self.rises(patient, choice.cure.up)

    def rises(self, patient: int, up: int) -> None:
        """If this patient is a fallen medic, they can work from `up`."""
        medic = self.problem.patients[patient].medic
        if medic is not None:
            old = self.rounds[medic]
            self.rounds[medic] = Round(old.medic, old.walk, up, old.visits)

    def lift(self, patient: int) -> Choice:
        """Take them out, leaving alone whatever they were to do as a medic."""
        choice = self.choices.pop(patient)
        self.value -= self.problem.patients[patient].worth - choice.pushes
        for medic in {each.medic for each in choice.visits}:
            self.rounds[medic] = self.rounds[medic].changed(gone=choice.visits)
            self.work.done += A_NEW_ROUND + len(self.rounds[medic].visits)
        return choice

    def drop(self, patient: int) -> None:
        """Take them out, and with a fallen medic all whom they were to treat."""
        if patient in self.choices:
            self.lift(patient)
            self.stays_down(patient)

    def stays_down(self, patient: int) -> None:
        medic = self.problem.patients[patient].medic
        if medic is not None:
            for each in self.rounds[medic].visits:
                self.drop(each.patient)
            self.rises(patient, NEVER)

    def fit(self, patient: int, taste: Taste, cures: Iterable[Cure] | None = None) -> bool:
        """Add them by the first cure that fits, moving nobody else to another medic. Says whether one did."""
        if cures is None:
            cures = self.problem.patients[patient].cures
        for cure in cures:
            visits = self._place(patient, cure.needs, (), taste)
            if visits is not None:
                self._note(patient, Choice(visits, cure))
                return True
        return False

    def _place(
        self, patient: int, needs: tuple[tuple[Job, ...], ...], made: tuple[Visit, ...], taste: Taste
    ) -> tuple[Visit, ...] | None:
        """Put a job for each need into the rounds, and give all the patient's visits. `made` are those so far."""
        if not needs:
            return made
        # A second try for the first job, since the way that suits it best may leave no room for the next.
        tries = 1 if made else 2
        for _, job, old, new in sorted(self._openings(patient, needs[0], made, taste))[:tries]:
            before = self.rounds[job.medic]
            added = new or visit(patient, (job,))
            self.rounds[job.medic] = before.changed(old, [added])
            self.work.done += A_NEW_ROUND + len(before.visits)
            kept = [each for each in made if each not in old]
            visits = self._place(patient, needs[1:], (*kept, added), taste)
            if visits is not None:
                return visits
            self.rounds[job.medic] = before
        return None

    def _openings(
        self, patient: int, jobs: tuple[Job, ...], made: tuple[Visit, ...], taste: Taste
    ) -> Iterator[Opening]:
        """Each job that fits: as a visit of its own, and also, where walks take time, without one."""
        walk = self.problem.walk
        self.work.done += 3 + len(jobs)
        for job in jobs:
            due, ms, pushes, medic, _, _, _ = job
            theirs = self.rounds[medic]
            if pushes > theirs.drive:
                continue
            if paths := theirs.medic.paths:
                self.work.done += 1 + len(theirs.visits)
                if opening := _on_the_way(theirs, paths, patient, job, taste):
                    yield opening
                continue
            place = bisect_right(theirs.dues, due)
            if walk + ms <= theirs.spare[place]:
                end = theirs.ends[place] + walk + ms
                if end <= due:
                    held_up = len(theirs.visits) - place
                    yield (taste(job, end), 1 + held_up), job, (), None
            if walk and (made or theirs.medic.beside == patient):
                opening = self._without_a_walk(patient, job, made, taste)
                if opening:
                    yield opening

    def _without_a_walk(self, patient: int, job: Job, made: tuple[Visit, ...], taste: Taste) -> Opening | None:
        """The job as part of its medic's last visit to this patient, or done where that medic already is."""
        theirs = self.rounds[job.medic]
        old = tuple([each for each in made if each.medic == job.medic][-1:])
        if old:
            new = visit(patient, (*old[0].jobs, job), old[0].moves)
        elif theirs.medic.beside == patient:
            new = visit(patient, (job,), moves=False)
        else:
            return None
        self.work.done += A_NEW_ROUND + len(theirs.visits)
        tried = theirs.changed(old, [new])
        if not tried.sound:
            return None
        end = tried.ends[tried.visits.index(new) + 1]
        return (taste(job._replace(ms=job.ms - self.problem.walk), end), 0), job, old, new


def _on_the_way(theirs: Round, paths: Paths, patient: int, job: Job, taste: Taste) -> Opening | None:
    """Where walks differ: the job where it takes its medic least out of their way, if it fits anywhere."""
    visits = theirs.visits
    by_deadline = sum(due <= job.due for due in theirs.dues)
    fitting = []
    last = None
    for place in range(len(visits) + 1):
        detour = paths.walk(last, patient)
        end = theirs.ends[place] + detour + job.ms
        if place < len(visits):
            following = visits[place].patient
            detour += paths.walk(patient, following) - paths.walk(last, following)
            last = following
        if end <= job.due and detour + job.ms <= theirs.spare[place]:
            fitting.append((detour, abs(place - by_deadline), place, end))
    if not fitting:
        return None
    detour, _, place, end = min(fitting)
    new = visit(patient, (job,), turn=_turn_at(visits, place))
    return (taste(job._replace(ms=job.ms + detour), end), 1 + len(visits) - place), job, (), new


def _turn_at(visits: list[Visit], place: int) -> float:
    """For a visit that is to go before the one at this place."""
    if not visits:
        return 0
    if place == 0:
        return visits[0].turn - 1
    if place == len(visits):
        return visits[-1].turn + 1
    return (visits[place - 1].turn + visits[place].turn) / 2
