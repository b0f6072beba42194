"""Events and downtime"""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from gm_companion.campaign.queries.event_end import BURNED, RESTORE, tie_marks
from gm_companion.campaign.queries.events import event_data, event_text, span_words
from gm_companion.campaign.queries.schedule import between_events, current_event, events, last_ended, next_name, visits
from gm_companion.campaign.queries.tabletop_duels import table_of
from gm_companion.campaign.records import Anyone, Character, Go, Halt
from gm_companion.campaign.subjects import Subject
from gm_companion.campaign.tables.events import Attendance, Event
from gm_companion.features.clock import downtime
from gm_companion.features.clock.scenes.commands import close_all
from gm_companion.features.duels.overview import sides
from gm_companion.features.events import ending
from gm_companion.features.events.arguments import MOST_EVENT_XP, Crowd, Exceptions, Settlements, Title
from gm_companion.features.events.loose_ends import ailments, open_data, open_duels
from gm_companion.language.call import Call
from gm_companion.language.command import command
from gm_companion.language.grammar import Maybe
from gm_companion.language.kinds.arguments import Choice, Clause, Duration, Flag, Name, Number, Option
from gm_companion.language.kinds.company import Company
from gm_companion.language.kinds.names import EVERY_GAME, OneOf, Several
from gm_companion.language.kinds.when import When
from gm_companion.rules.lace import facts
from gm_companion.rules.lace.abilities import pushed
from gm_companion.rules.refusal import Offer, Refusal
from gm_companion.rules.text import listed, plain
from gm_companion.rules.time_grades import spoken

EVENT = OneOf("EVENT", lambda reading: events(reading.call.campaign), "There is no event")
ANYONE = Several(games=EVERY_GAME)


def _under_way(call: Call) -> Event:
    ended = last_ended(call.campaign)
    if ended and ended.until is not None and call.made < ended.until:  # It wasn't meant for the next one.
        raise Refusal(f"{ended.name} has ended since that was asked for{call.when(None)}.")
    if event := current_event(call.campaign):
        return event
    raise _none_under_way(call)


def _none_under_way(call: Call) -> Refusal:
    return Refusal("No event is under way.", Offer(f"Start {next_name(call.campaign)}", "event start"))


def latest_event(call: Call) -> Event:
    if held := events(call.campaign):
        return held[-1]
    raise _none_under_way(call)


def _require_unused(call: Call, name: str, renamed: Event | None = None) -> None:
    for event in events(call.campaign):
        if plain(event.name) == plain(name) and event != renamed:
            span = span_words(call.present, event)
            raise Refusal(f"There has been an event called {event.name} ({span}). Choose another name.")


def _names(people: Sequence[Anyone]) -> str:
    return listed([who.name for who in people], most=8)


def _names_and_verb(people: Sequence[Anyone], singular: str, plural: str) -> str:
    """`Guy is`, or `Guy and Odile are`."""
    verb = singular if len(people) == 1 else plural
    return f"{_names(people)} {verb}"


@command(
    "event start",
    Maybe(Title()),
    Crowd("with"),
    When(),
    also="start event",
    example="event start Midwinter at Zenda with Odile,Rupert,Guy",
    backup_before="an event's start",
)
def start(call: Call, name: str | None = None, guests: list[Anyone] | None = None, at: int | None = None) -> str:
    """Start an event, check in who is there, and resume play. `with *` is everyone, and `with present` those who saw
    the last one out."""
    if running := current_event(call.campaign):
        raise Refusal(f"{running.name} is still under way. End it first, on the Events tab or with: event end")
    at = call.dated(at)
    previous = last_ended(call.campaign)
    if previous and previous.until is not None and at < previous.until:
        ended = call.present.moment.watch(previous.until)
        raise Refusal(f"{previous.name} went on until {ended}, so this can't start sooner.")
    name = name or next_name(call.campaign)
    _require_unused(call, name)
    event = Event(call.new_id(), at, name)
    if previous:  # The first answers for all the play before it.
        event = replace(event, ties=tie_marks(call.present, at))
    call.put(event)
    if guests:
        call.put(Attendance(call.new_id(), at, event.id, tuple(who.id for who in guests)))
    if previous:  # Its end halted play, which has been running since this one began.
        _resume(call, at)
    _resume(call, call.now)
    begins = f"began{call.when(at)}" if at < call.now else "begins"
    there = f"Present: {_names(guests)}." if guests else "Nobody is checked in yet."
    clock = "Play is halted still." if call.present.halted else "Play is running."
    return f"{name} {begins}. {there} {clock}"


def _resume(call: Call, at: int) -> None:
    if call.campaign.clocks.game.halted_since(at) is not None:
        call.put(Go(id=call.new_id(), at=at))


@command("event name", Title(), Clause("for", EVENT), example="event name The Coronation")
def rename(call: Call, name: str, event: Event | None = None) -> str:
    """Rename the latest event, or another."""
    event = event or latest_event(call)
    _require_unused(call, name, event)
    call.put(replace(event, name=name))
    return f"{event.name} is now called {name}."


