"""Fights that are prepared ahead. Nobody is in the cast until one is begun."""

from typing import Annotated

from msgspec import Meta, Struct

from gm_companion.campaign.tables.table import Table
from gm_companion.rules.fields import Name

MOST_OF_A_KIND = 100


class Foes(Struct, frozen=True, omit_defaults=True):
    """So many from one template, which is known by its name."""

    template: Name
    count: Annotated[int, Meta(ge=1, le=MOST_OF_A_KIND)] = 1


class Encounter(Struct, frozen=True):
    id: str
    name: Name
    foes: Annotated[tuple[Foes, ...], Meta(min_length=1)]


TABLES = (Table("encounters", Encounter),)
