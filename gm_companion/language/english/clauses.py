"""The calls of one parse: who each is about, and which times and places belong to it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from gm_companion.language.english.parser import Slots
from gm_companion.language.english.times import ago

_TAKE_NO_SUBJECT = ("halt", "go", "timer", "cancel", "extend", "undo", "amend", "reassign", "retime", "void")


class Senseless(Exception):
    """The words fit the grammar in this way, but mean nothing in it."""


@dataclass(frozen=True)
class Clause:
    """One call, as the slots that the grammar kept for it."""

    slots: Slots
    inherited: tuple[str, ...] = ()  # Who it is about, if it names nobody.

    def has(self, *names: str) -> bool:
        return any(name in names for name, _ in self.slots)

    def all(self, name: str) -> list[Any]:
        return [value for slot, value in self.slots if slot == name]

    def get(self, name: str) -> Any:
        """None if it wasn't said. It can't be said in two ways."""
        values = set(self.all(name))
        if len(values) > 1:
            raise Senseless
        return next(iter(values), None)

    def people(self, *names: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(who for slot, value in self.slots if slot in names for who in value))

    def split(self, mark: str) -> list["Clause"]:
        """What comes before the first such mark, and then what each of them starts."""
        starts = [at for at, (name, _) in enumerate(self.slots) if name == mark]
        return [Clause(self.slots[start:end]) for start, end in zip([0, *starts], [*starts, None], strict=True)]

    def adding(self, *slots: tuple[str, Any]) -> "Clause":
        return replace(self, slots=(*self.slots, *slots))

    @property
    def kind(self) -> str:
        return str(self.get("call"))

    @property
    def who(self) -> tuple[str, ...]:
        return self.people("who") or self.inherited

    @property
    def whom(self) -> str:
        """As the exact language lists them."""
        return ",".join(self.who)

    @property
    def when(self) -> str:
        """Its WHEN, which is empty for now. A bare length of time is how long ago."""
        when = self.get("when") or ""
        if isinstance(when, int):
            return ago(when)
        return str(when)


def clauses_of(slots: Slots) -> Iterator[list[Clause]]:
    """Each way of settling what the calls leave unsaid."""
    opening, *clauses = Clause(slots).split("start")
    if not clauses:
        yield [opening]
        return
    if opening.has("sorry"):
        clauses[0] = clauses[0].adding(("sorry", ""))
    for with_subjects in _with_subjects(clauses):
        for with_times in _sharing(with_subjects, "when"):
            yield from _sharing(with_times, "where")


def _with_subjects(clauses: list[Clause]) -> Iterator[list[Clause]]:
    if not clauses:
        yield []
        return
    *earlier, last = clauses
    _require_agreement(last)
    for before in _with_subjects(earlier):
        previous = before[-1] if before else Clause(())
        for clause in _completed(last, previous):
            yield [*before, clause]


def _require_agreement(clause: Clause) -> None:
    """`2 are down` is a count, and in `Anna, 17 is down` Anna is being told."""
    named = len(clause.people("medic", "other") or clause.people("who"))
    if clause.has("other") and not clause.has("dealt"):
        named = len(clause.people("who"))
    if clause.has("many") and named == 1 and not clause.has("again"):
        raise Senseless
    if clause.has("one") and named > 1 and not clause.has("each"):
        raise Senseless


def _completed(clause: Clause, previous: Clause) -> Iterator[Clause]:
    """A call that names nobody is about whoever was named last. If two were, it could be either."""
    if clause.kind == "same":
        if previous.kind not in ("hit", "dead", "treated", "rest", "use", "heal", "spend"):
            raise Senseless
        kept = tuple(slot for slot in previous.slots if slot[0] not in ("who", "joined", *_circumstances_of(clause)))
        yield Clause(kept).adding(*(slot for slot in clause.slots if slot[0] != "call"))
    elif clause.who or clause.kind in _TAKE_NO_SUBJECT:
        yield clause
    else:
        _require_a_new_call(clause, previous)
        for who in filter(None, (previous.who, previous.people("medic", "other"))):
            if who != clause.people("medic"):
                yield replace(clause, inherited=who)


def _circumstances_of(clause: Clause) -> list[str]:
    return [name for name in ("when", "where") if clause.has(name)]


def _require_a_new_call(clause: Clause, previous: Clause) -> None:
    if clause.kind == "hit" and previous.kind == "hit" and not previous.has("dealt"):
        raise Senseless  # The grammar reads it as more of the same call.
    if clause.kind == "hit" and not clause.has("verb", "state"):
        raise Senseless  # `23 bound, double body` says which wound.
    if clause.kind == "use" and previous.kind == "hit":
        raise Senseless  # `17 double, dodged` may be no hit at all.


def _sharing(clauses: list[Clause], name: str) -> Iterator[list[Clause]]:
    """A time or place at either end of a line may cover all its calls, or only the nearest."""
    having = [clause for clause in clauses if clause.has(name)]
    if len(clauses) == 1 or len(having) != 1 or len(set(having[0].all(name))) > 1:
        yield clauses
        return
    (owner,) = having
    leads = owner is clauses[0] and owner.split("said")[0].has(name)
    trails = owner is clauses[-1] and not owner.split("said")[0].has(name)
    is_loose = leads or (trails and (owner.has("pause") or clauses[-2].has("joined")))
    is_shared = trails and owner.has("shared") and len(owner.who) < 2
    if not is_shared:
        yield clauses
    if is_loose or is_shared:
        yield [clause if clause is owner else clause.adding((name, owner.get(name))) for clause in clauses]


def combinations(choices: list[list[list[str]]]) -> Iterator[list[str]]:
    """One of each clause's choices, with their lines run together."""
    for chosen in product(*choices):
        yield [line for lines in chosen for line in lines]
