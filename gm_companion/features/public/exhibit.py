"""The entry or the picture that the GM has put up, as a handout would have it. Never one that is secret."""

from html import escape

from msgspec import Struct

from gm_companion.campaign.derived import derived
from gm_companion.campaign.queries.world import gazetteer_of
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables.screen import OnScreen
from gm_companion.features.canon.public_world import Listing, Omissions, public_world
from gm_companion.features.pictures.views import PictureView, PinView, public_picture
from gm_companion.world.entry import unlinked
from gm_companion.world.illustrations import WRITTEN_PICTURE
from gm_companion.world.markdown import without_marks
from gm_companion.world.rich_text import article_markup


class PublicEntry(Struct, frozen=True):
    name: str
    text: str  # Plain words, without marks, links or pictures.
    html: str  # The whole page.


class PublicPin(Struct, frozen=True):
    label: str
    x: float
    y: float


class PublicPicture(Struct, frozen=True):
    file: str
    width: int
    height: int
    pins: tuple[PublicPin, ...]

    @property
    def view(self) -> PictureView:
        pins = tuple(PinView(pin.x, pin.y, pin.label) for pin in self.pins)
        return PictureView(self.file, self.width, self.height, pins)


def on_screen_now(campaign: Campaign) -> OnScreen:
    found: OnScreen = campaign.tables["screen"].get("screen", OnScreen())
    return found


@derived("screen", "world", "link_names", "rules", "characters", "pictures", "portraits")
def shown_entry(campaign: Campaign) -> PublicEntry | None:
    entry_id = on_screen_now(campaign).entry
    entry = gazetteer_of(campaign).entries.get(entry_id) if entry_id else None
    if not entry or entry.secret:
        return None
    article = public_world(campaign).article(entry.id, Listing(), Omissions())
    text = without_marks(unlinked(WRITTEN_PICTURE.sub("", article.entry.text)))
    return PublicEntry(article.entry.name, text, article_markup(article, lambda _, words: escape(words)))


@derived("screen", "world", "link_names", "rules", "characters", "pictures", "pins")
def shown_picture(campaign: Campaign) -> PublicPicture | None:
    view = public_picture(campaign, on_screen_now(campaign).picture)
    if not view:
        return None
    pins = tuple(PublicPin(pin.label, pin.x, pin.y) for pin in view.pins)
    return PublicPicture(view.file, view.width, view.height, pins)
