"""The merge of two copies that both went on from one base: ours, which the app had, and theirs, which is the file's.

Nothing that both did counts twice. Wherever both changed one thing there is a clash, with ours in force, and with all
the records that would be wrong under the other choice going along.
"""

from collections.abc import Container, Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from gm_companion.campaign.merge import (
    Address,
    Merge,
    Versions,
    by_name,
    clash_of,
    differences,
    in_force,
    net,
    steps_by_record,
    versions_after,
)
from gm_companion.campaign.merging.namesakes import (
    CAN_BE_REPEATED,
    CAN_HAVE_NAMESAKES,
    are_namesakes,
    likeness,
    repeat_among,
    with_ids,
)
from gm_companion.campaign.records import Anyone, Change, Record, entered
from gm_companion.campaign.sealing import is_sealed
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables.clashes import Clash, ClashKind
from gm_companion.campaign.tables.experience import Bought
from gm_companion.rules.lace.facts import Depart, Hit, Recover
from gm_companion.rules.lace.sheet import Sheet, parse_stat
from gm_companion.rules.text import plain

_ABOUT_SOMEONE = ("facts", "xp", "payments")
_MADE_BY_AN_ENTRY = (*_ABOUT_SOMEONE, "clock")


def our_side(base: Campaign, changes: Iterable[Change]) -> Campaign:
    """What our changes made of the base."""
    return Campaign(base.tables).applied([net(steps) for steps in steps_by_record(changes).values()])


def joined(base: Campaign, changes: Sequence[Change], theirs: Campaign, added_here: Container[str]) -> Merge:
    """What brings our `changes` into `theirs`. `added_here`: characters whom the other copy can't have had from us."""
    joining = _Joining(base, _with_namesakes_as_one(base, changes, theirs), theirs)
    joining.find_events_ended_twice()
    joining.find_characters_added_twice(added_here)
    joining.find_removals_in_doubt()
    joining.find_duels_fought_twice()
    joining.find_records_changed_twice()
    joining.find_repeats()
    joining.follow_restarted_events()
    return in_force(theirs, joining.records.values(), joining.clashes)


def _only_in(side: Campaign, table: str, *others: Campaign) -> list[Any]:
    records = side.tables[table]
    only = set(records).difference(*(other.tables[table] for other in others))
    return [record for key, record in records.items() if key in only]


def _with_namesakes_as_one(base: Campaign, changes: Sequence[Change], theirs: Campaign) -> list[Change]:
    """Ours takes the id of theirs, so that the two are merged as any record is."""
    ours = our_side(base, changes)
    new_ids: dict[str, str] = {}
    for table in CAN_HAVE_NAMESAKES:
        unmatched = _only_in(theirs, table, base, ours)
        for record in _only_in(ours, table, base, theirs):
            namesake = next((each for each in unmatched if are_namesakes(table, record, each)), None)
            if namesake:
                unmatched.remove(namesake)
                new_ids[record.id] = namesake.id
    return [_renamed(change, new_ids) for change in changes]


def _renamed(change: Change, new_ids: dict[str, str]) -> Change:
    table, record_id, before, after = change
    if table == "characters":
        return change
    if table == "events" and record_id in new_ids and before is None and after is not None:
        # As if both had begun from a blank one, so that an ending on either side stands.
        before = replace(after, at=0, name="", until=None, ended_by=None, unhealed=())
    return Change(table, new_ids.get(record_id, record_id), with_ids(before, new_ids), with_ids(after, new_ids))


