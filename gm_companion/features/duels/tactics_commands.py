"""Fudging Blades: tactics, shots and ambushes"""

from gm_companion.campaign.queries.tabletop_duels import table_of
from gm_companion.campaign.records import Fighter
from gm_companion.features.duels.blades_commands import BLADES, FIGHTER
from gm_companion.features.duels.dice import ONE_ROLL, FudgeDice, Rolls, thrown
from gm_companion.features.duels.moves import at_hand, change_sheet, make_free, played
from gm_companion.language.call import Call, sentences
from gm_companion.language.command import command
from gm_companion.language.grammar import Maybe
from gm_companion.language.kinds.arguments import Choice, Clause, Flag, Name, Number, Option
from gm_companion.language.kinds.names import Several, Who
from gm_companion.rules.blades import missiles, tactics, wounds
from gm_companion.rules.blades.dice import Dice
from gm_companion.rules.blades.duel import Acrobatics, Fight, Stance
from gm_companion.rules.blades.rounds import STANCES
from gm_companion.rules.blades.sheet import LEVELS, WOUND_LEVELS, Level, WoundLevel
from gm_companion.rules.refusal import Refusal

TARGET = Clause("at", Who("TARGET", games=BLADES), needed=True)


@command("stance", FIGHTER, Choice(*STANCES))
def stance(call: Call, who: Fighter, which: Stance) -> str:
    """A side's stance, until it is changed. All-out is +1, and a loss or tie is 2 worse; defensive is -1, and a loss is
    2 lighter."""
    return played(call, *tactics.in_stance(at_hand(call, Fight, who), who.id, which))


@command("acrobatics", FIGHTER, Choice("evade", "attack", "off"))
def acrobatics(call: Call, who: Fighter, how: Acrobatics) -> str:
    """Acrobatics stands in for the weapon skill, and deals no damage. The unarmed may evade, with no reach penalty."""
    return played(call, *tactics.using_acrobatics(at_hand(call, Fight, who), who.id, how))


@command("luck", FIGHTER, ONE_ROLL)
def luck(call: Call, who: Fighter, dice: Rolls | None = None) -> str:
    """Look for an improvised weapon: it takes a Good Luck roll."""
    return played(call, *tactics.luck_tried(at_hand(call, Fight, who), who.id, thrown(call, dice)))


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
    messages = []
    for who in leavers:
        fight = at_hand(call, Fight, who)
        messages.append(played(call, *tactics.withdrawn(fight, who.id)))
    return sentences(messages)


@command("enter", Several(games=BLADES), Clause("with", Who("ALLY", games=BLADES), needed=True))
def enter(call: Call, joiners: list[Fighter], ally: Fighter) -> str:
    """Join a fight that is under way, on an ally's side."""
    messages = []
    for who in joiners:
        make_free(call, who)
        fight = at_hand(call, Fight, ally)
        side = fight.side_of(ally.id)
        fight, text = tactics.entered(fight, who.id, who.name, who.sheet, side, call.new_id())
        messages.append(played(call, fight, text))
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
        sheet, text = wounds.tired(who.name, who.sheet)
        messages.append(change_sheet(call, who, sheet, text))
    return sentences(messages)


@command("wound", FIGHTER, Choice(*WOUND_LEVELS, name="LEVEL"))
def wound(call: Call, who: Fighter, level: WoundLevel) -> str:
    """Tick a box by hand, for a fall or a fire: scratch, hurt, very-hurt, incapacitated or near-death."""
    sheet, text = wounds.ticked(who.name, who.sheet, level, call.campaign.rules)
    return change_sheet(call, who, sheet, text)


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
    dice: Rolls | None = None,
) -> str:
    """A shot from point-blank, short, medium, long or extreme range: against Good, or a moving target's Dexterity. The
    shooter's dice come first. `damage` is extra for the weapon."""
    if dice and len(dice) > 1 and not moving:
        raise Refusal("A still target doesn't roll: give one roll, or say that it is `moving`.")
    rules = call.campaign.rules
    deed = f"shoots at {target.name}"
    dodge = None
    if moving:
        dodge = thrown(call, dice, 1)
        deed += f", who rolls {dodge}"
    aim = missiles.shot(who.sheet, rules, _is_prone(call, who), distance, bool(aimed), extra or 0)
    against = missiles.difficulty_of_hitting(target.sheet, dodge, rules)
    return _attack(call, who, target, deed, aim, thrown(call, dice), against)


@command("ambush", FIGHTER, TARGET, Choice(*LEVELS, name="DIFFICULTY"), ONE_ROLL)
def ambush(call: Call, who: Fighter, target: Fighter, difficulty: Level, dice: Rolls | None = None) -> str:
    """A surprise attack, unopposed, against a difficulty on the ladder. The whole margin is damage, less armour."""
    aim = missiles.ambush(who.sheet, call.campaign.rules, _is_prone(call, who))
    return _attack(call, who, target, f"ambushes {target.name}", aim, thrown(call, dice), LEVELS[difficulty])


def _is_prone(call: Call, who: Fighter) -> bool:
    return call.present.status(who.id) == "prone"


def _attack(call: Call, who: Fighter, target: Fighter, deed: str, aim: missiles.Aim, dice: Dice, against: int) -> str:
    if who.id == target.id:
        raise Refusal(f"{who.name} needs someone else as a target.")
    if not call.present.can_act(who.id):
        raise Refusal(f"{who.name} is {call.present.status(who.id)}, and can't attack.")
    sheet, result = missiles.attacked(target.sheet, aim, dice, against, call.campaign.rules)
    return change_sheet(call, target, sheet, f"{who.name} {deed}. {result}.")
