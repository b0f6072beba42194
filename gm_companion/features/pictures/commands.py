"""Pictures and portraits"""

import os
from itertools import chain, count
from pathlib import Path, PurePath
from typing import Any

from msgspec.structs import replace

from gm_companion.campaign.queries.pictures import all_pictures, is_public, pins_on, site_map_of
from gm_companion.campaign.records import character_id
from gm_companion.campaign.subjects import Subject
from gm_companion.campaign.tables.pictures import Picture, Portrait, SiteMap
from gm_companion.features.pictures.arguments import NO_PICTURE, PictureName, PictureOrNone, Target, visible_pictures
from gm_companion.features.pictures.fetching import taken_in
from gm_companion.features.pictures.views import PinView, picture_view
from gm_companion.language.call import Call
from gm_companion.language.command import command
from gm_companion.language.effects import Answer, Fetch, Job
from gm_companion.language.kinds.arguments import Flag, Name, Option, Text
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import counted, listed, plain
from gm_companion.storage.archive import restore_pictures
from gm_companion.storage.pictures.folder import has_picture, read_picture
from gm_companion.storage.pictures.intake import Taken
from gm_companion.world.article import Reference

PICTURE = PictureName()
MOST_PICTURES = 2000
_LONGEST_STEM = 60


@command(
    "picture add",
    Text("FILE"),
    Option("name", Name()),
    Option("portrait", Target()),
    Flag("secret"),
    Flag("site-map"),
    example="picture add odile.jpg portrait=Odile",
)
def add_picture(
    call: Call, file: str, name: str | None = None, of: Reference | None = None, secret: int = 0, is_site_map: int = 0
) -> str:
    """Copy a picture into the campaign, upright and without its metadata. `portrait=` says which character or entry
    it shows. Adding a picture again puts it back if it was missing."""
    taken = taken_in(call, file)
    if isinstance(taken, Fetch):
        call.effect = taken
        return f"Bringing in {PurePath(file).name}…"
    picture = _known(call, taken, name)
    said = [f"The campaign has that picture, as {picture.name}."] if picture else []
    if not picture:
        picture = _new(call, taken, name or _name_from(call, file))
        said.append(f"Added the picture {picture.name} ({picture.width} × {picture.height}).")
    picture = replace(picture, secret=picture.secret or bool(secret))
    call.put(picture)
    if not is_public(picture):
        said.append("It is GM only.")
    if of:
        said.append(portrait(call, of, picture))
    if is_site_map:
        call.put(SiteMap(picture.id))
        said.append("It is the site map.")
    return call.answer(" ".join(said), _data(call, picture))


def _known(call: Call, taken: Taken, name: str | None) -> Picture | None:
    """The same pixels under another name are another picture, which can have pins of its own."""
    same = (picture for picture in all_pictures(call.campaign) if picture.file == taken.file)
    return next((picture for picture in same if not name or plain(name) == plain(picture.name)), None)


def _new(call: Call, taken: Taken, name: str) -> Picture:
    pictures = call.campaign.tables["pictures"]
    if len(pictures) >= MOST_PICTURES:
        raise Refusal(f"A campaign can have at most {MOST_PICTURES:,} pictures. Remove one first.")
    _require_free(call, name)
    return Picture(character_id(name, pictures), name, taken.file, taken.width, taken.height)


def _names_in_use(call: Call) -> dict[str, Picture]:
    return {plain(picture.name): picture for picture in all_pictures(call.campaign)}


def _name_from(call: Call, file: str) -> str:
    words = PurePath(file).stem[:_LONGEST_STEM].replace("_", " ")
    stem = " ".join("".join(filter(str.isprintable, words)).split())
    if plain(stem) in ("", NO_PICTURE):
        stem = "Picture"
    in_use = _names_in_use(call)
    names = chain([stem], (f"{stem} {number}" for number in count(2)))
    return next(name for name in names if plain(name) not in in_use)


def _require_free(call: Call, name: str, renamed: Picture | None = None) -> None:
    if plain(name) == NO_PICTURE:
        raise Refusal(f"“{name}” means no picture, so it can't be the name of one.")
    namesake = _names_in_use(call).get(plain(name))
    if namesake and namesake != renamed:
        raise Refusal(f"There is a picture called {namesake.name} already.")


@command("portrait", Target(), PictureOrNone(), example="portrait Odile none")
def portrait(call: Call, of: Reference, picture: Picture | str) -> str:
    """Choose the portrait of a character or an entry, from the campaign's pictures."""
    if isinstance(picture, Picture):
        call.put(Portrait(of.id, picture.id))
        return f"{picture.name} is the portrait of {of.name}."
    if old := call.campaign.tables["portraits"].get(of.id):
        call.drop(old)
    return f"{of.name} has no portrait."


