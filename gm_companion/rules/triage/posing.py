"""From characters as they stand to a scheduling problem."""

from collections.abc import Iterator

from gm_companion.rules.lace.afflictions import coming_fall
from gm_companion.rules.lace.choosing import methods_of
from gm_companion.rules.lace.condition import Condition
from gm_companion.rules.lace.first_aid import unfit
from gm_companion.rules.lace.injury import doom
from gm_companion.rules.time_grades import quicker
from gm_companion.rules.triage.cures import Case, Way
from gm_companion.rules.triage.foresight import foreseen, is_in_danger, will_break
from gm_companion.rules.triage.paths import Paths
from gm_companion.rules.triage.problem import LIFE, NEVER, Cure, Job, Medic, Patient, Problem
from gm_companion.rules.triage.situation import Situation, Step

MOST_RISINGS = 48  # How many times are tried for getting a fallen medic up.


class Posing:
    """Makes the `problem` of a situation. `people`, `foreseen` and `cases` are its patients, in the same order."""

    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        self._medics: dict[str, int] = {}  # Their places, by id.
        self._ways: list[Way] = []
        medics: list[Condition] = []
        for who in situation.people:
            if who.status not in ("standing", "down", "dying") or who.id in situation.away:
                continue
            if ways := list(_ways(who, len(medics))):
                self._medics[who.id] = len(medics)
                self._ways += ways
                medics.append(who)
        self.people = [who for who in situation.people if self._is_patient(who)]
        self._scenes = list(dict.fromkeys(situation.scenes.get(who.id) for who in self.people))
        self._sites = tuple(self._scenes.index(situation.scenes.get(who.id)) for who in self.people)
        self._between = tuple(
            tuple(situation.walk_between(here, there) for there in self._scenes) for here in self._scenes
        )
        walking = list(map(self._medic, medics))
        if self._are_even(walking):
            walk = situation.walk
            self.medics = tuple(map(_evened, walking))
        else:
            walk = 0
            self.medics = tuple(self._with_short_cuts(place, medic) for place, medic in enumerate(walking))
        self.cases = [self.case(place, who) for place, who in enumerate(self.people)]
        self.foreseen = [case.who for case in self.cases]
        self._dying_npcs = sum(who.id in situation.npcs for who in self.foreseen if who.status == "dying")
        self._fallen = {medic.id: place for place, medic in enumerate(self.medics) if medic.fallen}
        self._whole = True
        self._times = self._finishing_times() if self._fallen else []
        if any(map(self._might_work_longer, self.people, self.cases)):
            for case in self.cases:
                case.whole = False
        patients = tuple(map(self.patient, self.cases))
        whole = self._whole and all(case.whole for case in self.cases)
        self.problem = Problem(situation.now, walk, self.medics, patients, whole)

    def _is_patient(self, who: Condition) -> bool:
        return is_in_danger(who) or (who.status == "down" and who.id in self._medics)

    def _might_work_longer(self, who: Condition, case: Case) -> bool:
        """An afflicted medic is counted on only until they first drop or, if they are down, once cured for good."""
        if who.id not in self._medics or case.who.hp == who.hp or case.who.hp > 0:
            return False
        return who.status == "down" or bool(case.chances) or any(wound.treatment for wound in who.wounds)

    def _medic(self, who: Condition) -> Medic:
        """With their `paths`, whether or not those differ."""
        ready = max(self.situation.now, self.situation.arrivals.get(who.id, 0))
        if who.task:
            ready = max(ready, who.task.ends)
        fallen = who.status != "standing"
        for wound in who.wounds:
            if wound.on_body and wound.severity == "grave" and wound.shock_until:
                ready = max(ready, wound.shock_until)
        medic = Medic(who.id, who.drive, ready, ready, fallen=fallen, paths=self._paths(who, ready))
        if not fallen and (fall := coming_fall(who)):
            return medic._replace(until=fall.at)
        return medic

    def _paths(self, who: Condition, ready: int) -> Paths:
        """In their own scene they have only what is left of the walk from their last patient."""
        situation = self.situation
        here = situation.scenes.get(who.id)
        nearby = 0
        post = next((post for post in situation.posts if post.medic == who.id), None)
        if post and who.status == "standing":
            nearby = max(0, post.until + situation.walk - ready)
        beside = None
        if post and nearby and situation.scenes.get(post.patient) == here:
            beside = next((place for place, other in enumerate(self.people) if other.id == post.patient), None)
        first = tuple(nearby if scene == here else situation.walk_between(here, scene) for scene in self._scenes)
        return Paths(self._sites, self._between, first, beside)

    def _are_even(self, medics: list[Medic]) -> bool:
        """Every walk between patients is the usual one, and each medic is as far from one as from another."""
        if any(walk != self.situation.walk for row in self._between for walk in row):
            return False
        return all(len(set(medic.paths.first)) <= 1 for medic in medics if medic.paths)

    def _with_short_cuts(self, place: int, medic: Medic) -> Medic:
        assert medic.paths
        ways = [way for way in self._ways if way.medic == place]
        stays = {}
        for patient, who in enumerate(self.people):
            seconds = [way.method.seconds for way in ways if _is_of_use(way, who)]
            if seconds and self._may_treat(medic, who):
                stays[patient] = min(seconds) * 1000
        return medic._replace(short_cuts=medic.paths.with_short_cuts(stays))

    def _may_treat(self, medic: Medic, who: Condition) -> bool:
        """Nobody who needs help can give it."""
        return medic.id != who.id and self.situation.may_treat(medic.id, who.id)

    def case(self, place: int, who: Condition) -> Case:
        ways = []
        for way in self._ways:
            medic = self.medics[way.medic]
            if self._may_treat(medic, who):
                ways.append(way._replace(soonest=_soonest(medic, place), until=medic.until))
        case = Case(foreseen(who), ways)
        if any(map(will_break, who.wounds)):  # Another medic might take the wound over in time.
            case.whole = False
        if who.rules.death == "ten-minutes" and case.who.hp < who.hp and case.could_give_enough:
            case.whole = False  # Rising above 0 HP between two harms would start the ten minutes again.
        return case

    def heals(self, step: Step) -> int:
        medic = self._medics[step.medic]
        return next(way.method.heals for way in self._ways if (way.medic, way.ability) == (medic, step.ability))

    def patient(self, case: Case) -> Patient:
        who = case.who
        medic = self._fallen.get(who.id)
        rising: tuple[Cure, ...] = ()
        if medic is not None:
            rising = tuple(self._rising(case, self.medics[medic]))
        death = doom(who)
        if not death:
            return Patient(who.id, 0, rising, NEVER, medic, case.whole)
        cures = (*rising, *case.cures())
        return Patient(who.id, self._worth(who), cures, death.at, medic, case.whole)

    def _worth(self, who: Condition) -> int:
        if who.id in self.situation.npcs:
            return LIFE
        return LIFE * (self._dying_npcs + 1)

    def _rising(self, case: Case, medic: Medic) -> Iterator[Cure]:
        """The cures that get a fallen medic working again, soonest first."""
        for time in self._rising_times(case, medic):
            cures = case.cures(time, standing=True)
            yield from cures
            if any(not cure.needs for cure in cures):
                return

    def _rising_times(self, case: Case, medic: Medic) -> list[int]:
        """They get up as a shock wears off or a treatment ends, so only those times need trying."""
        own = _turning_points(case.who)
        others = [who for who in self.people if who.id != case.who.id]
        last_use = max((wound.shuts for who in others for wound in who.wounds if wound.open), default=0)
        chances = [chance for found in case.chances.values() for chance in found]
        first = min((chance.soonest for chance in chances), default=0)
        last = max((chance.job.due for chance in chances), default=-1)
        times = {medic.ready, *own, *(time for time in self._times if first <= time <= last)}
        tried = sorted(time for time in times if medic.ready <= time <= last_use)
        if len(tried) <= MOST_RISINGS:
            return tried
        self._whole = False
        half = MOST_RISINGS // 2
        earliest = tried[:half]
        spread_out = tried[:: len(tried) // half + 1]
        return sorted({*earliest, *spread_out, *own.intersection(tried)})

    def _finishing_times(self) -> list[int]:
        """Every time at which anyone's treatment could end, if nobody dawdles."""
        fallen = [who for who in self.people if who.id in self._fallen]
        rises = {time for who in fallen for time in _turning_points(who)}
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

    def _ends(self, medic: int, starts: set[int]) -> set[int]:
        """When one medic could finish any treatment, having begun work at one of these times."""
        wounds = self._jobs_by_wound(medic)
        last = max((job.due for jobs in wounds for job in jobs), default=0)
        drive = self.medics[medic].drive
        walks = {0, *(walk for row in self._between for walk in row)}
        if paths := self.medics[medic].paths:
            starts = starts | {start + walk for start in starts for walk in paths.first}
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

    def _jobs_by_wound(self, medic: int) -> list[list[Job]]:
        """For each wound that they could treat, in order of deadline."""
        wounds = []
        for case in self.cases:
            for chances in case.chances.values():
                if jobs := [chance.job for chance in chances if chance.job.medic == medic]:
                    wounds.append(jobs)
        return sorted(wounds, key=lambda jobs: max(job.due for job in jobs))


def _is_of_use(way: Way, who: Condition) -> bool:
    return any(wound.open and not unfit(wound, way.cauterises, way.method.singles_only) for wound in who.wounds)


def _evened(medic: Medic) -> Medic:
    """Where all walks are alike, only the first is the medic's own."""
    assert medic.paths
    away = medic.ready + max(medic.paths.first, default=0)
    return medic._replace(away=away, beside=medic.paths.beside, paths=None)


def _soonest(medic: Medic, patient: int) -> int:
    """When they could start on this patient."""
    if medic.short_cuts:
        return medic.ready + medic.short_cuts.walk(None, patient)
    if medic.beside == patient:
        return medic.ready
    return medic.away


def _turning_points(who: Condition) -> set[int]:
    """When a shock that keeps them down wears off, or a treatment of theirs ends."""
    shocks = {wound.shock_until for wound in who.wounds if wound.on_body and wound.shock_until is not None}
    return shocks | {wound.treatment.ends for wound in who.wounds if wound.treatment}


def _ways(who: Condition, place: int) -> Iterator[Way]:
    """`place`: theirs among the medics."""
    most_pushes = min(who.drive, who.rules.pushes)
    for ability in who.sheet.abilities:
        for cauterises in (False, True):
            for method in methods_of(who.sheet, ability, cauterises):
                seconds: int | None = method.seconds
                for pushes in range(most_pushes + 1):
                    if not seconds:
                        break
                    yield Way(place, ability.name, cauterises, method._replace(seconds=seconds), pushes, soonest=0)
                    seconds = quicker(seconds)
