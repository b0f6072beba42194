"""What has become of the records that an entry made, whether or not they have been sealed."""

from functools import lru_cache
from typing import Any

from gm_companion.campaign.history import History, Line
from gm_companion.campaign.records import Change
from gm_companion.campaign.sealing import is_sealed
from gm_companion.campaign.state import Campaign
from gm_companion.rules.lace.facts import Hit
from gm_companion.rules.refusal import Refusal

LONG_LINE = 20_000
_SEALED_AWAY = ("facts", "clock")  # The tables that sealing takes records out of.


def as_it_stands(campaign: Campaign, history: History, made: Change) -> Any:
    """The record that an entry made; None if it has gone. Once it is sealed, the journal's corrections tell."""
    if found := campaign.tables[made.table].get(made.id):
        return found
    if not campaign.seal or made.table not in _SEALED_AWAY:
        return None
    latest = made.after
    for line, change in _corrections_by_id(history, len(history.corrections())).get(made.id, ()):
        if change.table == made.table and not history.is_undone(line):
            latest = change.after
    return latest if is_sealed(campaign, latest) else None


def down_that_took(history: History, made: Change) -> Hit | None:
    """For a hit that has gone: the bare `down` whose details it became, if it wasn't struck out."""
    corrections = _corrections_by_id(history, len(history.corrections())).get(made.id, ())
    removals = [line for line, change in corrections if change.after is None and not history.is_undone(line)]
    if not removals:
        return None
    for _, _, before, after in quick_changes(removals[-1]):
        if isinstance(before, Hit) and isinstance(after, Hit) and before.grade is None and after.grade:
            return before
    return None


@lru_cache(maxsize=1)
def _corrections_by_id(history: History, corrections: int) -> dict[str, list[tuple[Line, Change]]]:
    found: dict[str, list[tuple[Line, Change]]] = {}
    for line in history.corrections()[:corrections]:
        for change in quick_changes(line):
            found.setdefault(change.id, []).append((line, change))
    return found


def quick_changes(line: Line) -> list[Change]:
    """Nothing for a line that is damaged, or too long to decode for a row's sake."""
    try:
        return line.changes() if len(line.records) < LONG_LINE else []
    except Refusal:
        return []
