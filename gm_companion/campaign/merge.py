"""Carrying recorded changes onto a campaign that has been changed in some other way since, key by key."""

from collections.abc import Iterable, Sequence
from itertools import chain, count
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from gm_companion.campaign.records import TABLES, Anyone, Change, Record
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables.clashes import Clash, ClashKind, Stored
from gm_companion.rules.text import plain

# The app's own notes, which are not worth a question.
BOOKKEEPING = frozenset({"alarms", "anchors", "baselines", "clashes", "duel", "roster_memory", "seal"})
MOST_REMARKS = 10

Address = tuple[str, str]  # A table, and an id in it.


class Versions(NamedTuple):
    """One record, if the app's changes prevail and if the file's do. None stands for no record."""

    table: str
    id: str
    app: Any
    file: Any


class Merge(NamedTuple):
    changes: list[Change]
    remarks: list[str]


def differences(old: Campaign, new: Campaign) -> list[Change]:
    """The changes that make `old` into `new`."""
    changes = []
    for table in TABLES:
        had = old.tables[table]
        has = new.tables[table]
        if had is has:
            continue
        for key, record in has.items():
            if had.get(key) != record:
                changes.append(Change(table, key, had.get(key), record))
        changes += [Change(table, key, record, None) for key, record in had.items() if key not in has]
    return changes


def rebased(campaign: Campaign, changes: Iterable[Change]) -> tuple[list[Change], list[Change]]:
    """The changes as they apply now, touching only the fields that they touched; and those that overrode an edit."""
    latest: dict[Address, Record | None] = {}
    applying = []
    clashing = []
    for table, record_id, before, after in changes:
        current = latest.get((table, record_id), campaign.tables[table].get(record_id))
        merged = carried(before, after, current)
        latest[table, record_id] = merged
        applying.append(Change(table, record_id, current, merged))
        if merged != carried(before, after, current, yielding=True):
            clashing.append(applying[-1])
    return applying, clashing


def carried(before: Any, after: Any, current: Any, *, yielding: bool = False) -> Any:
    """`current`, with the change from `before` to `after`. Where both changed one key, a `yielding` change loses."""
    if current in (before, after):
        return after
    if before == after:
        return current
    if isinstance(current, Struct) and type(before) is type(after) is type(current):
        fields = {
            name: carried(getattr(before, name), getattr(after, name), getattr(current, name), yielding=yielding)
            for name in current.__struct_fields__
        }
        return replace(current, **fields)
    was, now, edited = map(by_name, (before, after, current))
    if was is not None and now is not None and edited is not None:
        items = [carried(was.get(key), now.get(key), edited.get(key), yielding=yielding) for key in now | edited]
        return tuple(item for item in items if item is not None)
    return current if yielding else after


def by_name(items: Any) -> dict[str, Any] | None:
    """A list such as Abilities or Ties, whose items stand each for itself. None for any other value."""
    if not isinstance(items, tuple) or not all(isinstance(getattr(item, "name", None), str) for item in items):
        return None
    named = {plain(item.name): item for item in items}
    return named if len(named) == len(items) else None


def steps_by_record(changes: Iterable[Change]) -> dict[Address, list[Change]]:
    """Each record's changes in turn, but for those that were all undone again."""
    steps: dict[Address, list[Change]] = {}
    for change in changes:
        steps.setdefault((change.table, change.id), []).append(change)
    return {address: each for address, each in steps.items() if each[0].before != net(each).after}


def net(steps: Sequence[Change]) -> Change:
    """What one record's changes come to."""
    return steps[0]._replace(after=_after_all(steps, steps[0].before))


def _after_all(steps: Sequence[Change], record: Any, *, yielding: bool = False) -> Any:
    for step in steps:
        record = carried(step.before, step.after, record, yielding=yielding)
    return record


def versions_after(steps: Sequence[Change], current: Record | None) -> Versions:
    table, record_id, before, after = net(steps)
    app = _after_all(steps, current)
    # Steps that were made on different copies may differ among themselves, and then the latest simply stands.
    if table in BOOKKEEPING or app == carried(before, after, current, yielding=True):
        return Versions(table, record_id, app, app)
    return Versions(table, record_id, app, _after_all(steps, current, yielding=True))


def reconciled(campaign: Campaign, changes: Iterable[Change]) -> Merge:
    """What brings an edited file up to date with the journal's changes.

    Where both changed one key, the journal's version is put in force, and a clash is added that keeps both.
    """
    changes = list(changes)
    already_chosen = [_subject(old) for _, _, old, new in changes if isinstance(old, Clash) and new is None]
    records = []
    clashes = []
    for (table, record_id), steps in steps_by_record(changes).items():
        versions = versions_after(steps, campaign.tables[table].get(record_id))
        records.append(versions)
        if versions.app != versions.file:
            clash = clash_of([versions])
            if _subject(clash) not in already_chosen:
                clashes.append(clash)
    return in_force(campaign, records, clashes)


def _subject(clash: Clash) -> tuple[str, str, object]:
    return clash.table, clash.record, clash.file


def clash_of(parts: Sequence[Versions], kind: ClashKind = "changed") -> Clash:
    """About the first, with the others going along. It has no id yet."""
    first, *along = [Stored(table, key, _as_data(app), _as_data(file)) for table, key, app, file in parts]
    return Clash("", first.table, first.record, first.app, first.file, kind, tuple(along))


def _as_data(record: Record | None) -> dict[str, Any] | None:
    data: dict[str, Any] | None = msgspec.json.decode(msgspec.json.encode(record))
    return data


def in_force(campaign: Campaign, records: Iterable[Versions], clashes: Iterable[Clash]) -> Merge:
    """The changes that put the app's versions in force, and add these clashes."""
    changes = []
    for table, record_id, app, _ in records:
        current = campaign.tables[table].get(record_id)
        if app != current:
            changes.append(Change(table, record_id, current, app))
    merged = Campaign(campaign.tables).applied(changes)
    remarks = []
    for old, new in _told_apart(merged, {change.id for change in changes}):
        changes.append(Change("characters", old.id, old, new))
        remarks.append(
            f"Two characters had one name or number, so the file's {old.name} is now {new.name}, no. {new.number}."
        )
    changes += [_addition(merged, clash) for clash in clashes]
    return Merge(changes, remarks[:MOST_REMARKS])


def _addition(campaign: Campaign, clash: Clash) -> Change:
    """It takes the place of an earlier clash with the same version in the file."""
    known = campaign.tables["clashes"]
    stem = f"{clash.table}/{clash.record[:150]}"
    names = chain([stem], (f"{stem}~{number}" for number in count(2)))
    name = next(name for name in names if name not in known or known[name].file == clash.file)
    return Change("clashes", name, known.get(name), replace(clash, id=name))


def _told_apart(campaign: Campaign, changed_by_the_app: set[str]) -> list[tuple[Anyone, Anyone]]:
    """Those added in the file with the name or number of someone added in the app: as they were, and as they are."""
    taken = {character.number for character in campaign.everyone}
    free_numbers = (number for number in count(1) if number not in taken)
    names = set()
    numbers = set()
    altered = []
    for old in sorted(campaign.everyone, key=lambda character: character.id not in changed_by_the_app):
        new = old
        if old.number in numbers:
            new = replace(old, number=next(free_numbers))
        while plain(new.name) in names:
            new = replace(new, name=numbered_name(new))
        names.add(plain(new.name))
        numbers.add(new.number)
        if new != old:
            altered.append((old, new))
    return altered


def numbered_name(character: Anyone) -> str:
    """For the second of two with one name."""
    return f"{character.name[:180]} ({character.number})"
