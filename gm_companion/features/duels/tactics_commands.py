"""Fudging Blades: tactics, shots and ambushes"""

from typing import Any

from msgspec.structs import replace

from gm_companion.campaign.queries.tabletop_duels import table_of
from gm_companion.campaign.records import Fighter
from gm_companion.features.duels.blades_commands import BLADES, FIGHTER
from gm_companion.features.duels.dice import FudgeDice, Rolls, thrown
from gm_companion.features.duels.moves import at_hand, change_sheet, make_free, played
from gm_companion.language.arguments import Choice, Clause, Flag, Name, Number, Option
from gm_companion.language.call import Call, sentences
from gm_companion.language.command import command
from gm_companion.language.grammar import Maybe
from gm_companion.language.names import Several, Who
from gm_companion.rules.blades import missiles, tactics
from gm_companion.rules.blades.dice import Dice
from gm_companion.rules.blades.duel import Fight
from gm_companion.rules.blades.rounds import STANCES, attribute
from gm_companion.rules.blades.sheet import LEVELS, WOUND_LEVELS
from gm_companion.rules.blades.wounds import free_box, wounded
from gm_companion.rules.refusal import Refusal

TARGET = Clause("at", Who("TARGET", games=BLADES), needed=True)
ONE_ROLL = FudgeDice("DICE", 1)


@command("stance", FIGHTER, Choice(*STANCES))
def stance(call: Call, who: Fighter, which: Any) -> str:
    """A side's stance, until it is changed. All-out is +1, and a loss or tie is 2 worse; defensive is -1, and a loss is
    2 lighter."""
    return played(call, *tactics.in_stance(at_hand(call, Fight, who), who.id, which))


@command("acrobatics", FIGHTER, Choice("evade", "attack", "off"))
def acrobatics(call: Call, who: Fighter, how: Any) -> str:
    """Acrobatics stands in for the weapon skill, and deals no damage. The unarmed may evade, with no reach penalty."""
    return played(call, *tactics.tumbling(at_hand(call, Fight, who), who.id, how))


@command("luck", FIGHTER, ONE_ROLL)
def luck(call: Call, who: Fighter, typed: Rolls | None = None) -> str:
    """Look for an improvised weapon: it takes a Good Luck roll."""
    return played(call, *tactics.lucky(at_hand(call, Fight, who), who.id, thrown(call, typed)))


@command("grab", FIGHTER, Maybe(Name("ITEM")), Flag("offhand"), example="grab Athos candlestick")
def grab(call: Call, who: Fighter, item: str | None = None, offhand: int = 0) -> str:
    """After winning a round with Acrobatics, take up a dropped weapon, or the ITEM that Luck found. Outside a duel a
    dropped one is simply picked up."""
    fight = table_of(call.campaign, who.id)
    if isinstance(fight, Fight) and fight.duel.holds(who.id) and not fight.over:
        return played(call, *tactics.grabbed(at_hand(call, Fight, who), who.id, bool(offhand), item))
    if not call.present.can_act(who.id):
        raise Refusal(f"{who.name} is {call.present.status(who.id)}, and can't pick anything up.")
    sheet, taken = tactics.picked_up(who.name, who.sheet, bool(offhand))
    return change_sheet(call, who, sheet, f"{who.name} picks up the {taken}.")


@command("withdraw", Several(games=BLADES))
def withdraw(call: Call, leavers: list[Fighter]) -> str:
    """Leave the fight. A side loses when its last member does."""
    return sentences([played(call, *tactics.withdrawn(at_hand(call, Fight, who), who.id)) for who in leavers])


@command("enter", Several(games=BLADES), Clause("with", Who("ALLY", games=BLADES), needed=True))
def enter(call: Call, joiners: list[Fighter], ally: Fighter) -> str:
    """Join a fight that is under way, on an ally's side."""
    messages = []
    for who in joiners:
        make_free(call, who)
        fight = at_hand(call, Fight, ally)
        messages.append(
            played(call, *tactics.entered(fight, who.id, who.name, who.sheet, fight.side_of(ally.id), call.new_id()))
        )
    return sentences(messages)


