"""Rapier duels"""

from gm_companion.campaign.records import Character, Focus
from gm_companion.commands.arguments import Clause, Flag
from gm_companion.commands.blows import OneBlow
from gm_companion.commands.call import Call
from gm_companion.commands.grammar import Maybe, command
from gm_companion.commands.names import Who
from gm_companion.commands.topics.abilities import react
from gm_companion.rules.lace import facts, rapier
from gm_companion.rules.lace.sheet import DODGE
from gm_companion.rules.lace.wounds import Blow
from gm_companion.rules.refusal import Refusal
from gm_companion.views.board import DuelView, current_duel, duel_data, duel_of, duel_title, duel_words


def _current(call: Call) -> DuelView:
    if duel := current_duel(call.present):
        return duel
    raise Refusal("There is no duel yet. Start one with: duel A vs B")


def _focus_on(call: Call, who: Character) -> DuelView:
    duel = duel_of(call.present, who.id)
    if not duel:
        raise Refusal(f"{who.name} is not in a duel. Start one with: duel A vs B")
    if duel != current_duel(call.present):
        call.put(Focus(who.id))
    return duel


@command("duel", Who("A"), Clause("vs", Who("B")), Flag("first-blood"), example="duel Rudolph vs Rupert first-blood")
def duel(call: Call, who: Character, foe: Character | None, first_blood: int) -> str:
    """Start a duel and make it the current one. With one name, go back to that fighter's duel."""
    if foe:
        call.record(facts.Duel, who, foe=foe.id, first_blood=bool(first_blood))
        if not (who.sheet.has_rapier and foe.sheet.has_rapier):
            call.remarks.append("It isn't rapier against rapier, so Technique parries nothing.")
    elif first_blood:
        raise Refusal("first-blood goes with a new duel: duel A vs B first-blood")
    view = _focus_on(call, who)
    terms = ", to first blood" if view.first_blood else ""
    return f"{duel_title(call.present, view)}{terms}. {duel_words(call.present, view)}."


@command(
    "touch",
    Who(),
    Maybe(OneBlow()),
    Flag("take"),
    Flag("dodge"),
    Flag("push"),
    Flag("technique"),
    example="touch Rupert 2b dodge push",
)
def touch(call: Call, who: Character, blow: Blow | None, take: int, dodge: int, push: int, technique: int) -> str:
    """WHO was touched, by a Single if no wound is given. They parry if they can, unless they `take` it or `dodge`.
    During a cooldown a Dodge needs `push` (1 Fatigue) or, under the house rule, `technique`."""
    if take and dodge:
        raise Refusal("They can take the blow or dodge it, not both.")
    if (push or technique) and not dodge:
        raise Refusal("`push` and `technique` pay for a Dodge, so they go with `dodge`.")
    blow, fighter = blow or Blow(1), call.then(who)
    foe = call.present.condition(rapier.duel_of(fighter).foe)
    result = "dodged" if dodge else "parried" if not take and rapier.can_parry(fighter, foe) else "landed"
    call.record(facts.Touch, who, grade=blow.grade, result=result)
    message = f"{who.name} parries the {blow}."
    if dodge:
        ability = who.sheet.ability(DODGE)
        if not ability:
            raise Refusal(f"{who.name} has no Dodge Ability. Enter it with: learn {who.number} Dodge 10m reaction")
        pays = "technique" if technique else "fatigue" if push else "nothing"
        message = f"The {blow} misses. {react(call, who, ability, pays, None)}"
    elif result == "landed":
        call.record(facts.Hit, who, grade=blow.grade, location=blow.location)
        message = call.report(who, str(blow))
    return f"{message} {duel_words(call.present, _focus_on(call, who))}."


@command("desperate", Who())
def desperate(call: Call, who: Character) -> str:
    """Desperate Measures: 1 Technique after three seconds, once a combat. Use `stop` if they are disturbed."""
    call.record(facts.Desperate, who)
    _focus_on(call, who)
    return f"{who.name} takes Desperate Measures: 1 Technique in {rapier.DESPERATE_SECONDS} seconds."


@command("end", Maybe(Who("WINNER")))
def end(call: Call, winner: Character | None) -> str:
    """Close the current duel, or the winner's if the other yields. Technique is full again."""
    view = _focus_on(call, winner) if winner else _current(call)
    if not view.over:
        call.record(facts.End, winner or call.campaign.characters[view.fighters[0]], won=bool(winner))
    return f"{duel_words(call.present, _current(call))}."


@command("show duel")
def show_duel(call: Call) -> str:
    """The current duel, or the one just finished."""
    view = _current(call)
    data = duel_data(call.present, view)
    return call.answer(
        "\n".join([f"{duel_title(call.present, view)}. {duel_words(call.present, view)}.", *data["log"]]), data
    )
