"""Random aftermaths of battle, and the plain way of dealing with one, for tests and the benchmark."""

from itertools import combinations, count
from random import Random

from msgspec.structs import replace

from gm_companion.rules.house import HouseRules
from gm_companion.rules.lace.abilities import pushed
from gm_companion.rules.lace.condition import unhurt
from gm_companion.rules.lace.facts import Hit, Treat
from gm_companion.rules.lace.first_aid import methods
from gm_companion.rules.lace.injury import doom, wounded
from gm_companion.rules.lace.passing import passed
from gm_companion.rules.lace.play import happened
from gm_companion.rules.lace.sheet import Ability, Sheet, Tie
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.triage.situation import Situation

NOW, FOREVER = 3_600_000, 10**16
PLACES = ("body", "body", "left-arm", "right-arm", "left-leg", "right-leg")


def battle(seed, casualties, medics, *, walk=0, fallen=0, **rules):
    """Every casualty is dying, of blows taken over the last eight minutes; the first `fallen` of them are medics."""
    dice, ids, people = Random(seed), count(1), []
    for number in range(medics):
        abilities = [Ability("Bind Wounds", dice.choice((180, 180, 180, 60, 60, 30)))]
        if number == 0 or dice.random() < 0.4:
            abilities.append(Ability("Cauterise", dice.choice((30, 60))))
        if dice.random() < 0.2:
            abilities.append(dice.choice((Ability("Heal Light Wounds", 30), Ability("Surgery", 180, heals=2))))
        sheet = Sheet(drive=dice.randint(1, 5), abilities=tuple(abilities))
        people.append(unhurt(f"m{number}", f"Medic {number}", sheet, HouseRules(**rules), 0))
    for number in range(casualties - fallen):
        ties = (Tie("Home", 3),) * (dice.random() < 0.3)
        sheet = Sheet(race=dice.choice(("human", "human", "pixie", "troll")), ties=ties)
        people.append(unhurt(f"p{number}", f"Casualty {number}", sheet, HouseRules(**rules), 0))
    for place in range(medics - fallen, len(people)):
        people[place] = _felled(people[place], dice, ids)
    return Situation(NOW, tuple(passed(who, NOW) for who in people), walk * 1000)


def spread_out(situation, seed, count):
    """The same battle over so many scenes, from half a minute to three minutes apart."""
    dice = Random(seed)
    names = [f"scene {number}" for number in range(count)]
    walks = {frozenset(pair): dice.choice((30, 60, 90, 180)) * 1000 for pair in combinations(names, 2)}
    return situation._replace(scenes={who.id: dice.choice(names) for who in situation.people}, walks=walks)


def _felled(fresh, dice, ids):
    while True:
        who, ago = fresh, dice.randrange(20, 480)
        while who.status != "dying" and not who.due:
            grade = dice.choice((1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 5))
            hit = Hit(id=f"e{next(ids)}", at=0, who=who.id, grade=grade, location=dice.choice(PLACES))
            who = wounded(passed(who, NOW - ago * 1000), hit)
            ago = max(1, ago - dice.choice((0, 0, 10, 30, 60)))
        if passed(who, NOW).status == "dying":
            return who


def nearest_deadline_first(situation):
    """How many are saved by taking each in order of death, and giving their wounds to whoever would finish first.

    It pushes where nothing else would be in time, and wastes no time on anyone whom it turns out it can't save.
    """
    cast = {who.id: who for who in situation.people}
    free = {who.id: (situation.now, None, who.drive) for who in situation.people if who.status == "standing"}
    saved = 0
    for patient in sorted((who for who in situation.people if who.status == "dying"), key=lambda who: doom(who).at):
        tried, treatments = dict(free), []
        for wound in sorted(patient.wounds, key=lambda wound: (not wound.bleeding, -wound.shuts)):
            if not _lives(patient, treatments) and (ways := list(_ways(situation, cast, tried, patient, wound))):
                pushes, ends, start, medic, fact = min(ways, key=lambda way: way[:4])
                tried[medic] = ends, patient.id, tried[medic][2] - pushes
                treatments.append((start, fact))
        if _lives(patient, treatments):
            free, saved = tried, saved + 1
    return saved


def _ways(situation, cast, free, patient, wound):
    for medic, (time, beside, drive) in free.items():
        start = time + situation.walk * (beside not in (None, patient.id))
        for method in methods(cast[medic].sheet, wound.severed):
            for pushes in range(min(drive, patient.rules.pushes) + 1):
                fact = Treat(id="e1", at=0, who=patient.id, wound=wound.id, cauterise=wound.severed, **method._asdict())
                try:
                    fact = replace(fact, seconds=pushed(method.seconds, pushes))
                    happened(passed(patient, start, last_instant_open=True), fact, {}.get)
                except Refusal:
                    continue
                yield pushes, start + fact.seconds * 1000, start, medic, fact


def _lives(patient, treatments):
    for start, fact in sorted(treatments, key=lambda each: each[0]):
        patient = happened(passed(patient, start, last_instant_open=True), fact, {}.get)[patient.id]
    return not passed(patient, FOREVER).due


def begun(cast, step):
    """Everyone, by id, once time has passed until the step and it has been started."""
    cast = {who: passed(each, step.start, last_instant_open=True) for who, each in cast.items()}
    sheet, burns = cast[step.medic].sheet, cast[step.patient].wound(step.wound).severed
    (method,) = methods(replace(sheet, abilities=(sheet.ability(step.ability),)), burns)
    method = method._replace(seconds=pushed(method.seconds, step.pushes))
    fact = Treat(id="e1", at=0, who=step.patient, wound=step.wound, medic=step.medic, **method._asdict())
    return cast | happened(cast[step.patient], replace(fact, cauterise=burns, pushes=step.pushes), cast.get)


def carried_out(situation, plan):
    """Who lives, of the dying, when the steps are put to the rules. Raises a refusal if one can't be taken."""
    cast = {who.id: who for who in situation.people}
    for step in plan.steps:
        cast = begun(cast, step)
    return {who.id for who in situation.people if who.status == "dying" and not passed(cast[who.id], FOREVER).due}
