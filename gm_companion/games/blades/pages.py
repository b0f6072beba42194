"""A Fudging Blades fighter on paper."""

from gm_companion.games.blades.crib import blades_crib, damage_span, effect
from gm_companion.games.markup import (
    Box,
    Markup,
    beside,
    bold,
    boxes,
    heading,
    joined,
    paragraph,
    pips,
    quiet,
    signed,
    sized,
    table,
    text,
)
from gm_companion.games.pages import PrintedPerson, TabletopPages
from gm_companion.rules.blades.sheet import ARMOURS, LENGTHS, LEVELS, WOUND_LEVELS, Level, Sheet, rearmed
from gm_companion.rules.blades.tables import WoundLevel
from gm_companion.rules.blades.traits import ON_EVERY_SHEET
from gm_companion.rules.blades.wounds import protection
from gm_companion.rules.house import HouseRules


class BladesPages(TabletopPages):
    def body(self, sheet: Sheet, rules: HouseRules) -> Markup:
        traits = text(heading("Traits", 0), _trait_table(_usual_traits(sheet)))
        gear_rows = [(quiet(title), words) for title, words in _gear(sheet, rules).items()]
        gear = text(heading("Gear", 0), table({"": 40, " ": 60}, gear_rows))
        track = [
            Box(level.name, marks, quiet(f"{damage_span(level)} damage\n{effect(level)}"))
            for level, marks in _wound_track(sheet, rules)
        ]
        counting = "Only the worst penalty counts" if rules.wound_penalty == "worst" else "The penalties add up"
        return text(
            beside(traits, gear),
            *_own_traits(sheet),
            *_gifts_and_faults(sheet),
            heading("Wounds"),
            boxes(track, 15, above=3),
            paragraph(sized(8.5, quiet(counting, ", on every roll. If a level is full, mark the next one up."))),
            paragraph(bold("Fudge points "), sheet.fudge_points, "  ", pips(sheet.fudge_points), above=10),
        )

    def card(self, subject: PrintedPerson, rules: HouseRules) -> Markup:
        sheet: Sheet = subject.person.sheet
        levels = _usual_traits(sheet) | {trait.name: trait.level for trait in sheet.traits}
        traits = [text(title, " ", bold(level.title())) for title, level in levels.items()]
        gear = [text(quiet(title, " "), words) for title, words in _gear(sheet, rules).items()]
        track = [
            Box(level.name.replace("Incapacitated", "Incap."), marks) for level, marks in _wound_track(sheet, rules)
        ]
        parts = [paragraph(joined(traits), above=4), *_gifts_and_faults(sheet)]
        parts += [paragraph(joined(gear)), boxes(track, 10, above=4, pad=1)]
        if sheet.fudge_points:
            parts.append(paragraph("Fudge points ", sheet.fudge_points, " ", pips(sheet.fudge_points)))
        return text(*parts)

    def crib(self, rules: HouseRules) -> Markup:
        return blades_crib(rules)


def _usual_traits(sheet: Sheet) -> dict[str, Level]:
    levels = {title: getattr(sheet, field) for title, field in ON_EVERY_SHEET.items()}
    return {title: level for title, level in levels.items() if level}


def _trait_table(levels: dict[str, Level]) -> Markup:
    rows = [(title, bold(level.title()), signed(LEVELS[level])) for title, level in levels.items()]
    return table({"Trait": 50, "Level": 32, "Adds": 18}, rows)


def _own_traits(sheet: Sheet) -> list[Markup]:
    """In two columns."""
    if not sheet.traits:
        return []
    levels = [(trait.name, trait.level) for trait in sheet.traits]
    half = (len(levels) + 1) // 2
    left = _trait_table(dict(levels[:half]))
    right = _trait_table(dict(levels[half:])) if levels[half:] else text()
    return [heading("Other skills and attributes"), beside(left, right)]


def _gifts_and_faults(sheet: Sheet) -> list[Markup]:
    """A player's copy has an empty name for one that is marked as the GM's."""
    lists = {"Gifts": list(filter(None, sheet.gifts)), "Faults": list(filter(None, sheet.faults))}
    return [paragraph(bold(title, " "), joined(names), above=4) for title, names in lists.items() if names]


def _gear(sheet: Sheet, rules: HouseRules) -> dict[str, str]:
    """Whatever they have dropped in a duel is printed too."""
    sheet = rearmed(sheet)
    gear = {"Weapon": _held(sheet.weapon, sheet.improvised)}
    if rules.reach == "on":
        gear["Length"] = LENGTHS[sheet.reach].replace("-", " ")
    if offhand := sheet.dropped_offhand or sheet.offhand:
        gear["Off-hand"] = _held(offhand, sheet.offhand_improvised)
    gear["Armour"] = _worn(sheet)
    gear["Damage stopped"] = str(protection(sheet, rules))
    if sheet.trained:
        gear["In a group"] = "trained"
    return gear


def _held(weapon: str, improvised: bool) -> str:
    return f"{weapon}, improvised" if improvised else weapon


def _worn(sheet: Sheet) -> str:
    armour = ARMOURS[sheet.armour]
    worn = []
    if armour.name:
        worn.append(f"{armour.name} (skill {signed(armour.skill)})")
    if sheet.helmet:
        worn.append("helmet")
    return ", ".join(worn) or "none"


def _wound_track(sheet: Sheet, rules: HouseRules) -> list[tuple[WoundLevel, Markup]]:
    levels = zip(WOUND_LEVELS.values(), rules.boxes, sheet.boxes, strict=True)
    return [(level, pips(max(count, ticked), ticked)) for level, count, ticked in levels]
