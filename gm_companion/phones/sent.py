"""A call as a phone sends it, and the request that it stands for."""

from typing import Annotated, Any
from urllib.parse import quote

import msgspec
from msgspec import Meta, Struct

from gm_companion.campaign.present import Present
from gm_companion.campaign.records import Character
from gm_companion.features.clock.commands import go, halt
from gm_companion.features.field.first_aid_commands import bind, cauterise
from gm_companion.features.field.patient_rows import wound_number
from gm_companion.features.field.wound_commands import down, hit
from gm_companion.features.triage.commands import plan_send
from gm_companion.language.call import Call
from gm_companion.language.command import COMMANDS
from gm_companion.language.grammar import Reading
from gm_companion.language.kinds.blows import Reported
from gm_companion.language.request import Request
from gm_companion.language.words import Words
from gm_companion.phones.veil import by_handle
from gm_companion.rules.lace.wounds import HIGHEST_GRADE, Blow, Location
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.time_grades import HOUR, YEAR

LONGEST_LINE = 1000  # Characters.
EXAMPLE = 'Send JSON such as {"key": "k1", "line": "17 3b", "ago": 240}, where `ago` is the seconds since the tap.'

Name = Annotated[str, Meta(min_length=1, max_length=200)]  # A key, or an id.
Earlier = Annotated[int, Meta(ge=0, le=24 * HOUR)]  # Seconds before the tap.


class Button(Struct, tag_field="command", forbid_unknown_fields=True):
    """What was tapped. People, wounds and scenes go by their ids, which stay the same while a phone is away."""


class Hit(Button, tag="hit"):
    who: Name
    grade: Annotated[int, Meta(ge=1, le=HIGHEST_GRADE)]
    location: Location = "unknown"
    earlier: Earlier = 0


class Down(Button, tag="down"):
    who: Name
    earlier: Earlier = 0


class Bind(Button, tag="bind"):
    who: Name
    wound: Name | None = None
    medic: Name | None = None
    pushes: Annotated[int, Meta(ge=0, le=9)] = 0
    ability: Name | None = None
    earlier: Earlier = 0


class Cauterise(Bind, tag="cauterise"):
    pass


class Halt(Button, tag="halt"):
    scene: Name


class Go(Button, tag="go"):
    scene: Name


class Send(Button, tag="send"):
    medic: Name
    who: Name


class TakeBack(Button, tag="take-back"):
    key: Name


Report = Hit | Down | Bind | Cauterise | Halt | Go | Send


class Sent(Struct):
    """The body of `POST /api/calls`."""

    key: Name
    line: Annotated[str, Meta(max_length=LONGEST_LINE)] | None = None
    do: Report | TakeBack | None = None
    ago: Annotated[float, Meta(ge=0, le=100 * YEAR)] = 0  # Seconds from the tap to the sending.
    tray: bool = False  # If it is refused, the GM is to have it.

    def __post_init__(self) -> None:
        if (self.line is None) == (self.do is None):
            raise ValueError("It needs either `line` or `do`")
        if self.line is not None and not self.line.strip():
            raise ValueError("Its `line` is empty")


def read_sent(body: bytes) -> Sent:
    try:
        return msgspec.json.decode(body, type=Sent)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"That is not a call. {error}. {EXAMPLE}") from None


def stored_key(key: str) -> str:
    """Without any slash, which marks the keys that the tray makes."""
    return quote(key, safe="")


def request_for(button: Report, present: Present, made: int) -> Request:
    match button:
        case Hit():
            report = Reported(Blow(button.grade, button.location), _when(button.earlier, made), _is_rough(button))
            return hit.request([_person(present, button.who)], [report])
        case Down():
            return down.request([_person(present, button.who)], _when(button.earlier, made))
        case Bind():
            return _first_aid(button, present, made)
        case Send():
            return plan_send.request(_person(present, button.medic), _person(present, button.who))
    scene = present.campaign.scenes.get(button.scene)
    if not scene:
        raise Refusal("That scene is no longer on the laptop.")
    return halt.request(scene) if isinstance(button, Halt) else go.request(scene)


def _when(earlier: int, made: int) -> int | None:
    return made - earlier * 1000 if earlier else None


def _is_rough(button: Hit) -> bool:
    """As in a typed line, a time in whole minutes is no more exact than that."""
    return button.earlier > 0 and button.earlier % 60 == 0


def _person(present: Present, who: str) -> Character:
    person = by_handle(present.campaign).get(who)
    if not person:
        raise Refusal("Whoever that call names is no longer on the laptop.")
    return person


def _first_aid(button: Bind, present: Present, made: int) -> Request:
    patient = _person(present, button.who)
    medic = _person(present, button.medic) if button.medic else None
    number = wound_number(present, patient.id, button.wound) if button.wound else None
    if button.wound and not number:
        raise Refusal(f"{patient.name} no longer has that wound.")
    treat = cauterise if isinstance(button, Cauterise) else bind
    return treat.request([patient], number, medic, button.ability, pushes=button.pushes, at=_when(button.earlier, made))


def words_for(button: Report, call: Call) -> str:
    """The button as a line, for the tray. What has gone from the campaign is a question mark, for the GM to fill in."""
    try:
        request = request_for(button, call.present, call.made)
    except Refusal:
        return _with_gaps(button, call.present)
    command = COMMANDS[request.command]
    return command.spell(Reading(call, Words("", [])), [request.values.get(name) for name in command.parameters])


def _with_gaps(button: Report, present: Present) -> str:
    def number(who: str) -> str:
        person = by_handle(present.campaign).get(who)
        return str(person.number) if person else "?"

    sent: dict[str, Any] = msgspec.to_builtins(button)
    if isinstance(button, Halt | Go):
        return f"{sent['command']} ?"
    if isinstance(button, Send):
        return f"plan send {number(button.medic)} to {number(button.who)}"
    words = [sent["command"], number(button.who)]
    if isinstance(button, Hit):
        words.append(Blow(button.grade, button.location).code)
    if isinstance(button, Bind) and button.medic:
        words += ["by", number(button.medic), *["push"] * button.pushes]
    if button.earlier:
        words.append(f"-{button.earlier}s")
    return " ".join(words)
