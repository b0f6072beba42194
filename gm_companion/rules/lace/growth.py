"""Stats that rise in the course of a story: buying Strength doesn't regrow an arm."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from gm_companion.rules.lace.condition import Condition
from gm_companion.rules.lace.facts import AnyFact, Improve
from gm_companion.rules.lace.sheet import STATS, Sheet


def before_improving(sheet: Sheet, theirs: Iterable[AnyFact]) -> Sheet:
    gains = Counter(fact.stat for fact in theirs if isinstance(fact, Improve))
    earlier: dict[str, Any] = {stat: sheet.stat(stat) - gain for stat, gain in gains.items()}
    return replace(sheet, **earlier) if earlier else sheet


def gains_taken_back(old: Sheet, new: Sheet, theirs: Iterable[AnyFact]) -> list[Improve]:
    """Lowering a stat takes back its latest gains first. Otherwise old wounds would be regraded by a figure lower than
    any that the character had. Another race is another starting point, and takes back nothing."""
    gains = sorted((fact for fact in theirs if isinstance(fact, Improve)), key=lambda fact: -fact.at)
    if not gains or old.race != new.race:
        return []
    fall = {stat: max(0, old.stat(stat) - new.stat(stat)) for stat in STATS}
    return [gain for stat in STATS for gain in [each for each in gains if each.stat == stat][: fall[stat]]]


def improved(who: Condition, stat: str) -> Condition:
    """A pool grows with its maximum, but the dying gain nothing by it."""
    old = who.sheet
    raised: dict[str, Any] = {stat: old.stat(stat) + 1}
    new = replace(old, **raised)
    who = replace(who, sheet=new, hp=who.hp + (new.max_hp - old.max_hp if who.hp > 0 else 0))
    return who.gaining("fatigue", new.max_fatigue - old.max_fatigue).gaining("drive", new.max_drive - old.max_drive)
