"""Each side's modifier, and the roll."""

from gm_companion.rules.blades import tables
from gm_companion.rules.blades.dice import DIFFERENCES, Dice
from gm_companion.rules.blades.duel import Fight, Member, Moved, Stance
from gm_companion.rules.blades.sheet import ARMOURS, LEVELS, Level, Sheet
from gm_companion.rules.blades.wounds import penalty
from gm_companion.rules.house import HouseRules
from gm_companion.rules.modifiers import Modifier, Term

STANCES: dict[Stance, tables.Stance] = dict(zip(("normal", "all-out", "defensive"), tables.STANCES, strict=True))


def skill_terms(sheet: Sheet, level: Level, name: str = "") -> list[Term]:
    """Armour lowers the weapon skill, and whatever stands in for it."""
    return [Term(f"{name} {level.title()}".strip(), LEVELS[level]), Term(sheet.armour, ARMOURS[sheet.armour].skill)]


def _is_acrobat(fight: Fight, member: Member) -> bool:
    """Evading is for the unarmed, so it lapses if they are handed a weapon."""
    return member.acrobatics == "attack" or (member.acrobatics == "evade" and not fight.sheets[member.who].armed)


def _skill(fight: Fight, member: Member) -> list[Term]:
    sheet = fight.sheets[member.who]
    if _is_acrobat(fight, member):
        return skill_terms(sheet, sheet.acrobatics, "Acrobatics")
    if sheet.disarmed:
        return skill_terms(sheet, sheet.brawling, "Brawling")
    return skill_terms(sheet, sheet.skill)


def _hurts(fight: Fight, member: Member) -> list[Term]:
    return [penalty(fight.sheets[member.who], fight.rules), Term("prone", tables.PRONE * member.prone)]


def _sum(terms: list[Term]) -> int:
    return sum(term.points for term in terms)


def _length(fight: Fight, members: list[Member]) -> int:
    """The greatest that more than half of them reach."""
    return sorted((fight.sheets[member.who].reach for member in members), reverse=True)[len(members) // 2]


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


def modifier(fight: Fight, side: int) -> Modifier:
    duel = fight.duel
    own, others = (fight.still_in(each) or list(duel.sides[each].members) for each in (side, 1 - side))
    leader, worst_off = _leader(fight, own), min(own, key=lambda member: _sum(_hurts(fight, member)))
    terms = _skill(fight, leader) + _hurts(fight, leader if _trained(fight, own) else worst_off)
    evading = all(member.acrobatics == "evade" and not fight.sheets[member.who].armed for member in own)
    if fight.rules.reach == "on" and not (duel.close_quarters or evading):
        terms.append(Term("reach", min(0, _length(fight, own) - _length(fight, others))))
    stance = duel.sides[side].stance
    return Modifier.of(
        *terms,
        Term(stance, STANCES[stance].roll),
        Term("numbers", max(0, len(own) - len(others))),
        Term("stored bonus", abs(duel.bonus) if fight.holder == side else 0),
    )


def attribute(sheet: Sheet, name: str, rules: HouseRules) -> Modifier:
    level: Level = getattr(sheet, name)
    return Modifier.of(Term(f"{name.title()} {level.title()}", LEVELS[level]), penalty(sheet, rules))


def best_attribute(fight: Fight, side: int, name: str) -> Modifier:
    return max((attribute(fight.sheets[m.who], name, fight.rules) for m in fight.still_in(side)), key=lambda m: m.total)


def after_stances(fight: Fight, difference: int) -> int:
    first, second = (STANCES[side.stance].exposure for side in fight.duel.sides)
    if difference == 0:
        return max(0, second) - max(0, first)
    return max(0, difference + second) if difference > 0 else min(0, difference - first)


def margins(fight: Fight) -> dict[int, float]:
    """The chance of each margin on the next roll."""
    lead = modifier(fight, 0).total - modifier(fight, 1).total
    chances: dict[int, float] = {}
    for difference, chance in DIFFERENCES.items():
        margin = after_stances(fight, lead + difference)
        chances[margin] = chances.get(margin, 0.0) + chance
    return chances


def rolled(fight: Fight, dice: tuple[Dice, Dice]) -> Moved:
    fight.require_running()
    duel, totals = fight.duel, [modifier(fight, side).total + dice[side].total for side in (0, 1)]
    margin = after_stances(fight, totals[0] - totals[1])
    rolls = "; ".join(f"{fight.side_name(side)} rolls {dice[side]} for {totals[side]:+}" for side in (0, 1))
    fight = fight.with_duel(rounds=duel.rounds + 1, margin=margin, may_grab=False)
    for member in (member for side in duel.sides for member in side.members if member.struck):
        fight = fight.with_member(member.who, struck=False, fresh_wound=None)
    stances = " after stances" if margin != totals[0] - totals[1] else ""
    if margin == 0:
        kept = fight.rules.tie == "keeps" and duel.bonus
        result = f"A tie{stances}" + (f": the {abs(duel.bonus):+} is kept" if kept else "")
        fight = fight if kept else fight.with_duel(bonus=0, acrobatic=False)
    else:  # The margin replaces the stored bonus, which was already in the roll.
        winners = fight.still_in(int(margin < 0))
        acrobats = [_is_acrobat(fight, member) for member in winners]
        fight = fight.with_duel(
            bonus=margin, acrobatic=not deals_damage(fight, int(margin < 0)), may_grab=any(acrobats)
        )
        result = f"{abs(margin):+} to {fight.side_name(int(margin < 0))}{stances}"
    return fight, f"Round {duel.rounds + 1}: {rolls}. {result}."
