"""Stats that rise in the course of a story: buying Strength doesn't regrow an arm."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from gm_companion.rules.lace.condition import Condition
from gm_companion.rules.lace.facts import AnyFact, Improve
from gm_companion.rules.lace.sheet import Sheet


def before_improving(sheet: Sheet, theirs: Iterable[AnyFact]) -> Sheet:
    gains = Counter(fact.stat for fact in theirs if isinstance(fact, Improve))
    earlier: dict[str, Any] = {stat: sheet.stat(stat) - gain for stat, gain in gains.items()}
    return replace(sheet, **earlier) if earlier else sheet


def improved(who: Condition, stat: str) -> Condition:
    """A pool grows with its maximum, but the dying gain nothing by it."""
    old = who.sheet
    raised: dict[str, Any] = {stat: old.stat(stat) + 1}
    new = replace(old, **raised)
    who = replace(who, sheet=new, hp=who.hp + (new.max_hp - old.max_hp if who.hp > 0 else 0))
    return who.gaining("fatigue", new.max_fatigue - old.max_fatigue).gaining("drive", new.max_drive - old.max_drive)