@command("picture rename", PICTURE, Name(), example='picture rename Woods "Zenda Woods"')
def rename_picture(call: Call, picture: Picture, name: str) -> str:
    """Rename a picture. Articles go on showing it."""
    _require_free(call, name, picture)
    was_secret = not is_public(picture)  # It may have been so by its name alone.
    call.put(replace(picture, name=name, secret=was_secret))
    return f"The picture {picture.name} is now called {name}."


@command("picture hide", PICTURE, example="picture hide Woods")
def hide_picture(call: Call, picture: Picture) -> str:
    """Make a picture GM only: no handout has it, and it can't be put on the player screen."""
    call.put(replace(picture, secret=True))
    return f"The picture {picture.name} is GM only."


@command("picture reveal", PICTURE, example="picture reveal Woods")
def reveal_picture(call: Call, picture: Picture) -> str:
    """Let the players see a picture again. Its secret pins stay secret."""
    revealed = replace(picture, secret=False)
    if not is_public(revealed):
        raise Refusal(f"The name “{picture.name}” is itself marked as secret. Rename the picture first.")
    call.put(revealed)
    return f"The picture {picture.name} may be shown to the players."


@command("picture remove", PICTURE, example="picture remove Woods")
def remove_picture(call: Call, picture: Picture) -> str:
    """Take a picture out of the campaign, with its pins. Its file stays in the folder, for undo and for backups."""
    tables = call.campaign.tables
    pins = pins_on(call.campaign, picture)
    uses = [
        each for each in (*tables["portraits"].values(), *tables["site_map"].values()) if each.picture == picture.id
    ]
    call.drop(picture, *pins, *uses)
    if pins:
        return f"Removed the picture {picture.name}, and {counted(len(pins), 'pin')}."
    return f"Removed the picture {picture.name}."


@command("picture find", Text("ARCHIVE"), example="picture find zenda.zip")
def find_pictures(call: Call, archive: str) -> str:
    """Take the pictures that are missing here from an archive, such as one from the laptop where they were added."""
    names = {picture.file: picture.name for picture in all_pictures(call.campaign)}
    call.effect = Job(_found, (archive, names, call.before.picture_folder), archive, writes_its_file=True)
    return f"Looking for the missing pictures in {archive}."


def _found(archive: str, names: dict[str, str], folder: Path) -> Answer:
    wanted = [file for file in names if read_picture(folder, file) is None]
    found = restore_pictures(Path(os.path.expanduser(archive)), wanted, folder)
    missing = [names[file] for file in wanted if file not in found]
    left = f"Still missing: {listed(missing, most=6)}." if missing else "None is missing now."
    return Answer(f"Found {counted(len(found), 'picture')}. {left}", {"found": len(found), "missing": missing})


def _data(call: Call, picture: Picture) -> dict[str, Any]:
    return {
        "id": picture.id,
        "name": picture.name,
        "file": picture.file,
        "width": picture.width,
        "height": picture.height,
        "secret": not is_public(picture),
        "missing": not has_picture(call.before.picture_folder, picture.file),
        "site_map": site_map_of(call.campaign) == picture,
    }


def _line(data: dict[str, Any]) -> str:
    notes = {"secret": "GM only", "site_map": "the site map", "missing": "MISSING"}
    details = [f"{data['width']} × {data['height']}", *(words for key, words in notes.items() if data[key])]
    return f"{data['name']} ({', '.join(details)})"


@command("show pictures", also="pictures", about=Subject.PICTURES)
def show_pictures(call: Call) -> str:
    """The campaign's pictures and maps."""
    pictures = [_data(call, picture) for picture in visible_pictures(call.before)]
    message = "\n".join(map(_line, pictures)) or "There are no pictures. Try: picture add FILE"
    call.brief = f"{counted(len(pictures), 'picture')}."
    return call.answer(message, {"pictures": pictures, "query": "picture:"})


@command("show picture", PICTURE, example="show picture Woods", about=Subject.PICTURES)
def show_picture(call: Call, picture: Picture) -> str:
    """One picture, with its pins."""
    data = _data(call, picture)
    numbers = {pin.id: number for number, pin in enumerate(pins_on(call.campaign, picture), 1)}
    pins = picture_view(call.before, picture).pins
    call.brief = _line(data)
    lines = [call.brief, *(_pin_line(numbers[pin.id], pin) for pin in pins)]
    data["pins"] = [_pin_data(numbers[pin.id], pin) for pin in pins]
    return call.answer("\n".join(lines), data | {"query": f"picture:{picture.id}"})


def _pin_line(number: int, pin: PinView) -> str:
    line = f"{number}. {pin.label}, at {pin.x:g},{pin.y:g}"
    return f"{line} ({pin.state})" if pin.state else line


def _pin_data(number: int, pin: PinView) -> dict[str, Any]:
    return {"number": number, "name": pin.label, "x": pin.x, "y": pin.y, "secret": pin.secret, "scene": bool(pin.scene)}
