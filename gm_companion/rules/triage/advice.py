"""Those whom a plan doesn't save: why not, and what the players could do about it."""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from gm_companion.rules.lace.abilities import burned, interrupted
from gm_companion.rules.lace.condition import Condition
from gm_companion.rules.lace.facts import Burn, Resist
from gm_companion.rules.lace.injury import resisted
from gm_companion.rules.lace.passing import passed
from gm_companion.rules.lace.wounds import Treatment
from gm_companion.rules.triage.foresight import is_in_danger
from gm_companion.rules.triage.posing import Posing
from gm_companion.rules.triage.problem import NEVER, Patient, Problem
from gm_companion.rules.triage.rota import Rota
from gm_companion.rules.triage.search import Search, best, quickest, soonest
from gm_companion.rules.triage.situation import Burning, Help, Loss, Post, Situation, Step
from gm_companion.rules.triage.timing import steps_of

MOST_HELPS = 4
A_GLANCE = 2_000  # The search's work on each.


def saved_by(rota: Rota) -> tuple[str, ...]:
    patients = enumerate(rota.problem.patients)
    return tuple(patient.id for place, patient in patients if patient.worth and place in rota.choices)


def with_patient(problem: Problem, place: int, patient: Patient) -> Problem:
    return problem._replace(patients=(*problem.patients[:place], patient, *problem.patients[place + 1 :]))


def alone(problem: Problem, place: int) -> tuple[Rota, bool]:
    """The best for one patient, if nobody else mattered; and whether that is proved."""
    nobody = problem._replace(patients=tuple(map(of_no_account, problem.patients)))
    return best(with_patient(nobody, place, problem.patients[place]), effort=0.1)


def of_no_account(patient: Patient) -> Patient:
    """A fallen medic may still be worth getting up."""
    if patient.medic is None:
        return patient._replace(worth=0, cures=())
    return patient._replace(worth=0)


def _any_way(problem: Problem, place: int) -> tuple[Rota | None, bool]:
    """A rota that saves this patient, if one is found; and whether the answer is sure."""
    if not problem.patients[place].cures:
        return None, True
    rota = Rota(problem)
    if rota.fit(place, quickest(problem)):
        return rota, True
    rota, proved = alone(problem, place)
    if place in rota.choices:
        return rota, True
    return None, proved


def losses(posing: Posing, rota: Rota) -> tuple[Loss, ...]:
    """In order of death."""
    found = []
    for place, patient in sorted(enumerate(rota.problem.patients), key=lambda each: each[1].dies):
        if not patient.worth or place in rota.choices:
            continue
        way, proved = _any_way(rota.problem._replace(whole=True), place)
        burning = _burning(posing, rota, place, hopeless=not way)
        if way:
            found.append(Loss(patient.id, "crowded", burning))
        elif proved and patient.whole:  # Nobody is given up for lost without proof.
            found.append(Loss(patient.id, "hopeless", burning))
        else:
            found.append(Loss(patient.id, "unsure", burning))
    return tuple(found)


def _burning(posing: Posing, rota: Rota, place: int, hopeless: bool) -> Burning | None:
    """The fewest Ties that would save them. Only the step from level 3 to 2 gives HP, so more HP takes more Ties."""
    who = posing.people[place]
    ties = [tie.name for tie in who.sheet.ties if who.tie_level(tie) == 3][: posing.foreseen[place].needs]
    contested = None  # The first that would do at someone else's cost.
    for count in range(1, len(ties) + 1):
        chosen = tuple(ties[:count])
        for after in (False, True):
            then = replace(who, hp=who.hp + count) if after else _burnt(who, chosen)
            if not is_in_danger(then):
                if after:  # They have no room for the HP yet.
                    continue
                return Burning(chosen, "none")
            problem = with_patient(rota.problem, place, posing.patient(posing.case(place, then)))
            way = _fitted_in(problem, rota, place)
            has_room = way is not None
            if not way and hopeless and not contested:
                way, _ = _any_way(problem, place)
            if not way:
                continue
            steps = [step for step in steps_of(way, posing.foreseen) if step.patient == who.id]
            if after and not _lives(who, steps, posing, chosen):
                continue
            if has_room and steps:
                return Burning(chosen, "spare", after)
            if has_room:
                return Burning(chosen, "none", after)
            contested = Burning(chosen, "contested", after)
    return contested


