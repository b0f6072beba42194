"""History"""

from functools import partial
from pathlib import PureWindowsPath

from gm_companion.campaign.history import Kind, Line
from gm_companion.campaign.merge import rebased
from gm_companion.campaign.records import Anyone, Change, Character, Note, Person
from gm_companion.campaign.subjects import Subject
from gm_companion.campaign.tables import rosters
from gm_companion.campaign.tables.baselines import Sealed
from gm_companion.campaign.tables.events import Event
from gm_companion.features.chronicle.export import as_markdown, gathered
from gm_companion.features.chronicle.filters import USUAL_LINES, Filter, latest_lines
from gm_companion.features.chronicle.rows import chronicle_data, chronicle_row, chronicle_text, words_of
from gm_companion.features.chronicle.taking_back import take_back
from gm_companion.features.chronicle.why import steps, story
from gm_companion.features.clock.scenes.views import halts_changed
from gm_companion.features.duels.looking import follow_history, is_a_look
from gm_companion.features.events.commands import EVENT, latest_event
from gm_companion.features.events.night import night
from gm_companion.features.events.undo_across_events import drop_the_kept_halt, keep_halted, keep_the_night_halted
from gm_companion.features.field import corrections
from gm_companion.features.field.doubts.review import follow_corrections
from gm_companion.language.call import Call
from gm_companion.language.command import command
from gm_companion.language.effects import Job
from gm_companion.language.grammar import Maybe, Reading
from gm_companion.language.kinds.arguments import Clause, Flag, Number, Option, Text
from gm_companion.language.kinds.entries import Entry, timed_records
from gm_companion.language.kinds.names import EVERY_GAME, Who
from gm_companion.language.kinds.when import When
from gm_companion.language.newcomers import require_unused
from gm_companion.rules.lace.facts import Afflict
from gm_companion.rules.lace.wounds import Blow
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import unmarked


class Latest(Entry):
    """The id of the entry that undo would take back, and no other."""

    def read(self, reading: Reading) -> str:
        return self.accept(reading, reading.words.take()[0].keyword)

    def accept(self, reading: Reading, value: str) -> str:
        for latest in self.suggest(reading):
            if value != latest:
                raise Refusal(f"Undo takes back only the latest change, which is {latest} and not “{value}”.")
        return value

    def suggest(self, reading: Reading) -> list[str]:
        call = reading.call
        if permit := call.request.permit:
            return [f"e{permit.last_call(call).entry}"]
        return [f"e{line.entry}" for line in call.history.undoable[-1:]]


@command("undo", Maybe(Latest()), example="undo")
def undo(call: Call, entry: str | None = None) -> str:
    """Take back the latest change. If you give an ENTRY, it is taken back only if it is still the latest. Undo never
    turns the clock back, and skips a `halt` or `go` that was entered as it happened. From a phone it takes back that
    referee's own last call."""
    if permit := call.request.permit:
        return take_back(call, permit.last_call(call))
    if not call.history.undoable:
        raise Refusal("There is nothing to undo.")
    line = call.history.undoable[-1]
    return "Undid " + _swap(call, "undo", line)


@command("redo")
def redo(call: Call) -> str:
    """Restore what was undone, with its original times."""
    if not call.history.redoable:
        raise Refusal("There is nothing to redo.")
    line = call.history.redoable[-1]
    return "Redid " + _swap(call, "redo", line)


def _require_nothing_since(call: Call, kind: Kind) -> None:
    """One that has waited was meant for what was latest then."""
    if call.late and any(line.kind != "clock" for line in call.history.since(call.made + 1)):
        raise Refusal(f"More has been done since that {kind} was asked for{call.when(None)}.")


def _swap(call: Call, kind: Kind, line: Line) -> str:
    _require_nothing_since(call, kind)
    made = call.groundwork.changes_of(line)
    changes = [change for change in made if not is_a_look(change)]
    if kind == "undo":
        changes = [change.reversed() for change in reversed(changes)]
    call.require_unsealed(changes)
    applying, clashing = rebased(call.campaign, changes)
    clashing = [change for change in clashing if change.table != rosters.TABLE]  # An export since is no hand edit.
    if clashing:
        edited = getattr(call.campaign.tables[clashing[0].table].get(clashing[0].id), "name", clashing[0].id)
        call.overrule(f"{edited} has been edited in the file since e{line.entry}, and that edit would be lost.")
    call.apply(applying)
    _require_no_twins(call, applying)
    keep_halted(call)
    if kind == "undo" and line.command == night.name:
        keep_the_night_halted(call, made)
    elif line.command == night.name:
        drop_the_kept_halt(call, made)
    follow_history(call, made, undone=kind == "undo")
    call.kind = kind
    call.entry = line.entry
    _say_if_the_clock_changed(call)
    if line.phone:
        return f"e{line.entry} ({line.summary}), from {line.phone}'s phone."
    return f"e{line.entry} ({line.summary})."


def _require_no_twins(call: Call, changes: list[Change]) -> None:
    """Someone who comes back may find their name or number taken, in the file."""
    back = [each.after for each in changes if isinstance(each.after, Person) and not each.after.removed]
    ids = {person.id for person in back}
    others = [other for other in call.campaign.everyone if other.id not in ids]
    require_unused(others, back)


