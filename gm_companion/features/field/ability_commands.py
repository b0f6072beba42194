"""Using Abilities, pools and Ties"""

from collections.abc import Iterable, Sequence
from typing import Any

from gm_companion.campaign.queries.catalogue import catalogue_of, grade_name
from gm_companion.campaign.queries.outlook import task_words
from gm_companion.campaign.records import Anyone, Character
from gm_companion.language.call import Call, sentences
from gm_companion.language.command import command
from gm_companion.language.grammar import Argument, Maybe, Missing, Reading
from gm_companion.language.kinds.arguments import Choice, Flag, Number
from gm_companion.language.kinds.names import Named, OneOf, Several, Who, matching
from gm_companion.language.kinds.when import When
from gm_companion.language.words import Word
from gm_companion.rules.lace import facts
from gm_companion.rules.lace.abilities import BURN_GIVES, pushed
from gm_companion.rules.lace.condition import Condition
from gm_companion.rules.lace.sheet import Ability, Tie
from gm_companion.rules.refusal import Illegal, Refusal
from gm_companion.rules.text import listed, plain
from gm_companion.rules.time_grades import countdown

ABILITY = OneOf("ABILITY", lambda reading: reading.found[0].sheet.abilities, "{} has no Ability")
TIE = OneOf("OBJECT", lambda reading: reading.found[0].sheet.ties, "{} has no Tie or Antipathy")
POOL = Choice("drive", "fatigue")
TARGETS = Several("TARGET")


class Usable(OneOf[Ability]):
    """One on their sheet, or else one of their race's. It may have `on` in its name, and be followed by `on`."""

    def __init__(self) -> None:
        super().__init__("ABILITY", _own_first, "{} has no Ability")

    def read(self, reading: Reading) -> Ability:
        words = reading.words
        later = words.take(len(words.left), at=_end_of_ability(reading))
        ability = super().read(reading)
        words.left += later
        return ability


def _usable(reading: Reading) -> list[Ability]:
    return catalogue_of(reading.call.campaign).usable(reading.found[0].sheet)


def _own_first(reading: Reading) -> Sequence[Ability]:
    """Those on their sheet, if the words fit one; otherwise their race's too."""
    own = reading.found[0].sheet.abilities
    if matching(_joined(reading.words.left), own):
        return list(own)
    return _usable(reading)


def _end_of_ability(reading: Reading) -> int:
    """How many words are its name: the most that fit an Ability, or else all before the first `on`."""
    left = reading.words.left
    ons = [place for place in range(1, len(left)) if left[place].keyword == "on"]
    if not ons:
        return len(left)
    for end in [len(left), *reversed(ons)]:
        if matching(_joined(left[:end]), _usable(reading)):
            return end
    return ons[0]


def _joined(words: list[Word]) -> str:
    return " ".join(word.text for word in words)


class Targets(Argument):
    """Those on whom a lasting effect is put."""

    name = "on TARGET"
    optional = True

    def read(self, reading: Reading) -> list[Anyone] | None:
        if reading.words.left[0].keyword != "on":
            return None
        reading.words.take()
        if not reading.words:
            raise Missing(TARGETS)
        return TARGETS.read(reading)

    def accept(self, reading: Reading, value: Sequence[Anyone]) -> list[Anyone] | None:
        if not value:
            return None
        return TARGETS.accept(reading, value)

    def spell(self, reading: Reading, value: Sequence[Anyone]) -> str:
        return f"on {TARGETS.spell(reading, value)}"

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
    effect = _lasting_effect(call, who, ability, targets)
    if ability.reaction and pushes > 1:
        raise Refusal("One push, for 1 Fatigue, is all that a Reaction takes.")
    if ability.reaction:
        pays = "fatigue" if pushes else "nothing"
        return react(call, who, ability, pays, at, **effect)
    seconds = pushed(ability.seconds, pushes)
    call.record(facts.Work, who, at, ability=ability.name, seconds=seconds, pushes=pushes, **effect)
    now = call.present.condition(who.id)
    done = "it is over by now"
    if now.task:
        done = f"done in {countdown(call.present.left(now.task.ends, now.clock))}"
    message = f"{call.read_back(who)} starts {ability.name}{call.when(at)}: {done}."
    if pushes:
        message += f" Drive {now.drive}."
    return message


def _lasting_effect(call: Call, who: Character, ability: Ability, targets: list[Character] | None) -> dict[str, Any]:
    """The fields that it adds to the fact, if the catalogue gives the Ability one. The reply will say so."""
    lasts = catalogue_of(call.campaign).lasts(ability)
    if not lasts:
        if targets:
            call.remarks.append(f"The catalogue gives {ability.name} no lasting effect, so no countdown starts.")
        return {}
    targets = targets or [who]
    it_lasts = "It lasts" if ability.reaction else "Once done, it lasts"
    names = listed([target.name for target in targets], most=6)
    call.remarks.append(f"{it_lasts} {grade_name(lasts).lower()} on {names}.")
    return {"targets": tuple(target.id for target in targets), "lasts": lasts}


