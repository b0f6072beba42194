"""Adding to the world, and changing it."""

from collections.abc import Sequence
from typing import Any, cast

from msgspec.structs import replace

from gm_companion.campaign.queries.world import gazetteer_of, overlay
from gm_companion.campaign.records import character_id
from gm_companion.features.canon.articles import Reader
from gm_companion.features.canon.choosing import handle
from gm_companion.features.canon.lost_secrets import keep_unseen
from gm_companion.features.canon.renaming import follow_rename, forget, remember_links
from gm_companion.features.canon.values import NOT, SECRET, LinkChange
from gm_companion.language.call import Call
from gm_companion.language.words import as_word
from gm_companion.rules.refusal import Offer, Refusal
from gm_companion.rules.text import counted, listed
from gm_companion.world.entry import CROSS_LINK, KINDS, LINK_TYPES, OWN, Entry, Link
from gm_companion.world.lore import KindWord, LinkWord, Lore, Relation
from gm_companion.world.names import name_key
from gm_companion.world.overlay import written_links

_FIELD_WORDS = {"last_year": "year", "longitude": "pin", "latitude": "pin", "secret": "secrecy"}


def add(call: Call, kind: str, name: str, values: dict[str, Any], links: Sequence[LinkChange]) -> str:
    if "name" in values or "kind" in values:
        raise Refusal("The kind and the name come first, with no keys.")
    lore = Lore(character_id(name, call.campaign.tables["world"]), name=name, kind=cast(KindWord, kind))
    _require_free(call, OWN + lore.id, [name, *values.get("aliases", ())])
    call.put(_tidied(replace(lore, **values)))
    entry = _finished(call, OWN + lore.id, links)
    undated = " It has no year, and the timeline needs one to show it." * (kind == "event" and entry.year is None)
    return f"Added {entry.name} ({entry.subtitle.lower()}{', GM only' * entry.secret}).{undated}"


def change(call: Call, entry: Entry, values: dict[str, Any], links: Sequence[LinkChange] = ()) -> Entry:
    before = Reader(call.campaign)
    known = set(map(name_key, (entry.name, *entry.aliases)))
    names = [values.get("name", entry.name), *values.get("aliases", ())]
    _require_free(call, entry.id, [name for name in names if name_key(name) not in known])
    _keep(call, replace(_record(call, entry), **values))
    _follow(call, before, entry)
    if entry.secret and values.get("secret", True) and values.keys() & {"name", "aliases"}:
        keep_unseen(call)
    return _finished(call, entry.id, links)


def changed_words(entry: Entry, values: dict[str, Any], links: Sequence[LinkChange]) -> str:
    what = [*dict.fromkeys(_FIELD_WORDS.get(key, key) for key in values), *["links"] * bool(links)]
    return f"{entry.name}: changed the {listed(what)}."


def write(call: Call, entry: Entry, text: str) -> str:
    if not text:
        raise Refusal("There is nothing to write.")
    lore = _record(call, entry)
    key, was = ("text", lore.text) if entry.own else ("annotation", lore.annotation)
    change(call, entry, {key: f"{was or ''}\n\n{text}".strip()})
    return f"{entry.name}: added to the {key}."


def revert(call: Call, entry: Entry) -> str:
    if entry.own:
        line = f"world remove {as_word(handle(gazetteer_of(call.campaign), entry))}"
        raise Refusal(
            f"{entry.name} is this campaign's own, and the book has no version of it.", Offer("Remove it", line)
        )
    if not entry.amended:
        raise Refusal(f"{entry.name} is as the book has it already.")
    before = Reader(call.campaign)
    call.drop(before.world.canon[entry.id])
    _follow(call, before, entry)
    opened = " It is no longer GM only." * entry.secret
    return f"{overlay().book.entries[entry.id].name} is as the book has it again.{opened}"


def remove(call: Call, entry: Entry) -> str:
    world = gazetteer_of(call.campaign)
    if not entry.own:
        word = as_word(handle(world, entry))
        offers = Offer("Make it GM only", f"world hide {word}"), Offer("Revert it", f"world revert {word}")
        raise Refusal(
            f"{entry.name} is the book's, and can't be removed. It can be rewritten, or made GM only.", *offers
        )
    call.drop(world.canon[entry.id])
    forget(call, entry.id)
    if entry.secret:
        keep_unseen(call)
    left = len({other.id for _, other, _ in world.touching(entry.id)})
    return f"Removed {entry.name}." + f" Links to it stay in {_entries(left)}, and now lead nowhere." * bool(left)


def _entries(count: int) -> str:
    return "1 entry" if count == 1 else f"{count} entries"


