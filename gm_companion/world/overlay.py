"""The GM's canon laid over the shipped world. An edit costs a look at each record, and the work of only a few."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from gm_companion.rules.house import HouseRules
from gm_companion.world.entry import BOOK, CAST, CROSS_LINK, MISSING, OWN, Entry, Link
from gm_companion.world.gazetteer import Gazetteer, entry_index, targets_of
from gm_companion.world.house import under_rules
from gm_companion.world.link_types import LINK_TYPES, link_key, link_type
from gm_companion.world.lore import Lore, Meaning
from gm_companion.world.names import Names, book_names, entry_id, linkable, name_key, shorter_keys
from gm_companion.world.secrets import are_marked_secret, public_name

_NOT_ONLY_A_NAME = re.compile("[:#^]")


class _Made(NamedTuple):
    """An entry, with all that it was made from."""

    lore: Lore
    base: Entry | None
    written: tuple[str, ...]  # The names that it links to.
    keys: tuple[str, ...] | None  # The quick way to look them up, unless one may be an id or have an anchor.
    targets: list[str | None]
    entry: Entry

    def still_leads(self, names: Names) -> bool:
        """Each of its links means what it did."""
        if self.keys is None:
            return self.targets == list(map(names.find_link, self.written))
        return self.targets == list(map(names.by_key, self.keys))


def written_links(lore: Lore) -> tuple[str, ...]:
    in_text = (link[1].strip() for link in CROSS_LINK.finditer(f"{lore.text or ''}\n{lore.annotation}"))
    return tuple(dict.fromkeys((*in_text, *(relation.to for relation in lore.links))))


class Overlay:
    """Makes a campaign's gazetteer, and remembers each entry until something that it was made from changes."""

    def __init__(self, book: Gazetteer) -> None:
        self.book = book
        self._book_names = book_names(book.entries.values())
        self._index = entry_index()
        self._made: dict[str, _Made] = {}
        self._rules = HouseRules()
        self._ruled_book = under_rules(book.entries, self._rules)

    def laying(
        self, canon: Iterable[Lore], meanings: Iterable[Meaning], rules: HouseRules
    ) -> Iterator[Gazetteer | None]:
        """None after each entry that took work, so that a window can do it a little at a time; then the whole."""
        if rules != self._rules:
            self._rules = rules
            self._ruled_book = under_rules(self.book.entries, rules)
        book = self._ruled_book
        by_id = {}
        for lore in canon:
            known = self._made.get(lore.id)
            if known and known.lore is lore:
                by_id[known.entry.id] = lore
            else:
                by_id[entry_id(lore)] = lore
                name_key(lore.id)  # These are slow the first time, and then remembered.
                shorter_keys(lore.name)
                yield None
        names = Names(self._book_names, book, by_id, meanings)
        entries = _renamed(book, by_id)
        yield None
        for id_, lore in by_id.items():
            made = self._made.get(lore.id)
            base = entries.get(id_)
            if not (made and made.lore is lore and made.base == base and made.still_leads(names)):
                made = _make(lore, base, _Linker(id_, names, book))
                self._made[lore.id] = made
                yield None
            entries[id_] = made.entry
        yield Gazetteer(entries.values(), names, by_id, self._index)


def _renamed(book: Mapping[str, Entry], canon: Mapping[str, Lore]) -> dict[str, Entry]:
    """Where the book links to an entry by a name that the GM has changed, it uses the new one."""
    entries = dict(book)
    for id_ in book.keys() & canon.keys():
        name = canon[id_].name
        if not name:
            continue
        old = f"[[{id_}|{book[id_].name}]]"
        new = f"[[{id_}|{linkable(public_name(name) or name)}]]"
        for entry in list(entries.values()):
            if old in entry.text:
                entries[entry.id] = replace(entry, text=entry.text.replace(old, new))
    return entries


