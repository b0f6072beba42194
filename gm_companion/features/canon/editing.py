"""Adding to the world, and changing it."""

from collections.abc import Sequence
from typing import Any, cast

from msgspec.structs import replace

from gm_companion.campaign.queries.world import gazetteer_of, overlay
from gm_companion.campaign.records import character_id
from gm_companion.features.canon.articles import Reader
from gm_companion.features.canon.choosing import handle
from gm_companion.features.canon.keys import EntryFields
from gm_companion.features.canon.linking import slip_for
from gm_companion.features.canon.lost_secrets import keep_unseen
from gm_companion.features.canon.renaming import follow_rename, forget, remember_links
from gm_companion.features.canon.values import LinkChange, Pin, Years
from gm_companion.language.call import Call
from gm_companion.language.words import as_word
from gm_companion.rules.refusal import Offer, Refusal
from gm_companion.rules.text import counted, listed
from gm_companion.world.entry import CROSS_LINK, JOURNAL_PAGE, KINDS, MISSING, OWN, Entry, Link
from gm_companion.world.link_types import LINK_TYPES, link_key, link_type, stored_words
from gm_companion.world.lore import KindWord, Lore, Relation
from gm_companion.world.names import name_key
from gm_companion.world.overlay import written_links


def add(call: Call, kind: str, name: str, fields: EntryFields, links: Sequence[LinkChange]) -> str:
    if "name" in fields or "kind" in fields:
        raise Refusal("The kind and the name come first, with no keys.")
    lore = Lore(character_id(name, call.campaign.tables["world"]), name=name, kind=cast(KindWord, kind))
    _require_free(call, OWN + lore.id, [name, *fields.get("aliases", ())])
    if kind == JOURNAL_PAGE:
        _require_no_ones_name(call, name)
        lore = replace(lore, secret=True, date=call.present.moment.local(call.made).date())
    call.put(_tidied(_with_fields(lore, fields)))
    entry = _finished(call, OWN + lore.id, links)
    what = entry.subtitle.lower()
    if entry.secret:
        what += ", GM only"
    message = f"Added {entry.name} ({what})."
    if kind == "event" and entry.year is None:
        message += " It has no year, and the timeline needs one to show it."
    return message


def change(call: Call, entry: Entry, fields: EntryFields, links: Sequence[LinkChange] = ()) -> Entry:
    before = Reader(call.campaign)
    known = set(map(name_key, (entry.name, *entry.aliases)))
    names = [fields.get("name", entry.name), *fields.get("aliases", ())]
    _require_free(call, entry.id, [name for name in names if name_key(name) not in known])
    lore = _record(call, entry)
    if entry.kind == JOURNAL_PAGE:
        lore = replace(lore, secret=lore.is_secret)  # Whatever kind it becomes.
        if name_key(names[0]) not in known:
            _require_no_ones_name(call, names[0])
    _keep(call, _with_fields(lore, fields))
    _follow(call, before, entry)
    stays_secret = entry.secret and fields.get("secret", True)
    if stays_secret and ("name" in fields or "aliases" in fields):
        keep_unseen(call)
    return _finished(call, entry.id, links)


def changed_words(entry: Entry, fields: EntryFields, links: Sequence[LinkChange]) -> str:
    what = [key.replace("secret", "secrecy") for key in fields]
    if links:
        what.append("links")
    return f"{entry.name}: changed the {listed(what)}."


def write(call: Call, entry: Entry, text: str) -> str:
    if not text:
        raise Refusal("There is nothing to write.")
    lore = _record(call, entry)
    if entry.own:
        change(call, entry, {"text": f"{lore.text or ''}\n\n{text}".strip()})
        return f"{entry.name}: added to the text."
    change(call, entry, {"annotation": f"{lore.annotation}\n\n{text}".strip()})
    return f"{entry.name}: added to the annotation."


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
    message = f"{overlay().book.entries[entry.id].name} is as the book has it again."
    if entry.secret:
        message += " It is no longer GM only."
    return message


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
    linking = {other.id for _, other, _ in world.touching(entry.id)}
    if not linking:
        return f"Removed {entry.name}."
    entries = "1 entry" if len(linking) == 1 else f"{len(linking)} entries"
    return f"Removed {entry.name}. Links to it stay in {entries}, and now lead nowhere."


def _require_free(call: Call, id_: str, names: Sequence[str]) -> None:
    world = gazetteer_of(call.campaign)
    for name in names:
        other = world.named(name)
        if other and other.id != id_ and _holds_name(other, name):
            offer = Offer(f"Open {other.name}", f"show entry {as_word(handle(world, other))}")
            raise Refusal(f"“{name}” is taken, by the entry {other.name} ({KINDS[other.kind].label.lower()}).", offer)


def _require_no_ones_name(call: Call, title: str) -> None:
    """Links, homelands and Ties with that name would lead to the page, and so become secret."""
    found = Reader(call.campaign).named(title)
    if not found.missing:
        raise Refusal(f"“{title}” means {found.name} already. Give the page a title of its own.")


def _holds_name(entry: Entry, name: str) -> bool:
    """One of the book's aliases is fair game, since there are many, and common words among them."""
    held = [entry.name]
    if entry.own:
        held += entry.aliases
    return name_key(name) in map(name_key, held)


