"""Cashing in the stored bonus: strikes, subduing, special effects and ground."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from gm_companion.rules.blades import tables
from gm_companion.rules.blades.dice import Dice
from gm_companion.rules.blades.duel import Fight, Moved
from gm_companion.rules.blades.rounds import best_attribute
from gm_companion.rules.blades.sheet import UNARMED, WoundLevel
from gm_companion.rules.blades.wounds import damage_words, protection, wound_from, wounded
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import counted, listed


class Attack(NamedTuple):
    """A way to cash in the bonus."""

    name: str
    deals_damage: bool


STRIKE = Attack("A strike", deals_damage=True)
SUBDUING = Attack("Subduing", deals_damage=True)
SPECIAL_EFFECT = Attack("A special effect", deals_damage=False)


class EffectRule(NamedTuple):
    name: str
    modifier: int


Effect = Literal["disarm", "called", "other", "force"]
EFFECTS: dict[Effect, EffectRule] = {
    "disarm": EffectRule("disarm", tables.DISARM),
    "called": EffectRule("fine called shot", tables.CALLED_SHOT),
    "other": EffectRule("special effect", 0),
    "force": EffectRule("shove", 0),  # For a defender who stands fast: always on Strength.
}
MOST_FROM_SUBDUING = 4


class Harm(NamedTuple):
    damage: int  # After protection.
    box: WoundLevel | None  # The one that it ticks.


def holding(fight: Fight, deed: str) -> int:
    """The side with the bonus. `deed` is what the refusal says needs one."""
    fight.require_running()
    if fight.holder is None:
        raise Refusal(f"{deed} needs a stored bonus, and nobody has one.")
    return fight.holder


def bonus_damage(fight: Fight, attack: Attack = STRIKE) -> int:
    """The damage that the bonus is worth, before armour."""
    fight.require_running()
    bonus = abs(fight.duel.bonus)
    if bonus <= tables.STRIKE_COST:
        has = "nobody has one" if fight.holder is None else f"{fight.side_name(fight.holder)} has {bonus:+}"
        raise Refusal(f"{attack.name} needs a stored bonus of {tables.STRIKE_COST + 1}, and {has}.")
    if fight.duel.acrobatic and attack.deals_damage:
        raise Refusal("That bonus was won with Acrobatics, which deals no damage.")
    return bonus - tables.STRIKE_COST


def targets(fight: Fight, named: Sequence[str], attack: Attack = STRIKE) -> list[str]:
    """Whom the attack is on: those named, or else the only one that it could be."""
    bonus_damage(fight, attack)
    side = holding(fight, attack.name)
    open_to_it = fight.standing(1 - side)
    if not named and len(open_to_it) > 1:
        raise Refusal(f"Against a group, say who: {listed([fight.names[who] for who in open_to_it], 'or')}.")
    for who in named:
        if who in fight.duel.fighters[side]:
            raise Refusal(f"The bonus is {fight.side_name(side)}'s: name the one whom it is used against.")
        if who not in open_to_it:
            raise Refusal(f"{fight.names.get(who, 'That fighter')} is not in this fight now.")
    return list(named) or open_to_it


def harm_to(fight: Fight, who: str, damage: int) -> Harm:
    """What a strike for this much would do to them."""
    sheet = fight.sheets[who]
    through = max(0, damage - protection(sheet, fight.rules))
    return Harm(through, wound_from(sheet, through, fight.rules))


def _landed(fight: Fight, who: str, box: WoundLevel | None) -> Fight:
    sheet = fight.sheets[who]
    fresh_wound = len(sheet.wounds) if box else None
    fight = fight.with_sheet(who, wounded(sheet, box))
    return fight.with_member(who, struck=True, fresh_wound=fresh_wound)


def even_shares(damage: int, among: Sequence[str]) -> dict[str, int]:
    """What won't divide goes to the first named, a point each."""
    share, over = divmod(damage, len(among))
    shares = dict.fromkeys(among, share)
    for who in among[:over]:
        shares[who] += 1
    return shares


def struck(fight: Fight, shares: Mapping[str, int]) -> Moved:
    """A strike, its damage split before armour. The bonus goes even if nothing gets through."""
    damage = bonus_damage(fight)
    striker = fight.side_name(holding(fight, STRIKE.name))
    if sum(shares.values()) != damage or min(shares.values()) < 1:
        raise Refusal(f"The strike has {damage} damage to share, and each target must get at least 1 of it.")
    results = []
    for who, share in shares.items():
        harm = harm_to(fight, who, share)
        if harm.box:
            fight = _landed(fight, who, harm.box)
        result = f"{fight.names[who]}: {damage_words(*harm)}"
        if harm.damage < share:
            result += f" ({share - harm.damage} stopped)"
        results.append(result)
    return fight.with_duel(bonus=0), f"{striker} strikes {'; '.join(results)}."


