"""First aid, and whatever else people do, as lines of the exact language. Each yields every possible meaning."""

from collections.abc import Iterator

from gm_companion.language.call import Call
from gm_companion.language.english.clauses import Clause, Senseless
from gm_companion.language.english.people import cast_of
from gm_companion.language.english.record import character, described, wounds_meant
from gm_companion.language.kinds.names import matching
from gm_companion.language.words import as_word
from gm_companion.rules.lace.abilities import BURN_GIVES
from gm_companion.rules.lace.choosing import is_medic
from gm_companion.rules.lace.facts import Treat
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.time_grades import typed

LATELY = 180_000  # A treatment that ended this recently is the one that `has finished` speaks of.


def line(*words: object) -> list[str]:
    return [" ".join(str(word) for word in words if word)]


def begun(call: Call, clause: Clause) -> Iterator[list[str]]:
    (medic, *others) = clause.people("medic")
    if others:
        raise Senseless
    takes = clause.get("takes")
    for wound in _wound_options(call, clause):
        effort = (takes and f"takes {typed(takes)}", _push(clause))
        yield line(clause.get("how"), clause.whom, wound, "by", medic, *effort, clause.when)


def treated(call: Call, clause: Clause) -> Iterator[list[str]]:
    """`Anna bound 23` is said both of first aid that is done, and of first aid that has begun."""
    for wound in _wound_options(call, clause):
        yield line(clause.get("how"), clause.whom, wound, clause.when)
    if clause.has("perhaps_begun"):
        yield from begun(call, clause)


def doubt_about_aid(call: Call, clause: Clause) -> str:
    """News that first aid is over must not bind a second wound, if its start is on record."""
    medic = clause.people("medic")
    for who in call.campaign.cast:
        if str(who.number) not in clause.who:
            continue
        for fact in call.campaign.facts_of.get(who.id, ()):
            if not isinstance(fact, Treat) or not fact.medic or fact.at + fact.seconds * 1000 < call.made - LATELY:
                continue
            if not medic or character(call, medic).id == fact.medic:
                name = call.campaign.name_of(fact.medic)
                return f"{name}'s first aid for {who.name} is on record ({fact.id}), and ends by itself. Is this more?"
    return ""


def _push(clause: Clause) -> str:
    return "push" if clause.has("push") else ""


def _wound_options(call: Call, clause: Clause) -> list[str]:
    """`wound=2` for each different wound that the call describes; an empty option if it describes none."""
    if not clause.has("grade", "code", "part"):
        return [""]
    found = wounds_meant(call, character(call, clause.who), described(clause))
    wanting = [(number, wound) for number, wound in found if wound.wants_aid and not wound.treatment]
    if clause.kind == "resist":
        wanting = [(number, wound) for number, wound in found if wound.resistible]
    first_of_each = {wound.blow: number for number, wound in reversed(wanting or found)}
    return [f"wound={number}" for number in sorted(first_of_each.values())]


def stop(call: Call, clause: Clause) -> Iterator[list[str]]:
    """It must not break off something other than what it names."""
    if clause.has("aid", "resting") and len(clause.who) == 1:
        who = character(call, clause.who)
        task = call.then(who, call.late).task
        patient = task.patient if task else None
        if clause.has("resting") and task:
            raise Refusal(f"{who.name} isn't resting.")
        if clause.has("aid") and not patient:
            raise Refusal(f"{who.name} isn't treating anyone.")
        if clause.has("other") and character(call, clause.people("other")).id != patient:
            raise Refusal(f"{who.name} is treating {call.campaign.name_of(patient or '')}.")
    yield line("stop", clause.whom, clause.when)


def use(call: Call, clause: Clause) -> Iterator[list[str]]:
    targets = ",".join(clause.people("target"))
    words = (as_word(clause.get("ability")), targets and f"on {targets}", _push(clause), clause.when)
    yield [each for who in clause.who for each in line("use", who, *words)]


def resist(call: Call, clause: Clause) -> Iterator[list[str]]:
    for wound in _wound_options(call, clause):
        yield [each for who in clause.who for each in line("resist", who, wound, clause.when)]


def burn(call: Call, clause: Clause) -> Iterator[list[str]]:
    who = character(call, clause.who)
    ties = list(who.sheet.ties)
    if clause.has("tie"):
        ties = matching(clause.get("tie"), ties)
    if not ties:
        raise Refusal(f"{who.name} has no such Tie or Antipathy.")
    if clause.get("levels") == 0:
        raise Senseless
    for tie in ties:
        gives = BURN_GIVES.get(call.then(who).tie_level(tie))
        if gives and clause.get("gain") not in (None, gives):
            raise Refusal(f"Burning {tie.name} now would give {who.name} no {clause.get('gain')}, but {gives}.")
        yield line("burn", clause.whom, as_word(tie.name), clause.get("levels"), clause.when)


def heal(call: Call, clause: Clause) -> Iterator[list[str]]:
    yield line("heal", clause.whom, str(_points(clause)), clause.when)


def doubt_about_healing(call: Call, clause: Clause) -> str:
    """`Anna heals 7` names a patient, and `23 heals 2` an amount. `Anna healed for 2` may be what she did."""
    points = _points(clause)
    if len(clause.who) == 1:
        who = character(call, clause.who)
        may_be_the_healer = clause.has("active") or is_medic(who.sheet)
        if may_be_the_healer and call.then(who).hp == who.sheet.max_hp:
            return f"{who.name} is unhurt. Who was healed?"
    if not clause.has("bare") or str(points) not in cast_of(call.campaign).numbers:
        return ""
    who = character(call, clause.who)
    if who.sheet.max_hp - call.then(who).hp >= points:
        return ""
    return f"Is “{points}” who was healed, or by how much?"


def pool(call: Call, clause: Clause) -> Iterator[list[str]]:
    yield line(clause.kind, clause.whom, clause.get("pool"), clause.has("points") and str(_points(clause)))


def _points(clause: Clause) -> int:
    return int(clause.get("points")) if clause.has("points") else 1


def rest(call: Call, clause: Clause) -> Iterator[list[str]]:
    yield line("rest", clause.whom, clause.when)


def ruling(call: Call, clause: Clause) -> Iterator[list[str]]:
    yield line(clause.kind, clause.whom)
