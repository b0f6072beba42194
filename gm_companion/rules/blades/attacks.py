"""Cashing in the stored bonus: strikes, subduing, special effects and ground."""

from collections.abc import Mapping, Sequence
from typing import Literal

from gm_companion.rules.blades import tables
from gm_companion.rules.blades.dice import Dice
from gm_companion.rules.blades.duel import Fight, Moved
from gm_companion.rules.blades.rounds import best_attribute
from gm_companion.rules.blades.sheet import UNARMED, WoundLevel
from gm_companion.rules.blades.wounds import damage_words, protection, wound_from, wounded
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import counted, listed

Effect = Literal["disarm", "called", "other", "force"]
EFFECTS: dict[Effect, tuple[str, int]] = {
    "disarm": ("disarm", tables.DISARM),
    "called": ("fine called shot", tables.CALLED_SHOT),
    "other": ("special effect", 0),
    "force": ("shove", 0),  # For a defender who stands fast: always on Strength.
}
MOST_FROM_SUBDUING = 4
SPECIAL_EFFECT = "A special effect"


def holding(fight: Fight, deed: str) -> int:
    """The side with the bonus."""
    fight.require_running()
    if fight.holder is None:
        raise Refusal(f"{deed} needs a stored bonus, and nobody has one.")
    return fight.holder


def force(fight: Fight, deed: str = "A strike") -> int:
    """The damage that the bonus is worth, before armour."""
    fight.require_running()
    bonus = abs(fight.duel.bonus)
    if bonus <= tables.STRIKE_COST:
        has = "nobody has one" if fight.holder is None else f"{fight.side_name(fight.holder)} has {bonus:+}"
        raise Refusal(f"{deed} needs a stored bonus of {tables.STRIKE_COST + 1}, and {has}.")
    if fight.duel.acrobatic and deed != SPECIAL_EFFECT:
        raise Refusal("That bonus was won with Acrobatics, which deals no damage.")
    return bonus - tables.STRIKE_COST


def targets(fight: Fight, named: Sequence[str], deed: str = "A strike") -> list[str]:
    force(fight, deed)
    side = holding(fight, deed)
    open_to_it = [member.who for member in fight.still_in(1 - side)]
    if not named and len(open_to_it) > 1:
        raise Refusal(f"Against a group, say who: {listed([fight.names[who] for who in open_to_it], 'or')}.")
    for who in named:
        if who in fight.duel.fighters[side]:
            raise Refusal(f"The bonus is {fight.side_name(side)}'s: name the one whom it is used against.")
        if who not in open_to_it:
            raise Refusal(f"{fight.names.get(who, 'That fighter')} is not in this fight now.")
    return list(named) or open_to_it


def blow(fight: Fight, who: str, damage: int) -> tuple[int, WoundLevel | None]:
    """What gets through, and the box that it ticks."""
    through = max(0, damage - protection(fight.sheets[who], fight.rules))
    return through, wound_from(fight.sheets[who], through, fight.rules)


def _landed(fight: Fight, who: str, level: WoundLevel | None) -> Fight:
    index = len(fight.sheets[who].wounds) if level else None
    return fight.with_sheet(who, wounded(fight.sheets[who], level)).with_member(who, struck=True, fresh_wound=index)


def even_shares(damage: int, among: Sequence[str]) -> dict[str, int]:
    share, over = divmod(damage, len(among))
    return {who: share + (place < over) for place, who in enumerate(among)}


def struck(fight: Fight, shares: Mapping[str, int]) -> Moved:
    """The damage is split before armour. The bonus goes even if nothing gets through."""
    damage, striker = force(fight), fight.side_name(holding(fight, "A strike"))
    if sum(shares.values()) != damage or min(shares.values()) < 1:
        raise Refusal(f"The strike has {damage} damage to share, and each target must get at least 1 of it.")
    results = []
    for who, share in shares.items():
        through, level = blow(fight, who, share)
        fight = _landed(fight, who, level) if level else fight
        stopped = f" ({share - through} stopped)" if through < share else ""
        results.append(f"{fight.names[who]}: {damage_words(through, level)}{stopped}")
    return fight.with_duel(bonus=0), f"{striker} strikes {'; '.join(results)}."


