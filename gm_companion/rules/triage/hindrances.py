"""Whether someone is lost for a side, a walk or a medic who isn't to be sent: found by planning without it."""

from collections.abc import Iterator, Sequence
from typing import Literal

from gm_companion.rules.triage.posing import Posing
from gm_companion.rules.triage.resuming import resumed
from gm_companion.rules.triage.rota import Rota
from gm_companion.rules.triage.search import quickest, soonest
from gm_companion.rules.triage.situation import Hindrance, Loss, Situation, Step

Kind = Literal["away", "side", "walk"]


def with_hindrances(situation: Situation, steps: Sequence[Step], losses: Sequence[Loss]) -> tuple[Loss, ...]:
    """Each loss with what stands in the way: one kind of thing if that is enough, and otherwise all together."""
    found = {loss.who: loss for loss in losses}
    for kinds in _worth_lifting(situation):
        unexplained = [loss for loss in found.values() if not loss.hindrances]
        if not unexplained:
            break
        problem = Posing(_without(situation, kinds)).problem
        places = {patient.id: place for place, patient in enumerate(problem.patients)}
        rest = resumed(problem, steps, [place for place, patient in enumerate(problem.patients) if patient.cures])
        for loss in unexplained:
            place = places[loss.who]
            # Whoever could be saved alone is hindered only if they could now be saved along with the rest.
            rota = rest.copy() if loss.why == "crowded" else Rota(problem)
            if place in rota.choices or rota.fit(place, soonest(problem)) or rota.fit(place, quickest(problem)):
                medics = sorted({problem.medics[each.medic].id for each in rota.choices[place].visits})
                found[loss.who] = loss._replace(hindrances=tuple(_hindrances(situation, loss.who, medics, kinds)))
    return tuple(found.values())


def _worth_lifting(situation: Situation) -> list[list[Kind]]:
    kinds: list[Kind] = []
    if situation.away:
        kinds.append("away")
    if len(set(situation.sides.values())) > 1:
        kinds.append("side")
    if situation.walk or any(situation.walks.values()) or situation.arrivals:
        kinds.append("walk")
    singly = [[kind] for kind in kinds]
    if len(kinds) > 1:
        return [*singly, kinds]
    return singly


def _without(situation: Situation, kinds: Sequence[Kind]) -> Situation:
    if "away" in kinds:
        situation = situation._replace(away=frozenset())
    if "side" in kinds:
        situation = situation._replace(sides={})
    if "walk" in kinds:
        situation = situation._replace(walk=0, walks={}, arrivals={})
    return situation


def _hindrances(situation: Situation, patient: str, medics: list[str], kinds: Sequence[Kind]) -> Iterator[Hindrance]:
    """What keeps these medics from the patient."""
    named = False
    for medic in medics:
        applies = {
            "away": medic in situation.away,
            "side": not situation.may_treat(medic, patient),
            "walk": situation.journey(medic, patient) > 0 or medic in situation.arrivals,
        }
        for kind in kinds:
            if applies[kind]:
                named = True
                yield Hindrance(kind, medic)
    if medics and not named and list(kinds) == ["walk"]:
        yield Hindrance("walk", None)
