"""The best plan, and the proof that it is.

A medic can make a set of visits if, for every deadline, those due by then fit before it. So a plan is a knapsack: each
patient is treated in one of several ways or not at all, and each way takes some room before each medic's deadlines,
and some Drive. All that room is packed into one integer, a field to a deadline, so that one subtraction tries a way
against every limit. Patients are taken in turn, keeping only the part-plans that no other beats in every field.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from math import gcd, prod
from typing import Any, NamedTuple

from gm_companion.rules.triage.problem import NEVER, Choice, Choices, Cure, Job, Medic, Problem, Visit, best_hope, visit

LISTING = 60  # The work of listing one way to treat a patient, against 1 for trying it.


class Option(NamedTuple):
    room: int
    worth: int
    choice: Choice | None


class Proof(NamedTuple):
    better: Choices | None  # None if nothing was found to beat the value given.
    finished: bool


def proved(problem: Problem, to_beat: int, work: int) -> Proof:
    """Gives up when `work` runs out."""
    work -= LISTING * sum(prod(map(len, cure.needs)) for patient in problem.patients for cure in patient.cures)
    if work < 0:
        return Proof(None, False)
    choices = {n: [c for cure in p.cures for c in _choices(problem, n, cure)] for n, p in enumerate(problem.patients)}
    choices = {patient: found for patient, found in choices.items() if found}
    room = Room(problem, choices)
    options = {patient: room.options(patient, found) for patient, found in choices.items()}
    # Fallen medics first, since all else hangs on them; then by deadline, so that the early fields stop mattering.
    dues = {n: [visit.due for choice in found for visit in choice.visits] or [0] for n, found in choices.items()}
    order = sorted(choices, key=lambda n: (problem.patients[n].medic is None, min(dues[n]), max(dues[n])))
    hope, matters = [0], [room.guards]
    for patient in reversed(order):
        hope.append(hope[-1] + best_hope(problem.patients[patient]))
        matters.append(matters[-1] | room.fields_used(options[patient]))

    guards = room.guards
    plans: list[tuple[int, int, Any]] = [(0, room.whole, None)]  # Value, room left, and the choices as a chain.
    for turn, patient in enumerate(order):
        needed, mask = to_beat - hope[-turn - 2], matters[-turn - 2]
        found: dict[int, tuple[int, int, Any]] = {}
        for worth, left, chain in plans:
            for takes, adds, choice in options[patient]:
                if worth + adds <= needed:
                    break
                if (after := left - takes) & guards == guards:
                    after &= mask
                    if after not in found or found[after][0] < worth + adds:
                        found[after] = worth + adds, after, (patient, choice, chain)
        work -= len(plans) * len(options[patient])
        plans, work = _unbeaten(found, guards, work)
        if work < 0:
            return Proof(None, False)
    if not plans or plans[0][0] <= to_beat:
        return Proof(None, True)
    better, chain = {}, plans[0][2]
    while chain:
        patient, choice, chain = chain
        if choice:
            better[patient] = choice
    return Proof(better, True)


def _unbeaten(found: dict[int, tuple[int, int, Any]], guards: int, work: int) -> tuple[list[tuple[int, int, Any]], int]:
    plans = []
    rooms: list[int] = []
    for plan in sorted(found.values(), key=lambda plan: plan[:2], reverse=True):
        left = plan[1] ^ guards
        for tries, other in enumerate(reversed(rooms)):
            if (other - left) & guards == guards:
                work -= tries
                break
        else:
            work -= len(rooms)
            if work < 0:
                break
            plans.append(plan)
            rooms.append(plan[1])
    return plans, work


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


class Room:
    """The packing. Each field has a guard bit above it, which a subtraction that doesn't fit knocks out."""

    def __init__(self, problem: Problem, choices: dict[int, list[Choice]]) -> None:
        self._problem = problem
        self.whole = self.guards = self._width = 0
        self._fields: list[int] = []
        self._visits: dict[Visit, int] = {}
        self._late: dict[tuple[int, int], int] = {}  # What a medic loses by starting their rounds only then.
        visits = {each for found in choices.values() for choice in found for each in choice.visits}
        for place in range(len(problem.medics)):
            own = [found for patient, found in choices.items() if problem.patients[patient].medic == place]
            ups = {choice.cure.up for found in own for choice in found}
            self._lay_out(place, [each for each in visits if each.medic == place], ups, bool(own))

    def _field(self, size: int, most_taken: int) -> int:
        """Gives the new field's 1."""
        one, bits = 1 << self._width, max(size, most_taken).bit_length()
        self._fields.append(((1 << bits) - 1) * one)
        self.guards |= one << bits
        self.whole |= size * one | one << bits
        self._width += bits + 1
        return one

    def _lay_out(self, place: int, visits: list[Visit], ups: set[int], can_rise: bool) -> None:
        medic, walk = self._problem.medics[place], self._problem.walk
        moving = [each for each in visits if each.moves]
        # The first walk is allowed for in `away`, so their rounds are reckoned from one walk earlier.
        base = NEVER if medic.fallen and not can_rise else medic.away - walk
        later = {up - walk for up in (*ups, NEVER)} if medic.fallen else set()
        later |= {medic.ready + each.ms for each in visits if not each.moves}
        starts = [base, *sorted(later)]
        unit = gcd(*(each.ms + walk for each in moving)) or 1
        longest: dict[tuple[int, str], int] = defaultdict(int)
        for each in moving:
            for job in each.jobs:
                longest[each.patient, job.wound] = max(longest[each.patient, job.wound], job.ms + walk)
        most = -(-sum(longest.values()) // unit)
        dues = sorted({each.due for each in moving})
        sizes = {due: tuple(max(0, min(most, (due - start) // unit)) for start in starts) for due in dues}
        ones = {size: self._field(size[0], 2 * most) for size in dict.fromkeys(sizes.values())}
        onwards, total = {}, 0
        for size in reversed(ones):
            onwards[size] = total = total + ones[size]
        for index, start in enumerate(starts):
            self._late[place, start] = sum((size[0] - size[index]) * one for size, one in ones.items())
        point = self._field(medic.drive, sum(each.pushes for each in visits))
        for each in visits:
            if each.moves:
                takes = (each.ms + walk) // unit * onwards[sizes[each.due]]
            else:
                takes = self._late[place, medic.ready + each.ms]
            self._visits[each] = takes + each.pushes * point

    def options(self, patient: int, choices: list[Choice]) -> list[Option]:
        """Best first, with leaving them untreated among them."""
        who, walk, guards = self._problem.patients[patient], self._problem.walk, self.guards
        found = [Option(0 if who.medic is None else self._late[who.medic, NEVER - walk], 0, None)]
        for choice in choices:
            takes = sum(map(self._visits.__getitem__, choice.visits))
            if who.medic is not None:
                takes += self._late[who.medic, choice.cure.up - walk]
            if (self.whole - takes) & guards == guards:
                found.append(Option(takes, who.worth - choice.pushes, choice))
        kept: list[Option] = []
        for option in sorted(found, key=lambda option: (-option.worth, option.room)):
            room = option.room | guards
            if not any((room - other.room) & guards == guards for other in kept[-40:]):
                kept.append(option)
        return kept

    def fields_used(self, options: list[Option]) -> int:
        used = 0
        for option in options:
            used |= option.room
        return sum(field for field in self._fields if field & used)
