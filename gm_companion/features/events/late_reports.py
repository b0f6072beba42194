"""What follows from any command, so that an ended event leaves nothing over for the next."""

from collections.abc import Iterable
from itertools import count

from gm_companion.campaign.queries.event_end import (
    AT_DEATHS_DOOR,
    ended_event_of,
    is_owed_recovery,
    missed_the_recovery,
)
from gm_companion.campaign.queries.schedule import between_events, last_ended, next_name
from gm_companion.campaign.records import Character, entered, order
from gm_companion.campaign.settled import end_of
from gm_companion.campaign.tables.events import Event
from gm_companion.language.call import Call
from gm_companion.rules.lace.facts import AnyFact, Hit, Improve, Interposed, Recover
from gm_companion.rules.refusal import Offer
from gm_companion.rules.text import listed


def settle(call: Call) -> None:
    """Square what a command has changed with the events that have ended. Undo and redo need none of this."""
    if call.kind in ("undo", "redo") or call.campaign is call.before.campaign:
        return
    if event := last_ended(call.before.campaign):
        _require_hits_inside_events(call, event)
        _recover_from_late_reports(call, _placed_by(call))
        _recover_the_rescued(call, event)


def settle_merged(call: Call, merged: Iterable[AnyFact]) -> None:
    """The same, for facts that were recorded on a laptop that didn't know how an event ended on the other."""
    event = last_ended(call.campaign)
    if not event:
        return
    campaign = call.campaign
    facts = [fact for fact in merged if fact.who in campaign.characters and order(fact) > campaign.horizon]
    facts = [fact for fact in facts if not isinstance(fact, Interposed | Recover | Improve)]
    _recover_from_late_reports(call, facts)
    since = [fact for fact in facts if order(fact) > end_of(event)]
    for who in dict.fromkeys(fact.who for fact in since):
        at_the_end = campaign.conditions.just_after(who, max(end_of(event), campaign.horizon))
        if at_the_end.status in AT_DEATHS_DOOR:
            _recover_if_out_of_danger(call, campaign.characters[who], event)
    hit = dict.fromkeys(campaign.characters[fact.who] for fact in since if isinstance(fact, Hit))
    hurt = [who.name for who in hit if call.present.condition(who.id).hp < who.sheet.max_hp]
    if hurt and between_events(campaign):
        call.remarks.append(f"Hit on one laptop after {event.name} had ended on the other: {listed(hurt)}.")


def _placed_by(call: Call) -> list[AnyFact]:
    """The facts that it has reported, or moved to another time or person."""
    placed: list[AnyFact] = []
    for _, _, old, new in call.changes:
        if not isinstance(new, AnyFact) or isinstance(new, Interposed | Recover | Improve):
            continue
        if isinstance(old, AnyFact):
            if (old.at, old.who) != (new.at, new.who):
                placed.append(new)
        elif entered(new.id)[0] == call.entry:
            placed.append(new)
    return placed


def _require_hits_inside_events(call: Call, latest: Event) -> None:
    """Refuse a hit between events. The clocks are halted, so its wound would wait unseen for the next."""
    hits = [fact for fact in _placed_by(call) if isinstance(fact, Hit)]
    if between_events(call.campaign) and not all(ended_event_of(call.campaign, hit) for hit in hits):
        ended = call.present.moment.watch(end_of(latest)[0])
        call.overrule(
            f"No event is under way: {latest.name} ended at {ended}. Give the hit a time inside an event.",
            Offer(f"Start {next_name(call.campaign)}", "event start"),
        )


def _recover_from_late_reports(call: Call, facts: Iterable[AnyFact]) -> None:
    """Someone whom an event's end had no reason to heal turns out to have been hurt in it."""
    for fact in facts:
        event = ended_event_of(call.campaign, fact)
        if event and missed_the_recovery(call.campaign, fact.who, event):
            instant, entry, _ = end_of(event)
            call.put(Recover(id=_unused_part(call, entry), at=instant, who=fact.who, routine=True))


def _unused_part(call: Call, entry: int) -> str:
    """An id that makes a record one more part of an earlier entry."""
    tables = call.campaign.tables
    held_by_clashes = {each.record for clash in tables["clashes"].values() for each in clash.along}
    parts = (f"e{entry}.{part}" for part in count(2))
    return next(part for part in parts if not any(part in ids for ids in (held_by_clashes, *tables.values())))


def _recover_the_rescued(call: Call, event: Event) -> None:
    """The dying miss the recovery at an event's end. They have it once they are spared or saved."""
    before = call.before
    after = call.present
    altered = after.campaign.conditions.altered_since(before.campaign.conditions)
    time_moved = not after.keeps_time_with(before)
    for who in after.campaign.cast:
        if not (time_moved or who.id in altered) or who.id not in before.campaign.characters:
            continue
        if before.condition(who.id).status in AT_DEATHS_DOOR:
            _recover_if_out_of_danger(call, who, event)


def _recover_if_out_of_danger(call: Call, who: Character, event: Event) -> None:
    if is_owed_recovery(call.present, who, event):
        call.put(Recover(id=call.new_id(), at=call.now, who=who.id, routine=True))
        call.remarks.append(f"{who.name} recovers with the rest from {event.name}, to {who.sheet.max_hp} HP.")
