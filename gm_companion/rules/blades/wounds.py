"""The wound track, and what stops damage."""

from msgspec.structs import replace

from gm_companion.rules.blades import tables
from gm_companion.rules.blades.sheet import ARMOURS, LEVELS, WOUND_LEVELS, Sheet, WoundLevel
from gm_companion.rules.house import HouseRules
from gm_companion.rules.modifiers import Term
from gm_companion.rules.refusal import Refusal

_ORDER = list(WOUND_LEVELS)


def penalty(sheet: Sheet, rules: HouseRules) -> Term:
    """It counts on every roll."""
    hurts = sorted((level.penalty, level.name) for wound in sheet.wounds if (level := WOUND_LEVELS[wound]).penalty)
    if rules.wound_penalty == "all" and len(hurts) > 1:
        return Term("wounds", sum(points for points, _ in hurts))
    return Term(hurts[0][1], hurts[0][0]) if hurts else Term("unhurt", 0)


def armour_stops(sheet: Sheet) -> int:
    return ARMOURS[sheet.armour].stops + tables.EXTRAS_STOP * sheet.helmet


def protection(sheet: Sheet, rules: HouseRules) -> int:
    """Against a strike. An off-hand weapon or shield needs its skill, and is no help against a shot or an ambush."""
    if not (sheet.offhand and sheet.offhand_skill):
        return armour_stops(sheet)
    expert = LEVELS[sheet.offhand_skill] >= tables.LADDER[rules.offhand_expert.title()]
    return (
        armour_stops(sheet)
        + (tables.EXPERT_OFF_HAND_STOPS if expert else tables.OFF_HAND_STOPS)
        - sheet.offhand_improvised
    )


def _has_room(sheet: Sheet, level: WoundLevel, rules: HouseRules) -> bool:
    return sheet.wounds.count(level) < rules.boxes[_ORDER.index(level)]


def free_box(sheet: Sheet, least: WoundLevel, rules: HouseRules) -> WoundLevel | None:
    """A wound whose level is full takes the next free level up."""
    return next((level for level in _ORDER[_ORDER.index(least) :] if _has_room(sheet, level, rules)), None)


def wound_from(sheet: Sheet, damage: int, rules: HouseRules) -> WoundLevel | None:
    reached = [level for level, row in WOUND_LEVELS.items() if damage >= row.least_damage]
    return free_box(sheet, reached[-1], rules) if reached else None


def wounded(sheet: Sheet, level: WoundLevel | None) -> Sheet:
    return replace(sheet, wounds=(*sheet.wounds, level)) if level else sheet


def without(sheet: Sheet, index: int) -> Sheet:
    return replace(sheet, wounds=sheet.wounds[:index] + sheet.wounds[index + 1 :])


def lightened(name: str, sheet: Sheet, index: int, rules: HouseRules) -> Sheet:
    """One level lighter, if a box is free there. A Scratch vanishes."""
    step = _ORDER.index(sheet.wounds[index])
    if step == 0:
        return without(sheet, index)
    lighter = _ORDER[step - 1]
    if not _has_room(sheet, lighter, rules):
        raise Refusal(
            f"Shrugging needs a free box one level down, and {name} has no {WOUND_LEVELS[lighter].name} box free."
        )
    return replace(sheet, wounds=(*sheet.wounds[:index], lighter, *sheet.wounds[index + 1 :]))


def damage_words(damage: int, level: WoundLevel | None) -> str:
    """`4 damage, Hurt`."""
    return f"{damage} damage" + (f", {WOUND_LEVELS[level].name}" if level else "") if damage > 0 else "no damage"
