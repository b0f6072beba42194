"""Entries as the GM reads them, joined up with the cast."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from gm_companion.campaign.queries.world import gazetteer_of
from gm_companion.campaign.records import Anyone
from gm_companion.campaign.state import Campaign
from gm_companion.features.canon import belonging
from gm_companion.features.canon.belonging import Bond, bonds_by_name, bonds_of, cast_by_id, cast_by_name
from gm_companion.features.canon.secrecy import in_sight
from gm_companion.rules.text import plain
from gm_companion.world.article import Article, Group, Reference
from gm_companion.world.entry import CAST, CROSS_LINK, LINK_TYPES, MISSING, Entry, Table
from gm_companion.world.gazetteer import IN_HISTORY, LABELS, MENTIONED_IN, target_key
from gm_companion.world.loading import TIMELINE
from gm_companion.world.names import cast_id, linkable, name_key, shorter_keys, without_article
from gm_companion.world.secrets import public_name, public_text

PRESENT = "The present year of this campaign."
_IN_THE_CAST, _IN_NOTES = "In the cast", "In notes on"
_BOND_LABELS = {
    belonging.HOMELAND: "Homeland of",
    belonging.FACTION: "Faction of",
    belonging.TIE: "Tie of",
    belonging.ANTIPATHY: "Antipathy of",
    belonging.NOTES: _IN_NOTES,
}
TIE_LABELS = (_BOND_LABELS[belonging.TIE], _BOND_LABELS[belonging.ANTIPATHY])
MEMBER_LABEL = _BOND_LABELS[belonging.FACTION]
_ORDER = (_IN_THE_CAST, *LABELS[:-2], *_BOND_LABELS.values(), IN_HISTORY, MENTIONED_IN)
_LONGEST_TIMELINE = 300


class Reader:
    """One state of a campaign, and what its names and links lead to."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.world = campaign, gazetteer_of(campaign)

    def reference(self, target: str, words: str = "") -> Reference:
        """`target` is as the gazetteer has it, which knows nothing of the cast."""
        if entry := self.world.entries.get(target):
            return Reference(entry.id, entry.name, entry.when, not entry.secret)
        if who := self.character(target):
            return Reference(cast_id(who.id), who.name, "", in_sight(self.campaign, who.id))
        name = target[1:] if target.startswith(MISSING) else words or target.removeprefix(CAST)
        return Reference(MISSING + linkable(name), name)

    def character(self, target: str) -> Anyone | None:
        if target.startswith(MISSING):
            return cast_by_name(self.campaign).get(name_key(target[1:]))
        return cast_by_id(self.campaign).get(target) if target.startswith(CAST) else None

    def linked_name(self, written: str) -> str:
        """The name in a link, without any `#heading`."""
        who = cast_by_name(self.campaign).get(name_key(written))
        if who and plain(who.name) == plain(written):
            return written
        return self.world.names.linked_name(written)

    def named(self, written: str) -> Reference:
        name = self.linked_name(written)
        target = self.world.names.find(name) or MISSING + name
        if target.startswith(CAST) and (who := cast_by_name(self.campaign).get(name_key(name))):
            target = cast_id(who.id) if name_key(who.name) == name_key(name) else target  # It has a new bearer.
        return self.reference(target, name)

    def bond_target(self, bond: Bond) -> Reference:
        """A Tie to Money is not to the rules for it, and nobody's homeland is a character."""
        found = self.named(bond.name)
        entry = self.world.entries.get(found.id)
        ruled_out = entry and entry.kind == "rule" and not entry.own and bond.kind != belonging.NOTES
        if ruled_out or (found.character and bond.kind == belonging.HOMELAND):
            return Reference(MISSING + linkable(bond.name), bond.name)
        return found

    def linked(self, text: str) -> str:
        def settled(link: re.Match[str]) -> str:
            found = self.reference(link[1], link[2] or "")
            return f"[[{found.id}|{link[2] or linkable(found.name)}]]"

        return CROSS_LINK.sub(settled, text)

    def article(self, entry: Entry) -> Article:
        tables = (self.timeline(self.world.dated[-_LONGEST_TIMELINE:]),) if entry.id == TIMELINE else entry.tables
        ready = replace(entry, text=self.linked(entry.text), annotation=self.linked(entry.annotation), tables=tables)
        return Article(ready, self._grouped([*self._from(entry), *self._to({entry.id}), *self._namesake(entry)]))

    def timeline(self, dated: list[Entry]) -> Table:
        year = self.campaign.rules.year
        rows = [(f"[[{e.id}|{e.when}]]", "(GM only) " * e.secret + self.linked(e.happening)) for e in dated]
        rows.insert(sum((entry.year or 0) <= year for entry in dated), (str(year), PRESENT))
        title = f"The latest {len(dated)} events" if len(dated) == _LONGEST_TIMELINE < len(self.world.dated) else ""
        return Table(title, ("Year", "What happened"), tuple(rows))

    def about(self, who: Anyone) -> tuple[Group, ...]:
        """A character's place in the world."""
        own: dict[str, dict[str, Reference]] = {}
        for bond in bonds_of(who):
            found = self.bond_target(bond)
            label = "Notes mention" if bond.kind == belonging.NOTES else bond.kind
            own.setdefault(label, {})[found.id] = found._replace(detail="")
        if (namesake := self.world.named(who.name)) and namesake.kind == "person":
            own["Entry"] = {namesake.id: self.reference(namesake.id)}
        keys = {name_key(who.name), *shorter_keys(who.name), name_key(who.id)}
        targets = {cast_id(who.id), *(MISSING + key for key in keys if cast_by_name(self.campaign).get(key) is who)}
        first = tuple(Group(label, tuple(found.values())) for label, found in own.items())
        return first + self._grouped(list(self._to(targets)))

    def wanting(self, name: str) -> tuple[Group, ...]:
        """Whatever links to a name that leads nowhere."""
        return self._grouped(list(self._to({target_key(MISSING + name)})))

    def _from(self, entry: Entry) -> Iterator[tuple[str, Reference]]:
        for link in (*entry.links, *entry.outer_links):
            found = self.reference(link.target)
            yield LINK_TYPES[link.type].label, found._replace(public=found.public and link not in entry.secret_links)

    def _to(self, targets: set[str]) -> Iterator[tuple[str, Reference]]:
        for target in targets:
            entry = self.world.entries.get(target)
            linked = {link.target for link in entry.links} if entry else ()
            for label, other, link in self.world.touching(target):
                if link or other.id not in linked:
                    public = link not in other.secret_links if link else _openly_mentions(other, target)
                    yield label, Reference(other.id, other.name, other.when, public and not other.secret)
        for name, bonds in bonds_by_name(self.campaign).items():
            if target_key(self.named(name).id) in targets:
                for bond in bonds:
                    if target_key(self.bond_target(bond).id) in targets:
                        marked = bond.kind == belonging.NOTES or public_name(bond.name) != bond.name
                        public = in_sight(self.campaign, bond.who.id) and not marked
                        yield _BOND_LABELS[bond.kind], Reference(cast_id(bond.who.id), bond.who.name, "", public)

    def _namesake(self, entry: Entry) -> Iterator[tuple[str, Reference]]:
        """Never public: that somebody plays the part is the GM's business."""
        who = cast_by_name(self.campaign).get(name_key(entry.name)) if entry.kind == "person" else None
        if who and name_key(who.name) == name_key(entry.name):
            yield _IN_THE_CAST, Reference(cast_id(who.id), who.name, f"no. {who.number}")

    def _grouped(self, links: list[tuple[str, Reference]]) -> tuple[Group, ...]:
        groups: dict[str, dict[str, Reference]] = {}
        for label, found in links:
            known = groups.setdefault(label, {}).setdefault(found.id, found)
            if known.public and not found.public:  # Written at both ends, and a secret at one.
                groups[label][found.id] = found
        return tuple(
            Group(label, tuple(sorted(groups[label].values(), key=self._place))) for label in _ORDER if label in groups
        )

    def _place(self, found: Reference) -> tuple[bool, int, str]:
        year = entry.year if (entry := self.world.entries.get(found.id)) else None
        return year is None, year or 0, without_article(found.name)


def _openly_mentions(entry: Entry, target: str) -> bool:
    if not (entry.own or entry.amended):
        return True
    texts = map(public_text, (entry.text, entry.annotation))
    return any(target_key(link[1]) == target for text in texts for link in CROSS_LINK.finditer(text))


def article_data(article: Article) -> dict[str, Any]:
    entry = article.entry
    simple = {key: getattr(entry, key) for key in ("id", "name", "kind", "own", "amended", "secret", "year", "until")}
    missing = [link[1][1:] for link in CROSS_LINK.finditer(entry.whole_text) if link[1].startswith(MISSING)]
    missing += [each.name for group in article.groups for each in group.references if each.missing]
    return simple | {
        "aliases": list(entry.aliases),
        "text": CROSS_LINK.sub(r"\2", entry.text),
        "annotation": CROSS_LINK.sub(r"\2", entry.annotation),
        "position": entry.position and list(entry.position),
        "links": {label: [each.name for each in references] for label, references in article.groups},
        "missing": list(dict.fromkeys(missing)),
    }
