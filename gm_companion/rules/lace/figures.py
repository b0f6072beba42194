"""As much of a sheet as decides what blows, duels and burnings came to."""

from collections.abc import Container
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from gm_companion.rules.fields import Points, SomePoints
from gm_companion.rules.lace.sheet import HIGHEST_STAT, Sheet, Tie
from gm_companion.rules.text import plain

_LOWEST = -999  # With its later gains taken off, a stat may be below 1.


class Figures(Struct, frozen=True, omit_defaults=True):
    strength: Annotated[int, Meta(ge=_LOWEST, le=HIGHEST_STAT)]
    endurance: Annotated[int, Meta(ge=_LOWEST, le=HIGHEST_STAT)]
    drive: Annotated[int, Meta(ge=_LOWEST, le=999)]
    hp: SomePoints | None = None
    fatigue: Points | None = None
    wound_level: SomePoints | None = None
    technique: Points = 0
    weapon: str = ""
    ties: tuple[Tie, ...] = ()  # Only those that have been burned.


def figures_of(sheet: Sheet, burned: Container[str]) -> Figures:
    """`burned` has the plain names of Ties."""
    return Figures(
        strength=sheet.stat("strength"),
        endurance=sheet.stat("endurance"),
        drive=sheet.stat("drive"),
        hp=sheet.hp,
        fatigue=sheet.fatigue,
        wound_level=sheet.wound_level,
        technique=sheet.technique,
        weapon=sheet.weapon,
        ties=tuple(tie for tie in sheet.ties if plain(tie.name) in burned),
    )


def with_figures(sheet: Sheet, figures: Figures) -> Sheet:
    given = {plain(tie.name) for tie in figures.ties}
    other_ties = [tie for tie in sheet.ties if plain(tie.name) not in given]
    return replace(sheet, **asdict(figures) | {"ties": (*figures.ties, *other_ties)})
