"""Rapier duels"""

from gm_companion.campaign.records import Character
from gm_companion.features.duels.looking import focus_on_fighter
from gm_companion.features.duels.overview import duel_words
from gm_companion.features.duels.turns import keep_the_turn_shared
from gm_companion.features.duels.weapons import WEAPONS, settle_weapons
from gm_companion.features.field.ability_commands import react
from gm_companion.features.field.doubts.alike import AnyReport
from gm_companion.features.field.doubts.repeats import look_for_repeats
from gm_companion.language.call import Call
from gm_companion.language.command import command
from gm_companion.language.grammar import Maybe
from gm_companion.language.kinds.arguments import Flag
from gm_companion.language.kinds.blows import OneBlow
from gm_companion.language.kinds.names import Who
from gm_companion.language.kinds.when import When
from gm_companion.rules.lace import facts, rapier
from gm_companion.rules.lace.sheet import DODGE
from gm_companion.rules.lace.wounds import Blow
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import plain


@command(
    "touch",
    Who(),
    Maybe(OneBlow()),
    Flag("take"),
    Flag("dodge"),
    Flag("push"),
    Flag("technique"),
    WEAPONS,
    When(),
    example="touch Rupert 2b dodge push",
)
def touch(
    call: Call,
    who: Character,
    blow: Blow | None = None,
    take: int = 0,
    dodge: int = 0,
    push: int = 0,
    technique: int = 0,
    weapons: str | None = None,
    at: int | None = None,
) -> str:
    """Say that a duellist was touched, by a Single unless you give a wound. They parry if they can, unless they `take`
    it or `dodge`. During a cooldown a Dodge needs `push`, for 1 Fatigue, or `technique` if your house rules allow.
    `weapons` is as for `duel`. A late touch is judged by the duel as it stood then."""
    if take and dodge:
        raise Refusal("They can take the blow or dodge it, not both.")
    if push and technique:
        raise Refusal("A Dodge is paid for with `push` or with `technique`, not both.")
    if (push or technique) and not dodge:
        raise Refusal("`push` and `technique` pay for a Dodge, so they go with `dodge`.")
    at = call.dated(at)
    if call.when(at) and not call.then(who, at).duel:
        raise Refusal(f"{who.name} was not in a duel{call.when(at)}.")
    foe = call.campaign.characters[rapier.duel_of(call.then(who, at)).foe]
    settle_weapons(call, (who, foe), weapons)
    blow = blow or Blow(1)
    if dodge:
        call.record(facts.Touch, who, at, grade=blow.grade, result="dodged")
        message = f"The {blow} misses. {_dodge(call, who, push, technique, at)}"
    elif not take and rapier.can_parry(call.then(who, at), call.then(foe, at)):
        call.record(facts.Touch, who, at, grade=blow.grade, result="parried")
        message = f"{who.name} parries the {blow}{call.when(at)}."
    else:
        call.record(facts.Touch, who, at, grade=blow.grade, result="landed")
        hit_id = call.record(facts.Hit, who, at, grade=blow.grade, location=blow.location, via=call.author)
        if call.author:
            _look_for_another_referees_call(call, hit_id)
        message = call.report(who, f"{blow}{call.when(at)}")
    duel = focus_on_fighter(call, who)
    keep_the_turn_shared(call)
    return f"{message} {duel_words(call.present, duel)}."


def _look_for_another_referees_call(call: Call, hit_id: str) -> None:
    """One referee's like touches are a duel's ordinary course, and raise no doubt."""

    def told_apart(touched: AnyReport, other: AnyReport) -> bool:
        return plain(other.via) == plain(touched.via)

    look_for_repeats(call, [hit_id], told_apart)


def _dodge(call: Call, who: Character, push: int, technique: int, at: int) -> str:
    ability = who.sheet.ability(DODGE)
    if not ability:
        raise Refusal(f"{who.name} has no Dodge Ability. Enter it with: learn {who.number} Dodge 10m reaction")
    if technique:
        return react(call, who, ability, "technique", at)
    if push:
        return react(call, who, ability, "fatigue", at)
    return react(call, who, ability, "nothing", at)


@command("desperate", Who())
def desperate(call: Call, who: Character) -> str:
    """Desperate Measures: 1 Technique after three seconds, once a combat. Use `stop` if they are disturbed."""
    call.record(facts.Desperate, who)
    focus_on_fighter(call, who)
    return f"{who.name} takes Desperate Measures: 1 Technique in {rapier.DESPERATE_SECONDS} seconds."
