"""Triage"""

from msgspec.structs import replace

from gm_companion.campaign.queries.triage import settings
from gm_companion.campaign.records import Character
from gm_companion.campaign.subjects import Subject
from gm_companion.campaign.tables.triage import LONGEST_WALK, Triage
from gm_companion.features.triage.brief import brief_of
from gm_companion.features.triage.planning import plan_answer, sitting
from gm_companion.language.arguments import Duration
from gm_companion.language.call import Call
from gm_companion.language.command import command
from gm_companion.language.effects import Job
from gm_companion.language.grammar import Maybe, Reading
from gm_companion.language.names import Who
from gm_companion.rules.lace.condition import STATUS_WORDS
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.time_grades import spoken


class Walk(Duration):
    """A short duration, which may be none at all."""

    def read(self, reading: Reading) -> int:
        words = reading.words
        if len(words.left) == 1 and words.left[0].keyword in ("0", "0s", "none"):
            words.take()
            return 0
        return self.accept(reading, super().read(reading))

    def accept(self, reading: Reading, value: int) -> int:
        if value > LONGEST_WALK:
            raise Refusal(f"A walk between patients can take at most {spoken(LONGEST_WALK)}, not {spoken(value)}.")
        if not value:
            return 0
        return super().accept(reading, value)

    def spell(self, reading: Reading, value: int) -> str:
        return super().spell(reading, value) or "none"


@command("plan", about=Subject.FIELD)
def plan(call: Call) -> str:
    """Which medic treats which wound, in what order and with what Drive, to save the most players' characters, then
    the most NPCs, and then spend the least Drive; and who can't be saved. It starts nothing."""
    return _plan(call)


def _plan(call: Call, lead: str = "") -> str:
    """`lead`: what the reply says before the plan."""
    call.effect = Job(plan_answer, (brief_of(call.present), sitting(call.history), lead))
    if lead:
        return lead
    return call.answer("Working out the plan…", {"query": "plan"})


@command("plan first", Maybe(Who()), example="plan first Odile")
def plan_first(call: Call, who: Character | None = None) -> str:
    """Have the plan save someone before anyone else, and say what that costs. With no name, nobody is put first."""
    if not who:
        _keep(call, replace(settings(call.campaign), first=None, wound=None))
        return _plan(call, "Nobody is put first.")
    patient = call.then(who)
    if patient.status != "dying":
        raise Refusal(f"{who.name} is {STATUS_WORDS[patient.status]}, and the plan is only for the dying.")
    wound = max(patient.wounds, key=lambda each: each.closes)
    _keep(call, replace(settings(call.campaign), first=who.id, wound=wound.id))
    return _plan(call, f"{who.name} goes first.")


@command("plan walk", Walk(), example="plan walk 30s")
def plan_walk(call: Call, seconds: int) -> str:
    """How long the plan allows a medic for getting from one patient to the next; 0 for no time."""
    _keep(call, replace(settings(call.campaign), walk=seconds))
    allowed = spoken(seconds) if seconds else "no time"
    return f"The plan allows {allowed} for walking between patients."


def _keep(call: Call, told: Triage) -> None:
    """The defaults need no record."""
    if told == Triage():
        call.drop(told)
    else:
        call.put(told)
