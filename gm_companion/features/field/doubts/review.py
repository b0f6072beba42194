"""What follows for doubts from any command, or from merging two laptops."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from gm_companion.campaign.queries.doubts import open_doubts, pairs_of, still_stands
from gm_companion.campaign.records import Change, Person
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables.baselines import Sealed
from gm_companion.campaign.tables.doubts import Doubt, Pair
from gm_companion.features.field.doubts import counting
from gm_companion.features.field.doubts.alike import AnyReport, are_alike, are_close, as_reported, look_repeated
from gm_companion.features.field.doubts.deaths import review_rulings
from gm_companion.features.field.doubts.repeats import look_for_repeats, of_one_call
from gm_companion.features.field.doubts.views import DoubtView
from gm_companion.language.call import Call, sentences
from gm_companion.language.kinds.entries import part_id
from gm_companion.rules.lace.facts import AnyFact, Hit
from gm_companion.rules.refusal import Offer

MOST_ANNOUNCED = 3


def review(call: Call) -> None:
    """Raise the doubts that a command's changes call for, and close those that they have answered."""
    before = call.before.campaign
    if call.kind in ("undo", "redo") or call.campaign is before:
        return
    follow_corrections(call)
    review_rulings(call, before, call.campaign.conditions.altered_since(before.conditions))
    _announce(call)


def follow_corrections(call: Call) -> None:
    """Count corrected reports afresh. That may change someone's HP, so a command does it before saying how they are."""
    corrected = [
        change.before for change in call.changes if isinstance(change.before, AnyReport) and _is_retold(change)
    ]
    for was in corrected:
        _follow_the_correction(call, was)
    _close_the_answered(call, {was.id for was in corrected})
    standing = [was.id for was in corrected if was.id in call.campaign.facts and not _is_a_fall_filled_in(call, was)]
    raised = [change.after for change in call.changes if isinstance(change.after, Doubt) and not change.before]
    asked_about = {pair.repeat for doubt in raised for pair in doubt.pairs}
    unasked = [fact_id for fact_id in standing if fact_id not in asked_about]
    look_for_repeats(call, unasked, partial(_were_told_apart, call.before.campaign))


def review_merged(call: Call, ours: Campaign, theirs: Campaign) -> None:
    """The same, once the calls of two laptops have been put together. What both had word for word is a clash."""
    campaign = call.campaign
    clashes = campaign.tables["clashes"].values()
    clashing = {each.record for clash in clashes for each in (clash, *clash.along)}

    def told_apart(_: AnyReport, other: AnyReport) -> bool:
        return other.id in ours.facts or other.id in clashing

    new = [fact for fact in campaign.facts.values() if (fact.id in ours.facts) != (fact.id in theirs.facts)]
    new = [fact for fact in new if fact.who in campaign.characters and fact.id not in clashing]
    struck_out = (ours.facts.keys() | theirs.facts.keys()) - campaign.facts.keys()
    for fact in new:
        if isinstance(fact, AnyReport) and fact.repeats in struck_out:
            _promote_the_repeats(call, fact.who, fact.repeats)
    our_hits = [fact.id for fact in new if isinstance(fact, Hit) and fact.id in ours.facts]
    for hit_id in our_hits:
        with suppress(Sealed):  # A merge has reopened all that it can.
            look_for_repeats(call, [hit_id], told_apart)
    dead = [who.id for who in campaign.cast if call.present.condition(who.id).dead]
    for side in (ours, theirs):
        review_rulings(call, side, dead)
    _announce(call)


def _is_retold(change: Change) -> bool:
    """It has been struck out, or now tells of another person, time or blow."""
    was = change.before
    now = change.after
    if not isinstance(was, AnyReport) or not isinstance(now, AnyReport):
        return True
    return _telling(was) != _telling(now)


def _telling(report: AnyReport) -> tuple[object, ...]:
    if isinstance(report, Hit):
        return report.who, as_reported(report), report.grade, report.told_location or report.location
    return report.who, as_reported(report)


def _is_a_fall_filled_in(call: Call, was: AnyReport) -> bool:
    """Its detail was compared with the record when it was reported."""
    now = call.campaign.facts[was.id]
    return isinstance(was, Hit) and was.grade is None and isinstance(now, Hit) and now.told_after is not None


