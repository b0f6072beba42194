"""Keeping links true when what they lead to is renamed, whether by the GM or by an update."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from gm_companion.campaign.records import Anyone, Person, Record, character_id, plays
from gm_companion.features.canon.articles import Reader
from gm_companion.features.canon.belonging import bonds_by_name, cast_by_name, may_be_linked
from gm_companion.features.canon.lost_secrets import keep_unseen
from gm_companion.language.call import Call
from gm_companion.rules.lace.sheet import Sheet
from gm_companion.rules.text import plain
from gm_companion.world.entry import BOOK, CAST, CROSS_LINK, OWN
from gm_companion.world.lore import Lore, Meaning
from gm_companion.world.names import cast_id, linkable, name_key, shorter_keys


def remember(call: Call, name: str, target: str) -> None:
    meanings = call.campaign.tables["link_names"]
    old = next((each for each in meanings.values() if name_key(each.name) == name_key(name)), None)
    if not (old and old.means == target):
        call.put(Meaning(old.id if old else character_id(name, meanings), name[:200], target))


def remember_links(call: Call, names: Iterable[str]) -> None:
    """Note what each name means today, where nothing else would tell after a rename."""
    reader = Reader(call.campaign)
    for name in (reader.linked_name(name) for name in names if not name.startswith((OWN, BOOK, CAST))):
        found, key = reader.named(name), name_key(name)
        entry = reader.world.entries.get(found.id)
        borne = entry and key in map(name_key, (entry.name, *entry.aliases))
        who = None if borne else cast_by_name(call.campaign).get(key)
        if who and name_key(who.name) == key:
            remember(call, name, cast_id(who.id))
        elif entry and key != name_key(entry.name if entry.id.startswith(OWN) else entry.id):
            remember(call, name, entry.id)


def forget(call: Call, target: str) -> None:
    call.drop(*(each for each in call.campaign.tables["link_names"].values() if each.means == target))


def follow_rename(call: Call, before: Reader, target: str, old: str, new: str) -> int:
    """Rewrite whatever named it, and say how many records that was. `before` is from when it had the old name."""
    key = name_key(old)
    taken = Reader(call.campaign).world.names.find(new) not in (None, target)
    written = target if taken and target.startswith(CAST) else linkable(new)

    def meant(written: str) -> bool:
        name = before.linked_name(written.strip())
        return (name_key(name) in (key, *shorter_keys(old)) or ":" in name) and before.named(name).id == target

    def relinked(link: re.Match[str]) -> str:
        if not meant(link[1]):
            return link[0]
        name = before.linked_name(link[1].strip())
        anchor = link[1].strip().removeprefix(name)
        to = name if name.startswith((OWN, BOOK, CAST)) else written
        words = link[2] if link[2] and name_key(link[2]) != key else linkable(new)
        return f"[[{to}{anchor}]]" if to == words else f"[[{to}{anchor}|{words}]]"

    def text(was: str) -> str:
        return CROSS_LINK.sub(relinked, was) if "[[" in was else was

    def lore_after(lore: Lore) -> Lore:
        links = tuple(
            replace(r, to=written) if not r.to.startswith((OWN, BOOK, CAST)) and meant(r.to) else r for r in lore.links
        )
        return replace(lore, text=lore.text and text(lore.text), annotation=text(lore.annotation), links=links)

    def person_after(who: Anyone) -> Anyone:
        homeland, faction = (new if meant(name) else name for name in (who.homeland, who.faction))
        after = replace(who, homeland=homeland, faction=faction, notes=text(who.notes))
        if not plays(who, Sheet) or not any(meant(tie.name) for tie in who.sheet.ties):
            return after
        # Facts name a Tie that has been burned, and scripts one to a character, since renaming a character has never
        # changed it. So those keep their words, and the words keep their meaning.
        fixed, names = dict(call.then(who).tie_levels), {plain(tie.name) for tie in who.sheet.ties}
        ties = []
        for tie in who.sheet.ties:
            if meant(tie.name) and (
                target.startswith(CAST) or plain(tie.name) in fixed or plain(new) in names | fixed.keys()
            ):
                kept.append(tie.name)
            elif meant(tie.name):
                tie = replace(tie, name=new)
                names.add(plain(new))
            ties.append(tie)
        return replace(after, sheet=replace(who.sheet, ties=tuple(ties)))

    kept: list[str] = []
    world = before.world
    linking = {other.id for each in (target, f"?{old}") for _, other, _ in world.touching(each)} | {target}
    ids = [world.canon[id_].id for id_ in linking if id_ in world.canon]
    people = {bond.who.id for name, bonds in bonds_by_name(before.campaign).items() if meant(name) for bond in bonds}
    pairs: list[tuple[Record, Record]] = []
    pairs += [(lore, lore_after(lore)) for lore in map(call.campaign.tables["world"].get, sorted(ids)) if lore]
    pairs += [(who, person_after(who)) for who in map(call.campaign.people.get, sorted(people)) if who]
    changed = [after for was, after in pairs if was != after]
    call.put(*changed)
    if kept:
        remember(call, old, target)
    if changed and not taken and not target.startswith(OWN):
        remember(call, new, target)
    return len(changed)


def follow_characters(call: Call, renamed: Iterable[tuple[Anyone, Anyone]]) -> None:
    before = Reader(call.before.campaign)
    for was, now in renamed:
        follow_rename(call, before, cast_id(now.id), was.name, now.name)


def follow_renames(call: Call) -> None:
    """After any command: the world's links, and others' Ties, follow a character who has a new name, and text that
    named someone hidden stays unseen."""
    people = [(change.before, change.after) for change in call.changes] if call.kind in (None, "entry") else []
    if any(isinstance(a, Person) and a.hidden and a.name != getattr(b, "name", None) for a, b in people):
        keep_unseen(call)
    renamed = [(a, b) for a, b in people if isinstance(a, Person) and isinstance(b, Person) and a.name != b.name]
    linked = [(was, now) for was, now in renamed if may_be_linked(call.before.campaign, was)]
    if linked:
        follow_characters(call, linked)
