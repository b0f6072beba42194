"""All the medics' time and Drive, packed into one integer so that one subtraction tries a choice against every limit.

Each medic has a field for each deadline, which holds the time that they have before it, and one for Drive. The top bit
of a field is a guard: a subtraction that doesn't fit knocks it out. A number with a 1 in the lowest bit of some
fields is called their `ones`, and a mask has all of their bits but the guards.
"""

from collections import defaultdict
from collections.abc import Iterable
from math import gcd
from operator import mul
from struct import Struct

from gm_companion.rules.triage.problem import NEVER, Choice, Problem, Visit


class Room:
    """The layout of the fields for one problem, and sums on the integers that have it."""

    def __init__(self, problem: Problem, choices: dict[int, list[Choice]]) -> None:
        self._problem = problem
        visits: dict[int, set[Visit]] = defaultdict(set)  # By medic.
        rises: dict[int | None, set[int]] = defaultdict(set)  # When each fallen medic could be up.
        for patient, found in choices.items():
            for choice in found:
                rises[problem.patients[patient].medic].add(choice.cure.up)
                for each in choice.visits:
                    visits[each.medic].add(each)
        measures = [self._measure(visits[place]) for place in range(len(problem.medics))]
        sizes = [2 * most for _, most in measures]
        sizes += [sum(each.pushes for each in own) for own in visits.values()]
        sizes += [medic.drive for medic in problem.medics]
        is_small = max(sizes, default=0) < 1 << 15
        self._bits = 16 if is_small else 64
        self.whole = 0  # All the room that there is.
        self.guards = 0
        self.drives = 0  # The mask of the fields for Drive.
        self._units: list[int] = []  # Milliseconds in each field's 1, or 0 for Drive.
        self._owners: list[int] = []  # Each field's medic. Their Drive has a negative number, to keep it apart.
        self._visits: dict[Visit, tuple[int, int]] = {}  # What each takes, and the field of its deadline.
        self._late: dict[tuple[int, int], int] = {}  # What a medic loses by starting their rounds only then.
        for place, (unit, most) in enumerate(measures):
            self._lay_out(place, visits[place], rises[place], unit, most)
        code = "H" if is_small else "Q"
        self._fields = Struct(f"<{len(self._units)}{code}")
        self._strides = list(self._looking_ahead())

    def _measure(self, visits: set[Visit]) -> tuple[int, int]:
        """The longest unit that all their visits are whole numbers of, and the most of those that they could need."""
        walk = self._problem.walk
        moving = [each for each in visits if each.moves]
        unit = gcd(*(each.ms + walk for each in moving)) or 1
        longest: dict[tuple[int, str], int] = defaultdict(int)
        for each in moving:
            for job in each.jobs:
                longest[each.patient, job.wound] = max(longest[each.patient, job.wound], job.ms + walk)
        return unit, (sum(longest.values()) + unit - 1) // unit

    def _field(self, size: int, owner: int, unit: int) -> int:
        """Add a field, and give its 1."""
        one = 1 << (self._bits * len(self._units))
        self._units.append(unit)
        self._owners.append(owner)
        self.guards |= one << (self._bits - 1)
        self.whole |= size * one | self.guards
        return one

    def _mask(self, ones: int) -> int:
        return (ones << (self._bits - 1)) - ones

    def _starts(self, place: int, visits: set[Visit], rises: set[int]) -> list[int]:
        """When a medic's rounds could begin: at the soonest, and then after rising or after staying with a patient.

        The first walk is allowed for in `away`, so their rounds are reckoned from one walk earlier.
        """
        medic = self._problem.medics[place]
        walk = self._problem.walk
        soonest = NEVER if medic.fallen and not rises else medic.away - walk
        later = {medic.ready + each.ms for each in visits if not each.moves}
        if medic.fallen:
            later |= {up - walk for up in (*rises, NEVER)}
        return [soonest, *sorted(later)]

    def _lay_out(self, place: int, visits: set[Visit], rises: set[int], unit: int, most: int) -> None:
        """Add one medic's fields. Deadlines that leave the same room from every start share one."""
        medic = self._problem.medics[place]
        starts = self._starts(place, visits, rises)
        dues = sorted({each.due for each in visits if each.moves})
        sizes = {due: tuple(max(0, min(most, (due - start) // unit)) for start in starts) for due in dues}
        ones = {size: self._field(size[0], place, unit) for size in dict.fromkeys(sizes.values())}
        onwards = {}  # The ones of each field and all the later, since time taken is lost to those too.
        later = 0
        for size in reversed(ones):
            later += ones[size]
            onwards[size] = later
        for index, start in enumerate(starts):
            self._late[place, start] = sum((size[0] - size[index]) * one for size, one in ones.items())
        one_drive = self._field(medic.drive, -1 - place, 0)
        self.drives |= self._mask(one_drive)
        for each in visits:
            drive = each.pushes * one_drive
            if each.moves:
                size = sizes[each.due]
                units = (each.ms + self._problem.walk) // unit
                self._visits[each] = (units * onwards[size] + drive, self._mask(ones[size]))
            else:
                self._visits[each] = (self._late[place, medic.ready + each.ms] + drive, 0)

    def _looking_ahead(self) -> Iterable[tuple[int, int]]:
        """Shifts by 1, 2, 4... fields, each with the fields where that brings in nothing of the same medic's."""
        owners = self._owners
        stride = 1
        while True:
            same = {field for field in range(len(owners) - stride) if owners[field] == owners[field + stride]}
            if not same:
                return
            others = sum(1 << (self._bits * field) for field in range(len(owners)) if field not in same)
            yield self._bits * stride, self._mask(others)
            stride *= 2

    def taken(self, patient: int, choice: Choice | None) -> int:
        """The room that a choice takes. With none, a fallen medic stays down, and all their time is lost."""
        takes = 0
        up = NEVER
        if choice:
            takes = sum(self._visits[each][0] for each in choice.visits)
            up = choice.cure.up
        medic = self._problem.patients[patient].medic
        if medic is not None:
            takes += self._late[medic, up - self._problem.walk]
        return takes

    def due_at(self, visits: Iterable[Visit]) -> int:
        """The mask of these visits' deadlines."""
        return sum({self._visits[each][1] for each in visits})

    def greatest(self, takings: Iterable[int]) -> int:
        """The greatest of these, field by field."""
        most = 0
        for takes in takings:
            greater = ((takes | self.guards) - most) & self.guards  # The guards of the fields where `takes` wins.
            mask = greater - (greater >> (self._bits - 1))
            most ^= (most ^ takes) & mask
        return most

    def usable(self, rooms: Iterable[int], demand: int, fields: int) -> list[int]:
        """Each less what can make no difference: time that a later deadline forbids, and more than anyone could need.

        Both steps take the lesser of two, field by field, in the way of `greatest`.
        """
        guards = self.guards
        top = self._bits - 1
        ample = guards | (demand & ~fields)  # For the fields that nobody can run out of.
        found = []
        for room in rooms:
            for shift, others in self._strides:
                later = ((room ^ guards) >> shift) | others
                more = (room - later) & guards
                room ^= (room ^ later) & (more - (more >> top))
            more = (room - demand) & guards
            room ^= (room ^ demand) & (more - (more >> top))
            found.append((room & fields) | ample)
        return found

    def time_in(self, room: int) -> int:
        """The milliseconds in all its fields together."""
        fields = self._fields.unpack((room ^ self.guards).to_bytes(self._fields.size, "little"))
        total: int = sum(map(mul, fields, self._units))
        return total
