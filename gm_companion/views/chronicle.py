"""What happened, and when."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count, islice, takewhile
from typing import Any, NamedTuple

from gm_companion.campaign.experience import Award
from gm_companion.campaign.history import History, Line
from gm_companion.campaign.present import Present
from gm_companion.campaign.purses import Payment
from gm_companion.campaign.records import Anyone, Change, Person, Timer, entered
from gm_companion.campaign.sealing import is_sealed
from gm_companion.campaign.state import Campaign
from gm_companion.rules.lace.facts import AnyFact, Hit
from gm_companion.rules.lace.wounds import Blow
from gm_companion.rules.money import in_silver
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import listed, unmarked

_STRUCK_ONLY_BY_HAND = ("facts", "clock", "payments", "xp")
_RETIMED = (*_STRUCK_ONLY_BY_HAND, "timers", "attendance")
LONG_LINE = 20_000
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
    is_entry = line.kind in ("entry", "clock")
    moment = present.moment
    return ChronicleRow(
        f"e{line.entry}" if is_entry else "",
        moment.watch(line.at, seconds=True),
        "" if line.happened is None else moment.watch(line.happened, seconds=True),
        line.message,
        line.words,
        is_entry and line.entry in history.undone,
        is_entry and line.entry not in history.undone and _struck_out(present.campaign, history, line),
        *(_corrections(present, line) if is_entry and line.entry not in history.undone else ()),
    )


def _corrections(present: Present, line: Line) -> tuple[str, str]:
    """What it recorded, against those records as they stand."""
    campaign, own = present.campaign, f"e{line.entry}"
    made = [c for c in _changes(line) if c.table in _RETIMED and c.before is None and c.id.partition(".")[0] == own]
    pairs: list[tuple[Any, Any]] = [(c.after, now) for c in made if (now := campaign.tables[c.table].get(c.id))]
    notes, hits = [], [(was, now) for was, now in pairs if isinstance(was, Hit) and isinstance(now, Hit)]
    if moved := list(dict.fromkeys(campaign.name_of(now.who) for was, now in hits if was.who != now.who)):
        notes.append(f"moved to {listed(moved, most=3)}")
    added = [campaign.facts[key] for key in _added_parts(campaign, own, made)] if hits else []
    if added or any((was.grade, was.location) != (now.grade, now.location) for was, now in hits):
        blows = [str(Blow(h.grade, h.location)) for h in (*(now for _, now in hits), *added) if isinstance(h, Hit)]
        notes.append(f"now {listed(blows, most=4)}")
    times = [now.at for was, now in pairs if was.at != now.at]
    retimed = present.moment.watch(min(times), seconds=True) if times else ""
    if retimed:
        notes.append(f"{'part ' * (len(times) < len(pairs))}re-timed to {retimed}")
    return "; ".join(notes), retimed


def _added_parts(campaign: Campaign, entry: str, made: Sequence[Change]) -> Iterator[str]:
    """Blows that `amend` gave it, which are numbered on from its own parts."""
    parts = (f"{entry}.{n}" for n in count(max(entered(change.id)[1] for change in made) + 1))
    return takewhile(campaign.facts.__contains__, parts)


def _struck_out(campaign: Campaign, history: History, line: Line) -> bool:
    """It made facts or payments, and none is left, though none was sealed while it stood."""
    made = [c for c in _changes(line) if c.table in _STRUCK_ONLY_BY_HAND and c.before is None]
    if not made or any(c.id in campaign.tables[c.table] for c in made):
        return False
    if gone := {c.id for c in made if is_sealed(campaign, c.after)}:
        struck = _struck_by(history, len(history.strikings()))
        if not all(set(struck.get(each, ())) - history.undone for each in gone):
            return False
    return all(party in campaign.people for c in made if isinstance(c.after, AnyFact) for party in c.after.parties)


@lru_cache(maxsize=1)
def _struck_by(history: History, strikings: int) -> dict[str, list[int]]:
    """The entries that struck out each record."""
    found: dict[str, list[int]] = {}
    for line in history.strikings()[:strikings]:
        for change in _changes(line):
            found.setdefault(change.id, []).append(line.entry)
    return found


def _changes(line: Line) -> list[Change]:
    """Nothing for a line that is damaged, or too long to decode for a row's sake."""
    try:
        return line.changes() if len(line.records) < LONG_LINE else []
    except Refusal:
        return []


def subject_of(campaign: Campaign, line: Line) -> Anyone | None:
    """The first character whom it concerns."""
    records = (change.after or change.before for change in _changes(line))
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
    from gm_companion.views.why.deeds import deed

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
