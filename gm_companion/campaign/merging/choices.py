"""The changes that settle a clash one way or another. Keeping the app's version needs none."""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec.structs import replace

from gm_companion.campaign.merge import Versions, carried, numbered_name
from gm_companion.campaign.merging.namesakes import likeness
from gm_companion.campaign.records import TABLES, Anyone, Change, Person, Record, address, character_id
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables.clashes import Clash, Stored
from gm_companion.rules.refusal import Refusal


def parts_of(clash: Clash) -> list[Versions]:
    """The record that it is about, and then those that go along."""
    first = Stored(clash.table, clash.record, clash.app, clash.file)
    try:
        return [_read(each) for each in (first, *clash.along)]
    except (KeyError, ValueError):
        raise Refusal(f"The versions of {clash.record} have been altered in the file, and can't be read.") from None


def _read(stored: Stored) -> Versions:
    if stored.table == "campaign" and not stored.file:
        raise ValueError("A campaign has to have a title.")
    return Versions(stored.table, stored.record, _record(stored, stored.app), _record(stored, stored.file))


def _record(stored: Stored, data: dict[str, Any] | None) -> Record | None:
    kind = TABLES[stored.table].type
    if data is None:
        return None
    record: Record = msgspec.convert(data, kind)
    if address(record) != (stored.table, stored.record):
        raise ValueError("It is some other record.")
    return record


def taking_the_file(campaign: Campaign, clash: Clash) -> list[Change]:
    """Only the keys that differ go over to the file's, so that what was done since stands."""
    changes = []
    for table, record_id, app, file in parts_of(clash):
        current = campaign.tables[table].get(record_id)
        changes.append(Change(table, record_id, current, carried(app, file, current)))
    return changes


def taking_both(clash: Clash, new_id: Callable[[], str]) -> list[Record]:
    """The file's records that are to count besides the app's."""
    first, *along = parts_of(clash)
    if clash.kind == "repeated":
        return [replace(part.file, id=new_id()) for part in (first, *along) if part.file]
    # One character, with all that happened to them on either side, and what both recorded only once.
    ours = [likeness(part.app) for part in along if part.app and part.table != "facts"]
    records = []
    for record in (part.file for part in along if part.file):
        if likeness(record) in ours:
            ours.remove(likeness(record))
        else:
            records.append(record)
    return records


def taking_apart(campaign: Campaign, clash: Clash) -> tuple[Anyone, list[Record]]:
    """The file's character as a second person, with the records that were theirs."""
    first, *along = parts_of(clash)
    if not isinstance(first.file, Person):
        raise Refusal(f"{clash.record} is no character.")
    number = max((person.number for person in campaign.everyone), default=0) + 1
    second = replace(first.file, id=character_id(first.file.name, campaign.people), number=number)
    records = []
    for record in (part.file for part in along if part.file):
        keys = [key for key in ("who", "payer", "payee") if getattr(record, key, None) == first.id]
        records.append(replace(record, **dict.fromkeys(keys, second.id)))
    return replace(second, name=numbered_name(second)), records
