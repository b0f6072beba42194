"""What happened, and when."""

from collections.abc import Iterator, Sequence
from itertools import count, islice, takewhile
from typing import Any, NamedTuple

from gm_companion.campaign.history import ENTRY_KINDS, History, Line
from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.corrected import as_it_stands, down_that_took, quick_changes
from gm_companion.campaign.records import Anyone, Change, Person, Timer, entered
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables.experience import Award
from gm_companion.campaign.tables.purses import Payment
from gm_companion.features.chronicle.why.deeds import deed
from gm_companion.language.call import Call
from gm_companion.language.entries import Dated, changes_of, gist
from gm_companion.rules.lace.facts import AnyFact, Hit, Interposed
from gm_companion.rules.lace.wounds import Blow
from gm_companion.rules.money import in_silver
from gm_companion.rules.text import listed, unmarked

_STRUCK_ONLY_BY_HAND = ("facts", "clock", "payments", "xp")
_RETIMED = (*_STRUCK_ONLY_BY_HAND, "timers", "attendance")
SEARCHED_PER_LINE = 100  # A command is previewed at each key, so it can't read a whole long journal.


class ChronicleRow(NamedTuple):
    entry: str  # Empty for an undo or a redo.
    entered: str
    happened: str  # Empty unless it was reported late.
    message: str
    words: str
    undone: bool
    struck_out: bool
    corrected: str = ""  # How it stands now, where a correction has changed it.
    retimed: str = ""  # When it is now held to have happened.


def chronicle_row(present: Present, history: History, line: Line) -> ChronicleRow:
    is_entry = line.kind in ENTRY_KINDS
    undone = is_entry and history.is_undone(line)
    stands = is_entry and not undone
    moment = present.moment
    return ChronicleRow(
        f"e{line.entry}" if is_entry else "",
        moment.watch(line.at, seconds=True),
        "" if line.happened is None else moment.watch(line.happened, seconds=True),
        line.message,
        line.words,
        undone,
        stands and _struck_out(present.campaign, history, line),
        *(_corrections(present, history, line) if stands else ()),
    )


def _made_by(line: Line, tables: Sequence[str]) -> list[Change]:
    own = (change for change in quick_changes(line) if change.id.partition(".")[0] == f"e{line.entry}")
    made = (change for change in own if change.table in tables and change.before is None)
    return [change for change in made if not isinstance(change.after, Interposed)]


def _corrections(present: Present, history: History, line: Line) -> tuple[str, str]:
    """What it recorded, against those records as they stand."""
    campaign = present.campaign
    made = _made_by(line, _RETIMED)
    pairs: list[tuple[Any, Any]] = [(c.after, now) for c in made if (now := as_it_stands(campaign, history, c))]
    hits = [(was, now) for was, now in pairs if isinstance(was, Hit) and isinstance(now, Hit)]
    notes = [f"made the details of {down.id}" for down in _downs_that_took(campaign, history, made)]
    if moved := list(dict.fromkeys(campaign.name_of(now.who) for was, now in hits if was.who != now.who)):
        notes.append(f"moved to {listed(moved, most=3)}")
    added = list(_added_parts(campaign, history, line, made)) if hits else []
    if added or any((was.grade, was.location) != (now.grade, now.location) for was, now in hits):
        blows = [str(Blow(h.grade, h.location)) for h in (*(now for _, now in hits), *added) if isinstance(h, Hit)]
        notes.append(f"now {listed(blows, most=4)}")
    times = [now.at for was, now in pairs if was.at != now.at]
    retimed = present.moment.watch(min(times), seconds=True) if times else ""
    if retimed:
        notes.append(f"{'part ' * (len(times) < len(pairs))}re-timed to {retimed}")
    return "; ".join(notes), retimed


def _downs_that_took(campaign: Campaign, history: History, made: Sequence[Change]) -> list[Hit]:
    gone = [each for each in made if isinstance(each.after, Hit) and not as_it_stands(campaign, history, each)]
    return list(dict.fromkeys(filter(None, (down_that_took(history, each) for each in gone))))


