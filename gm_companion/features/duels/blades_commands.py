"""Fudging Blades: using the bonus, and escaping it"""

from typing import Any

from gm_companion.campaign.records import Fighter
from gm_companion.features.duels.dice import BOTH_SIDES, Rolls, WhoBeforeDice, both
from gm_companion.features.duels.moves import at_hand, change_sheet, played
from gm_companion.language.arguments import Choice, Flag, Number, Option, Text, whole_number
from gm_companion.language.call import Call
from gm_companion.language.command import command
from gm_companion.language.grammar import Maybe
from gm_companion.language.names import Several, Who
from gm_companion.rules.blades import attacks, escapes
from gm_companion.rules.blades.duel import Fight
from gm_companion.rules.blades.sheet import WOUND_LEVELS, Sheet
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import counted

BLADES = (Sheet,)
FIGHTER = Who(games=BLADES)


@command("strike", Maybe(Several(games=BLADES)), Option("shares", Text("N,N")), example="strike 5,6 shares=3,1")
def strike(call: Call, named: list[Fighter] | None = None, shares: str | None = None) -> str:
    """Turn a stored bonus of 3 or more into damage. Against a group, name the target, or several to split the damage
    before armour: evenly, unless `shares` says otherwise."""
    fight = at_hand(call, Fight, named[0] if named else None)
    targets = attacks.targets(fight, [each.id for each in named or ()])
    split = attacks.even_shares(attacks.force(fight), targets)
    if shares:
        numbers = [whole_number(share, "A share", 1, 999) for share in shares.split(",")]
        if len(numbers) != len(targets):
            raise Refusal(f"That is {counted(len(numbers), 'share')} for {counted(len(targets), 'target')}.")
        split = dict(zip(targets, numbers, strict=True))
    return played(call, *attacks.struck(fight, split))


@command("subdue", Maybe(FIGHTER))
def subdue(call: Call, named: Fighter | None = None) -> str:
    """In place of a strike that would put them out: they take half the damage, at most 4, and are subdued."""
    fight = at_hand(call, Fight, named)
    return played(call, *attacks.subdued(fight, attacks.targets(fight, [named.id] if named else [], "Subduing")[0]))


@command("effect", Choice(*attacks.EFFECTS), WhoBeforeDice(games=BLADES), BOTH_SIDES, Flag("strength"))
def effect(
    call: Call, kind: attacks.Effect, named: Fighter | None = None, typed: Rolls | None = None, strength: int = 0
) -> str:
    """Trade the damage for a bonus on an opposed roll of Dexterity, or of `strength`: a disarm is at -3 and a fine
    called shot at -4. `force` moves a defender who stands fast, on Strength. Dice are in side order; a tie fails."""
    fight = at_hand(call, Fight, named)
    target = attacks.targets(fight, [named.id] if named else [], attacks.SPECIAL_EFFECT)[0]
    return played(call, *attacks.effected(fight, kind, target, bool(strength), both(call, typed)))


@command("press", Number("METRES"))
def press(call: Call, metres: int) -> str:
    """The holder of the bonus pays 1 a metre to drive the other side back."""
    return played(call, *attacks.pressed(at_hand(call, Fight), metres))


@command("retreat", Number("METRES"))
def retreat(call: Call, metres: int) -> str:
    """The other side takes 1 off the bonus for each full 2 metres that it gives."""
    return played(call, *attacks.retreated(at_hand(call, Fight), metres))


@command("escape", FIGHTER, Choice("weapon", "offhand", "shield", "prone", "point"), Flag("breaks"), Flag("holds"))
def escape(call: Call, who: Fighter, cost: Any, breaks: int = 0, holds: int = 0) -> str:
    """Until the next roll, wipe the bonus or the strike just taken by losing a weapon or shield, or by dropping prone;
    a Fudge point wipes a bonus. A weapon breaks 1 time in 3: the app rolls, unless it `breaks` or `holds`."""
    fight = at_hand(call, Fight, who)
    how: escapes.Escape = "offhand" if cost == "shield" else cost
    if breaks and holds:
        raise Refusal("It breaks or it holds, not both.")
    rolls = escapes.may_break(who.sheet, how) and not (breaks or holds)
    broken = call.chance.randrange(escapes.BREAKS_ONE_IN) == 0 if rolls else bool(breaks)
    return played(call, *escapes.escaped(fight, who.id, how, broken))


@command("shrug", FIGHTER, Maybe(Choice(*WOUND_LEVELS, name="LEVEL")), Option("wound", Number()))
def shrug(call: Call, who: Fighter, level: str | None = None, number: int | None = None) -> str:
    """Spend a Fudge point to make a wound one level lighter, if a box is free: the latest, unless one is named."""
    wounds = who.sheet.wounds
    named = [n for n, wound in enumerate(wounds) if level in (None, wound) and number in (None, n + 1)]
    if wounds and not named:
        raise Refusal(f"{who.name} has no such wound: only {', '.join(WOUND_LEVELS[each].name for each in wounds)}.")
    sheet, text = escapes.shrugged(who.name, who.sheet, named[-1] if named else None, call.campaign.rules)
    return change_sheet(call, who, sheet, text, named[-1:] if len(sheet.wounds) < len(wounds) else ())


@command("rise", FIGHTER, BOTH_SIDES)
def rise(call: Call, who: Fighter, typed: Rolls | None = None) -> str:
    """Get up from prone, by winning Dexterity -2 against Dexterity. Dice are in side order, and a tie fails."""
    return played(call, *escapes.risen(at_hand(call, Fight, who), who.id, both(call, typed)))
