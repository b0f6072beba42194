"""What a referee's phone may do. It is an allow-list, so a new command is out of reach until it is added here."""

from collections.abc import Sequence
from typing import Any

from gm_companion.campaign.history import ENTRY_KINDS, History, Line
from gm_companion.campaign.play_clock import Stoppage
from gm_companion.campaign.queries.scenes import scene_named
from gm_companion.campaign.records import Change, Halt, entered
from gm_companion.campaign.tables.scenes import Scene
from gm_companion.features.clock.scenes.arguments import NO_SCENE
from gm_companion.features.field.wound_commands import hit_meant
from gm_companion.language.call import Call
from gm_companion.rules.lace.facts import Hit
from gm_companion.rules.refusal import Forbidden, Refusal
from gm_companion.session.tray.file import is_a_try

REPORTS = frozenset(
    (
        *("hit", "down", "dying", "place", "heal", "resist", "bind", "cauterise", "plan send"),
        *("use", "rest", "stop", "spend", "restore", "burn", "afflict", "dispel", "note"),
    )
)
CORRECTIONS = frozenset(("amend", "retime", "reassign", "void"))  # Each only of the phone's own call.
ALLOWED = REPORTS | CORRECTIONS | {"undo", "halt", "go", "scene"}
MOST_AT_ONCE = 100  # Wounds, or people. The window waits while a call is judged.


def phone_of(line: Line | None) -> str:
    """The referee whose phone made this line. What the GM settled from the tray is the GM's."""
    if line and line.receipt and not is_a_try(line.receipt.key):
        return line.receipt.phone
    return ""


def owner_of(history: History, entry: int) -> str:
    """The referee whose phone made this entry, until someone else corrects it or gives its details."""
    line = history.entry(entry)
    phone = phone_of(line)
    if not line or not phone:
        return ""
    for later in reversed(history.corrections()):
        if later.serial <= line.serial:
            break
        is_another_s = phone_of(later) != phone and not history.is_undone(later)
        if is_another_s and any(_alters(change, entry, later) for change in later.changes()):
            return ""
    return phone


def _alters(change: Change, entry: int, line: Line) -> bool:
    """A second report of a blow may tell the first where it landed, and when. That is no correction."""
    if not change.before or not change.after or change.id.partition(".")[0] != f"e{entry}":
        return False
    if isinstance(change.before, Hit) and isinstance(change.after, Hit):
        return line.command in CORRECTIONS or change.before.grade != change.after.grade
    return isinstance(change.before, Halt) or (line.command in CORRECTIONS and change.table == "facts")


def halted_by(history: History, halt: Stoppage) -> str:
    """The referee whose phone it was, if nobody else has had a hand in it."""
    phones = {owner_of(history, entered(each.id)[0]) for each in halt.halts}
    return phones.pop() if len(phones) == 1 else ""


def last_call(history: History, phone: str) -> Line | None:
    """One that was refused there and then doesn't count, since its referee saw that."""
    for line in reversed(history.sent_by(phone)):
        if phone_of(line) and line.receipt and line.receipt.refused in ("", "late"):
            return line
    return None


def why_it_stays(history: History, line: Line) -> str:
    """Why this call can't be taken back; nothing if it may be."""
    if line.kind not in ENTRY_KINDS:
        return "That call recorded nothing, so there is nothing to take back."
    if line.command == "undo":
        return "You have taken back your last call already."
    if history.is_undone(line):
        return f"The GM has undone e{line.entry} already."
    if line.kind == "retold":
        return f"e{line.entry} came from another laptop, so only the GM can strike it out."
    if not owner_of(history, line.entry):
        return f"Someone else has corrected e{line.entry} or added to it, so only the GM can change it now."
    return ""


class PhonePermit:
    """The permit of one request. `meant` is the call that it takes back, if it names one."""

    def __init__(self, meant: Line | None = None) -> None:
        self._meant = meant

    def check_name(self, command: str) -> None:
        if command not in ALLOWED:
            raise Forbidden(f"A phone can't use “{command}”. That is for the GM, at the laptop.")

    def check(self, call: Call, command: str, values: Sequence[Any]) -> None:
        self.check_name(command)
        if call.overruling:
            self.check_name("overrule")
        if len(call.changes) + _size(command, values) > MOST_AT_ONCE:
            raise Refusal(f"A phone's call can record at most {MOST_AT_ONCE} things. Send it in parts.")
        if command == "amend":
            _require_own(call, hit_meant(call, values[0], values[1]).id)
        elif command in CORRECTIONS:
            _require_own(call, values[0])
        elif command == "halt":
            _check_halt(call, *values)
        elif command == "go":
            _check_go(call, *values)
        elif command == "scene":
            _require_open(call, values[0])

    def last_call(self, call: Call) -> Line:
        line = self._meant or last_call(call.history, call.request.phone)
        if not line:
            raise Refusal("You have made no call, so there is nothing to take back or correct.")
        if reason := why_it_stays(call.history, line):
            raise Refusal(reason)
        return line


def _size(command: str, values: Sequence[Any]) -> int:
    """How many wounds it gives, or else how many people it names."""
    if command == "hit":
        casualties, reports, _, more = values
        return sum(len(people) * len(wounds) for people, wounds in [(casualties, reports), *(more or [])])
    return max((len(value) for value in values if isinstance(value, list)), default=1)


def _require_own(call: Call, record: str) -> None:
    number, _ = entered(record)
    if owner_of(call.history, number) != call.request.phone:
        raise Forbidden(f"e{number} is not your phone's call alone, so only the GM can change it.")


def _check_halt(call: Call, scene: Scene | None, _: object, reason: str | None) -> None:
    if not scene:
        raise Forbidden("A phone halts one scene, so name it. Only the GM halts the whole game: use the radio.")
    in_force = call.present.halt_of(scene.id)
    if reason and in_force and halted_by(call.history, in_force) != call.request.phone:
        raise Forbidden(f"{scene.name} is halted already. The halt isn't yours, so give the GM your reason.")


def _check_go(call: Call, scene: Scene | None, at: int | None) -> None:
    """Someone else's halt may be for a real injury, which this referee knows nothing of."""
    if not scene:
        raise Forbidden("A phone resumes one scene, so name it. Only the GM resumes the whole game.")
    in_force = call.campaign.clocks.halt_at(scene.id, at or call.made)
    if in_force and halted_by(call.history, in_force) != call.request.phone:
        raise Forbidden(f"Someone else halted {scene.name}, so only they or the GM can resume it.")


def _require_open(call: Call, name: str) -> None:
    scene = scene_named(call.campaign, name)
    if name != NO_SCENE and (not scene or scene.closed):
        raise Forbidden(f"There is no scene “{name}”, and only the GM can make one.")
