"""The urgent rail: one row for each casualty or timer, ordered by what is about to be lost."""

from collections.abc import Iterable
from operator import attrgetter, itemgetter
from typing import Any

from msgspec import Struct

from gm_companion.campaign.present import Present
from gm_companion.features.clock.deadlines import WARNING, Deadline
from gm_companion.rules.lace.passing import passed
from gm_companion.rules.time_grades import DAY, countdown

DYING, DUE, THE_REST = range(3)


class Urgent(Struct, frozen=True, gc=False):
    deadline: Deadline
    rank: int

    @property
    def subject(self) -> str:
        return self.deadline.subject

    def time(self, present: Present) -> str:
        if left := present.left(self.deadline.ends, self.deadline.real):
            return countdown(left)
        return "DUE" if self.deadline.kind == "death" else "UP"

    def title(self) -> str:
        return self.deadline.come if self.rank == DUE else self.deadline.coming

    def detail(self, present: Present) -> str:
        return _detail(present, self.deadline)

    def tone(self) -> str:
        return "danger" if self.deadline.kind == "death" else "warning" if self.rank == DYING else ""


def rail(present: Present, among: Iterable[Deadline]) -> list[Urgent]:
    """The dying come first, with any timer in its last minute; then those who wait for a ruling; then the rest."""
    acknowledged, last = set(present.campaign.alarms.acknowledged), present.play + DAY * 1000
    listed, ranked, quiet = set(), [], []
    for deadline in among:
        if not deadline.key:
            quiet.append(deadline)
        elif deadline.kind == "death":
            listed.add(deadline.subject)
            ranked.append((DYING if deadline.ends > present.play else DUE, deadline.ends, deadline))
        elif (until := present.until(deadline.ends, deadline.real)) <= DAY * 1000 and (
            until > 0 or f"{deadline.key}/due" not in acknowledged
        ):
            ranked.append((DYING if until <= WARNING else THE_REST, present.play + until, deadline))
    for deadline in sorted(quiet, key=attrgetter("ends")):
        if deadline.ends <= last and deadline.subject not in listed and deadline.kind != "recovery":
            listed.add(deadline.subject)
            ranked.append((THE_REST, deadline.ends, deadline))
    return [Urgent(deadline, rank) for rank, _, deadline in sorted(ranked, key=itemgetter(0, 1))]


def _detail(present: Present, deadline: Deadline) -> str:
    if deadline.kind == "timer":
        return "real-time timer" if deadline.real else "timer"
    who = present.condition(deadline.subject)
    under_way = [wound.treatment for wound in who.wounds if wound.treatment] if deadline.kind == "death" else []
    if deadline.kind == "effect":
        note = "lasting effect"
    elif who.due:
        note = "needs your ruling"
    elif deadline.kind != "death":
        note = {"window": "first-aid window", "work": "at work", "cooldown": "cooldown"}[deadline.kind]
    elif not who.savable:
        note = "beyond first aid"
    elif under_way:
        enough = passed(who, max(each.ends for each in under_way)).status in ("standing", "down")
        note = "help is in time" if enough else "needs more help"
    else:
        note = "needs cauterising" if any(wound.bleeding for wound in who.wounds) else f"needs {who.needs} HP"
    place = present.campaign.characters[who.id].place
    if not (place or who.effects):
        return note
    # A character has one row, so what else they are under goes beneath it.
    others = [each for each in who.in_force if not deadline.coming.startswith(f"{each.name} on ")]
    effects = [f"{each.name} {countdown(present.left(each.ends))}" for each in others]
    return " · ".join(filter(None, (place, note, *effects)))


def urgent_data(present: Present, row: Urgent) -> dict[str, Any]:
    left = present.left(row.deadline.ends, row.deadline.real)
    return {"kind": row.deadline.kind, "left": left, "text": row.title(), "detail": row.detail(present)}
