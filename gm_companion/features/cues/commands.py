"""The running order"""

from collections.abc import Sequence

from msgspec.structs import replace

from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.cues import cues_of, firings, to_come
from gm_companion.campaign.subjects import Subject
from gm_companion.campaign.tables.cues import Cue, Firing, Watch
from gm_companion.features.cues import changes
from gm_companion.features.cues.arguments import CUE, After, At, CueName, Cues, Lag
from gm_companion.features.cues.changes import Details
from gm_companion.features.cues.links import link_names, references
from gm_companion.features.cues.running_order import cue_data, cue_words, running_order, slot_of
from gm_companion.language.call import Call, sentences
from gm_companion.language.command import command
from gm_companion.language.kinds.arguments import Duration, Flag, Name, Option, Text
from gm_companion.language.kinds.when import When
from gm_companion.language.words import quote
from gm_companion.rules.refusal import Offer, Refusal
from gm_companion.rules.text import counted, listed
from gm_companion.rules.time_grades import spoken

_DETAILS = (
    Option("place", Text()),
    Option("crew", Text()),
    Option("notes", Text()),
    Option("links", Text("NAMES")),
    Option("command", Text("LINE")),
    Option("warn", Text("DURATION")),
)


@command("cue", CueName(), Lag(), After(), At(), *_DETAILS, example='cue Ambush at day 2 14:30 crew="Kit, Sam"')
def add_cue(
    call: Call,
    name: str,
    seconds: int | None = None,
    after: Cue | None = None,
    at: Watch | None = None,
    place: str | None = None,
    crew: str | None = None,
    notes: str | None = None,
    links: str | None = None,
    line: str | None = None,
    warn: str | None = None,
) -> str:
    """Add a cue to the running order. It falls due `at` a time of day, or a DURATION of play `after` another cue is
    fired; with neither, it waits for you. `day 2 14:00` and `event sat 14:00` count from the event's start, so you can
    set them weeks ahead. Its command is offered, and never run by itself. It warns a minute ahead, or five if it has
    crew, unless you give `warn=` another time or `none`."""
    _require_unused(call, name)
    changes.require_room(len(cues_of(call.campaign)) + 1)
    cue = _timed(Cue(call.new_id(), name), seconds, after, at)
    details = Details(place, crew, notes, links, line, warn)
    return "Cue " + _saved(call, changes.detailed(call.campaign, cue, details))


@command(
    "set cue",
    CUE,
    Lag(),
    After(),
    At(),
    Flag("waiting"),
    Option("name", Name()),
    *_DETAILS,
    example="set cue Ambush at 15:00 links=Strelsau",
)
def set_cue(
    call: Call,
    cue: Cue,
    seconds: int | None = None,
    after: Cue | None = None,
    at: Watch | None = None,
    waiting: int = 0,
    name: str | None = None,
    place: str | None = None,
    crew: str | None = None,
    notes: str | None = None,
    links: str | None = None,
    line: str | None = None,
    warn: str | None = None,
) -> str:
    """Change a cue's time, name or details. `waiting` takes its time away, and `notes=""` its notes."""
    is_timed = bool(seconds or after or at)
    if waiting and is_timed:
        raise Refusal("A cue that is waiting has no time. Give one or the other.")
    changed = changes.detailed(call.campaign, cue, Details(place, crew, notes, links, line, warn))
    if waiting or is_timed:
        changed = _timed(changed, seconds, after, at)
    if name and name != cue.name:
        _require_unused(call, name, cue)
        changed = replace(changed, name=name, imported_as=cue.imported_as or cue.name)
    if changed == cue:
        return f"Nothing is changed. {_how_they_stand(call, [cue])}"
    return f"Cue {cue.name} changed. {_saved(call, changed)}"


def _timed(cue: Cue, seconds: int | None, after: Cue | None, at: Watch | None) -> Cue:
    if at and (after or seconds):
        raise Refusal("A cue is by the watch or after another, and not both.")
    if after:
        return changes.timed(cue, None, after.id, seconds or 0)
    if seconds:
        raise Refusal(f"{spoken(seconds)} after which cue?")
    return changes.timed(cue, at, None, 0)


def _require_unused(call: Call, name: str, renamed: Cue | None = None) -> None:
    namesake = changes.cue_called(call.campaign, name)
    if not namesake or namesake == renamed:
        return
    offers = []
    if namesake.id in firings(call.campaign):
        offers.append(Offer("Have it again", f"unfire {quote(namesake.name)}"))
    elif not renamed:
        offers.append(Offer("Change that one", f"set {call.line}", "reading"))
    raise Refusal(f"There is a cue of that name already: {_how_they_stand(call, [namesake])}", *offers)


def _saved(call: Call, cue: Cue) -> str:
    call.put(cue)
    changes.require_no_circle(call.campaign, cue)
    if missing := [each.name for each in references(call.campaign, cue.links) if each.missing]:
        call.remarks.append(f"Not in the world or the cast yet: {listed(missing)}.")
    return _how_they_stand(call, [cue])


def _how_they_stand(call: Call, cues: Sequence[Cue]) -> str:
    ids = {cue.id for cue in cues}
    slots = [slot for slot in running_order(call.present) if slot.cue.id in ids]
    return sentences([f"{cue_words(call.present, slot)}." for slot in slots], most=4)


def _followers(call: Call, cues: Sequence[Cue]) -> list[Cue]:
    ids = {cue.id for cue in cues}
    return [cue for cue in to_come(call.campaign) if cue.follows in ids]


