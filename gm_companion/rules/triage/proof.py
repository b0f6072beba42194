"""The best plan, and the proof that it is.

A medic can make a set of visits if, for every deadline, those due by then fit before it. So a plan is a knapsack: each
patient is treated in one of several ways or not at all, and each way takes some room before each medic's deadlines,
and some Drive. Patients are taken in turn, keeping only the part-plans that could still beat the best known, and that
no other beats both in value and in every kind of room.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from math import prod
from operator import itemgetter
from typing import Any, NamedTuple

from gm_companion.rules.triage.problem import LIFE, Choice, Choices, Cure, Job, Medic, Problem, Visit, visit
from gm_companion.rules.triage.room import Room

FEW = 12  # Part-plans that it doesn't pay to thin out.
LISTING = 100  # The work of listing one way to treat a patient, against 1 for trying it.


class Option(NamedTuple):
    worth: int
    takes: int
    choice: Choice | None


class Turn(NamedTuple):
    """One patient, and what is known of those who come after them."""

    patient: int
    options: list[Option]
    hope: int  # The most value that they could add,
    demand: int  # the most room that they could take,
    fields: int  # and the fields that they could run out of.
    plain: bool  # None of them changes when a medic starts.


class Part(NamedTuple):
    value: int
    room: int
    chain: Any  # A patient, their choice, and the chain before.


class Proof:
    """Gives up when its work runs out."""

    def __init__(self, problem: Problem, work: int) -> None:
        self._problem, self.narrowed = problem, False
        ways = sum(prod(map(len, cure.needs)) for patient in problem.patients for cure in patient.cures)
        self.work = work - LISTING * ways if 4 * LISTING * ways <= work else -1
        if not self.spent:
            self._lay_out()

    @property
    def spent(self) -> bool:
        return self.work < 0

    def _lay_out(self) -> None:
        problem = self._problem
        listed = (
            (n, [c for cure in p.cures for c in _choices(problem, n, cure)]) for n, p in enumerate(problem.patients)
        )
        choices = {patient: found for patient, found in listed if found}
        self._room = room = Room(problem, choices)
        beside = {medic.beside for medic in problem.medics}
        shifts = {n for n in choices if n in beside or problem.patients[n].medic is not None}
        dues = {n: [each.due for choice in found for each in choice.visits] or [0] for n, found in choices.items()}
        # By deadline, so that the early fields stop mattering.
        order = sorted(choices, key=lambda n: (n not in shifts, min(dues[n]), max(dues[n])))
        self._turns: list[Turn] = []
        hope, demand, fields, plain = 0, 0, room.drives, True
        for patient in reversed(order):
            options = self._options(patient, choices[patient])
            self._turns.insert(0, Turn(patient, options, hope, demand, fields, plain))
            hope += options[0].worth
            demand += room.greatest(option.takes for option in options)
            fields |= room.due_at(each for option in options if option.choice for each in option.choice.visits)
            plain &= patient not in shifts

    def _options(self, patient: int, choices: list[Choice]) -> list[Option]:
        """Best first, with leaving them untreated among them."""
        room, worth = self._room, self._problem.patients[patient].worth
        found = [Part(0, room.whole - room.taken(patient, None), None)]
        for choice in choices:
            if (left := room.whole - room.taken(patient, choice)) & room.guards == room.guards:
                found.append(Part(worth - choice.pushes, left, choice))
        return [Option(value, room.whole - left, choice) for value, left, choice in self._unbeaten(found)]

    def _unbeaten(self, parts: list[Part]) -> list[Part]:
        """Best first."""
        guards, kept, last, work = self._room.guards, [], -1, 0
        rooms: list[int] = []
        for part in sorted(parts, key=itemgetter(0, 1), reverse=True):
            if part.room == last:
                continue
            last, wanted = part.room, part.room ^ guards
            for room in rooms:
                if (room - wanted) & guards == guards:
                    if room is not rooms[0]:  # What beats one is likely to beat the next.
                        rooms.remove(room)
                        rooms.insert(0, room)
                    work += len(rooms) // 8
                    break
            else:
                work += len(rooms)
                kept.append(part)
                rooms.insert(0, last)
                if work > self.work:
                    break
        self.work -= work
        return kept

    def best(self, to_beat: int, width: int = 0) -> Choices | None:
        """None if nothing beats that value, or the work runs out. With a `width` it keeps only so many part-plans."""
        self.narrowed = False
        room, guards = self._room, self._room.guards
        parts = [Part(0, room.whole, None)]
        for patient, options, hope, demand, fields, plain in self._turns:
            self.work -= len(parts) * len(options)
            if self.spent:
                return None
            needed = to_beat - hope
            found: dict[int, tuple[int, Any]] = {}
            for value, left, chain in parts:
                for worth, takes, choice in options:
                    if (worth := worth + value) <= needed:
                        break
                    after = left - takes
                    if after & guards == guards and (after not in found or found[after][0] < worth):
                        found[after] = worth, (patient, choice, chain)
            self.work -= 25 * len(found)
            if self.spent:
                return None
            rooms = room.usable(found, demand, fields) if plain and len(found) > FEW else found
            parts = [Part(value, left, chain) for left, (value, chain) in zip(rooms, found.values(), strict=True)]
            parts = self._unbeaten(parts)
            if width and len(parts) > width:
                parts, self.narrowed = self._likeliest(parts, width), True
        if not parts or parts[0].value <= to_beat:
            return None
        better, chain = {}, parts[0].chain
        while chain:
            patient, choice, chain = chain
            if choice:
                better[patient] = choice
        return better

    def _likeliest(self, parts: list[Part], width: int) -> list[Part]:
        """Those with the most time left, for each value; and more of them for the most lives."""
        ranks: dict[int, int] = defaultdict(int)
        ranked = []
        for part in sorted(parts, key=lambda part: self._room.time_in(part.room), reverse=True):
            ranks[part.value] += 1
            ranked.append((ranks[part.value] * (1 + 2 * ((parts[0].value - part.value + LIFE // 2) // LIFE)), part))
        return [part for _, part in sorted(ranked, key=lambda each: each[0])[:width]]


def _choices(problem: Problem, patient: int, cure: Cure) -> Iterator[Choice]:
    if not problem.walk:
        for visits in product(*([visit(patient, (job,)) for job in need] for need in cure.needs)):
            yield Choice(visits, cure)
        return
    for jobs in product(*cure.needs):
        shares: dict[int, list[Job]] = defaultdict(list)
        for job in sorted(jobs):
            shares[job.medic].append(job)
        rounds = [list(_rounds(patient, tuple(own), problem.medics[medic])) for medic, own in shares.items()]
        for each in product(*rounds):
            yield Choice(sum(each, ()), cure)


def _rounds(patient: int, jobs: tuple[Job, ...], medic: Medic | None) -> Iterator[tuple[Visit, ...]]:
    """One medic's jobs on one patient, as one visit or several. Coming back only helps for a later deadline."""
    if not jobs:
        yield ()
    for count in range(1, len(jobs) + 1):
        for rest in _rounds(patient, jobs[count:], None):
            if not rest or jobs[count].due > jobs[0].due:
                yield visit(patient, jobs[:count]), *rest
            if medic and medic.beside == patient:
                staying = visit(patient, jobs[:count], moves=False)
                if medic.ready + staying.ms <= staying.due:
                    yield staying, *rest
