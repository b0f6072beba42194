"""The types of link between entries: the gazetteer's own, and any that the GM puts in their own words."""

from typing import NamedTuple

from gm_companion.rules.text import plain, squash


class LinkType(NamedTuple):
    """What a link is called from the end where it is written, and from the other."""

    label: str
    inverse: str  # Empty where the GM hasn't said.

    @property
    def is_mutual(self) -> bool:
        return plain(self.label) == plain(self.inverse)


LINK_TYPES = {
    "part_of": LinkType("Part of", "Includes"),
    "kind_of": LinkType("Branch of", "Branches"),
    "capital": LinkType("Capital", "Capital of"),
    "borders": LinkType("Borders", "Borders"),
    "coast": LinkType("Coast on", "On its shores"),
    "ruled_by": LinkType("Ruled by", "Ruler of"),
    "founded_by": LinkType("Founded by", "Founder of"),
    "peopled_by": LinkType("Peopled by", "Found in"),
    "race": LinkType("Race", "Of this race"),
    "follows": LinkType("Faith", "Followed by"),
    "member_of": LinkType("Member of", "Members"),
    "held": LinkType("Title", "Held by"),
    "kin": LinkType("Kin", "Kin"),
    "based_in": LinkType("Based in", "Seat of"),
    "raids": LinkType("Raids", "Raided by"),
    "ally": LinkType("Allies", "Allies"),
    "enemy": LinkType("Enemies", "Enemies"),
    "happened_in": LinkType("Happened in", "Scene of"),
    "involves": LinkType("Involves", "Took part in"),
    "see_also": LinkType("See also", "See also"),
}
LINK_WORDS = tuple(key.replace("_", "-") for key in LINK_TYPES)  # As they are typed and stored.
_KEYS = {squash(key): key for key in LINK_TYPES}


def link_key(words: str) -> str:
    """Two spellings with the same key are one type. A built-in type's is its key in `LINK_TYPES`."""
    return _KEYS.get(squash(words)) or plain(words)


def is_built_in(words: str) -> bool:
    return link_key(words) in LINK_TYPES


def stored_words(words: str) -> str:
    if is_built_in(words):
        return link_key(words).replace("_", "-")
    return words


def link_type(words: str, back: str = "") -> LinkType:
    """`back` is the GM's words for it from the other end."""
    return LINK_TYPES.get(link_key(words)) or LinkType(_as_label(words), _as_label(back))


def _as_label(words: str) -> str:
    return words[:1].upper() + words[1:]
