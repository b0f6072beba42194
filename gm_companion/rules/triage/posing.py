"""From characters as they stand to a scheduling problem."""

from collections.abc import Iterator

from msgspec.structs import replace

from gm_companion.rules.lace.condition import Condition
from gm_companion.rules.lace.first_aid import methods
from gm_companion.rules.lace.injury import doom
from gm_companion.rules.time_grades import quicker
from gm_companion.rules.triage.cures import Case, Way
from gm_companion.rules.triage.problem import LIFE, NEVER, Cure, Medic, Patient, Problem
from gm_companion.rules.triage.scene import Scene, Step

MOST_RISINGS = 48  # How many times are tried for getting a fallen medic up.


class Posing:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        known = [(who, list(_ways(who))) for who in scene.people if who.status in ("standing", "down", "dying")]
        known = [(who, ways) for who, ways in known if ways and who.id not in scene.away]
        self._medics = {who.id: place for place, (who, _) in enumerate(known)}
        self.people = [w for w in scene.people if w.status == "dying" or (w.status == "down" and w.id in self._medics)]
        self.medics = tuple(self._medic(who) for who, _ in known)
        self._ways = [way._replace(medic=place) for place, (_, ways) in enumerate(known) for way in ways]
        self.cases = [self.case(place, who) for place, who in enumerate(self.people)]
        self._dying_npcs = sum(who.id in scene.npcs for who in self.people if who.status == "dying")
        self._whole = True
        self._times = self._finishing_times() if any(medic.fallen for medic in self.medics) else []
        patients = tuple(map(self.patient, self.cases))
        whole = self._whole and all(case.whole for case in self.cases)
        self.problem = Problem(scene.now, scene.walk, self.medics, patients, whole)

    def _medic(self, who: Condition) -> Medic:
        ready = max(self.scene.now, who.task.ends) if who.task else self.scene.now
        if who.status != "standing":
            shocks = [w.shock_until for w in who.wounds if w.on_body and w.severity == "grave" and w.shock_until]
            ready = max([ready, *shocks])
            return Medic(who.id, who.drive, ready, ready, fallen=True)
        post = next((post for post in self.scene.posts if post.medic == who.id), None)
        if not post or post.until + self.scene.walk <= ready:
            return Medic(who.id, who.drive, ready, ready)
        beside = next((place for place, other in enumerate(self.people) if other.id == post.patient), None)
        return Medic(who.id, who.drive, ready, post.until + self.scene.walk, beside)

    def case(self, place: int, who: Condition) -> Case:
        ways = []
        for way in self._ways:
            medic = self.medics[way.medic]
            if medic.id != who.id:  # Nobody who needs help can give it.
                ways.append(Way(*way[:-1], medic.ready if medic.beside == place else medic.away))
        return Case(who, ways)

    def heals(self, step: Step) -> int:
        medic = self._medics[step.medic]
        return next(way.method.heals for way in self._ways if (way.medic, way.ability) == (medic, step.ability))

    def patient(self, case: Case) -> Patient:
        who, death = case.who, doom(case.who)
        medic = self._medics.get(who.id)
        rising = [] if medic is None else list(self._rising(case, self.medics[medic]))
        cures = (*rising, *(case.cures() if death else ()))
        if not death:
            return Patient(who.id, 0, cures, NEVER, medic, case.whole)
        return Patient(who.id, self._worth(who), cures, death.at, medic, case.whole)

    def _worth(self, who: Condition) -> int:
        if who.id in self.scene.npcs:
            return LIFE
        return LIFE * (self._dying_npcs + 1)

    def _rising(self, case: Case, medic: Medic) -> Iterator[Cure]:
        """A fallen medic gets up as a shock wears off or a treatment ends, so only those times need trying."""
        own = [w.shock_until for w in case.who.wounds if w.on_body and w.shock_until is not None]
        own += [w.treatment.ends for w in case.who.wounds if w.treatment]
        last_use = max((w.shuts for who in self.people if who is not case.who for w in who.wounds if w.open), default=0)
        done = [(soonest, job.due) for jobs in case.jobs.values() for job, _, soonest in jobs]
        first, last = min((each[0] for each in done), default=0), max((each[1] for each in done), default=-1)
        times = {medic.ready, *own, *(time for time in self._times if first <= time <= last)}
        tried = sorted(time for time in times if medic.ready <= time <= last_use)
        if len(tried) > MOST_RISINGS:
            self._whole, half = False, MOST_RISINGS // 2
            tried = sorted({*tried[:half], *tried[:: len(tried) // half + 1], *(set(own) & set(tried))})
        for time in tried:
            cures = case.cures(time, standing=True)
            yield from cures
            if any(not cure.needs for cure in cures):
                return

    def _finishing_times(self) -> list[int]:
        """Every time at which anyone's treatment could end, if nobody dawdles."""
        fallen = [self.people[n] for n, case in enumerate(self.cases) if case.who.id in self._medics]
        rises = {w.shock_until for who in fallen for w in who.wounds if w.on_body and w.shock_until is not None}
        rises |= {w.treatment.ends for who in fallen for w in who.wounds if w.treatment}
        times: set[int] = set()
        for place, medic in enumerate(self.medics):
            if not medic.fallen:
                times |= self._ends(place, {medic.ready, medic.away})
        for _ in fallen[1:]:  # One who has been got up may get up another.
            starts = times | rises
            for place, medic in enumerate(self.medics):
                if medic.fallen:
                    times |= self._ends(place, {max(start, medic.ready) for start in starts})
        return sorted(times)

    def _ends(self, place: int, starts: set[int]) -> set[int]:
        wounds = [[j for j, _, _ in jobs if j.medic == place] for case in self.cases for jobs in case.jobs.values()]
        wounds = sorted(filter(None, wounds), key=lambda jobs: max(job.due for job in jobs))
        last = max((job.due for jobs in wounds for job in jobs), default=0)
        drive, walks = self.medics[place].drive, {0, self.scene.walk}
        spent = dict.fromkeys(starts, 0)  # The least Drive that gets to each time.
        for jobs in wounds:
            if len(spent) > 10 * MOST_RISINGS:
                self._whole = False
                break
            for time, used in list(spent.items()):
                for job in jobs:
                    for walk in walks:
                        end = time + walk + job.ms
                        if end <= last and used + job.pushes < spent.get(end, drive + 1):
                            spent[end] = used + job.pushes
        return set(spent)


def _ways(who: Condition) -> Iterator[Way]:
    for ability in who.sheet.abilities:
        for cauterises in (False, True):
            for method in methods(replace(who.sheet, abilities=(ability,)), cauterises):
                seconds: int | None = method.seconds
                for pushes in range(min(who.drive, who.rules.pushes) + 1):
                    if seconds:
                        yield Way(0, ability.name, cauterises, method._replace(seconds=seconds), pushes, 0)
                        seconds = quicker(seconds)
