"""Using Abilities, pools and Ties"""

from collections.abc import Iterable, Sequence
from typing import Any

from gm_companion.campaign.queries.catalogue import catalogue_of, grade_name
from gm_companion.campaign.queries.outlook import task_words
from gm_companion.campaign.records import Anyone, Character
from gm_companion.language.arguments import Choice, Flag, Number
from gm_companion.language.call import Call, sentences
from gm_companion.language.command import command
from gm_companion.language.grammar import Argument, Maybe, Missing, Reading
from gm_companion.language.names import OneOf, Several, Who, matching
from gm_companion.language.when import When
from gm_companion.rules.lace import facts
from gm_companion.rules.lace.abilities import pushed
from gm_companion.rules.lace.condition import Effect
from gm_companion.rules.lace.sheet import Ability, Tie
from gm_companion.rules.refusal import Illegal, Refusal
from gm_companion.rules.text import listed
from gm_companion.rules.time_grades import countdown

ABILITY = OneOf("ABILITY", lambda reading: reading.found[0].sheet.abilities, "{} has no Ability")
TIE = OneOf("OBJECT", lambda reading: reading.found[0].sheet.ties, "{} has no Tie or Antipathy")
EFFECT = OneOf("EFFECT", lambda reading: reading.call.then(reading.found[0]).in_force, "{} is under no effect")
POOL = Choice("drive", "fatigue")


class Usable(OneOf[Ability]):
    """One on their sheet, or else one of their race's. It may have `on` in its name, and be followed by `on`."""

    def __init__(self) -> None:
        super().__init__("ABILITY", self._usable, "{} has no Ability")

    @staticmethod
    def _usable(reading: Reading) -> Sequence[Ability]:
        sheet, text = reading.found[0].sheet, " ".join(word.text for word in reading.words.left)
        if matching(text, sheet.abilities):
            return list(sheet.abilities)
        return catalogue_of(reading.call.campaign).usable(sheet)

    def read(self, reading: Reading) -> Ability:
        left = reading.words.left
        ends = [len(left), *(n for n in range(len(left) - 1, 0, -1) if left[n].keyword == "on")]
        named = (n for n in ends if matching(" ".join(word.text for word in left[:n]), self._all(reading)))
        later = reading.words.take(len(left), at=next(named, ends[-1]) if len(ends) > 1 else len(left))
        ability = super().read(reading)
        left += later
        return ability

    @staticmethod
    def _all(reading: Reading) -> list[Ability]:
        return catalogue_of(reading.call.campaign).usable(reading.found[0].sheet)


class Targets(Argument):
    name, optional, who = "on TARGET", True, Several("TARGET")

    def read(self, reading: Reading) -> list[Anyone] | None:
        if reading.words.left[0].keyword != "on":
            return None
        reading.words.take()
        if not reading.words:
            raise Missing(self.who)
        return self.who.read(reading)

    def suggest(self, reading: Reading) -> Iterable[str]:
        return ("on",)


@command("use", Who(), Usable(), Targets(), Flag("push", repeats=True), When(), example="use Guy Dodge push")
def use(
    call: Call,
    who: Character,
    ability: Ability,
    targets: list[Character] | None = None,
    pushes: int = 0,
    at: int | None = None,
) -> str:
    """Start work, or use a Reaction. `push` pays Drive to hurry work, or Fatigue to skip a cooldown. If the catalogue
    gives it a lasting effect, that starts on each TARGET, or else on WHO, when the work is done."""
    lasts, on = catalogue_of(call.campaign).lasts(ability), targets or [who]
    effect: dict[str, Any] = {"targets": tuple(each.id for each in on), "lasts": lasts} if lasts else {}
    if lasts:
        when = "It lasts" if ability.reaction else "Once done, it lasts"
        call.remarks.append(f"{when} {grade_name(lasts).lower()} on {listed([each.name for each in on], most=6)}.")
    elif targets:
        call.remarks.append(f"The catalogue gives {ability.name} no lasting effect, so no countdown starts.")
    if ability.reaction and pushes > 1:
        raise Refusal("One push, for 1 Fatigue, is all that a Reaction takes.")
    if ability.reaction:
        return react(call, who, ability, "fatigue" if pushes else "nothing", at, **effect)
    seconds = pushed(ability.seconds, pushes)
    call.record(facts.Work, who, at, ability=ability.name, seconds=seconds, pushes=pushes, **effect)
    now = call.present.condition(who.id)
    done = f"done in {countdown(call.present.left(now.task.ends))}" if now.task else "it is over by now"
    return f"{who.name} starts {ability.name}{call.when(at)}: {done}." + (f" Drive {now.drive}." if pushes else "")


