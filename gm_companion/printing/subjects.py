"""Gathering what a sheet or a card is to show."""

from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.pictures import as_illustration, is_public, portrait_of
from gm_companion.campaign.queries.purses import purse_of
from gm_companion.campaign.records import Anyone, plays
from gm_companion.features.public.sheet import PublicSheet
from gm_companion.games.lace.sheet_view import sheet_view
from gm_companion.games.pages import PrintedPerson
from gm_companion.rules.lace import sheet as lace
from gm_companion.world.names import cast_id


def subject_of(present: Present, person: Anyone, notes: bool = False) -> PrintedPerson:
    """Secrets are dropped here, so that no page can show one by mistake. With `notes` it is for the crew, and whole."""
    view = sheet_view(present, person) if plays(person, lace.Sheet) else None
    purse = purse_of(present.campaign, person)
    if notes:
        return PrintedPerson(person, view, purse)
    public = PublicSheet(present.campaign, person)
    if view:
        view = public.view(view)
    picture = portrait_of(present.campaign, cast_id(person.id))
    portrait = as_illustration(picture) if picture and is_public(picture) else None
    return PrintedPerson(public.person(), view, purse, public.withheld, portrait, present.picture_folder)
