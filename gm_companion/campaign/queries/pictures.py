"""The pictures that there are, which of them the players may see, and what is pinned on each."""

from gm_companion.campaign.derived import derived
from gm_companion.campaign.records import entered
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables.pictures import MapPin, Picture
from gm_companion.rules.text import plain
from gm_companion.world.illustrations import Illustration, Illustrations, picture_key
from gm_companion.world.secrets import public_name


def all_pictures(campaign: Campaign) -> list[Picture]:
    """In order of name."""
    return sorted(campaign.tables["pictures"].values(), key=lambda picture: plain(picture.name))


def is_public(picture: Picture) -> bool:
    """Neither marked secret, nor given a name such as `GM: the lair`."""
    return not picture.secret and bool(public_name(picture.name))


def portrait_of(campaign: Campaign, target: str) -> Picture | None:
    """Of an entry or a character, by the id that links use."""
    portrait = campaign.tables["portraits"].get(target)
    return campaign.tables["pictures"].get(portrait.picture) if portrait else None


def site_map_of(campaign: Campaign) -> Picture | None:
    chosen = campaign.tables["site_map"].get("site_map")
    return campaign.tables["pictures"].get(chosen.picture) if chosen else None


def pins_on(campaign: Campaign, picture: Picture) -> list[MapPin]:
    """In the order placed."""
    pins = (pin for pin in campaign.tables["pins"].values() if pin.picture == picture.id)
    return sorted(pins, key=lambda pin: entered(pin.id))


def as_illustration(picture: Picture) -> Illustration:
    return Illustration(picture.file, picture.width, picture.height, not is_public(picture))


@derived("pictures")
def illustrations(campaign: Campaign) -> Illustrations:
    """Every picture, secret or not, by its id and by its name."""
    pictures = all_pictures(campaign)
    by_name = {picture_key(picture.name): as_illustration(picture) for picture in pictures}
    by_name.pop("", None)
    return by_name | {picture.id: as_illustration(picture) for picture in pictures}