class _Linker(NamedTuple):
    """Turns the names that one entry's record links to into ids."""

    id: str
    names: Names
    book: Mapping[str, Entry]

    def target(self, written: str) -> str:
        return self.names.find_link(written) or MISSING + linkable(self.names.linked_name(written))

    def linked(self, text: str) -> str:
        return CROSS_LINK.sub(self._resolved, text)

    def _resolved(self, link: re.Match[str]) -> str:
        written, words = link.groups()
        name = self.names.linked_name(written.strip())
        target = self.target(name)
        if public_name(written) != written:  # Its mark must stay in the text, whatever the link leads to.
            inside = link[0][2:-2].replace("|", " ")
            return f"[[{target}|{inside}]]"
        if name.startswith(("#", "^")):  # A heading of this entry.
            return f"[[{self.id}|{words or name[1:] or name}]]"
        is_an_id = name.startswith((OWN, BOOK, CAST)) and not target.startswith(MISSING)
        if not words and (is_an_id or self._is_former_name(name, target)):
            return f"[[{target}]]"  # It reads as the name that its target has now.
        return f"[[{target}|{words or name}]]"

    def _is_former_name(self, name: str, target: str) -> bool:
        """It leads to a shipped entry that an update has renamed."""
        shipped = self.book.get(target)
        if not shipped:
            return False
        return name_key(name) not in map(name_key, (shipped.name, *shipped.aliases))


def _make(lore: Lore, base: Entry | None, linker: _Linker) -> _Made:
    written = written_links(lore)
    targets = [linker.names.find_link(name) for name in written]
    keys = None
    if not any(map(_NOT_ONLY_A_NAME.search, written)):
        keys = tuple(map(name_key, written))
    entry = _with_links(_entry(lore, base, linker), lore, linker)
    return _Made(lore, base, written, keys, targets, replace(entry, targets=targets_of(entry)))


def _entry(lore: Lore, base: Entry | None, linker: _Linker) -> Entry:
    """The shipped entry, or a blank one, with whatever the record gives. Its typed links are still to come."""
    entry = base or Entry(linker.id, "site", lore.book_name or lore.amends, "", own=True)
    if lore.text is not None:
        entry = replace(entry, text=linker.linked(lore.text))
    if lore.aliases is not None:
        entry = replace(entry, aliases=lore.aliases)
    if lore.year is not None:
        entry = replace(entry, year=lore.year, until=lore.last_year)
    if lore.longitude is not None and lore.latitude is not None:
        entry = replace(entry, position=(lore.longitude, lore.latitude))
    name = lore.name or entry.name
    return replace(
        entry,
        kind=_kind(lore, base),
        name=name,
        annotation=linker.linked(lore.annotation),
        secret=lore.is_secret or not public_name(name),
        date=lore.date,
        character=lore.character,
        amended=base is not None,
    )


def _kind(lore: Lore, base: Entry | None) -> str:
    inherited = base.kind if base else lore.book_kind
    kind = lore.kind or inherited
    if not kind and lore.year is not None:
        return "event"
    if not kind or kind == "place":
        return "site"
    return kind


def _with_links(entry: Entry, lore: Lore, linker: _Linker) -> Entry:
    links = dict.fromkeys(entry.links)
    secret = []
    own_types = {}
    for relation in lore.links:
        link = Link(link_key(relation.type), linker.target(relation.to))
        if relation.struck:
            links.pop(link, None)
        elif link.target != entry.id:
            links[link] = None
            type_ = link_type(relation.type, relation.back)
            if link.type not in LINK_TYPES:
                own_types[link] = type_
            if relation.secret or are_marked_secret(type_):
                secret.append(link)
    outer = tuple(link for link in links if link.target.startswith((MISSING, CAST)))
    inner = tuple(link for link in links if link not in outer)
    return replace(
        entry, links=inner, outer_links=outer, secret_links=tuple(secret), own_types=tuple(own_types.items())
    )
