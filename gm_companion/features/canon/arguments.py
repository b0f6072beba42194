"""The arguments of the world's commands, but for their keys."""

from collections.abc import Iterable
from itertools import islice

from gm_companion.features.canon.choosing import entry_now, handle, take_entries, take_entry
from gm_companion.features.canon.public_world import visible_gazetteer
from gm_companion.features.canon.values import Pin, as_line, as_paragraphs, entry_name, paragraphs, read_pin
from gm_companion.language.grammar import Argument, Missing, Reading
from gm_companion.language.kinds.arguments import Flag, Text
from gm_companion.language.kinds.free_text import in_quotes, require_unbroken, swallowed
from gm_companion.language.words import as_word, quote
from gm_companion.rules.text import plain
from gm_companion.world.entry import KINDS, Entry

_MOST_SUGGESTED = 400
_MOST_SPELLED = 200  # With more entries than this, whole kinds are spelled as such, so that the line isn't too long.


def _names_begun(reading: Reading) -> list[str]:
    names = (entry.name for entry in visible_gazetteer(reading.call.before).entries.values())
    begun = (name for name in names if f" {reading.typing}" in f" {plain(name)}")
    return [as_word(name) for name in islice(begun, _MOST_SUGGESTED)]


def _visible_handle(reading: Reading, entry: Entry) -> str:
    world = visible_gazetteer(reading.call.before)
    return handle(world, world.entries[entry.id])


class EntryName(Argument):
    name = "ENTRY"

    def read(self, reading: Reading) -> Entry:
        return take_entry(reading)

    def accept(self, reading: Reading, value: Entry) -> Entry:
        return entry_now(reading.call, value)

    def spell(self, reading: Reading, value: Entry) -> str:
        return as_word(_visible_handle(reading, value))

    def suggest(self, reading: Reading) -> Iterable[str]:
        return _names_begun(reading)


class EntryNames(Argument):
    name = "ENTRY..."

    def read(self, reading: Reading) -> list[Entry]:
        reading.wanted.append(self)
        return take_entries(reading)

    def accept(self, reading: Reading, value: list[Entry]) -> list[Entry]:
        if not value:
            raise Missing(self)
        each_once = {entry.id: entry_now(reading.call, entry) for entry in value}
        return list(each_once.values())

    def spell(self, reading: Reading, value: list[Entry]) -> str:
        left = {entry.id for entry in value}
        words = []
        if len(left) > _MOST_SPELLED:
            world = visible_gazetteer(reading.call.before)
            for kind in KINDS:
                public = {entry.id for entry in world.of_kind(kind) if not entry.secret}
                if public and public <= left:
                    left -= public
                    words.append(f"all:{kind}")
        words += [quote(_visible_handle(reading, entry)) for entry in value if entry.id in left]
        return " ".join(words)

    def suggest(self, reading: Reading) -> Iterable[str]:
        return _names_begun(reading)


class _Phrase(Argument):
    """All the words that are left, as one text."""

    def read(self, reading: Reading) -> str:
        words = reading.words.take(len(reading.words.left))
        require_unbroken(reading, words)
        return " ".join(word.text for word in words)


class NewName(_Phrase):
    name = "NAME"

    def read(self, reading: Reading) -> str:
        words = list(reading.words.left)
        text = super().read(reading)
        if len(words) > 1 and words[-1].raw in ("secret", "hidden"):
            secret = reading.words.offer("Make it GM only", words[-1:], "secret=yes")
            raise swallowed(reading, words, words[-1].raw, "meant to hide it", secret, in_quotes(reading, words))
        return text

    def resolve(self, reading: Reading, value: str) -> str:
        return entry_name(value)

    def accept(self, reading: Reading, value: str) -> str:
        return entry_name(value)

    def spell(self, reading: Reading, value: str) -> str:
        return quote(value)


class LinkTarget(_Phrase):
    """The name of an entry, of a character, or of something that has no entry yet."""

    name = "TARGET"

    def accept(self, reading: Reading, value: str) -> str:
        return value

    def spell(self, reading: Reading, value: str) -> str:
        return quote(value)

    def suggest(self, reading: Reading) -> Iterable[str]:
        return _names_begun(reading)


class Position(_Phrase):
    name = "LONGITUDE,LATITUDE|none"

    def resolve(self, reading: Reading, value: str) -> Pin:
        return read_pin(value)

    def accept(self, reading: Reading, value: Pin) -> Pin:
        return read_pin(str(value))

    def spell(self, reading: Reading, value: Pin) -> str:
        return str(value)


class Paragraphs(Text):
    """Text that may have line breaks."""

    def resolve(self, reading: Reading, value: str) -> str:
        return as_paragraphs(value)

    def accept(self, reading: Reading, value: str) -> str:
        return paragraphs(value)

    def spell(self, reading: Reading, value: str) -> str:
        return as_line(value)


class OneWord(Argument):
    def __init__(self, name: str) -> None:
        self.name = name

    def read(self, reading: Reading) -> str:
        return reading.words.take()[0].text

    def accept(self, reading: Reading, value: str) -> str:
        return value

    def spell(self, reading: Reading, value: str) -> str:
        return quote(value)


class LastFlag(Flag):
    """Only as the last word, so that the Secret Society needs no quotes."""

    def read(self, reading: Reading) -> int:
        left = reading.words.left
        if left and left[-1].keyword == self.name:
            left.pop()
            return 1
        return 0
