"""Opening a doubt, and keeping it in step with its facts."""

from collections.abc import Iterable, Mapping
from itertools import count
from typing import Any

from msgspec.structs import replace

from gm_companion.campaign.records import entered
from gm_companion.campaign.tables.doubts import Doubt, DoubtKind
from gm_companion.language.call import Call
from gm_companion.rules.lace.facts import Report


def doubts_about(call: Call, who: str, kind: DoubtKind | None = None) -> list[Doubt]:
    theirs = [doubt for doubt in call.campaign.tables["doubts"].values() if doubt.who == who]
    return [doubt for doubt in theirs if kind in (None, doubt.kind)]


def entries_of(ids: Iterable[str]) -> tuple[str, ...]:
    """The entries that made these records, in order."""
    numbers = sorted({entered(each)[0] for each in ids})
    return tuple(f"e{number}" for number in numbers)


def raise_doubt(call: Call, kind: DoubtKind, who: str, about: Iterable[str], **fields: Any) -> None:
    """`about`: the ids of the records, or the entries, that it concerns."""
    call.put(Doubt(_new_id(call), call.now, kind, who, entries_of(about), **fields))


def _new_id(call: Call) -> str:
    """Doubts are numbered apart from their entry's facts, so that e41.2 is still its second wound."""
    taken = call.campaign.tables["doubts"]
    if f"e{call.entry}" not in taken:
        return f"e{call.entry}"
    parts = (f"e{call.entry}.{part}" for part in count(2))
    return next(part for part in parts if part not in taken)


def follow_new_ids(call: Call, who: str, new_ids: Mapping[str, str]) -> None:
    """Some of their hits have been given other ids, and whatever names them follows."""
    reports = [fact for fact in call.campaign.facts_of[who] if isinstance(fact, Report)]
    call.put(*(replace(fact, repeats=new_ids[fact.repeats]) for fact in reports if fact.repeats in new_ids))
    call.put(*(doubt.with_ids(new_ids) for doubt in doubts_about(call, who)))