def _were_told_apart(before: Campaign, report: AnyReport, other: AnyReport) -> bool:
    """If they looked as much alike before the correction, the question has been put already."""
    if of_one_call(report, other):
        return True
    one = before.facts.get(report.id)
    two = before.facts.get(other.id)
    return isinstance(one, AnyReport) and isinstance(two, AnyReport) and look_repeated(before, one, two)


def _follow_the_correction(call: Call, was: AnyReport) -> None:
    """Correcting the report that counts corrects the thing itself. Correcting a repeat changes only that call."""
    now = call.campaign.facts.get(was.id)
    if not isinstance(now, AnyReport):
        _promote_the_repeats(call, was.who, was.id)
        if was.repeats in call.campaign.facts:
            counting.count_as_one(call, counting.group_of(call.campaign, was.repeats))
    elif now.repeats:
        _place_the_repeat(call, was, now)
    elif now.who != was.who and counting.reports_counted_as(call.campaign, was.who, was.id):
        counting.count_alone(call, now.id)
        _promote_the_repeats(call, was.who, was.id)


def _promote_the_repeats(call: Call, who: str, gone_id: str) -> None:
    """The report that counted for them has gone, but the others' word still stands."""
    repeats = counting.reports_counted_as(call.campaign, who, gone_id)
    if not repeats or who not in call.campaign.characters:
        return
    heir = call.campaign.facts[counting.count_as_one(call, repeats)]
    call.remarks.append(f"{call.campaign.name_of(who)}'s other report of it ({heir.id}) counts in its place.")
    call.offers.append(Offer("Strike that out too", f"void {part_id(heir)}"))


def _place_the_repeat(call: Call, was: AnyReport, now: AnyReport) -> None:
    campaign = call.campaign
    counted = campaign.facts.get(now.repeats)
    if not isinstance(counted, AnyReport):
        return
    others = [each for each in counting.group_of(campaign, counted.id) if each.id != now.id]
    has_moved_with_it = was.who != now.who == counted.who
    if has_moved_with_it:
        return
    if are_alike(now, counted) and any(are_close(campaign, now, each) for each in others):
        counting.count_as_one(call, [*others, now])
    else:
        other = counting.count_as_one(call, others)
        counting.count_alone(call, now.id)
        call.remarks.append(f"It no longer matches the other report of it ({other}), so both count.")


def _close_the_answered(call: Call, corrected: set[str]) -> None:
    """Those whose facts have gone, or no longer look like one thing."""
    touched = set(_people_in(call.changes))
    for doubt in [each for each in call.campaign.tables["doubts"].values() if each.who in touched]:
        pairs = [pair for pair in pairs_of(call.campaign, doubt) if _is_in_doubt(call.campaign, pair, corrected)]
        left: Doubt = replace(doubt, pairs=tuple(pairs))
        if not still_stands(call.campaign, left):
            call.drop(doubt)
        elif left != doubt:
            call.put(left)


def _people_in(changes: Sequence[Change]) -> Iterator[str]:
    """Whoever has lost a fact or had one changed, has left the cast, or may have come back to life."""
    for change in changes:
        record = change.before or change.after
        if isinstance(record, Person):
            yield record.id
        elif isinstance(record, AnyFact) and (change.before or not isinstance(record, AnyReport)):
            yield record.who


def _is_in_doubt(campaign: Campaign, pair: Pair, corrected: set[str]) -> bool:
    if corrected.isdisjoint((pair.original, pair.repeat)) or counting.are_one(campaign, pair.original, pair.repeat):
        return True
    return look_repeated(campaign, *(counting.report_of(campaign, each) for each in (pair.original, pair.repeat)))


def _announce(call: Call) -> None:
    """The reply puts each new question, and offers its answers."""
    raised = {change.id for change in call.changes if _has_grown(change)}
    if not raised:
        return
    numbered = enumerate(open_doubts(call.campaign), 1)
    views = [DoubtView(call.present, doubt, number) for number, doubt in numbered if doubt.id in raised]
    said = [f"Doubt {view.number}: {view.question} {view.meanwhile}" for view in views]
    if said:
        call.remarks.append(sentences(said, MOST_ANNOUNCED))
    for view in views[:MOST_ANNOUNCED]:
        whose = f"{view.who.name}: " if len(views) > 1 else ""
        call.offers += [Offer(whose + answer.label, answer.line) for answer in view.answers]


def _has_grown(change: Change) -> bool:
    """It is a new doubt, or one that now takes in a further call."""
    if not isinstance(change.after, Doubt):
        return False
    return not isinstance(change.before, Doubt) or change.before.entries != change.after.entries
