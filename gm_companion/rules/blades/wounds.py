"""The wound track, and what stops damage."""

from msgspec.structs import replace

from gm_companion.rules.blades import tables
from gm_companion.rules.blades.sheet import ARMOURS, LEVELS, WOUND_LEVELS, Sheet, WoundLevel
from gm_companion.rules.house import HouseRules
from gm_companion.rules.modifiers import Term
from gm_companion.rules.refusal import Refusal

_ORDER = list(WOUND_LEVELS)


def penalty(sheet: Sheet, rules: HouseRules) -> Term:
    """What their wounds take off every roll."""
    levels = (WOUND_LEVELS[wound] for wound in sheet.wounds)
    hurts = [Term(level.name, level.penalty) for level in levels if level.penalty]
    if not hurts:
        return Term("unhurt", 0)
    if rules.wound_penalty == "all" and len(hurts) > 1:
        return Term("wounds", sum(hurt.points for hurt in hurts))
    return min(hurts, key=lambda hurt: hurt.points)


def armour_stops(sheet: Sheet) -> int:
    stops = ARMOURS[sheet.armour].stops
    if sheet.helmet:
        stops += tables.EXTRAS_STOP
    return stops


def protection(sheet: Sheet, rules: HouseRules) -> int:
    """The damage that is stopped in each strike. Against a shot or an ambush, only armour helps."""
    return armour_stops(sheet) + _offhand_stops(sheet, rules)


def _offhand_stops(sheet: Sheet, rules: HouseRules) -> int:
    if not (sheet.offhand and sheet.offhand_skill):
        return 0
    is_expert = LEVELS[sheet.offhand_skill] >= tables.LADDER[rules.offhand_expert.title()]
    stops = tables.EXPERT_OFF_HAND_STOPS if is_expert else tables.OFF_HAND_STOPS
    if sheet.offhand_improvised:
        stops -= 1
    return stops


def _has_room(sheet: Sheet, level: WoundLevel, rules: HouseRules) -> bool:
    return sheet.wounds.count(level) < rules.boxes[_ORDER.index(level)]


def free_box(sheet: Sheet, least: WoundLevel, rules: HouseRules) -> WoundLevel | None:
    """The box that a wound ticks: one whose level is full takes the next free level up."""
    for level in _ORDER[_ORDER.index(least) :]:
        if _has_room(sheet, level, rules):
            return level
    return None


def wound_from(sheet: Sheet, damage: int, rules: HouseRules) -> WoundLevel | None:
    reached = [level for level, row in WOUND_LEVELS.items() if damage >= row.least_damage]
    if not reached:
        return None
    return free_box(sheet, reached[-1], rules)


def wounded(sheet: Sheet, level: WoundLevel | None) -> Sheet:
    if level:
        return replace(sheet, wounds=(*sheet.wounds, level))
    return sheet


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


def ticked(name: str, sheet: Sheet, level: WoundLevel, rules: HouseRules) -> tuple[Sheet, str]:
    """A wound from no attack, such as a fall."""
    box = free_box(sheet, level, rules)
    if not box:
        raise Refusal(f"{name} has no free box at {WOUND_LEVELS[level].name} or above.")
    return wounded(sheet, box), f"{name} is wounded: {WOUND_LEVELS[box].name}."


def tired(name: str, sheet: Sheet) -> tuple[Sheet, str]:
    """Endurance drops a level. One below Terrible, they collapse."""
    if sheet.collapsed:
        raise Refusal(f"{name} has collapsed already.")
    sheet = replace(sheet, exhaustion=sheet.exhaustion + 1)
    if sheet.collapsed:
        return sheet, f"{name} collapses, exhausted."
    ladder = list(LEVELS)
    left = ladder[ladder.index(sheet.endurance) - sheet.exhaustion]
    return sheet, f"{name} tires, to {left.title()} Endurance."


def damage_words(damage: int, level: WoundLevel | None) -> str:
    """`4 damage, Hurt`."""
    if damage <= 0:
        return "no damage"
    if not level:
        return f"{damage} damage"
    return f"{damage} damage, {WOUND_LEVELS[level].name}"
