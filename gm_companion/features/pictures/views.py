"""A picture and its pins, ready to draw: as the GM sees it, and as the players may."""

from collections import Counter
from typing import Any, NamedTuple

from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.pictures import is_public, pins_on, portrait_of
from gm_companion.campaign.queries.scenes import members, open_scenes
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables.pictures import MapPin, Picture
from gm_companion.features.canon.articles import Reader
from gm_companion.features.canon.public_world import Omissions, public_world
from gm_companion.features.canon.secrecy import gives_away
from gm_companion.features.clock.scenes.views import scene_title
from gm_companion.world.article import Reference
from gm_companion.world.secrets import public_name


class PinView(NamedTuple):
    x: float  # Per cent of the picture's width, from the left,
    y: float  # and of its height, from the top.
    label: str
    # The rest is never given to the players.
    id: str = ""
    target: str = ""  # The entry or the character that it opens.
    secret: bool = False
    scene: str = ""
    dying: int = 0
    due: int = 0  # Deaths that wait for a ruling.
    halted: bool = False

    @property
    def at_stake(self) -> int:
        return self.dying + self.due

    @property
    def state(self) -> str:
        """`2 dying, HALTED`, or `GM only`."""
        words = []
        if self.dying:
            words.append(f"{self.dying} dying")
        if self.due:
            words.append(f"{self.due} due")
        if self.halted:
            words.append("HALTED")
        if self.secret and not self.scene:
            words.append("GM only")
        return ", ".join(words)


class PictureView(NamedTuple):
    file: str
    width: int
    height: int
    pins: tuple[PinView, ...] = ()


def bare_view(picture: Picture) -> PictureView:
    return PictureView(picture.file, picture.width, picture.height)


def target_of(campaign: Campaign, written: str) -> Reference:
    """What a pin leads to. We write an id, and someone who edits the file may write a name."""
    reader = Reader(campaign)
    found = reader.reference(written)
    return reader.named(written) if found.missing else found


def pin_name(present: Present, pin: MapPin) -> str:
    """What the GM calls it. It follows any renaming of what it marks."""
    if pin.scene:
        return scene_title(present, pin.scene) or "A scene that has gone"
    if pin.to and not pin.label:
        return target_of(present.campaign, pin.to).name
    return pin.label or "Pin"


# For the players


def public_label(campaign: Campaign, pin: MapPin) -> str:
    """Empty, unless the pin may be shown. A scene's name may give the plot away, so its pin never is."""
    if pin.secret or pin.scene:
        return ""
    label = public_name(pin.label)
    if pin.label and (not label or gives_away(campaign, label)):
        return ""
    if not pin.to:
        return label
    target = target_of(campaign, pin.to)
    if not target.public:
        return ""
    return label or public_world(campaign).without_names(public_name(target.name), Omissions())


def public_picture(campaign: Campaign, picture_id: str) -> PictureView | None:
    """With its public pins. None if it is secret, or has gone."""
    picture = campaign.tables["pictures"].get(picture_id)
    if not picture or not is_public(picture):
        return None
    labelled = ((pin, public_label(campaign, pin)) for pin in pins_on(campaign, picture))
    pins = tuple(PinView(pin.x, pin.y, label) for pin, label in labelled if label)
    return bare_view(picture)._replace(pins=pins)


def public_portrait(campaign: Campaign, target: str) -> PictureView | None:
    """Of an entry or a character, by the id that links use. None if either they or the picture is secret."""
    picture = portrait_of(campaign, target)
    if picture and is_public(picture) and Reader(campaign).reference(target).public:
        return bare_view(picture)
    return None


def picture_data(view: PictureView) -> dict[str, Any]:
    """As JSON, with no more of each pin than the players may know."""
    pins = [{"label": pin.label, "x": pin.x, "y": pin.y} for pin in view.pins]
    return {"file": view.file, "width": view.width, "height": view.height, "pins": pins}


# For the GM


def scene_states(present: Present) -> dict[str | None, PinView]:
    """A pin for each open scene, by the scene's id, but not yet in any place. Under None is one for everyone else."""
    people = members(present)
    states = {}
    for scene in (None, *(each.id for each in open_scenes(present))):
        statuses = Counter(present.status(who.id) for who in people.get(scene, ()))
        pin = PinView(0, 0, scene_title(present, scene), dying=statuses["dying"], due=statuses["death-due"])
        if scene:
            halted = present.halted or present.halt_of(scene) is not None
            pin = pin._replace(scene=scene, secret=True, halted=halted)
        states[scene] = pin
    return states


def picture_view(present: Present, picture: Picture) -> PictureView:
    """With every pin but a closed scene's; and without the secret ones, while secrets are hidden."""
    pins = pins_on(present.campaign, picture)
    scenes = scene_states(present) if any(pin.scene for pin in pins) else {}
    views = []
    for pin in pins:
        if pin.scene and pin.scene in scenes:
            views.append(scenes[pin.scene]._replace(x=pin.x, y=pin.y, id=pin.id))
        elif not pin.scene and (view := _pin_view(present, pin)):
            views.append(view)
    return bare_view(picture)._replace(pins=tuple(views))


def _pin_view(present: Present, pin: MapPin) -> PinView | None:
    public = public_label(present.campaign, pin)
    if present.secrets_hidden and not public:
        return None
    label = public if present.secrets_hidden else pin_name(present, pin)
    target = target_of(present.campaign, pin.to).id if pin.to else ""
    return PinView(pin.x, pin.y, label, pin.id, target, secret=not public)