def harm_of_subduing(fight: Fight, who: str) -> Harm:
    """It needs a strike that would put them out, if only because the lower boxes are full."""
    strike = harm_to(fight, who, bonus_damage(fight, SUBDUING))
    if not wounded(fight.sheets[who], strike.box).out:
        would = damage_words(*strike)
        raise Refusal(f"Subduing needs a strike that would put {fight.names[who]} out, and this one is {would}.")
    taken = min(strike.damage // 2, MOST_FROM_SUBDUING)
    return Harm(taken, wound_from(fight.sheets[who], taken, fight.rules))


def subdued(fight: Fight, who: str) -> Moved:
    harm = harm_of_subduing(fight, who)
    subduer = fight.side_name(holding(fight, SUBDUING.name))
    fight = _landed(fight, who, harm.box).with_member(who, subdued=True)
    return fight.with_duel(bonus=0), f"{subduer} subdues {fight.names[who]}: {damage_words(*harm)}."


def effect_lead(fight: Fight, kind: Effect, who: str, on_strength: bool) -> int:
    """By how much the holder leads a special effect's roll, before the dice."""
    damage = bonus_damage(fight, SPECIAL_EFFECT)
    side = holding(fight, SPECIAL_EFFECT.name)
    if kind == "disarm" and not fight.sheets[who].armed:
        raise Refusal(f"{fight.names[who]} has no weapon to lose.")
    name = "strength" if on_strength or kind == "force" else "dexterity"
    attacking = best_attribute(fight, side, name) + damage + EFFECTS[kind].modifier
    return attacking - best_attribute(fight, 1 - side, name)


def effect_tried(fight: Fight, kind: Effect, who: str, on_strength: bool, dice: tuple[Dice, Dice]) -> Moved:
    lead = effect_lead(fight, kind, who, on_strength)
    side = holding(fight, SPECIAL_EFFECT.name)
    margin = lead + dice[side].total - dice[1 - side].total
    attempt = f"{fight.side_name(side)} tries a {EFFECTS[kind].name} on {fight.names[who]}"
    text = f"{attempt} at {lead:+}, rolling {dice[side]} against {dice[1 - side]}"
    fight = fight.with_duel(bonus=0)
    if margin < 0:
        return fight, f"{text}: it fails."
    if margin == 0:
        return fight, f"{text}: it fails on a tie."
    if kind == "disarm":
        return disarmed(fight, who), f"{text}: the {fight.sheets[who].weapon} falls."
    return fight, f"{text}: it works."


def disarmed(fight: Fight, who: str, broken: bool = False) -> Fight:
    sheet = fight.sheets[who]
    if sheet.improvised and not broken:  # It lies there to be snatched up again, and their own weapon still does too.
        fight = fight.with_member(who, spotted=True)
    dropped = sheet.dropped if broken or sheet.improvised else sheet.weapon
    return fight.with_sheet(who, weapon=UNARMED, improvised=False, dropped=dropped, usual_weapon=sheet.own_weapon)


def _bonus_reduced(fight: Fight, by: int) -> Fight:
    bonus = fight.duel.bonus
    if bonus > 0:
        return fight.with_duel(bonus=max(0, bonus - by))
    return fight.with_duel(bonus=min(0, bonus + by))


def pressed(fight: Fight, metres: int) -> Moved:
    side = holding(fight, "Pressing")
    bonus = abs(fight.duel.bonus)
    if metres > bonus:
        raise Refusal(f"Pressing costs 1 a metre, and {fight.side_name(side)} has {bonus:+}.")
    text = f"{fight.side_name(side)} drives {fight.side_name(1 - side)} back {counted(metres, 'metre')}"
    return _bonus_reduced(fight, metres), f"{text}, leaving {bonus - metres:+}."


def retreated(fight: Fight, metres: int) -> Moved:
    side = holding(fight, "Retreating from it")
    fight = _bonus_reduced(fight, metres // 2)
    text = f"{fight.side_name(1 - side)} gives {counted(metres, 'metre')}"
    return fight, f"{text}, leaving {fight.side_name(side)} {abs(fight.duel.bonus):+}."
