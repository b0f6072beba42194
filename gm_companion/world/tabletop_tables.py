"""The reference tables of Fudging Blades and Tarafore stunting, drawn from the rules' constants."""

from collections.abc import Callable
from itertools import zip_longest

from gm_companion.rules.blades import tables as blades
from gm_companion.rules.house import HouseRules
from gm_companion.rules.stunts import tables as stunts
from gm_companion.rules.text import counted
from gm_companion.world.entry import Table
from gm_companion.world.lace_tables import NOTHING, table

_OUT = "Out of the fight"


def _signed(number: int) -> str:
    return f"{number:+}" if number else "0"


def _margins() -> Table:
    rows = []
    for bonus in range(1, blades.WOUND_TRACK[-1].least_damage + blades.STRIKE_COST + 1):
        damage = bonus - blades.STRIKE_COST
        level = blades.wound_level(damage)
        if level:
            rows.append((_signed(bonus), str(damage), level.name))
        else:
            rows.append((_signed(bonus), NOTHING, NOTHING))
    return table("Striking", ("Stored bonus", "Damage", "Wound, without armour"), rows)


def _wounds(rules: HouseRules) -> Table:
    track = blades.WOUND_TRACK
    ends = (*(f"–{level.least_damage - 1}" for level in track[1:]), " or more")
    rows = []
    for level, end, boxes in zip(track, ends, rules.boxes, strict=True):
        penalty = _OUT if level.penalty is None else level.penalty
        rows.append((level.name, f"{level.least_damage}{end}", boxes, penalty))
    return table("The wound track", ("Wound", "Damage", "Boxes", "Penalty"), rows)


def _stances() -> Table:
    rows = ((stance.name, _signed(stance.roll), _signed(stance.exposure)) for stance in blades.STANCES)
    return table("Stances, if the GM allows", ("Stance", "Own roll", "Opponent's margin, on a loss or tie"), rows)


def _moves() -> Table:
    rows = (
        ("Special effect: disarm", blades.DISARM),
        ("Special effect: a fine called shot", blades.CALLED_SHOT),
        ("Fighting while prone", blades.PRONE),
        ("Getting up, Dexterity against Dexterity", blades.STANDING_UP),
    )
    return table("Penalties", ("Roll", "Modifier"), rows)


def _armour() -> Table:
    rows = (
        *blades.ARMOURS,
        ("Helmet, gloves and boots, if the GM allows", blades.EXTRAS_STOP, 0),
        ("Second weapon or shield", blades.OFF_HAND_STOPS, 0),
        ("Second weapon or shield, for an expert", blades.EXPERT_OFF_HAND_STOPS, 0),
    )
    return table("Protection", ("Gear", "Damage stopped", "Weapon skill"), rows)


def _reach() -> Table:
    rows = []
    for length in blades.LENGTHS:
        weapons = [weapon for weapon, its_length in blades.WEAPON_LENGTHS.items() if its_length == length]
        rows.append((length, ", ".join(weapons)))
    return table("Reach", ("Length", "Weapons"), rows)


def _ranges() -> Table:
    modifiers = {**blades.RANGES, "Aimed at a body part": blades.AIMED_SHOT}
    rows = [(shot, _signed(modifier)) for shot, modifier in modifiers.items()]
    return table("Shooting", ("Range or aim", "Modifier"), rows)


def _trait(scale: stunts.Scale, ranks: int) -> str:
    if ranks > 0:
        return f"{scale.value(ranks)} (stunt +{ranks * scale.rank})"
    return str(scale.value(ranks))


def _ranks() -> Table:
    rows = []
    for name, ranks in stunts.RANKS.items():
        rows.append([name, *(_trait(scale, ranks) for scale in stunts.SCALES)])
    return table("Traits", ("Rank", *(scale.name for scale in stunts.SCALES)), rows)


def _outcomes(rules: HouseRules) -> Table:
    rows = []
    for outcome, most, cost in zip_longest(stunts.OUTCOMES, rules.margins, rules.margin_penalties):
        margin = "More" if most is None else f"Up to {counted(most, 'rank')}"
        effect = _OUT if cost is None else f"Loses {counted(cost, 'rank')} until healed"
        rows.append((outcome.name, margin, effect))
    return table("Margins", ("Success", "Margin", "The loser"), rows, ours=True)


TABLES: dict[str, Callable[[], Table]] = {
    "blades-margins": _margins,
    "blades-ladder": lambda: table("The ladder", blades.LADDER, [map(_signed, blades.LADDER.values())]),
    "blades-stances": _stances,
    "blades-moves": _moves,
    "blades-armour": _armour,
    "blades-reach": _reach,
    "blades-ranges": _ranges,
    "stunt-ranks": _ranks,
    "stunt-scales": lambda: table("Scales", ("Scale", "Average", "Points to a rank", "Roll"), stunts.SCALES),
}
BY_RULES: dict[str, Callable[[HouseRules], Table]] = {"blades-wounds": _wounds, "stunt-outcomes": _outcomes}
