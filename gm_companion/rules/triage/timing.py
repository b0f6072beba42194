"""From who visits whom to steps with times."""

from collections.abc import Collection, Sequence
from functools import partial

from gm_companion.rules.lace.condition import Condition
from gm_companion.rules.triage.problem import NEVER, Job
from gm_companion.rules.triage.rota import Rota
from gm_companion.rules.triage.scene import Step
from gm_companion.rules.triage.search import soonest

MOST_PASSES, WORTH_A_CHANGE = 3, 30_000


def tidied(rota: Rota, settled: Collection[tuple[str, str]]) -> Rota:
    """For no more Drive: get nobody up for nothing, and share the work so that it is done sooner.

    `settled` are the medics and wounds of an earlier plan. Those move only to a medic with nothing else to do, who
    would be done well before.
    """
    problem, rota = rota.problem, rota.copy()
    for place, each in enumerate(problem.patients):
        if place not in rota.choices:  # A medic who comes round unaided costs nothing.
            rota.fit(place, soonest(problem), [cure for cure in each.cures if not cure.needs])
    for patient in [patient for patient in rota.choices if problem.patients[patient].medic is not None]:
        rota = _with_least_fuss(rota, patient)
    for _ in range(MOST_PASSES):
        before = rota
        latest_first = sorted(rota.choices, key=lambda patient: -problem.patients[patient].dies)
        for patient in sorted(latest_first, key=partial(_is_settled, before, settled)):
            rota = _sooner(rota, patient, settled) if rota.choices[patient].visits else rota
        if rota is before:
            break
    return rota


def _is_settled(rota: Rota, settled: Collection[tuple[str, str]], patient: int) -> bool:
    jobs = (job for each in rota.choices[patient].visits for job in each.jobs)
    return all((rota.problem.medics[job.medic].id, job.wound) in settled for job in jobs)


def _sooner(rota: Rota, patient: int, settled: Collection[tuple[str, str]]) -> Rota:
    problem, was = rota.problem, rota.choices[patient]
    told = _is_settled(rota, settled, patient)
    idle = [place for place, each in enumerate(rota.rounds) if not each.visits and each.up < NEVER]
    if told and not idle:
        return rota
    like = [cure for cure in problem.patients[patient].cures if cure.up == was.cure.up and cure != was.cure]
    without = rota.copy()
    without.lift(patient)
    for cure in (was.cure, *like[: 0 if told else 2]):
        tried = without.copy()
        if tried.fit(patient, soonest(problem), [cure]) and tried.value >= rota.value:
            gain = _waiting(rota) - _waiting(tried)
            if gain >= WORTH_A_CHANGE and any(tried.rounds[place].visits for place in idle) if told else gain > 0:
                rota = tried
    return rota


def _busy(rota: Rota) -> int:
    return sum(each.ms for choice in rota.choices.values() for each in choice.visits)


def _waiting(rota: Rota) -> int:
    return sum(sum(each.ends[1:]) - rota.problem.now * len(each.visits) for each in rota.rounds)


def _with_least_fuss(rota: Rota, place: int) -> Rota:
    """A fallen medic gets only the treatments that are needed, and is up as early as those allow."""
    patient, was = rota.problem.patients[place], rota.choices[place].cure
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
        rota = rota.copy()
        rota.drop(place)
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
    problem = rota.problem
    own = {patient.medic: place for place, patient in enumerate(problem.patients) if patient.medic is not None}
    # Whoever gets a fallen medic up is at work before them.
    order = sorted((n for n, each in enumerate(rota.rounds) if each.visits), key=lambda n: rota.rounds[n].up)
    timed: dict[int, list[tuple[int, Job, int]]] = {}  # By medic: patient, job and start.
    for medic in order:
        theirs = rota.rounds[medic]
        beside, ready, away = theirs.medic.beside, theirs.medic.ready, theirs.medic.away
        if medic in own:
            cured = {job.wound: at + job.ms for done in timed.values() for who, job, at in done if who == own[medic]}
            away = max([away, *cured.values(), *_own_waits(people[own[medic]], cured, theirs.up)])
        timed[medic] = []
        jobs = [(each.patient, job) for each in theirs.visits for job in each.jobs]
        for patient, job in sorted(jobs, key=lambda pair: turns.get((theirs.medic.id, pair[1].wound), 0)):
            start = ready if patient == beside else away
            timed[medic].append((patient, job, start))
            beside, ready, away = patient, start + job.ms, start + job.ms + problem.walk

    steps: list[Step] = []
    wanted: dict[int, int] = {}  # When each fallen medic must be up, by their place as a patient.
    for medic in reversed(order):
        latest, following, backwards = NEVER, None, []
        for patient, job, start in reversed(timed[medic]):
            latest -= problem.walk * (patient != following)
            latest, following = min(latest, job.limit, wanted.get(patient, NEVER)) - job.ms, patient
            names = problem.medics[medic].id, problem.patients[patient].id, job.wound, job.ability
            backwards.append(Step(*names, job.pushes, start, start + job.ms, job.limit, latest, medic in own))
        if medic in own:
            wanted[own[medic]] = latest
        steps += backwards
    place = {medic.id: n for n, medic in enumerate(problem.medics)}
    return tuple(sorted(steps, key=lambda step: (step.start, step.latest, place[step.medic])))


def _own_waits(who: Condition, treated: Collection[str], up: int) -> list[int]:
    times = [w.treatment.ends for w in who.wounds if w.treatment]
    for wound in who.wounds:
        if wound.on_body and wound.shock_until is not None:
            eased = wound.id in treated or (wound.treatment and wound.treatment.ends <= up)
            times += [] if eased and wound.severity == "serious" else [wound.shock_until]
    return [time for time in times if time <= up]
