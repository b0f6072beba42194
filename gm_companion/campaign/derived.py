"""Remembering what was worked out from some of a campaign's tables, until one of them changes."""

from collections.abc import Callable
from functools import wraps
from operator import is_
from typing import Any, TypeVar

from gm_companion.campaign.state import Campaign

Value = TypeVar("Value")


def derived(*tables: str) -> Callable[[Callable[[Campaign], Value]], Callable[[Campaign], Value]]:
    """A preview makes a state beside the real one, so the last two answers are kept."""

    def decorate(work_out: Callable[[Campaign], Value]) -> Callable[[Campaign], Value]:
        known: list[tuple[list[Any], Value]] = []

        @wraps(work_out)
        def remembered(campaign: Campaign) -> Value:
            sources = [campaign.tables[name] for name in tables]
            if known and all(map(is_, known[0][0], sources)):
                return known[0][1]
            same = (each for each in known if all(a is b for a, b in zip(each[0], sources, strict=True)))
            answer = next(same, None) or (sources, work_out(campaign))
            known[:] = [answer, *(each for each in known if each is not answer)][:2]
            return answer[1]

        return remembered

    return decorate
