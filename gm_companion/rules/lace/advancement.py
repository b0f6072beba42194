"""Trade-offs, free skill levels, and what XP buys. Each gives the new sheet, and the rules that it would break."""

from typing import Any, Literal, NamedTuple, TypeVar

from msgspec.structs import replace

from gm_companion.rules.lace.catalogue import AbilityEntry, Catalogue, stepped
from gm_companion.rules.lace.sheet import (
    HIGHEST_LEVEL,
    HIGHEST_STAT,
    STAT_TITLES,
    STATS,
    Ability,
    Sheet,
    Skill,
    Trade,
    parse_stat,
    stat_called,
)
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import listed, plain
from gm_companion.rules.time_grades import GRADE_BY_SECONDS

STAT_COST = 10
LEVEL_COST = 5
NEW_SKILL_COST = 15
TRAINED_SKILL_COST = 10
ABILITY_COST = 1
MOST_TRADES = 4
Kind = Literal["stat", "skill", "ability"]
Item = TypeVar("Item")


class Purchase(NamedTuple):
    """One more of something: a point, a level, or the thing itself if it is new."""

    kind: Kind
    name: str


class Step(NamedTuple):
    sheet: Sheet
    words: str
    broken: tuple[str, ...] = ()  # The GM may overrule these. What no sheet could hold is a refusal instead.
    cost: int = 0
    point: str = ""  # The skill whose free point paid, in place of XP.
    needs: str = ""  # For a purchase: the prerequisites that aren't met, in a few words.


def with_stats(sheet: Sheet, stats: dict[str, Any]) -> Sheet:
    return replace(sheet, **stats)


def with_overruled(sheet: Sheet, broken: tuple[str, ...]) -> Sheet:
    return replace(sheet, overruled=tuple(dict.fromkeys((*sheet.overruled, *broken))))


def traded(sheet: Sheet, trade: Trade) -> Step:
    if trade.up == trade.down:
        raise Refusal(f"A trade-off takes two different stats, not {STAT_TITLES[trade.up]} twice.")
    broken = []
    for stat in (trade.up, trade.down):
        value = sheet.stat(stat) + trade.moves(stat)
        if not 1 <= value <= HIGHEST_STAT:
            raise Refusal(f"That would make {STAT_TITLES[stat]} {value}, and a stat runs from 1 to {HIGHEST_STAT}.")
        if any(old.moves(stat) for old in sheet.trades):
            broken.append(f"{STAT_TITLES[stat]} is in two trade-offs, and no stat may be traded twice.")
    if trade.points > 2:
        broken.append(f"A trade-off moves a pair by 2 at most, not {trade.points}.")
    elif trade.points == 2 and any(old.points > 1 for old in sheet.trades):
        broken.append("Only one trade-off may move by 2; the others move by 1.")
    if len(sheet.trades) >= MOST_TRADES:
        broken.append(f"A character has at most {MOST_TRADES} trade-offs.")
    return Step(replace(_moved(sheet, trade, 1), trades=(*sheet.trades, trade)), str(trade), tuple(broken))


def untraded(sheet: Sheet, trade: Trade) -> Sheet:
    place = sheet.trades.index(trade)
    return replace(_moved(sheet, trade, -1), trades=sheet.trades[:place] + sheet.trades[place + 1 :])


def _moved(sheet: Sheet, trade: Trade, way: int) -> Sheet:
    """A stat that isn't written down follows the trade-offs by itself."""
    moved: dict[str, int] = {}
    for stat in (trade.up, trade.down):
        if getattr(sheet, stat) is not None:
            value = sheet.stat(stat) + way * trade.moves(stat)
            moved[stat] = min(HIGHEST_STAT, max(1, value))
    return with_stats(sheet, moved)


def given_levels(sheet: Sheet, catalogue: Catalogue, name: str, level: int) -> Step:
    """Each free level brings a point for Abilities."""
    old = sheet.skill(name)
    skill = old or _new_skill(catalogue, name)
    free = min(level, max(0, skill.free + level - skill.level))
    new = with_skill(sheet, catalogue, replace(skill, level=level, free=free))
    return Step(new, f"{skill.name} {level}", () if old else _stats_lacking(sheet, catalogue, name))


def _new_skill(catalogue: Catalogue, name: str) -> Skill:
    require_skill_name(name)
    entry = catalogue.skill(name)
    return Skill(entry.name if entry else name, 0)


def require_skill_name(name: str) -> None:
    if stat := stat_called(name):
        raise Refusal(f"A skill can't be called “{name}”, which means the stat {STAT_TITLES[stat]}.")


def _stats_needed(sheet: Sheet, catalogue: Catalogue, name: str) -> str:
    """The stats that are too low for a skill, in words. Empty if none is."""
    entry = catalogue.skill(name)
    if not entry:
        return ""
    unmet = [need for need in entry.stats if sheet.stat(need.name) < need.level]
    return listed([f"{need} (has {sheet.stat(need.name)})" for need in unmet])


