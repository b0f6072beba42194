"""Carrying a recorded change onto a campaign that may have been edited by hand since."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.campaign.records import Change, Record
from gm_companion.campaign.state import Campaign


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


def _merged(before: Any, after: Any, current: Any) -> tuple[Any, bool]:
    if current in (before, after):
        return after, False
    if before == after:
        return current, False
    if isinstance(current, Struct) and type(before) is type(after) is type(current):
        fields = {
            name: _merged(getattr(before, name), getattr(after, name), getattr(current, name))
            for name in current.__struct_fields__
        }
        merged = replace(current, **{name: value for name, (value, _) in fields.items()})
        return merged, any(clash for _, clash in fields.values())
    return after, True
