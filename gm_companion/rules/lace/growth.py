"""Sheets that change in the course of a story: buying Strength doesn't regrow an arm, nor does correcting it later."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from gm_companion.rules.lace.condition import Condition
from gm_companion.rules.lace.facts import Fact, Improve, Revise
from gm_companion.rules.lace.figures import with_figures
from gm_companion.rules.lace.sheet import STATS, Sheet

SheetChange = Improve | Revise


def sheets_in_turn(latest: Sheet, changes: Sequence[SheetChange]) -> list[Sheet]:
    """The sheet as it was before each of these changes, which are oldest first; and then as it is."""
    sheets = [latest]
    for change in reversed(changes):
        sheets.append(_before(change, sheets[-1]))
    return sheets[::-1]


def _before(change: SheetChange, sheet: Sheet) -> Sheet:
    if isinstance(change, Revise):
        return with_figures(sheet, change.had)
    lowered: dict[str, Any] = {change.stat: sheet.stat(change.stat) - 1}
    return replace(sheet, **lowered)


def gains_taken_back(old: Sheet, new: Sheet, changes: Sequence[Fact]) -> list[Improve]:
    """Lowering a stat takes back its latest gains first. Otherwise wounds would be regraded by a figure lower than
    any that the character had. Another race is another starting point, and takes back nothing."""
    if old.race != new.race:
        return []
    gains = [change for change in changes if isinstance(change, Improve)]
    taken = []
    for stat in STATS:
        fall = max(0, old.stat(stat) - new.stat(stat))
        latest_first = [gain for gain in reversed(gains) if gain.stat == stat]
        taken += latest_first[:fall]
    return taken


def with_next_sheet(who: Condition) -> Condition:
    """A pool moves with its maximum. That kills nobody, and the dying gain nothing by it."""
    old = who.sheet
    new = who.later_sheets[0]
    hp = who.hp
    if hp > 0:
        hp = max(1, hp + new.max_hp - old.max_hp)
    who = replace(who, sheet=new, later_sheets=who.later_sheets[1:], hp=hp)
    who = who.gaining("fatigue", new.max_fatigue - old.max_fatigue)
    return who.gaining("drive", new.max_drive - old.max_drive)
