"""An entry being written. It is kept beside the journal until it is saved or discarded, so nothing loses it."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from gm_companion.features.canon.arguments import as_line
from gm_companion.features.canon.articles import Reader
from gm_companion.features.canon.choosing import handle
from gm_companion.language.words import as_word
from gm_companion.storage.disk import replace_file
from gm_companion.world.entry import CROSS_LINK, Entry
from gm_companion.world.names import linkable, name_key

_PLAIN_KEYS = ("name", "kind", "aliases", "year", "pin", "text", "annotation")


class DraftLink(Struct, frozen=True):
    type: str
    to: str
    secret: bool = False


class Fields(Struct, frozen=True):
    """As the editor shows them."""

    name: str = ""
    kind: str = "site"
    aliases: str = ""
    year: str = ""
    pin: str = ""
    secret: bool = False
    text: str = ""
    annotation: str = ""
    links: tuple[DraftLink, ...] = ()


class Draft(Struct, frozen=True):
    was: Fields  # Only what differs from this is saved, so a change made meanwhile to something else stands.
    now: Fields
    shipped: bool = False

    @property
    def changed(self) -> bool:
        return self.was != self.now

    @property
    def new_pin(self) -> tuple[float, float] | None:
        """None if it hasn't been moved, or is only half typed."""
        with suppress(ValueError):
            longitude, latitude = map(float, self.now.pin.split(","))
            if self.now.pin != self.was.pin and abs(longitude) <= 180 and abs(latitude) <= 90:
                return longitude, latitude
        return None

    def command(self, reader: Reader, id_: str) -> str:
        """Empty if there is nothing to save. An entry that has gone meanwhile is made anew."""
        if entry := reader.world.entries.get(id_):
            keys = " ".join(self._keys(self.was, {link.to for link in fields_of(reader, entry).links}))
            return keys and f"world set {as_word(handle(reader.world, entry))} {keys}"
        keys = " ".join(self._keys(Fields(self.now.name, self.now.kind), set()))
        return f"world add {self.now.kind} {as_line(self.now.name)} {keys}".strip()

    def _keys(self, was: Fields, linked: set[str]) -> Iterator[str]:
        now = self.now
        yield from (
            f"{key}={as_line(getattr(now, key))}" for key in _PLAIN_KEYS if getattr(now, key) != getattr(was, key)
        )
        if now.secret != was.secret:
            yield f"secret={'yes' if now.secret else 'no'}"
        kept = {(link.type, link.to) for link in now.links}
        gone = (link for link in was.links if (link.type, link.to) not in kept and link.to in linked)
        yield from (f"not-{link.type}={as_line(link.to)}" for link in gone)
        new = (link for link in now.links if link not in was.links)
        yield from (f"{'secret-' * link.secret}{link.type}={as_line(link.to)}" for link in new)


def fields_of(reader: Reader, entry: Entry) -> Fields:
    world, lore = reader.world, reader.world.canon.get(entry.id)

    def written(target: str) -> str:
        return handle(world, world.entries[target]) if target in world.entries else reader.reference(target).name

    def as_typed(id_: str, words: str) -> str:
        bare = world.names.by_key(name_key(words)) == id_
        return f"[[{words}]]" if bare else f"[[{linkable(written(id_))}|{words}]]"

    text = lore.text if lore and lore.text else CROSS_LINK.sub(lambda link: as_typed(link[1], link[2]), entry.text)
    links = (*entry.links, *entry.outer_links)
    aliases = "; ".join(entry.aliases) + ";" if any("," in each for each in entry.aliases) else ", ".join(entry.aliases)
    return Fields(
        entry.name,
        entry.kind,
        aliases,
        entry.when.replace("–", ".."),
        ",".join(f"{degrees:g}" for degrees in entry.position or ()),
        entry.secret,
        text,
        lore.annotation if lore else "",
        tuple(
            DraftLink(each.type.replace("_", "-"), written(each.target), each in entry.secret_links) for each in links
        ),
    )


def read_drafts(path: Path) -> dict[str, Draft]:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode(path.read_bytes(), type=dict[str, Draft])
    return {}


def write_drafts(path: Path, drafts: dict[str, Draft]) -> None:
    if unsaved := {id_: draft for id_, draft in drafts.items() if draft.changed}:
        replace_file(path, msgspec.json.encode(unsaved))
    else:
        path.unlink(missing_ok=True)
