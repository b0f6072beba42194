"""History"""

import re

from msgspec.structs import replace

from gm_companion.campaign.history import Kind, Line
from gm_companion.campaign.merge import rebased
from gm_companion.campaign.records import Change, ClockFact, Halt, Person, Timer, entered
from gm_companion.commands.arguments import Number, Text
from gm_companion.commands.call import Call
from gm_companion.commands.grammar import Argument, Maybe, Reading, command
from gm_companion.commands.newcomers import require_unused
from gm_companion.commands.when import When
from gm_companion.rules.lace.facts import AnyFact, Depart
from gm_companion.rules.refusal import Refusal
from gm_companion.views.chronicle import chronicle_data, chronicle_row, chronicle_text

Dated = AnyFact | ClockFact | Timer


@command("undo")
def undo(call: Call) -> str:
    """Take back the latest change. It never moves time, and passes over a halt or go typed as it happened."""
    if not call.history.undoable:
        raise Refusal("There is nothing to undo.")
    line = call.history.undoable[-1]
    return "Undid " + _swap(call, "undo", line, [change.reversed() for change in reversed(line.changes())])


@command("redo")
def redo(call: Call) -> str:
    """Restore what was undone, with its original times."""
    if not call.history.redoable:
        raise Refusal("There is nothing to redo.")
    line = call.history.redoable[-1]
    return "Redid " + _swap(call, "redo", line, line.changes())


def _swap(call: Call, kind: Kind, line: Line, changes: list[Change]) -> str:
    applying, clashing = rebased(call.campaign, changes)
    if clashing:
        call.overrule(f"{clashing[0].id} has been edited in the file since e{line.entry}, and that edit would be lost.")
    call.apply(applying)
    back = [c.after for c in applying if isinstance(c.after, Person) and not c.after.removed]
    ids = {character.id for character in back}
    require_unused(
        [other for other in call.campaign.everyone if other.id not in ids], back
    )  # The file may have a twin.
    call.kind, call.entry = kind, line.entry
    _say_if_the_clock_changed(call)
    return f"e{line.entry} ({_gist(line)})."


def _say_if_the_clock_changed(call: Call) -> None:
    if call.present.halted != call.before.halted:
        call.remarks.append(f"Play is {'HALTED' if call.present.halted else 'running'} now.")


def _gist(line: Line) -> str:
    """What was done, without how things stood afterwards, which is no longer so."""
    return line.message.partition(" → ")[0] if line.message.count(" → ") == 1 else line.words


class Entry(Argument):
    """The timed records of an entry (`e41`), or one of them (`e41.2`)."""

    name = "ENTRY"

    def read(self, reading: Reading) -> list[Dated]:
        text, tables = reading.words.take()[0].keyword, reading.call.campaign.tables
        if not re.fullmatch(r"e[0-9]{1,9}(\.[0-9]{1,6})?", text):
            raise Refusal(f"“{text}” is not an entry. They look like e41: the Chronicle and `show history` list them.")
        number, part = entered(text)
        found = [
            record
            for table in ("facts", "clock", "timers")
            for record in tables[table].values()
            if entered(record.id)[0] == number and ("." not in text or entered(record.id)[1] == part)
        ]
        if not found:
            known = 0 < number <= reading.call.history.last_entry
            raise Refusal(f"{text} holds nothing timed that still stands." if known else f"There is no {text} yet.")
        if any(isinstance(record, Depart) for record in found):
            raise Refusal(f"{text} took someone out of the cast, which only undo can take back.")
        return found


def _words_of(call: Call, records: list[Dated]) -> str:
    number = entered(records[0].id)[0]
    entries = (line for line in reversed(call.history.shown) if line.kind in ("entry", "clock"))
    line = next((line for line in entries if line.entry == number), None)
    whole = line and len(records) >= sum(isinstance(change.after, Dated) for change in line.changes())
    return f"e{number} ({_gist(line)})" if line and whole else records[0].id


@command("void", Entry(), example="void e41")
def void(call: Call, records: list[Dated]) -> str:
    """Strike out a timed entry and keep what followed."""
    call.drop(*records)
    _say_if_the_clock_changed(call)
    return f"Struck out {_words_of(call, records)}."


@command("retime", Entry(), When(), example="retime e41 @14:01")
def retime(call: Call, records: list[Dated], at: int | None) -> str:
    """Move a timed entry. If it holds several times, the first goes to WHEN and the rest keep their distance."""
    if at is None:
        raise Refusal("Say when it happened, as in @14:03 or -4.")
    shift = at - min(record.at for record in records)
    for record in records:
        moved = replace(record, at=min(call.now, record.at + shift))
        if isinstance(moved, Halt) and moved.until is not None:
            moved = replace(moved, until=min(call.now, moved.until + shift))
        call.put(moved)
    _say_if_the_clock_changed(call)
    return f"Moved {_words_of(call, records)} to {call.present.moment.watch(at)}."


@command("note", Text())
def note(call: Call, text: str) -> str:
    """Log a remark in the Chronicle."""
    call.kind = "entry"
    return f"Note: {text}"


@command("show history", Maybe(Number("N", 1, 10**9)), also="show chronicle, show log")
def show_history(call: Call, count: int | None) -> str:
    """The latest lines of the Chronicle: 20, or N."""
    rows = [chronicle_row(call.present, call.history, line) for line in call.history.shown[-(count or 20) :]]
    text = "\n".join(map(chronicle_text, rows)) or "Nothing has happened yet."
    return call.answer(text, {"entries": [chronicle_data(row) for row in rows]})
