"""An entry being written. It is kept beside the journal until it is saved or discarded, so nothing loses it."""

from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from gm_companion.features.canon import commands
from gm_companion.features.canon.articles import Reader
from gm_companion.features.canon.choosing import handle
from gm_companion.features.canon.keys import EntryChanges, EntryFields
from gm_companion.features.canon.values import LinkChange, Linking, aliases_text, only_text
from gm_companion.language.request import Request, as_typed
from gm_companion.storage.disk import replace_file
from gm_companion.world.entry import CROSS_LINK, JOURNAL_PAGE, Entry, Link
from gm_companion.world.link_types import LINK_TYPES, stored_words
from gm_companion.world.names import linkable, name_key


class DraftLink(Struct, frozen=True):
    type: str
    to: str
    secret: bool = False
    back: str = ""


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
    date: str = ""


class Draft(Struct, frozen=True):
    was: Fields  # Only what differs from this is saved, so a change made meanwhile to something else stands.
    now: Fields
    shipped: bool = False

    @property
    def title(self) -> str:
        return self.now.name or "a new entry"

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

    def request(self, reader: Reader, id_: str) -> Request | None:
        """None if there is nothing to save. An entry that has gone meanwhile is made anew."""
        now = self.now
        entry = reader.world.entries.get(id_)
        if not entry:
            blank = Fields(now.name, now.kind, secret=now.kind == JOURNAL_PAGE)
            changes = EntryChanges(_changed_fields(blank, now), _changed_links(blank, now, set()))
            return commands.add.request(now.kind, only_text(now.name), changes)
        linked = {link.to for link in fields_of(reader, entry).links}
        changes = EntryChanges(_changed_fields(self.was, now), _changed_links(self.was, now, linked))
        if not (changes.fields or changes.links):
            return None
        return commands.set_keys.request(entry, changes)


def _changed_fields(was: Fields, now: Fields) -> EntryFields:
    fields: EntryFields = {}
    if now.name != was.name:
        fields["name"] = only_text(now.name)
    if now.kind != was.kind:
        fields["kind"] = now.kind
    if now.aliases != was.aliases:
        fields["aliases"] = as_typed(only_text(now.aliases))
    if now.year != was.year:
        fields["year"] = as_typed(only_text(now.year))
    if now.date != was.date and now.kind == JOURNAL_PAGE:
        fields["date"] = as_typed(only_text(now.date))
    if now.pin != was.pin:
        fields["pin"] = as_typed(only_text(now.pin))
    if now.text != was.text:
        fields["text"] = only_text(now.text)
    if now.annotation != was.annotation:
        fields["annotation"] = only_text(now.annotation)
    if now.secret != was.secret:
        fields["secret"] = now.secret
    return fields


def _changed_links(was: Fields, now: Fields, linked: set[str]) -> tuple[LinkChange, ...]:
    """`linked` is what the entry links to by now, since a link that has gone meanwhile can't be taken away."""
    changes = []
    kept = {(link.type, link.to) for link in now.links}
    for link in was.links:
        if (link.type, link.to) not in kept and link.to in linked:
            changes.append(LinkChange("not", link.type, link.to))
    for link in now.links:
        if link not in was.links:
            how: Linking = "secret" if link.secret else "open"
            changes.append(LinkChange(how, only_text(link.type), only_text(link.to), only_text(link.back)))
    return tuple(changes)


def fields_of(reader: Reader, entry: Entry) -> Fields:
    world = reader.world
    lore = world.canon.get(entry.id)

    def written(target: str) -> str:
        if target in world.entries:
            return handle(world, world.entries[target])
        return reader.reference(target).name

    def by_name(id_: str, words: str) -> str:
        """One of the book's links, which are by id, as the GM would write it."""
        if world.names.by_key(name_key(words)) == id_:
            return f"[[{words}]]"
        return f"[[{linkable(written(id_))}|{words}]]"

    def as_draft(link: Link) -> DraftLink:
        secret = link in entry.secret_links
        if link.type in LINK_TYPES:
            return DraftLink(stored_words(link.type), written(link.target), secret)
        type_ = entry.type_of(link)
        return DraftLink(type_.label, written(link.target), secret, type_.inverse)

    own_text = lore.text if lore else None
    text = own_text or CROSS_LINK.sub(lambda link: by_name(link[1], link[2]), entry.text)
    return Fields(
        name=entry.name,
        kind=entry.kind,
        aliases=aliases_text(entry.aliases),
        year=entry.when.replace("–", ".."),
        pin=",".join(f"{degrees:g}" for degrees in entry.position or ()),
        secret=entry.secret,
        text=text,
        annotation=lore.annotation if lore else "",
        links=tuple(map(as_draft, (*entry.links, *entry.outer_links))),
        date=entry.date.isoformat() if entry.date else "",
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
