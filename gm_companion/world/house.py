"""The rules reference under a campaign's own house rules."""

from collections.abc import Mapping

from msgspec.structs import replace

from gm_companion.rules.house import HouseRule, HouseRules, house_rule
from gm_companion.world import lace_tables, tabletop_tables
from gm_companion.world.entry import Entry, Table

_BY_RULES = {**lace_tables.BY_RULES, **tabletop_tables.BY_RULES}
TABLE_NAMES = (*lace_tables.TABLES, *tabletop_tables.TABLES, *_BY_RULES)


def built(name: str, rules: HouseRules) -> Table:
    table = _BY_RULES[name](rules) if name in _BY_RULES else (lace_tables.TABLES | tabletop_tables.TABLES)[name]()
    return replace(table, name=name)


def in_words(rule: HouseRule, rules: HouseRules) -> str:
    return rule.choices.get(rule.value(rules), rule.value(rules))


def under_rules(entries: Mapping[str, Entry], rules: HouseRules) -> dict[str, Entry]:
    return {id_: _ruled(entry, rules) if entry.house else entry for id_, entry in entries.items()}


def _ruled(entry: Entry, rules: HouseRules) -> Entry:
    rows = []
    for rule in map(house_rule, entry.house):
        ours, default = in_words(rule, rules), in_words(rule, HouseRules())
        rows.append((rule.title, ours, "the same" if ours == default else default))
    tables = (built(table.name, rules) if table.name in _BY_RULES else table for table in entry.tables)
    in_force = Table("House rules", ("Rule", "In this campaign", "By default"), tuple(rows))
    return replace(entry, tables=(in_force, *tables))
