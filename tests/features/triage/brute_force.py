"""The best that first aid can do, by trying every order of every treatment on the real rules.

It shares nothing with the planner: no deadlines, no cures, and no notion of which wounds are worth treating.
"""

from typing import NamedTuple

from msgspec.structs import replace

from gm_companion.rules.lace.abilities import pushed
from gm_companion.rules.lace.facts import Treat
from gm_companion.rules.lace.first_aid import methods
from gm_companion.rules.lace.passing import next_change, passed
from gm_companion.rules.lace.play import happened
from gm_companion.rules.refusal import Refusal

FOREVER = 10**16


class TooMany(Exception):
    """There are more orders to try than was allowed."""


class Field(NamedTuple):
    """What the medics are bound by, besides the rules. Times are milliseconds, and people go by their ids."""

    walk: int
    walks: dict  # By the set of two scenes.
    scenes: dict
    sides: dict
    away: set  # They treat nobody.

    def may_treat(self, medic, patient):
        return len({self.sides.get(medic), self.sides.get(patient)} - {None}) < 2

    def start(self, medic, patient, free, post):
        """When a medic who is `free` then could begin. `post`: their last patient, and when they are done there."""
        last, done = post or (None, None)
        here, there = self.scenes.get(last or medic), self.scenes.get(patient)
        if here != there:
            return free + self.walks.get(frozenset((here, there)), self.walk)
        if last in (None, patient):
            return free
        return max(free, done + self.walk)


def doomed(people):
    return [who.id for who in people if not who.due and passed(who, FOREVER).due]


def outcomes(people, now, field, posts, most, in_hand=0):
    """The least Drive for each set of the dying that can be saved. `posts`: by medic, last patient and when done.

    No treatment is given that couldn't have been begun `in_hand` later.
    """
    dying = [who.id for who in people if who.status == "dying" or who.id in doomed([who])]
    medics = [who.id for who in people if methods(who.sheet, False) or methods(who.sheet, True)]
    medics = [who for who in medics if who not in field.away]
    found, seen = {}, set()

    def explore(cast, time, posts, spent, idle):
        """`idle`: since when each medic has been free to walk, of those who are free at `time`."""
        walking = (*sorted(posts.items()), *sorted(idle.items())) if field.walk or field.walks else ()
        if (key := (tuple(cast.values()), walking)) in seen:
            return
        seen.add(key)
        if len(seen) > most:
            raise TooMany
        saved = frozenset(who for who in dying if not passed(cast[who], FOREVER).due)
        found[saved] = min(spent, found.get(saved, spent))
        if spent >= found.get(frozenset(dying), FOREVER):
            return
        for medic in medics:
            if (free := _free_from(cast[medic], time)) is None:
                continue
            for patient in cast:
                if not field.may_treat(medic, patient):
                    continue
                start = max(free, field.start(medic, patient, idle.get(medic, free), posts.get(medic)))
                if patient == medic or (patient in saved and patient not in medics) or not cast[patient].wounds:
                    continue
                then = {who: passed(each, start, last_instant_open=True) for who, each in cast.items()}
                if then[patient].due or (then[patient].status == "standing" and patient not in dying):
                    continue
                for fact in _treatments(then[patient], then[medic]):
                    try:
                        if in_hand:
                            _require_time(then[patient], fact, start + in_hand)
                        after = then | happened(then[patient], fact, then.get)
                    except Refusal:
                        continue
                    post = {medic: (patient, start + fact.seconds * 1000)}
                    explore(
                        after, start, posts | post, spent + fact.pushes, _idle(cast, time, start, idle, medics, medic)
                    )

    explore({who.id: who for who in people}, now, posts, 0, {})
    return found


def _idle(cast, time, until, idle, medics, but):
    """Those who have come free by `until`, and when they did."""
    free = {medic: _free_from(cast[medic], time) for medic in medics if medic != but}
    return {medic: idle.get(medic, at) for medic, at in free.items() if at is not None and at <= until}


def _require_time(patient, fact, start):
    ends = start if patient.rules.treatment == "start" else start + fact.seconds * 1000
    if ends > patient.wound(fact.wound).shuts:
        raise Refusal("Too late.")


def _free_from(medic, time):
    while medic.task or medic.status != "standing":
        if medic.due or (time := next_change(medic)) is None:
            return None
        medic = passed(medic, time)
    return time


def _treatments(patient, medic):
    for wound in patient.wounds:
        if wound.open and not wound.treated and not wound.treatment:
            for method in methods(medic.sheet, wound.severed):
                for pushes in range(min(medic.drive, medic.rules.pushes) + 1):
                    fact = Treat(id="e1", at=0, who=patient.id, wound=wound.id, medic=medic.id, **method._asdict())
                    try:
                        seconds = pushed(method.seconds, pushes)
                    except Refusal:
                        break
                    yield replace(fact, cauterise=wound.severed, pushes=pushes, seconds=seconds)