def _with_followers(call: Call, message: str, cues: Sequence[Cue]) -> str:
    return f"{message} {_how_they_stand(call, _followers(call, cues))}".strip()


def _names(cues: Sequence[Cue]) -> str:
    return listed([cue.name for cue in cues], most=6)


def _require_to_come(call: Call, cues: Sequence[Cue]) -> None:
    for cue in cues:
        if cue.id in firings(call.campaign):
            again = Offer("Take that back", f"unfire {quote(cue.name)}")
            raise Refusal(f"{cue_words(call.present, slot_of(call.present, cue))} already.", again)


@command("fire", CUE, When(), also="fire cue", example="fire Ambush -2")
def fire(call: Call, cue: Cue, at: int | None = None) -> str:
    """Say that a cue has happened. The cues that follow it start counting down. Any command that it holds is offered,
    and not run."""
    firing = firings(call.campaign).get(cue.id)
    if firing and firing.skipped:
        call.drop(*changes.firings_of(call.campaign, [cue]))
    _require_to_come(call, [cue])
    call.put(Firing(call.new_id(), call.dated(at), cue.id))
    if cue.command:
        call.remarks.append(f"Its command is yours to run: {cue.command}")
        call.offers.append(Offer(f"Run {cue.command}", cue.command))
    return _with_followers(call, f"Cue {cue.name} fired{call.when(at)}.", [cue])


@command("unfire", Cues(), also="unfire cue", example="unfire Toast")
def unfire(call: Call, cues: list[Cue]) -> str:
    """Put a cue that was fired or skipped back among those to come. Whatever its command did is not undone."""
    for cue in cues:
        if cue.id not in firings(call.campaign):
            raise Refusal(f"{cue.name} has been neither fired nor skipped.")
    call.drop(*changes.firings_of(call.campaign, cues))
    return _with_followers(call, f"To come again: {_how_they_stand(call, cues)}", cues)


@command("skip cue", Cues(), example="skip cue Ambush")
def skip_cue(call: Call, cues: list[Cue]) -> str:
    """Say that a cue isn't going to happen, so that it won't ring. The cues that follow it wait for you."""
    _require_to_come(call, cues)
    call.put(*(Firing(call.new_id(), call.dated(None), cue.id, skipped=True) for cue in cues))
    return _with_followers(call, f"Skipped {_names(cues)}.", cues)


@command("delay", Cues(), Duration(), Flag("onwards"), also="delay cue", example="delay Ambush 10m onwards")
def delay(call: Call, cues: list[Cue], seconds: int, onwards: int = 0) -> str:
    """Put a cue off, and with `onwards` every later one too. If it is already overdue by more than the delay, the delay
    counts from now."""
    _require_to_come(call, cues)
    for cue in cues:
        if not cue.watch and not cue.follows:
            raise Refusal(f"{cue.name} waits for you to fire it, so it has no time to put off.")
    then = Present(call.campaign, call.moment_made)
    seconds = max(changes.delay_for(then, cue, seconds) for cue in cues)
    moved = cues
    if onwards:
        moved = changes.from_here_on(call.present, cues)
    anchors = [cue for cue in moved if not changes.moves_with(call.campaign, cue, moved)]
    call.put(*(changes.put_off(cue, seconds) for cue in anchors))
    message = f"Put off by {spoken(seconds)}"
    if len(moved) > len(cues):
        message += f", with {counted(len(moved) - len(cues), 'later cue')}"
    return f"{message}. {_how_they_stand(call, cues)}"


@command("remove cue", Cues(), also="cancel cue", example="remove cue Ambush")
def remove_cue(call: Call, cues: list[Cue]) -> str:
    """Take a cue out of the running order. Those that followed it wait for you."""
    ids = {cue.id for cue in cues}
    left_waiting = [cue for cue in _followers(call, cues) if cue.id not in ids]
    followers = [cue for cue in cues_of(call.campaign).values() if cue.follows in ids and cue.id not in ids]
    call.put(*(changes.timed(cue, None, None, 0) for cue in followers))
    call.drop(*cues, *changes.firings_of(call.campaign, cues))
    return f"Removed from the running order: {_names(cues)}. {_how_they_stand(call, left_waiting)}".strip()


def _require_secrets_shown(call: Call) -> None:
    if call.before.secrets_hidden:
        raise Refusal("Cues are never public, and secrets are hidden. Untick Hide secrets, on the World tab.")


@command("show cue", CUE, about=Subject.CUES, example="show cue Ambush")
def show_cue(call: Call, cue: Cue) -> str:
    """One cue: when it is due, and all that it holds."""
    _require_secrets_shown(call)
    slot = slot_of(call.present, cue)
    call.brief = f"{cue_words(call.present, slot)}."
    links = "; ".join(link_names(call.campaign, cue))
    details = {"Place": cue.place, "Crew": cue.crew, "Links": links, "Command": cue.command, "Notes": cue.notes}
    lines = [call.brief, *(f"{title}: {text}" for title, text in details.items() if text)]
    return call.answer("\n".join(lines), {**cue_data(call.present, slot), "query": cue.id})


@command("show cues", about=Subject.CUES)
def show_cues(call: Call) -> str:
    """The running order."""
    _require_secrets_shown(call)
    slots = running_order(call.present)
    lines = [cue_words(call.present, slot) for slot in slots]
    call.brief = f"{counted(len(slots), 'cue')}, with {len(to_come(call.campaign))} to come."
    return call.answer("\n".join(lines) or "No cues.", {"cues": [cue_data(call.present, slot) for slot in slots]})
