"""Whom a sheet or a card is of, as plain values that can be sent to a worker."""

from typing import NamedTuple

from msgspec.structs import replace

from gm_companion.campaign.present import Present
from gm_companion.campaign.records import Anyone, plays
from gm_companion.rules.lace import sheet as lace
from gm_companion.views.purses import purse_of
from gm_companion.views.sheet import SheetView, sheet_view


class Subject(NamedTuple):
    person: Anyone
    view: SheetView | None  # If they play Lace & Steel.
    purse: int


def subject_of(present: Present, person: Anyone, notes: bool = False) -> Subject:
    """The GM's notes are dropped here, so that no page can show them by mistake."""
    person = person if notes else replace(person, notes="")
    view = sheet_view(present, person) if plays(person, lace.Sheet) else None
    return Subject(person, view, purse_of(present.campaign, person))