def _here(call: Call, event: Event) -> set[str]:
    return {who for who, visit in visits(call.campaign, event).items() if visit.left is None}


def _record_attendance(call: Call, event: Event, people: list[Anyone], at: int | None, leaving: bool) -> int:
    """Gives its instant, which is never before the event began."""
    if at is not None:
        at = max(at, event.at)
    at = call.dated(at)
    call.put(Attendance(call.new_id(), at, event.id, tuple(who.id for who in people), leaving))
    return at


@command("checkin", ANYONE, When(), also="check in", example="checkin Anna -5")
def check_in(call: Call, people: list[Anyone], at: int | None = None) -> str:
    """Check in a late arrival, or someone who has come back."""
    event = _under_way(call)
    here = _here(call, event)
    arriving = [who for who in people if who.id not in here]
    if not arriving:
        return f"{_names_and_verb(people, 'is', 'are')} here already."
    at = _record_attendance(call, event, arriving, at, leaving=False)
    here = _here(call, event)
    if still_out := [who for who in arriving if who.id not in here]:
        raise Refusal(f"{_names(still_out)} checked out later than that. Give a later time.")
    return f"{_names(arriving)} checked in to {event.name}{call.when(at)}: {len(here)} here now."


@command("checkout", ANYONE, When(), also="check out")
def check_out(call: Call, people: list[Anyone], at: int | None = None) -> str:
    """Note that someone has left early. They still count as having come, and get the event's XP."""
    event = _under_way(call)
    here = _here(call, event)
    going = [who for who in people if who.id in here]
    if not going:
        return f"{_names_and_verb(people, 'is', 'are')} not checked in."
    at = _record_attendance(call, event, going, at, leaving=True)
    here = _here(call, event)
    if still_here := [who for who in going if who.id in here]:
        raise Refusal(f"{_names(still_here)} checked in later than that. Give a later time.")
    return f"{_names(going)} checked out of {event.name}{call.when(at)}: {len(here)} here now."


@command("absent", ANYONE)
def absent(call: Call, people: list[Anyone]) -> str:
    """Take someone who was checked in by mistake off the event's list."""
    event = _under_way(call)
    gone = {who.id for who in people}
    for record in list(call.campaign.tables["attendance"].values()):
        if record.event == event.id and not gone.isdisjoint(record.who):
            rest = tuple(who for who in record.who if who not in gone)
            if rest:
                call.put(replace(record, who=rest))
            else:
                call.drop(record)
    return f"{_names_and_verb(people, 'was', 'were')} not at {event.name}."


@command(
    "event end",
    Option("xp", Number("N", 0, MOST_EVENT_XP)),
    Option("ties", Choice(RESTORE, BURNED)),
    Option("timers", Choice("keep", "cancel")),
    Option("duels", Choice("close", "keep")),
    Settlements(),
    Crowd("unhealed"),
    also="end event",
    example="event end xp=3 Guy=+2 Odile:Ruritania=5 unhealed Rupert",
    backup_before="an event's end",
)
def end(
    call: Call,
    xp: int | None = None,
    ties: str | None = None,
    timers: str | None = None,
    duels: str | None = None,
    exceptions: Exceptions | None = None,
    unhealed: list[Anyone] | None = None,
) -> str:
    """End the event, once you have ruled on the dying. Players' characters who came get `xp`, burned Ties are restored,
    and everyone alive recovers unless listed as `unhealed`. Duels and scenes close, timers are kept, and play halts
    until the next event. `Guy=5` or `Guy=+2` changes one award. `Odile:Ruritania=5` pays XP instead of restoring that
    Tie, and `=burned` does neither. Only `undo` takes it back: `void` and `retime` don't apply to an event's start or
    end."""
    event = _under_way(call)
    exceptions = exceptions or Exceptions()
    # It settles what is open now, so all of it is dated now, however long the request has waited.
    # This halt is put even if play is halted: a `go` dated to before the end must not undo it.
    call.put(Halt(id=call.new_id(), at=call.now))
    unruled = ending.require_rulings(call)
    closed = ending.settle_duels(call, keep=duels == "keep")
    closed += ending.settle_timers(call, cancel=timers == "cancel")
    closed += ending.unfired_cues(call)
    closed += ending.doubts_left(call)
    closed += close_all(call)
    left_out = {who.id for who in unhealed or ()}
    for duel in open_duels(call.present):
        left_out.update(*sides(duel))
    earned = ending.award_xp(call, event, xp or 0, exceptions.xp)
    settled = ending.settle_ties(call, event, ties or RESTORE, exceptions.ties)
    healed = ending.recover_all(call, event, unruled | left_out)
    call.drop(*call.campaign.tables["completed"].values())
    ended = replace(event, until=call.now, ended_by=f"e{call.entry}", ties=(), unhealed=tuple(sorted(left_out)))
    call.put(ended)
    halted = f"{event.name} has ended. Play is halted until the next event, and only advance moves time on."
    message = "\n".join([halted, *ending.deaths(call, event), *earned, *settled, *healed, *closed])
    return call.answer(message, event_data(call.present, ended))


