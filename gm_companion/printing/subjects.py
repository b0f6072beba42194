"""Whom a sheet or a card is of, as plain values that can be sent to a worker."""

from typing import NamedTuple

from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.purses import purse_of
from gm_companion.campaign.records import Anyone, plays
from gm_companion.features.public.sheet import PublicSheet
from gm_companion.games.lace.sheet_view import SheetView, sheet_view
from gm_companion.rules.lace import sheet as lace


class Subject(NamedTuple):
    person: Anyone
    view: SheetView | None  # If they play Lace & Steel.
    purse: int
    withheld: tuple[str, ...] = ()  # The secret homeland, faction and Ties that were left off.


def subject_of(present: Present, person: Anyone, notes: bool = False) -> Subject:
    """Secrets are dropped here, so that no page can show one by mistake. With `notes` it is for the crew, and whole."""
    view = sheet_view(present, person) if plays(person, lace.Sheet) else None
    purse = purse_of(present.campaign, person)
    if notes:
        return Subject(person, view, purse)
    public = PublicSheet(present.campaign, person)
    return Subject(public.person(), public.view(view) if view else None, purse, public.withheld)
