"""The clock"""

from collections.abc import Iterable
from typing import Any, Literal

from msgspec.structs import replace

from gm_companion.campaign.play_clock import Stoppage
from gm_companion.campaign.queries.scenes import halted_scenes, members, timers_by_scene
from gm_companion.campaign.queries.schedule import between_events, current_event, last_ended, next_name
from gm_companion.campaign.records import Advance, Alarms, Dawn, Go, Halt
from gm_companion.campaign.tables.events import Completed, Done
from gm_companion.campaign.tables.scenes import Scene
from gm_companion.features.clock.deadlines import Deadlines, alarms, ringing
from gm_companion.features.clock.downtime import Pending, done_data, named, pending_data, under_way
from gm_companion.features.clock.rail import rail, urgent_data
from gm_companion.features.clock.scenes.arguments import Reason, SceneName
from gm_companion.features.clock.scenes.views import still_halted
from gm_companion.language.call import Call
from gm_companion.language.command import command
from gm_companion.language.effects import Wait
from gm_companion.language.grammar import Reading
from gm_companion.language.kinds.arguments import Duration
from gm_companion.language.kinds.when import Span, When
from gm_companion.language.words import as_word
from gm_companion.rules.refusal import Offer, Refusal
from gm_companion.rules.text import MOST_NAMED, counted, listed
from gm_companion.rules.time_grades import A_NIGHT, LONGEST, spoken

NEXT: Literal["next"] = "next"


@command("halt", SceneName(optional=True), Span(), Reason(), also="pause", example="halt @14:10..14:14 for rain")
def halt(
    call: Call, scene: Scene | None = None, span: tuple[int, int | None] | None = None, reason: str | None = None
) -> str:
    """Stop the game's clocks, in one scene or else everywhere. Give a WHEN if the halt began earlier, or two if it is
    already over. Overlapping halts count once. Players never see the reason."""
    start, end = span or (call.now, None)
    watch = call.present.moment.watch
    where = scene.id if scene else None
    what = scene.name if scene else "Play"
    if reason:  # Or the line would be quoted, reason and all, by whatever undoes or corrects it.
        call.gists = (f"{what} halted{call.when(start)}",)
    in_force = call.present.halt_of(where)
    if end is None and in_force and in_force.at <= start:
        return f"{what} is halted already, since {watch(in_force.at)}.{_note_reason(call, in_force, reason)}"
    call.put(Halt(id=call.new_id(), at=call.dated(start), until=end, scene=where, reason=reason or ""))
    if end is not None:
        return f"{what} was halted from {watch(start)} to {watch(end)}."
    if start == call.now:
        call.kind = "clock"
    if not call.present.halt_of(where):
        if _halts_are_as_before(call, where):
            raise Refusal(f"{what} was halted{call.when(start)} already, and has been resumed since.")
        return f"{what} was halted{call.when(start)}, until it was next resumed. It is running now."
    if scene:
        call.remarks.append(_who_is_stopped(call, scene))
    if start < call.now:
        return f"{what} is halted since {watch(start)}."
    return f"{what} is halted."


def _note_reason(call: Call, in_force: Stoppage, reason: str | None) -> str:
    """The halt comes first, by one click, and its reason when there is time."""
    latest = in_force.halts[-1]
    if not reason or reason == latest.reason:
        return ""
    call.put(replace(latest, reason=reason))
    return " The reason is noted."


def _halts_are_as_before(call: Call, scene: str | None) -> bool:
    return call.campaign.clocks.own_halts(scene) == call.before.campaign.clocks.own_halts(scene)


def _who_is_stopped(call: Call, scene: Scene) -> str:
    names = [who.name for who in members(call.present).get(scene.id, ())]
    names += [f"the timer {timer.name}" for timer in timers_by_scene(call.present).get(scene.id, ())]
    if not names:
        return "Nobody is in it, so no countdown has stopped."
    return f"Stopped: {listed(names, most=MOST_NAMED)}."


@command("go", SceneName(optional=True), When(), also="resume")
def go(call: Call, scene: Scene | None = None, at: int | None = None) -> str:
    """Resume one scene, or else the game. A scene that was halted by itself stays halted when the game resumes. Between
    events, use `event start` instead, or overrule."""
    at = call.dated(at)
    message = _resume(call, scene, at)
    if scene and call.present.halted:
        call.remarks.append("The whole game is still halted.")
        call.offers.append(Offer("Resume the game", "go"))
    if not scene and (halted := halted_scenes(call.present)):
        call.remarks.append(still_halted(call.present))
        call.offers += [Offer(f"Resume {each.name}", f"go {as_word(each.name)}") for each, _ in halted]
    return message


def _resume(call: Call, scene: Scene | None, at: int) -> str:
    where = scene.id if scene else None
    what = scene.name if scene else "Play"
    if not call.campaign.clocks.halt_at(where, at):
        if in_force := call.present.halt_of(where):
            began = call.when(in_force.at) or " just now"
            raise Refusal(f"{what} was still running{call.when(at)}: the halt began{began}.")
        if call.present.halted:
            return f"{what} has no halt of its own."
        return f"{what} is running already."
    if not scene:
        _require_an_event(call, at)
    call.put(Go(id=call.new_id(), at=at, scene=where))
    if at == call.now:
        call.kind = "clock"
    elif _halts_are_as_before(call, where):
        raise Refusal(f"A halt with both its times given covers that{call.when(at)}: undo it or void it instead.")
    if call.present.halt_of(where):
        return f"{what} resumed{call.when(at)}. A later halt is still in force."
    return f"{what} resumed{call.when(at)}."