@command("recover", Company(), example="recover Odile")
def recover(call: Call, people: list[Anyone]) -> str:
    """Full recovery, as at the end of an event. Lost limbs and deaths stay."""
    hurt = [who for who in people if ailments(call.present, who)]
    for who in hurt:
        if call.present.status(who.id) == "death-due":
            spare = Offer(f"Spare {who.name}", f"spare {who.number}")
            raise Refusal(f"{who.name} is due to die: rule on that first, with dead or spare.", spare)
        table = table_of(call.campaign, who.id)
        if table and table.duel.holds(who.id):
            raise Refusal(f"{who.name} is still in a duel: end it first, or use mend.")
    if dead := [who for who in people if call.present.status(who.id) == "dead"]:
        if not hurt:
            raise Refusal(f"{_names_and_verb(dead, 'has', 'have')} been ruled dead, and deaths stay.")
        call.remarks.append(f"Still dead: {_names(dead)}.")
    if not hurt:
        return f"{_names(people)}: nothing to recover from."
    return " ".join(ending.recover(call, hurt, call.dated(None)))


@command(
    "work", Several(), Name("TASK"), Duration(), Flag("push", repeats=True), example='work Guy "Ride to Strelsau" 1w'
)
def work(call: Call, workers: list[Character], task: str, seconds: int, pushes: int = 0) -> str:
    """Start long work that is no Ability on the sheet, such as a journey. `push` pays Drive to hurry it."""
    seconds = pushed(seconds, pushes)
    fields: dict[str, Any] = {"ability": task, "seconds": seconds, "pushes": pushes}
    at = call.dated(None)
    started = [facts.Work(id=call.new_id(), at=at, who=who.id, **fields) for who in workers]
    call.put(*started)  # Together, which is far quicker for a crowd. Only those that fail are judged one by one.
    for who, fact in zip(workers, started, strict=True):
        if fact.id in call.campaign.conditions.void(who.id):
            call.drop(fact)
            call.record(facts.Work, who, **fields)
    if call.late:
        return f"{_names(workers)} started {task}{call.when(at)}: it takes {spoken(seconds)}."
    return f"{_names_and_verb(workers, 'starts', 'start')} {task}: done in {spoken(seconds)}."


@command("show downtime", about=Subject.EVENTS)
def show_downtime(call: Call) -> str:
    """The work and timers under way, soonest first, and what advancing has completed since an event last ended."""
    present = call.present
    campaign = call.campaign
    pending = downtime.under_way(present)
    done = [report.done for report in downtime.reports(campaign)]
    lines = []
    if between_events(campaign):
        lines.append(downtime.downtime_words(present))
    lines += [f"In {spoken(each.left(present))}: {downtime.named(campaign, each)}" for each in pending]
    if not pending:
        lines.append("No work is under way.")
    lines += [f"Completed: {downtime.named(campaign, each)}" for each in done]
    data = {
        "advanced": downtime.advanced(campaign),
        "under_way": [downtime.pending_data(present, each) for each in pending],
        "completed": [downtime.done_data(campaign, each) for each in done],
    }
    return call.answer("\n".join(lines), {**data, "query": "downtime"})


@command("show event", Maybe(EVENT), about=Subject.EVENTS)
def show_event(call: Call, event: Event | None = None) -> str:
    """Who came to the latest event, or another; and for one under way, what its end will have to settle."""
    event = event or latest_event(call)
    lines = [event_text(call.present, event)]
    data = event_data(call.present, event)
    if event == current_event(call.campaign):
        data["open"] = open_data(call.present, event)
        lines += _open_lines(data["open"])
    return call.answer("\n".join(lines), {**data, "query": event.id})


def _open_lines(unsettled: dict[str, Any]) -> list[str]:
    ties = [f"{tie['who']}'s {tie['name']} ({tie['was']} to {tie['level']})" for tie in unsettled["burned_ties"]]
    lines = []
    for key, names in (unsettled | {"burned_ties": ties}).items():
        if names:
            heading = key.replace("_", " ").capitalize()
            lines.append(f"{heading}: {listed(names)}.")
    return lines


@command("show events", about=Subject.EVENTS)
def show_events(call: Call) -> str:
    """Every event, oldest first, with who came."""
    held = events(call.campaign)
    text = "\n".join(event_text(call.present, event) for event in held) or "No event yet. Begin with: event start NAME"
    return call.answer(text, {"events": [event_data(call.present, event) for event in held], "query": "events"})


@command("show checklist", also="checklist", about=Subject.CHECKLIST)
def show_checklist(call: Call) -> str:
    """Before the event, check the laptop: sound, battery, staying awake, disk space, the clock, a backup, a copy on
    a stick, and phones. The window does the checking."""
    text = "Before the event, check the sound, the battery, sleep, disk space, the clock, a backup, a copy and phones."
    return call.answer(text, {})
