"""Who is tied to whom: the links between people, the GM's own words for them, and the Ties on sheets."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from gm_companion.campaign.derived import derived
from gm_companion.campaign.state import Campaign
from gm_companion.features.canon import belonging
from gm_companion.features.canon.articles import Reader
from gm_companion.features.canon.belonging import Bond
from gm_companion.world.article import Reference
from gm_companion.world.entry import Entry
from gm_companion.world.gazetteer import target_key
from gm_companion.world.link_types import LINK_TYPES
from gm_companion.world.names import cast_id, without_article
from gm_companion.world.secrets import public_name

FOLK = ("person", "faction", "dynasty")  # The kinds of entry whose built-in links to each other are relationships.


class Party(NamedTuple):
    """One end of a relationship: an entry, a character, or a name on a sheet that leads nowhere."""

    id: str
    name: str
    is_person: bool
    secret: bool


class Relationship(NamedTuple):
    source: str
    target: str
    label: str
    mutual: bool = False
    secret: bool = False
    hostile: bool = False
    shipped: bool = False


class Web:
    """A campaign's relationships. A person and their sheet are one party.

    For the players it has only what a handout would: so no Ties, no members, and no word of who has a sheet.
    """

    def __init__(self, campaign: Campaign, for_players: bool) -> None:
        self._reader = Reader(campaign)
        self._for_players = for_players
        self.parties: dict[str, Party] = {}
        found = [*self._from_links()]
        if not for_players:
            found += self._from_sheets()
        self.relationships = list(dict.fromkeys(each for each in found if each.source != each.target))

    @cached_property
    def _by_party(self) -> dict[str, dict[str, list[Relationship]]]:
        between: dict[str, dict[str, list[Relationship]]] = {}
        for each in self.relationships:
            between.setdefault(each.source, {}).setdefault(each.target, []).append(each)
            between.setdefault(each.target, {}).setdefault(each.source, []).append(each)
        return between

    @cached_property
    def tied(self) -> list[str]:
        """Everyone with a relationship, by name."""
        return sorted(self._by_party, key=self._by_name)

    @cached_property
    def ours(self) -> list[str]:
        """Those with a relationship that this campaign has made, by name."""
        ends = {end for each in self.relationships if not each.shipped for end in (each.source, each.target)}
        return sorted(ends, key=self._by_name)

    def neighbours(self, id_: str) -> list[str]:
        return sorted(self._by_party.get(id_, ()), key=self._by_name)

    def between(self, one: str, other: str) -> list[Relationship]:
        return self._by_party.get(one, {}).get(other, [])

    def _by_name(self, id_: str) -> tuple[str, str]:
        return without_article(self.parties[id_].name), id_

    def _from_links(self) -> Iterator[Relationship]:
        reader = self._reader
        for entry in reader.world.entries.values():
            for link in (*entry.links, *entry.outer_links):
                if link.type in LINK_TYPES and not self._joins_folk(entry, link.target):
                    continue
                other = reader.reference(link.target)
                is_open = reader.is_open(entry, link)
                if self._for_players and not (is_open and other.public and not entry.secret):
                    continue
                type_ = entry.type_of(link)
                ends = [self._party(reader.reference(entry.id)), self._party(other)]
                if type_.is_mutual:
                    ends.sort()
                source, target = ends
                hostile = link.type == "enemy"
                shipped = reader.is_shipped(entry, link)
                yield Relationship(source, target, type_.label, type_.is_mutual, not is_open, hostile, shipped)

    def _joins_folk(self, entry: Entry, target: str) -> bool:
        other = self._reader.world.entries.get(target)
        if other:
            return entry.kind in FOLK and other.kind in FOLK
        return entry.kind in FOLK

    def _from_sheets(self) -> Iterator[Relationship]:
        reader = self._reader
        for who in reader.campaign.everyone:
            bonds = []
            for tie in getattr(who.sheet, "ties", ()):
                bonds.append((Bond(tie.kind, tie.name, who), f"{tie.kind} {tie.level}"))
            if who.faction:
                bonds.append((Bond(belonging.FACTION, who.faction, who), belonging.FACTION))
            for bond, label in bonds:
                source = self._party(reader.reference(cast_id(who.id)))
                target = self._party(reader.bond_target(bond))
                secret = public_name(bond.name) != bond.name
                yield Relationship(source, target, label, secret=secret, hostile=bond.kind == belonging.ANTIPATHY)

    def _party(self, found: Reference) -> str:
        """Notes them, and gives their id."""
        reader = self._reader
        who = reader.character(found.id)
        if who and not self._for_players and (person := reader.entry_for(who)):
            found = reader.reference(person.id)
        entry = reader.world.entries.get(found.id)
        is_person = entry.kind == "person" if entry else found.character
        name = public_name(found.name) if self._for_players else found.name
        key = target_key(found.id)
        self.parties.setdefault(key, Party(found.id, name, is_person, not found.public and not found.missing))
        return key


_TABLES = ("world", "link_names", "rules", "characters")


@derived(*_TABLES)
def _gms_web(campaign: Campaign) -> Web:
    return Web(campaign, for_players=False)


@derived(*_TABLES)
def _players_web(campaign: Campaign) -> Web:
    return Web(campaign, for_players=True)


def web_of(campaign: Campaign, secrets_hidden: bool) -> Web:
    if secrets_hidden:
        return _players_web(campaign)
    return _gms_web(campaign)


def relationship_data(web: Web, each: Relationship) -> dict[str, Any]:
    return {
        "from": web.parties[each.source].name,
        "to": web.parties[each.target].name,
        "type": each.label,
        "mutual": each.mutual,
        "secret": each.secret,
    }


def relationship_line(web: Web, each: Relationship) -> str:
    arrow = "↔" if each.mutual else "→"
    line = f"{web.parties[each.source].name} {arrow} {web.parties[each.target].name}: {each.label}"
    if each.secret:
        line += " (GM only)"
    return line
