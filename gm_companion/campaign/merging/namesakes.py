"""Records that two copies each made under an id of their own, and that are one thing all the same."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from gm_companion.campaign.play_clock import FOREVER
from gm_companion.campaign.records import Advance, Record, TabletopDuel
from gm_companion.campaign.tables.events import Event
from gm_companion.rules.lace import facts
from gm_companion.rules.text import plain
from gm_companion.rules.time_grades import DAY, MINUTE

_KNOWN_BY_NAME = ("words", "skills", "abilities", "templates", "encounters", "timers", "cues", "scenes")
CAN_HAVE_NAMESAKES = (*_KNOWN_BY_NAME, "rules", "events", "duels")
CAN_BE_REPEATED = ("xp", "payments", "notes", "clock", "completed", "facts")

# A second of these adds to the first, where a second `dead` or `spare` changes nothing.
_CUMULATIVE = (
    facts.Hit,
    facts.Heal,
    facts.Spend,
    facts.Restore,
    facts.Burn,
    facts.Touch,
    facts.React,
    facts.Afflict,
    facts.Sleep,
)
_ONE_CALL = 5 * MINUTE * 1000  # Two like facts that are further apart than this are two things that happened.
_KEYS_THAT_REFER = (
    "id",
    "event",
    "tabletop",
    "cue",
    "follows",
    "wound",
    "after_down",
    "repeats",
    "scene",
    "other_scene",
    "timer",
)


def are_namesakes(table: str, ours: Any, theirs: Any) -> bool:
    """A campaign has room for only one of the two."""
    if table == "events":
        return _are_one_event(ours, theirs)
    if table == "duels":
        return not _duellists(ours).isdisjoint(_duellists(theirs))
    if table == "rules" and ours.value == theirs.value:
        return False
    return plain(ours.name) == plain(theirs.name)


def _are_one_event(ours: Event, theirs: Event) -> bool:
    if plain(ours.name) == plain(theirs.name) and abs(ours.at - theirs.at) < DAY * 1000:
        return True
    return max(ours.at, theirs.at) < min(ours.until or FOREVER, theirs.until or FOREVER)


def _duellists(duel: TabletopDuel) -> set[str]:
    return {who for side in duel.fighters for who in side if duel.holds(who)}


def likeness(record: Any) -> Record:
    """All that a timed record says, but for its id, its time and who reported it."""
    if isinstance(record, facts.Report):
        record = replace(record, via="")
    bare: Record = replace(record, id="", at=0)
    return bare


def repeat_among(ours: Any, alike: Iterable[Any]) -> Any:
    """Which of the other side's records, all of this one's likeness, would make it count twice. None if none would."""
    nearest = min(alike, key=lambda theirs: abs(theirs.at - ours.at), default=None)
    if nearest is None:
        return None
    if isinstance(ours, _CUMULATIVE):
        return nearest if abs(nearest.at - ours.at) <= _ONE_CALL else None
    is_harmless = isinstance(ours, facts.Timed) and not isinstance(ours, facts.Improve | Advance)
    return None if is_harmless else nearest


def with_ids(record: Any, new_ids: Mapping[str, str]) -> Any:
    """Its own id, and those by which it refers to other records, replaced where `new_ids` has them."""
    old = {key: getattr(record, key, "") for key in _KEYS_THAT_REFER}
    new = {}
    for key, value in old.items():
        cause, plus, number = (value or "").partition("+")  # A harm's id follows its affliction's.
        if cause in new_ids:
            new[key] = new_ids[cause] + plus + number
    return replace(record, **new) if new else record
