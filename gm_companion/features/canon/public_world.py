"""The world as the players know it, built up from what is known to be public: for handouts, and for Hide secrets."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from gm_companion.campaign.derived import derived
from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.pictures import illustrations
from gm_companion.campaign.queries.world import gazetteer_of, overlay
from gm_companion.campaign.state import Campaign
from gm_companion.features.canon.articles import MEMBER_LABEL, TIE_LABELS, Reader
from gm_companion.features.canon.secrecy import WITHHELD, in_sight
from gm_companion.world.article import Article, Group, Reference
from gm_companion.world.entry import JOURNAL_PAGE, Entry, Link, Table, spans
from gm_companion.world.gazetteer import Gazetteer, entry_index
from gm_companion.world.illustrations import WRITTEN_PICTURE, Illustrations, illustration_called
from gm_companion.world.link_types import link_type
from gm_companion.world.loading import TIMELINE
from gm_companion.world.mentions import NameFinder, words_in
from gm_companion.world.names import Names, book_names, linkable
from gm_companion.world.secrets import public_aliases, public_name, public_text

_INDEX = entry_index()  # Kept from one edit to the next, and apart from the GM's.
_AN_ADDRESS = re.compile(r"[./]")


class Listing(NamedTuple):
    """Which characters an entry lists. Neither is every player's business, so each must be asked for."""

    ties: bool = False
    members: bool = False

    def wants(self, label: str) -> bool:
        if label in TIE_LABELS:
            return self.ties
        return self.members or label != MEMBER_LABEL


class Omissions:
    """What became “…”, for telling the GM."""

    def __init__(self) -> None:
        self.links: dict[str, None] = {}
        self.names: dict[str, None] = {}


