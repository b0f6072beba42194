"""The Chronicle's rows: each line of the history, with what has become of it since."""

from collections.abc import Iterator, Sequence
from itertools import count, takewhile
from typing import Any, NamedTuple

from gm_companion.campaign.history import ENTRY_KINDS, History, Line
from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.corrected import as_it_stands, down_that_took, quick_changes
from gm_companion.campaign.queries.cues import cues_of
from gm_companion.campaign.queries.scenes import scene_name
from gm_companion.campaign.records import Anyone, Change, Go, Halt, MoveTimer, Person, Timer, entered
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables.cues import Firing
from gm_companion.campaign.tables.experience import Award
from gm_companion.campaign.tables.purses import Payment
from gm_companion.features.chronicle.why.deeds import deed
from gm_companion.language.call import Call
from gm_companion.language.kinds.entries import Dated, changes_of
from gm_companion.rules.lace.facts import AnyFact, Hit, Interposed
from gm_companion.rules.lace.wounds import Blow
from gm_companion.rules.money import in_silver
from gm_companion.rules.text import listed

_STRUCK_ONLY_BY_HAND = ("facts", "clock", "payments", "xp", "firings")
_RETIMED = (*_STRUCK_ONLY_BY_HAND, "timers", "attendance")
MOST_PARTS_NAMED = 3


class ChronicleRow(NamedTuple):
    entry: str  # Empty for an undo or a redo.
    entered: str
    happened: str  # Empty unless it was reported late.
    message: str
    words: str
    author: str  # Empty for whoever is at the computer.
    undone: bool
    struck_out: bool = False
    corrected: str = ""  # How it stands now, where a correction has changed it.
    retimed: str = ""  # When it is now held to have happened.


class _Kept(NamedTuple):
    """A record that an entry made, and that still stands."""

    was: Any
    now: Any


def chronicle_row(present: Present, history: History, line: Line) -> ChronicleRow:
    is_entry = line.kind in ENTRY_KINDS
    watch = present.moment.watch
    row = ChronicleRow(
        entry=f"e{line.entry}" if is_entry else "",
        entered=watch(line.at, seconds=True),
        happened="" if line.happened is None else watch(line.happened, seconds=True),
        message=line.message,
        words=line.words,
        author=line.author,
        undone=is_entry and history.is_undone(line),
    )
    if not is_entry or row.undone:
        return row
    corrected, retimed = _corrections(present, history, line)
    return row._replace(struck_out=_struck_out(present.campaign, history, line), corrected=corrected, retimed=retimed)


def _made_by(line: Line, tables: Sequence[str]) -> list[Change]:
    own = (change for change in quick_changes(line) if change.id.partition(".")[0] == f"e{line.entry}")
    made = (change for change in own if change.table in tables and change.before is None)
    return [change for change in made if not isinstance(change.after, Interposed)]


def _corrections(present: Present, history: History, line: Line) -> tuple[str, str]:
    """How its records differ from those that it made, in words; and their new time, if they have one."""
    campaign = present.campaign
    made = _made_by(line, _RETIMED)
    each_one = (_Kept(change.after, as_it_stands(campaign, history, change)) for change in made)
    kept = [each for each in each_one if each.now]
    notes = [f"made the details of {down.id}" for down in _downs_that_took(campaign, history, made)]
    if hits := [each for each in kept if isinstance(each.was, Hit) and isinstance(each.now, Hit)]:
        notes += _corrections_of_hits(campaign, hits, _added_hits(campaign, history, line, made))
    notes += dict.fromkeys(note for each in kept for note in _corrections_of_scenes(present, each))
    new_times = [now.at for was, now in kept if was.at != now.at]
    retimed = ""
    if new_times:
        retimed = present.moment.watch(min(new_times), seconds=True)
        how_much = "re-timed" if len(new_times) == len(kept) else "part re-timed"
        notes.append(f"{how_much} to {retimed}")
    return "; ".join(notes), retimed


def _corrections_of_hits(campaign: Campaign, hits: Sequence[_Kept], added: Sequence[Hit]) -> Iterator[str]:
    moved_to = dict.fromkeys(campaign.name_of(now.who) for was, now in hits if was.who != now.who)
    if moved_to:
        yield f"moved to {listed(list(moved_to), most=3)}"
    if added or any(_blow(was) != _blow(now) for was, now in hits):
        standing = [*(each.now for each in hits), *added]
        yield f"now {listed([str(_blow(hit)) for hit in standing], most=4)}"


