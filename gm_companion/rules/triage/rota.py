"""A plan that is being put together: who visits whom, and whether one more would fit."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from typing import Self

from gm_companion.rules.triage.problem import NEVER, Choice, Choices, Cure, Job, Medic, Problem, Visit, visit

# How much a job is disliked, given when it would be done.
Taste = Callable[[Job, int], float]


class Round:
    """One medic's visits, in order. It never changes, so a rota is cheap to copy."""

    __slots__ = ("drive", "dues", "ends", "medic", "sound", "spare", "up", "visits", "walk")

    def __init__(self, medic: Medic, walk: int, up: int, visits: Iterable[Visit]) -> None:
        self.medic, self.walk, self.up, self.visits = medic, walk, up, sorted(visits)
        time, drive = max(medic.away, up) - walk, medic.drive
        self.dues, self.ends = [each.due if each.moves else -NEVER for each in self.visits], [time]
        for moves, _, _, ms, jobs in self.visits:
            time = time + walk + ms if moves else medic.ready + ms
            self.ends.append(time)
            for job in jobs:
                drive -= job.pushes
        self.spare = spare = [NEVER] * len(self.ends)  # How much later each visit, and all after it, could be.
        for place in range(len(self.visits) - 1, -1, -1):
            spare[place] = min(spare[place + 1], self.visits[place].due - self.ends[place + 1])
        self.drive, self.sound = drive, drive >= 0 and spare[0] >= 0

    def changed(self, gone: Iterable[Visit] = (), added: Iterable[Visit] = ()) -> "Round":
        return Round(self.medic, self.walk, self.up, [*(each for each in self.visits if each not in gone), *added])


class Rota:
    def __init__(self, problem: Problem) -> None:
        self.problem, self.value = problem, 0
        self.choices: Choices = {}
        self.rounds = [Round(medic, problem.walk, NEVER if medic.fallen else -NEVER, ()) for medic in problem.medics]
        self.work = [0]  # Shared with its copies: how many jobs have been tried.

    @classmethod
    def of(cls, problem: Problem, choices: Choices) -> Self:
        rota = cls(problem)
        for patient, choice in choices.items():
            rota.put(patient, choice)
        return rota

    def copy(self) -> Self:
        other = object.__new__(type(self))
        vars(other).update(vars(self), choices=dict(self.choices), rounds=list(self.rounds))
        return other

    @property
    def sound(self) -> bool:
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
        if (medic := self.problem.patients[patient].medic) is not None:
            old = self.rounds[medic]
            self.rounds[medic] = Round(old.medic, old.walk, up, old.visits)

    def lift(self, patient: int) -> Choice:
        """Take them out, leaving alone whatever they were to do as a medic."""
        choice = self.choices.pop(patient)
        self.value -= self.problem.patients[patient].worth - choice.pushes
        for medic in {each.medic for each in choice.visits}:
            self.rounds[medic] = self.rounds[medic].changed(gone=choice.visits)
            self.work[0] += 10 + len(self.rounds[medic].visits)
        return choice

    def drop(self, patient: int) -> None:
        """Take them out, and with a fallen medic all whom they were to treat."""
        if patient in self.choices:
            self.lift(patient)
            self.stays_down(patient)

    def stays_down(self, patient: int) -> None:
        if (medic := self.problem.patients[patient].medic) is not None:
            for each in self.rounds[medic].visits:
                self.drop(each.patient)
            self.rises(patient, NEVER)

    def fit(self, patient: int, taste: Taste, cures: Iterable[Cure] | None = None) -> bool:
        """Add them by the first cure that fits, moving nobody else to another medic. Says whether one did."""
        for cure in self.problem.patients[patient].cures if cures is None else cures:
            if (visits := self._place(patient, cure.needs, (), taste)) is not None:
                self._note(patient, Choice(visits, cure))
                return True
        return False

    def _place(
        self, patient: int, needs: tuple[tuple[Job, ...], ...], made: tuple[Visit, ...], taste: Taste
    ) -> tuple[Visit, ...] | None:
        if not needs:
            return made
        # A second try for the first job, since the way that suits it best may leave no room for the next.
        for _, job, old, new in sorted(self._openings(patient, needs[0], made, taste))[: 1 if made else 2]:
            before = self.rounds[job.medic]
            added = new or visit(patient, (job,))
            self.rounds[job.medic] = before.changed(old, [added])
            self.work[0] += 10 + len(before.visits)
            visits = self._place(patient, needs[1:], (*(each for each in made if each not in old), added), taste)
            if visits is not None:
                return visits
            self.rounds[job.medic] = before
        return None

    def _openings(
        self, patient: int, jobs: tuple[Job, ...], made: tuple[Visit, ...], taste: Taste
    ) -> Iterator[tuple[tuple[float, int], Job, tuple[Visit, ...], Visit | None]]:
        """Each job that fits: how it is liked, and any visit that it would replace with another."""
        walk, rounds = self.problem.walk, self.rounds
        self.work[0] += 3 + len(jobs)
        for job in jobs:
            due, ms, pushes, medic, _, _, _ = job
            theirs = rounds[medic]
            if pushes > theirs.drive:
                continue
            place = bisect_right(theirs.dues, due)
            if walk + ms <= theirs.spare[place] and (end := theirs.ends[place] + walk + ms) <= due:
                held_up = len(theirs.visits) - place
                yield (taste(job, end), 1 + held_up), job, (), None
            if walk and (made or theirs.medic.beside == patient):
                old = tuple(each for each in made if each.medic == medic)[-1:]
                if old or theirs.medic.beside == patient:
                    new = visit(patient, (*old[0].jobs, job), old[0].moves) if old else visit(patient, (job,), False)
                    self.work[0] += 10 + len(theirs.visits)
                    if (tried := theirs.changed(old, [new])).sound:
                        end = tried.ends[tried.visits.index(new) + 1]
                        yield (taste(job._replace(ms=ms - walk), end), 0), job, old, new
