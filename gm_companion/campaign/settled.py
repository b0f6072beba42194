"""The settled past, which no change to a sheet regrades.

It is whatever is from an ended event, over a day of play old, or from before that character's full recovery.
"""

from bisect import bisect_left
from collections.abc import Sequence

from msgspec.structs import replace

from gm_companion.campaign.queries.schedule import last_ended
from gm_companion.campaign.records import MOST_PARTS, Advance, Change, Character, Order, entered, order
from gm_companion.campaign.sheet_history import changes_after, sheets_from
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables.events import Event
from gm_companion.rules.lace.facts import AnyFact, Burn, Recover, Respawn, Revise
from gm_companion.rules.lace.figures import Figures, figures_of
from gm_companion.rules.lace.growth import gains_taken_back
from gm_companion.rules.lace.sheet import Sheet
from gm_companion.rules.text import plain
from gm_companion.rules.time_grades import DAY, YEAR

_FURTHEST_BACK = 100 * YEAR * 1000
_LAST_PART = MOST_PARTS - 1


def settled_until(campaign: Campaign, now: int) -> Order:
    """For everyone."""
    day_old = a_day_of_play_before(campaign, now)
    event = last_ended(campaign)
    return max(day_old, end_of(event)) if event else day_old


def settled_for(campaign: Campaign, who: str, for_everyone: Order) -> Order:
    recoveries = [order(fact) for fact in campaign.facts_of.get(who, ()) if isinstance(fact, Recover | Respawn)]
    return max([for_everyone, *((instant, entry, _LAST_PART) for instant, entry, _ in recoveries)])


def end_of(event: Event) -> Order:
    """For one that has ended."""
    assert event.until is not None
    return event.until, entered(event.ended_by or event.id)[0], _LAST_PART


def a_day_of_play_before(campaign: Campaign, now: int) -> Order:
    clock = campaign.clocks.game
    cutoff = clock.play_at(now) - DAY * 1000
    instants = range(now - _FURTHEST_BACK, now + 1)
    instant = instants[bisect_left(instants, cutoff, key=clock.play_at)]
    # An advance takes play past the cutoff at a stroke, and the entries before it at that instant are old too.
    advances = [order(fact) for fact in campaign.tables["clock"].values() if isinstance(fact, Advance)]
    leaps = [position for position in advances if position[0] == instant and clock.play(position) >= cutoff]
    if leaps and clock.play((instant, 0, 0)) < cutoff:
        return instant, min(leaps)[1] - 1, _LAST_PART
    return instant, 0, _LAST_PART


def has_a_past(campaign: Campaign, who: str) -> bool:
    return bool(campaign.facts_of.get(who)) or who in campaign.baselines


def may_be_regraded(before: Campaign, after: Campaign, who: str) -> bool:
    if not (who in before.characters and who in after.characters and has_a_past(before, who)):
        return False
    return figures_now(after, before.characters[who]) != figures_now(after, after.characters[who])


def figures_now(campaign: Campaign, who: Character) -> Figures:
    return figures_of(who.sheet, burned_ties(campaign, who.id))


def burned_ties(campaign: Campaign, who: str) -> set[str]:
    """Their plain names."""
    names = [fact.tie for fact in campaign.facts_of.get(who, ()) if isinstance(fact, Burn)]
    if baseline := campaign.baselines.get(who):
        names += [tie.name for tie in baseline.ties]
    return set(map(plain, names))


def keeping_the_past(
    old_sheet: Sheet, old_facts: Sequence[AnyFact], campaign: Campaign, who: str, settled: Order, fact_id: str
) -> list[Change]:
    """What has to go with a change to someone's sheet. `campaign` has the new one, and any stat that was bought."""
    settled = settled_for(campaign, who, settled)
    new_sheet = campaign.characters[who].sheet
    lost = gains_taken_back(old_sheet, new_sheet, changes_after(settled, old_facts))
    changes = [Change("facts", gain.id, gain, None) for gain in lost]
    if who not in campaign.baselines and all(order(fact) > settled for fact in old_facts):
        return changes

    instant, entry, _ = settled
    burned = burned_ties(campaign, who)
    revision = Revise(id=fact_id, at=instant, after=f"e{entry}", who=who, had=figures_of(old_sheet, burned))
    new_facts = [fact for fact in campaign.facts_of.get(who, ()) if fact not in lost]
    had = figures_of(sheets_from(order(revision), old_sheet, old_facts)[0], burned)
    would_have_had = figures_of(sheets_from(order(revision), new_sheet, new_facts)[0], burned)
    if had != would_have_had:
        changes.append(Change("facts", fact_id, None, replace(revision, had=had)))
    return changes
