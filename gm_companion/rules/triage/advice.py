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
from gm_companion.rules.triage.posing import Posing
from gm_companion.rules.triage.problem import NEVER, Patient, Problem
from gm_companion.rules.triage.rota import Rota
from gm_companion.rules.triage.scene import Burning, Help, Loss, Scene, Step
from gm_companion.rules.triage.search import Search, best, quickest, soonest
from gm_companion.rules.triage.timing import steps_of

MOST_HELPS, A_GLANCE = 4, 2_000


def saved_by(rota: Rota) -> tuple[str, ...]:
    return tuple(p.id for place, p in enumerate(rota.problem.patients) if p.worth and place in rota.choices)


def with_patient(problem: Problem, place: int, patient: Patient) -> Problem:
    return problem._replace(patients=(*problem.patients[:place], patient, *problem.patients[place + 1 :]))


def alone(problem: Problem, place: int) -> tuple[Rota, bool]:
    """The best for one patient, if nobody else mattered; and whether that is proved."""
    others = (p._replace(worth=0, cures=() if p.medic is None else p.cures) for p in problem.patients)
    return best(with_patient(problem._replace(patients=tuple(others)), place, problem.patients[place]), effort=0.1)


def _any_way(problem: Problem, place: int) -> tuple[Rota | None, bool]:
    if not problem.patients[place].cures:
        return None, True
    rota = Rota(problem)
    if rota.fit(place, quickest(problem)):
        return rota, True
    rota, proved = alone(problem, place)
    return (rota, True) if place in rota.choices else (None, proved)


def losses(posing: Posing, rota: Rota) -> tuple[Loss, ...]:
    found = []
    for place, patient in sorted(enumerate(rota.problem.patients), key=lambda each: each[1].dies):
        if patient.worth and place not in rota.choices:
            way, proved = _any_way(rota.problem._replace(whole=True), place)
            burning = _burning(posing, rota, place, hopeless=not way)
            sure = proved and patient.whole  # Nobody is given up for lost without proof.
            found.append(Loss(patient.id, "crowded" if way else "hopeless" if sure else "unsure", burning))
    return tuple(found)


def _burning(posing: Posing, rota: Rota, place: int, hopeless: bool) -> Burning | None:
    """Only the step from level 3 to 2 gives HP, so more HP takes more Ties."""
    who, fallback = posing.people[place], None
    ties = [tie.name for tie in who.sheet.ties if who.tie_level(tie) == 3][: who.needs]
    for count in range(1, len(ties) + 1):
        chosen = tuple(ties[:count])
        for after, then in ((False, _burnt(who, chosen)), (True, replace(who, hp=who.hp + count))):
            if then.status != "dying":
                return Burning(chosen, "none")
            problem = with_patient(rota.problem, place, posing.patient(posing.case(place, then)))
            way: Rota | None = Rota.of(problem, rota.choices)
            if not (spare := bool(way and (way.fit(place, soonest(problem)) or way.fit(place, quickest(problem))))):
                way = _any_way(problem, place)[0] if hopeless and not fallback else None
            steps = [step for step in steps_of(way, posing.people) if step.patient == who.id] if way else []
            if way and (not after or _lives(who, steps, posing, chosen)):
                if spare:
                    return Burning(chosen, "spare" if steps else "none", after)
                fallback = Burning(chosen, "contested", after)
    return fallback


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


def helps(scene: Scene, rota: Rota, steps: Sequence[Step]) -> tuple[Help, ...]:
    """A plan never spends what is a player's to spend, nor breaks off their work. It says when that would save more."""
    saved, found = set(saved_by(rota)), []
    for offer, changed in islice(_choices(scene, rota, saved), MOST_HELPS):
        people = tuple(changed.get(who.id, who) for who in scene.people)
        posts = tuple(
            post._replace(until=min(post.until, scene.now)) if post.medic in changed and offer.how == "stop" else post
            for post in scene.posts
        )
        search = Search(Posing(scene._replace(people=people, posts=posts)).problem, [steps], afresh=False)
        search.improve(A_GLANCE)
        more = saved_by(search.best)
        gained = tuple(who for who in more if who not in saved)
        lost = tuple(who for who in saved_by(rota) if who not in more)
        for_a_player = scene.npcs.issuperset(lost) and not scene.npcs.issuperset(gained)
        if gained and (for_a_player or not lost):
            found.append(offer._replace(saves=gained, instead_of=lost))
    return tuple(found)


def _choices(scene: Scene, rota: Rota, saved: set[str]) -> Iterator[tuple[Help, dict[str, Condition]]]:
    people = {who.id: who for who in scene.people}
    medics = [(people[each.medic.id], each.drive) for each in rota.rounds]
    player_lost = any(each.worth and each.id not in saved | scene.npcs for each in rota.problem.patients)
    for who, _ in medics:
        shocks = [wound for wound in who.wounds if wound.on_body and wound.disables]
        if who.status == "down" and len(shocks) <= who.drive and all(wound.resistible for wound in shocks):
            for wound in shocks:
                who = resisted(who, Resist(id="e1", at=0, who=who.id, wound=wound.id))
            yield Help(who.id, "resist", (), tuple(wound.id for wound in shocks)), {who.id: who}
        elif who.task and (who.task.patient not in saved or (who.task.patient in scene.npcs and player_lost)):
            yield Help(who.id, "stop", ()), {each.id: each for each in interrupted(who, people.get)}
    for who, spare in medics:
        ties = [tie for tie in who.sheet.ties if who.tie_level(tie)]
        if ties and not spare and who.drive < who.sheet.max_drive:
            tie = min(ties, key=who.tie_level)
            after = burned(who, Burn(id="e1", at=0, who=who.id, tie=tie.name, levels=who.tie_level(tie)))
            yield Help(who.id, "burn", (), tie=tie.name), {who.id: after}
