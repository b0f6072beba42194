"""The commands that read backups, or what an older copy lacks. They work out their changes, and write nothing."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from msgspec.structs import replace

from gm_companion.campaign.gist import gist
from gm_companion.campaign.history import History, Line
from gm_companion.campaign.merge import differences, reconciled
from gm_companion.campaign.moment import to_local
from gm_companion.campaign.present import Present
from gm_companion.campaign.records import Alarms, Change, Halt
from gm_companion.campaign.sealing import is_sealed, reopening
from gm_companion.campaign.state import Campaign
from gm_companion.features.clock.deadlines import Deadlines
from gm_companion.features.clock.meanwhile import fell_due
from gm_companion.features.files.differences import differences_text, what_would_change
from gm_companion.language.file_tasks import FileTask
from gm_companion.rules.refusal import Offer, Refusal
from gm_companion.rules.text import counted, listed
from gm_companion.rules.time_grades import spoken
from gm_companion.session.outcome import Outcome
from gm_companion.storage.backups import BEFORE_A_COPY
from gm_companion.storage.journal.recovery import readable_changes
from gm_companion.storage.store import Store


def work_out(task: FileTask, outcome: Outcome, store: Store, present: Present) -> None:
    if task.kind == "list":
        _list(outcome, store)
    elif task.kind in ("compare", "restore"):
        _restore(task, outcome, store, present)
    elif task.kind == "catch up":
        _catch_up(task, outcome, store, present)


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


def _restore(task: FileTask, outcome: Outcome, store: Store, present: Present) -> None:
    backup = store.backups.numbered(task.number)
    contents = store.backups.read(backup, present.moment.at)
    _require_past(contents.stamp.as_of or 0, present)
    now, then, reopened = _sealed_alike(present.campaign, contents.campaign, store.history)
    # A backup doesn't change whether it is a practice, how its timeline stands to the wall clock, or the Chronicle.
    title = {"campaign": replace(then.title, practice=now.title.practice)}
    kept = {"campaign": title, "anchors": now.tables["anchors"], "alarms": _heard(now, then)}
    kept["notes"] = now.tables["notes"]
    changes = differences(now, Campaign({**then.tables, **kept}))
    after, moment = Present(now.applied(changes), present.moment), present.moment
    since = min(moment.at, max(contents.stamp.as_of or 0, backup.taken + moment.at - moment.utc))
    entry, played = (
        max(outcome.entry, contents.last_entry + 1),
        (after.play - after.campaign.clock.play_at(since)) // 1000,
    )
    if task.halt and played:
        halt = Change("clock", f"e{entry}", None, Halt(id=f"e{entry}", at=since, until=moment.at))
        changes, after = [*changes, halt], Present(after.campaign.applied([halt]), moment)
        meanwhile = f"The time since then ({spoken(played)}) is a halt."
    else:
        meanwhile = _cost_of_playing_on(after, since, played) if changes and played else ""
    rows = what_would_change(Present(now, present.moment), after, changes)
    listing = differences_text(rows, "", " → ", 30 if task.kind == "compare" else 5)
    outcome.data = {"changes": [{"what": row.what, "now": row.first, "restored": row.second} for row in rows]}
    outcome.data |= {"records": len(changes), "played_since": played, "meanwhile": meanwhile}
    if meanwhile and not task.halt:
        first = "undo, then " * (task.kind == "restore")
        meanwhile += f" To treat it as a halt: {first}backup restore {task.number} halt."
    if not changes:
        outcome.message = f"The campaign is just as {backup} has it."
    elif task.kind == "compare":
        summary = f"Restoring {backup} would change {counted(len(changes), 'record')}. {meanwhile}".strip()
        outcome.message = f"{summary}\n{listing}".strip()
    else:
        outcome.reopened, outcome.entry = reopened, entry
        summary = f"Restored {backup}. Undo takes it back. {meanwhile}".strip()
        _make_entry(outcome, changes, after.campaign, f"{summary}\n{listing}".strip())


def _heard(now: Campaign, then: Campaign) -> Mapping[str, Alarms]:
    """An alarm that was acknowledged, before the backup or since, doesn't ring again."""
    more = [key for key in then.alarms.acknowledged if key not in now.alarms.acknowledged]
    return {"alarms": Alarms((*now.alarms.acknowledged, *more))} if more else now.tables["alarms"]


