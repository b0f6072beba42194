"""Tarafore characters and conflicts, as JSON fields and as words."""

from typing import Any

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.queries.tabletop_duels import table_of
from gm_companion.campaign.records import Stunter
from gm_companion.campaign.state import Campaign
from gm_companion.games.chances import percent
from gm_companion.rules.house import HouseRules
from gm_companion.rules.stunts.conflict import Conflict, Source, modifier, next_roll, outcomes
from gm_companion.rules.stunts.sheet import Sheet, Trait, scale_of
from gm_companion.rules.stunts.stunting import forbidden, spent
from gm_companion.rules.stunts.tables import OUTCOMES
from gm_companion.rules.text import plain


def stunter_data(campaign: Campaign, stunter: Stunter) -> dict[str, Any]:
    sheet = stunter.sheet
    scale = scale_of(campaign.rules)
    penalties = {"physical": sheet.penalty(scale, social=False), "social": sheet.penalty(scale, social=True)}
    latest = table_of(campaign, stunter.id)
    in_a_fight = isinstance(latest, Conflict) and not latest.duel.social
    return {
        "status": "out" if sheet.out else "standing",
        "routed": sheet.routed,
        "penalty": penalties["physical" if in_a_fight else "social"],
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


def stunter_words(stunter: Stunter) -> str:
    sheet = stunter.sheet
    parts = [f"a band of {sheet.mooks}"] * bool(sheet.mooks) + [f"gear {sheet.gear:+}"] * bool(sheet.gear)
    parts += [f"{trait.name} {trait.level}" for trait in sheet.traits]
    return f"{', '.join(parts) or 'Average in everything'}; {wound_words(sheet)}"


def conflict_data(conflict: Conflict) -> dict[str, Any]:
    duel = conflict.duel
    return {
        "modifiers": [modifier(conflict, side).total for side in (0, 1)],
        "itemised": [str(modifier(conflict, side)) for side in (0, 1)],
        "margin": duel.margin,
        "trait": duel.contested,
        "social": duel.social,
        "terrain": {trait.name: trait.level for trait in duel.terrain},
        "spent": [[each.trait for each in duel.stunts if each.who == who] for who in duel.sides],
        "log": list(duel.log),
    }


def trait_cells(conflict: Conflict, who: str, trait: Trait, source: Source) -> list[Cell]:
    used, excess = spent(conflict, who, trait.name, source), trait.level - conflict.scale.average
    if used:
        state = Cell(f"{excess:+} now", "good", bold=True) if used in conflict.declared else Cell("spent", "muted")
    elif source != "terrain" and plain(trait.name) == plain(conflict.duel.contested):
        state = Cell("contested", "muted")
    elif excess <= 0:
        state = Cell("weakness" if excess else "Average", "muted")
    else:
        state = Cell(f"{excess:+}", "muted" if forbidden(conflict, who, trait.name, source) else "", bold=True)
    gone = bool(used and used not in conflict.declared)
    return [Cell(f"{trait.name} {trait.level}", "muted" * gone, struck=gone), Cell(source, "muted"), state]


def margin_table(rules: HouseRules) -> str:
    rank = scale_of(rules).rank
    rows = zip(OUTCOMES, rules.margins, rules.margin_penalties, strict=False)
    return ", ".join([*(f"to {m * rank} {row.name} ({-p * rank:+})" for row, m, p in rows), "then out"])


def next_roll_data(conflict: Conflict) -> dict[str, Any]:
    chances = outcomes(conflict)
    by_side = [{row.name.lower(): chances[sign * n] for n, row in enumerate(OUTCOMES, 1)} for sign in (1, -1)]
    return {**next_roll(conflict)._asdict(), "successes": by_side, "exact": True}


def next_roll_words(conflict: Conflict) -> str:
    win, tie, lose = map(percent, next_roll(conflict))
    return f"Next roll: {conflict.side_name(0)} {win}, tie {tie}, {conflict.side_name(1)} {lose}."
