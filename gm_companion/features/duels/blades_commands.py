"""Fudging Blades: using the bonus, and escaping it"""

from typing import Literal

from gm_companion.campaign.records import Fighter
from gm_companion.features.duels.dice import BOTH_SIDES, Rolls, WhoBeforeDice, both
from gm_companion.features.duels.moves import at_hand, change_sheet, played
from gm_companion.language.call import Call
from gm_companion.language.command import command
from gm_companion.language.grammar import Argument, Maybe, Reading
from gm_companion.language.kinds.arguments import Choice, Flag, Number, Option, whole_number
from gm_companion.language.kinds.names import Several, Who
from gm_companion.language.request import AsTyped
from gm_companion.rules.blades import attacks, escapes
from gm_companion.rules.blades.duel import Fight
from gm_companion.rules.blades.sheet import WOUND_LEVELS, Sheet, WoundLevel
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import counted

BLADES = (Sheet,)
FIGHTER = Who(games=BLADES)


class Shares(Argument):
    """The damage for each target, as in `3,1`."""

    name = "N,N"

    def read(self, reading: Reading) -> list[int]:
        text = reading.words.take()[0].text
        if not text:
            return []
        return [self._share(share) for share in text.split(",")]

    def accept(self, reading: Reading, value: list[int | AsTyped]) -> list[int]:
        """Each share may be `as_typed`, since each has a box of its own."""
        return [self._share(share) for share in value]

    def spell(self, reading: Reading, value: list[int]) -> str:
        return ",".join(map(str, value))

    def _share(self, share: int | str | AsTyped) -> int:
        text = share.text if isinstance(share, AsTyped) else str(share)
        return whole_number(text, "A share", 1, 999)


@command("strike", Maybe(Several(games=BLADES)), Option("shares", Shares()), example="strike 5,6 shares=3,1")
def strike(call: Call, named: list[Fighter] | None = None, shares: list[int] | None = None) -> str:
    """Turn a stored bonus of 3 or more into damage. Against a group, name the target, or several to split the damage
    before armour: evenly, unless `shares` says otherwise."""
    first_named = named[0] if named else None
    fight = at_hand(call, Fight, first_named)
    targets = attacks.targets(fight, [each.id for each in named or ()])
    if not shares:
        split = attacks.even_shares(attacks.bonus_damage(fight), targets)
    elif len(shares) == len(targets):
        split = dict(zip(targets, shares, strict=True))
    else:
        raise Refusal(f"That is {counted(len(shares), 'share')} for {counted(len(targets), 'target')}.")
    return played(call, *attacks.struck(fight, split))


def _target(fight: Fight, named: Fighter | None, attack: attacks.Attack) -> str:
    ids = [named.id] if named else []
    return attacks.targets(fight, ids, attack)[0]


@command("subdue", Maybe(FIGHTER))
def subdue(call: Call, named: Fighter | None = None) -> str:
    """Subdue someone, in place of a strike that would put them out. They take half the damage, and at most 4."""
    fight = at_hand(call, Fight, named)
    return played(call, *attacks.subdued(fight, _target(fight, named, attacks.SUBDUING)))


@command("effect", Choice(*attacks.EFFECTS), WhoBeforeDice(games=BLADES), BOTH_SIDES, Flag("strength"))
def effect(
    call: Call, kind: attacks.Effect, named: Fighter | None = None, dice: Rolls | None = None, strength: int = 0
) -> str:
    """Spend the bonus on a special effect. Its damage is added to an opposed roll of Dexterity, or of `strength`, which
    must be won. A disarm is at -3, and a fine called shot at -4. `force` moves a defender who stands fast, on Strength.
    A and B are real dice for the first side and the second."""
    fight = at_hand(call, Fight, named)
    target = _target(fight, named, attacks.SPECIAL_EFFECT)
    return played(call, *attacks.effect_tried(fight, kind, target, bool(strength), both(call, dice)))


@command("press", Number("METRES"))
def press(call: Call, metres: int) -> str:
    """Drive the other side back. Each metre costs 1 of the stored bonus."""
    return played(call, *attacks.pressed(at_hand(call, Fight), metres))


@command("retreat", Number("METRES"))
def retreat(call: Call, metres: int) -> str:
    """The side without the bonus gives ground. Each full 2 metres takes 1 off the bonus."""
    return played(call, *attacks.retreated(at_hand(call, Fight), metres))


@command("escape", FIGHTER, Choice("weapon", "offhand", "shield", "prone", "point"), Flag("breaks"), Flag("holds"))
def escape(call: Call, who: Fighter, cost: escapes.Escape | Literal["shield"], breaks: int = 0, holds: int = 0) -> str:
    """Cancel the other side's bonus, or the strike just taken, before the next roll. It costs a weapon or shield, or
    dropping prone. A Fudge `point` cancels only a bonus. A lost weapon breaks 1 time in 3: the app rolls for that,
    unless you say `breaks` or `holds`."""
    fight = at_hand(call, Fight, who)
    how: escapes.Escape = "offhand" if cost == "shield" else cost
    if breaks and holds:
        raise Refusal("It breaks or it holds, not both.")
    broken = bool(breaks)
    if not (breaks or holds):
        broken = escapes.rolled_to_break(who.sheet, how, lambda: call.chance)
    return played(call, *escapes.escaped(fight, who.id, how, broken))


@command("shrug", FIGHTER, Maybe(Choice(*WOUND_LEVELS, name="LEVEL")), Option("wound", Number()))
def shrug(call: Call, who: Fighter, level: WoundLevel | None = None, number: int | None = None) -> str:
    """Spend a Fudge point to make a wound one level lighter, if a box is free: the latest, unless one is named."""
    index = escapes.wound_to_shrug(who.name, who.sheet, level, number)
    sheet, text = escapes.shrugged(who.name, who.sheet, index, call.campaign.rules)
    if len(sheet.wounds) < len(who.sheet.wounds):
        return change_sheet(call, who, sheet, text, [index])
    return change_sheet(call, who, sheet, text)


@command("rise", FIGHTER, BOTH_SIDES)
def rise(call: Call, who: Fighter, dice: Rolls | None = None) -> str:
    """Try to get up from prone, by winning a roll of Dexterity -2 against Dexterity. A and B are real dice for the
    first side and the second."""
    return played(call, *escapes.rising_tried(at_hand(call, Fight, who), who.id, both(call, dice)))