def react(call: Call, who: Character, ability: Ability, pays: str, at: int | None, **effect: Any) -> str:
    waiting = call.then(who, at).cooldown_ends is not None
    try:
        call.record(facts.React, who, at, ability=ability.name, seconds=ability.seconds, pays=pays, **effect)
    except Illegal as illegal:
        push = [call.offer("Push (1 Fatigue)", "push")] if waiting and pays == "nothing" else []
        raise Illegal(illegal.message, *push) from None
    now = call.present.condition(who.id)
    paid = f" Fatigue {now.fatigue}." if waiting and pays == "fatigue" else ""
    wait = countdown(call.present.left(now.cooldown_ends))
    return f"{who.name} uses {ability.name}{call.when(at)}: next Reaction in {wait}.{paid}"


@command("dispel", Who(), EFFECT, When())
def dispel(call: Call, who: Character, effect: Effect, at: int | None = None) -> str:
    """End a lasting effect before its time."""
    call.record(facts.Dispel, who, at, effect=effect.name)
    return f"{effect.name} ends on {who.name}{call.when(at)}."


@command("rest", Several(), When())
def rest(call: Call, sitters: list[Character], at: int | None = None) -> str:
    """Sit down: 1 Fatigue for each full ten minutes, up to 2."""
    for who in sitters:
        if call.then(who, at).resting_since is None:
            call.record(facts.Rest, who, at)
    return sentences([f"{who.name} rests{call.when(at)}: Fatigue {call.then(who).fatigue}." for who in sitters])


@command("stop", Several(), When())
def stop(call: Call, workers: list[Character], at: int | None = None) -> str:
    """Break off rest, work, a treatment or Desperate Measures. Nothing is refunded."""
    messages = []
    for who in workers:
        was = call.then(who, at)
        doing = task_words(call.present, was) or ("resting" if was.resting_since is not None else "")
        doing = "Desperate Measures" if was.duel and was.duel.desperate_ends is not None else doing
        if doing:
            call.record(facts.Stop, who, at)
            call.reported.append(who.id)
        messages.append(f"{who.name} stops {doing}{call.when(at)}." if doing else f"{who.name} has nothing to stop.")
    return sentences(messages)


@command("spend", Several(), POOL, Maybe(Number()))
def spend(call: Call, spenders: list[Character], pool: str, points: int | None = None) -> str:
    """Take points from a pool."""
    return _move_pool(call, facts.Spend, "spends", spenders, pool, points or 1)


@command("restore", Several(), POOL, Maybe(Number()))
def restore(call: Call, gainers: list[Character], pool: str, points: int | None = None) -> str:
    """Give points back, up to the maximum. Fatigue can't rise above HP."""
    return _move_pool(call, facts.Restore, "regains", gainers, pool, points or 1)


def _move_pool(
    call: Call, kind: type[facts.AnyFact], verb: str, characters: list[Character], pool: str, points: int
) -> str:
    messages = []
    for who in characters:
        had = getattr(call.then(who), pool)
        call.record(kind, who, pool=pool, points=points)
        has = getattr(call.then(who), pool)
        messages.append(f"{who.name} {verb} {abs(has - had)} {pool.title()}, and has {has}.")
    return sentences(messages)


@command("burn", Who(), TIE, Maybe(Number("LEVELS", 1, 3)), When())
def burn(call: Call, who: Character, tie: Tie, levels: int | None = None, at: int | None = None) -> str:
    """Burn a Tie or Antipathy: from 3 gives 1 HP, from 2 gives 1 Fatigue, from 1 gives 1 Drive."""
    before = call.then(who, at)
    call.record(facts.Burn, who, at, tie=tie.name, levels=levels or 1)
    after = call.then(who, at)
    for level in range(before.tie_level(tie), after.tie_level(tie), -1):
        pool = {3: "HP", 2: "Fatigue"}.get(level, "Drive")
        if getattr(after, pool.lower()) <= getattr(before, pool.lower()):
            capped = pool == "Fatigue" and after.fatigue < who.sheet.max_fatigue
            why = "can't rise above their HP" if capped else "was full"
            call.remarks.append(f"{who.name}'s {pool} {why}, so the point from level {level} is LOST.")
    now = call.then(who)
    pools = f"Fatigue {now.fatigue}, Drive {now.drive}"
    return call.report(who, f"burns {tie.name} to level {now.tie_level(tie)}{call.when(at)}, {pools}")