def react(call: Call, who: Character, ability: Ability, pays: str, at: int | None, **effect: Any) -> str:
    """Use a Reaction. `pays` is what they give to skip a cooldown, if one is running."""
    in_cooldown = call.then(who, at).cooldown_ends is not None
    try:
        call.record(facts.React, who, at, ability=ability.name, seconds=ability.seconds, pays=pays, **effect)
    except Illegal as illegal:
        offers = []
        if in_cooldown and pays == "nothing":
            offers.append(call.offer("Push (1 Fatigue)", "push"))
        raise Illegal(illegal.message, *offers) from None
    now = call.present.condition(who.id)
    wait = countdown(call.present.left(now.cooldown_ends, now.clock))
    message = f"{call.read_back(who)} uses {ability.name}{call.when(at)}: next Reaction in {wait}."
    if in_cooldown and pays == "fatigue":
        message += f" Fatigue {now.fatigue}."
    return message


class Lasting(OneOf[Named]):
    """An effect or an affliction, by name. A late antidote may be for one that has worn off since."""

    def __init__(self) -> None:
        super().__init__("EFFECT", _ever_under, "{} is under no effect")

    def accept(self, reading: Reading, value: Named) -> Named:
        same = [each for each in self.among(reading) if plain(each.name) == plain(value.name)]
        return super().accept(reading, same[0] if same else value)


def _ever_under(reading: Reading) -> list[Named]:
    """One of each name."""
    who = reading.found[0]
    campaign = reading.call.campaign
    now = reading.call.then(who)
    found: list[Named] = [*now.in_force, *now.afflictions]
    found += [fact for fact in campaign.facts_of.get(who.id, ()) if isinstance(fact, facts.Afflict)]
    if who.id in campaign.baselines:
        found += campaign.baselines[who.id].afflictions
    return list({plain(each.name): each for each in found}.values())


@command("dispel", Who(), Lasting(), When(), example="dispel Guy Hemlock -2")
def dispel(call: Call, who: Character, effect: Named, at: int | None = None) -> str:
    """End a lasting effect or an affliction. An antidote that is reported late takes back the harm done since."""
    was_afflicted = any(plain(each.name) == plain(effect.name) for each in call.then(who, at).afflictions)
    call.record(facts.Dispel, who, at, effect=effect.name)
    if was_afflicted:
        return call.report(who, f"{effect.name} ends{call.when(at)}")
    return f"{effect.name} ends on {call.read_back(who)}{call.when(at)}."


@command("rest", Several(), When())
def rest(call: Call, sitters: list[Character], at: int | None = None) -> str:
    """Start resting. It gives back 1 Fatigue for each full ten minutes, up to 2."""
    for who in sitters:
        if call.then(who, at).resting_since is None:
            call.record(facts.Rest, who, at)
    when = call.when(at)
    return sentences([f"{call.read_back(who)} rests{when}: Fatigue {call.then(who).fatigue}." for who in sitters])


@command("stop", Several(), When())
def stop(call: Call, workers: list[Character], at: int | None = None) -> str:
    """Break off rest, work, a treatment or Desperate Measures. Nothing is refunded."""
    messages = []
    for who in workers:
        if doing := _stoppable(call, call.then(who, at)):
            call.record(facts.Stop, who, at)
            call.reported.append(who.id)
            messages.append(f"{call.read_back(who)} stops {doing}{call.when(at)}.")
        else:
            messages.append(f"{who.name} has nothing to stop.")
    return sentences(messages)


def _stoppable(call: Call, who: Condition) -> str:
    """What they are doing that can be broken off, if anything."""
    if who.duel and who.duel.desperate_ends is not None:
        return "Desperate Measures"
    if who.task:
        return task_words(call.present, who)
    if who.resting_since is not None:
        return "resting"
    return ""


@command("spend", Several(), POOL, Maybe(Number()))
def spend(call: Call, spenders: list[Character], pool: str, points: int | None = None) -> str:
    """Take away Drive or Fatigue."""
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
        at = call.dated(None)
        had = getattr(call.then(who, at), pool)
        call.record(kind, who, pool=pool, points=points)
        moved = abs(getattr(call.then(who, at), pool) - had)
        has = getattr(call.then(who), pool)
        messages.append(f"{call.read_back(who)} {verb} {moved} {pool.title()}, and has {has}.")
    return sentences(messages)


@command("burn", Who(), TIE, Maybe(Number("LEVELS", 1, 3)), When())
def burn(call: Call, who: Character, tie: Tie, levels: int | None = None, at: int | None = None) -> str:
    """Burn a Tie or an Antipathy down by a level, or by several. Going down from level 3 gives 1 HP, from level 2 gives
    1 Fatigue, and from level 1 gives 1 Drive."""
    before = call.then(who, at)
    call.record(facts.Burn, who, at, tie=tie.name, levels=levels or 1)
    after = call.then(who, at)
    for level in range(before.tie_level(tie), after.tie_level(tie), -1):
        pool = BURN_GIVES[level]
        if getattr(after, pool) <= getattr(before, pool):
            call.remarks.append(f"{who.name}'s {_why_no_gain(after, pool)}, so the point from level {level} is LOST.")
    now = call.then(who)
    pools = f"Fatigue {now.fatigue}, Drive {now.drive}"
    return call.report(who, f"burns {tie.name} to level {now.tie_level(tie)}{call.when(at)}, {pools}")


def _why_no_gain(who: Condition, pool: str) -> str:
    if pool == "hp":
        return "HP was full"
    if pool == "fatigue" and who.fatigue < who.sheet.max_fatigue:
        return "Fatigue can't rise above their HP"
    return f"{pool.title()} was full"
