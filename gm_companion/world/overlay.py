"""The GM's canon laid over the shipped world. An edit costs a look at each record, and the work of only a few."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from gm_companion.rules.house import HouseRules
from gm_companion.world.entry import CAST, CROSS_LINK, MISSING, Entry, Link
from gm_companion.world.gazetteer import Gazetteer, entry_index, targets_of
from gm_companion.world.house import under_rules
from gm_companion.world.lore import Lore, Meaning
from gm_companion.world.names import Names, book_names, entry_id, linkable, name_key, shorter_keys
from gm_companion.world.secrets import public_name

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
        return self.targets == list(
            map(names.find_link, self.written) if self.keys is None else map(names.by_key, self.keys)
        )


def written_links(lore: Lore) -> tuple[str, ...]:
    in_text = (link[1].strip() for link in CROSS_LINK.finditer(f"{lore.text or ''}\n{lore.annotation}"))
    return tuple(dict.fromkeys((*in_text, *(relation.to for relation in lore.links))))


class Overlay:
    def __init__(self, book: Gazetteer) -> None:
        self.book = book
        self._book_names = book_names(book.entries.values())
        self._index = entry_index()
        self._made: dict[str, _Made] = {}
        self._ruled = HouseRules(), under_rules(book.entries, HouseRules())

    def laying(
        self, canon: Iterable[Lore], meanings: Iterable[Meaning], rules: HouseRules
    ) -> Iterator[Gazetteer | None]:
        """None after each entry that took work, so that a window can do it a little at a time; then the whole."""
        if rules != self._ruled[0]:
            self._ruled = rules, under_rules(self.book.entries, rules)
        book, by_id = self._ruled[1], {}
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
            made, base = self._made.get(lore.id), entries.get(id_)
            if not (made and made.lore is lore and made.base == base and made.still_leads(names)):
                written = written_links(lore)
                targets = [*map(names.find_link, written)]
                entry = _entry(id_, lore, base, names, book)
                entry = replace(entry, targets=targets_of(entry))
                keys = None if any(map(_NOT_ONLY_A_NAME.search, written)) else tuple(map(name_key, written))
                made = self._made[lore.id] = _Made(lore, base, written, keys, targets, entry)
                yield None
            entries[id_] = made.entry
        yield Gazetteer(entries.values(), names, by_id, self._index)


def _renamed(book: Mapping[str, Entry], canon: Mapping[str, Lore]) -> dict[str, Entry]:
    """Where the book links to an entry by a name that the GM has changed, it uses the new one."""
    entries = dict(book)
    for id_ in book.keys() & canon.keys():
        if canon[id_].name:
            old, new = (
                f"[[{id_}|{book[id_].name}]]",
                f"[[{id_}|{linkable(public_name(canon[id_].name) or canon[id_].name)}]]",
            )
            entries |= {key: replace(e, text=e.text.replace(old, new)) for key, e in entries.items() if old in e.text}
    return entries


def _entry(id_: str, lore: Lore, base: Entry | None, names: Names, book: Mapping[str, Entry]) -> Entry:
    def target(written: str) -> str:
        return names.find_link(written) or MISSING + linkable(names.linked_name(written))

    def resolved(link: re.Match[str]) -> str:
        name = names.linked_name(link[1].strip())
        if public_name(link[1]) != link[1]:  # Its mark must stay in the text, whatever the link leads to.
            return f"[[{target(name)}|{link[0][2:-2].replace('|', ' ')}]]"
        if name.startswith(("#", "^")):  # A heading of this entry.
            return f"[[{id_}|{link[2] or name[1:] or name}]]"
        shipped = book.get(target(name))
        # After an update has renamed what it leads to, a link reads as the new name.
        stale = shipped and name_key(name) not in map(name_key, (shipped.name, *shipped.aliases))
        return f"[[{target(name)}|{link[2] or name}]]" if link[2] or not stale else f"[[{target(name)}]]"

    kind = lore.kind or (base.kind if base else lore.book_kind) or ("site" if lore.year is None else "event")
    entry = base or Entry(id_, "site", lore.book_name or lore.amends, "", own=True)
    links, hidden = dict.fromkeys(entry.links), []
    for relation in lore.links:
        link = Link(relation.type.replace("-", "_"), target(relation.to))
        if relation.struck:
            links.pop(link, None)
        elif link.target != id_:
            links[link] = None
            hidden += [link] * relation.secret
    dated = entry if lore.year is None else None
    return replace(
        entry,
        kind="site" if kind == "place" else kind,
        name=lore.name or entry.name,
        text=entry.text if lore.text is None else CROSS_LINK.sub(resolved, lore.text),
        annotation=CROSS_LINK.sub(resolved, lore.annotation),
        aliases=entry.aliases if lore.aliases is None else lore.aliases,
        year=dated.year if dated else lore.year,
        until=dated.until if dated else lore.last_year,
        position=None if lore.longitude is None or lore.latitude is None else (lore.longitude, lore.latitude),
        links=tuple(link for link in links if not link.target.startswith((MISSING, CAST))),
        outer_links=tuple(link for link in links if link.target.startswith((MISSING, CAST))),
        secret_links=tuple(hidden),
        secret=lore.secret or not public_name(lore.name or entry.name),
        amended=base is not None,
    )
