"""The arguments that name a picture, a pin, a place on a picture, or whom a picture is of."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.pictures import all_pictures, is_public, pins_on
from gm_companion.campaign.tables.pictures import MapPin, Picture
from gm_companion.features.canon.articles import Reader
from gm_companion.features.canon.choosing import handle, take_entry
from gm_companion.features.canon.secrecy import gives_away
from gm_companion.features.pictures.views import picture_view, pin_name
from gm_companion.language.grammar import Argument, Reading
from gm_companion.language.kinds.arguments import shaped
from gm_companion.language.kinds.names import EVERY_GAME, OneOf, Who, matching
from gm_companion.language.words import as_word, quote
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import listed, plain
from gm_companion.world.article import Reference
from gm_companion.world.entry import BOOK, OWN
from gm_companion.world.names import cast_id

NO_PICTURE = "none"
_LONGEST_NAME = 12  # In words, for a name without quotes.
_NUMBER = r"[0-9]{1,3}(?:\.[0-9]{1,6})?"


def visible_pictures(present: Present) -> list[Picture]:
    """All of them; but only those that tell nothing, while secrets are hidden."""
    pictures = all_pictures(present.campaign)
    if present.secrets_hidden:
        return [each for each in pictures if is_public(each) and not gives_away(present.campaign, each.name)]
    return pictures


class PictureName(OneOf[Picture]):
    def __init__(self) -> None:
        super().__init__("PICTURE", lambda reading: visible_pictures(reading.call.before), "There is no picture")

    def read(self, reading: Reading) -> Picture:
        """The longest run of words that is a whole name needs no quotes. Otherwise one word starts the name."""
        words = reading.words
        by_name = {plain(picture.name): picture for picture in self.among(reading)}
        for count in range(min(_LONGEST_NAME, len(words.left) - reading.needed), 0, -1):
            if picture := by_name.get(plain(words.run(count) or "")):
                words.take(count)
                return picture
        if not reading.needed:
            return super().read(reading)
        rest = words.left[1:]
        del words.left[1:]
        try:
            return super().read(reading)
        finally:
            words.left += rest

    def _none_called(self, reading: Reading, name: str) -> str:
        return f"{self.none} “{name}”."


class PictureOrNone(Argument):
    """A picture, or NO_PICTURE."""

    name = "PICTURE|none"
    _picture = PictureName()

    def read(self, reading: Reading) -> Picture | str:
        if [word.keyword for word in reading.words.left] == [NO_PICTURE]:
            reading.words.take()
            return NO_PICTURE
        return self._picture.read(reading)

    def accept(self, reading: Reading, value: Picture | str) -> Picture | str:
        if isinstance(value, Picture):
            return self._picture.accept(reading, value)
        if value != NO_PICTURE:
            raise Refusal("Give a picture, or none.")
        return value

    def spell(self, reading: Reading, value: Picture | str) -> str:
        return quote(value.name) if isinstance(value, Picture) else value

    def suggest(self, reading: Reading) -> Iterable[str]:
        return [NO_PICTURE, *self._picture.suggest(reading)]


class Target(Argument):
    """A character or an entry. A name that both have is the character's."""

    name = "WHO|ENTRY"
    _who = Who(games=EVERY_GAME)

    def read(self, reading: Reading) -> Reference:
        reader = Reader(reading.call.campaign)
        if self._is_a_character(reading, reader):
            return reader.reference(cast_id(self._who.read(reading).id))
        return reader.reference(take_entry(reading).id)

    def _is_a_character(self, reading: Reading, reader: Reader) -> bool:
        """The longest whole name decides. Failing that, it is whoever has this number, or a name that starts so."""
        words = reading.words
        for count in range(min(_LONGEST_NAME, len(words.left) - reading.needed), 0, -1):
            name = words.run(count) or ""
            if name and reader.bearer_of(name):
                return True
            if name and reader.world.named(name):
                return False
        first = words.left[0].text
        return first.isdecimal() or bool(matching(first, reader.campaign.everyone))

    def accept(self, reading: Reading, value: Reference) -> Reference:
        if not isinstance(value, Reference):
            raise Refusal("Give a character or an entry.")
        found = Reader(reading.call.campaign).reference(value.id)
        if found.missing:
            raise Refusal(f"{value.name} is no longer in the campaign.")
        return found

    def spell(self, reading: Reading, value: Reference) -> str:
        reader = Reader(reading.call.campaign)
        if who := reader.character(value.id):
            return str(who.number)
        entry = reader.world.entries[value.id]
        if not reader.bearer_of(entry.name):
            return quote(handle(reader.world, entry))
        return entry.id if entry.id.startswith(OWN) else BOOK + entry.id

    def suggest(self, reading: Reading) -> Iterable[str]:
        return self._who.suggest(reading)


class Spot(NamedTuple):
    """A place on a picture: per cent across from the left, and down from the top."""

    x: float
    y: float

    def __str__(self) -> str:
        return f"{self.x:g},{self.y:g}"


class OnThePicture(Argument):
    name = "ACROSS,DOWN"

    def read(self, reading: Reading) -> Spot:
        text = reading.words.take()[0].text
        found = re.fullmatch(rf"({_NUMBER}),({_NUMBER})", text)
        if not found:
            raise Refusal(f"A place is per cent across and down the picture, as in 25,60: not “{text}”.")
        return self.accept(reading, Spot(float(found[1]), float(found[2])))

    def accept(self, reading: Reading, value: Spot) -> Spot:
        spot = shaped(value, Spot, self.name)
        if not all(0 <= each <= 100 for each in spot):
            raise Refusal(f"{spot} is off the picture. Each figure runs from 0 to 100.")
        return Spot(round(spot.x, 2), round(spot.y, 2))

    def spell(self, reading: Reading, value: Spot) -> str:
        return str(value)


class _Named(NamedTuple):
    name: str
    pin: MapPin


class PinName(Argument):
    """A pin of the picture before it: by its number in `show picture`, or by its name."""

    name = "PIN"

    def _pins(self, reading: Reading) -> list[MapPin]:
        return pins_on(reading.call.campaign, reading.found[0])

    def _in_sight(self, reading: Reading) -> list[_Named]:
        pins = reading.call.campaign.tables["pins"]
        return [_Named(view.label, pins[view.id]) for view in picture_view(reading.call.before, reading.found[0]).pins]

    def read(self, reading: Reading) -> MapPin:
        words = reading.words.take(max(1, len(reading.words.left) - reading.needed))
        text = " ".join(word.text for word in words)
        numbered = {str(number): pin for number, pin in enumerate(self._pins(reading), 1)}
        in_sight = self._in_sight(reading)
        pin = numbered.get(text)
        if pin and (not reading.call.before.secrets_hidden or pin in (each.pin for each in in_sight)):
            return pin
        found = matching(text, in_sight)
        if not found:
            raise Refusal(f"{reading.found[0].name} has no pin “{text}”.")
        if len(found) > 1:
            numbers = listed([self.spell(reading, each.pin) for each in found], "or")
            raise Refusal(f"“{text}” could be pin {numbers}. Give its number.")
        return found[0].pin

    def accept(self, reading: Reading, value: MapPin) -> MapPin:
        for pin in self._pins(reading):
            if pin.id == value.id:
                return pin
        raise Refusal(f"{pin_name(reading.call.before, value)} is no longer pinned on {reading.found[0].name}.")

    def spell(self, reading: Reading, value: MapPin) -> str:
        return str(self._pins(reading).index(value) + 1)

    def suggest(self, reading: Reading) -> Iterable[str]:
        return [as_word(each.name) for each in self._in_sight(reading)] if reading.found else []