@command("quarters", Choice("close", "open"))
def quarters(call: Call, room: str) -> str:
    """Close quarters cancels reach."""
    return played(call, *tactics.at_quarters(at_hand(call, Fight), room == "close"))


@command("tire", Several(games=BLADES))
def tire(call: Call, fighters: list[Fighter]) -> str:
    """Endurance drops a level. One below Terrible, the fighter collapses."""
    messages = []
    for who in fighters:
        if who.sheet.collapsed:
            raise Refusal(f"{who.name} has collapsed already.")
        sheet = replace(who.sheet, exhaustion=who.sheet.exhaustion + 1)
        left = next((word for word, value in LEVELS.items() if value == LEVELS[sheet.endurance] - sheet.exhaustion), "")
        text = f"{who.name} tires, to {left.title()} Endurance." if left else f"{who.name} collapses, exhausted."
        messages.append(change_sheet(call, who, sheet, text))
    return sentences(messages)


@command("wound", FIGHTER, Choice(*WOUND_LEVELS, name="LEVEL"))
def wound(call: Call, who: Fighter, level: Any) -> str:
    """Tick a box by hand, for a fall or a fire: scratch, hurt, very-hurt, incapacitated or near-death."""
    if not (box := free_box(who.sheet, level, call.campaign.rules)):
        raise Refusal(f"{who.name} has no free box at {WOUND_LEVELS[level].name} or above.")
    return change_sheet(call, who, wounded(who.sheet, box), f"{who.name} is wounded: {WOUND_LEVELS[box].name}.")


@command(
    "shoot",
    FIGHTER,
    TARGET,
    Choice(*missiles.RANGES, name="RANGE"),
    Flag("aimed"),
    Flag("moving"),
    Option("damage", Number()),
    FudgeDice("DICE [DICE]", 1, 2),
    example="shoot Aramis at Jussac short moving",
)
def shoot(
    call: Call,
    who: Fighter,
    target: Fighter,
    distance: str,
    aimed: int = 0,
    moving: int = 0,
    extra: int | None = None,
    typed: Rolls | None = None,
) -> str:
    """A shot from point-blank, short, medium, long or extreme range: against Good, or a moving target's Dexterity. The
    shooter's dice come first. `damage` is extra for the weapon."""
    if typed and len(typed) > 1 and not moving:
        raise Refusal("A still target doesn't roll: give one roll, or say that it is `moving`.")
    dodge = thrown(call, typed, 1) if moving else None
    against = (
        attribute(target.sheet, "dexterity", call.campaign.rules).total + dodge.total
        if dodge
        else missiles.STILL_TARGET
    )
    deed = f"shoots at {target.name}" + (f", who rolls {dodge}" if dodge else "")
    return _attack(call, who, target, deed, thrown(call, typed), against, extra or 0, distance, bool(aimed))


@command("ambush", FIGHTER, TARGET, Choice(*LEVELS, name="DIFFICULTY"), ONE_ROLL)
def ambush(call: Call, who: Fighter, target: Fighter, difficulty: Any, typed: Rolls | None = None) -> str:
    """A surprise attack, unopposed, against a difficulty on the ladder. The whole margin is damage, less armour."""
    return _attack(call, who, target, f"ambushes {target.name}", thrown(call, typed), LEVELS[difficulty])


def _attack(
    call: Call,
    who: Fighter,
    target: Fighter,
    deed: str,
    dice: Dice,
    against: int,
    extra: int = 0,
    distance: str | None = None,
    aimed: bool = False,
) -> str:
    if who.id == target.id:
        raise Refusal(f"{who.name} needs someone else as a target.")
    if not call.present.can_act(who.id):
        raise Refusal(f"{who.name} is {call.present.status(who.id)}, and can't attack.")
    rules = call.campaign.rules
    attack = missiles.aim(who.sheet, rules, call.present.status(who.id) == "prone", distance, aimed)
    sheet, result = missiles.caught(target.sheet, attack, dice, against, extra, rules)
    return change_sheet(call, target, sheet, f"{who.name} {deed}. {result}.")
