"""Putting a changed Lace & Steel sheet in the campaign, under the rules for a build."""

from collections.abc import Iterable

from msgspec.structs import replace

from gm_companion.campaign.queries.catalogue import catalogue_of, grade_name
from gm_companion.campaign.records import Character
from gm_companion.language.call import Call
from gm_companion.rules.lace import advancement
from gm_companion.rules.lace.sheet import Sheet
from gm_companion.rules.text import listed


def with_sheet(call: Call, who: Character, sheet: Sheet, broken: Iterable[str]) -> Character:
    """The character with the new sheet, not yet put. Broken rules must be overruled, and are then noted on it."""
    rules = tuple(dict.fromkeys(broken))
    if rules:
        call.overrule(f"{who.name}: {' '.join(rules)}")
    call.reported.append(who.id)
    return replace(who, sheet=advancement.with_overruled(sheet, rules))


def corrected(call: Call, who: Character, sheet: Sheet, broken: Iterable[str] = ()) -> Character:
    """The same, for a change that may take a prerequisite from under something else on the sheet."""
    undermined = advancement.unsupported(who.sheet, sheet, catalogue_of(call.campaign))
    return with_sheet(call, who, sheet, [*broken, *undermined])


def say_what_breaks(call: Call, who: Character, before: Sheet) -> None:
    """Remark on the rules broken by one of the GM's own corrections, which are never refused."""
    broken = advancement.unsupported(before, who.sheet, catalogue_of(call.campaign))
    already = advancement.overtraded(before)
    broken += [rule for rule in advancement.overtraded(who.sheet) if rule not in already]
    if broken:
        call.remarks.append(f"{who.name} now breaks the rules for a build: {' '.join(broken)}")


def side_effects(before: Sheet, after: Sheet, apart_from: str = "") -> str:
    """What else a change has moved, as the end of a message. `apart_from` is an Ability that it names already."""
    moved = []
    if before.max_hp != after.max_hp:
        moved.append(f"HP {after.max_hp}")
    if before.serious_from != after.serious_from:
        moved.append(f"Wound Level {after.serious_from}")
    for ability in after.abilities:
        old = before.ability(ability.name)
        if old and old.seconds != ability.seconds and not ability.is_called(apart_from):
            moved.append(f"{ability.name} takes {grade_name(ability.seconds)}")
    return f" Now {listed(moved)}." if moved else ""