def subduing(fight: Fight, who: str) -> tuple[int, WoundLevel | None]:
    """It needs a strike that would put them out, if only because the lower boxes are full."""
    through, level = blow(fight, who, force(fight, "Subduing"))
    if not wounded(fight.sheets[who], level).out:
        would = damage_words(through, level)
        raise Refusal(f"Subduing needs a strike that would put {fight.names[who]} out, and this one is {would}.")
    taken = min(through // 2, MOST_FROM_SUBDUING)
    return taken, wound_from(fight.sheets[who], taken, fight.rules)


def subdued(fight: Fight, who: str) -> Moved:
    taken, level = subduing(fight, who)
    text = f"{fight.side_name(holding(fight, 'Subduing'))} subdues {fight.names[who]}: {damage_words(taken, level)}."
    return _landed(fight, who, level).with_member(who, subdued=True).with_duel(bonus=0), text


def effect_lead(fight: Fight, kind: Effect, who: str, on_strength: bool) -> int:
    """By how much the holder leads before the dice."""
    damage, side = force(fight, SPECIAL_EFFECT), holding(fight, SPECIAL_EFFECT)
    if kind == "disarm" and not fight.sheets[who].armed:
        raise Refusal(f"{fight.names[who]} has no weapon to lose.")
    name = "strength" if on_strength or kind == "force" else "dexterity"
    return (
        best_attribute(fight, side, name).total
        + damage
        + EFFECTS[kind][1]
        - best_attribute(fight, 1 - side, name).total
    )


def effected(fight: Fight, kind: Effect, who: str, on_strength: bool, dice: tuple[Dice, Dice]) -> Moved:
    lead, side = effect_lead(fight, kind, who, on_strength), holding(fight, SPECIAL_EFFECT)
    margin = lead + dice[side].total - dice[1 - side].total
    attempt = f"{fight.side_name(side)} tries a {EFFECTS[kind][0]} on {fight.names[who]}"
    text = f"{attempt} at {lead:+}, rolling {dice[side]} against {dice[1 - side]}"
    fight = fight.with_duel(bonus=0)
    if margin <= 0:
        return fight, f"{text}: it fails{' on a tie' * (margin == 0)}."
    if kind == "disarm":
        return disarmed(fight, who), f"{text}: the {fight.sheets[who].weapon} falls."
    return fight, f"{text}: it works."


def disarmed(fight: Fight, who: str, broken: bool = False) -> Fight:
    sheet = fight.sheets[who]
    if sheet.improvised and not broken:  # It lies there to be snatched up again, and their own weapon still does too.
        fight = fight.with_member(who, spotted=True)
    dropped = sheet.dropped if broken or sheet.improvised else sheet.weapon
    return fight.with_sheet(who, weapon=UNARMED, improvised=False, dropped=dropped, usual_weapon=sheet.own_weapon)


def _reduced(fight: Fight, by: int) -> Fight:
    left = max(0, abs(fight.duel.bonus) - by)
    return fight.with_duel(bonus=left if fight.duel.bonus > 0 else -left)


def pressed(fight: Fight, metres: int) -> Moved:
    side, bonus = holding(fight, "Pressing"), abs(fight.duel.bonus)
    if metres > bonus:
        raise Refusal(f"Pressing costs 1 a metre, and {fight.side_name(side)} has {bonus:+}.")
    text = f"{fight.side_name(side)} drives {fight.side_name(1 - side)} back {counted(metres, 'metre')}"
    return _reduced(fight, metres), f"{text}, leaving {bonus - metres:+}."


def retreated(fight: Fight, metres: int) -> Moved:
    side = holding(fight, "Retreating from it")
    fight = _reduced(fight, metres // 2)
    text = f"{fight.side_name(1 - side)} gives {counted(metres, 'metre')}"
    return fight, f"{text}, leaving {fight.side_name(side)} {abs(fight.duel.bonus):+}."
