"""Everything between rolls that costs no bonus: stances, Acrobatics, improvised weapons, coming and going."""

from msgspec.structs import replace

from gm_companion.rules.blades.dice import Dice
from gm_companion.rules.blades.duel import Acrobatics, Fight, Member, Moved, Side, Stance, side_ahead
from gm_companion.rules.blades.rounds import attribute
from gm_companion.rules.blades.sheet import LEVELS, Sheet, rearmed
from gm_companion.rules.refusal import Refusal

IMPROVISED_WEAPON = "improvised weapon"


def in_stance(fight: Fight, who: str, stance: Stance) -> Moved:
    fight.require_in(who)
    side = fight.side_of(who)
    how = {"normal": "normally", "all-out": "all out", "defensive": "defensively"}[stance]
    return fight.with_side(side, stance=stance), f"{fight.side_name(side)}: fighting {how}."


def using_acrobatics(fight: Fight, who: str, how: Acrobatics) -> Moved:
    fight.require_in(who)
    sheet = fight.sheets[who]
    if how == "evade" and sheet.armed:
        raise Refusal(f"Only the unarmed may evade with Acrobatics. {fight.names[who]} can attack with it.")
    skill = "Brawling" if sheet.disarmed else "weapon skill"
    deed = {"off": f"fights with {skill}", "evade": "evades with Acrobatics", "attack": "attacks with Acrobatics"}
    return fight.with_member(who, acrobatics=how), f"{fight.names[who]} {deed[how]}."


def luck_tried(fight: Fight, who: str, dice: Dice) -> Moved:
    """They look for an improvised weapon."""
    if fight.require_in(who).spotted:
        raise Refusal(f"{fight.names[who]} has found something already: winning a round with Acrobatics grabs it.")
    total = attribute(fight.sheets[who], "luck", fight.rules) + dice.total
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
    """They take up what they dropped; or, if `item` names it or there is nothing else, what their Luck found."""
    member = fight.require_in(who)
    sheet = fight.sheets[who]
    name = fight.names[who]
    won_the_round = fight.duel.may_grab and side_ahead(fight.duel.margin) == fight.side_of(who)
    if not won_the_round or member.acrobatics == "off":
        raise Refusal(f"Grabbing a weapon takes winning a round with Acrobatics, and {name} hasn't just done so.")
    if item and not member.spotted:
        raise Refusal(f"It takes a Good Luck roll to find an improvised weapon, and {name} hasn't made one.")
    dropped = sheet.dropped_offhand if offhand else sheet.dropped
    if member.spotted and (item or not dropped):
        item = item or IMPROVISED_WEAPON
        sheet = _improvising(name, sheet, item, offhand)
        fight = fight.with_member(who, spotted=False)
    else:
        sheet, item = picked_up(name, sheet, offhand)
    fight = fight.with_sheet(who, sheet).with_member(who, acrobatics="off")
    return fight.with_duel(may_grab=False), f"{name} snatches up the {item}."


def _improvising(name: str, sheet: Sheet, item: str, offhand: bool) -> Sheet:
    if not (offhand or sheet.armed):
        return replace(sheet, weapon=item, improvised=True, usual_weapon=sheet.own_weapon)
    if sheet.offhand:
        raise Refusal(f"{name} has no hand free for it.")
    return replace(sheet, offhand=item, offhand_improvised=True)


def withdrawn(fight: Fight, who: str) -> Moved:
    fight.require_running()
    if fight.duel.member(who).withdrawn:
        raise Refusal(f"{fight.names[who]} is no longer in the fight.")
    return fight.with_member(who, withdrawn=True, prone=False, struck=False), f"{fight.names[who]} leaves the fight."


def entered(fight: Fight, who: str, name: str, sheet: Sheet, side: int, entry: str) -> Moved:
    """They join a side: for the first time, or having withdrawn from either."""
    fight.require_running()
    foes = fight.duel.sides[1 - side].members
    if who in fight.duel.fighters[1 - side] and len(foes) > 1:
        fight = fight.with_side(1 - side, members=tuple(foe for foe in foes if foe.who != who))
    text = f"{name} joins the fight beside {fight.side_name(side)}."
    if who in fight.duel.fighters[side]:
        return fight.with_member(who, withdrawn=False, joined=entry), text
    fight = fight._replace(sheets={**fight.sheets, who: sheet}, names={**fight.names, who: name})
    allies = fight.duel.sides[side].members
    return fight.with_side(side, members=(*allies, Member(who, entry))), text


def at_quarters(fight: Fight, close: bool) -> Moved:
    fight.require_running()
    text = "Close quarters: length gives no advantage." if close else "There is room to use a long weapon."
    return fight.with_duel(close_quarters=close), text


def closed(fight: Fight, winner: str | None) -> Fight:
    """Wounds stay. Stances, prone and subdued clear. `winner` is anyone on a side that the other yields to."""
    sides = []
    for side in fight.duel.sides:
        members = (Member(each.who, each.joined, withdrawn=each.withdrawn) for each in side.members)
        sides.append(Side(tuple(members)))
    if winner:
        winner = fight.duel.fighters[fight.side_of(winner)][0]
    return fight.with_duel(sides=tuple(sides), bonus=0, closed=True, winner=fight.winner or winner)
