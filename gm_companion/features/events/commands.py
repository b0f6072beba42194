"""Events and downtime"""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from gm_companion.campaign.queries.events import event_data, event_text, span_words
from gm_companion.campaign.queries.schedule import between_events, current_event, events, last_ended, next_name, visits
from gm_companion.campaign.queries.tabletop_duels import table_of
from gm_companion.campaign.records import Anyone, Character, Go, Halt
from gm_companion.campaign.subjects import Subject
from gm_companion.campaign.tables.events import Attendance, Event, TieMark
from gm_companion.features.clock import downtime
from gm_companion.features.duels.overview import sides
from gm_companion.features.events import ending
from gm_companion.features.events.loose_ends import ailments, open_data, open_duels
from gm_companion.features.events.settlements import BURNED, MOST_XP, RESTORE, Exceptions, Settlements
from gm_companion.language.arguments import Choice, Clause, Duration, Flag, Name, Number, Option, tidy
from gm_companion.language.call import Call
from gm_companion.language.command import command
from gm_companion.language.company import Company
from gm_companion.language.free_text import check_text, require_unbroken, stranded
from gm_companion.language.grammar import Maybe, Missing, Reading
from gm_companion.language.names import EVERY_GAME, OneOf, Several
from gm_companion.language.when import When
from gm_companion.rules.lace import facts
from gm_companion.rules.lace.abilities import pushed
from gm_companion.rules.refusal import Offer, Refusal
from gm_companion.rules.text import listed, plain
from gm_companion.rules.time_grades import spoken

EVENT = OneOf("EVENT", lambda reading: events(reading.call.campaign), "There is no event")
ANYONE = Several(games=EVERY_GAME)


class Title(Name):
    """All the words that are left, so that `Midwinter 2` needs no quotes."""

    def read(self, reading: Reading) -> str:
        words = reading.words.take(len(reading.words.left))
        before = reading.words.before(words[0])
        if before and before.keyword not in ("event", "start", "name"):  # It is left over from `with`.
            raise stranded(reading, words[0])
        require_unbroken(reading, words)
        check_text(reading, words)
        return tidy(" ".join(word.text for word in words), "An event's name")


class Crowd(Clause):
    """`with WHO`. Unlike most clauses it may come first, since all that goes before it can be left out."""

    def __init__(self, keyword: str) -> None:
        super().__init__(keyword, Company())

    def read(self, reading: Reading) -> list[Anyone] | None:
        if not reading.words or reading.words.left[0].keyword != self.keyword:
            crowd: list[Anyone] | None = super().read(reading)
            return crowd
        reading.words.take()
        if not reading.words:
            raise Missing(self.inner)
        return Company().read(reading)


def _under_way(call: Call) -> Event:
    if event := current_event(call.campaign):
        return event
    raise Refusal("No event is under way.", Offer(f"Start {next_name(call.campaign)}", "event start"))


def latest_event(call: Call) -> Event:
    return events(call.campaign)[-1] if events(call.campaign) else _under_way(call)


def _require_unused(call: Call, name: str, renamed: Event | None = None) -> None:
    if twin := next((e for e in events(call.campaign) if plain(e.name) == plain(name) and e != renamed), None):
        raise Refusal(
            f"There has been an event called {twin.name} ({span_words(call.present, twin)}). Choose another name."
        )


def _names(people: Sequence[Anyone]) -> str:
    return listed([who.name for who in people], most=8)


def _tie_marks(call: Call, at: int) -> tuple[TieMark, ...]:
    burners = (who for who in call.campaign.cast if who.sheet.ties and call.present.condition(who.id).tie_levels)
    levels = ((who, tie, call.then(who, at).tie_level(tie)) for who in burners for tie in who.sheet.ties)
    return tuple(TieMark(who.id, tie.name, level) for who, tie, level in levels if level != tie.level)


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
    at, before = call.dated(at), last_ended(call.campaign)
    if before and before.until is not None and at < before.until:
        raise Refusal(
            f"{before.name} went on until {call.present.moment.watch(before.until)}, so this can't start sooner."
        )
    name = name or next_name(call.campaign)
    _require_unused(call, name)
    call.put(event := Event(call.new_id(), at, name, ties=_tie_marks(call, at) if before else ()))
    if guests:
        call.put(Attendance(call.new_id(), at, event.id, tuple(who.id for who in guests)))
    for instant in (at, call.now) if before else (call.now,):
        if call.campaign.clock.halted_since(instant) is not None:
            call.put(Go(id=call.new_id(), at=instant))
    clock = "Play is halted still." if call.present.halted else "Play is running."
    there = f"Present: {_names(guests)}." if guests else "Nobody is checked in yet."
    return f"{name} {f'began{call.when(at)}' if call.when(at) else 'begins'}. {there} {clock}"


@command("event name", Title(), Clause("for", EVENT), example="event name The Coronation")
def rename(call: Call, name: str, event: Event | None = None) -> str:
    """Rename the latest event, or another."""
    event = event or latest_event(call)
    _require_unused(call, name, event)
    call.put(replace(event, name=name))
    return f"{event.name} is now called {name}."


