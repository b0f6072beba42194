"""Taking back one call, whatever has been entered since. It is an entry of its own, which can be undone."""

from gm_companion.campaign.history import Line
from gm_companion.campaign.merge import rebased
from gm_companion.campaign.records import Change, Record
from gm_companion.features.clock.scenes.views import halts_changed
from gm_companion.language.call import Call
from gm_companion.rules.refusal import Refusal


def take_back(call: Call, line: Line) -> str:
    """What it added goes, as if struck out, and what it altered is as it was."""
    reversal = [change.reversed() for change in reversed(line.changes())]
    call.require_unsealed(reversal)
    reversal = [change for change in reversal if change.table != "doubts"]  # They follow from the facts.
    restoring, clashing = rebased(call.campaign, [change for change in reversal if change.after])
    if any(change.table != "characters" for change in clashing):
        raise Refusal(f"What e{line.entry} changed has been changed again since, so only the GM can correct it.")
    call.apply([change for change in restoring if change not in clashing])  # A later word on where they lie stands.
    call.drop(*_still_there(call, [change for change in reversal if not change.after]))
    if not call.changes:
        raise Refusal(f"Nothing of e{line.entry} still stands, so there is nothing to take back.")
    call.remarks += halts_changed(call.before, call.present)
    return f"Took back e{line.entry} ({line.summary})."


def _still_there(call: Call, changes: list[Change]) -> list[Record]:
    found = [call.campaign.tables[change.table].get(change.id) for change in changes]
    return [record for record in found if record]
