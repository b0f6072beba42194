"""From who visits whom to steps with times."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import NamedTuple

from gm_companion.rules.lace.condition import Condition
from gm_companion.rules.triage.problem import NEVER, Job, Problem
from gm_companion.rules.triage.rota import Rota, Round
from gm_companion.rules.triage.search import soonest
from gm_companion.rules.triage.situation import Step

MOST_PASSES = 3
WORTH_A_CHANGE = 30_000  # So much less waiting, in all, is worth sending a medic elsewhere than they were told.


class _Timed(NamedTuple):
    patient: int
    job: Job
    start: int


def tidied(rota: Rota, settled: Collection[tuple[str, str]]) -> Rota:
    """For no more Drive: get nobody up for nothing, and share the work so that it is done sooner.

    `settled` are the medics and wounds of an earlier plan. Those move only to a medic with nothing else to do, who
    would be done well before.
    """
    problem = rota.problem
    rota = rota.copy()
    for place, each in enumerate(problem.patients):
        if place not in rota.choices:  # A medic who comes round unaided costs nothing.
            rota.fit(place, soonest(problem), [cure for cure in each.cures if not cure.needs])
    for patient in [patient for patient in rota.choices if problem.patients[patient].medic is not None]:
        rota = _with_least_fuss(rota, patient)
    for _ in range(MOST_PASSES):
        before = rota
        latest_first = sorted(rota.choices, key=lambda patient: -problem.patients[patient].dies)
        for patient in sorted(latest_first, key=partial(_is_settled, before, settled)):
            if rota.choices[patient].visits:
                rota = _sooner(rota, patient, settled)
        if rota is before:
            break
    return rota


def _is_settled(rota: Rota, settled: Collection[tuple[str, str]], patient: int) -> bool:
    jobs = (job for each in rota.choices[patient].visits for job in each.jobs)
    return all((rota.problem.medics[job.medic].id, job.wound) in settled for job in jobs)


def _sooner(rota: Rota, patient: int, settled: Collection[tuple[str, str]]) -> Rota:
    """The rota with one patient fitted in afresh, if that means less waiting."""
    problem = rota.problem
    was = rota.choices[patient].cure
    told = _is_settled(rota, settled, patient)
    idle = [place for place, each in enumerate(rota.rounds) if not each.visits and each.up < NEVER]
    if told and not idle:
        return rota
    cures = [was]
    if not told:
        alike = [cure for cure in problem.patients[patient].cures if cure.up == was.up and cure != was]
        cures += alike[:2]
    without = rota.copy()
    without.lift(patient)
    for cure in cures:
        tried = without.copy()
        if not tried.fit(patient, soonest(problem), [cure]) or tried.value < rota.value or not tried.sound:
            continue
        gain = _waiting(rota) - _waiting(tried)
        uses_an_idle_medic = any(tried.rounds[place].visits for place in idle)
        if told and not (gain >= WORTH_A_CHANGE and uses_an_idle_medic):
            continue
        if gain > 0:
            rota = tried
    return rota


def _busy(rota: Rota) -> int:
    return sum(each.ms for choice in rota.choices.values() for each in choice.visits)


def _waiting(rota: Rota) -> int:
    """The time from now to the end of each visit, added up."""
    return sum(sum(each.ends[1:]) - rota.problem.now * len(each.visits) for each in rota.rounds)


def _with_least_fuss(rota: Rota, place: int) -> Rota:
    """A fallen medic gets only the treatments that are needed, and is up as early as those allow."""
    patient = rota.problem.patients[place]
    was = rota.choices[place].cure
    wounds = {need[0].wound for need in was.needs}
    fewer = (cure for cure in patient.cures if all(need[0].wound in wounds for need in cure.needs))
    without = rota.copy()
    without.lift(place)
    for cure in sorted(fewer, key=lambda cure: (len(cure.needs), cure.up)):
        if (len(cure.needs), cure.up) >= (len(wounds), was.up):
            break
        tried = without.copy()
        fits = tried.fit(place, soonest(rota.problem), [cure]) and tried.sound and tried.value >= rota.value
        if fits and _busy(tried) <= _busy(rota):
            rota = tried
            break
    if not patient.worth and rota.choices[place].visits and not rota.rounds[patient.medic or 0].visits:
        left_down = rota.copy()
        left_down.drop(place)
        if left_down.sound:
            return left_down
    return rota


def steps_of(rota: Rota, people: Sequence[Condition], earlier: Sequence[Step] = ()) -> tuple[Step, ...]:
    """Each as early as it can be. `people` are the problem's patients.

    If they are all among the `earlier` steps, they keep that order for as long as it will do.
    """
    steps = _timed(rota, people, {})
    turns = {(step.medic, step.wound): turn for turn, step in enumerate(earlier)}
    if steps and all((step.medic, step.wound) in turns for step in steps):
        kept = _timed(rota, people, turns)
        if all(step.start <= step.latest for step in kept):
            return kept
    return steps


def _timed(rota: Rota, people: Sequence[Condition], turns: dict[tuple[str, str], int]) -> tuple[Step, ...]:
    """`turns`: the order to keep, by medic and wound."""
    problem = rota.problem
    # Each fallen medic's place as a patient.
    fallen = {patient.medic: place for place, patient in enumerate(problem.patients) if patient.medic is not None}
    working = [medic for medic, theirs in enumerate(rota.rounds) if theirs.visits]
    working.sort(key=lambda medic: rota.rounds[medic].up)  # Whoever gets a fallen medic up is at work before them.
    timed: dict[int, list[_Timed]] = {}
    for medic in working:
        theirs = rota.rounds[medic]
        away = theirs.medic.away
        if medic in fallen:
            cure = [each for jobs in timed.values() for each in jobs if each.patient == fallen[medic]]
            away = max([away, *_waits(people[fallen[medic]], cure, theirs.up)])
        timed[medic] = _forwards(theirs, away, turns)

    steps: list[Step] = []
    wanted: dict[int, int] = {}  # When each fallen medic must be up, by their place as a patient.
    for medic in reversed(working):
        last_first = _backwards(problem, timed[medic], wanted, waits=medic in fallen)
        if medic in fallen:
            wanted[fallen[medic]] = last_first[-1].latest
            if paths := problem.medics[medic].paths:
                wanted[fallen[medic]] -= paths.walk(None, timed[medic][0].patient)
        steps += last_first
    places = {medic.id: place for place, medic in enumerate(problem.medics)}
    return tuple(sorted(steps, key=lambda step: (step.start, step.latest, places[step.medic])))


def _forwards(theirs: Round, away: int, turns: dict[tuple[str, str], int]) -> list[_Timed]:
    """One medic's jobs, each started as soon as can be. `away`: when they could start on a new patient."""
    beside = theirs.medic.beside
    ready = theirs.medic.ready
    jobs = [(each.patient, job) for each in theirs.visits for job in each.jobs]
    timed = []
    for patient, job in sorted(jobs, key=lambda pair: turns.get((theirs.medic.id, pair[1].wound), 0)):
        start = ready if patient == beside else away
        if paths := theirs.medic.paths:
            start = away + paths.walk(beside, patient)
        timed.append(_Timed(patient, job, start))
        beside = patient
        ready = start + job.ms
        away = ready + theirs.walk
    return timed