def _attend(call: Call, people: list[Anyone], at: int | None, leaving: bool) -> str:
    event = _under_way(call)
    here = {who for who, visit in visits(call.campaign, event).items() if visit.left is None}
    moving = [who for who in people if (who.id in here) == leaving]
    if not moving:
        return f"{_names(people)} {'are' if people[1:] else 'is'} {'not checked in' if leaving else 'here already'}."
    at = call.dated(at and max(at, event.at))
    call.put(Attendance(call.new_id(), at, event.id, tuple(who.id for who in moving), leaving))
    after = visits(call.campaign, event)
    if stuck := [who for who in moving if (after[who.id].left is None) == leaving]:
        raise Refusal(f"{_names(stuck)} checked {'in' if leaving else 'out'} later than that. Give a later time.")
    count = sum(visit.left is None for visit in after.values())
    return f"{_names(moving)} checked {'out of' if leaving else 'in to'} {event.name}{call.when(at)}: {count} here now."


@command("checkin", ANYONE, When(), also="check in", example="checkin Anna -5")
def check_in(call: Call, people: list[Anyone], at: int | None = None) -> str:
    """Check in a late arrival, or someone who has come back."""
    return _attend(call, people, at, leaving=False)


@command("checkout", ANYONE, When(), also="check out")
def check_out(call: Call, people: list[Anyone], at: int | None = None) -> str:
    """Note that someone has left early. They still count as having come, and get the event's XP."""
    return _attend(call, people, at, leaving=True)


@command("absent", ANYONE)
def absent(call: Call, people: list[Anyone]) -> str:
    """Take someone who was checked in by mistake off the event's list."""
    event, gone = _under_way(call), {who.id for who in people}
    for record in list(call.campaign.tables["attendance"].values()):
        if record.event == event.id and not gone.isdisjoint(record.who):
            rest = tuple(who for who in record.who if who not in gone)
            call.put(replace(record, who=rest)) if rest else call.drop(record)
    return f"{_names(people)} {'were' if people[1:] else 'was'} not at {event.name}."


@command(
    "event end",
    Option("xp", Number("N", 0, MOST_XP)),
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
    """End the event, in one undo step, once the dying are ruled on. Duels close, running timers are kept, burned Ties
    are restored, those who came get `xp` (but for NPCs), the living recover, and play halts until the next event.
    `Guy=5` or `Guy=+2` changes one award; `Odile:Ruritania=5` pays XP instead of restoring that Tie, and `=burned`
    does neither."""

    event, exceptions = _under_way(call), exceptions or Exceptions({}, {})
    # Even if play is halted now: a `go` dated to before the end must not undo this one.
    call.put(Halt(id=call.new_id(), at=call.now))
    unruled = ending.require_rulings(call)
    left_out = {who.id for who in unhealed or ()}
    closed = [*ending.settle_duels(call, duels == "keep"), *ending.settle_timers(call, timers == "cancel")]
    left_out |= {who for duel in open_duels(call.present) for side in sides(duel) for who in side}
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
        if (table := table_of(call.campaign, who.id)) and table.duel.holds(who.id):
            raise Refusal(f"{who.name} is still in a duel: end it first, or use mend.")
    if dead := [who for who in people if call.present.status(who.id) == "dead"]:
        if not hurt:
            raise Refusal(f"{_names(dead)} {'have' if dead[1:] else 'has'} been ruled dead, and deaths stay.")
        call.remarks.append(f"Still dead: {_names(dead)}.")
    return " ".join(ending.recover(call, hurt)) or f"{_names(people)}: nothing to recover from."


@command(
    "work", Several(), Name("TASK"), Duration(), Flag("push", repeats=True), example='work Guy "Ride to Strelsau" 1w'
)
def work(call: Call, workers: list[Character], task: str, seconds: int, pushes: int = 0) -> str:
    """Start long work that is no Ability on the sheet, such as a journey. `push` pays Drive to hurry it."""
    seconds = pushed(seconds, pushes)
    fields: dict[str, Any] = {"ability": task, "seconds": seconds, "pushes": pushes}
    started = [facts.Work(id=call.new_id(), at=call.now, who=who.id, **fields) for who in workers]
    call.put(*started)  # Together, which is far quicker for a crowd. Only those that fail are judged one by one.
    for who, fact in zip(workers, started, strict=True):
        if fact.id in call.campaign.conditions.void(who.id):
            call.drop(fact)
            call.record(facts.Work, who, **fields)
    return f"{_names(workers)} {'start' if workers[1:] else 'starts'} {task}: done in {spoken(seconds)}."


@command("show downtime", about=Subject.EVENTS)
def show_downtime(call: Call) -> str:
    """The work and timers under way, soonest first, and what advancing has completed since an event last ended."""
    present, campaign = call.present, call.campaign
    pending, done = downtime.under_way(present), [report.done for report in downtime.reports(campaign)]
    lines = [downtime.downtime_words(present)] if between_events(campaign) else []
    lines += [f"In {spoken(present.left(each.ends))}: {downtime.named(campaign, each)}" for each in pending]
    lines += ["No work is under way."] * (not pending)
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
    lines, data = [event_text(call.present, event)], event_data(call.present, event)
    if event == current_event(call.campaign):
        data["open"] = unsettled = open_data(call.present, event)
        ties = [f"{tie['who']}'s {tie['name']} ({tie['was']} to {tie['level']})" for tie in unsettled["burned_ties"]]
        for key, names in (unsettled | {"burned_ties": ties}).items():
            lines += [f"{key.replace('_', ' ').capitalize()}: {listed(names)}."] if names else []
    return call.answer("\n".join(lines), {**data, "query": event.id})


@command("show events", about=Subject.EVENTS)
def show_events(call: Call) -> str:
    """Every event, oldest first, with who came."""
    held = events(call.campaign)
    text = "\n".join(event_text(call.present, event) for event in held) or "No event yet. Begin with: event start NAME"
    return call.answer(text, {"events": [event_data(call.present, event) for event in held], "query": "events"})
