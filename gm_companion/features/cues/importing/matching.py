"""What a spreadsheet's rows would make of the campaign's cues: which are new, and which it has already."""

from typing import NamedTuple

from msgspec.structs import replace

from gm_companion.campaign.queries.cues import cues_of, firings
from gm_companion.campaign.queries.schedule import last_ended
from gm_companion.campaign.tables.cues import Cue
from gm_companion.features.cues import changes
from gm_companion.features.cues.importing.reading import CueRow, RunningOrder, with_note
from gm_companion.language.call import Call
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import did_you_mean, nearest, plain

_PARTS = {
    "time": ("watch", "follows", "seconds"),
    "place": ("place",),
    "crew": ("crew",),
    "notes": ("notes",),
    "links": ("links",),
    "command": ("command",),
    "warning": ("warning",),
}


class Imported(NamedTuple):
    """One row's cue, before and after."""

    where: str
    before: Cue | None
    cue: Cue
    again: bool  # It was fired at an event that is over, and is now to come again.

    @property
    def effect(self) -> str:
        if not self.before:
            return "new"
        parts = [part for part, keys in _PARTS.items() if any(self._differs(key) for key in keys)]
        effects = []
        if parts:
            effects.append(f"new {', '.join(parts)}")
        if self.again:
            effects.append("to come again")
        return "; ".join(effects) or "unchanged"

    def _differs(self, key: str) -> bool:
        return bool(getattr(self.before, key) != getattr(self.cue, key))


class Import:
    """Puts the rows in a call, and collects what is wrong with them. The call is of no use if anything is."""

    def __init__(self, call: Call, order: RunningOrder) -> None:
        self._call = call
        self.faults = list(order.faults)
        self.remarks = list(order.remarks)
        self.cues: list[Imported] = []
        self._by_name = {plain(cue.name): cue for cue in cues_of(call.campaign).values()}
        self._match(order.rows)
        for row in order.rows:
            try:
                self.cues.append(self._imported(row))
            except Refusal as refusal:
                self.faults.append(f"{row.where}: {refusal.message}")
        call.put(*(each.cue for each in self.cues))
        call.drop(*changes.firings_of(call.campaign, [each.cue for each in self.cues if each.again]))
        changes.require_room(len(cues_of(call.campaign)))
        self._find_a_circle()

    def _match(self, rows: list[CueRow]) -> None:
        """By name; or by the name that a cue had before it was renamed here."""
        in_the_file = {plain(row.name) for row in rows}
        for name, cue in list(self._by_name.items()):
            if cue.imported_as and name not in in_the_file:
                self._by_name.setdefault(plain(cue.imported_as), cue)
        for row in rows:
            if plain(row.name) not in self._by_name:
                self._by_name[plain(row.name)] = Cue(self._call.new_id(), row.name)

    def _imported(self, row: CueRow) -> Imported:
        campaign = self._call.campaign
        cue = self._by_name[plain(row.name)]
        before = cues_of(campaign).get(cue.id)
        leader = self._by_name.get(plain(row.after))
        if row.after and not leader:
            row = self._set_off_by_something_else(row)
        if leader:
            cue = changes.timed(cue, None, leader.id, row.seconds)
            if row.watch:
                self.remarks.append(f"{row.where} follows {leader.name}, so its time on the watch isn't used.")
        elif row.watch and row.watch != (cue.watch and replace(cue.watch, repeated=False)):
            cue = changes.timed(cue, row.watch, None, 0)
        firing = firings(campaign).get(cue.id)
        event = last_ended(campaign)
        again = bool(firing and event and firing.at <= (event.until or 0))
        if again:
            cue = replace(cue, delay=0)
        return Imported(row.where, before, changes.detailed(campaign, cue, row.details), again)

    def _set_off_by_something_else(self, row: CueRow) -> CueRow:
        """`When the chest is opened` is for the referee to judge. A slip in a cue's name is a fault."""
        names = [cue.name for cue in self._by_name.values()]
        if row.seconds or nearest(row.after[:200], names, 0.75):
            raise Refusal(f"There is no cue “{row.after[:60]}” to follow.{did_you_mean(row.after[:200], names)}")
        self.remarks.append(f"{row.where}: “{row.after[:40]}” is no cue, so it is kept as a note.")
        return with_note(row, f"After: {row.after}")

    def _find_a_circle(self) -> None:
        for each in self.cues:
            try:
                changes.require_no_circle(self._call.campaign, each.cue)
            except Refusal as refusal:
                self.faults.append(f"{each.where}: {refusal.message}")
                return
