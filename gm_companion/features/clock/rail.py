"""The urgent rail: one row for each casualty or timer, ordered by what is about to be lost."""

from collections.abc import Iterable
from operator import itemgetter
from typing import Any

from msgspec import Struct

from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.afflictions import affliction_words, fate_words
from gm_companion.campaign.queries.cues import cues_of
from gm_companion.campaign.queries.scenes import halt_note, halted_scenes, scene_name
from gm_companion.campaign.queries.schedule import between_events
from gm_companion.features.clock.deadlines import WARNING, Deadline
from gm_companion.rules.lace.condition import Condition
from gm_companion.rules.lace.passing import passed
from gm_companion.rules.time_grades import DAY, HOUR, MINUTE, countdown

DYING, DUE, REFEREES_OWN, THE_REST = range(4)
_A_DAY = DAY * 1000  # What is further off than this isn't urgent.
_PRESSING = 10 * MINUTE * 1000
CUES_AHEAD = 3  # The Plot tab has the rest.
_NOTES = {"window": "first-aid window", "work": "at work", "cooldown": "cooldown", "affliction": ""}


class Urgent(Struct, frozen=True):
    """One row of the rail."""

    deadline: Deadline
    rank: int

    @property
    def subject(self) -> str:
        return self.deadline.subject

    def time(self, present: Present) -> str:
        if left := self.deadline.left(present):
            return countdown(left)
        return "DUE" if self.deadline.kind in ("death", "cue") else "UP"

    def title(self) -> str:
        return self.deadline.come if self.rank == DUE else self.deadline.coming

    def detail(self, present: Present) -> str:
        detail = _detail(present, self.deadline)
        if not self.stopped(present):
            return detail
        if present.secrets_hidden:  # A scene's name may give the plot away.
            return f"{detail} · scene halted"
        return f"{detail} · {halt_note(present, self.deadline.clock)}"

    def stopped(self, present: Present) -> bool:
        """Its scene is halted."""
        scene = self.deadline.clock.scene
        return scene is not None and present.halt_of(scene) is not None

    def is_pressing(self, present: Present) -> bool:
        """It is worth opening the rail for: a death, or in play an open wound or anything ten minutes off."""
        if self.deadline.kind == "death":
            return True
        if between_events(present.campaign) and present.is_stopped(self.deadline.clock):
            return False
        return self.deadline.kind == "window" or self.deadline.until(present) <= _PRESSING

    def tone(self) -> str:
        if self.deadline.kind == "death":
            return "danger"
        return "warning" if self.rank == DYING else ""


def rail(present: Present, among: Iterable[Deadline]) -> list[Urgent]:
    """The dying come first, with any timer in its last minute; then those who wait for a ruling; then the referee's
    own timers, which no number of first-aid windows can bury; then the rest.

    Within each, those in a halted scene come last.
    """
    acknowledged = set(present.campaign.alarms.acknowledged)
    ranked = []  # Each has its rank, the time until it, and its deadline.
    has_a_row = set()
    silent = []  # Those that raise no alarm. Only the soonest of a character's is shown.
    afflicted = []  # An affliction is to take hold, or to drop them. That comes before anything silent.
    cues = []
    for deadline in among:
        until = deadline.until(present)
        if deadline.kind == "death":
            has_a_row.add(deadline.subject)
            rank = DYING if until > 0 else DUE
            ranked.append((rank, until, deadline))
        elif deadline.kind == "cue":
            cues.append(deadline)
        elif deadline.kind == "timer":
            is_dealt_with = until <= 0 and f"{deadline.key}/due" in acknowledged
            if until <= _A_DAY and not is_dealt_with:
                rank = DYING if until <= WARNING else REFEREES_OWN
                ranked.append((rank, until, deadline))
        elif deadline.kind == "affliction" and deadline.key:
            if 0 < until <= _A_DAY:
                afflicted.append((until, deadline))
        elif deadline.kind != "recovery" and until <= _A_DAY:
            silent.append((until, deadline))
    for until, deadline in [*sorted(afflicted, key=itemgetter(0)), *sorted(silent, key=itemgetter(0))]:
        if deadline.subject not in has_a_row:
            has_a_row.add(deadline.subject)
            rank = DYING if deadline.key and until <= WARNING else THE_REST
            ranked.append((rank, until, deadline))
    ranked += _cue_rows(present, cues, acknowledged)
    halted = {scene.id for scene, _ in halted_scenes(present)}

    def urgency(row: tuple[int, int, Deadline]) -> tuple[int, bool, int]:
        rank, until, deadline = row
        can_wait = until > 0 and deadline.clock.scene in halted
        return rank, can_wait, until

    return [Urgent(deadline, rank) for rank, _, deadline in sorted(ranked, key=urgency)]


