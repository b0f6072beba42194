"""Asking what a Lace & Steel duellist holds, since Technique counts only with a rapier."""

from collections.abc import Sequence

from msgspec.structs import replace

from gm_companion.campaign.records import Character
from gm_companion.language.call import Call
from gm_companion.language.kinds.arguments import Option, Text, tidy
from gm_companion.rules.lace.rapier import may_have_a_rapier
from gm_companion.rules.refusal import Offer, Refusal
from gm_companion.rules.text import listed

WEAPONS = Option("weapons", Text("WEAPON[,WEAPON]"))
RAPIER = "rapier"
OTHER = "other"


def settle_weapons(call: Call, pair: Sequence[Character], typed: str | None) -> None:
    """Enter the weapons that were typed. With none typed, refuse if someone with Technique may or may not have a
    rapier."""
    unknown = [who for who in pair if may_have_a_rapier(who.sheet)]
    if typed:
        _enter(call, unknown, [tidy(weapon, "A weapon") for weapon in typed.split(",")])
    elif any(who.sheet.technique for who in unknown):
        raise Refusal(_question(unknown), *_answers(call, unknown))


def _question(unknown: list[Character]) -> str:
    doubts = [f"{who.name}'s “{who.sheet.weapon}” may or may not be one" for who in unknown if who.sheet.weapon]
    blank = [who.name for who in unknown if not who.sheet.weapon]
    if blank:
        doubts.append(f"no weapon is entered for {listed(blank, 'or')}")
    example = ",".join([RAPIER, "cutlass"][: len(unknown)])
    return f"Technique counts only with a rapier, and {listed(doubts)}. Say what they hold, as in: weapons={example}"


def _answers(call: Call, unknown: list[Character]) -> list[Offer]:
    names = [who.name for who in unknown]
    if len(names) == 1:
        answers = {f"{names[0]} has a rapier": RAPIER, "Another weapon": OTHER}
    else:
        answers = {
            "Both have rapiers": f"{RAPIER},{RAPIER}",
            f"Only {names[0]} has one": f"{RAPIER},{OTHER}",
            f"Only {names[1]} has one": f"{OTHER},{RAPIER}",
            "Neither has": f"{OTHER},{OTHER}",
        }
    return [call.offer(label, f"weapons={weapons}") for label, weapons in answers.items()]


def _enter(call: Call, unknown: list[Character], weapons: list[str]) -> None:
    if not unknown:
        raise Refusal("Both have a weapon entered already. Change one with: set WHO weapon=WEAPON")
    if len(weapons) != len(unknown):
        raise Refusal(f"Give one weapon each for {listed([who.name for who in unknown])}, and for nobody else.")
    for who, weapon in zip(unknown, weapons, strict=True):
        call.put(replace(who, sheet=replace(who.sheet, weapon=weapon)))
        call.remarks.append(f"{who.name}'s weapon is entered as {weapon}.")
    armed = [call.campaign.characters[who.id] for who in unknown]
    if unclear := [who for who in armed if may_have_a_rapier(who.sheet)]:
        raise Refusal(f"“{unclear[0].sheet.weapon}” may or may not be a rapier. If it is, call it just that.")
