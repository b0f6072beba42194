"""Which treatments would save one character, and by when. This is where the plan must agree with the rules of death.

Each wound is treated inside its own window, so under most rules someone lives if every bleed is stopped and the HP
given come to enough. Two things ask for more haste: the ten-minutes rule, and a Critical that took no HP.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from typing import NamedTuple

from gm_companion.rules.lace.condition import Condition
from gm_companion.rules.lace.first_aid import Method, unfit
from gm_companion.rules.lace.injury import TEN_MINUTES
from gm_companion.rules.lace.wounds import Wound
from gm_companion.rules.triage.problem import NEVER, Cure, Job

MOST_CURES, MOST_WOUNDS, MOST_TRIES = 60, 24, 2000


class Way(NamedTuple):
    """An Ability of one medic's, pushed or not."""

    medic: int
    ability: str
    cauterises: bool
    method: Method
    pushes: int
    soonest: int  # When they could start on this patient.


Given = dict[str, int]  # HP, by wound.


def gain(wound: Wound, heals: int) -> int:
    return 1 if _from_nothing(wound) else min(heals, wound.left)


def _from_nothing(wound: Wound) -> bool:
    """A Critical that found no HP to take still gives one when it is cauterised."""
    return wound.severed and not wound.left


class Case:
    """One character's wounds, and the medics' ways of treating them."""

    def __init__(self, who: Condition, ways: Sequence[Way]) -> None:
        self.who, self.whole, self._tries = who, True, 0
        self._open = [wound for wound in who.wounds if wound.open]
        self._under_way = [(w, w.treatment.ends, gain(w, w.treatment.heals)) for w in who.wounds if w.treatment]
        self.jobs = {wound.id: found for wound in self._open if (found := list(self._jobs(wound, ways)))}
        # Latest window first, since of two like wounds that is the easier to fit in; then one that keeps them down.
        waiting = (wound for wound in self._open if wound.id in self.jobs)
        self._waiting = sorted(waiting, key=lambda wound: (-wound.shuts, not (wound.on_body and wound.disables)))
        dying = who.hp <= 0
        self._by = who.felled.at + TEN_MINUTES if dying and who.felled and who.rules.death == "ten-minutes" else NEVER
        late_hp = any(_from_nothing(wound) and wound.bleeding for wound in self._open)
        self._hangs = dying and who.rules.death == "permanent" and late_hp

    def _jobs(self, wound: Wound, ways: Sequence[Way]) -> Iterator[tuple[Job, int, int]]:
        """Each with the HP that it gives, and the soonest that it could be done."""
        for way in ways:
            if not unfit(wound, way.cauterises, way.method.singles_only):
                ms = way.method.seconds * 1000
                due = wound.shuts + (ms if self.who.rules.treatment == "start" else 0)
                if way.soonest + ms <= due:
                    job = Job(due, ms, way.pushes, way.medic, wound.id, way.ability, due)
                    yield job, gain(wound, way.method.heals), way.soonest + ms

    def cures(self, by: int = NEVER, *, standing: bool = False) -> list[Cure]:
        """Those that have them out of danger by then; with `standing`, on their feet too."""
        forced = {wound.id for wound in self._open if wound.bleeding and not wound.treatment}
        if any(wound.bleeding and ends > by for wound, ends, _ in self._under_way):
            return []
        for wound in self.who.wounds if standing else ():
            if wound.on_body and wound.shock_until is not None and wound.shock_until > by:
                if wound.severity != "serious" or (wound.treatment and wound.treatment.ends > by):
                    return []
                forced |= set() if wound.treatment else {wound.id}
        if not forced <= self.jobs.keys():
            return []
        short = self.who.needs - sum(hp for _, ends, hp in self._under_way if ends <= min(by, self._by))
        wounds = sorted(self._waiting, key=lambda wound: wound.id not in forced)
        self._tries = 0
        sets = list(islice(self._enough(wounds[:MOST_WOUNDS], short, {}, forced), MOST_CURES + 1))
        self.whole &= len(sets) <= MOST_CURES and len(wounds) <= MOST_WOUNDS and self._tries <= MOST_TRIES
        found = (self._cure(given, limits, by, standing) for given in sets for limits in self._limits(given))
        cures = list(islice(found, 2 * MOST_CURES))
        self.whole &= len(cures) < 2 * MOST_CURES
        return list(dict.fromkeys(cure for cure in cures if all(cure.needs)))

    def _enough(self, wounds: list[Wound], short: int, given: Given, forced: set[str]) -> Iterator[Given]:
        """Sets of wounds that make up the HP with none to spare. A forced one that isn't counted on gives 0."""
        if short <= 0 and not (self._hangs and wounds):  # There, one more may buy time for the cauterising.
            if self._hangs or all(short + hp > 0 for wound, hp in given.items() if wound not in forced):
                yield {**dict.fromkeys(sorted(forced), 0), **given}
            return
        self._tries += 1
        if self._tries > MOST_TRIES or sum(max(hp for _, hp, _ in self.jobs[wound.id]) for wound in wounds) < short:
            return
        wound, *rest = wounds
        for hp in sorted({hp for _, hp, _ in self.jobs[wound.id]}, reverse=True):
            yield from self._enough(rest, short - hp, {**given, wound.id: hp}, forced)
        if wound.id not in forced and not self._hangs:
            rest = [other for other in rest if other.id in forced or not self._serves_for(wound, other)]
        if wound.id not in forced or self._by != NEVER:
            yield from self._enough(rest, short, given, forced)

    def _serves_for(self, wound: Wound, earlier: Wound) -> bool:
        """Whatever could be done for the earlier wound would do as much for this one."""
        gives = {(job.medic, job.ability, job.pushes): hp for job, hp, _ in self.jobs[wound.id]}
        return all(gives.get((job.medic, job.ability, job.pushes), 0) >= hp for job, hp, _ in self.jobs[earlier.id])

    def _limits(self, given: Given) -> Iterator[dict[str, int]]:
        """When each treatment must be finished, its own window apart."""
        if not self._hangs:
            yield {wound: self._by for wound, hp in given.items() if hp}
            return
        # As each window shuts, HP plus what could still be healed must be above 0, and these count only once done.
        late = [wound.id for wound in self._waiting if _from_nothing(wound)]
        limits: list[int] = []
        for shuts in sorted({wound.closes for wound in self._open}):
            hope = self.who.hp + sum(wound.left for wound in self._open if wound.closes > shuts)
            hope += sum(given.get(w.id, 0) for w in self._open if w.closes <= shuts and not _from_nothing(w))
            hope += sum(hp for w, ends, hp in self._under_way if (ends if _from_nothing(w) else w.closes) <= shuts)
            if self.who.rules.treatment == "start":
                # A treatment holds its own window open. Dragging one out to gain time is a trick that isn't tried.
                if hope >= 0 and all(w.id in late for w in self._open if w.closes == shuts):
                    continue
                self.whole &= hope > 0 or not any(w.id in given and w.closes <= shuts for w in self._open)
            limits += [shuts] * (1 - hope - len(limits))
        if len(limits) <= len(late):
            yield from _shared_out(late, limits)

    def _cure(self, given: Given, limits: dict[str, int], by: int, standing: bool) -> Cure:
        needs = []
        for wound, least in given.items():
            limit, jobs = limits.get(wound, NEVER), []
            for job, hp, soonest in self.jobs[wound]:
                if hp >= least and soonest <= (due := min(job.due, limit, by)):
                    jobs.append(job if due == job.due else job._replace(due=due, limit=min(job.due, limit)))
            needs.append(_worth_having(jobs))
        return Cure(tuple(sorted(needs)), by if standing else NEVER)


def _shared_out(wounds: list[str], limits: list[int]) -> Iterator[dict[str, int]]:
    if not limits:
        yield {}
        return
    count = limits.count(limits[0])
    for chosen in combinations(wounds, count):
        for rest in _shared_out([wound for wound in wounds if wound not in chosen], limits[count:]):
            yield {**dict.fromkeys(chosen, limits[0]), **rest}


def _worth_having(jobs: list[Job]) -> tuple[Job, ...]:
    """Less any that the same medic could do as quickly for no more Drive."""
    kept: list[Job] = []
    for job in sorted(jobs, key=lambda job: (job.medic, job.pushes, job.ms)):
        if not kept or kept[-1].medic != job.medic or job.ms < kept[-1].ms:
            kept.append(job)
    return tuple(kept)