class PublicWorld:
    """One state of a campaign's world, with nothing in it that is GM only."""

    def __init__(self, campaign: Campaign) -> None:
        self._reader = Reader(campaign)
        self._all = self._reader.world.entries
        self._entries: dict[str, Entry] = {}

    @cached_property
    def gazetteer(self) -> Gazetteer:
        entries = [self._kept_copy(entry) for entry in self._all.values() if not entry.secret]
        names = Names(book_names(entries), (entry.id for entry in entries), {}, ())
        known = self._reader.world.canon
        canon = {entry.id: known[entry.id] for entry in entries if entry.own or entry.amended}
        return Gazetteer(entries, names, canon, _INDEX)

    def preparing(self) -> Iterator[object]:
        """The work of `gazetteer`, in small steps."""
        yield from (self._kept_copy(entry) for entry in self._all.values() if not entry.secret)
        yield self.gazetteer

    def article(self, id_: str, listing: Listing, omissions: Omissions) -> Article:
        """Of an entry that isn't secret."""
        entry = self._all[id_]
        shown = self._public_copy(entry, omissions)
        if id_ == TIMELINE:
            dated = [self._public_copy(each, omissions) for each in self._reader.world.dated if not each.secret]
            shown = replace(shown, tables=(self._reader.timeline(dated),))
        groups = []
        whole = self._reader.article(entry)
        for label, references in whole.groups:
            public = tuple(self._reference(each) for each in references if each.public)
            if public and listing.wants(label):
                groups.append(Group(label, public))
        portrait = whole.portrait if whole.portrait and not whole.portrait.secret else None
        return Article(shown, tuple(groups), self.illustrations, portrait)

    @cached_property
    def illustrations(self) -> Illustrations:
        """The public pictures, by their files. That is what public text calls them, since an id may tell something."""
        return {each.file: each for each in illustrations(self._reader.campaign).values() if not each.secret}

    @cached_property
    def secret_names(self) -> NameFinder:
        campaign = self._reader.campaign
        secrets = [entry for entry in self._all.values() if entry.secret and not _is_own_page(entry)]
        names = [name for entry in secrets for name in (entry.name, *entry.aliases)]
        names += [who.name for who in campaign.everyone if not in_sight(campaign, who.id)]
        return NameFinder(public_name(name) or name for name in names)

    @cached_property
    def _blanked_names(self) -> NameFinder:
        """The secret names to blank out. One that is also part of a public one may well mean that, and so it stays."""
        secret = self.secret_names
        if not secret.names:
            return secret
        campaign = self._reader.campaign
        public = [public_name(who.name) for who in campaign.everyone if in_sight(campaign, who.id)]
        for entry in self._all.values():
            if not entry.secret:
                public += [public_name(entry.name), *public_aliases(entry.aliases)]
        shared = {mention.name for name in public for mention in secret.mentions(name)}
        return NameFinder(name for name in secret.names.values() if name not in shared)

    def without_secrets(self, text: str, omissions: Omissions) -> str:
        """Text without its secrets, its links to secrets, or the names of any."""
        pieces = []
        for words, target in spans(self._with_public_pictures(text)):
            if target is None:
                pieces.append(self.without_names(words, omissions))
                continue
            found = self._reader.reference(target, words)
            if found.public:
                label = linkable(public_name(found.name)) if words == target else words
                pieces.append(f"[[{found.id}|{self.without_names(label, omissions)}]]")
            else:  # A link to nothing may be a secret's name misspelled, so it goes too.
                omissions.links[found.name] = None
                pieces.append(WITHHELD)
        return "".join(pieces)

    def _with_public_pictures(self, text: str) -> str:
        public = WRITTEN_PICTURE.sub(self._public_picture, public_text(text))
        for caption, name in WRITTEN_PICTURE.findall(text):
            if public_name(name) != name:  # `(GM: the lair)` has gone as a secret, and left its caption behind.
                public = re.sub(rf"{re.escape(f'![{caption}]')}(?!\()", "", public)
        return public

    def _public_picture(self, written: re.Match[str]) -> str:
        """A secret picture goes, with its caption. So does one that has been removed, which may have been secret."""
        picture = illustration_called(illustrations(self._reader.campaign), written[2])
        if picture and not picture.secret:
            return f"![{written[1]}]({picture.file})"
        if not picture and _AN_ADDRESS.search(written[2]):  # No picture of ours, so it is only named.
            return written[0]
        return ""

    def without_names(self, text: str, omissions: Omissions) -> str:
        for start, end, name in reversed(list(self._blanked_names.mentions(text))):
            # A hidden Assassin is not every assassin.
            common_noun = text[start].islower() and len(words_in(text[start:end])) == 1 and not name.islower()
            if not common_noun:
                omissions.names[name] = None
                text = text[:start] + WITHHELD + text[end:]
        return text

    def _kept_copy(self, entry: Entry) -> Entry:
        if entry.id not in self._entries:
            self._entries[entry.id] = self._public_copy(entry, Omissions())
        return self._entries[entry.id]

    def _public_copy(self, entry: Entry, omissions: Omissions) -> Entry:
        def row(cells: Iterable[str]) -> tuple[str, ...]:
            return tuple(self.without_secrets(cell, omissions) for cell in cells)

        def table(whole: Table) -> Table:
            return Table(whole.title, row(whole.columns), tuple(map(row, whole.rows)), whole.ours)

        links = tuple(link for link in entry.links if self._is_public(entry, link))
        shown = Entry(
            entry.id,
            entry.kind,
            public_name(entry.name),
            "\n\n".join(filter(None, row((entry.text, entry.annotation)))),
            public_aliases(entry.aliases),
            entry.game,
            ours=entry.ours,
            year=entry.year,
            until=entry.until,
            facts=tuple((label, self.without_names(value, omissions)) for label, value in entry.facts),
            links=links,
            own_types=tuple(each for each in entry.own_types if each[0] in links),
            date=entry.date,
            position=entry.position,
            own=entry.own,
            amended=entry.amended and self._is_openly_amended(entry),
        )
        if entry.id == TIMELINE:  # Its table is made from the events, in `article`.
            return shown
        return replace(shown, tables=tuple(map(table, entry.tables)))

    def _is_openly_amended(self, entry: Entry) -> bool:
        """To call it changed, where all that was added is secret, would point at the secret."""
        lore = self._reader.world.canon[entry.id]
        overrides = (lore.kind, lore.year, lore.longitude, lore.text, lore.name or None)
        if any(each is not None for each in overrides) or public_text(entry.annotation):
            return True
        if public_aliases(entry.aliases) != overlay().book.entries[entry.id].aliases:
            return True
        for relation in lore.links:
            found = self._reader.named(relation.to)
            is_marked = relation.secret or not self._reader.may_be_said(link_type(relation.type, relation.back))
            if found.public and not is_marked:
                return True
        return False

    def _is_public(self, entry: Entry, link: Link) -> bool:
        return not self._all[link.target].secret and self._reader.is_open(entry, link)

    def _reference(self, found: Reference) -> Reference:
        return Reference(found.id, public_name(found.name), found.detail, public=True)


def _is_own_page(entry: Entry) -> bool:
    """A journal page's title names nobody, and may be any everyday words."""
    return entry.own and entry.kind == JOURNAL_PAGE


public_world = derived("world", "link_names", "rules", "characters", "pictures", "portraits")(PublicWorld)


def visible_gazetteer(present: Present) -> Gazetteer:
    """The GM's, or the players' while secrets are hidden."""
    if present.secrets_hidden:
        return public_world(present.campaign).gazetteer
    return gazetteer_of(present.campaign)


def visible_article(present: Present, id_: str) -> Article:
    if present.secrets_hidden:
        return public_world(present.campaign).article(id_, Listing(), Omissions())
    reader = Reader(present.campaign)
    return reader.article(reader.world.entries[id_])