class _Joining:
    """Every record that the merge changes, and the clashes found so far. No record is in two of those."""

    def __init__(self, base: Campaign, changes: Sequence[Change], theirs: Campaign) -> None:
        self._base = base
        self._ours = our_side(base, changes)
        self._theirs = theirs
        self.records: dict[Address, Versions] = {
            (table, key): versions_after(steps, theirs.tables[table].get(key))
            for (table, key), steps in steps_by_record(changes).items()
        }
        self.clashes: list[Clash] = []
        self._in_a_clash: set[Address] = set()
        self._new = [part for table in _MADE_BY_AN_ENTRY for part in self._new_in(table)]
        self._new_about = _by_character(self._new)

    def _new_in(self, table: str) -> list[Versions]:
        """The records that only one side has made, as they stand if only that side's are to count."""
        ours = _only_in(self._ours, table, self._base, self._theirs)
        theirs = _only_in(self._theirs, table, self._base, self._ours)
        parts = [Versions(table, record.id, record, None) for record in ours]
        return parts + [Versions(table, record.id, None, record) for record in theirs]

    def _is_free(self, part: Versions) -> bool:
        return (part.table, part.id) not in self._in_a_clash

    def _add_clash(self, parts: Iterable[Versions], kind: ClashKind = "changed") -> None:
        free = {(part.table, part.id): part for part in parts if self._is_free(part)}
        self.records |= free
        self._in_a_clash |= free.keys()
        self.clashes.append(clash_of(list(free.values()), kind))

    def _undecided(self) -> list[Versions]:
        return [part for part in self.records.values() if part.app != part.file and self._is_free(part)]

    def _made_by(self, entry_ids: Iterable[str]) -> list[Versions]:
        entries = {entered(each)[0] for each in entry_ids}
        return [part for part in self._new if entered(part.id)[0] in entries]

    def find_events_ended_twice(self) -> None:
        for part in self._undecided():
            if part.table == "events" and part.app and part.file:
                endings = {part.app.ended_by, part.file.ended_by} - {None}
                if len(endings) == 2:
                    first_end = min(part.app.until, part.file.until)
                    along = [each for each in self._made_by(endings) if not self._heals_a_hit_since(each, first_end)]
                    self._add_clash([part, *along])

    def _heals_a_hit_since(self, part: Versions, instant: int) -> bool:
        """The side that ended later played on meanwhile. Its recovery for those wounds stands under either ending."""
        recovery = part.app or part.file
        if not isinstance(recovery, Recover):
            return False
        side = self._ours if part.app else self._theirs
        facts = side.facts_of[recovery.who]
        return any(isinstance(fact, Hit) and instant < fact.at <= recovery.at for fact in facts)

    def find_characters_added_twice(self, added_here: Container[str]) -> None:
        for ours in _only_in(self._ours, "characters", self._base):
            theirs = self._theirs.people.get(ours.id)
            if theirs and ours.id in added_here:
                both = Versions("characters", ours.id, replace(ours, number=theirs.number), theirs)
                self._add_clash([both, *self._new_about.get(ours.id, ())], "added")

    def find_removals_in_doubt(self) -> None:
        """One side removed someone with whom the other played on."""
        for who in self._base.everyone:
            ours = self._ours.people.get(who.id)
            theirs = self._theirs.people.get(who.id)
            if _is_gone(ours) == _is_gone(theirs):
                continue
            new = self._new_about.get(who.id, [])
            if _is_gone(theirs):
                has_played_on = ours != who or any(part.app for part in new)
            else:
                has_played_on = theirs != who or any(part.file for part in new)
            if has_played_on:
                self._add_clash([Versions("characters", who.id, ours, theirs), *self._going_with_removal(who)])

    def _going_with_removal(self, who: Anyone) -> list[Versions]:
        """What was done with them since, and the past that a removal took away with them."""
        is_gone_here = _is_gone(self._ours.people.get(who.id))
        parts = []
        for part in self._new_about.get(who.id, ()):
            is_the_removers = bool(part.app) == is_gone_here
            if not is_the_removers or isinstance(part.app or part.file, Depart):
                parts.append(part)
        if who.id in self._ours.people and who.id in self._theirs.people:
            return parts
        for table, key, theirs, ours in differences(self._theirs, self._ours):
            old = self._base.tables[table].get(key)
            if table in _ABOUT_SOMEONE and who.id in _characters_in(old) and not is_sealed(self._theirs, old):
                parts.append(Versions(table, key, ours, theirs))
        return parts

    def find_duels_fought_twice(self) -> None:
        """A tabletop duel's wounds are on its fighters' sheets, and two courses of it can't be blended."""
        for part in self._undecided():
            if part.table == "duels":
                duels = [side.tables["duels"].get(part.id) for side in (self._ours, self._theirs)]
                fighters = {who for duel in duels if duel for side in duel.fighters for who in side}
                sheets = filter(None, map(self._each_sides_sheet, sorted(fighters)))
                self._add_clash([Versions("duels", part.id, *duels), *sheets])

    def _each_sides_sheet(self, who: str) -> Versions | None:
        ours = self._ours.people.get(who)
        theirs = self._theirs.people.get(who)
        if not ours or not theirs or ours.sheet == theirs.sheet:
            return None
        merged = self.records.get(("characters", who), Versions("characters", who, theirs, theirs))
        return merged._replace(app=replace(merged.app, sheet=ours.sheet), file=replace(merged.file, sheet=theirs.sheet))

    def follow_restarted_events(self) -> None:
        """One side took an event's start back and began it again. Those who checked in on the other are at that."""
        merged = Campaign(self._theirs.tables).applied(
            [Change(table, key, None, app) for table, key, app, _ in self.records.values()]
        )
        events = merged.tables["events"]
        new_ids = {}
        for old in _only_in(self._base, "events", merged):
            for event in events.values():
                if are_namesakes("events", old, event):
                    new_ids[old.id] = event.id
        for record in merged.tables["attendance"].values():
            if record.event in new_ids:
                moved = replace(record, event=new_ids[record.event])
                self.records["attendance", record.id] = Versions("attendance", record.id, moved, moved)

    def find_records_changed_twice(self) -> None:
        for part in self._undecided():
            along = self._purchases_in_doubt(part) if part.table == "characters" else []
            self._add_clash([part, *along])

    def _purchases_in_doubt(self, person: Versions) -> list[Versions]:
        """Those of whatever the two versions of a sheet differ in."""
        sheets = [getattr(each, "sheet", None) for each in (person.app, person.file)]
        ours, theirs = sheets
        if not (isinstance(ours, Sheet) and isinstance(theirs, Sheet)):
            return []
        about = self._new_about.get(person.id, [])
        purchases = []
        for part in about:
            bought = getattr(part.app or part.file, "bought", None)
            if bought and _what_it_has_of(ours, bought) != _what_it_has_of(theirs, bought):
                purchases.append(part.id)
        return [part for part in self._made_by(purchases) if part in about]

    def find_repeats(self) -> None:
        """One clash for each pair of entries that recorded the same things. Ours takes the id of theirs."""
        new_ids: dict[str, str] = {}
        by_entries: dict[tuple[int, int], list[Versions]] = {}
        for table in CAN_BE_REPEATED:
            for ours, theirs in self._repeats_in(table):
                del self.records[table, ours.id]
                new_ids[ours.id] = theirs.id
                entries = entered(ours.id)[0], entered(theirs.id)[0]
                both = Versions(table, theirs.id, replace(ours, id=theirs.id), theirs)
                by_entries.setdefault(entries, []).append(both)
        for address, part in self.records.items():
            if part.table == "facts":
                self.records[address] = part._replace(app=with_ids(part.app, new_ids))
            elif part.table == "doubts" and part.app:
                doubt = part.app.with_ids(new_ids)
                self.records[address] = part._replace(app=doubt, file=part.file and part.file.with_ids(new_ids))
        for parts in by_entries.values():
            is_a_purchase = any(getattr(part.app, "bought", None) for part in parts)  # It can't have been made twice.
            kind: ClashKind = "changed" if is_a_purchase else "repeated"
            self._add_clash(parts, kind)

    def _repeats_in(self, table: str) -> list[tuple[Any, Any]]:
        new = [part for part in self._new_in(table) if self._is_free(part)]
        unmatched: dict[Record, list[Record]] = {}
        for part in new:
            if part.file:
                unmatched.setdefault(likeness(part.file), []).append(part.file)
        pairs = []
        for ours in (part.app for part in new if part.app):
            alike = unmatched.get(likeness(ours), [])
            if theirs := repeat_among(ours, alike):
                alike.remove(theirs)
                pairs.append((ours, theirs))
        return pairs


def _is_gone(person: Anyone | None) -> bool:
    return person is None or person.removed


def _characters_in(record: Record | None) -> set[str]:
    """Whom a fact, an XP line or a payment belongs to."""
    return {getattr(record, key, "") for key in ("who", "payer", "payee")} - {""}


def _by_character(parts: Iterable[Versions]) -> dict[str, list[Versions]]:
    index: dict[str, list[Versions]] = {}
    for part in parts:
        for who in _characters_in(part.app or part.file):
            index.setdefault(who, []).append(part)
    return index


def _what_it_has_of(sheet: Sheet, bought: Bought) -> object:
    if bought.kind == "stat":
        return sheet.stat(parse_stat(bought.name))
    items = sheet.skills if bought.kind == "skill" else sheet.abilities
    return (by_name(items) or {}).get(plain(bought.name))