def _backwards(problem: Problem, timed: list[_Timed], wanted: dict[int, int], waits: bool) -> list[Step]:
    """One medic's steps, from the last, since the latest that each can start depends on those after it."""
    steps = []
    latest = NEVER
    following = None
    for patient, job, start in reversed(timed):
        paths = problem.medics[job.medic].paths
        if paths and following is not None:
            latest -= paths.walk(patient, following)
        elif patient != following:
            latest -= problem.walk
        latest = min(latest, job.limit, wanted.get(patient, NEVER)) - job.ms
        following = patient
        medic_id = problem.medics[job.medic].id
        patient_id = problem.patients[patient].id
        ends = start + job.ms
        steps.append(
            Step(medic_id, patient_id, job.wound, job.ability, job.pushes, start, ends, job.limit, latest, waits)
        )
    return steps


def _waits(who: Condition, cure: list[_Timed], up: int) -> list[int]:
    """What a fallen medic has to wait for: the end of their cure, and whatever of their own is over by `up`."""
    treated = {each.job.wound: each.start + each.job.ms for each in cure}
    own = [wound.treatment.ends for wound in who.wounds if wound.treatment]
    for wound in who.wounds:
        if wound.on_body and wound.shock_until is not None:
            is_treated = wound.id in treated or (wound.treatment and wound.treatment.ends <= up)
            if not (is_treated and wound.severity == "serious"):
                own.append(wound.shock_until)
    return [*treated.values(), *(time for time in own if time <= up)]
