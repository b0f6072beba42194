"""Bringing a Trait into the round, and going for a weakness."""

from collections.abc import Container

from gm_companion.rules.refusal import Refusal
from gm_companion.rules.stunts.conflict import Conflict, Source, Stunt
from gm_companion.rules.stunts.sheet import Trait, with_trait
from gm_companion.rules.text import plain

_ONE_A_ROUND: dict[Source, str] = {
    "own": "one of their own Traits",
    "weakness": "one of their own Traits",  # Exploiting a weakness takes the place of that stunt.
    "item": "one item's Trait",
    "terrain": "one Trait of the terrain",
}


def to_hand(conflict: Conflict, who: str) -> list[tuple[Trait, Source]]:
    """The Traits that they might stunt with, and where each comes from."""
    found: list[tuple[Trait, Source]] = []
    for trait in conflict.sheets[who].traits:
        source: Source = "item" if trait.item else "own"
        found.append((trait, source))
    for trait in conflict.duel.terrain:
        found.append((trait, "terrain"))
    return found


def best_source(conflict: Conflict, who: str, namesakes: Container[Trait]) -> tuple[str, Source]:
    """Their own Trait and the terrain's may share a name. The one that is meant is the first that is allowed."""
    options = [(trait.name, source) for trait, source in to_hand(conflict, who) if trait in namesakes]
    allowed = [option for option in options if not forbidden(conflict, who, *option)]
    return (allowed or options)[0]


def spent(conflict: Conflict, who: str, trait: str, source: Source) -> Stunt | None:
    """The stunt in which they have used this Trait, if they have."""
    sources = ("own", "item") if source in ("own", "item") else (source,)
    for stunt in conflict.duel.stunts:
        if stunt.who == who and stunt.source in sources and plain(stunt.trait) == plain(trait):
            return stunt
    return None


def is_contested(conflict: Conflict, who: str, trait: str, source: Source) -> bool:
    """It is the one that its owner rolls. A weakness is the other side's Trait."""
    owner = conflict.foe(who) if source == "weakness" else who
    return source != "terrain" and plain(trait) == plain(conflict.duel.trait_of(owner))


def forbidden(conflict: Conflict, who: str, trait: str, source: Source) -> str | None:
    """The rule that forbids this stunt, if one does."""
    name = conflict.names[who]
    stunt = Stunt(who, trait, source, 0)
    if conflict.over:
        return "The conflict is over."
    if is_contested(conflict, who, trait, source):
        return f"{trait} is the contested Trait, which is counted already."
    if source != "weakness" and conflict.excess(stunt) <= 0:
        return f"A stunt needs a Trait above Average ({conflict.scale.average}), and {trait} isn't."
    if spent(conflict, who, trait, source):
        return f"Each Trait can be used once a conflict, and {name} has used {trait}."
    for other in conflict.declared:
        if other.who == who and _ONE_A_ROUND[other.source] == _ONE_A_ROUND[source]:
            return f"Each round a character may use {_ONE_A_ROUND[source]}, and {name} has used {other.trait}."
    return None


def stunted(conflict: Conflict, who: str, trait: str, source: Source, description: str) -> tuple[Conflict, str]:
    if reason := forbidden(conflict, who, trait, source):
        raise Refusal(reason)
    if not description.strip():
        raise Refusal(f"A stunt always needs a description: say how {conflict.names[who]} does it.")
    stunt = Stunt(who, trait, source, conflict.duel.rounds + 1)
    conflict = conflict.with_duel(stunts=(*conflict.duel.stunts, stunt))
    excess = conflict.excess(stunt)
    name = conflict.names[who]
    foe = conflict.names[conflict.foe(who)]
    how = "." if plain(description) == plain(trait) else f": {description}"
    if source != "weakness":
        return conflict, f"{name} stunts with {trait} ({excess:+}){how}"
    if excess > 0:
        result = f"it backfires, {excess:+} to {foe}"
    elif excess < 0:
        result = f"{-excess:+}"
    else:
        result = "no weakness there"
    return conflict, f"{name} goes for {foe}'s {trait} ({result}){how}"


def with_terrain(conflict: Conflict, trait: Trait) -> tuple[Conflict, str]:
    conflict.require_running()
    terrain = with_trait(conflict.duel.terrain, trait)
    return conflict.with_duel(terrain=terrain), f"The terrain has {trait.name} {trait.level}."
