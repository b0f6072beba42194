"""`catch up`: merging in the changes that wait since another copy took the file's place. It writes nothing."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec import Raw

from gm_companion.campaign.gist import gist
from gm_companion.campaign.history import History
from gm_companion.campaign.merge import differences, net, steps_by_record
from gm_companion.campaign.merging.grading import graded_as_played
from gm_companion.campaign.merging.joining import joined, our_side
from gm_companion.campaign.present import Present
from gm_companion.campaign.records import Change
from gm_companion.campaign.reopening import SEALING_TABLES, Reopened
from gm_companion.campaign.sealing import is_sealed
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.work import Work, completed, pause
from gm_companion.features.events.late_reports import settle_merged
from gm_companion.features.field.doubts.review import review_merged
from gm_companion.language.call import Call
from gm_companion.rules.refusal import Offer, Refusal
from gm_companion.rules.text import counted
from gm_companion.session.outcome import Outcome
from gm_companion.storage.backups import BEFORE_A_COPY
from gm_companion.storage.copies.later import Later
from gm_companion.storage.store import Store

_TIMED = ("facts", "clock")
_MERGING = "Catching up"
_MERGE_THERE = f"Merge where it was sealed: copy the backup marked “{BEFORE_A_COPY}” over the file there, and catch up."
_TAKE_IT_THERE = "Merge where it was sealed: copy this file over the one there, catch up, and bring it back."


class _Reach(NamedTuple):
    """As much of a merge as sealed history allows."""

    campaign: Campaign
    reopened: Raw | None  # What had to be done to get that.
    changes: list[Change]
    left_out: int  # Calls.


def catching_up(outcome: Outcome, store: Store, latest: Callable[[], Present], *, overruling: bool) -> Work[None]:
    """A call that comes in a pause may bear on any part of the merge, so then it is all done again, with no pause."""
    present = latest()
    yield from _merging(outcome, store.later, present, store.history, overruling)
    yield from pause(outcome.changes, "Nearly done")
    if latest().campaign is not present.campaign:
        completed(_merging(outcome, store.later, latest(), store.history, overruling))


def _merging(outcome: Outcome, later: Later, present: Present, history: History, overruling: bool) -> Work[None]:
    if not later.changes:
        raise Refusal("There is nothing to catch up on: no other copy has taken this file's place.")
    require_past(max(line.at for line in later.lines), present)
    faults: list[str] = []
    wanted = later.changes_of_play(faults)
    totals = [net(steps) for steps in steps_by_record(wanted).values()]
    base = yield from later.reading_base(_MERGING)
    base = base or present.campaign.applied([change.reversed() for change in totals])
    yield from pause(base.facts, _MERGING)
    ours = our_side(base, wanted)

    if ours.seal in (base.seal, present.campaign.seal):
        reach = yield from _as_far_as_theirs_reopens(wanted, totals, present.campaign, history)
        obstacle = f"The other copy has sealed its history past {counted(reach.left_out, 'call')} made here."
        obstacle += f" {_MERGE_THERE}"
    else:
        reach = yield from _with_our_sealing_whole(wanted, base, ours, present.campaign, history)
        obstacle = f"These changes were sealed on another laptop, past {counted(reach.left_out, 'call')} on this one."
        obstacle += f" {_TAKE_IT_THERE}"
    if reach.left_out:
        if not overruling:
            raise Refusal(obstacle, Offer("Merge all the rest here", "overrule catch up", "overrule"))
        faults.append(f"{counted(reach.left_out, 'call')} from before what was sealed had to be left out.")

    yield from present.of(reach.campaign).working_out()
    merge = joined(base, reach.changes, reach.campaign, later.characters_added())
    yield from pause(merge.changes, _MERGING)
    merged = Present(reach.campaign.applied(merge.changes), present.moment)
    yield from merged.working_out()
    call = Call(merged, history)
    call.apply(graded_as_played(call.campaign, _sides(base, ours, reach.campaign), call.now, call.new_id))
    settle_merged(call, [fact for fact in call.campaign.facts.values() if fact.id not in base.facts])
    review_merged(call, ours, reach.campaign)

    changes = differences(reach.campaign, call.campaign)
    said = [f"Brought back {counted(later.changes, 'later change')}: {gist(call.campaign, changes)}"]
    said += merge.remarks + call.remarks
    if clashes := sum(change.table == "clashes" and not change.before for change in changes):
        said.append(f"{counted(clashes, 'record')} had changed in this copy too: show clashes.")
    outcome.at = present.moment.at
    outcome.entry = call.entry
    outcome.reopened = reach.reopened
    outcome.before = reach.campaign
    make_entry(outcome, changes, call.campaign, " ".join(said + faults))


def _sides(base: Campaign, ours: Campaign, theirs: Campaign) -> Callable[[str], Sequence[Campaign]]:
    """What both had from before they parted stands as it was left by whichever has changed that sheet since."""

    def sides_for(who: str) -> Sequence[Campaign]:
        return (theirs, ours) if ours.people.get(who) == base.people.get(who) else (ours, theirs)

    return sides_for


def _as_far_as_theirs_reopens(
    wanted: list[Change], totals: list[Change], theirs: Campaign, history: History
) -> Work[_Reach]:
    lacking = [change for change in totals if theirs.tables[change.table].get(change.id) != change.after]
    campaign, reopened = yield from _reopened_until(lambda state: not _buried(state, lacking), theirs, history)
    buried = _buried(campaign, lacking)
    changes = [change for change in wanted if (change.table, change.id) not in buried]
    return _Reach(campaign, reopened, changes, len(buried))


def _with_our_sealing_whole(
    wanted: list[Change], base: Campaign, ours: Campaign, theirs: Campaign, history: History
) -> Work[_Reach]:
    """Our baselines know nothing of the other copy's calls, so any from before our seal would vanish under it."""
    campaign, reopened = yield from _reopened_until(lambda state: state.seal == base.seal, theirs, history)
    if campaign.seal != base.seal:  # Each has sealed for itself, and only theirs can stand.
        buried = _buried(ours, wanted) | _buried(campaign, wanted)
        unsealed = [each for each in wanted if each.table not in SEALING_TABLES]
        changes = [each for each in unsealed if (each.table, each.id) not in buried]
        return _Reach(campaign, reopened, changes, max(1, len(buried)))
    theirs_since = [change for change in differences(base, campaign) if change.table in _TIMED]
    buried = _buried(ours, [change for change in theirs_since if change not in wanted])
    dropping = [Change(table, key, campaign.tables[table].get(key), None) for table, key in buried]
    return _Reach(campaign, reopened, wanted + dropping, len(buried))


def _buried(campaign: Campaign, changes: Sequence[Change]) -> set[tuple[str, str]]:
    return {
        (table, record_id)
        for table, record_id, before, after in changes
        if is_sealed(campaign, before) or is_sealed(campaign, after)
    }


def _reopened_until(
    is_enough: Callable[[Campaign], bool], campaign: Campaign, history: History
) -> Work[tuple[Campaign, Raw | None]]:
    """Or as far as this journal can."""
    reopened = Reopened(campaign, history)
    with suppress(Refusal):
        while not is_enough(reopened.campaign):
            yield from reopened.once()
    return reopened.campaign, reopened.records


def require_past(instant: int, present: Present) -> None:
    if instant > present.moment.at:
        raise Refusal(
            f"That is from {present.moment.watch(instant)}, which is still to come. Check the computer's clock."
        )


def make_entry(outcome: Outcome, changes: Sequence[Change], campaign: Campaign, message: str) -> None:
    outcome.kind = "entry"
    outcome.changes = list(changes)
    outcome.campaign = campaign
    outcome.message = message
