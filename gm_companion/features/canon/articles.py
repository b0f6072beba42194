"""Entries as the GM reads them, joined up with the cast."""

import re
from collections.abc import Iterator
from datetime import date
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from gm_companion.campaign.queries.pictures import as_illustration, illustrations, portrait_of
from gm_companion.campaign.queries.world import gazetteer_of, overlay
from gm_companion.campaign.records import Anyone
from gm_companion.campaign.state import Campaign
from gm_companion.features.canon import belonging
from gm_companion.features.canon.belonging import Bond, bonds_by_name, bonds_of, cast_by_id, cast_by_name
from gm_companion.features.canon.secrecy import gives_away, in_sight
from gm_companion.rules.house import LAST_RECORDED_YEAR
from gm_companion.rules.text import plain
from gm_companion.world.article import Article, Group, Reference
from gm_companion.world.entry import CAST, CROSS_LINK, MISSING, Entry, Link, Table
from gm_companion.world.gazetteer import IN_HISTORY, IN_THE_JOURNAL, LINKED_FROM, MENTIONED_IN, TYPED_LABELS, target_key
from gm_companion.world.link_types import LINK_TYPES, LinkType
from gm_companion.world.loading import TIMELINE
from gm_companion.world.names import cast_id, linkable, name_key, shorter_keys, without_article
from gm_companion.world.secrets import are_marked_secret, public_name, public_text

PRESENT = "The present year of this campaign."
PRESENT_UNSET = "The present is this year or any after it, and is the GM's to set: the war has gone on a long time."
_IN_THE_CAST = "In the cast"
_BOND_LABELS = {
    belonging.HOMELAND: "Homeland of",
    belonging.FACTION: "Faction of",
    belonging.TIE: "Tie of",
    belonging.ANTIPATHY: "Antipathy of",
    belonging.NOTES: "In notes on",
}
TIE_LABELS = (_BOND_LABELS[belonging.TIE], _BOND_LABELS[belonging.ANTIPATHY])
MEMBER_LABEL = _BOND_LABELS[belonging.FACTION]
_ORDER = (*TYPED_LABELS, LINKED_FROM, *_BOND_LABELS.values(), IN_THE_JOURNAL, IN_HISTORY, MENTIONED_IN)
_LONGEST_TIMELINE = 300


