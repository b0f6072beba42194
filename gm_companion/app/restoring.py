"""The commands that read backups, or what an older copy lacks. They work out their changes, and write nothing."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from gm_companion.campaign.history import History
from gm_companion.campaign.merge import differences, reconciled
from gm_companion.campaign.moment import to_local
from gm_companion.campaign.present import Present
from gm_companion.campaign.records import Alarms, Change, Halt
from gm_companion.campaign.sealing import reopening
from gm_companion.campaign.state import Campaign
from gm_companion.commands.errands import Errand
from gm_companion.commands.interpreter import Outcome
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import counted, listed
from gm_companion.rules.time_grades import spoken
from gm_companion.storage.recovery import readable_changes
from gm_companion.storage.store import Store
from gm_companion.views.deadlines import Deadlines
from gm_companion.views.differences import differences_text, what_would_change
from gm_companion.views.meanwhile import fell_due


def work_out(errand: Errand, outcome: Outcome, store: Store, present: Present) -> None:
    if errand.kind == "list":
        _list(outcome, store)
    elif errand.kind in ("compare", "restore"):
        _restore(errand, outcome, store, present)
    elif errand.kind == "catch up":
        _catch_up(outcome, store, present)


def _list(outcome: Outcome, store: Store) -> None:
    backups = store.backups.all()
    lines = [f"{each.number:>4}  {each.when}  {each.reason}" for each in backups]
    outcome.message = "\n".join(lines) or "There are no backups yet. Type backup to take one."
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


def _restore(errand: Errand, outcome: Outcome, store: Store, present: Present) -> None:
    backup = store.backups.numbered(errand.number)
    contents = store.backups.read(backup, present.moment.at)
    _require_past(contents.stamp.as_of or 0, present)
    now, then, reopened = _sealed_alike(present.campaign, contents.campaign, store.history)
    # Whether it is a practice, and how its timeline stands to the wall clock, are not a backup's to change.
    title = {"campaign": replace(then.title, practice=now.title.practice)}
    kept = {"campaign": title, "anchors": now.tables["anchors"], "alarms": _heard(now, then)}
    changes = differences(now, Campaign({**then.tables, **kept}))
    after, moment = Present(now.applied(changes), present.moment), present.moment
    since = min(moment.at, max(contents.stamp.as_of or 0, backup.taken + moment.at - moment.utc))
    entry, played = (
        max(outcome.entry, contents.last_entry + 1),
        (after.play - after.campaign.clock.play_at(since)) // 1000,
    )
    if errand.halt and played:
        halt = Change("clock", f"e{entry}", None, Halt(id=f"e{entry}", at=since, until=moment.at))
        changes, after = [*changes, halt], Present(after.campaign.applied([halt]), moment)
        meanwhile = f"The time since then ({spoken(played)}) is a halt."
    else:
        meanwhile = _cost_of_playing_on(after, since, played) if changes and played else ""
    rows = what_would_change(Present(now, present.moment), after, changes)
    listing = differences_text(rows, "", " → ", 30 if errand.kind == "compare" else 5)
    outcome.data = {"changes": [{"what": row.what, "now": row.first, "restored": row.second} for row in rows]}
    outcome.data |= {"records": len(changes), "played_since": played, "meanwhile": meanwhile}
    if meanwhile and not errand.halt:
        first = "undo, then " * (errand.kind == "restore")
        meanwhile += f" To treat it as a halt: {first}backup restore {errand.number} halt."
    if not changes:
        outcome.message = f"The campaign is just as {backup} has it."
    elif errand.kind == "compare":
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


def _catch_up(outcome: Outcome, store: Store, present: Present) -> None:
    lines = store.later_lines() if store.may_catch_up else []
    if not lines:
        raise Refusal("There is nothing to catch up on: this is not an older copy.")
    _require_past(lines[-1].at, present)
    faults: list[str] = []
    later = (change for change in readable_changes(lines, faults) if change.table != "anchors")
    merged, remarks = reconciled(present.campaign, later)
    after = present.campaign.applied(merged)
    changes = differences(present.campaign, after)
    if clashes := sum(change.table == "clashes" and not change.before for change in changes):
        remarks.append(f"{counted(clashes, 'record')} had changed in this copy too: show clashes.")
    brought = counted(sum(line.kind != "aside" for line in lines), "later change")
    _make_entry(outcome, changes, after, " ".join([f"Brought back {brought}.", *remarks, *faults]))


def _require_past(instant: int, present: Present) -> None:
    if instant > present.moment.at:
        raise Refusal(
            f"That is from {present.moment.watch(instant)}, which is still to come. Check the computer's clock."
        )


def _make_entry(outcome: Outcome, changes: Sequence[Change], campaign: Campaign, message: str) -> None:
    outcome.kind, outcome.changes, outcome.campaign, outcome.message = "entry", list(changes), campaign, message