def _corrections_of_scenes(present: Present, kept: _Kept) -> Iterator[str]:
    """A halt's reason is left out, since these words are exported."""
    was, now = kept
    is_a_halt = isinstance(was, Halt) and isinstance(now, Halt)
    if getattr(was, "scene", None) != getattr(now, "scene", None):
        nowhere = "the whole game" if is_a_halt else "no scene"
        yield f"now {scene_name(present.campaign, now.scene) or nowhere}"
    if is_a_halt and now.until is not None and now.until != was.until:
        yield f"until {present.moment.watch(now.until, seconds=True)}"
    if is_a_halt and was.reason != now.reason:
        yield "reason changed" if was.reason else "reason added"


def _blow(hit: Hit) -> Blow:
    return Blow(hit.grade, hit.location)


def _downs_that_took(campaign: Campaign, history: History, made: Sequence[Change]) -> list[Hit]:
    gone = [each for each in made if isinstance(each.after, Hit) and not as_it_stands(campaign, history, each)]
    downs = (down_that_took(history, each) for each in gone)
    return list(dict.fromkeys(down for down in downs if down))


def _added_hits(campaign: Campaign, history: History, line: Line, made: Sequence[Change]) -> list[Hit]:
    """Blows that `amend` gave it, which are numbered on from its own parts."""
    last = max(entered(change.id)[1] for change in made)
    parts = (Change("facts", f"e{line.entry}.{part}", None, None) for part in count(last + 1))
    added = takewhile(bool, (as_it_stands(campaign, history, part) for part in parts))
    return [fact for fact in added if isinstance(fact, Hit)]


def _struck_out(campaign: Campaign, history: History, line: Line) -> bool:
    """It made facts or payments, and none is left."""
    made = _made_by(line, _STRUCK_ONLY_BY_HAND)
    if not made or any(as_it_stands(campaign, history, change) for change in made):
        return False
    if _downs_that_took(campaign, history, made):
        return False
    facts = [change.after for change in made if isinstance(change.after, AnyFact)]
    return all(party in campaign.people for fact in facts for party in fact.parties)


def first_concerned(campaign: Campaign, line: Line) -> Anyone | None:
    """The first character whom it concerns."""
    for change in quick_changes(line):
        record = change.after or change.before
        who = record.id if isinstance(record, Person) else getattr(record, "who", None)
        if isinstance(who, str) and who in campaign.people:
            return campaign.people[who]
    return None


def chronicle_data(row: ChronicleRow) -> dict[str, Any]:
    data = row._asdict()
    for key in ("entry", "happened", "corrected", "retimed"):
        data[key] = data[key] or None
    if not row.author:
        del data["author"]
    return data


def marked_message(row: ChronicleRow) -> str:
    """The message, after any reason why it no longer holds as it reads, and after its author."""
    marks = []
    if row.undone:
        marks.append("(undone)")
    elif row.struck_out:
        marks.append("(struck out)")
    elif row.corrected:
        marks.append(f"(corrected: {row.corrected})")
    if row.author:
        marks.append(f"(from {row.author})")
    return " ".join([*marks, row.message])


def chronicle_text(row: ChronicleRow) -> str:
    return f"{row.entry:>6}  {row.entered}  {marked_message(row)}"


def part_words(campaign: Campaign, record: object) -> str:
    """One timed record of an entry."""
    match record:
        case Payment():
            words = [in_silver(record.farthings)]
            if record.payer:
                words.append(f"from {campaign.name_of(record.payer)}")
            if record.payee:
                words.append(f"to {campaign.name_of(record.payee)}")
            return " ".join(words)
        case Award():
            return f"{record.points} XP for {campaign.name_of(record.who)}"
        case Firing() if record.cue in cues_of(campaign):
            return f"cue {cues_of(campaign)[record.cue].name}"
        case Timer():
            return f"timer {record.name}"
        case Halt() | Go() if record.scene:
            return f"{type(record).__name__.lower()} {scene_name(campaign, record.scene)}"
        case MoveTimer():
            return f"a timer moves to {scene_name(campaign, record.scene) or 'no scene'}"
    if isinstance(record, AnyFact):
        return deed(campaign, record)
    return type(record).__name__.lower()


def words_of(call: Call, records: list[Dated]) -> str:
    """`e41 (Odile: Triple body)`, or a part's id with what it is."""
    number = entered(records[0].id)[0]
    line = call.history.entry(number)
    as_entered = [change.after for change in changes_of(call, number) if isinstance(change.after, Dated)]
    if line and len(records) >= len(as_entered) and all(record in as_entered for record in records):
        return f"e{number} ({line.summary})"
    name = records[0].id if len(records) == 1 else f"e{number}"
    about = "; ".join(part_words(call.before.campaign, record) for record in records[:MOST_PARTS_NAMED])
    if len(records) > MOST_PARTS_NAMED:
        about += "…"
    return f"{name} ({about})"
