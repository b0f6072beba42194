"""Marking a rule that this campaign has changed."""

from gm_companion.rules.house import HouseRules

_BY_THE_BOOK = HouseRules()


def house_mark(rules: HouseRules, field: str) -> str:
    if getattr(rules, field) == getattr(_BY_THE_BOOK, field):
        return ""
    return " (house rule)"
