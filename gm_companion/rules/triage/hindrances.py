"""Whether someone is lost for a side, a walk, an affliction or a medic who isn't sent: found by planning without it."""

from collections.abc import Iterator, Sequence

from gm_companion.rules.triage.foresight import foreseen, is_in_danger, will_break, without_afflictions
from gm_companion.rules.triage.posing import Posing
from gm_companion.rules.triage.resuming import resumed
from gm_companion.rules.triage.rota import Rota
from gm_companion.rules.triage.search import quickest, soonest
from gm_companion.rules.triage.situation import Hindrance, Loss, Obstacle, Situation, Step


def with_hindrances(situation: Situation, steps: Sequence[Step], losses: Sequence[Loss]) -> tuple[Loss, ...]:
    """Each loss with what stands in the way: one kind of thing if that is enough, and otherwise all together."""
    found = {loss.who: loss for loss in losses}
    for kinds in _worth_lifting(situation):
        unexplained = [loss for loss in found.values() if not loss.hindrances]
        if not unexplained:
            break
        for loss, medics in _could_be_saved(_without(situation, kinds), steps, unexplained):
            hindrances = [each for kind in kinds for each in _hindrances(situation, loss.who, medics, kind)]
            if medics and not hindrances and kinds == ["walk"]:
                hindrances = [Hindrance("walk", None)]
            found[loss.who] = loss._replace(hindrances=tuple(hindrances))
    return tuple(found.values())


def _worth_lifting(situation: Situation) -> list[list[Obstacle]]:
    kinds: list[Obstacle] = []
    if situation.away:
        kinds.append("away")
    if len(set(situation.sides.values())) > 1:
        kinds.append("side")
    if any(who.afflictions for who in situation.people):
        kinds.append("affliction")
    if situation.walk or any(situation.walks.values()) or situation.arrivals:
        kinds.append("walk")
    singly = [[kind] for kind in kinds]
    if len(kinds) > 1:
        return [*singly, kinds]
    return singly


def _without(situation: Situation, kinds: Sequence[Obstacle]) -> Situation:
    if "away" in kinds:
        situation = situation._replace(away=frozenset())
    if "side" in kinds:
        situation = situation._replace(sides={})
    if "affliction" in kinds:
        situation = situation._replace(people=tuple(map(without_afflictions, situation.people)))
    if "walk" in kinds:
        situation = situation._replace(walk=0, walks={}, arrivals={})
    return situation


def _could_be_saved(situation: Situation, steps: Sequence[Step], losses: list[Loss]) -> Iterator[tuple[Loss, set[str]]]:
    """Each with the medics who would do it. Whoever was only crowded out must now fit in along with these steps."""
    problem = Posing(situation).problem
    places = {patient.id: place for place, patient in enumerate(problem.patients) if patient.worth}
    rest = resumed(problem, steps, [place for place, patient in enumerate(problem.patients) if patient.cures])
    for loss in losses:
        place = places.get(loss.who)
        if place is None:  # They are in no danger now.
            yield loss, set()
            continue
        rota = rest.copy() if loss.why == "crowded" else Rota(problem)
        if place in rota.choices or rota.fit(place, soonest(problem)) or rota.fit(place, quickest(problem)):
            yield loss, {problem.medics[each.medic].id for each in rota.choices[place].visits}


def _hindrances(situation: Situation, patient: str, medics: set[str], kind: Obstacle) -> list[Hindrance]:
    """Those of one kind that keep these medics from saving the patient."""
    match kind:
        case "away":
            hindered = medics & situation.away
        case "side":
            hindered = {medic for medic in medics if not situation.may_treat(medic, patient)}
        case "walk":
            hindered = {medic for medic in medics if situation.journey(medic, patient) or medic in situation.arrivals}
        case "affliction":
            hindered = _afflicted(situation, patient, medics)
    return [Hindrance(kind, who) for who in sorted(hindered)]


def _afflicted(situation: Situation, patient: str, medics: set[str]) -> set[str]:
    """The patient, if there is harm to come; and any medic of theirs who will drop."""
    people = {who.id: who for who in situation.people}
    who = people[patient]
    found = {medic for medic in medics if people[medic].afflictions and is_in_danger(people[medic])}
    if foreseen(who).hp < who.hp:
        found.add(patient)
    for wound in filter(will_break, who.wounds):
        if wound.treatment and wound.treatment.medic in people:
            found.add(wound.treatment.medic)
    return found
