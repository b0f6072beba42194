"""Everything between rolls that costs no bonus: stances, Acrobatics, improvised weapons, coming and going."""

from typing import Literal

from msgspec.structs import replace

from gm_companion.rules.blades.dice import Dice
from gm_companion.rules.blades.duel import Fight, Member, Moved, Side, Stance
from gm_companion.rules.blades.rounds import attribute
from gm_companion.rules.blades.sheet import LEVELS, Sheet, rearmed
from gm_companion.rules.refusal import Refusal


def in_stance(fight: Fight, who: str, stance: Stance) -> Moved:
    fight.require_in(who)
    side = fight.side_of(who)
    how = {"normal": "normally", "all-out": "all out", "defensive": "defensively"}[stance]
    return fight.with_side(side, stance=stance), f"{fight.side_name(side)}: fighting {how}."


def tumbling(fight: Fight, who: str, how: Literal["off", "evade", "attack"]) -> Moved:
    fight.require_in(who)
    if how == "evade" and fight.sheets[who].armed:
        raise Refusal(f"Only the unarmed may evade with Acrobatics. {fight.names[who]} can attack with it.")
    skill = "Brawling" if fight.sheets[who].disarmed else "weapon skill"
    deed = {"off": f"fights with {skill}", "evade": "evades with Acrobatics", "attack": "attacks with Acrobatics"}
    return fight.with_member(who, acrobatics=how), f"{fight.names[who]} {deed[how]}."


def lucky(fight: Fight, who: str, dice: Dice) -> Moved:
    if fight.require_in(who).spotted:
        raise Refusal(f"{fight.names[who]} has found something already: winning a round with Acrobatics grabs it.")
    total = attribute(fight.sheets[who], "luck", fight.rules).total + dice.total
    found = total >= LEVELS["good"]
    result = "something lies within reach" if found else "nothing to hand, as it takes a Good roll"
    return fight.with_member(who, spotted=found), f"{fight.names[who]}'s Luck {dice} makes {total:+}: {result}."


def picked_up(name: str, sheet: Sheet, offhand: bool) -> tuple[Sheet, str]:
    """Their own weapon or shield, from the ground."""
    if sheet.dropped and not offhand:
        return rearmed(sheet), sheet.dropped
    if sheet.dropped_offhand:
        item = sheet.dropped_offhand
        return replace(sheet, offhand=item, offhand_improvised=False, dropped_offhand=""), item
    raise Refusal(f"{name} has dropped nothing there, and it takes a Good Luck roll to find an improvised weapon.")


def grabbed(fight: Fight, who: str, offhand: bool, item: str | None) -> Moved:
    """What they dropped; or, if `item` names it or there is nothing else, what their Luck found."""
    member, sheet, name = fight.require_in(who), fight.sheets[who], fight.names[who]
    won = fight.duel.may_grab and int(fight.duel.margin < 0) == fight.side_of(who) and member.acrobatics != "off"
    if not won:
        raise Refusal(f"Grabbing a weapon takes winning a round with Acrobatics, and {name} hasn't just done so.")
    if item and not member.spotted:
        raise Refusal(f"It takes a Good Luck roll to find an improvised weapon, and {name} hasn't made one.")
    if member.spotted and (item or not (sheet.dropped_offhand if offhand else sheet.dropped)):
        item, fight = item or "improvised weapon", fight.with_member(who, spotted=False)
        if offhand or sheet.armed:
            if sheet.offhand:
                raise Refusal(f"{name} has no hand free for it.")
            sheet = replace(sheet, offhand=item, offhand_improvised=True)
        else:
            sheet = replace(sheet, weapon=item, improvised=True, usual_weapon=sheet.own_weapon)
    else:
        sheet, item = picked_up(name, sheet, offhand)
    fight = fight.with_sheet(who, sheet).with_member(who, acrobatics="off").with_duel(may_grab=False)
    return fight, f"{name} snatches up the {item}."


def withdrawn(fight: Fight, who: str) -> Moved:
    fight.require_running()
    if fight.duel.member(who).withdrawn:
        raise Refusal(f"{fight.names[who]} is no longer in the fight.")
    return fight.with_member(who, withdrawn=True, prone=False, struck=False), f"{fight.names[who]} leaves the fight."


def entered(fight: Fight, who: str, name: str, sheet: Sheet, side: int, entry: str) -> Moved:
    fight.require_running()
    if who in fight.duel.fighters[1 - side] and len(fight.duel.fighters[1 - side]) > 1:  # They had withdrawn.
        fight = fight.with_side(1 - side, members=tuple(m for m in fight.duel.sides[1 - side].members if m.who != who))
    text = f"{name} joins the fight beside {fight.side_name(side)}."
    if who in fight.duel.fighters[side]:
        return fight.with_member(who, withdrawn=False, joined=entry), text
    fight = fight._replace(sheets={**fight.sheets, who: sheet}, names={**fight.names, who: name})
    return fight.with_side(side, members=(*fight.duel.sides[side].members, Member(who, entry))), text


def at_quarters(fight: Fight, close: bool) -> Moved:
    fight.require_running()
    text = "Close quarters: length gives no advantage." if close else "There is room to use a long weapon."
    return fight.with_duel(close_quarters=close), text


def closed(fight: Fight, winner: str | None) -> Fight:
    """Wounds stay. Stances, prone and subdued clear."""
    sides = tuple(
        Side(tuple(Member(m.who, m.joined, withdrawn=m.withdrawn) for m in side.members)) for side in fight.duel.sides
    )
    return fight.with_duel(sides=sides, bonus=0, closed=True, winner=fight.winner or winner)
