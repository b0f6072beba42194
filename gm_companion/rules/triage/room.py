"""All the medics' time and Drive, packed into one integer so that one subtraction tries a choice against every limit.

Each medic has a field for each deadline, which holds the time that they have before it, and one for Drive. The top bit
of a field is a guard: a subtraction that doesn't fit knocks it out.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import accumulate
from math import gcd
from operator import mul
from struct import Struct

from gm_companion.rules.triage.problem import NEVER, Choice, Problem, Visit


class Room:
    def __init__(self, problem: Problem, choices: dict[int, list[Choice]]) -> None:
        self._problem = problem
        visits: dict[int, set[Visit]] = defaultdict(set)
        for each in (each for found in choices.values() for choice in found for each in choice.visits):
            visits[each.medic].add(each)
        measures = [self._measure(visits[place]) for place in range(len(problem.medics))]
        pushes = (sum(each.pushes for each in own) for own in visits.values())
        largest = max([0, *(2 * most for _, most in measures), *pushes, *(medic.drive for medic in problem.medics)])
        self._bits = 16 if largest < 1 << 15 else 64
        self.whole = self.guards = self.drives = 0
        self._units: list[int] = []  # Milliseconds in each field's 1, or 0 for Drive.
        self._owners: list[int] = []
        self._visits: dict[Visit, tuple[int, int]] = {}  # What each takes, and the field of its deadline.
        self._late: dict[tuple[int, int], int] = {}  # What a medic loses by starting their rounds only then.
        for place, (unit, most) in enumerate(measures):
            own = [found for patient, found in choices.items() if problem.patients[patient].medic == place]
            self._lay_out(place, visits[place], {choice.cure.up for found in own for choice in found}, unit, most)
        self._fields = Struct(f"<{len(self._units)}{'H' if self._bits == 16 else 'Q'}")
        self._strides = list(self._looking_ahead())

    def _measure(self, visits: set[Visit]) -> tuple[int, int]:
        """The longest unit that all their visits are whole numbers of, and the most of those that they could need."""
        walk, moving = self._problem.walk, [each for each in visits if each.moves]
        unit = gcd(*(each.ms + walk for each in moving)) or 1
        longest: dict[tuple[int, str], int] = defaultdict(int)
        for each in moving:
            for job in each.jobs:
                longest[each.patient, job.wound] = max(longest[each.patient, job.wound], job.ms + walk)
        return unit, -(-sum(longest.values()) // unit)

    def _field(self, size: int, owner: int, unit: int) -> int:
        """Gives the new field's 1."""
        one = 1 << self._bits * len(self._units)
        self._units.append(unit)
        self._owners.append(owner)
        self.guards |= one << self._bits - 1
        self.whole |= size * one | self.guards
        return one

    def _spread(self, ones: int) -> int:
        return (ones << self._bits - 1) - ones

    def _lay_out(self, place: int, visits: set[Visit], ups: set[int], unit: int, most: int) -> None:
        medic, walk = self._problem.medics[place], self._problem.walk
        # The first walk is allowed for in `away`, so their rounds are reckoned from one walk earlier.
        base = NEVER if medic.fallen and not ups else medic.away - walk
        later = {up - walk for up in (*ups, NEVER)} if medic.fallen else set()
        starts = [base, *sorted(later | {medic.ready + each.ms for each in visits if not each.moves})]
        dues = sorted({each.due for each in visits if each.moves})
        sizes = {due: tuple(max(0, min(most, (due - start) // unit)) for start in starts) for due in dues}
        ones = {size: self._field(size[0], place, unit) for size in dict.fromkeys(sizes.values())}
        onwards = dict(zip(reversed(ones), accumulate(reversed(ones.values())), strict=True))
        for index, start in enumerate(starts):
            self._late[place, start] = sum((size[0] - size[index]) * one for size, one in ones.items())
        point = self._field(medic.drive, ~place, 0)
        self.drives |= self._spread(point)
        for each in visits:
            if each.moves:
                size = sizes[each.due]
                takes, field = (each.ms + walk) // unit * onwards[size], self._spread(ones[size])
            else:
                takes, field = self._late[place, medic.ready + each.ms], 0
            self._visits[each] = takes + each.pushes * point, field

    def _looking_ahead(self) -> Iterable[tuple[int, int]]:
        """Shifts by 1, 2, 4... fields, each with the fields where that brings in nothing of the same medic's."""
        owners, stride = self._owners, 1
        while any(same := [a == b for a, b in zip(owners, owners[stride:], strict=False)]):
            others = (1 << self._bits * n for n in range(len(owners)) if n >= len(same) or not same[n])
            yield self._bits * stride, self._spread(sum(others))
            stride *= 2

    def taken(self, patient: int, choice: Choice | None) -> int:
        takes = sum(self._visits[each][0] for each in choice.visits) if choice else 0
        if (medic := self._problem.patients[patient].medic) is not None:
            takes += self._late[medic, (choice.cure.up if choice else NEVER) - self._problem.walk]
        return takes

    def due_at(self, visits: Iterable[Visit]) -> int:
        return sum({self._visits[each][1] for each in visits})

    def greatest(self, takings: Iterable[int]) -> int:
        """Field by field."""
        most = 0
        for takes in takings:
            less = ((takes | self.guards) - most) & self.guards
            most ^= (most ^ takes) & (less - (less >> self._bits - 1))
        return most

    def usable(self, rooms: Iterable[int], demand: int, fields: int) -> list[int]:
        """Less what can make no difference: time that a later deadline forbids, and more than anyone could need."""
        guards, top, found = self.guards, self._bits - 1, []
        rest = guards | demand & ~fields
        for room in rooms:
            for shift, others in self._strides:
                later = (room ^ guards) >> shift | others
                more = (room - later) & guards
                room ^= (room ^ later) & (more - (more >> top))
            more = (room - demand) & guards
            found.append((room ^ (room ^ demand) & (more - (more >> top))) & fields | rest)
        return found

    def time_in(self, room: int) -> int:
        fields = self._fields.unpack((room ^ self.guards).to_bytes(self._fields.size, "little"))
        total: int = sum(map(mul, fields, self._units))
        return total