def _stats_lacking(sheet: Sheet, catalogue: Catalogue, name: str) -> tuple[str, ...]:
    entry = catalogue.skill(name)
    needs = _stats_needed(sheet, catalogue, name)
    if entry and needs:
        return (f"{entry.name} needs {needs}.",)
    return ()


def with_skill(sheet: Sheet, catalogue: Catalogue, skill: Skill) -> Sheet:
    """The Abilities whose primary skill it is move with it."""
    old = sheet.skill(skill.name)
    if not old:
        return replace(sheet, skills=(*sheet.skills, skill))
    abilities = []
    for ability in sheet.abilities:
        if plain(ability.skill) == plain(skill.name):
            ability = levelled(ability, catalogue, skill.level - old.level)
        abilities.append(ability)
    return replace(sheet, skills=_swapped(sheet.skills, old, skill), abilities=tuple(abilities))


def _swapped(items: tuple[Item, ...], old: Item, new: Item) -> tuple[Item, ...]:
    return tuple(new if each is old else each for each in items)


def levelled(ability: Ability, catalogue: Catalogue, by: int) -> Ability:
    entry = catalogue.ability(ability.name)
    if ability.level is None:
        return ability
    start = entry.skills[0].level if entry and entry.skills else 0
    level = min(HIGHEST_LEVEL, max(min(start, ability.level), ability.level + by))
    if entry and entry.at_level(ability.level).seconds == ability.seconds:  # Levels past 1 second left no trace.
        return replace(ability, level=level, seconds=entry.at_level(level).seconds)
    return replace(ability, level=level, seconds=stepped(ability.seconds, level - ability.level))


def bought(sheet: Sheet, catalogue: Catalogue, purchase: Purchase, trained: bool) -> Step:
    if purchase.kind == "stat":
        return _stat_bought(sheet, purchase.name)
    if purchase.kind == "ability":
        return _ability_bought(sheet, catalogue, purchase.name)
    return _skill_bought(sheet, catalogue, purchase.name, trained)


def paid_from(step: Step, xp: int) -> Step:
    """Too little XP is one more broken rule. If that is overruled the rest is waived: nobody is left in debt."""
    if step.cost <= xp:
        return step
    too_dear = f"{step.words} costs {step.cost} XP (has {xp})."
    return step._replace(broken=(*step.broken, too_dear), cost=max(0, xp))


def _stat_bought(sheet: Sheet, name: str) -> Step:
    stat = parse_stat(name)
    value = sheet.stat(stat) + 1
    if value > HIGHEST_STAT:
        raise Refusal(f"{STAT_TITLES[stat]} is {value - 1} already, and XP takes a stat no higher than 10.")
    return Step(with_stats(sheet, {stat: value}), f"{STAT_TITLES[stat]} {value}", cost=STAT_COST)


def _skill_bought(sheet: Sheet, catalogue: Catalogue, name: str, trained: bool) -> Step:
    if old := sheet.skill(name):
        if old.level == HIGHEST_LEVEL:
            raise Refusal(f"{old.name} is at level {HIGHEST_LEVEL}, which is the highest.")
        raised = with_skill(sheet, catalogue, replace(old, level=old.level + 1))
        return Step(raised, f"{old.name} {old.level + 1}", cost=LEVEL_COST)
    skill = _new_skill(catalogue, name)
    broken = _stats_lacking(sheet, catalogue, skill.name)
    needs = _stats_needed(sheet, catalogue, skill.name)
    sheet = with_skill(sheet, catalogue, skill)
    if trained:
        return Step(sheet, f"{skill.name} 0 with training", broken, TRAINED_SKILL_COST, needs=needs)
    return Step(sheet, f"{skill.name} 0", broken, NEW_SKILL_COST, needs=needs)


def lacking(sheet: Sheet, catalogue: Catalogue, entry: AbilityEntry) -> list[str]:
    """The prerequisites that aren't met."""
    found = []
    if entry.race and entry.race != sheet.race:
        found.append(f"to be a {entry.race.title()}")
    for need in entry.skills:
        skill = sheet.skill(need.name)
        if not skill or skill.level < need.level:
            found.append(f"{need} (has {_level_words(skill)})")
    for name in entry.after:
        if not any(each.is_called(name) for each in catalogue.usable(sheet)):
            found.append(name)
    return found


def _level_words(skill: Skill | None) -> str:
    return str(skill.level) if skill else "none"


def _abilities_lacking(sheet: Sheet, catalogue: Catalogue, entry: AbilityEntry) -> tuple[str, ...]:
    if unmet := lacking(sheet, catalogue, entry):
        return (f"{entry.name} needs {listed(unmet)}.",)
    return ()


