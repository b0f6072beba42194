"""Bringing sealed facts back from the journal lines that sealed them."""

from collections.abc import Callable

from msgspec import Raw

from gm_companion.campaign.history import History, packed
from gm_companion.campaign.merge import Address, differences
from gm_companion.campaign.records import Change
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.work import Progress, Work, for_each, pause
from gm_companion.rules.refusal import Refusal

SEALING_TABLES = ("seal", "baselines")
_REOPENING = "Reopening sealed history"


class Reopened:
    """A campaign with some of its sealings taken back. Nothing is saved."""

    def __init__(self, sealed: Campaign, history: History) -> None:
        self.sealed = sealed
        self.campaign = sealed
        self._history = history
        self._changes: dict[Address, Change] = {}
        self._records: Raw | None = None

    @property
    def records(self) -> Raw | None:
        """For the journal line that would make it so. None if nothing has been reopened."""
        if self._changes and self._records is None:
            self._records = packed(list(self._changes.values()))
        return self._records

    def packing(self) -> Work[None]:
        """Have `records` ready, so that saving is that much quicker."""
        yield from pause(self._changes, _REOPENING)
        if self.records:
            yield from pause(self._changes, _REOPENING)

    def further(self, must_go_on: Callable[[Campaign], bool]) -> Work[None]:
        """One sealing, and then more while it must. Nobody's condition is worked out on the way."""
        yield from self.once()
        while self.campaign.seal and must_go_on(self.campaign):
            yield from self.once()

    def once(self) -> Work[None]:
        """Take back the latest sealing that is left. Progress is in entries, of all that were sealed."""
        sealed_entries = self.sealed.horizon[1]
        progress = Progress(_REOPENING, max(0, sealed_entries - self.campaign.horizon[1]), sealed_entries)
        for _ in self._once():
            yield progress

    def _once(self) -> Work[None]:
        seal = self.campaign.seal
        line = self._history.line_at(seal.line) if seal else None
        sealing = (yield from line.reading_changes(_REOPENING)) if line else []
        if not any(change.table == "seal" and change.after == seal for change in sealing):
            raise Refusal(
                "That reaches back to sealed history, which only the campaign's own history folder can reopen."
            )
        changes = yield from for_each(sealing[::-1], self._take_back, _REOPENING)
        self.campaign = self.campaign.applied(changes)
        self._records = None

    def _take_back(self, change: Change) -> Change:
        """A baseline that many sealings rewrote is still only one change."""
        address = change.table, change.id
        first = self._changes.get(address)
        self._changes[address] = Change(*address, first.before if first else change.after, change.before)
        return self._changes[address]

    def follow(self, sealed: Campaign) -> bool:
        """Take in what has been entered since. It can't, and says so, if that sealed or reopened anything."""
        since = differences(self.sealed, sealed)
        if any(change.table in SEALING_TABLES for change in since):
            return False
        self.campaign = self.campaign.applied(since) if self._changes else sealed
        self.sealed = sealed
        return True