def _added_parts(campaign: Campaign, history: History, line: Line, made: Sequence[Change]) -> Iterator[AnyFact]:
    """Blows that `amend` gave it, which are numbered on from its own parts."""
    last = max(entered(change.id)[1] for change in made)
    parts = (Change("facts", f"e{line.entry}.{part}", None, None) for part in count(last + 1))
    return takewhile(bool, (as_it_stands(campaign, history, part) for part in parts))


def _struck_out(campaign: Campaign, history: History, line: Line) -> bool:
    """It made facts or payments, and none is left."""
    made = _made_by(line, _STRUCK_ONLY_BY_HAND)
    if not made or any(as_it_stands(campaign, history, change) for change in made):
        return False
    if _downs_that_took(campaign, history, made):
        return False
    return all(party in campaign.people for c in made if isinstance(c.after, AnyFact) for party in c.after.parties)


def subject_of(campaign: Campaign, line: Line) -> Anyone | None:
    """The first character whom it concerns."""
    records = (change.after or change.before for change in quick_changes(line))
    ids = (each.id if isinstance(each, Person) else getattr(each, "who", None) for each in records)
    return next((campaign.people[who] for who in ids if isinstance(who, str) and who in campaign.people), None)


def chronicle_data(row: ChronicleRow) -> dict[str, Any]:
    return row._asdict() | {key: getattr(row, key) or None for key in ("entry", "happened", "corrected", "retimed")}


def chronicle_mark(row: ChronicleRow) -> str:
    """To go before a message that no longer holds as it reads."""
    corrected = row.corrected and f"corrected: {row.corrected}"
    mark = "undone" if row.undone else "struck out" if row.struck_out else corrected
    return mark and f"({mark}) "


def chronicle_text(row: ChronicleRow) -> str:
    return f"{row.entry:>6}  {row.entered}  {chronicle_mark(row)}{row.message}"


def lines_about(history: History, who: str | None) -> Sequence[Line]:
    """Oldest first. Some may be asides, which `holds` passes over."""
    return history.concerning(who) if who else history.shown


def holds(line: Line, wanted: str, name: str = "") -> bool:
    """`wanted` is already `unmarked`. `name` is theirs whom it should concern."""
    if name and name not in line.message and bytes(line.records).startswith(b'[["initiative"'):
        return False  # The board's record names everyone on it, whoever moved.
    if line.kind == "aside" or not wanted:
        return line.kind != "aside"
    text = f"e{line.entry} {line.message} {line.words}".replace("→", ">")
    return wanted in (text.lower() if text.isascii() else unmarked(text))


def latest_lines(history: History, wanted_lines: int, who: Anyone | None, text: str) -> tuple[list[Line], int]:
    """Oldest first; and how many were searched, if that was not all and more were wanted."""
    lines, wanted, most = (
        lines_about(history, who.id if who else None),
        unmarked(text),
        max(wanted_lines, 20) * SEARCHED_PER_LINE,
    )
    found = list(
        islice(
            (line for line in islice(reversed(lines), most) if holds(line, wanted, who.name if who else "")),
            wanted_lines,
        )
    )
    return found[::-1], most if len(found) < wanted_lines and len(lines) > most else 0


def part_words(campaign: Campaign, record: object) -> str:
    """One timed record of an entry."""

    if isinstance(record, AnyFact):
        return deed(campaign, record)
    if isinstance(record, Payment):
        sides = [
            f"{word} {campaign.name_of(who)}" for word, who in (("from", record.payer), ("to", record.payee)) if who
        ]
        return " ".join([in_silver(record.farthings), *sides])
    if isinstance(record, Award):
        return f"{record.points} XP for {campaign.name_of(record.who)}"
    return f"timer {record.name}" if isinstance(record, Timer) else type(record).__name__.lower()


def words_of(call: Call, records: list[Dated]) -> str:
    """`e41 (Odile: Triple body)`, or a part's id with what it is."""

    number = entered(records[0].id)[0]
    line = call.history.entry(number)
    entered_so = [change.after for change in changes_of(call, number) if isinstance(change.after, Dated)]
    if line and len(records) >= len(entered_so) and all(record in entered_so for record in records):
        return f"e{number} ({gist(line)})"
    name = records[0].id if len(records) == 1 else f"e{number}"
    about = "; ".join(part_words(call.before.campaign, record) for record in records[:3])
    return f"{name} ({about}{'…' * (len(records) > 3)})"