def _cue_rows(present: Present, cues: list[Deadline], acknowledged: set[str]) -> list[tuple[int, int, Deadline]]:
    """The next, a few more within the hour, and those that are due. None comes above someone who is dying."""
    rows = []
    ahead = 0
    for cue in sorted(cues, key=lambda each: each.until(present)):
        until = cue.until(present)
        ahead += until > 0
        is_forgotten = until < -_A_DAY and f"{cue.key}/due" in acknowledged
        is_near = until <= HOUR * 1000 or (ahead == 1 and until <= _A_DAY)
        if is_near and ahead <= CUES_AHEAD and not is_forgotten:
            rows.append((REFEREES_OWN, until, cue))
    return rows


def _cue_detail(present: Present, deadline: Deadline) -> str:
    cue = cues_of(present.campaign).get(deadline.subject)
    if not cue or present.secrets_hidden:
        return "cue"
    return " · ".join(filter(None, (cue.place, cue.crew))) or "cue"


def _detail(present: Present, deadline: Deadline) -> str:
    if deadline.kind == "cue":
        return _cue_detail(present, deadline)
    if deadline.kind == "timer":
        return "real-time timer" if deadline.clock.real else "timer"
    who = present.condition(deadline.subject)
    if deadline.masked:
        return _note(who, deadline)
    place = present.campaign.characters[who.id].place
    # A character has one row, so what else they are under goes beneath it.
    others = [each for each in who.in_force if each.name != deadline.effect]
    effects = [f"{each.name} {countdown(present.left(each.ends, who.clock))}" for each in others]
    if who.afflictions and not (who.due or who.dead):
        effects += _afflictions(present, who, deadline)
    return " · ".join(filter(None, (place, _note(who, deadline), *effects)))


def _afflictions(present: Present, who: Condition, deadline: Deadline) -> list[str]:
    """There is little room, so for someone who isn't dying yet it is enough to say when they will die."""
    if deadline.kind == "death":
        return [affliction.name for affliction in who.afflictions]
    if fate := fate_words(present, who):
        return [fate]
    return [affliction_words(present, who, affliction) for affliction in who.afflictions]


def _note(who: Condition, deadline: Deadline) -> str:
    """What kind of deadline it is, or for a death what is needed."""
    if deadline.kind == "effect":
        return "lasting effect"
    if who.due:
        return "needs your ruling"
    if deadline.kind != "death":
        return _NOTES[deadline.kind]
    if not who.savable:
        return "beyond first aid"
    if under_way := [wound.treatment.stops for wound in who.wounds if wound.treatment]:
        is_enough = passed(who, max(under_way)).status in ("standing", "down")
        return "help is in time" if is_enough else "needs more help"
    if any(wound.bleeding for wound in who.wounds):
        return "needs cauterising"
    return f"needs {who.needs} HP"


def urgent_data(present: Present, row: Urgent) -> dict[str, Any]:
    clock = row.deadline.clock
    return {
        "kind": row.deadline.kind,
        "left": row.deadline.left(present),
        "text": row.title(),
        "detail": row.detail(present),
        "scene": scene_name(present.campaign, clock.scene) or None,
        "halted": present.is_stopped(clock),
    }
