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

# For one patient. Past any of these, the plan is not proved the best.
MOST_CURES = 60
MOST_WOUNDS = 24
MOST_TRIES = 2000


class Way(NamedTuple):
    """An Ability of one medic's, pushed or not."""

    medic: int
    ability: str
    cauterises: bool
    method: Method
    pushes: int
    soonest: int  # When they could start on this patient,
    until: int = NEVER  # and when they must be done.


class Chance(NamedTuple):
    """A job that could be done in time."""

    job: Job
    hp: int  # What it gives.
    soonest: int  # When it could be finished.


class UnderWay(NamedTuple):
    """A treatment that has begun."""

    wound: Wound
    ends: int
    hp: int


Given = dict[str, int]  # HP, by wound.


def _gain(wound: Wound, heals: int) -> int:
    if _from_nothing(wound):
        return 1
    return min(heals, wound.left)


def _from_nothing(wound: Wound) -> bool:
    """A Critical that found no HP to take still gives one when it is cauterised."""
    return wound.severed and not wound.left


class Case:
    """One character's wounds, and the medics' ways of treating them."""

    def __init__(self, who: Condition, ways: Sequence[Way]) -> None:
        self.who = who
        self.whole = True  # No cure has been left out.
        self._tries = 0
        self._open = [wound for wound in who.wounds if wound.open]
        self._under_way: list[UnderWay] = []
        for wound in who.wounds:
            if treatment := wound.treatment:
                self._under_way.append(UnderWay(wound, treatment.ends, _gain(wound, treatment.heals)))
        self.chances: dict[str, list[Chance]] = {}  # By wound, for those that have any.
        for wound in self._open:
            if found := list(self._chances(wound, ways)):
                self.chances[wound.id] = found
        # Latest window first, since of two like wounds that is the easier to fit in; then one that keeps them down.
        waiting = (wound for wound in self._open if wound.id in self.chances)
        self._waiting = sorted(waiting, key=lambda wound: (-wound.shuts, not (wound.on_body and wound.disables)))
        is_dying = who.hp <= 0
        self._hp_due = NEVER  # When their HP must be above 0 again, windows apart.
        if is_dying and who.felled and who.rules.death == "ten-minutes":
            self._hp_due = who.felled.at + TEN_MINUTES
        # Their life may hang on a cauterising whose HP counts only once it is done.
        has_late_hp = any(_from_nothing(wound) and wound.bleeding for wound in self._open)
        self._hangs = is_dying and who.rules.death == "permanent" and has_late_hp

    @property
    def could_give_enough(self) -> bool:
        """If every wound were treated, and time were no object."""
        planned = sum(max(self._gains(wound)) for wound in self._waiting)
        return planned + sum(each.hp for each in self._under_way) >= self.who.needs

    def _chances(self, wound: Wound, ways: Sequence[Way]) -> Iterator[Chance]:
        for way in ways:
            if unfit(wound, way.cauterises, way.method.singles_only):
                continue
            ms = way.method.seconds * 1000
            due = wound.shuts
            if self.who.rules.treatment == "start":
                due += ms
            due = min(due, way.until)
            if way.soonest + ms <= due:
                job = Job(due, ms, way.pushes, way.medic, wound.id, way.ability, due)
                yield Chance(job, _gain(wound, way.method.heals), way.soonest + ms)

    def cures(self, by: int = NEVER, *, standing: bool = False) -> list[Cure]:
        """Those that have them out of danger by then; with `standing`, on their feet too."""
        forced = self._forced(by, standing)
        if forced is None or not forced <= self.chances.keys():
            return []
        coming = sum(each.hp for each in self._under_way if each.ends <= min(by, self._hp_due))
        wounds = sorted(self._waiting, key=lambda wound: wound.id not in forced)
        self._tries = 0
        enough = self._enough(wounds[:MOST_WOUNDS], self.who.needs - coming, {}, forced)
        sets = list(islice(enough, MOST_CURES + 1))
        self.whole &= len(sets) <= MOST_CURES and len(wounds) <= MOST_WOUNDS and self._tries <= MOST_TRIES
        found = (self._cure(given, limits, by, standing) for given in sets for limits in self._limits(given))
        cures = list(islice(found, 2 * MOST_CURES))
        self.whole &= len(cures) < 2 * MOST_CURES
        return list(dict.fromkeys(cure for cure in cures if all(cure.needs)))

    def _forced(self, by: int, standing: bool) -> set[str] | None:
        """The wounds that have to be treated, whatever HP that gives. None if nothing could be soon enough."""
        if any(each.wound.bleeding and each.ends > by for each in self._under_way):
            return None
        forced = {wound.id for wound in self._open if wound.bleeding and not wound.treatment}
        if not standing:
            return forced
        for wound in self.who.wounds:
            keeps_them_down = wound.on_body and wound.shock_until is not None and wound.shock_until > by
            if not keeps_them_down:
                continue
            if wound.severity != "serious" or (wound.treatment and wound.treatment.ends > by):
                return None
            if not wound.treatment:
                forced.add(wound.id)
        return forced

    def _enough(self, wounds: list[Wound], short: int, given: Given, forced: set[str]) -> Iterator[Given]:
        """Sets of wounds that make up the HP with none to spare. A forced one that isn't counted on gives 0."""
        if short <= 0 and not (self._hangs and wounds):  # There, one more may buy time for the cauterising.
            if self._hangs or all(short + hp > 0 for wound, hp in given.items() if wound not in forced):
                yield {**dict.fromkeys(sorted(forced), 0), **given}
            return
        self._tries += 1
        if self._tries > MOST_TRIES or sum(max(self._gains(wound)) for wound in wounds) < short:
            return
        wound, *rest = wounds
        for hp in sorted(self._gains(wound), reverse=True):
            yield from self._enough(rest, short - hp, {**given, wound.id: hp}, forced)
        if wound.id not in forced and not self._hangs:
            rest = [other for other in rest if other.id in forced or not self._serves_for(wound, other)]
        if wound.id not in forced or self._hp_due != NEVER:
            yield from self._enough(rest, short, given, forced)

    def _gains(self, wound: Wound) -> set[int]:
        return {chance.hp for chance in self.chances[wound.id]}

    def _serves_for(self, wound: Wound, earlier: Wound) -> bool:
        """Whatever could be done for the earlier wound would do as much for this one."""
        gives = {(job.medic, job.ability, job.pushes): hp for job, hp, _ in self.chances[wound.id]}
        return all(gives.get((job.medic, job.ability, job.pushes), 0) >= hp for job, hp, _ in self.chances[earlier.id])

    def _limits(self, given: Given) -> Iterator[dict[str, int]]:
        """When each treatment must be finished, its own window apart."""
        if not self._hangs:
            yield {wound: self._hp_due for wound, hp in given.items() if hp}
            return
        # As each window shuts, HP plus what could still be healed must be above 0, and these count only once done.
        late = [wound.id for wound in self._waiting if _from_nothing(wound)]
        limits: list[int] = []  # One for each of those that is needed.
        for shuts in sorted({wound.closes for wound in self._open}):
            hope = self._hope(given, shuts)
            if self.who.rules.treatment == "start":
                # A treatment holds its own window open. Dragging one out to gain time is a trick that isn't tried.
                if hope >= 0 and all(wound.id in late for wound in self._open if wound.closes == shuts):
                    continue
                self.whole &= hope > 0 or not any(wound.id in given and wound.closes <= shuts for wound in self._open)
            more_needed = 1 - hope - len(limits)
            limits += [shuts] * more_needed
        if len(limits) <= len(late):
            yield from _shared_out(late, limits)

    def _hope(self, given: Given, time: int) -> int:
        """Their HP then, with what could still be healed, but without any cauterising from nothing that is planned."""
        hope = self.who.hp
        for wound in self._open:
            if wound.closes > time:
                hope += wound.left
            elif not _from_nothing(wound):
                hope += given.get(wound.id, 0)
        for wound, ends, hp in self._under_way:
            counts_from = ends if _from_nothing(wound) else wound.closes
            if counts_from <= time:
                hope += hp
        return hope

    def _cure(self, given: Given, limits: dict[str, int], by: int, standing: bool) -> Cure:
        needs = []
        for wound, least in given.items():
            limit = limits.get(wound, NEVER)
            jobs = []
            for job, hp, soonest in self.chances[wound]:
                due = min(job.due, limit, by)
                if hp < least or soonest > due:
                    continue
                if due < job.due:
                    jobs.append(job._replace(due=due, limit=min(job.due, limit)))
                else:
                    jobs.append(job)
            needs.append(_worth_having(jobs))
        up = by if standing else NEVER
        return Cure(tuple(sorted(needs)), up)


def _shared_out(wounds: list[str], limits: list[int]) -> Iterator[dict[str, int]]:
    """Every way of giving each limit to a wound of its own."""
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
