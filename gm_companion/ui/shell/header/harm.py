"""Telling bad news from good, by what a command did to people."""

from gm_companion.campaign.records import Person
from gm_companion.rules.lace import facts
from gm_companion.rules.lace.sheet import Sheet
from gm_companion.session.outcome import Outcome

_HARMS = (facts.Hit, facts.Dead, facts.Afflict)


def is_bad_news(outcome: Outcome) -> bool:
    """Somebody has been wounded, felled, afflicted or ruled dead."""
    for change in outcome.changes:
        if change.before is None and isinstance(change.after, _HARMS):
            return True
        if isinstance(change.before, Person) and isinstance(change.after, Person):
            before = change.before.sheet
            after = change.after.sheet
            if isinstance(before, Sheet) or isinstance(after, Sheet):
                continue
            if len(after.wounds) > len(before.wounds) or (after.out and not before.out):
                return True
    return False
