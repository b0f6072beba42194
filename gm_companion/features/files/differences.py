"""Two versions of a record, or of a whole campaign, side by side."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from gm_companion.campaign.merge import BOOKKEEPING, by_name, versions
from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.outlook import doings, outlook, wound_state
from gm_companion.campaign.records import Change, Person, Record
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables.clashes import Clash
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import counted
from gm_companion.rules.time_grades import spoken

NOTHING, ABSENT = "(none)", "(not there)"
_NOUNS = {"campaign": "The campaign", "initiative": "The initiative board", "rules": "House rule", "xp": "XP"}


class Difference(NamedTuple):
    what: str
    first: str
    second: str


def record_name(present: Present, table: str, record: Any) -> str:
    if isinstance(record, Person):
        return record.name
    noun = _NOUNS.get(table) or str(record.__struct_config__.tag or table.removesuffix("s")).capitalize()
    record_id = getattr(record, "id", "")
    who = present.campaign.people.get(getattr(record, "who", record_id))
    name = (
        "" if table == "campaign" else getattr(record, "name", "") or ("" if who and who.id == record_id else record_id)
    )
    return " ".join(filter(None, [noun, name, f"({who.name})" if who else ""]))


def _keys(record: Struct) -> dict[str, Any]:
    keys = {
        key: getattr(record, field)
        for key, field in zip(record.__struct_encode_fields__, record.__struct_fields__, strict=True)
    }
    keys.pop("id", None)
    return keys | _keys(keys.pop("sheet")) if isinstance(record, Person) else keys


def _text(present: Present, key: str, value: Any) -> str:
    if isinstance(value, Struct):
        given = {key: each for key, each in _keys(value).items() if key in msgspec.to_builtins(value)}
        name = given.pop("name", "")
        rest = ", ".join(_phrase(present, key, each) for key, each in given.items())
        return f"{name} ({rest})" if name and rest else name or rest or NOTHING
    if isinstance(value, tuple):
        return "; ".join(_text(present, key, each) for each in value) or NOTHING
    if isinstance(value, bool):
        return "yes" if value else "no"
    if key in ("at", "until") and isinstance(value, int):
        return present.moment.watch(value)
    if key == "seconds" and isinstance(value, int) and value > 0:
        return spoken(value)
    if key in ("who", "medic", "foe") and value in present.campaign.people:
        return present.campaign.name_of(value)
    return NOTHING if value in (None, "") else str(value)


def _phrase(present: Present, key: str, value: Any) -> str:
    text, word = _text(present, key, value), key.replace("_", " ")
    return word if value is True else text if key == "seconds" else f"{word} {text}"


def _whole(present: Present, record: Record | None) -> str:
    if isinstance(record, Person):
        return ABSENT if record.removed else f"in the cast, no. {record.number}"
    return ABSENT if record is None else _text(present, "", record)


def between(present: Present, table: str, first: Record | None, second: Record | None) -> Iterator[Difference]:
    name = record_name(present, table, first or second)
    if first is None or second is None or getattr(first, "removed", 0) != getattr(second, "removed", 0):
        yield Difference(name, _whole(present, first), _whole(present, second))
        return
    old, new = _keys(first), _keys(second)
    for key in old | new:
        one, other, what = (
            old.get(key),
            new.get(key),
            f"{name}: {'length' if key == 'seconds' else key.replace('_', ' ')}",
        )
        if one == other:
            continue
        had, has = by_name(one), by_name(other)
        if had is None or has is None or had == has:
            yield Difference(what, _text(present, key, one), _text(present, key, other))
        else:
            pairs = ((had.get(item), has.get(item)) for item in had | has if had.get(item) != has.get(item))
            yield from (Difference(what, *(_text(present, key, each) for each in pair)) for pair in pairs)


def clashes_of(campaign: Campaign) -> list[Clash]:
    """In the order in which they are numbered."""
    return sorted(campaign.tables["clashes"].values(), key=lambda clash: clash.id)


def clash_differences(present: Present, clash: Clash) -> list[Difference]:
    """The app's version first."""
    try:
        app, file = versions(clash)
    except Refusal:
        return [Difference(clash.record, "as it stands", "(can't be read)")]
    return list(between(present, clash.table, app, file)) if app or file else []


def what_would_change(now: Present, then: Present, changes: Sequence[Change]) -> list[Difference]:
    """What happened to characters is told by how they would stand, and not fact by fact."""
    rows = []
    if now.halted != then.halted:
        rows.append(Difference("Play", *("halted" if each.halted else "running" for each in (now, then))))
    facts = Counter(getattr(change.before or change.after, "who", "") for change in changes if change.table == "facts")
    for_everyone = any(change.table in ("clock", "rules", "baselines") for change in changes)
    for character in now.campaign.cast:
        other = then.campaign.characters.get(character.id)
        if other and not other.removed and (for_everyone or character.id in facts):
            first, second = outlook(now, character.id), outlook(then, character.id)
            if first != second or character.id in facts:
                entries = f": {counted(facts[character.id], 'call')}" if character.id in facts else ""
                if first == second:
                    first, second = _finer(now, then, character.id) or _calls(now, then, character.id)
                rows.append(Difference(character.name + entries, first, second))
    for change in changes:
        if change.table not in {"facts", "baselines", *BOOKKEEPING}:
            rows += between(now if change.before else then, change.table, change.before, change.after)
    return rows


def _finer(now: Present, then: Present, who: str) -> tuple[str, str] | None:
    """What differs, for someone whose HP and status don't."""

    def details(present: Present) -> list[str]:
        state = present.condition(who)
        ties = (f"{tie.name} {state.tie_level(tie)}" for tie in state.sheet.ties)
        wounds = (f"{wound.blow} ({wound_state(present, wound)})" for wound in state.wounds)
        return [f"Fatigue {state.fatigue}", f"Drive {state.drive}", *ties, *doings(present, state), *wounds]

    old, new = details(now), details(then)
    first, second = [each for each in old if each not in new], [each for each in new if each not in old]
    return (", ".join(first) or NOTHING, ", ".join(second) or NOTHING) if first or second else None


def _calls(now: Present, then: Present, who: str) -> tuple[str, str]:
    had, has = (len(each.campaign.facts_of.get(who, ())) for each in (now, then))
    return f"{counted(had, 'call')} on record", f"{has} on record, and stands the same"


def differences_text(rows: Sequence[Difference], first: str, second: str, most: int = 30) -> str:
    lines = [f"{row.what}: {first}{row.first}{second}{row.second}" for row in rows[:most]]
    return "\n".join(lines + [f"…and {len(rows) - most} more."] * (len(rows) > most))