def _require_free(call: Call, id_: str, names: Sequence[str]) -> None:
    world = gazetteer_of(call.campaign)
    for name in names:
        other = world.named(name)
        # One of the book's aliases is fair game, since there are many, and common words among them.
        held = (other.name, *(other.aliases if other.own else ())) if other else ()
        if other and other.id != id_ and name_key(name) in map(name_key, held):
            offer = Offer(f"Open {other.name}", f"show entry {as_word(handle(world, other))}")
            raise Refusal(f"“{name}” is taken, by the entry {other.name} ({KINDS[other.kind].label.lower()}).", offer)


def _record(call: Call, entry: Entry) -> Lore:
    known = gazetteer_of(call.campaign).canon.get(entry.id)
    if known:
        return known
    id_ = character_id(f"book {entry.id}", call.campaign.tables["world"])
    return Lore(id_, entry.id, entry.name, cast(KindWord, entry.kind))


def _tidied(lore: Lore) -> Lore:
    """Without whatever says no more than the book does."""
    book = overlay().book.entries.get(lore.amends)
    if not book:
        return replace(lore, text=lore.text or None, aliases=lore.aliases or None)
    same: dict[str, Any] = {"name": ""} if lore.name == book.name else {}
    same |= {key: None for key in ("kind", "aliases") if getattr(lore, key) == getattr(book, key)}
    same |= {"year": None, "last_year": None} if (lore.year, lore.last_year) == (book.year, book.until) else {}
    return replace(lore, **same, text=lore.text or None)


def _keep(call: Call, lore: Lore) -> None:
    lore = _tidied(lore)
    if lore.amends in overlay().book.entries and lore == Lore(lore.id, lore.amends, lore.book_name, lore.book_kind):
        call.drop(lore)
    else:
        call.put(lore)


def _follow(call: Call, before: Reader, was: Entry) -> None:
    name = gazetteer_of(call.campaign).entries[was.id].name
    if name != was.name and (count := follow_rename(call, before, was.id, was.name, name)):
        call.remarks.append(f"Links follow it, in {counted(count, 'place')}.")


def _finished(call: Call, id_: str, links: Sequence[LinkChange]) -> Entry:
    for link in links:
        _link(call, gazetteer_of(call.campaign).entries[id_], link)
    if lore := gazetteer_of(call.campaign).canon.get(id_):
        remember_links(call, written_links(lore))
    reader = Reader(call.campaign)
    entry = reader.world.entries[id_]
    targets = [
        *(link[1] for link in CROSS_LINK.finditer(entry.whole_text)),
        *(link.target for link in entry.outer_links),
    ]
    if missing := [found.name for found in map(reader.reference, dict.fromkeys(targets)) if found.missing]:
        call.remarks.append(f"No entry yet for {listed(missing, most=5)}.")
    return entry


def _link(call: Call, entry: Entry, change: LinkChange) -> None:
    reader, type_ = Reader(call.campaign), change.type.replace("-", "_")
    found = reader.named(change.to)
    other = reader.world.entries.get(found.id)
    if found.id == entry.id:
        raise Refusal(f"{entry.name} can't be linked to itself.")
    mutual = other and LINK_TYPES[type_].label == LINK_TYPES[type_].inverse
    # A mutual link may have been written at either end, and must not outlive a change at the other.
    had = _unlink(call, other, change.type, entry.id) if other and mutual else False
    had |= _unlink(call, entry, change.type, found.id)
    if change.how == NOT:
        if not had:
            raise Refusal(f"{entry.name} has no link “{LINK_TYPES[type_].label.lower()}” to {found.name}.")
        return
    lore = _record(call, entry)
    kept = [r for r in lore.links if not (r.type == change.type and reader.named(r.to).id == found.id)]
    book = overlay().book.entries.get(entry.id)
    if change.how == SECRET or not (book and Link(type_, found.id) in book.links):
        to = handle(reader.world, other) if other else change.to
        kept.append(Relation(cast(LinkWord, change.type), to, secret=change.how == SECRET))
    _keep(call, replace(lore, links=tuple(kept)))


def _unlink(call: Call, entry: Entry, type_word: str, target: str) -> bool:
    reader, type_ = Reader(call.campaign), type_word.replace("-", "_")

    def is_target(found: str) -> bool:
        return found == target or (found[0] == target[0] == "?" and name_key(found) == name_key(target))

    links = (*reader.world.entries[entry.id].links, *reader.world.entries[entry.id].outer_links)
    if not any(link.type == type_ and is_target(reader.reference(link.target).id) for link in links):
        return False
    lore, book = _record(call, entry), overlay().book.entries.get(entry.id)
    kept = [r for r in lore.links if not (r.type == type_word and is_target(reader.named(r.to).id))]
    if book and Link(type_, target) in book.links:
        kept.append(
            Relation(cast(LinkWord, type_word), handle(reader.world, reader.world.entries[target]), struck=True)
        )
    _keep(call, replace(lore, links=tuple(kept)))
    return True
