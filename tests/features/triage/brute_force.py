"""The best that first aid can do, by trying every order of every treatment on the real rules.

It shares nothing with the planner: no deadlines, no cures, and no notion of which wounds are worth treating.
"""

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


def outcomes(people, now, walk, posts, most, away=(), in_hand=0):
    """The least Drive for each set of the dying that can be saved. `posts`: by medic, last patient and when done.

    Those who are `away` treat nobody, and no treatment is given that couldn't have been begun `in_hand` later.
    """
    dying = [who.id for who in people if who.status == "dying"]
    medics = [who.id for who in people if methods(who.sheet, False) or methods(who.sheet, True)]
    medics = [who for who in medics if who not in away]
    found, seen = {}, set()

    def explore(cast, time, posts, spent):
        if (key := (tuple(cast.values()), tuple(sorted(posts.items())) if walk else ())) in seen:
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
                beside, done = posts.get(medic, (patient, 0))
                start = free if beside == patient else max(free, done + walk)
                if patient == medic or (patient in saved and patient not in medics) or not cast[patient].wounds:
                    continue
                then = {who: passed(each, start, last_instant_open=True) for who, each in cast.items()}
                if then[patient].due or then[patient].status == "standing":
                    continue
                for fact in _treatments(then[patient], then[medic]):
                    try:
                        if in_hand:
                            _require_time(then[patient], fact, start + in_hand)
                        after = then | happened(then[patient], fact, then.get)
                    except Refusal:
                        continue
                    post = {medic: (patient, start + fact.seconds * 1000)}
                    explore(after, start, posts | post, spent + fact.pushes)

    explore({who.id: who for who in people}, now, posts, 0)
    return found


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
