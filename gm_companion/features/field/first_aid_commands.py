"""First aid"""

from msgspec.structs import replace

from gm_companion.campaign.records import Character, entered
from gm_companion.language.arguments import Clause, Duration, Flag, Option, Text
from gm_companion.language.blows import WOUND_NUMBER, numbered_wound
from gm_companion.language.call import Call, sentences
from gm_companion.language.command import command
from gm_companion.language.names import Several, Who, matching
from gm_companion.language.when import When
from gm_companion.rules.lace import facts
from gm_companion.rules.lace.abilities import pushed
from gm_companion.rules.lace.condition import Condition
from gm_companion.rules.lace.first_aid import Method, fault, methods, pushes_needed, too_late, unfit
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
    """With no medic, a binding that was finished at WHEN. With one, it starts at WHEN and takes their quickest Ability
    that fits, or the one that `ability=` names, or the time that `takes` gives. With no number it is the wound whose
    window shuts first."""
    return _first_aid(call, patients, number, medic, ability, takes, pushes, at, cauterise=False)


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
    """Stop a Critical's bleed, for 1 HP. The forms are those of `bind`."""
    return _first_aid(call, patients, number, medic, ability, takes, pushes, at, cauterise=True)


def _first_aid(
    call: Call,
    patients: list[Character],
    number: int | None,
    medic: Character | None,
    ability: str | None,
    takes: int | None,
    pushes: int,
    at: int | None,
    *,
    cauterise: bool,
) -> str:
    if not medic and (takes or pushes):
        raise Refusal("Say who is treating: `takes` and `push` go with `by MEDIC`.")
    if ability is not None and (takes or not medic):
        raise Refusal("`ability=` goes with `by MEDIC`, in place of `takes`.")
    if medic and len(patients) > 1:
        raise Refusal(f"{medic.name} can treat only one patient at a time.")
    known = [Method(takes or 0)] if takes or not medic else methods(medic.sheet, cauterise)
    if medic and ability is not None:
        known = _named(medic, ability, cauterise)
    if medic and not known:
        offers = [call.offer(f"Takes {time}", f"takes {time}") for time in ("3m", "1m", "30s")]
        reason = f"{medic.name} has no Ability entered for {'cauterising' if cauterise else 'binding'}."
        raise Refusal(f"{reason} Say how long it takes, as in: takes 3m.", *offers)
    known = [method for method in known if method.seconds > 1 or not pushes] or known
    known = [method._replace(seconds=pushed(method.seconds, pushes)) for method in known]
    return sentences([_treat(call, who, number, medic, known, pushes, at, cauterise) for who in patients])


def _named(medic: Character, name: str, cauterise: bool) -> list[Method]:
    ways = {each: methods(replace(medic.sheet, abilities=(each,)), cauterise) for each in medic.sheet.abilities}
    fitting = [each for each, found in ways.items() if found]
    if len(named := matching(name, fitting)) == 1:
        return ways[named[0]]
    choice = listed([each.name for each in named or fitting], "or")
    if named:
        raise Refusal(f"“{name}” could be {choice}.")
    work = "cauterising" if cauterise else "binding"
    raise Refusal(f"{medic.name} has no Ability “{name}” for {work}." + (f" Choose {choice}." if choice else ""))


def _treat(
    call: Call,
    who: Character,
    number: int | None,
    medic: Character | None,
    known: list[Method],
    pushes: int,
    at: int | None,
    cauterise: bool,
) -> str:
    patient = call.then(who, at)
    wounds = [patient.wound(numbered_wound(call, who, number).id)] if number else _by_urgency(call, patient)
    if not wounds:
        raise Refusal(f"{who.name} {'had' if call.when(at) else 'has'} no wound to treat{call.when(at)}.")

    def worth(choice: tuple[Wound, Method]) -> tuple[bool, ...]:
        wound, method = choice
        fits = not unfit(wound, cauterise, method.singles_only)
        return fits and not too_late(patient, wound, method.seconds), fits and wound.open, wound.wants_aid, fits

    choices = [(wound, method) for wound in wounds for method in known]
    wound, method = max(choices, key=worth)
    if (reason := fault(patient, wound, cauterise, method)) and not call.overruling:
        fitting = [(w, m) for w, m in choices if w.open and not unfit(w, cauterise, m.singles_only)]
        if medic and fitting:
            raise _too_slow(call, reason, patient, call.then(medic, at), fitting, pushes)
        raise Illegal(reason, *_other_kind(call, wound, cauterise))
    medic_id = medic.id if medic else None
    call.record(
        facts.Treat, who, at, wound=wound.id, cauterise=cauterise, medic=medic_id, pushes=pushes, **method._asdict()
    )
    now = call.present.condition(who.id).wound(wound.id)
    if medic and now.treatment:
        doing = f"{medic.name} {'cauterises' if cauterise else 'binds'} the {wound.blow.noun}{call.when(at)}"
        what = f"{doing}{', pushing' if pushes else ''}, done in {countdown(call.present.left(now.treatment.ends))}"
    elif medic:
        done = "finished since" if now.treated else "broken off since"
        what = f"{medic.name} began on the {wound.blow.noun}{call.when(at)}, and has {done}"
    else:
        what = f"{wound.blow} {'cauterised' if cauterise else 'bound'}{call.when(at)}"
    return call.report(who, what, "until then " if now.treatment else "")


def _by_urgency(call: Call, patient: Condition) -> list[Wound]:
    """A late report shouldn't take the wound that a treatment entered earlier was about, if there is another."""
    taken = {wound.id for wound in call.present.condition(patient.id).wounds if wound.treated or wound.treatment}
    return sorted(patient.wounds, key=lambda wound: (wound.id in taken, wound.shuts, entered(wound.id)))


def _too_slow(
    call: Call, reason: str, patient: Condition, medic: Condition, fitting: list[tuple[Wound, Method]], pushes: int
) -> Illegal:
    needed = [more for wound, method in fitting if (more := pushes_needed(patient, wound, method.seconds))]
    if not needed or pushes + min(needed) > patient.rules.pushes:
        return Illegal(f"{reason} {'Even with the push it is' if pushes else 'Even a push would be'} too late.")
    if medic.drive < pushes + min(needed):
        return Illegal(f"{reason} A push would do, but {medic.name} has {medic.drive} Drive.")
    push = call.offer(f"Push ({min(needed)} Drive)", " ".join(["push"] * min(needed)))
    return Illegal(f"{reason} A push would do.", push)


def _other_kind(call: Call, wound: Wound, cauterise: bool) -> list[Offer]:
    verb, _, rest = call.line.partition(" ")
    if wound.bleeding and not cauterise and verb.lower() == "bind":
        return [Offer("Cauterise", f"cauterise {rest}", "reading")]
    return []
