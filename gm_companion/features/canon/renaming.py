"""Keeping links true when what they lead to is renamed, whether by the GM or by an update."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from gm_companion.campaign.records import Anyone, Character, Person, Record, character_id, plays
from gm_companion.features.canon.articles import Reader
from gm_companion.features.canon.belonging import bonds_by_name, may_be_linked
from gm_companion.features.canon.lost_secrets import keep_unseen
from gm_companion.language.call import Call
from gm_companion.rules.lace.sheet import Sheet
from gm_companion.rules.text import plain
from gm_companion.world.entry import BOOK, CAST, CROSS_LINK, MISSING, OWN, Entry
from gm_companion.world.lore import Lore, Meaning
from gm_companion.world.names import cast_id, linkable, name_key, shorter_keys

_BY_ID = (OWN, BOOK, CAST)  # A link that starts so is to an id, which no rename changes.


def remember(call: Call, name: str, target: str) -> None:
    """Note that this name means that entry or character."""
    meanings = call.campaign.tables["link_names"]
    old = next((each for each in meanings.values() if name_key(each.name) == name_key(name)), None)
    if old and old.means == target:
        return
    id_ = old.id if old else character_id(name, meanings)
    call.put(Meaning(id_, name[:200], target))


def remember_links(call: Call, names: Iterable[str]) -> None:
    """Note what each name means today, where nothing else would tell after a rename."""
    reader = Reader(call.campaign)
    for written in names:
        if written.startswith(_BY_ID):
            continue
        name = reader.linked_name(written)
        key = name_key(name)
        entry = reader.world.entries.get(reader.named(name).id)
        entry_bears_it = entry is not None and key in map(name_key, (entry.name, *entry.aliases))
        who = reader.bearer_of(name)
        if who and not entry_bears_it:
            remember(call, name, cast_id(who.id))
        elif entry and key != name_key(_lasting_name(entry)):
            remember(call, name, entry.id)


def _lasting_name(entry: Entry) -> str:
    """What leads to it with nothing remembered. The book's entries answer to their ids, whatever they are called."""
    if entry.id.startswith(OWN):
        return entry.name
    return entry.id


def forget(call: Call, target: str) -> None:
    call.drop(*(each for each in call.campaign.tables["link_names"].values() if each.means == target))


class _Rename:
    """Rewrites records for one thing's new name. `before` is from when it had the old one."""

    def __init__(self, call: Call, before: Reader, target: str, old: str, new: str) -> None:
        self._call = call
        self._before = before
        self._target = target
        self._old = old
        self._new = new
        self.is_taken = Reader(call.campaign).world.names.find(new) not in (None, target)
        self.old_name_stays = False  # In some Tie.
        self._link_to = linkable(new)
        if self.is_taken and target.startswith(CAST):
            self._link_to = target

    def is_meant_by(self, written: str) -> bool:
        name = self._before.linked_name(written.strip())
        is_its_name = name_key(name) in (name_key(self._old), *shorter_keys(self._old))
        return (is_its_name or ":" in name) and self._before.named(name).id == self._target

    def in_lore(self, lore: Lore) -> Lore:
        links = []
        for link in lore.links:
            if not link.to.startswith(_BY_ID) and self.is_meant_by(link.to):
                link = replace(link, to=self._link_to)
            links.append(link)
        if lore.text:
            lore = replace(lore, text=self._in_text(lore.text))
        return replace(lore, annotation=self._in_text(lore.annotation), links=tuple(links))

    def in_person(self, who: Anyone) -> Anyone:
        after = replace(who, notes=self._in_text(who.notes))
        if self.is_meant_by(who.homeland):
            after = replace(after, homeland=self._new)
        if self.is_meant_by(who.faction):
            after = replace(after, faction=self._new)
        if plays(who, Sheet) and any(self.is_meant_by(tie.name) for tie in who.sheet.ties):
            return replace(after, sheet=self._in_ties(who))
        return after

    def _in_ties(self, who: Character) -> Sheet:
        """Facts name a Tie that has been burned, and scripts one to a character, since renaming a character has never
        changed it. So those keep their words, and the words keep their meaning."""
        burned = dict(self._call.then(who).tie_levels)
        in_use = {plain(tie.name) for tie in who.sheet.ties} | burned.keys()
        ties = []
        for tie in who.sheet.ties:
            if not self.is_meant_by(tie.name):
                ties.append(tie)
            elif self._target.startswith(CAST) or plain(tie.name) in burned or plain(self._new) in in_use:
                self.old_name_stays = True
                ties.append(tie)
            else:
                in_use.add(plain(self._new))
                ties.append(replace(tie, name=self._new))
        return replace(who.sheet, ties=tuple(ties))

    def _in_text(self, text: str) -> str:
        return CROSS_LINK.sub(self._in_link, text)

    def _in_link(self, link: re.Match[str]) -> str:
        if not self.is_meant_by(link[1]):
            return link[0]
        name = self._before.linked_name(link[1].strip())
        anchor = link[1].strip().removeprefix(name)
        to = name if name.startswith(_BY_ID) else self._link_to
        words = link[2]
        if not words or name_key(words) == name_key(self._old):
            words = linkable(self._new)
        if to == words:
            return f"[[{to}{anchor}]]"
        return f"[[{to}{anchor}|{words}]]"


def follow_rename(call: Call, before: Reader, target: str, old: str, new: str) -> int:
    """Rewrite whatever named it, and say how many records that was. `before` is from when it had the old name."""
    rename = _Rename(call, before, target, old, new)
    rewritten: list[tuple[Record, Record]] = []
    for id_ in _lore_that_may_name(before, target, old):
        if lore := call.campaign.tables["world"].get(id_):
            rewritten.append((lore, rename.in_lore(lore)))
    bonded = set()
    for name, bonds in bonds_by_name(before.campaign).items():
        if rename.is_meant_by(name):
            bonded |= {bond.who.id for bond in bonds}
    for id_ in sorted(bonded):
        if who := call.campaign.people.get(id_):
            rewritten.append((who, rename.in_person(who)))
    changed = [after for was, after in rewritten if was != after]
    call.put(*changed)
    if rename.old_name_stays:
        remember(call, old, target)
    if changed and not rename.is_taken and not target.startswith(OWN):
        remember(call, new, target)
    return len(changed)


def _lore_that_may_name(before: Reader, target: str, name: str) -> list[str]:
    world = before.world
    entries = {target}
    for linked in (target, MISSING + name):
        entries |= {other.id for _, other, _ in world.touching(linked)}
    return sorted(world.canon[id_].id for id_ in entries if id_ in world.canon)


def follow_renames(call: Call) -> None:
    """After any command: the world's links, and others' Ties, follow a character who has a new name, and text that
    named someone hidden stays unseen."""
    if call.kind not in (None, "entry"):
        return
    hidden_name_is_gone = False
    renamed = []
    for change in call.changes:
        was = change.before
        now = change.after
        if not isinstance(was, Person) or was.name == getattr(now, "name", None):
            continue
        hidden_name_is_gone |= was.hidden
        if isinstance(now, Person) and may_be_linked(call.before.campaign, was):
            renamed.append((was, now))
    if hidden_name_is_gone:
        keep_unseen(call)
    for was, now in renamed:
        follow_rename(call, Reader(call.before.campaign), cast_id(now.id), was.name, now.name)
