"""Tarafore characters and conflicts, as JSON fields and as words."""

from typing import Any

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.queries.tabletop_duels import table_of
from gm_companion.campaign.records import Stunter
from gm_companion.campaign.state import Campaign
from gm_companion.games.chances import percent
from gm_companion.rules.house import HouseRules
from gm_companion.rules.stunts.conflict import Conflict, Source, next_roll, outcomes
from gm_companion.rules.stunts.sheet import Sheet, Trait, scale_of
from gm_companion.rules.stunts.stunting import forbidden, is_contested, spent
from gm_companion.rules.stunts.tables import OUTCOMES


def stunter_data(campaign: Campaign, stunter: Stunter) -> dict[str, Any]:
    sheet = stunter.sheet
    scale = scale_of(campaign.rules)
    penalties = {"physical": sheet.penalty(scale, social=False), "social": sheet.penalty(scale, social=True)}
    latest = table_of(campaign, stunter.id)
    in_a_fight = isinstance(latest, Conflict) and not latest.duel.social
    latest_kind = "physical" if in_a_fight else "social"
    return {
        "status": "out" if sheet.out else "standing",
        "routed": sheet.routed,
        "penalty": penalties[latest_kind],
        "penalties": penalties,
        "gear": sheet.gear,
        "mooks": sheet.mooks,
        "traits": {trait.name: trait.level for trait in sheet.traits},
        "items": [trait.name for trait in sheet.traits if trait.item],
        "wounds": [{"ranks": wound.ranks, "out": wound.out, "social": wound.social} for wound in sheet.wounds],
    }


def wound_words(sheet: Sheet) -> str:
    return ", ".join(map(str, sheet.wounds)) or "unhurt"


def wound_summary(conflict: Conflict, who: str) -> str:
    """Only what counts in this conflict."""
    wounds = conflict.sheets[who].wounds_in(social=conflict.duel.social)
    if conflict.is_out(who):
        return "out" if conflict.sheets[who].out else "routed"
    if len(wounds) > 1:
        return f"{len(wounds)} wounds, {conflict.penalty(who):+}"
    return str(wounds[0]) if wounds else "unhurt"


def trait_cells(conflict: Conflict, who: str, trait: Trait, source: Source) -> list[Cell]:
    """Its name and level, where it comes from, and what it is worth as a stunt."""
    title = f"{trait.name} {trait.level}"
    origin = Cell(source, "muted")
    excess = trait.level - conflict.scale.average
    stunt = spent(conflict, who, trait.name, source)
    if stunt and stunt not in conflict.declared:
        return [Cell(title, "muted", struck=True), origin, Cell("spent", "muted")]
    if stunt:
        worth = Cell(f"{excess:+} now", "good", bold=True)
    elif is_contested(conflict, who, trait.name, source):
        worth = Cell("contested", "muted")
    elif excess < 0:
        worth = Cell("weakness", "muted")
    elif excess == 0:
        worth = Cell("Average", "muted")
    elif forbidden(conflict, who, trait.name, source):
        worth = Cell(f"{excess:+}", "muted", bold=True)
    else:
        worth = Cell(f"{excess:+}", bold=True)
    return [Cell(title), origin, worth]


def margin_table(rules: HouseRules) -> str:
    rank = scale_of(rules).rank
    rows = zip(OUTCOMES, rules.margins, rules.margin_penalties, strict=False)
    steps = [f"to {margin * rank} {row.name} ({-penalty * rank:+})" for row, margin, penalty in rows]
    return ", ".join([*steps, "then out"])


def next_roll_data(conflict: Conflict) -> dict[str, Any]:
    chances = outcomes(conflict)
    by_side = []
    for sign in (1, -1):
        by_side.append({row.name.lower(): chances[sign * degree] for degree, row in enumerate(OUTCOMES, 1)})
    return {**next_roll(conflict)._asdict(), "successes": by_side, "exact": True}


def next_roll_words(conflict: Conflict) -> str:
    win, tie, lose = map(percent, next_roll(conflict))
    return f"Next roll: {conflict.side_name(0)} {win}, tie {tie}, {conflict.side_name(1)} {lose}."
