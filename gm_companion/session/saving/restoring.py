"""The commands that read backups, or what an older copy lacks. They work out their changes, and write nothing."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from gm_companion.campaign.history import History
from gm_companion.campaign.merge import BOOKKEEPING, differences, rebased
from gm_companion.campaign.moment import to_local
from gm_companion.campaign.present import Present
from gm_companion.campaign.records import Alarms, Change, Halt
from gm_companion.campaign.reopening import Reopened
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.work import Progress, Work, pause
from gm_companion.features.clock.deadlines import Deadlines
from gm_companion.features.clock.meanwhile import fell_due
from gm_companion.features.files.differences import differences_text, what_would_change
from gm_companion.language.file_tasks import FileTask
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import counted, listed
from gm_companion.rules.time_grades import spoken
from gm_companion.session.outcome import Outcome
from gm_companion.session.saving.catching_up import catching_up, make_entry, require_past
from gm_companion.storage.backups import Backup
from gm_companion.storage.file.aside import on_a_thread
from gm_companion.storage.file.contents import Contents
from gm_companion.storage.store import Store

_COMPARING = "Comparing"


def work_out(task: FileTask, outcome: Outcome, store: Store, latest: Callable[[], Present]) -> Work[None]:
    """The outcome is of the campaign as it is when this ends."""
    if task.kind == "list":
        _list(outcome, store)
    elif task.kind in ("compare", "restore"):
        yield from _restore(task, outcome, store, latest)
    elif task.kind == "catch up":
        yield from catching_up(outcome, store, latest, overruling=task.overruling)


def _list(outcome: Outcome, store: Store) -> None:
    backups = store.backups.all()
    lines = [f"{each.number:>4}  {each.when}  {each.reason}" for each in backups]
    outcome.message = "\n".join(lines) or "There are no backups yet. Type backup to take one."
    if backups:
        outcome.brief = f"{counted(len(backups), 'backup')}. Choose one to see what restoring it would change."
    outcome.data = {
        "backups": [
            {
                "number": each.number,
                "taken": to_local(each.taken).isoformat(),
                "reason": each.reason,
                "file": str(each.path),
            }
            for each in backups
        ]
    }


class _Restored(NamedTuple):
    """What restoring a backup comes to."""

    before: Reopened  # As far as it takes.
    after: Campaign
    changes: list[Change]
    least_entry: int  # The backup has used the numbers below this.
    played: int  # Seconds, since the backup.
    meanwhile: str  # What becomes of those, if anything does.
    halt: Halt | None  # If that is what does.


def _read(backup: Backup, store: Store, now: int) -> Work[Contents]:
    read = partial(store.backups.read, backup, now)
    if store.backups.is_large(backup):
        return (yield from on_a_thread(read, Progress(f"Reading backup {backup.number}")))
    return read()


def _restored(backup: Backup, store: Store, present: Present, *, as_halt: bool) -> Work[_Restored]:
    moment = present.moment
    contents = yield from _read(backup, store, moment.at)
    as_of = contents.stamp.as_of or 0
    require_past(as_of, present)
    before, then = yield from _sealed_alike(present.campaign, contents.campaign, store.history)
    now = before.campaign
    # A backup doesn't change whether it is a practice, how its timeline stands to the wall clock, or the Chronicle.
    kept = {
        "campaign": {"campaign": replace(then.title, practice=now.title.practice)},
        "anchors": now.tables["anchors"],
        "alarms": _heard(now, then),
        "notes": now.tables["notes"],
    }
    yield from present.of(now).working_out()
    yield from pause(now.facts, _COMPARING)
    changes = differences(now, Campaign({**then.tables, **kept}))
    yield from pause(changes, _COMPARING)
    after = now.applied(changes)
    yield from pause(changes, _COMPARING)
    yield from present.of(after).working_out()
    taken = backup.taken + moment.at - moment.utc  # On the timeline.
    since = min(moment.at, max(as_of, taken))
    played = (after.clocks.game.play_at(moment.at) - after.clocks.game.play_at(since)) // 1000
    least_entry = contents.last_entry + 1
    halt = None
    meanwhile = ""
    if played and as_halt:
        halt = Halt(id=f"e{_next_entry(least_entry, store.history)}", at=since, until=moment.at)
        changes.append(_adding(halt))
        after = after.applied(changes[-1:])
        meanwhile = f"The time since then ({spoken(played)}) is a halt."
    elif played and changes:
        meanwhile = _cost_of_playing_on(Present(after, moment), since, played)
    return _Restored(before, after, changes, least_entry, played, meanwhile, halt)


def _next_entry(least: int, history: History) -> int:
    return max(least, history.last_entry + 1)


def _adding(halt: Halt) -> Change:
    return Change("clock", halt.id, None, halt)


def _restore(task: FileTask, outcome: Outcome, store: Store, latest: Callable[[], Present]) -> Work[None]:
    present = latest()
    backup = store.backups.numbered(task.number)
    restored = yield from _restored(backup, store, present, as_halt=task.halt)
    before = Present(restored.before.campaign, present.moment)
    rows = yield from what_would_change(before, Present(restored.after, present.moment), restored.changes)
    outcome.data = {
        "changes": [{"what": row.what, "now": row.first, "restored": row.second} for row in rows],
        "records": len(restored.changes),
        "played_since": restored.played,
        "meanwhile": restored.meanwhile,
    }
    meanwhile = restored.meanwhile
    if meanwhile and not task.halt:
        how = f"backup restore {task.number} halt"
        if task.kind == "restore":
            how = f"undo, then {how}"
        meanwhile += f" To treat it as a halt: {how}."
    if not restored.changes:
        outcome.message = f"The campaign is just as {backup} has it."
    elif task.kind == "compare":
        summary = f"Restoring {backup} would change {counted(len(restored.changes), 'record')}. {meanwhile}".strip()
        outcome.message = f"{summary}\n{differences_text(rows, most=30)}".strip()
    else:
        summary = f"Restored {backup}. Undo takes it back. {meanwhile}".strip()
        yield from restored.before.packing()
        yield from pause(restored.changes, "Nearly done")
        present = latest()
        if present.campaign is not restored.before.sealed:
            restored = _with_later_calls(restored, present.campaign, store.history)
        if store.history.last_entry >= outcome.entry:
            summary += " What was entered after you asked for it stands."
        outcome.at = present.moment.at
        outcome.entry = _next_entry(restored.least_entry, store.history)
        outcome.reopened = restored.before.records
        outcome.before = restored.before.campaign
        message = f"{summary}\n{differences_text(rows, most=5)}".strip()
        make_entry(outcome, restored.changes, restored.after, message)


def _with_later_calls(restored: _Restored, latest: Campaign, history: History) -> _Restored:
    """As if the restore had been done when it was asked for, and they had come after it."""
    before = restored.before
    after = restored.after
    if halt := restored.halt:  # One of them has taken its entry.
        renumbered = replace(halt, id=f"e{_next_entry(restored.least_entry, history)}")
        after = after.applied([_adding(halt).reversed(), _adding(renumbered)])
    since = differences(before.sealed, latest)
    applying, clashing = rebased(after, since)
    is_at_odds = any(change.table not in BOOKKEEPING for change in clashing)
    if any(change.table not in (*BOOKKEEPING, "notes") for change in since):
        is_at_odds |= _who_and_where(before.campaign) != _who_and_where(after)
    if is_at_odds or not before.follow(latest):
        raise Refusal("Nothing was restored, since a call came in meanwhile that might not have stood. Ask again.")
    after = after.applied(applying)
    return restored._replace(after=after, changes=differences(before.campaign, after))


def _who_and_where(campaign: Campaign) -> object:
    return [(person.id, person.number, person.name) for person in campaign.everyone], campaign.scenes.keys()


def _heard(now: Campaign, then: Campaign) -> Mapping[str, Alarms]:
    """An alarm that was acknowledged, before the backup or since, doesn't ring again."""
    more = [key for key in then.alarms.acknowledged if key not in now.alarms.acknowledged]
    if not more:
        return now.tables["alarms"]
    return {"alarms": Alarms((*now.alarms.acknowledged, *more))}


def _cost_of_playing_on(restored: Present, since: int, seconds: int) -> str:
    """Nothing, if no countdown was running."""
    fell = [each.deadline for each in fell_due(restored, since) if not each.deadline.clock.real]
    in_play = [each for each in Deadlines().at(restored) if not each.clock.real]
    if not fell and not any(each.left(restored) for each in in_play):
        return ""
    due = [each.come for each in sorted(fell, key=lambda each: each.kind != "death") if each.key]
    cost = f", so at once {listed(due, most=4)}" if due else ", and comes off every countdown"
    return f"The time since then ({spoken(seconds)}) counts as play{cost}."


def _sealed_alike(now: Campaign, then: Campaign, history: History) -> Work[tuple[Reopened, Campaign]]:
    """Both reopened as far as the sealing that they share, so that a restore swaps plain facts and can be undone."""
    ours = Reopened(now, history)
    theirs = Reopened(then, history)
    try:
        while ours.campaign.seal != theirs.campaign.seal:
            later = theirs if theirs.campaign.horizon > ours.campaign.horizon else ours
            yield from later.once()
    except Refusal:  # The journal no longer has it, so the seal and its baselines are swapped too.
        return Reopened(now, history), then
    return ours, theirs.campaign
