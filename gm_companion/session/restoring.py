"""The commands that read backups, or what an older copy lacks. They work out their changes, and write nothing."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from gm_companion.campaign.history import History
from gm_companion.campaign.merge import differences
from gm_companion.campaign.moment import to_local
from gm_companion.campaign.present import Present
from gm_companion.campaign.records import Alarms, Change, Halt
from gm_companion.campaign.sealing import reopening
from gm_companion.campaign.state import Campaign
from gm_companion.features.clock.deadlines import Deadlines
from gm_companion.features.clock.meanwhile import fell_due
from gm_companion.features.files.differences import differences_text, what_would_change
from gm_companion.language.file_tasks import FileTask
from gm_companion.rules.clock import GAME
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import counted, listed
from gm_companion.rules.time_grades import spoken
from gm_companion.session.catching_up import catch_up, make_entry, require_past
from gm_companion.session.outcome import Outcome
from gm_companion.storage.backups import Backup
from gm_companion.storage.store import Store


def work_out(task: FileTask, outcome: Outcome, store: Store, present: Present) -> None:
    if task.kind == "list":
        _list(outcome, store)
    elif task.kind in ("compare", "restore"):
        _restore(task, outcome, store, present)
    elif task.kind == "catch up":
        catch_up(outcome, store.later, present, store.history, overruling=task.overruling)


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

    before: Present  # With as much sealed history reopened as it takes.
    reopened: list[Change]
    after: Present
    changes: list[Change]
    entry: int
    played: int  # Seconds, since the backup.
    meanwhile: str  # What becomes of those, if anything does.


def _restored(backup: Backup, store: Store, present: Present, entry: int, *, halt: bool) -> _Restored:
    moment = present.moment
    contents = store.backups.read(backup, moment.at)
    as_of = contents.stamp.as_of or 0
    require_past(as_of, present)
    now, then, reopened = _sealed_alike(present.campaign, contents.campaign, store.history)
    # A backup doesn't change whether it is a practice, how its timeline stands to the wall clock, or the Chronicle.
    kept = {
        "campaign": {"campaign": replace(then.title, practice=now.title.practice)},
        "anchors": now.tables["anchors"],
        "alarms": _heard(now, then),
        "notes": now.tables["notes"],
    }
    changes = differences(now, Campaign({**then.tables, **kept}))
    after = Present(now.applied(changes), moment)
    taken = backup.taken + moment.at - moment.utc  # On the timeline.
    since = min(moment.at, max(as_of, taken))
    played = (after.play_on(GAME) - after.campaign.clocks.game.play_at(since)) // 1000
    entry = max(entry, contents.last_entry + 1)
    meanwhile = ""
    if played and halt:
        changes.append(Change("clock", f"e{entry}", None, Halt(id=f"e{entry}", at=since, until=moment.at)))
        after = Present(after.campaign.applied(changes[-1:]), moment)
        meanwhile = f"The time since then ({spoken(played)}) is a halt."
    elif played and changes:
        meanwhile = _cost_of_playing_on(after, since, played)
    return _Restored(Present(now, moment), reopened, after, changes, entry, played, meanwhile)


def _restore(task: FileTask, outcome: Outcome, store: Store, present: Present) -> None:
    backup = store.backups.numbered(task.number)
    restored = _restored(backup, store, present, outcome.entry, halt=task.halt)
    rows = what_would_change(restored.before, restored.after, restored.changes)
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
        outcome.reopened = restored.reopened
        outcome.entry = restored.entry
        summary = f"Restored {backup}. Undo takes it back. {meanwhile}".strip()
        message = f"{summary}\n{differences_text(rows, most=5)}".strip()
        make_entry(outcome, restored.changes, restored.after.campaign, message)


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


def _sealed_alike(now: Campaign, then: Campaign, history: History) -> tuple[Campaign, Campaign, list[Change]]:
    """Both reopened as far as the sealing that they share, so that a restore swaps plain facts and can be undone."""
    ours = now
    theirs = then
    reopened: list[Change] = []
    try:
        while ours.seal != theirs.seal:
            if theirs.horizon > ours.horizon:
                theirs = Campaign(theirs.tables).applied(reopening(theirs, history))
            else:
                changes = reopening(ours, history)
                ours = Campaign(ours.tables).applied(changes)
                reopened += changes
    except Refusal:  # The journal no longer has it, so the seal and its baselines are swapped too.
        return now, then, []
    return ours, theirs, reopened
