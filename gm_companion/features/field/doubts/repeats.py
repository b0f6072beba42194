"""Repeated reports: finding the earlier call that a wound or a treatment may repeat, and raising the doubt."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from gm_companion.campaign.records import entered
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables.baselines import Sealed
from gm_companion.campaign.tables.doubts import Doubt, DoubtKind, Pair
from gm_companion.features.field.doubts import counting
from gm_companion.features.field.doubts.alike import (
    REPEAT_SPAN,
    AnyReport,
    advanced_between,
    are_alike,
    are_close,
    as_reported,
    exactness,
    may_be_close,
)
from gm_companion.features.field.doubts.raising import doubts_about, entries_of, raise_doubt
from gm_companion.language.call import Call
from gm_companion.rules.lace.facts import Hit, Treat
from gm_companion.rules.text import plain

# Given a report and an earlier one: is it known already that they are two things?
ToldApart = Callable[[AnyReport, AnyReport], bool]


class Match(NamedTuple):
    """Something on record that a report may be telling of again."""

    counted: AnyReport
    reports: list[AnyReport]  # All that have told of it, in the order entered.
    once: bool  # The report is from another referee than any of those, so the two count as one.


def of_one_call(report: AnyReport, other: AnyReport) -> bool:
    return entered(report.id)[0] == entered(other.id)[0]


def look_for_repeats(call: Call, fact_ids: Iterable[str], told_apart: ToldApart = of_one_call) -> None:
    """Raise a doubt for each of these reports that may repeat another."""
    reports = [counting.report_of(call.campaign, fact_id) for fact_id in fact_ids]
    for each in sorted(reports, key=_turn):
        report = counting.report_of(call.campaign, each.id)
        if not report.repeats and (match := find_match(call, report, told_apart)):
            doubt_the_repeat(call, match, report.id)


def earlier_aid(call: Call, draft: Treat, *, names_its_wound: bool) -> Match | None:
    """For a treatment that is about to be recorded: the one that it may repeat."""

    def told_apart(_: AnyReport, other: AnyReport) -> bool:
        is_on_another_wound = isinstance(other, Treat) and not other.repeats and other.wound != draft.wound
        return of_one_call(draft, other) or (names_its_wound and is_on_another_wound)

    return find_match(call, draft, told_apart)


def _turn(report: AnyReport) -> int:
    """A wound with an exact place has the fewest that it could be, so it chooses first. First aid comes last."""
    if isinstance(report, Hit):
        return -exactness(report.location)
    return 1


def find_match(call: Call, report: AnyReport, told_apart: ToldApart = of_one_call) -> Match | None:
    """The likeliest, if there is any."""
    _require_unsealed(call, report)
    matches = _alike(call.campaign, report, told_apart)
    if not matches:
        return None
    taken = _matched_already(call, report)
    for match in sorted(matches, key=lambda match: _likelihood(report, match), reverse=True):
        if any(each.id in taken for each in match.reports):
            continue
        if any(are_close(call.campaign, report, each) for each in match.reports) and _took_effect(call, match.counted):
            return match
    return None


def _alike(campaign: Campaign, report: AnyReport, told_apart: ToldApart) -> list[Match]:
    """The things on record that it could be, going by what it says and roughly when."""
    theirs = [fact for fact in campaign.facts_of.get(report.who, ()) if isinstance(fact, AnyReport)]
    near = {counting.counted_as(fact) for fact in theirs if fact.who == report.who and may_be_close(report, fact)}
    groups: dict[str, list[AnyReport]] = {}
    for fact in theirs:
        if counting.counted_as(fact) in near:
            groups.setdefault(counting.counted_as(fact), []).append(fact)
    own = groups.pop(report.id, [report])  # A draft is not on record yet.
    matches = []
    for counted_id, reports in groups.items():
        counted = campaign.facts.get(counted_id)
        if not isinstance(counted, AnyReport) or not are_alike(report, counted):
            continue
        if not any(told_apart(mine, each) for mine in own for each in reports):
            reports.sort(key=lambda each: entered(each.id))
            matches.append(Match(counted, reports, _from_other_referees(own, reports)))
    return matches


def _require_unsealed(call: Call, report: AnyReport) -> None:
    """What it repeats may be among the last things that were sealed."""
    campaign = call.campaign
    if not campaign.seal or report.who not in campaign.baselines:
        return
    apart = as_reported(report)[0] - campaign.seal.at
    if apart > REPEAT_SPAN or apart + advanced_between(campaign, campaign.horizon, as_reported(report)) > REPEAT_SPAN:
        return
    if call.history.line_at(campaign.seal.line):
        raise Sealed


def _took_effect(call: Call, report: AnyReport) -> bool:
    """First aid that was impossible, or was broken off, can be given again with no question."""
    if isinstance(report, Hit):
        return True
    if report.id in call.campaign.conditions.void(report.who):
        return False
    wounds = call.present.condition(report.who).wounds
    return not any(wound.id == report.wound and not (wound.treated or wound.treatment) for wound in wounds)


def _from_other_referees(ours: Sequence[AnyReport], theirs: Sequence[AnyReport]) -> bool:
    our_referees = {plain(report.via) for report in ours if report.via}
    their_referees = {plain(report.via) for report in theirs if report.via}
    return bool(our_referees and their_referees) and our_referees.isdisjoint(their_referees)


def _matched_already(call: Call, report: AnyReport) -> set[str]:
    """What this report's own call is in doubt with. One call can't tell of one wound twice."""
    taken = set()
    for doubt in doubts_about(call, report.who):
        for pair in doubt.pairs:
            if entered(pair.repeat)[0] == entered(report.id)[0]:
                taken.add(pair.original)
            if pair.original == report.id:
                taken.add(pair.repeat)
    return taken


def _likelihood(report: AnyReport, match: Match) -> tuple[bool, bool, int, tuple[int, int]]:
    counted = match.counted
    same_place = isinstance(report, Hit) and isinstance(counted, Hit) and report.location == counted.location
    apart = min(abs(as_reported(report)[0] - as_reported(each)[0]) for each in match.reports)
    entry, part = entered(counted.id)
    return match.once, same_place, -apart, (entry, -part)


def doubt_the_repeat(call: Call, match: Match, fact_id: str) -> None:
    """Count the report as the rules say, and raise the doubt. Two calls that overlap in several wounds raise one."""
    report = counting.report_of(call.campaign, fact_id)
    pair = Pair(match.reports[0].id, fact_id)
    if match.once:
        counting.unite(call, pair.original, pair.repeat)
    kind: DoubtKind = "aid" if isinstance(report, Treat) else "wound"
    entries = entries_of([pair.original, pair.repeat])
    for doubt in doubts_about(call, report.who, kind):
        if doubt.entries == entries and _is_new(call, doubt) and counts_once(call, doubt) == match.once:
            call.put(replace(doubt, pairs=(*doubt.pairs, pair)))
            return
    raise_doubt(call, kind, report.who, entries, pairs=(pair,))


def _is_new(call: Call, doubt: Doubt) -> bool:
    return doubt.id not in call.before.campaign.tables["doubts"]


def counts_once(call: Call, doubt: Doubt) -> bool:
    return counting.are_one(call.campaign, doubt.pairs[0].original, doubt.pairs[0].repeat)