def _require_an_event(call: Call, at: int) -> None:
    ended = last_ended(call.campaign)
    if ended and between_events(call.campaign) and at >= (ended.until or 0):
        call.overrule(
            f"{ended.name} has ended, and play stays halted until the next event, or every hour would count as "
            "downtime. Start an event, or move time on with advance.",
            Offer(f"Start {next_name(call.campaign)}", "event start"),
        )


class Stretch(Duration):
    """Seconds, or NEXT: as long as it takes for the next piece of work or timer to finish."""

    name = "DURATION|next"

    def read(self, reading: Reading) -> Any:
        if reading.words.left[0].keyword != NEXT:
            return super().read(reading)
        reading.words.take()
        return NEXT

    def accept(self, reading: Reading, value: Any) -> Any:
        if value == NEXT:
            return NEXT
        return super().accept(reading, value)

    def spell(self, reading: Reading, value: Any) -> str:
        if value == NEXT:
            return NEXT
        return super().spell(reading, value)

    def suggest(self, reading: Reading) -> Iterable[str]:
        return [NEXT, *super().suggest(reading)]


@command("advance", Stretch(), example='advance "dusk til dawn"')
def advance(call: Call, length: int | Literal["next"]) -> str:
    """Move play time on, for a night or for downtime, and say what work is completed. It works while halted. `next`
    goes as far as the next piece of work or timer to finish. 12 hours or more bring the dawn."""
    pending = under_way(call.present)
    seconds = _until_next(call, pending) if length == NEXT else int(length)
    waits = [(each, each.left(call.present)) for each in pending]
    done = [Done(each.name, each.who, wait) for each, wait in waits if wait <= seconds]
    step = Advance(id=call.new_id(), at=call.now, seconds=seconds)
    call.put(step)
    if done or between_events(call.campaign):
        call.put(Completed(step.id, step.at, seconds, tuple(done)))
    rest = pending[len(done) :]
    message = f"Play time moves on by {spoken(seconds)}."
    if seconds >= A_NIGHT:
        eased = bring_dawn(call, call.now)
        if eased:
            message += f" Dawn comes: Grave wounds ease for {counted(eased, 'character')}."
    if done:
        message += f" Completed: {listed([named(call.campaign, each) for each in done], most=MOST_NAMED)}."
    if rest and between_events(call.campaign):
        message += f" Next: {named(call.campaign, rest[0])}, in {spoken(rest[0].left(call.present))}."
    completed = [done_data(call.campaign, each) for each in done]
    still = [pending_data(call.present, each) for each in rest]
    return call.answer(message, {"seconds": seconds, "completed": completed, "under_way": still})


def _until_next(call: Call, pending: list[Pending]) -> int:
    if not pending:
        raise Refusal("No work or timer is under way, so there is nothing to advance to. Say how long, as in 1w.")
    return min(LONGEST, pending[0].left(call.present))


@command("dawn")
def dawn(call: Call) -> str:
    """End every effect that lasts the rest of the day."""
    eased = bring_dawn(call, call.dated(None))
    return f"Dawn: Grave wounds ease for {counted(eased, 'character')}."


def bring_dawn(call: Call, at: int) -> int:
    """Gives the number of characters whom it eases."""
    everyone = [call.then(who, at) for who in call.campaign.cast]
    eased = [who for who in everyone if any(wound.until_dawn for wound in who.wounds)]
    call.put(Dawn(id=call.new_id(), at=at))
    return len(eased)


@command("wait", Duration())
def wait(call: Call, seconds: int) -> str:
    """Let real time pass. Only for `run --rehearse`."""
    call.effect = Wait(seconds)
    return f"Waited {spoken(seconds)}."


@command("ack", also="acknowledge")
def acknowledge(call: Call) -> str:
    """Acknowledge every alarm and warning that is showing."""
    pending = Deadlines().at(call.present)
    waiting = ringing(call.present, pending)
    if not waiting:
        return "No alarm is waiting."
    seen = call.request.alarms_seen
    too_new = {alarm.key for alarm in waiting if seen is not None and alarm.key not in seen}
    heard = [alarm for alarm in waiting if alarm.key not in too_new]
    if too_new:
        call.remarks.append("An alarm has only just begun, and goes on until you acknowledge again.")
    if not heard:
        return "Nothing was acknowledged."
    call.put(Alarms(tuple(alarm.key for alarm in alarms(call.present, pending) if alarm.key not in too_new)))
    call.kind = "aside"
    return f"Acknowledged: {'; '.join(alarm.text(call.present) for alarm in heard)}."


@command("show clock")
def show_clock(call: Call) -> str:
    """The time, and whether play is halted."""
    local = call.present.moment.local(call.now)
    halted = call.present.halted
    event = current_event(call.campaign)
    between = between_events(call.campaign)
    state = "halted" if halted else "running"
    if event:
        state += f" in {event.name}"
    elif between:
        state += " between events"
    data = {
        "halted": halted,
        "time": local.isoformat(timespec="seconds"),
        "event": event.name if event else None,
        "between_events": between,
    }
    return call.answer(f"{local:%H:%M:%S}, and play is {state}. {still_halted(call.present)}".strip(), data)


@command("show urgent")
def show_urgent(call: Call) -> str:
    """The urgent rail, and the alarms that nobody has acknowledged."""
    present = call.present
    pending = Deadlines().at(present)
    rows = rail(present, pending)
    heard = ringing(present, pending)
    lines = [f"ALARM: {alarm.text(present)}" for alarm in heard]
    lines += [f"{row.time(present):>7}  {row.title()} ({row.detail(present)})" for row in rows]
    data = {
        "rows": [urgent_data(present, row) for row in rows],
        "alarms": [{"kind": alarm.sound, "text": alarm.text(present)} for alarm in heard],
    }
    return call.answer("\n".join(lines) or "Nothing is urgent.", data)
