"""Halts, scenes and timers, as lines of the exact language. Each yields every possible meaning."""

from collections.abc import Iterator

from gm_companion.language.call import Call
from gm_companion.language.english.clauses import Clause, Senseless
from gm_companion.language.english.deeds import line
from gm_companion.language.words import as_word, quote
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.time_grades import typed


def halt_or_go(call: Call, clause: Clause) -> Iterator[list[str]]:
    """One that names a place is never for the whole game."""
    if clause.has("where"):
        raise Senseless
    scene = clause.get("scene")
    reason = clause.get("reason")
    yield line(clause.kind, scene and as_word(scene), clause.when, reason and f"for {quote(reason)}")


def scene(call: Call, clause: Clause) -> Iterator[list[str]]:
    yield line("scene", quote(clause.get("scene")), clause.whom, clause.when)


def timer(call: Call, clause: Clause) -> Iterator[list[str]]:
    label = clause.get("label")
    length = f"at {clause.get('until')}" if clause.has("until") else _length(clause)
    yield line("timer", label and quote(label), length, clause.when)


def cancel(call: Call, clause: Clause) -> Iterator[list[str]]:
    for name in _timers_meant(call, clause):
        yield line("cancel", quote(name))


def extend(call: Call, clause: Clause) -> Iterator[list[str]]:
    for name in _timers_meant(call, clause):
        yield line("extend", quote(name), _length(clause))


def _length(clause: Clause) -> str:
    return typed(clause.get("lasts")) or "0s"


def _timers_meant(call: Call, clause: Clause) -> list[str]:
    if clause.has("timer"):
        return [clause.get("timer")]
    if not call.campaign.timers:
        raise Refusal("There is no timer.")
    return [each.name for each in call.campaign.timers.values()]
