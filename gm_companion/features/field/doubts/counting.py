"""Counting several reports as one thing, or each by itself.

Every report stays a fact of its own. Of those that are one thing the earliest counts, and the others have its id in
`repeats`, for which the rules pass them over.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from gm_companion.campaign.records import MOST_PARTS, entered, order
from gm_companion.campaign.state import Campaign
from gm_companion.features.field import corrections
from gm_companion.features.field.doubts.alike import AnyReport, covers
from gm_companion.language.call import Call
from gm_companion.rules.lace import choosing
from gm_companion.rules.lace.facts import Heal, Hit, Resist, Treat
from gm_companion.rules.lace.first_aid import Method
from gm_companion.rules.lace.wounds import Blow


def report_of(campaign: Campaign, fact_id: str) -> AnyReport:
    report = campaign.facts[fact_id]
    assert isinstance(report, AnyReport)
    return report


def counted_as(report: AnyReport) -> str:
    """The id of the report that counts for it: its own, unless it is a repeat."""
    return report.repeats or report.id


def reports_counted_as(campaign: Campaign, who: str, fact_id: str) -> list[AnyReport]:
    """All the reports of one thing, in the order entered."""
    reports = (fact for fact in campaign.facts_of.get(who, ()) if isinstance(fact, AnyReport) and fact.who == who)
    return sorted((each for each in reports if counted_as(each) == fact_id), key=lambda each: entered(each.id))


def group_of(campaign: Campaign, fact_id: str) -> list[AnyReport]:
    report = report_of(campaign, fact_id)
    return reports_counted_as(campaign, report.who, counted_as(report))


def are_one(campaign: Campaign, one_id: str, other_id: str) -> bool:
    return counted_as(report_of(campaign, one_id)) == counted_as(report_of(campaign, other_id))


def unite(call: Call, one_id: str, other_id: str) -> None:
    """They tell of one thing, and so do any that were counted with either."""
    reports = {each.id: each for fact_id in (one_id, other_id) for each in group_of(call.campaign, fact_id)}
    counted = count_as_one(call, list(reports.values()))
    for report in reports.values():
        if isinstance(report, Hit) and report.told_after is not None and report.id != counted:
            _keep_the_fall(call, report.id)


def separate(call: Call, original_id: str, repeat_id: str) -> None:
    """The repeat tells of something else."""
    if not are_one(call.campaign, original_id, repeat_id):
        return
    others = [each for each in group_of(call.campaign, original_id) if each.id != repeat_id]
    count_as_one(call, others)
    count_alone(call, repeat_id)
    _find_another_wound(call, counted_as(report_of(call.campaign, original_id)))


def count_alone(call: Call, fact_id: str) -> None:
    call.put(_as_told(report_of(call.campaign, fact_id)))
    _find_another_wound(call, fact_id)


def count_as_one(call: Call, reports: Sequence[AnyReport]) -> str:
    """Gives the id of the one that counts."""
    hits = [report for report in reports if isinstance(report, Hit)]
    if hits:
        return _count_one_hit(call, hits)
    return _count_one_treatment(call, [report for report in reports if isinstance(report, Treat)])


def _as_told(report: AnyReport) -> AnyReport:
    """As its own call had it."""
    if isinstance(report, Hit) and report.told_location:
        report = replace(report, location=report.told_location, told_location=None)
    return replace(report, repeats="")


def _count_one_hit(call: Call, hits: Sequence[Hit]) -> str:
    """It is at the earliest time that anyone gave, and in the most exact place. All first aid goes to it."""
    earliest, *later = sorted(map(_as_told, hits), key=order)
    assert isinstance(earliest, Hit)
    location = earliest.location
    for hit in later:
        if isinstance(hit, Hit) and hit.grade == earliest.grade and covers(location, hit.location):
            location = hit.location
    if location != earliest.location:
        earliest = replace(earliest, location=location, told_location=earliest.location)
    for hit in hits:  # If any may be a detail of a bare `down` from before, so may the one that counts.
        down = call.campaign.facts.get(hit.after_down)
        if down and not hit.repeats and order(down) < order(earliest):
            earliest = replace(earliest, after_down=down.id)
    was_counted = {counted_as(hit) for hit in hits} - {earliest.id}
    aid = [fact for fact in call.campaign.facts_of[earliest.who] if isinstance(fact, Treat | Heal | Resist)]
    moved = [replace(fact, wound=earliest.id) for fact in aid if fact.wound in was_counted]
    call.put(earliest, *(replace(hit, repeats=earliest.id) for hit in later), *moved)
    return earliest.id


def _count_one_treatment(call: Call, treatments: Sequence[Treat]) -> str:
    """It is on the wound that the first call took, and at the earliest time at which that could have been treated."""
    wound = min(treatments, key=lambda each: entered(each.id)).wound
    for counted in sorted(treatments, key=order):
        others = [replace(each, repeats=counted.id) for each in treatments if each is not counted]
        call.put(replace(counted, wound=wound, repeats=""), *others)
        if counted.id not in call.campaign.conditions.void(counted.who):
            break
    return counted.id


def _find_another_wound(call: Call, fact_id: str) -> None:
    """A treatment that is a second one after all takes the wound that it would have, had that been known."""
    treatment = call.campaign.facts[fact_id]
    conditions = call.campaign.conditions
    if not isinstance(treatment, Treat) or fact_id not in conditions.void(treatment.who):
        return
    patient = conditions.just_after(treatment.who, order(treatment))
    as_entered = sorted(patient.wounds, key=lambda wound: entered(wound.id))
    if wounds := choosing.by_urgency(as_entered, call.present.condition(treatment.who)):
        method = Method(treatment.seconds, treatment.heals, treatment.singles_only)
        aid = choosing.best_aid(patient, wounds, [method], treatment.cauterise)
        call.put(replace(treatment, wound=aid.wound.id))


def _keep_the_fall(call: Call, detail_id: str) -> None:
    """A detail of a bare `down` no longer counts. If the others fall short without it, the `down` has the rest."""
    detail = report_of(call.campaign, detail_id)
    assert isinstance(detail, Hit)
    end_of_the_fall = detail.at, entered(detail.id)[0], MOST_PARTS - 1
    if call.campaign.conditions.just_after(detail.who, end_of_the_fall).hp > 0:
        corrections.fill_in(call, detail, [Blow(detail.grade, detail.location), Blow(None)])
