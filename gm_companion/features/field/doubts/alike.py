"""Whether two calls could be telling of one wound, or of one treatment."""

from gm_companion.campaign.records import Advance, Order, entered, order
from gm_companion.campaign.state import Campaign
from gm_companion.rules.lace.facts import Hit, Recover, Respawn, Treat
from gm_companion.rules.lace.wounds import Location

REPEAT_SPAN = 60_000  # Two reports that are at most so many milliseconds apart may tell of one thing.

AnyReport = Hit | Treat


def as_reported(report: AnyReport) -> Order:
    """Where its own call put it. A detail of a bare `down` has been dated back since."""
    return (_instant(report), *entered(report.id))


def _instant(report: AnyReport) -> int:
    if isinstance(report, Hit) and report.told_after:
        return report.at + report.told_after
    return report.at


def covers(vaguer: Location, other: Location) -> bool:
    """An arm may be the left arm, and an unknown place may be any."""
    return vaguer in ("unknown", other, other.rpartition("-")[2])


def exactness(location: Location) -> int:
    if location == "unknown":
        return 0
    if location in ("arm", "leg"):
        return 1
    return 2


def are_alike(one: AnyReport, other: AnyReport) -> bool:
    """Nothing but their times could tell them apart."""
    if one.who != other.who:
        return False
    if isinstance(one, Hit) and isinstance(other, Hit):
        fits = covers(one.location, other.location) or covers(other.location, one.location)
        return fits and one.grade == other.grade
    if isinstance(one, Treat) and isinstance(other, Treat):
        has_two_medics = bool(one.medic and other.medic and one.medic != other.medic)
        return one.cauterise == other.cauterise and not has_two_medics
    return False


def may_be_close(one: AnyReport, other: AnyReport) -> bool:
    """A quick test, which all that `are_close` pass."""
    reach = REPEAT_SPAN
    if isinstance(one, Treat) and isinstance(other, Treat):
        reach += max(one.seconds, other.seconds) * 1000
    return abs(_instant(one) - _instant(other)) <= reach


def are_close(campaign: Campaign, one: AnyReport, other: AnyReport) -> bool:
    """They are within a minute of each other, in one stretch of the character's life."""
    first, second = sorted((one, other), key=as_reported)
    apart = as_reported(second)[0] - as_reported(first)[0]
    soonest = 0
    if isinstance(first, Treat) and isinstance(second, Treat) and first.medic != second.medic:
        # One tells of a medic starting, and the other can only be telling of the finish.
        if not first.medic:
            return False
        soonest = first.seconds * 1000
    apart += advanced_between(campaign, as_reported(first), as_reported(second))
    return soonest <= apart <= soonest + REPEAT_SPAN and not _started_afresh(campaign, first, second)


def look_repeated(campaign: Campaign, one: AnyReport, other: AnyReport) -> bool:
    return are_alike(one, other) and are_close(campaign, one, other)


def advanced_between(campaign: Campaign, start: Order, end: Order) -> int:
    """Milliseconds of play that passed at a stroke."""
    advances = (fact for fact in campaign.tables["clock"].values() if isinstance(fact, Advance))
    return sum(fact.seconds * 1000 for fact in advances if start < order(fact) < end)


def _started_afresh(campaign: Campaign, first: AnyReport, second: AnyReport) -> bool:
    theirs = (fact for fact in campaign.facts_of[first.who] if fact.who == first.who)
    return any(
        isinstance(fact, Recover | Respawn) and as_reported(first) < order(fact) < as_reported(second)
        for fact in theirs
    )
