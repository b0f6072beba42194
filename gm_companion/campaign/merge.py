"""Carrying a recorded change onto a campaign that may have been edited by hand since."""

from collections.abc import Iterable
from itertools import count
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from gm_companion.campaign.records import TABLES, Anyone, Change, Record, address
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables.clashes import Clash
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import plain

# The app's own notes, which are not worth a question.
BOOKKEEPING = frozenset({"alarms", "anchors", "clashes", "duel", "roster_memory", "seal"})


def rebased(campaign: Campaign, changes: Iterable[Change]) -> tuple[list[Change], list[Change]]:
    """The changes as they apply now, touching only the fields that they touched; and those that overrode an edit."""
    present: dict[tuple[str, str], Record | None] = {}
    applying, clashing = [], []
    for change in changes:
        current = present.get((change.table, change.id), campaign.tables[change.table].get(change.id))
        after, clash = _merged(change.before, change.after, current)
        present[change.table, change.id] = after
        applying.append(Change(change.table, change.id, current, after))
        if clash:
            clashing.append(applying[-1])
    return applying, clashing


def _merged(before: Any, after: Any, current: Any, *, edit_wins: bool = False) -> tuple[Any, bool]:
    if current in (before, after):
        return after, False
    if before == after:
        return current, False
    if isinstance(current, Struct) and type(before) is type(after) is type(current):
        fields = {
            name: _merged(getattr(before, name), getattr(after, name), getattr(current, name), edit_wins=edit_wins)
            for name in current.__struct_fields__
        }
        merged = replace(current, **{name: value for name, (value, _) in fields.items()})
        return merged, any(clash for _, clash in fields.values())
    was, now, edited = map(by_name, (before, after, current))
    if was is not None and now is not None and edited is not None:
        items = [_merged(was.get(key), now.get(key), edited.get(key), edit_wins=edit_wins) for key in now | edited]
        return tuple(item for item, _ in items if item is not None), any(clash for _, clash in items)
    return current if edit_wins else after, True


def by_name(items: Any) -> dict[str, Any] | None:
    """For a list such as Abilities or Ties, whose items stand each for itself."""
    if isinstance(items, tuple) and all(isinstance(getattr(item, "name", None), str) for item in items):
        named = {plain(item.name): item for item in items}
        return named if len(named) == len(items) else None
    return None


class Merge(NamedTuple):
    changes: list[Change]
    remarks: list[str]


def reconciled(campaign: Campaign, changes: Iterable[Change]) -> Merge:
    """What brings an edited file up to date with the journal's changes. Where both changed one key, the journal's
    version is put in force, and a clash is added that keeps both."""
    by_record: dict[tuple[str, str], list[Change]] = {}
    for change in changes:
        by_record.setdefault((change.table, change.id), []).append(change)
    merged, clashes = [], []
    ends = (steps[-1] for (table, _), steps in by_record.items() if table == "clashes")
    settled = [(old.table, old.record, old.file) for *_, old, new in ends if isinstance(old, Clash) and not new]
    for (table, record_id), steps in by_record.items():
        current = app = file = campaign.tables[table].get(record_id)
        if steps[0].before == steps[-1].after:  # Undone again.
            continue
        for step in steps:
            app = _merged(step.before, step.after, app)[0]
            file = _merged(step.before, step.after, file, edit_wins=True)[0]
        if app != current:
            merged.append(Change(table, record_id, current, app))
        if app != file and table not in BOOKKEEPING and (table, record_id, _as_data(file)) not in settled:
            clashes.append(Clash("", table, record_id, _as_data(app), _as_data(file)))
    after = Campaign(campaign.tables).applied(merged)
    twins = _told_apart(after, {change.id for change in merged})
    remarks = [
        f"Two characters had one name or number, so the file's {old.name} is now {new.name}, no. {new.number}."
        for old, new in twins[:10]
    ]
    merged += [Change("characters", old.id, old, new) for old, new in twins]
    return Merge([*merged, *_added(after, clashes)], remarks)


def _added(campaign: Campaign, clashes: Iterable[Clash]) -> list[Change]:
    known, changes = campaign.tables["clashes"], []
    for clash in clashes:
        names = (f"{clash.table}/{clash.record[:150]}{f'~{n}' if n > 1 else ''}" for n in count(1))
        name = next(name for name in names if name not in known or known[name].file == clash.file)
        changes.append(Change("clashes", name, known.get(name), replace(clash, id=name)))
    return changes


def _told_apart(campaign: Campaign, journalled: set[str]) -> list[tuple[Anyone, Anyone]]:
    """Someone added by hand may have the name or number of someone added in the app meanwhile."""
    names, numbers, changes = set(), set(), []
    taken = {character.number for character in campaign.everyone}
    free = (number for number in count(1) if number not in taken)
    for old in sorted(campaign.everyone, key=lambda character: character.id not in journalled):
        new = replace(old, number=next(free)) if old.number in numbers else old
        while plain(new.name) in names:
            new = replace(new, name=f"{new.name[:180]} ({new.number})")
        names.add(plain(new.name))
        numbers.add(new.number)
        if new != old:
            changes.append((old, new))
    return changes


def _as_data(record: Record | None) -> dict[str, Any] | None:
    data: dict[str, Any] | None = msgspec.json.decode(msgspec.json.encode(record))
    return data


def versions(clash: Clash) -> tuple[Any, Any]:
    """The app's and the file's."""
    try:
        kind = TABLES[clash.table].type
        app, file = (None if data is None else msgspec.convert(data, kind) for data in (clash.app, clash.file))
        in_place = all(address(each) == (clash.table, clash.record) for each in (app, file) if each)
        if in_place and (file or clash.table != "campaign"):
            return app, file
    except (KeyError, ValueError):
        pass
    raise Refusal(f"The versions of {clash.record} have been altered in the file, and can't be read.")


def taking_the_file(campaign: Campaign, clash: Clash) -> Change:
    """Only the keys that differ go over to the file's, so that what was done since stands."""
    app, file = versions(clash)
    current = campaign.tables[clash.table].get(clash.record)
    return Change(clash.table, clash.record, current, _merged(app, file, current)[0])


def differences(old: Campaign, new: Campaign) -> list[Change]:
    changes = []
    for table in TABLES:
        had, has = old.tables[table], new.tables[table]
        if had is not has:
            changes += [
                Change(table, key, had.get(key), record) for key, record in has.items() if had.get(key) != record
            ]
            changes += [Change(table, key, record, None) for key, record in had.items() if key not in has]
    return changes