def _fitted_in(problem: Problem, rota: Rota, place: int) -> Rota | None:
    """The same choices, and one more patient, if there is room."""
    larger = Rota.of(problem, rota.choices)
    has_room = larger.fit(place, soonest(problem)) or larger.fit(place, quickest(problem))
    if has_room and larger.sound:
        return larger
    return None


def _burnt(who: Condition, ties: Sequence[str]) -> Condition:
    for tie in ties:
        who = burned(who, Burn(id="e1", at=0, who=who.id, tie=tie))
    return who


def _lives(who: Condition, steps: Sequence[Step], posing: Posing, ties: Sequence[str]) -> bool:
    """If the Ties are burned as the last treatment ends."""
    for step in steps:
        who = passed(who, step.start, last_instant_open=True)
        treatment = Treatment(step.ends, posing.heals(step), None)
        who = who.with_wounds([replace(who.wound(step.wound), treatment=treatment)])
    last = max((wound.treatment.ends for wound in who.wounds if wound.treatment), default=who.now)
    who = _burnt(passed(who, last, last_instant_open=True), ties)
    return passed(who, NEVER).status in ("standing", "down")


def helps(situation: Situation, rota: Rota, steps: Sequence[Step]) -> tuple[Help, ...]:
    """A plan never spends what is a player's to spend, nor breaks off their work. It says when that would save more."""
    saved = set(saved_by(rota))
    found = []
    for offer, changed in islice(_choices(situation, rota, saved), MOST_HELPS):
        search = Search(Posing(_situation_after(situation, offer, changed)).problem, [steps], afresh=False)
        search.improve(A_GLANCE)
        more = saved_by(search.best)
        gained = tuple(who for who in more if who not in saved)
        lost = tuple(who for who in saved_by(rota) if who not in more)
        for_a_player = situation.npcs.issuperset(lost) and not situation.npcs.issuperset(gained)
        if gained and (for_a_player or not lost):
            found.append(offer._replace(saves=gained, instead_of=lost))
    return tuple(found)


def _situation_after(situation: Situation, offer: Help, changed: dict[str, Condition]) -> Situation:
    def post_after(post: Post) -> Post:
        if offer.how == "stop" and post.medic in changed:
            return post._replace(until=min(post.until, situation.now))
        return post

    people = tuple(changed.get(who.id, who) for who in situation.people)
    return situation._replace(people=people, posts=tuple(map(post_after, situation.posts)))


def _choices(situation: Situation, rota: Rota, saved: set[str]) -> Iterator[tuple[Help, dict[str, Condition]]]:
    """What each medic could choose to do, and those whom it would change, by id."""
    people = {who.id: who for who in situation.people}
    medics = [(people[each.medic.id], each.drive) for each in rota.rounds]
    player_lost = any(each.worth and each.id not in saved | situation.npcs for each in rota.problem.patients)
    for who, _ in medics:
        shocks = [wound for wound in who.wounds if wound.on_body and wound.disables]
        if who.status == "down" and len(shocks) <= who.drive and all(wound.resistible for wound in shocks):
            for wound in shocks:
                who = resisted(who, Resist(id="e1", at=0, who=who.id, wound=wound.id))
            yield Help(who.id, "resist", (), tuple(wound.id for wound in shocks)), {who.id: who}
        elif who.task and (who.task.patient not in saved or (who.task.patient in situation.npcs and player_lost)):
            yield Help(who.id, "stop", ()), {each.id: each for each in interrupted(who, people.get)}
    for who, spare in medics:
        ties = [tie for tie in who.sheet.ties if who.tie_level(tie)]
        if ties and not spare and who.drive < who.sheet.max_drive:
            tie = min(ties, key=who.tie_level)
            after = burned(who, Burn(id="e1", at=0, who=who.id, tie=tie.name, levels=who.tie_level(tie)))
            yield Help(who.id, "burn", (), tie=tie.name), {who.id: after}
