"""The clock"""

from gm_companion.campaign.records import Advance, Alarms, Dawn, Go, Halt
from gm_companion.commands.arguments import Duration
from gm_companion.commands.call import Call
from gm_companion.commands.effects import Wait
from gm_companion.commands.grammar import command
from gm_companion.commands.when import Span, When
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import counted
from gm_companion.rules.time_grades import spoken
from gm_companion.views.deadlines import Deadlines, alarms, ringing
from gm_companion.views.rail import rail, urgent_data


@command("halt", Span(), also="pause", example="halt @14:10..14:14")
def halt(call: Call, span: tuple[int, int | None] | None) -> str:
    """Stop play time: now, since an earlier time, or between two times in the past. Overlapping halts count once."""
    start, end = span or (call.now, None)
    watch = call.present.moment.watch
    since = call.present.halted_since
    if end is None and since is not None and since <= start:
        return f"Play is halted already, since {watch(since)}."
    call.put(Halt(id=call.new_id(), at=call.dated(start), until=end))
    if end is not None:
        return f"Play was halted from {watch(start)} to {watch(end)}."
    if start == call.now:
        call.kind = "clock"
    if not call.present.halted:
        if call.present.play == call.before.play:
            raise Refusal(f"Play was halted{call.when(start)} already, and has been resumed since.")
        return f"Play was halted{call.when(start)}, until it was next resumed. It is running now."
    return f"Play is halted{call.when(start).replace(' at', ' since', 1)}."


@command("go", When(), also="resume")
def go(call: Call, at: int | None) -> str:
    """Resume play time."""
    at = call.dated(at)
    since = call.present.halted_since
    if call.campaign.clock.halted_since(at) is None:
        if since is None:
            return "Play is running already."
        raise Refusal(f"Play was still running{call.when(at)}: the halt began{call.when(since) or ' just now'}.")
    call.put(Go(id=call.new_id(), at=at))
    if at == call.now:
        call.kind = "clock"
    elif call.present.play == call.before.play:
        raise Refusal(f"A halt with both its times given covers that{call.when(at)}: undo it or void it instead.")
    return f"Play resumed{call.when(at)}." + (" A later halt is still in force." if call.present.halted else "")


@command("advance", Duration(), example='advance "dusk til dawn"')
def advance(call: Call, seconds: int) -> str:
    """Move play time on, for a night or for downtime. It works while halted."""
    call.put(Advance(id=call.new_id(), at=call.now, seconds=seconds))
    return f"Play time moves on by {spoken(seconds)}."


@command("dawn")
def dawn(call: Call) -> str:
    """End every effect that lasts the rest of the day."""
    eased = sum(any(w.until_dawn for w in call.present.condition(c.id).wounds) for c in call.campaign.cast)
    call.put(Dawn(id=call.new_id(), at=call.now))
    return f"Dawn: Grave wounds ease for {counted(eased, 'character')}."


@command("wait", Duration())
def wait(call: Call, seconds: int) -> str:
    """Let real time pass. Only for `run --rehearse`."""
    call.effect = Wait(seconds)
    return f"Waited {spoken(seconds)}."


@command("ack", also="acknowledge")
def acknowledge(call: Call) -> str:
    """Acknowledge every alarm and warning that is showing."""
    pending = Deadlines().at(call.present)
    heard = ringing(call.present, pending)
    if not heard:
        return "No alarm is waiting."
    call.put(Alarms(tuple(alarm.key for alarm in alarms(call.present, pending))))
    call.kind = "aside"
    return f"Acknowledged: {'; '.join(alarm.text(call.present) for alarm in heard)}."


@command("show clock")
def show_clock(call: Call) -> str:
    """The time, and whether play is halted."""
    moment, halted = call.present.moment, call.present.halted
    local = moment.local(moment.at)
    data = {"halted": halted, "time": local.isoformat(timespec="seconds")}
    return call.answer(f"{local:%H:%M:%S}, and play is {'halted' if halted else 'running'}.", data)


@command("show urgent")
def show_urgent(call: Call) -> str:
    """The urgent rail, and the alarms that nobody has acknowledged."""
    present = call.present
    pending = Deadlines().at(present)
    rows, heard = rail(present, pending), ringing(present, pending)
    lines = [f"ALARM: {alarm.text(present)}" for alarm in heard]
    lines += [f"{row.time(present):>7}  {row.title()} ({row.detail(present)})" for row in rows]
    data = {
        "rows": [urgent_data(present, row) for row in rows],
        "alarms": [{"kind": alarm.sound, "text": alarm.text(present)} for alarm in heard],
    }
    return call.answer("\n".join(lines) or "Nothing is urgent.", data)
