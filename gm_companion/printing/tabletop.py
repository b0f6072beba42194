"""Fudging Blades and Tarafore characters on paper."""

from gm_companion.games.markup import (
    Markup,
    beside,
    bold,
    boxes,
    heading,
    joined,
    paragraph,
    pips,
    quiet,
    sized,
    table,
    text,
)
from gm_companion.games.stunts.words import margin_table
from gm_companion.rules.blades import sheet as blades
from gm_companion.rules.blades.tables import WOUND_TRACK, WoundLevel
from gm_companion.rules.blades.wounds import protection
from gm_companion.rules.house import HouseRules
from gm_companion.rules.stunts import sheet as stunts

_TRAITS = ("skill", "dexterity", "strength", "endurance", "acrobatics", "brawling", "luck", "missile", "offhand_skill")
_TITLES = {"skill": "Weapon skill", "offhand_skill": "Off-hand skill"}


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def _traits(sheet: blades.Sheet) -> list[tuple[str, str, str]]:
    levels = ((_TITLES.get(key, key.title()), getattr(sheet, key)) for key in _TRAITS)
    return [(title, level.title(), signed(blades.LEVELS[level])) for title, level in levels if level]


def _gear(sheet: blades.Sheet, rules: HouseRules) -> list[tuple[str, str]]:
    armour = blades.ARMOURS[sheet.armour]
    sheet = blades.rearmed(sheet)
    offhand = sheet.dropped_offhand or sheet.offhand
    worn = [armour.name and f"{armour.name} (skill {signed(armour.skill)})", "helmet" * sheet.helmet]
    gear = [
        ("Weapon", sheet.weapon + ", improvised" * sheet.improvised),
        ("Length", blades.LENGTHS[sheet.reach].replace("-", " ") if rules.reach == "on" else ""),
        ("Off-hand", offhand and offhand + ", improvised" * sheet.offhand_improvised),
        ("Armour", ", ".join(filter(None, worn)) or "none"),
        ("Damage stopped", str(protection(sheet, rules))),
        ("In a group", "trained" * sheet.trained),
    ]
    return [(title, words) for title, words in gear if words]


def _track(sheet: blades.Sheet, rules: HouseRules) -> list[tuple[WoundLevel, Markup]]:
    levels = zip(blades.WOUND_LEVELS.values(), rules.boxes, sheet.boxes, strict=True)
    return [(level, pips(max(count, ticked), ticked)) for level, count, ticked in levels]


def blades_front(sheet: blades.Sheet, rules: HouseRules) -> Markup:
    track = [
        (level.name, marks, quiet(f"{damage_span(level)} damage\n{effect(level)}"))
        for level, marks in _track(sheet, rules)
    ]
    traits = table({"Trait": 50, "Level": 32, "Adds": 18}, [(name, bold(word), n) for name, word, n in _traits(sheet)])
    gear = table({"": 40, " ": 60}, [(quiet(title), words) for title, words in _gear(sheet, rules)])
    counting = "Only the worst penalty counts" if rules.wound_penalty == "worst" else "The penalties add up"
    return text(
        beside(text(heading("Traits", 0), traits), text(heading("Gear", 0), gear)),
        heading("Wounds"),
        boxes(track, 15, above=3),
        paragraph(sized(8.5, quiet(counting, ", on every roll. If a level is full, mark the next one up."))),
        paragraph(bold("Fudge points "), sheet.fudge_points, "  ", pips(sheet.fudge_points), above=10),
    )


def damage_span(level: WoundLevel) -> str:
    return f"{level.least_damage}+" if level is WOUND_TRACK[-1] else f"{level.least_damage}–{level.least_damage + 1}"


def effect(level: WoundLevel) -> str:
    return "out" if level.penalty is None else signed(level.penalty) if level.penalty else "no penalty"


def blades_card(sheet: blades.Sheet, rules: HouseRules) -> Markup:
    return text(
        paragraph(joined(text(title, " ", bold(word)) for title, word, _ in _traits(sheet)), above=4),
        paragraph(joined(text(quiet(title, " "), words) for title, words in _gear(sheet, rules))),
        boxes(
            [(level.name.replace("Incapacitated", "Incap."), marks, "") for level, marks in _track(sheet, rules)],
            10,
            4,
            1,
        ),
        paragraph("Fudge points ", sheet.fudge_points, " ", pips(sheet.fudge_points)) if sheet.fudge_points else "",
    )


def _state(sheet: stunts.Sheet) -> Markup:
    return joined(
        [
            text(bold("Gear "), signed(sheet.gear)),
            text(bold("A band of "), sheet.mooks) if sheet.mooks else "",
            text(bold("Wounds "), joined(sheet.wounds, ", ")) if sheet.wounds else "",
        ]
    )


def stunts_front(sheet: stunts.Sheet, rules: HouseRules) -> Markup:
    scale = stunts.scale_of(rules)
    rows = [
        (
            text(bold(trait.name), quiet(" (item)" * trait.item)),
            trait.level,
            stunts.rank_name(trait.level, scale),
            *((signed(trait.level - scale.average), "○") if trait.level > scale.average else ("", "")),
        )
        for trait in sheet.traits
    ]
    return text(
        heading("Traits"),
        table(
            {"Trait": 44, "Level": 12, "Rank": 18, "As a stunt": 14, "Used": 12},
            rows or [(" ", "", "", "", "")] * 4,
            3,
            1,
        ),
        paragraph(
            sized(8.5, quiet(f"Any other Trait is Average, {scale.average}. Roll {scale.dice}. ", margin_table(rules)))
        ),
        paragraph(_state(sheet), above=10),
    )


def stunts_card(sheet: stunts.Sheet, rules: HouseRules) -> Markup:
    traits = (text(trait.name, " ", bold(trait.level), " (item)" * trait.item) for trait in sheet.traits)
    return text(
        paragraph(joined([*traits, quiet(f"All else {stunts.scale_of(rules).average}")]), above=4),
        paragraph(_state(sheet)),
    )
