"""Correcting a halt or a move"""

from typing import TypeGuard

from msgspec.structs import replace

from gm_companion.campaign.play_clock import FOREVER
from gm_companion.campaign.queries.scenes import scene_name, scene_named
from gm_companion.campaign.records import Go, Halt, MoveTimer, Timer, order
from gm_companion.features.clock.scenes.arguments import NO_SCENE, Destination, Reason
from gm_companion.features.clock.scenes.commands import destination
from gm_companion.features.clock.scenes.views import halts_changed
from gm_companion.language.call import Call
from gm_companion.language.command import command
from gm_companion.language.grammar import Reading
from gm_companion.language.kinds.arguments import Option
from gm_companion.language.kinds.entries import Entry, timed_records
from gm_companion.language.kinds.when import Span
from gm_companion.rules.lace.facts import Move
from gm_companion.rules.refusal import Refusal


class NewSpan(Span):
    """Left out, it changes nothing, however long the request has waited."""

    def absent(self, reading: Reading) -> None:
        return None


@command(
    "amend halt",
    Entry(),
    Option("scene", Destination()),
    NewSpan(),
    Reason(),
    example="amend halt e13 scene=Gate -6..-2 for a lost shoe",
)
def amend_halt(
    call: Call,
    entry: str,
    scene: str | None = None,
    span: tuple[int, int | None] | None = None,
    reason: str | None = None,
) -> str:
    """Correct a halt's scene (`none` is the whole game), its start, both its times, or its reason. What is left out
    stays as it was."""
    halts = [record for record in timed_records(call, entry) if isinstance(record, Halt)]
    if not halts:
        raise Refusal(f"{entry} is not a halt. The Chronicle and `show history` list them.")
    wrong = halts[0]
    right = wrong
    if scene is not None:
        right = replace(right, scene=_existing(call, scene))
    if reason is not None:
        right = replace(right, reason=reason)
    if span:
        right = replace(right, at=call.dated(span[0]), until=span[1] or wrong.until)
    if right == wrong:
        raise Refusal(f"That would leave {entry} as it is. Give its scene=, its times, or for and a reason.")
    if (right.scene, right.at, right.until) != (wrong.scene, wrong.at, wrong.until):
        right = _with_its_end(call, wrong, right)
    call.put(right)
    call.gists = (f"the halt of {entry} corrected",)  # Without the reason, since this is exported.
    call.remarks += halts_changed(call.before, call.present)
    watch = call.present.moment.watch
    what = scene_name(call.campaign, right.scene) or "the whole game"
    until = "" if right.until is None else f" to {watch(right.until)}"
    noted = " The reason is changed." if right.reason != wrong.reason else ""
    return f"{entry} is now a halt of {what}, from {watch(right.at)}{until}.{noted}"


def _existing(call: Call, name: str) -> str | None:
    if name == NO_SCENE:
        return None
    found = scene_named(call.campaign, name)
    if not found:
        raise Refusal(f"There is no scene “{name}”.")
    return found.id


def _with_its_end(call: Call, wrong: Halt, right: Halt) -> Halt:
    """A resume ends a halt only in its own scene, so a halt that goes elsewhere takes the time of it along."""
    stoppage = next(each for each in call.campaign.clocks.stoppages(wrong.scene) if wrong in each.halts)
    ends = stoppage.until if right.until is None else right.until
    if ends <= right.at:
        raise Refusal(f"That halt ended at {call.present.moment.watch(ends)}, so it began before. Give both times.")
    is_same_resume = right.scene == wrong.scene and right.until is None
    if wrong.until is not None or stoppage.until == FOREVER or is_same_resume:
        return right
    if stoppage.halts == (wrong,):
        resumes = [fact for fact in call.campaign.tables["clock"].values() if isinstance(fact, Go)]
        call.drop(min((go for go in resumes if go.scene == wrong.scene and order(go) > order(wrong)), key=order))
    return replace(right, until=ends)


@command("amend scene", Entry(), Destination(), example="amend scene e41 Gate")
def amend_scene(call: Call, entry: str, name: str) -> str:
    """Correct the scene that an entry put people or a timer in. It keeps its time."""
    records = [record for record in timed_records(call, entry) if is_a_move(record)]
    if not records:
        raise Refusal(f"{entry} put nobody in a scene. For a halt's scene, use amend halt.")
    where = destination(call, name)
    call.put(*(replace(record, scene=where) for record in records))
    there = scene_name(call.campaign, where) or "no scene"
    if not call.changes:
        raise Refusal(f"{entry} is a move to {there} already.")
    return f"{entry} is now a move to {there}."


def is_a_move(record: object) -> TypeGuard[Move | MoveTimer | Timer]:
    """Starting a timer in play time puts it in a scene, or in none."""
    return isinstance(record, Move | MoveTimer) or (isinstance(record, Timer) and not record.real)
