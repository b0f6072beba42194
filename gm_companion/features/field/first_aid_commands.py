"""First aid"""

from typing import NamedTuple

from gm_companion.campaign.records import Character, entered
from gm_companion.features.field.doubts.repeats import doubt_the_repeat, earlier_aid
from gm_companion.language.call import Call, sentences
from gm_companion.language.command import command
from gm_companion.language.kinds.arguments import Clause, Duration, Flag, Option, Text
from gm_companion.language.kinds.blows import WOUND_NUMBER, numbered_wound
from gm_companion.language.kinds.names import Several, Who, matching
from gm_companion.language.kinds.when import When
from gm_companion.rules.lace import choosing, facts
from gm_companion.rules.lace.condition import Condition
from gm_companion.rules.lace.first_aid import Method, fault, methods
from gm_companion.rules.lace.wounds import Wound
from gm_companion.rules.refusal import Illegal, Offer, Refusal
from gm_companion.rules.text import listed
from gm_companion.rules.time_grades import countdown

ARGUMENTS = (
    Several(),
    WOUND_NUMBER,
    Clause("by", Who("MEDIC", stock=True)),
    Option("ability", Text("NAME")),
    Clause("takes", Duration()),
    Flag("push", repeats=True),
    When(),
)


class Asked(NamedTuple):
    """The values of `bind` and `cauterise`."""

    patients: list[Character]
    number: int | None
    medic: Character | None
    ability: str | None
    takes: int | None
    pushes: int
    at: int | None


@command("bind", *ARGUMENTS, example="bind 17 by Anna push")
def bind(
    call: Call,
    patients: list[Character],
    number: int | None = None,
    medic: Character | None = None,
    ability: str | None = None,
    takes: int | None = None,
    pushes: int = 0,
    at: int | None = None,
) -> str:
    """Bind a wound. With `by`, that medic starts now, or at WHEN, using their quickest suitable Ability unless you give
    `ability=` or `takes`. Without `by`, it records a binding that is already finished. Without `wound=`, it treats the
    wound whose window shuts first."""
    return _first_aid(call, Asked(patients, number, medic, ability, takes, pushes, at), cauterising=False)


@command("cauterise", *ARGUMENTS, also="cauterize", example="cauterise 14 by Anna takes 30s")
def cauterise(
    call: Call,
    patients: list[Character],
    number: int | None = None,
    medic: Character | None = None,
    ability: str | None = None,
    takes: int | None = None,
    pushes: int = 0,
    at: int | None = None,
) -> str:
    """Stop a Critical wound bleeding, which also gives 1 HP. It takes the same words as `bind`."""
    return _first_aid(call, Asked(patients, number, medic, ability, takes, pushes, at), cauterising=True)


def _first_aid(call: Call, asked: Asked, *, cauterising: bool) -> str:
    if not asked.medic and (asked.takes or asked.pushes):
        raise Refusal("Say who is treating: `takes` and `push` go with `by MEDIC`.")
    if asked.ability is not None and (asked.takes or not asked.medic):
        raise Refusal("`ability=` goes with `by MEDIC`, in place of `takes`.")
    if asked.medic and len(asked.patients) > 1:
        raise Refusal(f"{asked.medic.name} can treat only one patient at a time.")
    known = choosing.hurried(_methods(call, asked, cauterising), asked.pushes)
    return sentences([_treat(call, asked, who, known, cauterising) for who in asked.patients])


def _methods(call: Call, asked: Asked, cauterising: bool) -> list[Method]:
    """Those that the treatment may use. With no medic it is over already, and so takes no time."""
    medic = asked.medic
    if not medic:
        return [Method(0)]
    if asked.takes:
        return [Method(asked.takes)]
    if asked.ability is not None:
        return _methods_named(medic, asked.ability, cauterising)
    if known := methods(medic.sheet, cauterising):
        return known
    offers = [call.offer(f"Takes {time}", f"takes {time}") for time in ("3m", "1m", "30s")]
    reason = f"{medic.name} has no Ability entered for {_work(cauterising)}."
    raise Refusal(f"{reason} Say how long it takes, as in: takes 3m.", *offers)


def _methods_named(medic: Character, name: str, cauterising: bool) -> list[Method]:
    sheet = medic.sheet
    fitting = [ability for ability in sheet.abilities if choosing.methods_of(sheet, ability, cauterising)]
    named = matching(name, fitting)
    if len(named) == 1:
        return choosing.methods_of(sheet, named[0], cauterising)
    choice = listed([ability.name for ability in named or fitting], "or")
    if named:
        raise Refusal(f"“{name}” could be {choice}.")
    reason = f"{medic.name} has no Ability “{name}” for {_work(cauterising)}."
    if fitting:
        reason += f" Choose {choice}."
    raise Refusal(reason)


