"""Two versions of a record, or of a whole campaign, side by side."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

from gm_companion.campaign.merge import BOOKKEEPING, by_name
from gm_companion.campaign.merging.choices import parts_of
from gm_companion.campaign.merging.namesakes import CAN_BE_REPEATED, likeness
from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.outlook import doings, outlook, wound_state
from gm_companion.campaign.records import Change, Character, Go, Halt, MoveTimer, Person, Record, TabletopDuel
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables.clashes import Clash
from gm_companion.campaign.work import Work, for_each
from gm_companion.features.files.record_words import NOTHING, key_words, keys_of, record_name, value_words
from gm_companion.rules.initiative import Board
from gm_companion.rules.lace.facts import Move, Recover
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import counted

ABSENT = "(not there)"
_COMPARING = "Comparing"
_CHOICES = {
    "changed": ["app", "file"],
    "repeated": ["app", "file", "both"],
    "added": ["app", "file", "both", "apart"],
}


class Difference(NamedTuple):
    what: str
    first: str
    second: str


def _whole(present: Present, record: Record | None) -> str:
    if isinstance(record, Person):
        return ABSENT if record.removed else f"in the cast, no. {record.number}"
    return ABSENT if record is None else value_words(present, "", record)


def _as_wholes(present: Present, table: str, first: Record | None, second: Record | None) -> Difference:
    return Difference(record_name(present, table, first or second), _whole(present, first), _whole(present, second))


def between(present: Present, table: str, first: Record | None, second: Record | None) -> Iterator[Difference]:
    if first is None or second is None or getattr(first, "removed", 0) != getattr(second, "removed", 0):
        yield _as_wholes(present, table, first, second)
        return
    if isinstance(first, Board | TabletopDuel):  # Most of their keys would mean nothing to a referee.
        wholes = _as_wholes(present, table, first, second)
        if wholes.first != wholes.second:
            yield wholes
            return
    name = record_name(present, table, first)
    old = keys_of(first)
    new = keys_of(second)
    for key in old | new:
        if key == "ended_by" and old["until"] != new["until"]:  # An entry's number would add nothing to the time.
            continue
        what = f"{name}: {key_words(key)}"
        for one, other in _differing(old.get(key), new.get(key)):
            yield Difference(what, value_words(present, key, one), value_words(present, key, other))


def _differing(one: Any, other: Any) -> list[tuple[Any, Any]]:
    """Two values, if they differ; or, of two lists, the items that do."""
    if one == other:
        return []
    had = by_name(one)
    has = by_name(other)
    if had is None or has is None or had == has:
        return [(one, other)]
    return [(had.get(name), has.get(name)) for name in had | has if had.get(name) != has.get(name)]


def clashes_of(campaign: Campaign) -> list[Clash]:
    """In the order in which they are numbered."""
    return sorted(campaign.tables["clashes"].values(), key=lambda clash: clash.id)


def choices_for(clash: Clash) -> list[str]:
    """The words that may follow `keep`."""
    return _CHOICES[clash.kind]


def clash_differences(present: Present, clash: Clash) -> list[Difference]:
    """The app's version first."""
    try:
        parts = parts_of(clash)
    except Refusal:
        return [Difference(clash.record, "as it stands", "(can't be read)")]
    rows = []
    if clash.kind == "added":
        rows.append(Difference(present.campaign.name_of(clash.record), "added", "added as well"))
    for table, _, app, file in parts:
        goes_with_any_ending = (
            isinstance(app or file, Recover | Halt | Go | Move | MoveTimer) and clash.table == "events"
        )
        if goes_with_any_ending:
            continue
        if table in CAN_BE_REPEATED and app and file and likeness(app) == likeness(file):
            rows.append(_as_wholes(present, table, app, file))
        elif app or file:
            rows += between(present, table, app, file)
    return rows


def what_would_change(now: Present, then: Present, changes: Sequence[Change]) -> Work[list[Difference]]:
    """What happened to characters is told by how they would stand, and not fact by fact."""
    rows = []
    if now.halted != then.halted:
        rows.append(Difference("Play", _state_of_play(now), _state_of_play(then)))
    facts = [change.before or change.after for change in changes if change.table == "facts"]
    calls = Counter(getattr(fact, "who", "") for fact in facts)
    for_everyone = any(change.table in ("clock", "rules", "baselines") for change in changes)

    def of_character(character: Character) -> list[Difference]:
        other = then.campaign.characters.get(character.id)
        if other and not other.removed and (for_everyone or character.id in calls):
            return _how_they_would_stand(now, then, character.id, calls[character.id])
        return []

    def of_record(change: Change) -> list[Difference]:
        having_it = now if change.before else then
        return list(between(having_it, change.table, change.before, change.after))

    told_by_people = {"facts", *BOOKKEEPING}
    others = [change for change in changes if change.table not in told_by_people]
    people = yield from for_each(now.campaign.cast, of_character, _COMPARING)
    records = yield from for_each(others, of_record, _COMPARING)
    return list(chain(rows, *people, *records))


def _state_of_play(present: Present) -> str:
    return "halted" if present.halted else "running"


def _how_they_would_stand(now: Present, then: Present, who: str, calls: int) -> list[Difference]:
    name = now.campaign.name_of(who)
    first = outlook(now, who)
    second = outlook(then, who)
    if not calls:
        return [Difference(name, first, second)] if first != second else []
    if first == second:
        first, second = _finer(now, then, who) or _calls(now, then, who)
    return [Difference(f"{name}: {counted(calls, 'call')}", first, second)]


def _finer(now: Present, then: Present, who: str) -> tuple[str, str] | None:
    """What differs, for someone whose HP and status don't."""

    def details(present: Present) -> list[str]:
        state = present.condition(who)
        ties = (f"{tie.name} {state.tie_level(tie)}" for tie in state.sheet.ties)
        wounds = (f"{wound.blow} ({wound_state(present, state, wound)})" for wound in state.wounds)
        return [f"Fatigue {state.fatigue}", f"Drive {state.drive}", *ties, *doings(present, state), *wounds]

    old = details(now)
    new = details(then)
    first = ", ".join(each for each in old if each not in new)
    second = ", ".join(each for each in new if each not in old)
    if not first and not second:
        return None
    return first or NOTHING, second or NOTHING


def _calls(now: Present, then: Present, who: str) -> tuple[str, str]:
    had = len(now.campaign.facts_of.get(who, ()))
    has = len(then.campaign.facts_of.get(who, ()))
    return f"{counted(had, 'call')} on record", f"{has} on record, and stands the same"


def differences_text(rows: Sequence[Difference], most: int) -> str:
    lines = [f"{row.what}: {row.first} → {row.second}" for row in rows[:most]]
    if len(rows) > most:
        lines.append(f"…and {len(rows) - most} more.")
    return "\n".join(lines)
