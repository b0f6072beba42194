"""A Tarafore character on paper."""

from gm_companion.games.markup import Markup, bold, heading, joined, paragraph, quiet, signed, sized, table, text
from gm_companion.games.pages import PrintedPerson, TabletopPages
from gm_companion.games.stunts.crib import stunts_crib
from gm_companion.games.stunts.words import margin_table
from gm_companion.rules.house import HouseRules
from gm_companion.rules.stunts.sheet import Sheet, Trait, rank_name, scale_of
from gm_companion.rules.stunts.tables import Scale

_TRAIT_COLUMNS = {"Trait": 44, "Level": 12, "Rank": 18, "As a stunt": 14, "Used": 12}


class StuntsPages(TabletopPages):
    def body(self, sheet: Sheet, rules: HouseRules) -> Markup:
        scale = scale_of(rules)
        rows = [_trait_row(trait, scale) for trait in sheet.traits]
        reminder = f"Any other Trait is Average, {scale.average}. Roll {scale.dice}. {margin_table(rules)}"
        return text(
            heading("Traits"),
            table(_TRAIT_COLUMNS, rows, pad=3, centred=1, blank_rows=4),
            paragraph(sized(8.5, quiet(reminder))),
            paragraph(_state(sheet), above=10),
        )

    def card(self, subject: PrintedPerson, rules: HouseRules) -> Markup:
        sheet: Sheet = subject.person.sheet
        traits = [text(trait.name, " ", bold(trait.level), _item_mark(trait)) for trait in sheet.traits]
        the_rest = quiet(f"All else {scale_of(rules).average}")
        return text(paragraph(joined([*traits, the_rest]), above=4), paragraph(_state(sheet)))

    def crib(self, rules: HouseRules) -> Markup:
        return stunts_crib(rules)


def _item_mark(trait: Trait) -> str:
    return " (item)" if trait.item else ""


def _trait_row(trait: Trait, scale: Scale) -> list[object]:
    row = [text(bold(trait.name), quiet(_item_mark(trait))), trait.level, rank_name(trait.level, scale)]
    if trait.level > scale.average:
        return [*row, signed(trait.level - scale.average), "○"]
    return [*row, "", ""]


def _state(sheet: Sheet) -> Markup:
    parts = [text(bold("Gear "), signed(sheet.gear))]
    if sheet.mooks:
        parts.append(text(bold("A band of "), sheet.mooks))
    if sheet.wounds:
        parts.append(text(bold("Wounds "), joined(sheet.wounds, ", ")))
    return joined(parts)
