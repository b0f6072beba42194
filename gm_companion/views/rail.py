"""The urgent rail: one row for each casualty or timer, ordered by what is about to be lost."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from gm_companion.campaign.present import Present
from gm_companion.rules.lace.passing import passed
from gm_companion.rules.time_grades import DAY, countdown
from gm_companion.views.deadlines import WARNING, Deadline

DYING, DUE, THE_REST = range(3)


class Urgent(NamedTuple):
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
    acknowledged = set(present.campaign.alarms.acknowledged)
    ranked = []
    for deadline in among:
        until = present.until(deadline.ends, deadline.real)
        if deadline.kind == "death":
            rank = DYING if until > 0 else DUE
        elif (
            deadline.kind == "recovery" or until > DAY * 1000 or (until <= 0 and f"{deadline.key}/due" in acknowledged)
        ):
            continue
        else:
            rank = DYING if deadline.kind == "timer" and until <= WARNING else THE_REST
        ranked.append((rank, until, deadline))
    rows: dict[tuple[bool, str], Urgent] = {}
    for rank, _, deadline in sorted(ranked, key=lambda each: each[:2]):
        if (owner := (deadline.kind == "timer", deadline.subject)) not in rows:
            rows[owner] = Urgent(deadline, rank)
    return list(rows.values())


def _detail(present: Present, deadline: Deadline) -> str:
    if deadline.kind == "timer":
        return "real-time timer" if deadline.real else "timer"
    who = present.condition(deadline.subject)
    under_way = [wound.treatment for wound in who.wounds if wound.treatment]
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
    # A character has one row, so what else they are under goes beneath it.
    others = [each for each in who.in_force if not deadline.coming.startswith(f"{each.name} on ")]
    effects = [f"{each.name} {countdown(present.left(each.ends))}" for each in others]
    return " · ".join(filter(None, (present.campaign.characters[who.id].place, note, *effects)))


def urgent_data(present: Present, row: Urgent) -> dict[str, Any]:
    left = present.left(row.deadline.ends, row.deadline.real)
    return {"kind": row.deadline.kind, "left": left, "text": row.title(), "detail": row.detail(present)}
