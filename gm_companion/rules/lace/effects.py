"""Lasting effects: a countdown on the target, which starts when the work is done."""

from collections.abc import Iterator

from msgspec.structs import replace

from gm_companion.rules.lace.condition import Cast, Condition, Effect
from gm_companion.rules.lace.facts import Use
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import plain


def laid(fact: Use, seconds: int, cast: Cast) -> Iterator[Condition]:
    """It begins on each target after so many seconds."""
    if not fact.lasts:
        return
    source = cast(fact.who)
    scene = source.scene if source else None
    for target in map(cast, fact.targets):
        if target:
            begins = target.now + seconds * 1000
            effect = Effect(fact.ability, fact.who, begins + fact.lasts * 1000, begins, source_scene=scene)
            yield replace(target, effects=as_at((*target.effects, effect), target.now))


def withdrawn(source: str, targets: tuple[str, ...], cast: Cast) -> Iterator[Condition]:
    """The work was broken off, so what it would have begun never does."""
    for target in map(cast, targets):
        if target:
            kept = tuple(each for each in target.effects if each.begins is None or each.source != source)
            yield replace(target, effects=kept)


def as_at(effects: tuple[Effect, ...], now: int) -> tuple[Effect, ...]:
    """The same effect twice doesn't add up: the one that ends later stands."""
    if not effects:
        return effects
    waiting = [each for each in effects if each.begins is not None and each.begins > now]
    running = sorted((each for each in effects if each not in waiting and each.ends > now), key=lambda e: e.ends)
    return (*{plain(each.name): replace(each, begins=None) for each in running}.values(), *waiting)


def dispelled(who: Condition, name: str) -> Condition:
    """An affliction can be ended before it has taken hold, and every dose of it goes."""
    kept = tuple(each for each in who.effects if each.begins is not None or plain(each.name) != plain(name))
    afflictions = tuple(each for each in who.afflictions if plain(each.name) != plain(name))
    if kept == who.effects and afflictions == who.afflictions:
        raise Refusal(f"{who.name} was not under {name} at that time.")
    return replace(who, effects=kept, afflictions=afflictions)
