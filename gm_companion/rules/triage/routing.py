"""The best plan where walks differ, and the proof that it is.

There the order of deadlines may not be the best order, so a medic's time is no knapsack. Each patient's choices are
tried in turn, depth first, for as long as every medic still has some order that is in time and the rest of the patients
could still make it beat the best known.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from math import prod
from typing import NamedTuple

from gm_companion.rules.triage.paths import Paths
from gm_companion.rules.triage.problem import NEVER, Choice, Choices, Cure, Job, Problem, Visit

# Work, in the same units as `Proof`'s.
LISTING = 100  # One way to treat a patient.
TRYING = 6  # One way to treat a patient, against a part-plan.
ORDERING = 3  # One visit, in one step of finding an order.
MOST_PATIENTS = 20  # With more, no proof would be finished.
MOST_VISITS = 200  # In one plan. The search goes as deep as one medic has visits.

Order = tuple[Visit, ...]


class Load(NamedTuple):
    """What one medic has been given."""

    start: int
    drive: int  # What is left.
    visits: int = 0  # A bit for each, by its number.


class Share(NamedTuple):
    """One medic's part in treating one patient."""

    medic: int
    visits: int
    pushes: int


class Option(NamedTuple):
    """One way to treat a patient, or with no cure to leave them."""

    worth: int
    patient: int
    cure: Cure | None
    shares: tuple[Share, ...] = ()


class _Over(Exception):
    """The work has run out, or there is no more to be had."""


