"""Bringing a Trait into the round, and going for a weakness."""

from gm_companion.rules.refusal import Refusal
from gm_companion.rules.stunts.conflict import Conflict, Source, Stunt
from gm_companion.rules.stunts.sheet import Trait
from gm_companion.rules.text import plain

_ONE_A_ROUND: dict[Source, str] = {
    "own": "one of their own Traits",
    "weakness": "one of their own Traits",  # Exploiting a weakness takes the place of that stunt.
    "item": "one item's Trait",
    "terrain": "one Trait of the terrain",
}


def to_hand(conflict: Conflict, who: str) -> list[tuple[Trait, Source]]:
    own: list[tuple[Trait, Source]] = [(t, "item" if t.item else "own") for t in conflict.sheets[who].traits]
    return [*own, *((trait, "terrain") for trait in conflict.duel.terrain)]


def spent(conflict: Conflict, who: str, trait: str, source: Source) -> Stunt | None:
    sources = ("own", "item") if source in ("own", "item") else (source,)
    theirs = (each for each in conflict.duel.stunts if each.who == who and each.source in sources)
    return next((each for each in theirs if plain(each.trait) == plain(trait)), None)


def forbidden(conflict: Conflict, who: str, trait: str, source: Source) -> str | None:
    """The rule that forbids this stunt, if one does."""
    name, stunt = conflict.names[who], Stunt(who, trait, source, 0)
    if conflict.over:
        return "The conflict is over."
    if source != "terrain" and plain(trait) == plain(conflict.duel.contested):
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
    conflict, excess = conflict.with_duel(stunts=(*conflict.duel.stunts, stunt)), conflict.excess(stunt)
    name, foe = conflict.names[who], conflict.names[conflict.foe(who)]
    if source != "weakness":
        return conflict, f"{name} stunts with {trait} ({excess:+}): {description}"
    result = f"it backfires, {excess:+} to {foe}" if excess > 0 else f"{-excess:+}" if excess else "no weakness there"
    return conflict, f"{name} goes for {foe}'s {trait} ({result}): {description}"