def _cost_of_playing_on(restored: Present, since: int, seconds: int) -> str:
    """Nothing, if no countdown was running."""
    fell = [each.deadline for each in fell_due(restored, since) if not each.deadline.real]
    if not fell and not any(each.ends > restored.play and not each.real for each in Deadlines().at(restored)):
        return ""
    due = [each.come for each in sorted(fell, key=lambda each: each.kind != "death") if each.key]
    cost = f", so at once {listed(due, most=4)}" if due else ", and comes off every countdown"
    return f"The time since then ({spoken(seconds)}) counts as play{cost}."


def _sealed_alike(now: Campaign, then: Campaign, history: History) -> tuple[Campaign, Campaign, list[Change]]:
    """Both reopened as far as the sealing that they share, so that a restore swaps plain facts and can be undone."""
    states, reopened = [now, then], list[Change]()
    try:
        while states[0].seal != states[1].seal:
            later = int(states[1].horizon > states[0].horizon)
            changes = reopening(states[later], history)
            states[later] = Campaign(states[later].tables).applied(changes)
            reopened += [] if later else changes
    except Refusal:  # The journal no longer has it, so the seal and its baselines are swapped too.
        return now, then, []
    return states[0], states[1], reopened


def _catch_up(task: FileTask, outcome: Outcome, store: Store, present: Present) -> None:
    later = store.later
    if not later.changes:
        raise Refusal("There is nothing to catch up on: no other copy has taken this file's place.")
    _require_past(max(line.at for line in later.lines), present)
    faults: list[str] = []
    wanted = [change for line in later.lines for change in _changes_of_play(line, faults)]
    campaign, reopened = _reopened_for(wanted, present.campaign, store.history)
    within_reach = [change for change in wanted if not _is_buried(campaign, change)]
    if buried := len({change.id for change in wanted}) - len({change.id for change in within_reach}):
        faults.append(f"{counted(buried, 'call')} from before what the other copy has sealed had to be left out.")
        if not task.overruling:
            raise Refusal(
                f"The other copy has sealed its history past {counted(buried, 'call')} made here. Merge where it was "
                f"sealed: copy the backup marked “{BEFORE_A_COPY}” over the file there, and catch up.",
                Offer("Merge all the rest here", "overrule catch up", "overrule"),
            )
    merged, remarks = reconciled(campaign, within_reach)
    after = campaign.applied(merged)
    changes = differences(campaign, after)
    if clashes := sum(change.table == "clashes" and not change.before for change in changes):
        remarks.append(f"{counted(clashes, 'record')} had changed in this copy too: show clashes.")
    outcome.reopened = reopened
    brought = f"Brought back {counted(later.changes, 'later change')}: {gist(after, changes)}"
    _make_entry(outcome, changes, after, " ".join([brought, *remarks, *faults]))


def _changes_of_play(line: Line, faults: list[str]) -> list[Change]:
    """Each copy does its own sealing, and keeps its own time."""
    changes = list(readable_changes([line], faults))
    if line.kind == "aside" and any(change.table == "seal" for change in changes):
        return []
    return [change for change in changes if change.table not in ("anchors", "seal", "baselines")]


def _is_buried(campaign: Campaign, change: Change) -> bool:
    return is_sealed(campaign, change.before) or is_sealed(campaign, change.after)


def _reopened_for(changes: Sequence[Change], campaign: Campaign, history: History) -> tuple[Campaign, list[Change]]:
    """As far back as the changes reach, or as far as this journal can."""
    reopened: list[Change] = []
    with suppress(Refusal):
        while any(_is_buried(campaign, change) for change in changes):
            more = reopening(campaign, history)
            campaign = campaign.applied(more)
            reopened += more
    return campaign, reopened


def _require_past(instant: int, present: Present) -> None:
    if instant > present.moment.at:
        raise Refusal(
            f"That is from {present.moment.watch(instant)}, which is still to come. Check the computer's clock."
        )


def _make_entry(outcome: Outcome, changes: Sequence[Change], campaign: Campaign, message: str) -> None:
    outcome.kind, outcome.changes, outcome.campaign, outcome.message = "entry", list(changes), campaign, message
