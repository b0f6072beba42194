"""The kinds of value that a sheet's keys take, as in `add Guy strength=6`. language/kinds/sheet_keys.py reads them."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import did_you_mean, listed, squash


class Number(NamedTuple):
    least: int
    most: int
    is_running_total: bool = False  # So `+2` is refused, since it might be meant to add.


class Text(NamedTuple):
    none_is_empty: bool = False  # The word `none`.
    is_prose: bool = False  # It may be long, and keeps its lines.


class YesOrNo(NamedTuple):
    pass


class Term(NamedTuple):
    """One of the game's own words."""

    read: Callable[[str, str], Any]  # From the key and what was typed. It may refuse.


Kind = Number | Text | YesOrNo | Term


class Field(NamedTuple):
    """What a roster's column may hold."""

    key: str  # As `add` has it, where it does.
    title: str
    also: str = ""  # Other headings, with commas between.


def one_of(choices: Sequence[str], key: str, text: str) -> str:
    for choice in choices:
        if squash(choice) == squash(text):
            return choice
    hint = did_you_mean(text, choices) or f" Choose {listed(choices, 'or')}."
    raise Refusal(f"{key} can't be “{text}”.{hint}")
