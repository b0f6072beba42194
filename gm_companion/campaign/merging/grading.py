"""After a merge, each settled fact stands by the figures that its character had on the side where it happened."""

from collections.abc import Callable, Container, Sequence

from msgspec.structs import replace

from gm_companion.campaign.fold import BEGINNING
from gm_companion.campaign.records import Change, Order, order
from gm_companion.campaign.settled import burned_ties, settled_for, settled_until
from gm_companion.campaign.sheet_history import changes_after, sheets_from
from gm_companion.campaign.state import Campaign
from gm_companion.rules.lace.facts import AnyFact, Interposed, Revise
from gm_companion.rules.lace.figures import Figures, figures_of
from gm_companion.rules.lace.growth import SheetChange
from gm_companion.rules.lace.sheet import Sheet


def graded_as_played(
    merged: Campaign, sides_for: Callable[[str], Sequence[Campaign]], now: int, new_id: Callable[[], str]
) -> list[Change]:
    """The revisions that this takes. Of `sides_for` a character, the first that has a fact says how it was graded."""
    settled = settled_until(merged, now)
    changes = []
    for who in merged.characters:
        sides = [side for side in sides_for(who) if who in side.characters]
        if any(_sheet_story(side, who) != _sheet_story(merged, who) for side in sides):
            changes += _revisions(merged, who, sides, settled, new_id)
    return changes


def _facts(campaign: Campaign, who: str) -> Sequence[AnyFact]:
    return campaign.facts_of.get(who, ())


def _sheet_story(campaign: Campaign, who: str) -> tuple[Sheet, list[SheetChange]]:
    return campaign.characters[who].sheet, changes_after(BEGINNING, _facts(campaign, who))


def _revisions(
    merged: Campaign, who: str, sides: Sequence[Campaign], settled: Order, new_id: Callable[[], str]
) -> list[Change]:
    sheet = merged.characters[who].sheet
    burned = burned_ties(merged, who)
    facts = {fact.id: fact for fact in _facts(merged, who)}
    revised = {}
    for position, side in _settled_places(merged, who, sides, settled):
        as_played = _figures_at(position, side.characters[who].sheet, _facts(side, who), burned)
        if as_played == _figures_at(position, sheet, list(facts.values()), burned):
            continue
        instant, entry, _ = position
        following = changes_after(position, facts.values())[:1]
        if following and isinstance(following[0], Revise) and order(following[0])[:2] == (instant, entry):
            revision = replace(following[0], had=as_played)
        else:
            revision = Revise(id=new_id(), at=instant, after=f"e{entry}", who=who, had=as_played)
        facts[revision.id] = revised[revision.id] = revision
    return [Change("facts", key, merged.facts.get(key), revision) for key, revision in revised.items()]


def _figures_at(position: Order, sheet: Sheet, facts: Sequence[AnyFact], burned: Container[str]) -> Figures:
    return figures_of(sheets_from(position, sheet, facts)[0], burned)


def _settled_places(
    merged: Campaign, who: str, sides: Sequence[Campaign], settled: Order
) -> list[tuple[Order, Campaign]]:
    """Each place in their settled past, latest first, with the side that it comes from."""
    settled = settled_for(merged, who, settled)
    places = []
    for fact in sorted(_facts(merged, who), key=order, reverse=True):
        if merged.horizon < order(fact) <= settled and not isinstance(fact, Interposed | SheetChange):
            places += [(order(fact), side) for side in sides if fact.id in side.facts][:1]
    if who in merged.baselines:
        places += [(merged.horizon, side) for side in sides if side.seal == merged.seal][:1]
    return places