class Reader:
    """One state of a campaign, and what its names and links lead to."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.world = gazetteer_of(campaign)

    def reference(self, target: str, words: str = "") -> Reference:
        """`target` is as the gazetteer has it, which knows nothing of the cast."""
        if entry := self.world.entries.get(target):
            return Reference(entry.id, entry.name, entry.dateline, not entry.secret)
        if who := self.character(target):
            return Reference(cast_id(who.id), who.name, "", in_sight(self.campaign, who.id))
        name = words or target.removeprefix(CAST)
        if target.startswith(MISSING):
            name = target.removeprefix(MISSING)
        return Reference(MISSING + linkable(name), name)

    def character(self, target: str) -> Anyone | None:
        if target.startswith(MISSING):
            return cast_by_name(self.campaign).get(name_key(target[1:]))
        if target.startswith(CAST):
            return cast_by_id(self.campaign).get(target)
        return None

    def linked_name(self, written: str) -> str:
        """The name in a link, without any `#heading`."""
        who = cast_by_name(self.campaign).get(name_key(written))
        if who and plain(who.name) == plain(written):
            return written
        return self.world.names.linked_name(written)

    def named(self, written: str) -> Reference:
        name = self.linked_name(written)
        target = self.world.names.find(name) or MISSING + name
        bearer = self.bearer_of(name) if target.startswith(CAST) else None
        if bearer:  # The name may have passed to someone else.
            target = cast_id(bearer.id)
        return self.reference(target, name)

    def bearer_of(self, name: str) -> Anyone | None:
        """The character whose whole name this is."""
        who = cast_by_name(self.campaign).get(name_key(name))
        if who and name_key(who.name) == name_key(name):
            return who
        return None

    def sheet_of(self, entry: Entry) -> Anyone | None:
        """The character that a person was given, or else one of the same name."""
        if entry.kind != "person":
            return None
        return cast_by_id(self.campaign).get(cast_id(entry.character)) or self.bearer_of(entry.name)

    def entry_for(self, who: Anyone) -> Entry | None:
        """The person whose sheet this is."""
        person = self._by_sheet.get(who.id) or self.world.named(who.name)
        if person and self.sheet_of(person) is who:
            return person
        return None

    @cached_property
    def _by_sheet(self) -> dict[str, Entry]:
        return {entry.character: entry for entry in self.world.entries.values() if entry.character}

    def is_open(self, entry: Entry, link: Link) -> bool:
        """The link itself is no secret, whatever its ends are. A mutual one may be a secret at its other end."""
        if link in entry.secret_links:
            return False
        type_ = entry.type_of(link)
        other = self.world.entries.get(link.target)
        if other and type_.is_mutual and Link(link.type, entry.id) in other.secret_links:
            return False
        return link.type in LINK_TYPES or self.may_be_said(type_)

    def may_be_said(self, type_: LinkType) -> bool:
        """The GM's words for a link may themselves tell a secret."""
        if type_ in LINK_TYPES.values():
            return True
        return not are_marked_secret(type_) and not any(gives_away(self.campaign, words) for words in type_)

    def is_shipped(self, entry: Entry, link: Link) -> bool:
        book = overlay().book.entries.get(entry.id)
        return book is not None and link in book.links

    def bond_target(self, bond: Bond) -> Reference:
        """What a homeland, a faction or a Tie leads to.

        A Tie to Money is not to the rules for it, and nobody's homeland is a character.
        """
        found = self.named(bond.name)
        entry = self.world.entries.get(found.id)
        ruled_out = entry and entry.kind == "rule" and not entry.own and bond.kind != belonging.NOTES
        if ruled_out or (found.character and bond.kind == belonging.HOMELAND):
            return Reference(MISSING + linkable(bond.name), bond.name)
        return found

    def linked(self, text: str) -> str:
        """With every link as `[[id|words]]`."""

        def settled(link: re.Match[str]) -> str:
            found = self.reference(link[1], link[2] or "")
            return f"[[{found.id}|{link[2] or linkable(found.name)}]]"

        return CROSS_LINK.sub(settled, text)

    def article(self, entry: Entry) -> Article:
        ready = replace(entry, text=self.linked(entry.text), annotation=self.linked(entry.annotation))
        if entry.id == TIMELINE:
            ready = replace(ready, tables=(self.timeline(self.world.dated[-_LONGEST_TIMELINE:]),))
        links = [*self._links_from(entry), *self._links_to({entry.id})]
        if who := self.sheet_of(entry):  # Never public: that somebody plays the part is the GM's business.
            links.append((_IN_THE_CAST, Reference(cast_id(who.id), who.name, f"no. {who.number}")))
        picture = portrait_of(self.campaign, entry.id)
        portrait = as_illustration(picture) if picture else None
        return Article(ready, self._grouped(links), illustrations(self.campaign), portrait)

    def timeline(self, dated: list[Entry]) -> Table:
        rows = []
        for entry in dated:
            happening = self.linked(entry.happening)
            if entry.secret:
                happening = f"(GM only) {happening}"
            rows.append((f"[[{entry.id}|{entry.when}]]", happening))
        year = self.campaign.rules.year
        past = [entry for entry in dated if (entry.year or 0) <= year]
        words = PRESENT_UNSET if year == LAST_RECORDED_YEAR else PRESENT
        rows.insert(len(past), (str(year), words))
        is_cut_short = len(dated) == _LONGEST_TIMELINE < len(self.world.dated)
        title = f"The latest {len(dated)} events" if is_cut_short else ""
        return Table(title, ("Year", "What happened"), tuple(rows))

    def about(self, who: Anyone) -> tuple[Group, ...]:
        """A character's place in the world."""
        own: dict[str, dict[str, Reference]] = {}
        for bond in bonds_of(who):
            found = self.bond_target(bond)
            label = "Notes mention" if bond.kind == belonging.NOTES else bond.kind
            own.setdefault(label, {})[found.id] = found._replace(detail="")
        if person := self.entry_for(who):
            own["Entry"] = {person.id: self.reference(person.id)}
        keys = {name_key(who.name), *shorter_keys(who.name), name_key(who.id)}
        targets = {MISSING + key for key in keys if cast_by_name(self.campaign).get(key) is who}
        targets.add(cast_id(who.id))
        first = tuple(Group(label, tuple(found.values())) for label, found in own.items())
        return first + self._grouped(list(self._links_to(targets)))

    def wanting(self, name: str) -> tuple[Group, ...]:
        """Whatever links to a name that leads nowhere."""
        return self._grouped(list(self._links_to({target_key(MISSING + name)})))

    def _links_from(self, entry: Entry) -> Iterator[tuple[str, Reference]]:
        for link in (*entry.links, *entry.outer_links):
            found = self.reference(link.target)
            public = found.public and self.is_open(entry, link)
            yield entry.type_of(link).label, found._replace(public=public)

    def _links_to(self, targets: set[str]) -> Iterator[tuple[str, Reference]]:
        for target in targets:
            yield from self._entries_linking_to(target)
        for name, bonds in bonds_by_name(self.campaign).items():
            if target_key(self.named(name).id) not in targets:
                continue
            for bond in bonds:
                if target_key(self.bond_target(bond).id) in targets:
                    yield _BOND_LABELS[bond.kind], self._holder_of(bond)

    def _entries_linking_to(self, target: str) -> Iterator[tuple[str, Reference]]:
        """By a typed link; or by a mention, unless the target lists them already."""
        entry = self.world.entries.get(target)
        already_listed = {link.target for link in entry.links} if entry else set()
        for label, other, link in self.world.touching(target):
            detail = other.dateline
            if link:
                public = self.is_open(other, link)
                if not other.type_of(link).inverse:
                    detail = other.type_of(link).label
            elif other.id not in already_listed or label == IN_THE_JOURNAL:
                public = _openly_mentions(other, target)
            else:
                continue
            yield label, Reference(other.id, other.name, detail, public and not other.secret)

    def _holder_of(self, bond: Bond) -> Reference:
        is_secret = bond.kind == belonging.NOTES or public_name(bond.name) != bond.name
        public = in_sight(self.campaign, bond.who.id) and not is_secret
        return Reference(cast_id(bond.who.id), bond.who.name, "", public)

    def _grouped(self, links: list[tuple[str, Reference]]) -> tuple[Group, ...]:
        groups: dict[str, dict[tuple[str, str], Reference]] = {}
        for label, found in links:
            key = found.id, found.detail
            known = groups.setdefault(label, {}).setdefault(key, found)
            if known.public and not found.public:  # Written at both ends, and a secret at one.
                groups[label][key] = found
        own_words = sorted(groups.keys() - {_IN_THE_CAST, *_ORDER})
        in_order = []
        for label in (_IN_THE_CAST, *own_words, *_ORDER):
            if label in groups:
                references = sorted(groups[label].values(), key=self._sort_key)
                in_order.append(Group(label, tuple(references)))
        return tuple(in_order)

    def _sort_key(self, found: Reference) -> tuple[bool, int, date, str]:
        """By year or by date, and then by name."""
        entry = self.world.entries.get(found.id)
        name = without_article(found.name)
        if not entry:
            return True, 0, date.min, name
        return entry.year is None, entry.year or 0, entry.date or date.min, name


def _openly_mentions(entry: Entry, target: str) -> bool:
    if not (entry.own or entry.amended):
        return True
    texts = map(public_text, (entry.text, entry.annotation))
    return any(target_key(link[1]) == target for text in texts for link in CROSS_LINK.finditer(text))


def article_data(article: Article) -> dict[str, Any]:
    entry = article.entry
    simple = {key: getattr(entry, key) for key in ("id", "name", "kind", "own", "amended", "secret", "year", "until")}
    targets = [link[1] for link in CROSS_LINK.finditer(entry.whole_text)]
    missing = [target.removeprefix(MISSING) for target in targets if target.startswith(MISSING)]
    missing += [each.name for group in article.groups for each in group.references if each.missing]
    return simple | {
        "date": entry.date.isoformat() if entry.date else None,
        "aliases": list(entry.aliases),
        "text": CROSS_LINK.sub(r"\2", entry.text),
        "annotation": CROSS_LINK.sub(r"\2", entry.annotation),
        "position": list(entry.position) if entry.position else None,
        "links": {label: [each.name for each in references] for label, references in article.groups},
        "missing": list(dict.fromkeys(missing)),
    }
