"""Nights"""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.doubts import in_doubt
from gm_companion.campaign.queries.event_end import unruled
from gm_companion.campaign.queries.schedule import between_events
from gm_companion.campaign.records import Anyone, Character, Dawn, Halt, entered
from gm_companion.features.clock.commands import bring_dawn, go
from gm_companion.features.events.arguments import Crowd
from gm_companion.language.call import Call
from gm_companion.language.command import command
from gm_companion.language.grammar import Reading
from gm_companion.language.kinds.arguments import Number, Option
from gm_companion.rules.lace.facts import EVERY_POINT, Sleep
from gm_companion.rules.refusal import Offer, Refusal
from gm_companion.rules.text import MOST_NAMED, counted, listed

ALL: Literal["all"] = "all"
Gain = int | Literal["all"]
THE_NIGHT = "the night"  # The reason for its halt.


class Points(Number):
    """So many points, or ALL."""

    def __init__(self) -> None:
        super().__init__("N|all", 0, EVERY_POINT)

    def read(self, reading: Reading) -> Any:
        return self.accept(reading, reading.words.take()[0].keyword)

    def accept(self, reading: Reading, value: Any) -> Any:
        if value == ALL:
            return ALL
        return super().accept(reading, value)

    def suggest(self, reading: Reading) -> Iterable[str]:
        return (ALL,)


def is_night(present: Present) -> bool:
    """The halt that is in force came with a dawn."""
    halt = present.halt_of(None)
    if not halt:
        return False
    entries = {entered(each.id)[0] for each in halt.halts}
    dawns = (fact for fact in present.campaign.tables["clock"].values() if isinstance(fact, Dawn))
    return any(entered(dawn.id)[0] in entries for dawn in dawns)


@command(
    "night",
    Option("hp", Points()),
    Option("fatigue", Points()),
    Option("drive", Points()),
    Crowd("unhealed"),
    example="night hp=1 fatigue=all drive=all",
)
def night(
    call: Call,
    hp: Gain | None = None,
    fatigue: Gain | None = None,
    drive: Gain | None = None,
    unhealed: list[Anyone] | None = None,
) -> str:
    """Stop for the night. Play halts, dawn comes, and everyone gets back the HP, Fatigue and Drive that you give here,
    if any. The dying get nothing back. The reply names them, and anyone about whom there is a doubt. `morning` resumes
    play."""
    if between_events(call.campaign):
        raise Refusal("No event is under way, and play is halted already. Between events, use advance or recover.")
    if is_night(call.present):
        call.overrule("It is night already. To choose another recovery, undo it first.", Offer("Morning", "morning"))
    at = call.dated(None)
    call.put(Halt(id=call.new_id(), at=at, reason=THE_NIGHT))
    halted = f"Play is halted for the night{call.when(at)}."
    lines = []
    if eased := bring_dawn(call, at):
        lines.append(f"Dawn eases Grave wounds for {counted(eased, 'character')}.")
    gains = {"hp": _points(hp), "fatigue": _points(fatigue), "drive": _points(drive)}
    recovery = _recover(call, at, gains, unhealed or [])
    message = " ".join([halted, *_unsettled(call.present, ", so left as they are"), *lines, recovery])
    return call.answer(message, _unsettled_data(call.present))


def _points(gain: Gain | None) -> int:
    if gain == ALL:
        return EVERY_POINT
    return gain or 0


def _recover(call: Call, at: int, gains: dict[str, Any], unhealed: Sequence[Anyone]) -> str:
    """Everyone alive sleeps, since a late report or a doubt may yet show that the unhurt were hurt, or that the dying
    were not dying. The rules give nothing to those who were."""
    if not any(gains.values()):
        return "Nobody gets anything back."
    left_out = {who.id for who in unhealed}
    living = [who for who in call.campaign.cast if not call.present.condition(who.id).dead]
    sleeps = [Sleep(id=call.new_id(), at=at, who=who.id, **gains) for who in living if who.id not in left_out]
    call.put(*sleeps)
    rested = [each for each in sleeps if each.id not in call.campaign.conditions.void(each.who)]
    if not rested:
        return "There is nobody to recover."
    message = f"A night's rest gives {counted(len(rested), 'character')} {rested[0].gains}."
    if unhealed:
        message += f" Left out: {_named(unhealed)}."
    return message


@command("morning")
def morning(call: Call) -> str:
    """Resume play after a night, and say who is still dying, in doubt or afflicted."""
    if not call.present.halted:
        return "Play is running already."
    message = " ".join([go(call), *_unsettled(call.present, "")])
    return call.answer(message, _unsettled_data(call.present))


def _doubtful(present: Present) -> list[Character]:
    return [who for who in present.campaign.cast if who.id in in_doubt(present.campaign)]


def _afflicted(present: Present) -> list[Character]:
    conditions = ((who, present.condition(who.id)) for who in present.campaign.cast)
    return [who for who, now in conditions if now.afflictions and not now.dead]


def _unsettled(present: Present, outcome: str) -> list[str]:
    """Sentences on whoever needs the referee. `outcome` is what that means for the dying."""
    headings = {
        f"DYING or due to die{outcome}": unruled(present),
        "With an open doubt": _doubtful(present),
        "Still afflicted": _afflicted(present),
    }
    return [f"{heading}: {_named(people)}." for heading, people in headings.items() if people]


def _unsettled_data(present: Present) -> dict[str, Any]:
    return {
        "dying": [who.name for who in unruled(present)],
        "in_doubt": [who.name for who in _doubtful(present)],
        "afflicted": [who.name for who in _afflicted(present)],
    }


def _named(people: Sequence[Anyone]) -> str:
    return listed([f"{who.name} ({who.number})" for who in people], most=MOST_NAMED)
