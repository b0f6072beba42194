"""Corrections, as lines of the exact language. Each yields every thing that the call could mean."""

from collections.abc import Iterator

from gm_companion.campaign.records import entered
from gm_companion.language.call import Call
from gm_companion.language.english.clauses import Clause, Senseless
from gm_companion.language.english.hits import spelt
from gm_companion.language.english.record import character, described, fits, latest_entry, wounds_meant
from gm_companion.language.kinds.entries import changes_of, records_of
from gm_companion.rules.lace.facts import Hit
from gm_companion.rules.lace.wounds import Blow
from gm_companion.rules.refusal import Refusal

_KEEP_THE_HIT = ("amend", "reassign", "retime")


def amend(call: Call, clause: Clause) -> Iterator[list[str]]:
    wrong, right, before = _sections(clause)
    blow = described(right)
    for hit in _hits_meant(call, clause, described(wrong), described(before)):
        change = spelt(blow) if blow.grade else blow.location
        yield [f"amend {hit} {change}"]


def reassign(call: Call, clause: Clause) -> Iterator[list[str]]:
    if len(clause.people("to")) > 1:
        raise Senseless
    for hit in _hits_meant(call, clause, described(clause)):
        yield [f"reassign {hit} {clause.people('to')[0]}"]


def retime(call: Call, clause: Clause) -> Iterator[list[str]]:
    if clause.who and not clause.has("grade", "code", "part", "a_wound"):
        raise Senseless
    for hit in _hits_meant(call, clause, described(clause)):
        yield [f"retime {hit} {clause.when or 'now'}"]


def void(call: Call, clause: Clause) -> Iterator[list[str]]:
    for hit in _hits_meant(call, clause, described(clause)):
        yield [f"void {hit}"]


def undo(call: Call, clause: Clause) -> Iterator[list[str]]:
    latest_entry(call)
    yield ["undo"]


def _sections(clause: Clause) -> tuple[Clause, Clause, Clause]:
    """What says which wound, what it should be, and what it is said not to be."""
    wrong, right = clause.split("right")
    wrong, *before = wrong.split("before")
    right, *after = right.split("before")
    return wrong, right, [*before, *after, Clause(())][0]


def _hits_meant(call: Call, clause: Clause, *descriptions: Blow) -> list[str]:
    """The id of each that fits: of the person named, or else of the latest entry."""
    if clause.who:
        ids = [wound.id for _, wound in wounds_meant(call, character(call, clause.who), *descriptions)]
    else:
        ids = _in_the_latest_entry(call, clause, descriptions)
    if clause.has("last"):
        ids = [max(ids, key=entered)]
    return [_naming_only(call, each) for each in reversed(ids)]


def _in_the_latest_entry(call: Call, clause: Clause, descriptions: tuple[Blow, ...]) -> list[str]:
    entry = latest_entry(call)
    _require_no_phone_s_call(call, entry)
    hits = [record for record in records_of(call, entry) if isinstance(record, Hit)]
    hits += _corrected_by(call, entry)
    hits = [hit for hit in hits if all(fits(Blow(hit.grade, hit.location), each) for each in descriptions)]
    if clause.has("from"):
        hits = [hit for hit in hits if hit.who == character(call, clause.people("from")).id]
    if not hits:
        raise Refusal(f"The latest entry, e{entry}, holds no such hit. Say whose wound is meant.")
    return [hit.id for hit in hits]


def _require_no_phone_s_call(call: Call, entry: int) -> None:
    """One can arrive unseen, between a call that is typed and its correction. In the tray it can be agreed to."""
    line = call.history.entry(entry)
    if line and line.phone and not call.author and call.request.made is None:
        raise Refusal(f"The latest entry is {line.phone}'s call, by phone, so you may mean an earlier one.")


def _corrected_by(call: Call, entry: int) -> list[Hit]:
    """After `make that a double`, `that` is still the same hit, and not another report that was counted afresh."""
    line = call.history.entry(entry)
    if not line or line.command not in _KEEP_THE_HIT:
        return []
    hits = []
    for _, key, before, after in changes_of(call, entry):
        standing = call.campaign.facts.get(key)
        if isinstance(standing, Hit) and _as_told(before) != _as_told(after):
            hits.append(standing)
    return hits


def _as_told(record: object) -> tuple[str, int | None, str, int] | None:
    if not isinstance(record, Hit):
        return None
    return record.who, record.grade, record.told_location or record.location, record.at


def _naming_only(call: Call, hit: str) -> str:
    """`e41` would name all of its entry."""
    entry, part = entered(hit)
    if len(records_of(call, entry)) == 1:
        return hit
    return f"e{entry}.{part}"