def _work(cauterising: bool) -> str:
    return "cauterising" if cauterising else "binding"


def _treat(call: Call, asked: Asked, who: Character, known: list[Method], cauterising: bool) -> str:
    patient = call.then(who, asked.at)
    wounds = _wounds_meant(call, asked, who, patient)
    wound, method = choosing.best_aid(patient, wounds, known, cauterising)
    medic = asked.medic.id if asked.medic else None
    told = {"cauterise": cauterising, "medic": medic, "pushes": asked.pushes, "via": call.author, **method._asdict()}
    draft = facts.Treat(id=f"e{call.entry}", at=call.dated(asked.at), who=who.id, wound=wound.id, **told)
    match = earlier_aid(call, draft, names_its_wound=bool(asked.number))
    if match and match.once:
        fact_id = call.record(facts.Treat, who, asked.at, wound=wound.id, repeats=match.counted.id, **told)
        doubt_the_repeat(call, match, fact_id)
        return call.report(who, f"first aid reported again{call.when(asked.at)}")
    reason = fault(patient, wound, cauterising, method)
    if reason and not call.overruling:
        too_slow = choosing.fitting_aid(wounds, known, cauterising)
        if asked.medic and too_slow:
            more = choosing.fewest_pushes(patient, too_slow)
            raise _too_slow(call, reason, call.then(asked.medic, asked.at), asked.pushes, more)
        if wound.bleeding and not cauterising:
            raise Illegal(reason, _cauterise_instead(call))
        raise Illegal(reason)
    fact_id = call.record(facts.Treat, who, asked.at, wound=wound.id, **told)
    if match:
        doubt_the_repeat(call, match, fact_id)
    condition = call.present.condition(who.id)
    if all(each.id != wound.id for each in condition.wounds):  # A late report, and they have recovered since.
        return call.report(who, f"{wound.blow} treated{call.when(asked.at)}, and healed since")
    now = condition.wound(wound.id)
    lead = "until then " if now.treatment else ""
    return call.report(who, _what_was_done(call, asked, condition, now, cauterising), lead)


def _wounds_meant(call: Call, asked: Asked, who: Character, patient: Condition) -> list[Wound]:
    """The numbered one, or else all that they had at the time, most urgent first."""
    if asked.number:
        return [patient.wound(numbered_wound(call, who, asked.number).id)]
    if patient.wounds:
        as_entered = sorted(patient.wounds, key=lambda wound: entered(wound.id))
        return choosing.by_urgency(as_entered, call.present.condition(who.id))
    if when := call.when(asked.at):
        raise Refusal(f"{who.name} had no wound to treat{when}.")
    raise Refusal(f"{who.name} has no wound to treat.")


def _what_was_done(call: Call, asked: Asked, patient: Condition, wound: Wound, cauterising: bool) -> str:
    """`wound`: as it is now, which for a late report may be after the treatment."""
    when = call.when(asked.at)
    if not asked.medic:
        done = "cauterised" if cauterising else "bound"
        return f"{wound.blow} {done}{when}"
    if not wound.treatment:
        since = "finished" if wound.treated else "broken off"
        return f"{asked.medic.name} began on the {wound.blow.noun}{when}, and has {since} since"
    treats = "cauterises" if cauterising else "binds"
    doing = f"{asked.medic.name} {treats} the {wound.blow.noun}{when}"
    if asked.pushes:
        doing += ", pushing"
    return f"{doing}, done in {countdown(call.present.left(wound.treatment.ends, patient.clock))}"


def _too_slow(call: Call, reason: str, medic: Condition, pushes: int, more: int | None) -> Illegal:
    """`more`: how many further pushes would bring it in on time, if any would."""
    if more is None or pushes + more > medic.rules.pushes:
        even = "Even with the push it is" if pushes else "Even a push would be"
        return Illegal(f"{reason} {even} too late.")
    if medic.drive < pushes + more:
        return Illegal(f"{reason} A push would do, but {medic.name} has {medic.drive} Drive.")
    push = call.offer(f"Push ({more} Drive)", " ".join(["push"] * more))
    return Illegal(f"{reason} A push would do.", push)


def _cauterise_instead(call: Call) -> Offer:
    """`cauterise` takes the same words as `bind`."""
    _, _, words = call.line.partition(" ")
    return Offer("Cauterise", f"{cauterise.name} {words}", "reading")