def _with_fields(lore: Lore, fields: EntryFields) -> Lore:
    values: dict[str, Any] = {}
    for key, value in fields.items():
        if isinstance(value, Years | Pin):  # Each is two fields of the record.
            values |= value._asdict()
        else:
            values[key] = value
    lore = replace(lore, **values)
    if lore.kind != JOURNAL_PAGE:
        if "date" in fields:
            raise Refusal("Only a journal page has a date. For a time in the world's history, give a year.")
        return replace(lore, shared=False, date=None)
    if "secret" in fields:
        return replace(lore, shared=not lore.secret)
    return lore


def give_sheet(call: Call, entry: Entry, who: str) -> None:
    _keep(call, replace(_record(call, entry), character=who))


def _record(call: Call, entry: Entry) -> Lore:
    """The campaign's record of it, or an empty one for an entry of the book's that has none yet."""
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
    if lore.name == book.name:
        lore = replace(lore, name="")
    if lore.kind == book.kind:
        lore = replace(lore, kind=None)
    if lore.aliases == book.aliases:
        lore = replace(lore, aliases=None)
    if (lore.year, lore.last_year) == (book.year, book.until):
        lore = replace(lore, year=None, last_year=None)
    return replace(lore, text=lore.text or None)


def _keep(call: Call, lore: Lore) -> None:
    """Store it, or drop it if it no longer changes anything of the book's."""
    lore = _tidied(lore)
    unchanged = Lore(lore.id, lore.amends, lore.book_name, lore.book_kind)
    if lore.amends in overlay().book.entries and lore == unchanged:
        call.drop(lore)
    else:
        call.put(lore)


def _follow(call: Call, before: Reader, was: Entry) -> None:
    """If it has been renamed, links follow it."""
    name = gazetteer_of(call.campaign).entries[was.id].name
    if name == was.name:
        return
    if count := follow_rename(call, before, was.id, was.name, name):
        call.remarks.append(f"Links follow it, in {counted(count, 'place')}.")


def _finished(call: Call, id_: str, links: Sequence[LinkChange]) -> Entry:
    """The entry once these links are made, with a remark on any that lead nowhere."""
    for link in links:
        _link(call, gazetteer_of(call.campaign).entries[id_], link)
    if lore := gazetteer_of(call.campaign).canon.get(id_):
        remember_links(call, written_links(lore))
    reader = Reader(call.campaign)
    entry = reader.world.entries[id_]
    targets = [link[1] for link in CROSS_LINK.finditer(entry.whole_text)]
    targets += [link.target for link in entry.outer_links]
    references = map(reader.reference, dict.fromkeys(targets))
    if missing := [found.name for found in references if found.missing]:
        call.remarks.append(f"No entry yet for {listed(missing, most=5)}.")
    return entry


def _link(call: Call, entry: Entry, change: LinkChange) -> None:
    reader = Reader(call.campaign)
    key = link_key(change.type)
    found = reader.named(change.to)
    other = reader.world.entries.get(found.id)
    if found.id == entry.id:
        raise Refusal(f"{entry.name} can't be linked to itself.")
    if change.back and key in LINK_TYPES:
        inverse = LINK_TYPES[key].inverse
        raise Refusal(f"{stored_words(change.type)} is built in, and reads “{inverse}” from the other end.")
    type_ = link_type(change.type, change.back)
    was_linked = False
    # A mutual link may have been written at either end, and must not outlive a change at the other.
    if other and (type_.is_mutual or _has_mutual(other, Link(key, entry.id))):
        was_linked = _unlink(call, other, change.type, entry.id)
    was_linked |= _unlink(call, entry, change.type, found.id)
    if change.how == "not":
        if not was_linked:
            raise Refusal(f"{entry.name} has no link “{type_.label.lower()}” to {found.name}.")
        return
    if meant := slip_for(call.before.campaign, change.type):
        call.remarks.append(f"“{change.type}” is taken as your own word. Did you mean {meant}, which is built in?")
    lore = _record(call, entry)
    kept = [old for old in lore.links if link_key(old.type) != key or reader.named(old.to).id != found.id]
    secret = change.how == "secret"
    if secret or not reader.is_shipped(entry, Link(key, found.id)):
        to = handle(reader.world, other) if other else change.to
        kept.append(Relation(stored_words(change.type), to, secret=secret, back=change.back))
    _keep(call, replace(lore, links=tuple(kept)))


def _has_mutual(entry: Entry, link: Link) -> bool:
    return link in entry.links and entry.type_of(link).is_mutual


def _unlink(call: Call, entry: Entry, words: str, target: str) -> bool:
    """Says whether there was such a link."""
    reader = Reader(call.campaign)
    key = link_key(words)

    def is_target(found: str) -> bool:
        both_missing = found.startswith(MISSING) and target.startswith(MISSING)
        return found == target or (both_missing and name_key(found) == name_key(target))

    now = reader.world.entries[entry.id]
    links = [link for link in (*now.links, *now.outer_links) if link.type == key]
    if not any(is_target(reader.reference(link.target).id) for link in links):
        return False
    lore = _record(call, entry)
    kept = [old for old in lore.links if link_key(old.type) != key or not is_target(reader.named(old.to).id)]
    if reader.is_shipped(entry, Link(key, target)):
        to = handle(reader.world, reader.world.entries[target])
        kept.append(Relation(stored_words(words), to, struck=True))
    _keep(call, replace(lore, links=tuple(kept)))
    return True