class Routing:
    """A search of every plan for one problem whose medics have `paths`. It gives up when its `work` runs out."""

    def __init__(self, problem: Problem, work: int) -> None:
        self._problem = problem
        self.unsettled = 0  # The greatest value that only a short cut might reach.
        self._to_beat = 0
        self._enough = NEVER
        self._found: Choices | None = None
        curable = [patient for patient in problem.patients if patient.cures]
        ways = sum(prod(map(len, cure.needs)) for patient in curable for cure in patient.cures)
        visits = sum(max(len(cure.needs) for cure in patient.cures) for patient in curable)
        if 4 * LISTING * ways > work or len(curable) > MOST_PATIENTS or visits > MOST_VISITS:
            self.work = -1
            return
        self.work = work - LISTING * ways
        self._bits: dict[Visit, int] = {}
        self._visits: list[Visit] = []
        self._orders: dict[tuple[int, int, int], Order | None] = {}
        # Fallen medics come first, since they settle when others can be treated; then whoever is worth most.
        patients = problem.patients
        places = [place for place, patient in enumerate(patients) if patient.cures or patient.medic is not None]
        places.sort(key=lambda place: (patients[place].medic is None, -patients[place].worth, patients[place].dies))
        self._options = [self._options_of(place) for place in places]

    @property
    def spent(self) -> bool:
        return self.work < 0

    def _options_of(self, place: int) -> list[Option]:
        """Best first, with leaving them untreated among them."""
        patient = self._problem.patients[place]
        options = [Option(0, place, None)]
        for cure in patient.cures:
            for jobs in product(*cure.needs):
                shares = tuple(self._shares(place, jobs))
                options.append(Option(patient.worth - sum(job.pushes for job in jobs), place, cure, shares))
        return sorted(options, key=lambda option: (-option.worth, len(option.shares)))

    def _shares(self, patient: int, jobs: Sequence[Job]) -> Iterator[Share]:
        for medic in sorted({job.medic for job in jobs}):
            theirs = [job for job in jobs if job.medic == medic]
            visits = sum(self._bit(Visit(True, job.due, patient, job.ms, (job,))) for job in theirs)
            yield Share(medic, visits, sum(job.pushes for job in theirs))

    def _bit(self, visit: Visit) -> int:
        if visit not in self._bits:
            self._bits[visit] = 1 << len(self._visits)
            self._visits.append(visit)
        return self._bits[visit]

    def best(self, to_beat: int, enough: int = NEVER) -> Choices | None:
        """The best plan found that beats that value, if any. It stops at one whose value is `enough`."""
        self._to_beat = to_beat
        self._enough = enough
        self._found = None
        loads = [Load(medic.ready, medic.drive) for medic in self._problem.medics]
        with suppress(_Over):
            self._explore(loads, (), 0, self._options)
        return self._found

    def matching(self, value: int) -> Choices | None:
        """A plan of this value, which none exceeds."""
        return self.best(value - 1, value)

    def _explore(self, loads: list[Load], taken: tuple[Option, ...], value: int, waiting: list[list[Option]]) -> None:
        """`waiting`: the options of each patient who is yet to be settled."""
        hope = value + sum(options[0].worth for options in waiting)
        possible = []
        for options in waiting:
            left = self._from_first_that_fits(loads, options)
            if not left:
                return
            hope -= options[0].worth - left[0].worth
            if hope <= self._to_beat:
                return
            possible.append(left)
        if not possible:
            self._take(loads, taken, value)
            return
        options, *rest = possible
        for option in options:
            if hope - options[0].worth + option.worth <= self._to_beat:
                return
            after = self._with(loads, option)
            if after is not None:
                self._explore(after, (*taken, option), value + option.worth, rest)

    def _from_first_that_fits(self, loads: list[Load], options: list[Option]) -> list[Option]:
        """What doesn't fit now won't once there is more to do."""
        for index, option in enumerate(options):
            if self._with(loads, option) is not None:
                return options[index:]
        return []

    def _with(self, loads: list[Load], option: Option) -> list[Load] | None:
        """The medics' loads with one more patient, unless that is too much even with short cuts."""
        self._spend(TRYING)
        loads = list(loads)
        for medic, visits, pushes in option.shares:
            start, drive, given = loads[medic]
            if pushes > drive:
                return None
            loads[medic] = Load(start, drive - pushes, given | visits)
            if self._hoped_order(medic, loads[medic]) is None:
                return None
        fallen = self._problem.patients[option.patient].medic
        if fallen is not None:
            up = option.cure.up if option.cure else NEVER
            loads[fallen] = loads[fallen]._replace(start=max(up, loads[fallen].start))
            if self._hoped_order(fallen, loads[fallen]) is None:
                return None
        return loads

    def _hoped_order(self, medic: int, load: Load) -> Order | None:
        key = (medic, load.start, load.visits)
        if key not in self._orders:
            self._orders[key] = self._order(self._problem.medics[medic].short_cuts, load)
        return self._orders[key]

    def _take(self, loads: list[Load], taken: tuple[Option, ...], value: int) -> None:
        """Keep a whole plan, if it can be walked."""
        if value <= self._to_beat:
            return
        visits: list[Visit] = []
        for medic, load in zip(self._problem.medics, loads, strict=True):
            order = self._order(medic.paths, load)
            if order is None:
                self.unsettled = max(self.unsettled, value)
                return
            visits += [each._replace(turn=turn) for turn, each in enumerate(order)]
        self._found = {
            option.patient: Choice(tuple(each for each in visits if each.patient == option.patient), option.cure)
            for option in taken
            if option.cure
        }
        self._to_beat = value
        if value >= self._enough:
            raise _Over

    def _order(self, paths: Paths | None, load: Load) -> Order | None:
        """An order in which these visits are all in time, if there is one."""
        assert paths
        visits = []
        bits = load.visits
        while bits:
            number = bits.bit_length() - 1
            visits.append(self._visits[number])
            bits ^= 1 << number
        return self._onward(paths, None, load.start, tuple(sorted(visits)), {})

    def _onward(
        self, paths: Paths, last: int | None, time: int, left: Order, failed: dict[tuple[int | None, Order], int]
    ) -> Order | None:
        """The rest of an order, from the last patient, nearest first. `failed` has the soonest that each was tried."""
        if not left:
            return ()
        self._spend(ORDERING * len(left))
        if failed.get((last, left), NEVER + 1) <= time or _is_too_much(paths, last, time, left):
            return None
        for walk, index in sorted((paths.walk(last, each.patient), index) for index, each in enumerate(left)):
            visit = left[index]
            ends = time + walk + visit.ms
            if ends > visit.due:
                continue
            rest = self._onward(paths, visit.patient, ends, left[:index] + left[index + 1 :], failed)
            if rest is not None:
                return (visit, *rest)
        failed[last, left] = time
        return None

    def _spend(self, work: int) -> None:
        self.work -= work
        if self.spent:
            raise _Over


def _is_too_much(paths: Paths, last: int | None, time: int, visits: Order) -> bool:
    """Those due by some deadline take too long, even with the shortest walk to each site. They are in order of that."""
    if last is None:
        return _is_late(time + min(paths.walk(None, each.patient) for each in visits), visits)
    patients = {last}
    sites = {paths.sites[last]}
    for _, due, patient, ms, _, _ in visits:
        time += ms
        if patient not in patients:
            site = paths.sites[patient]
            time += min(row[site] for other, row in enumerate(paths.between) if other != site or site in sites)
            patients.add(patient)
            sites.add(site)
        if time > due:
            return True
    return False


def _is_late(time: int, visits: Order) -> bool:
    for each in visits:
        time += each.ms
        if time > each.due:
            return True
    return False
