"""Maps and pins"""

from typing import Any

from msgspec.structs import replace

from gm_companion.campaign.queries.pictures import pins_on, site_map_of
from gm_companion.campaign.subjects import Subject
from gm_companion.campaign.tables.pictures import MapPin, Picture, SiteMap
from gm_companion.campaign.tables.scenes import Scene
from gm_companion.features.clock.scenes.arguments import SceneName
from gm_companion.features.pictures.arguments import (
    OnThePicture,
    PictureName,
    PictureOrNone,
    PinName,
    Spot,
    Target,
    visible_pictures,
)
from gm_companion.features.pictures.views import pin_name, public_label, scene_states
from gm_companion.language.call import Call
from gm_companion.language.command import command
from gm_companion.language.grammar import Maybe
from gm_companion.language.kinds.arguments import Flag, Name, Option, Text, tidy
from gm_companion.rules.refusal import Refusal
from gm_companion.world.article import Reference

PICTURE = PictureName()
PIN = PinName()
SPOT = OnThePicture()
MOST_PINS = 300  # On one picture.


@command(
    "pin add",
    PICTURE,
    SPOT,
    Maybe(Target()),
    Option("label", Name()),
    Flag("secret"),
    example="pin add Woods 25,60 Zenda",
)
def add_pin(
    call: Call, picture: Picture, spot: Spot, to: Reference | None = None, label: str | None = None, secret: int = 0
) -> str:
    """Pin an entry, a character or just a label on a picture. The place is per cent across and down from its top left
    corner. A pin to something secret is secret too."""
    if not (to or label):
        raise Refusal('Say what the pin marks: an entry, a character, or label="Car park".')
    _require_room(call, picture)
    pin = MapPin(call.new_id(), picture.id, *spot, to=to.id if to else "", label=label or "", secret=bool(secret))
    call.put(pin)
    message = f"Pinned {pin_name(call.before, pin)} on {picture.name}."
    return message if public_label(call.campaign, pin) else f"{message} The pin is GM only."


def _require_room(call: Call, picture: Picture) -> None:
    if len(pins_on(call.campaign, picture)) >= MOST_PINS:
        raise Refusal(f"A picture can have at most {MOST_PINS} pins.")


@command("pin scene", PICTURE, SPOT, SceneName(), example="pin scene Woods 70,20 Ford")
def pin_scene(call: Call, picture: Picture, spot: Spot, scene: Scene) -> str:
    """Mark where a scene is. Its pin shows how many are dying there and whether it is halted, and players never see
    it."""
    pin = next((pin for pin in pins_on(call.campaign, picture) if pin.scene == scene.id), None)
    if pin:
        return move_pin(call, picture, pin, spot)
    _require_room(call, picture)
    pin = MapPin(call.new_id(), picture.id, *spot, scene=scene.id)
    call.put(pin)
    return f"Pinned {pin_name(call.before, pin)} on {picture.name}."


@command("pin move", PICTURE, PIN, SPOT, example="pin move Woods Strelsau 30,55")
def move_pin(call: Call, picture: Picture, pin: MapPin, spot: Spot) -> str:
    """Move a pin. PIN is its name, or its number in `show picture`."""
    call.put(replace(pin, x=spot.x, y=spot.y))
    return f"Moved {pin_name(call.before, pin)} on {picture.name}."


@command("pin label", PICTURE, PIN, Text("LABEL"), example='pin label Woods Strelsau "The capital"')
def label_pin(call: Call, picture: Picture, pin: MapPin, label: str) -> str:
    """Change a pin's words. With "" it goes by the name of what it marks."""
    label = tidy(label, "A label", empty=bool(pin.to))
    if pin.scene:
        raise Refusal("A scene's pin has the scene's name. Rename the scene instead.")
    after = replace(pin, label=label)
    if not public_label(call.campaign, pin) and public_label(call.campaign, after):
        after = replace(after, secret=True)  # It was secret by its words alone.
    call.put(after)
    return f"The pin {pin_name(call.before, pin)} now reads {pin_name(call.before, after)}."


@command("pin hide", PICTURE, PIN, example="pin hide Woods Strelsau")
def hide_pin(call: Call, picture: Picture, pin: MapPin) -> str:
    """Make a pin GM only."""
    call.put(replace(pin, secret=True))
    return f"The pin {pin_name(call.before, pin)} is GM only."


@command("pin reveal", PICTURE, PIN, example="pin reveal Woods Strelsau")
def reveal_pin(call: Call, picture: Picture, pin: MapPin) -> str:
    """Let the players see a pin."""
    name = pin_name(call.before, pin)
    revealed = replace(pin, secret=False)
    if pin.scene:
        raise Refusal("A scene's pin is never shown to the players.")
    if not public_label(call.campaign, revealed):
        raise Refusal(f"The pin {name} marks or names something secret, so it stays GM only until that is public.")
    call.put(revealed)
    return f"The pin {name} may be shown to the players."


@command("pin remove", PICTURE, PIN, example="pin remove Woods Strelsau")
def remove_pin(call: Call, picture: Picture, pin: MapPin) -> str:
    """Take a pin off a picture."""
    call.drop(pin)
    return f"Took {pin_name(call.before, pin)} off {picture.name}."


@command("site map", PictureOrNone(), example="site map Woods")
def choose_site_map(call: Call, picture: Picture | str) -> str:
    """Say which picture shows the event's ground. It stays the site map until you choose another."""
    if isinstance(picture, Picture):
        call.put(SiteMap(picture.id))
        return f"{picture.name} is the site map."
    call.drop(*call.campaign.tables["site_map"].values())
    return "There is no site map now."


@command("show site-map", about=Subject.SITE_MAP)
def show_site_map(call: Call) -> str:
    """Where each scene is on the site map, how many are dying in it, and whether it is halted."""
    picture = site_map_of(call.campaign)
    places = {pin.scene: [pin.x, pin.y] for pin in pins_on(call.campaign, picture)} if picture else {}
    name = next((each.name for each in visible_pictures(call.before) if each == picture), None)
    call.brief = "There is no site map. Try: site map PICTURE"
    if picture:
        call.brief = f"The site map is {name or 'GM only'}."
    lines = [call.brief]
    scenes: list[dict[str, Any]] = []
    states = scene_states(call.before)
    elsewhere = states.pop(None)
    for scene, pin in states.items():
        where = "" if scene in places else " (not on the map)"
        lines.append(f"{pin.label}{where}: {pin.state or 'nobody dying'}.")
        scenes.append(
            {"name": pin.label, "dying": pin.dying, "due": pin.due, "halted": pin.halted, "place": places.get(scene)}
        )
    if elsewhere.at_stake:
        lines.append(f"In no scene: {elsewhere.state}.")
    return call.answer("\n".join(lines), {"picture": name, "scenes": scenes, "dying_in_no_scene": elsewhere.dying})
