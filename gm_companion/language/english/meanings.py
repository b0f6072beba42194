"""What one parse means, in the exact language."""

from collections.abc import Callable, Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from gm_companion.language.call import Call
from gm_companion.language.english import clocks, corrections, deeds, hits
from gm_companion.language.english.clauses import Clause, Senseless, clauses_of, combinations
from gm_companion.language.english.parser import Slots
from gm_companion.language.english.people import MOST_CANDIDATES, Crowd
from gm_companion.language.english.record import character, fits
from gm_companion.language.via import via_words
from gm_companion.language.words import quote
from gm_companion.rules.refusal import Refusal

MOST_MEANINGS = 8
_LINES: dict[str, Callable[[Call, Clause], Iterator[list[str]]]] = {
    "select": lambda _, clause: iter([[f"show {clause.whom}"]]),
    "place": lambda *_: iter([[]]),  # Every call's place is noted at the end of the line.
    "hit": lambda _, clause: hits.hit_lines(clause),
    "dead": deeds.ruling,
    "spare": deeds.ruling,
    "begun": deeds.begun,
    "treated": deeds.treated,
    "stop": deeds.stop,
    "use": deeds.use,
    "resist": deeds.resist,
    "burn": deeds.burn,
    "heal": deeds.heal,
    "spend": deeds.pool,
    "restore": deeds.pool,
    "rest": deeds.rest,
    "amend": corrections.amend,
    "reassign": corrections.reassign,
    "retime": corrections.retime,
    "void": corrections.void,
    "undo": corrections.undo,
    "halt": clocks.halt_or_go,
    "go": clocks.halt_or_go,
    "scene": clocks.scene,
    "timer": clocks.timer,
    "cancel": clocks.cancel,
    "extend": clocks.extend,
}
_UNTIMED = ("dead", "spare", "spend", "restore", "place", "cancel", "extend")
_CORRECTIONS = ("amend", "reassign", "retime", "void", "undo")
_GAINS_AND_COSTS = {  # What each kind of call brings with it.
    "begun": ("heal", "spend"),
    "treated": ("heal",),
    "burn": ("heal", "restore"),
    "resist": ("spend",),
    "use": ("spend",),
}


class Meaning(NamedTuple):
    """A line of the exact language. With a `doubt`, which says why, it is only offered."""

    line: str
    doubt: str
    slots: Slots  # Of the parse that it came from.


def meanings_of(call: Call, slots: Slots) -> list[Meaning]:
    """None if the parse is senseless. It raises a refusal if it speaks of something that isn't on record."""
    meanings = []
    try:
        via = via_words(Clause(slots).get("via") or "")
        for clauses in islice(clauses_of(slots), MOST_MEANINGS):
            _require_sense(clauses)
            _require_no_crowd(clauses)
            doubts = [_doubt_about(call, clause) for clause in clauses]
            doubts += [_doubt_about_a_pair(*pair) for pair in pairwise(clauses)]
            doubt = next(filter(None, [*doubts, _doubt_about_a_halt(clauses)]), "")
            choices = [list(_LINES[clause.kind](call, clause)) for clause in clauses]
            for lines in islice(combinations(choices), MOST_MEANINGS):
                meanings.append(Meaning(_joined(lines, _places(clauses)) + via, doubt, slots))
    except Senseless:
        return []
    return meanings


def _require_sense(clauses: list[Clause]) -> None:
    if len(clauses) > 1 and any(clause.kind in _CORRECTIONS and not clause.who for clause in clauses):
        raise Senseless  # `That` would be a call of this same line.
    named = [who for clause in clauses if clause.kind not in _CORRECTIONS for who in clause.who]
    for clause in clauses:
        if clause.has("length") and clause.kind != "hit":
            raise Senseless  # `Resting 10 minutes` may be how long for.
        if clause.has("where") and not clause.who:
            raise Senseless
        if clause.kind in _CORRECTIONS and clause.kind != "retime" and any(clause.all("when")):
            raise Senseless
        if clause.kind in _CORRECTIONS and set(clause.who) & set(named):
            raise Senseless


def _require_no_crowd(clauses: list[Clause]) -> None:
    """Who dealt a blow isn't recorded, so that may be any guard."""
    for clause in clauses:
        for who in clause.people("who", "medic", "target", "to", "from"):
            if isinstance(who, Crowd):
                advice = "Give the number, or more of the name."
                raise Refusal(f"“{who}” could be any of more than {MOST_CANDIDATES} people. {advice}")


def _doubt_about(call: Call, clause: Clause) -> str:
    if clause.has("unsure"):
        return "Is that someone's number, or how many?"
    if clause.has("perhaps_unentered"):
        return "Is that the latest entry, or something that was never entered?"
    if clause.has("sits"):
        return "Are they resting, or are they down?"
    if clause.kind in _UNTIMED and clause.when:
        return "That can be recorded only as of now."
    if clause.kind == "hit":
        return hits.doubt_about_hit(clause) or _doubt_about_novelty(call, clause)
    if clause.kind == "treated":
        return deeds.doubt_about_aid(call, clause)
    if clause.kind == "heal":
        return deeds.doubt_about_healing(call, clause)
    return ""


def _doubt_about_novelty(call: Call, clause: Clause) -> str:
    """`Sorry, 17 double body` may correct the last call, and `23 has a double` may be no news."""
    blows = hits.blows_in(clause)
    if clause.has("sorry") and blows:
        return "Is that a new hit, or a correction? For a correction, say: make that a double."
    if clause.has("has") and len(clause.who) == 1:
        wounds = call.present.wounds(character(call, clause.who).id)
        if any(fits(wound.blow, blow) for wound in wounds for blow in blows):
            return "Is that a new hit, or the one that is on record?"
    return ""


def _doubt_about_a_pair(first: Clause, second: Clause) -> str:
    """One thing said in two ways must not count twice: `23 is bound, and gets 1 HP back`."""
    if _brings(first, second) or _brings(second, first):
        return "Are those points part of the other call, which counts them itself, or more?"
    return ""


def _brings(deed: Clause, points: Clause) -> bool:
    """A medic pays for first aid, and the patient gains by it."""
    if points.kind not in _GAINS_AND_COSTS.get(deed.kind, ()):
        return False
    if points.kind == "spend" and deed.has("medic"):
        return deed.people("medic") == points.who
    return bool(set(deed.who) & set(points.who))


def _doubt_about_a_halt(clauses: list[Clause]) -> str:
    for_the_game = any(clause.kind in ("halt", "go") and not clause.has("scene") for clause in clauses)
    if for_the_game and any(clause.has("where") for clause in clauses):
        return "Is that for the whole game, or only for that place?"
    return ""


def _places(clauses: list[Clause]) -> list[str]:
    """Someone who is put in two places ends in the later."""
    place_of = {who: clause.get("where") for clause in clauses if clause.has("where") for who in clause.who}
    lines = []
    for place in dict.fromkeys(place_of.values()):
        people = ",".join(who for who in place_of if place_of[who] == place)
        lines.append(f"place {people} {quote(place)}")
    return lines


def _joined(lines: list[str], places: list[str]) -> str:
    """A place at the start would take the rest of the line as its text, unless a semicolon comes first."""
    if len(places) > 1 and not lines:
        lines = [""]
    return "; ".join([*lines, *places])
