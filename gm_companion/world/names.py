"""What a written name leads to."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from gm_companion.rules.text import plain, squash, unmarked
from gm_companion.world.entry import BOOK, CAST, OWN, Entry
from gm_companion.world.lore import Lore, Meaning
from gm_companion.world.secrets import public_name

_LINK_MARKS = re.compile(r"[\[\]|]")
_COMMENT_MARKS = re.compile("%%|<!--|-->")
_ANCHOR = re.compile(r"(?<!\s)[#^]")  # What follows it is a heading or a block of the entry: `Zenda#Market`.


def without_article(name: str) -> str:
    return plain(name).removeprefix("the ")


@lru_cache(maxsize=65_536)
def name_key(name: str) -> str:
    """Names with the same key are the same name."""
    return squash(without_article(name)) or plain(name)


def linkable(name: str) -> str:
    """Without the marks that would end a link, or open or close a comment. They are no part of a name's key."""
    return " ".join(_LINK_MARKS.sub(" ", _COMMENT_MARKS.sub(" ", name)).split())


def without_anchor(written: str) -> str:
    return _ANCHOR.split(written, maxsplit=1)[0] or written


@lru_cache(maxsize=65_536)
def shorter_keys(name: str) -> frozenset[str]:
    """The other ways in which a name may be typed: without its optional marks, or without its secret part."""
    forms = filter(None, (unmarked(name), public_name(name)))
    return frozenset(map(name_key, forms)) - {name_key(name)}


def by_shorter_key(named: Iterable[tuple[str, str]]) -> dict[str, str]:
    """From names and their ids. A key that two would share leads to neither."""
    bearers: dict[str, set[str]] = {}
    for name, id_ in named:
        for key in shorter_keys(name):
            bearers.setdefault(key, set()).add(id_)
    return {key: ids.pop() for key, ids in bearers.items() if len(ids) == 1}


def entry_id(lore: Lore) -> str:
    """The id of the entry that a record makes. No shipped id has a colon, so no update can take one of the GM's."""
    return _LINK_MARKS.sub("_", lore.amends or OWN + lore.id)


def cast_id(person_id: str) -> str:
    return CAST + _LINK_MARKS.sub("_", person_id)


def book_names(entries: Iterable[Entry]) -> dict[str, str]:
    """Ids by name key. An id is made from a first name and never changes, so it still leads there after a rename."""
    entries = list(entries)
    names = {name_key(entry.id): entry.id for entry in entries}
    names |= {name_key(alias): entry.id for entry in entries for alias in entry.aliases}
    return names | {name_key(entry.name): entry.id for entry in entries}


def _names_of(lore: Lore) -> tuple[str, ...]:
    return (lore.name, *(lore.aliases or ()))


class Names:
    """Which entry each name means. The GM's names come before the book's, so that an update can't capture a link."""

    def __init__(
        self, book: Mapping[str, str], known: Iterable[str], canon: Mapping[str, Lore], meanings: Iterable[Meaning]
    ) -> None:
        self._known = {*known, *canon}
        meanings = list(meanings)
        named = [(name, id_) for id_, lore in canon.items() for name in _names_of(lore)]
        spellings = [name for name, _ in named] + [each.name for each in meanings]
        self._with_anchor_mark = {name_key(name) for name in spellings if "#" in name or "^" in name}
        # From the weakest claim to the strongest.
        ids = by_shorter_key(named)
        ids |= {name_key(lore.book_name or lore.id): id_ for id_, lore in canon.items()}
        ids |= book
        ids |= {
            name_key(each.name): each.means
            for each in meanings
            if each.means in self._known or each.means.startswith(CAST)
        }
        ids |= {name_key(alias): id_ for id_, lore in canon.items() for alias in lore.aliases or ()}
        for id_, lore in reversed(list(canon.items())):  # Of two namesakes, the earlier wins.
            if lore.name:
                ids[name_key(lore.name)] = id_
        self.by_key = ids.get

    def find(self, name: str) -> str | None:
        """`own:ID`, `book:ID` and `cast:ID` tell namesakes apart. A character's name is known only once linked to."""
        if name.startswith(CAST):
            return name
        id_ = name.removeprefix(BOOK)
        if name.startswith((OWN, BOOK)) and id_ in self._known:
            return id_
        return self.by_key(name_key(name))

    def linked_name(self, written: str) -> str:
        """The name in a link: Zenda in `Zenda#Market`, but all of `Agent#7` if something is called that."""
        name = without_anchor(written)
        if name != written and name_key(written) in self._with_anchor_mark:
            return written
        return name

    def find_link(self, written: str) -> str | None:
        return self.find(self.linked_name(written))
