"""The rules reference under a campaign's own house rules."""

from collections.abc import Mapping

from msgspec.structs import replace

from gm_companion.rules.house import HouseRule, HouseRules, house_rule
from gm_companion.world import lace_tables, tabletop_tables
from gm_companion.world.entry import Entry, Table

_BY_RULES = {**lace_tables.BY_RULES, **tabletop_tables.BY_RULES}
_FIXED = {**lace_tables.TABLES, **tabletop_tables.TABLES}
TABLE_NAMES = (*_FIXED, *_BY_RULES)


def built(name: str, rules: HouseRules) -> Table:
    """The reference table of this name."""
    if name in _BY_RULES:
        return replace(_BY_RULES[name](rules), name=name)
    return replace(_FIXED[name](), name=name)


def in_words(rule: HouseRule, rules: HouseRules) -> str:
    value = rule.value(rules)
    return rule.choices.get(value, value)


def under_rules(entries: Mapping[str, Entry], rules: HouseRules) -> dict[str, Entry]:
    return {id_: _ruled(entry, rules) for id_, entry in entries.items()}


def _ruled(entry: Entry, rules: HouseRules) -> Entry:
    """With a table of the house rules that bear on it, and its other tables following them."""
    if not entry.house:
        return entry
    tables = [_rules_in_force(entry, rules)]
    for table in entry.tables:
        if table.name in _BY_RULES:
            tables.append(built(table.name, rules))
        else:
            tables.append(table)
    return replace(entry, tables=tuple(tables))


def _rules_in_force(entry: Entry, rules: HouseRules) -> Table:
    rows = []
    for rule in map(house_rule, entry.house):
        ours = in_words(rule, rules)
        default = in_words(rule, HouseRules())
        if default == ours:
            default = "the same"
        rows.append((rule.title, ours, default))
    return Table("House rules", ("Rule", "In this campaign", "By default"), tuple(rows))
