"""Tarafore's rules on one page, in our own words."""

from gm_companion.games.markup import Markup, bold, heading, joined, paragraph, quiet, section, signed, table, text
from gm_companion.rules.house import HouseRules
from gm_companion.rules.stunts.sheet import scale_of
from gm_companion.rules.stunts.tables import RANKS


def stunts_crib(rules: HouseRules) -> Markup:
    scale = scale_of(rules)
    basic, special = (ranks * scale.rank for ranks in rules.margins)
    light, heavy = (signed(-ranks * scale.rank) for ranks in rules.margin_penalties)
    margins = [
        (bold("Basic"), f"up to {basic}", f"{light} until healed"),
        (bold("Special"), f"up to {special}", f"{heavy} until healed"),
        (bold("Exceptional"), "more", "out of the conflict"),
    ]
    return text(
        section(
            f"The {scale.name.lower()} scale",
            joined(text(name, " ", bold(scale.value(ranks))) for name, ranks in RANKS.items()),
        ),
        section(
            "A round",
            f"Each side has its contested Trait, which may differ from the other's"
            f" ({scale.average} if they lack it), plus gear, stunts and wounds."
            f" Roll {scale.dice} once, and add it to the first side. Gear counts only if the conflict is physical,"
            " and social wounds only if it is social. A band of mooks is one combatant.",
        ),
        section(
            "Stunts",
            f"Describe how another Trait helps, and add what it has over {scale.average}. A round allows one"
            " Trait of your own, one item's and one of the terrain's."
            " Each works once a conflict, and is spent whatever the roll.",
        ),
        section(
            "Exploiting a weakness",
            f"In place of your own stunt, name a Trait of theirs, and add what it lacks of {scale.average}."
            " If it turns out to be a strength, they get its bonus for nothing.",
        ),
        heading("Margins", 9),
        table({"Success": 22, "Margin": 22, "The loser is": 56}, margins),
        paragraph(quiet("The game's text has no such table: this one is the app's, and a house rule. Wounds add up.")),
    )
