"""The best plan where all walks are alike, and the proof that it is.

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
KEEPING = 25  # The work of keeping a part-plan.


class Option(NamedTuple):
    """One way to treat a patient, or with no choice to leave them."""

    worth: int
    takes: int  # Room.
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
    """A plan for the patients so far, and the room that it leaves."""

    value: int
    room: int
    chain: Any  # A patient, their choice, and the chain before.


class Proof:
    """A search of every plan for one problem. It gives up when its `work` runs out."""

    def __init__(self, problem: Problem, work: int) -> None:
        self._problem = problem
        self.narrowed = False  # The last search threw away part-plans that it should have kept.
        ways = sum(prod(map(len, cure.needs)) for patient in problem.patients for cure in patient.cures)
        if 4 * LISTING * ways > work:
            self.work = -1
            return
        self.work = work - LISTING * ways
        self._lay_out()

    @property
    def spent(self) -> bool:
        return self.work < 0

    def _lay_out(self) -> None:
        problem = self._problem
        choices: dict[int, list[Choice]] = {}
        for place, each in enumerate(problem.patients):
            if found := [choice for cure in each.cures for choice in _choices(problem, place, cure)]:
                choices[place] = found
        room = Room(problem, choices)
        self._room = room
        beside = {medic.beside for medic in problem.medics}
        # Those whose treatment changes when a medic starts.
        shifts = {place for place in choices if place in beside or problem.patients[place].medic is not None}
        # By deadline, so that the early fields stop mattering.
        order = sorted(choices, key=lambda place: (place not in shifts, *_first_and_last_due(choices[place])))
        self._turns: list[Turn] = []
        hope = 0
        demand = 0
        fields = room.drives
        plain = True
        for patient in reversed(order):
            options = self._options(patient, choices[patient])
            self._turns.insert(0, Turn(patient, options, hope, demand, fields, plain))
            hope += options[0].worth
            demand += room.greatest(option.takes for option in options)
            treated = [option.choice for option in options if option.choice]
            fields |= room.due_at(each for choice in treated for each in choice.visits)
            plain &= patient not in shifts

    def _options(self, patient: int, choices: list[Choice]) -> list[Option]:
        """Best first, with leaving them untreated among them."""
        room = self._room
        worth = self._problem.patients[patient].worth
        found = [Part(0, room.whole - room.taken(patient, None), None)]
        for choice in choices:
            left = room.whole - room.taken(patient, choice)
            if left & room.guards == room.guards:
                found.append(Part(worth - choice.pushes, left, choice))
        return [Option(value, room.whole - left, choice) for value, left, choice in self._unbeaten(found)]

    def _unbeaten(self, parts: list[Part]) -> list[Part]:
        """Those that no other equals in value and in every kind of room, best first."""
        guards = self._room.guards
        kept = []
        rooms: list[int] = []  # Of those that are kept.
        last = -1
        work = 0
        for part in sorted(parts, key=itemgetter(0, 1), reverse=True):
            if part.room == last:
                continue
            last = part.room
            wanted = part.room ^ guards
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
        """The best plan, or None if nothing beats that value or the work runs out.

        With a `width` it keeps only so many part-plans.
        """
        self.narrowed = False
        parts = [Part(0, self._room.whole, None)]
        for turn in self._turns:
            self.work -= len(parts) * len(turn.options)
            if self.spent:
                return None
            found = self._extended(parts, turn, to_beat - turn.hope)
            self.work -= KEEPING * len(found)
            if self.spent:
                return None
            rooms = list(found)
            if turn.plain and len(found) > FEW:
                rooms = self._room.usable(rooms, turn.demand, turn.fields)
            parts = [Part(value, left, chain) for left, (value, chain) in zip(rooms, found.values(), strict=True)]
            parts = self._unbeaten(parts)
            if width and len(parts) > width:
                parts = self._likeliest(parts, width)
                self.narrowed = True
        if not parts or parts[0].value <= to_beat:
            return None
        return _unchained(parts[0].chain)

    def matching(self, value: int) -> Choices | None:
        """A plan of this value, which none exceeds."""
        return self.best(value - 1)

    def _extended(self, parts: list[Part], turn: Turn, needed: int) -> dict[int, tuple[int, Any]]:
        """Each part-plan with each option that fits and beats `needed`: the best value and its chain, by room."""
        guards = self._room.guards
        patient = turn.patient
        found: dict[int, tuple[int, Any]] = {}
        for value, left, chain in parts:
            for worth, takes, choice in turn.options:
                total = value + worth
                if total <= needed:
                    break
                after = left - takes
                if after & guards == guards and (after not in found or found[after][0] < total):
                    found[after] = (total, (patient, choice, chain))
        return found

    def _likeliest(self, parts: list[Part], width: int) -> list[Part]:
        """Those with the most time left, for each value; and more of them for the most lives."""
        ranks: dict[int, int] = defaultdict(int)
        ranked = []
        for part in sorted(parts, key=lambda part: self._room.time_in(part.room), reverse=True):
            ranks[part.value] += 1
            lives_behind = (parts[0].value - part.value + LIFE // 2) // LIFE
            ranked.append((ranks[part.value] * (1 + 2 * lives_behind), part))
        return [part for _, part in sorted(ranked, key=lambda each: each[0])[:width]]


def _unchained(chain: Any) -> Choices:
    choices = {}
    while chain:
        patient, choice, chain = chain
        if choice:
            choices[patient] = choice
    return choices


def _first_and_last_due(choices: list[Choice]) -> tuple[int, int]:
    dues = [each.due for choice in choices for each in choice.visits]
    return min(dues, default=0), max(dues, default=0)


def _choices(problem: Problem, patient: int, cure: Cure) -> Iterator[Choice]:
    """Every way of sharing out one cure among the medics, in visits."""
    if not problem.walk:
        for_each_need = [[visit(patient, (job,)) for job in need] for need in cure.needs]
        for visits in product(*for_each_need):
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
