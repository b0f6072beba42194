"""An event's chronicle as Markdown. It is told from the history's lines, which outlive the facts that are sealed."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from gm_companion.campaign.history import ENTRY_KINDS, Line
from gm_companion.campaign.moment import Moment
from gm_companion.campaign.queries.events import attendees, span_words, visit_words
from gm_companion.campaign.queries.schedule import events
from gm_companion.campaign.records import entered
from gm_companion.campaign.tables.events import Event
from gm_companion.language.call import Call
from gm_companion.language.effects import Answer
from gm_companion.rules.text import counted

_MOVE_OR_STRIKE = ("void", "retime")
_CORRECTIONS = (*_MOVE_OR_STRIKE, "reassign", "amend", "amend halt", "amend scene")
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$^{}@]|(?<=\w):(?=//)|(?<=www)\.")
_LIST_MARK = re.compile(r"^([0-9]*)([-+=.)])")


class Heading(NamedTuple):
    event: Event
    campaign: str
    span: str
    present: list[tuple[str, str]]  # A name, and a note.
    moment: Moment


class Told(NamedTuple):
    """One line of the story."""

    at: int
    entry: int
    message: str
    author: str
    note: str
    struck: bool = False
    corrected: bool = False  # The note says how.


class Passage(NamedTuple):
    """Part of the history, which is read only when the job is done or sent to a worker, and so never by a preview."""

    shown: Sequence[Line]
    start: int
    stop: int

    def read(self) -> Sequence[Line]:
        return self.shown[self.start : self.stop]

    def __reduce__(self) -> tuple[type["Passage"], tuple[Sequence[Line], int, int]]:
        return Passage, (self.read(), 0, self.stop - self.start)


def gathered(call: Call, event: Event) -> tuple[Heading, Passage, set[int]]:
    """The lines run on to the next event, since a late report or a correction may follow the end."""
    present = call.present
    shown = call.history.shown
    later_starts = [each.at for each in events(call.campaign) if each.at > (event.until or call.now)]
    stop = bisect_left(shown, later_starts[0] + 1, key=_when) if later_starts else len(shown)
    lines = Passage(shown, bisect_left(shown, event.at, key=_when), stop)
    came = []
    for who, visits in attendees(call.campaign, event):
        player = f"played by {who.player}" if who.player else ""
        notes = filter(None, [player, visit_words(present, event, visits)])
        came.append((who.name, ", ".join(notes)))
    heading = Heading(event, call.campaign.title.name, span_words(present, event), came, present.moment)
    return heading, lines, set(call.history.undone)


def _when(line: Line) -> int:
    return line.at


def escaped(text: str) -> str:
    """On one line, with nothing that Markdown would read as markup, HTML, a link or the start of a list."""
    return _LIST_MARK.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))


def _belongs(event: Event, line: Line) -> bool:
    """Entries settle what shares an instant with the start or the end."""
    if (line.at, line.entry) < (event.at, entered(event.id)[0]):
        return False
    if event.until is None or (line.at, line.entry) <= (event.until, entered(event.ended_by or "e999999999")[0]):
        return True
    return line.happened is not None and event.at <= line.happened < event.until


def _times(line: Line, side: str) -> dict[str, int]:
    """The timed records that a line found or left, by id."""
    records = ((change.id, getattr(change, side)) for change in line.changes() if change.table != "completed")
    return {key: record.at for key, record in records if getattr(record, "at", None) is not None}


def _story(heading: Heading, lines: Sequence[Line], undone: set[int]) -> list[Told]:
    """In the order that things happened. A correction is shown on the entry that it corrects."""
    moment = heading.moment
    entries = {line.entry: line for line in lines if line.kind in ENTRY_KINDS and not undone & {line.entry, line.under}}
    told: dict[int, Told] = {}
    for line in entries.values():
        reached = _times(line, "before") if line.command in _CORRECTIONS else {}
        target = next((entered(key)[0] for key in reached), 0)
        if target not in told:
            if _belongs(heading.event, line):
                told[line.entry] = _as_told(moment, line)
        elif line.command in _MOVE_OR_STRIKE and reached.keys() >= _times(entries[target], "after").keys():
            told[target] = _moved_or_struck(moment, told[target], line)
        else:
            told[target] = _noted(told[target], f"corrected at {moment.local(line.at):%H:%M}: {line.summary}")
            told[line.entry] = _as_told(moment, line)
    return sorted(told.values())


def _as_told(moment: Moment, line: Line) -> Told:
    late = "" if line.happened is None else f"reported at {moment.local(line.at):%H:%M}"
    return Told(line.happened or line.at, line.entry, line.message, line.author, late)


def _moved_or_struck(moment: Moment, told: Told, correction: Line) -> Told:
    moved = min(_times(correction, "after").values(), default=None)
    if moved is None:
        return told._replace(struck=True, note="struck out", corrected=False)
    note = f"time corrected from {moment.local(told.at):%H:%M} to {moment.local(moved):%H:%M}"
    return _noted(told, note)._replace(at=moved)


def _noted(told: Told, note: str) -> Told:
    """One correction doesn't hide another."""
    if told.corrected:
        note = f"{told.note}; {note}"
    return told._replace(note=note, corrected=True)


def _paragraphs(heading: Heading, story: list[Told]) -> Iterator[str]:
    local = heading.moment.local
    yield f"# {escaped(heading.event.name)}"
    yield escaped(f"{heading.campaign}, {heading.span}.")
    yield "## Present"
    came = [f"{name} ({note})" if note else name for name, note in heading.present]
    yield "\n".join(f"- {escaped(each)}" for each in came) or "Nobody was checked in."
    for day, entries in groupby(story, key=lambda told: local(told.at).date()):
        yield f"## {day:%A} {day.day} {day:%B %Y}"
        yield "\n".join(f"- **{local(told.at):%H:%M}** {_worded(told)}" for told in entries)


def _worded(told: Told) -> str:
    text = escaped(told.message)
    if told.struck:
        text = f"~~{text}~~"
    if told.author:
        text += f" *(from {escaped(told.author)})*"
    if told.note:
        text += f" *({escaped(told.note)})*"
    return text


def as_markdown(heading: Heading, passage: Passage, undone: set[int], file: str) -> Answer:
    story = _story(heading, passage.read(), undone)
    paragraphs = list(_paragraphs(heading, story))
    message = f"The chronicle of {heading.event.name} is in {file}: {counted(len(story), 'line')}."
    if not any(told.entry == entered(heading.event.id)[0] for told in story):
        lacking = "The campaign's history folder doesn't reach back to the start of this event."
        paragraphs.insert(2, f"*{lacking}*")
        message += f" {lacking}"
    data = {"file": file, "event": heading.event.name, "entries": len(story)}
    return Answer(message, data, ("\n\n".join(paragraphs) + "\n").encode())
