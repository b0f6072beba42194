"""Each side's modifier, and the roll."""

from typing import get_args

from gm_companion.rules.blades import tables
from gm_companion.rules.blades.dice import DIFFERENCES, Dice
from gm_companion.rules.blades.duel import Fight, Member, Moved, Stance, side_ahead
from gm_companion.rules.blades.sheet import ARMOURS, LEVELS, Level, Sheet
from gm_companion.rules.blades.wounds import penalty
from gm_companion.rules.house import HouseRules
from gm_companion.rules.modifiers import Modifier, Term

STANCES: dict[Stance, tables.Stance] = dict(zip(get_args(Stance), tables.STANCES, strict=True))


def skill_terms(sheet: Sheet, level: Level, name: str = "") -> list[Term]:
    """A skill with its armour penalty: armour lowers the weapon skill, and whatever stands in for it."""
    skill = Term(f"{name} {level.title()}".strip(), LEVELS[level])
    return [skill, Term(sheet.armour, ARMOURS[sheet.armour].skill)]


def prone_term(prone: bool) -> Term:
    points = tables.PRONE if prone else 0
    return Term("prone", points)


def _is_evading(fight: Fight, member: Member) -> bool:
    """Evading is for the unarmed, so it lapses if they are handed a weapon."""
    return member.acrobatics == "evade" and not fight.sheets[member.who].armed


def _is_acrobat(fight: Fight, member: Member) -> bool:
    return member.acrobatics == "attack" or _is_evading(fight, member)


def _skill(fight: Fight, member: Member) -> list[Term]:
    sheet = fight.sheets[member.who]
    if _is_acrobat(fight, member):
        return skill_terms(sheet, sheet.acrobatics, "Acrobatics")
    if sheet.disarmed:
        return skill_terms(sheet, sheet.brawling, "Brawling")
    return skill_terms(sheet, sheet.skill)


def _hurts(fight: Fight, member: Member) -> list[Term]:
    return [penalty(fight.sheets[member.who], fight.rules), prone_term(member.prone)]


def _sum(terms: list[Term]) -> int:
    return sum(term.points for term in terms)


def _reach(fight: Fight, members: list[Member]) -> int:
    """The greatest length of weapon that more than half of them have."""
    longest_first = sorted((fight.sheets[member.who].reach for member in members), reverse=True)
    return longest_first[len(members) // 2]


def _trained(fight: Fight, members: list[Member]) -> bool:
    return all(fight.sheets[member.who].trained for member in members)


def _leader(fight: Fight, members: list[Member]) -> Member:
    """Whose skill the side fights with: its best if it is trained, and otherwise its worst."""
    if _trained(fight, members):
        return max(members, key=lambda member: _sum(_skill(fight, member) + _hurts(fight, member)))
    return min(members, key=lambda member: _sum(_skill(fight, member)))


def deals_damage(fight: Fight, side: int) -> bool:
    """Not while it is Acrobatics that the side rolls."""
    return not _is_acrobat(fight, _leader(fight, fight.still_in(side)))


def _counted(fight: Fight, side: int) -> list[Member]:
    """Those whom a side's modifier counts. Once all are out it counts them all, so that it can still be shown."""
    return fight.still_in(side) or list(fight.duel.sides[side].members)


def modifier(fight: Fight, side: int) -> Modifier:
    own = _counted(fight, side)
    others = _counted(fight, 1 - side)
    leader = _leader(fight, own)
    terms = _skill(fight, leader)
    if _trained(fight, own):
        terms += _hurts(fight, leader)
    else:
        terms += min((_hurts(fight, member) for member in own), key=_sum)
    evading = all(_is_evading(fight, member) for member in own)
    if fight.rules.reach == "on" and not (fight.duel.close_quarters or evading):
        terms.append(Term("reach", min(0, _reach(fight, own) - _reach(fight, others))))
    stance = fight.duel.sides[side].stance
    terms.append(Term(stance, STANCES[stance].roll))
    terms.append(Term("numbers", max(0, len(own) - len(others))))
    if fight.holder == side:
        terms.append(Term("stored bonus", abs(fight.duel.bonus)))
    return Modifier.of(*terms)


def lead(fight: Fight) -> int:
    """By how much the first side leads the next roll, before the dice."""
    return modifier(fight, 0).total - modifier(fight, 1).total


def attribute(sheet: Sheet, name: str, rules: HouseRules) -> int:
    """What they add to a roll of Dexterity, Strength or Luck, with their wounds."""
    return LEVELS[getattr(sheet, name)] + penalty(sheet, rules).points


def best_attribute(fight: Fight, side: int, name: str) -> int:
    return max(attribute(fight.sheets[who], name, fight.rules) for who in fight.standing(side))


def after_stances(fight: Fight, difference: int) -> int:
    """The margin that this difference between the sides' totals comes to."""
    first = STANCES[fight.duel.sides[0].stance].exposure
    second = STANCES[fight.duel.sides[1].stance].exposure
    if difference > 0:
        return max(0, difference + second)
    if difference < 0:
        return min(0, difference - first)
    return max(0, second) - max(0, first)


def margins(fight: Fight) -> dict[int, float]:
    """The chance of each margin on the next roll."""
    before_dice = lead(fight)
    chances: dict[int, float] = {}
    for difference, chance in DIFFERENCES.items():
        margin = after_stances(fight, before_dice + difference)
        chances[margin] = chances.get(margin, 0.0) + chance
    return chances


def rolled(fight: Fight, dice: tuple[Dice, Dice]) -> Moved:
    fight.require_running()
    totals = [modifier(fight, side).total + dice[side].total for side in (0, 1)]
    rolls = [f"{fight.side_name(side)} rolls {dice[side]} for {totals[side]:+}" for side in (0, 1)]
    difference = totals[0] - totals[1]
    margin = after_stances(fight, difference)
    stances = " after stances" if margin != difference else ""
    fight = fight.with_duel(rounds=fight.duel.rounds + 1, margin=margin, may_grab=False, dice=tuple(map(str, dice)))
    for who in (*fight.just_struck(0), *fight.just_struck(1)):  # It is too late to escape.
        fight = fight.with_member(who, struck=False, fresh_wound=None)
    if margin:
        fight = _won_by(fight, margin)
        result = f"{abs(margin):+} to {fight.side_name(side_ahead(margin))}{stances}"
    elif fight.rules.tie == "keeps" and fight.duel.bonus:
        result = f"A tie{stances}: the {abs(fight.duel.bonus):+} is kept"
    else:
        fight = fight.with_duel(bonus=0, acrobatic=False)
        result = f"A tie{stances}"
    return fight, f"Round {fight.duel.rounds}: {'; '.join(rolls)}. {result}."


def _won_by(fight: Fight, margin: int) -> Fight:
    """The margin replaces the stored bonus, which was already in the roll."""
    side = side_ahead(margin)
    may_grab = any(_is_acrobat(fight, member) for member in fight.still_in(side))
    return fight.with_duel(bonus=margin, acrobatic=not deals_damage(fight, side), may_grab=may_grab)