def _ability_bought(sheet: Sheet, catalogue: Catalogue, name: str) -> Step:
    entry = catalogue.ability(name)
    old = next((each for each in catalogue.usable(sheet) if each.is_called(name)), None)
    if old:
        new, broken, needs = _topped_up(sheet, catalogue, old, entry)
    elif entry:
        new = entry.at_level()
        broken = _abilities_lacking(sheet, catalogue, entry)
        needs = listed(lacking(sheet, catalogue, entry))
    else:
        raise Refusal(f"The catalogue has no Ability “{name}”.")
    sheet = with_ability(sheet, new)
    title = new.name if new.level is None else f"{new.name} {new.level}"
    words = f"{title} ({GRADE_BY_SECONDS[new.seconds].name})"
    could_pay = [new.skill]
    if entry:
        could_pay += [need.name for need in entry.skills]
    for skill in map(sheet.skill, could_pay):
        if skill and skill.points:
            sheet = with_skill(sheet, catalogue, replace(skill, spent=skill.spent + 1))
            return Step(sheet, words, broken, point=skill.name, needs=needs)
    return Step(sheet, words, broken, ABILITY_COST, needs=needs)


def _topped_up(
    sheet: Sheet, catalogue: Catalogue, old: Ability, entry: AbilityEntry | None
) -> tuple[Ability, tuple[str, ...], str]:
    """The Ability a level higher, the rule that this breaks if any, and what it needs."""
    if old.level is None and entry and entry.skills:  # It was entered with no level: take it as newly bought.
        old = replace(old, skill=entry.skills[0].name, level=entry.skills[0].level)
    if old.level is None:
        raise Refusal(f"{old.name} is on the sheet already, and has no skill to give it levels.")
    if old.level == HIGHEST_LEVEL:
        raise Refusal(f"{old.name} is at level {HIGHEST_LEVEL}, which is the highest.")
    skill = sheet.skill(old.skill)
    new = levelled(old, catalogue, 1)
    if skill and skill.level > old.level:
        return new, (), ""
    needs = f"{old.skill} {old.level + 1} (has {_level_words(skill)})"
    rule = f"{old.name} {old.level + 1} needs {needs}: an Ability goes no higher than its skill."
    return new, (rule,), needs


def with_ability(sheet: Sheet, ability: Ability) -> Sheet:
    if old := sheet.ability(ability.name):
        return replace(sheet, abilities=_swapped(sheet.abilities, old, ability))
    return replace(sheet, abilities=(*sheet.abilities, ability))


def learned(sheet: Sheet, ability: Ability) -> Sheet:
    """With an Ability that the GM has entered. One that was bought keeps its level, and still follows its skill."""
    if old := sheet.ability(ability.name):
        ability = replace(ability, skill=old.skill, level=old.level)
    return with_ability(sheet, ability)


def returned(sheet: Sheet, catalogue: Catalogue, purchase: Purchase, point: str, new: bool) -> Sheet:
    """Without one purchase, and with its free point back. `new`: it was what put the thing on the sheet."""
    if payer := sheet.skill(point):
        sheet = with_skill(sheet, catalogue, replace(payer, spent=max(0, payer.spent - 1)))
    if purchase.kind == "stat":
        return with_stats(sheet, {purchase.name: max(1, sheet.stat(purchase.name) - 1)})
    if purchase.kind == "skill" and (skill := sheet.skill(purchase.name)):
        if new or not skill.level:
            return replace(sheet, skills=tuple(each for each in sheet.skills if each is not skill))
        return with_skill(sheet, catalogue, replace(skill, level=skill.level - 1))
    if purchase.kind == "ability" and (ability := sheet.ability(purchase.name)):
        if new:
            return replace(sheet, abilities=tuple(each for each in sheet.abilities if each is not ability))
        return with_ability(sheet, levelled(ability, catalogue, -1))
    return sheet


def is_new(sheet: Sheet, purchase: Purchase) -> bool:
    if purchase.kind == "skill":
        return not sheet.skill(purchase.name)
    return purchase.kind == "ability" and not sheet.ability(purchase.name)


def unsupported(before: Sheet, after: Sheet, catalogue: Catalogue) -> list[str]:
    """The prerequisites that a change has taken from under the skills and Abilities that stay."""
    already = _unmet(before, catalogue)
    return [rule for name, rule in _unmet(after, catalogue).items() if name not in already]


def _unmet(sheet: Sheet, catalogue: Catalogue) -> dict[str, str]:
    """The rule that each skill or Ability on the sheet breaks, by its name."""
    found = {}
    for skill in sheet.skills:
        for rule in _stats_lacking(sheet, catalogue, skill.name):
            found[skill.name] = rule
    for ability in sheet.abilities:
        if entry := catalogue.ability(ability.name):
            for rule in _abilities_lacking(sheet, catalogue, entry):
                found[entry.name] = rule
    return found


def overtraded(sheet: Sheet) -> list[str]:
    """The trade-offs that this race's stats have no room for."""
    found = []
    for stat in STATS:
        value = sheet.after_trades(stat)
        if getattr(sheet, stat) is None and value != sheet.stat(stat):
            found.append(f"The trade-offs would make {STAT_TITLES[stat]} {value}, so it counts as {sheet.stat(stat)}.")
    return found