def _say_if_the_clock_changed(call: Call) -> None:
    call.remarks += halts_changed(call.before, call.present)


@command("void", Entry(), example="void e41")
def void(call: Call, entry: str) -> str:
    """Strike out an earlier entry, or one part of it such as e41.2, and keep everything that was entered after it."""
    records = timed_records(call, entry)
    call.drop(*records)
    corrections.check_the_books(call, records)
    corrections.say_what_stands(call, records)
    _say_if_the_clock_changed(call)
    return f"Struck out {words_of(call, records)}."


@command("retime", Entry(), When(), example="retime e41 @14:01")
def retime(call: Call, entry: str, at: int | None = None) -> str:
    """Correct the time of an entry. If it holds several times, the first moves to WHEN, and the rest move by as
    much."""
    if at is None:
        raise Refusal("Say when it happened, as in @14:03 or -4.")
    records = timed_records(call, entry)
    shift = at - min(record.at for record in records)
    call.put(*(corrections.shifted(call, record, shift) for record in records))
    _say_if_the_clock_changed(call)
    return f"Moved {words_of(call, records)} to {call.present.moment.watch(at)}."


class ToWhom(Who):
    """A `to` before the name may be said or left out."""

    def read(self, reading: Reading) -> Anyone:
        if len(reading.words.left) > 1 and reading.words.left[0].keyword == "to":
            reading.words.take()
        return super().read(reading)


@command("reassign", Entry(), ToWhom(stock=True), Flag("with-aid"), example="reassign e11 to Anna")
def reassign(call: Call, entry: str, who: Character, with_aid: int = 0) -> str:
    """Move an entry's hits to the right person, keeping their times. `with-aid` moves the treatments of those wounds
    too; without it they stay on record, with no effect. An affliction can be moved too."""
    records = timed_records(call, entry)
    if afflictions := [record for record in records if isinstance(record, Afflict)]:
        return corrections.reassign_affliction(call, afflictions, who)
    hits = corrections.hits_among(call, records, "move")
    corrections.reassign(call, hits, who, bool(with_aid))
    follow_corrections(call)
    blows = ", ".join(str(Blow(hit.grade, hit.location)) for hit in hits)
    return call.report(who, f"{blows}{call.when(hits[0].at)}, moved from {call.campaign.name_of(hits[0].who)}")


@command("why", Who(games=EVERY_GAME), Flag("all"), example="why 17", about=Subject.CHRONICLE)
def why(call: Call, who: Anyone, everything: int = 0) -> str:
    """Tell how someone came to be as they are, step by step, with the time and the rule behind each step. Old history
    is summed up at the start, unless you ask for `all`."""
    must_reopen = partial(story.must_reopen, history=call.history, who=who.id, everything=bool(everything))
    if must_reopen(call.campaign):
        raise Sealed(must_reopen)
    call.reported.append(who.id)
    told = story.why(call.present, call.history, who, bool(everything))
    call.brief = told.verdict
    query = f"why {who.number} all" if everything else f"why {who.number}"
    return call.answer(steps.why_text(told), {"name": who.name, **steps.why_data(told), "query": query})


@command("note", Text())
def note(call: Call, text: str) -> str:
    """Log a remark in the Chronicle."""
    text = text.strip()  # As the file is read, or it would seem to have been edited.
    call.put(Note(call.new_id(), call.made, text))
    return f"Note: {text}"


@command(
    "show history",
    Maybe(Number("N", 1, 10**9)),
    Option("who", Who(games=EVERY_GAME)),
    Option("text", Text()),
    also="show chronicle, show log",
    example="show history 50 who=17",
    about=Subject.CHRONICLE,
)
def show_history(call: Call, count: int | None = None, who: Anyone | None = None, text: str | None = None) -> str:
    """The latest lines of the Chronicle: 20, or N. They can be only those that concern someone, or hold some text."""
    whose = who.id if who else None
    wanted = Filter(whose, unmarked(text or ""))
    lines, searched = latest_lines(call.history, count or USUAL_LINES, wanted)
    rows = [chronicle_row(call.present, call.history, line) for line in lines]
    nothing = "Nothing matches." if who or text else "Nothing has happened yet."
    said = "\n".join(map(chronicle_text, rows)) or nothing
    if searched:
        said += f"\nOnly the latest {searched:,} lines were searched. A larger N goes further back."
    number = who.number if who else ""
    query = f"history {number} {text or ''}"
    return call.answer(said, {"entries": [chronicle_data(row) for row in rows], "query": query})


@command("export chronicle", Text("FILE"), Clause("of", EVENT), example="export chronicle midwinter.md")
def export_chronicle(call: Call, file: str, event: Event | None = None) -> str:
    """Write the latest event's chronicle, or another's, as Markdown. A FILE with the word “of” in it needs quotes."""
    event = event or latest_event(call)
    if not file.strip():
        raise Refusal("Name the file, as in: export chronicle midwinter.md")
    if "." not in PureWindowsPath(file).name:  # It takes either kind of slash.
        file += ".md"
    call.effect = Job(as_markdown, (*gathered(call, event), file), file)
    return f"Writing the chronicle of {event.name} to {file}…"
