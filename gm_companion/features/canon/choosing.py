"""Finding the entry that some words mean."""

from gm_companion.campaign.queries.world import gazetteer_of
from gm_companion.features.canon.articles import Reader
from gm_companion.features.canon.public_world import visible_gazetteer
from gm_companion.features.canon.values import KIND_WORDS
from gm_companion.language.call import Call
from gm_companion.language.grammar import Reading
from gm_companion.language.kinds.names import matching
from gm_companion.language.words import Word, as_word, quote
from gm_companion.rules.refusal import Offer, Refusal
from gm_companion.rules.text import listed, nearest, plain
from gm_companion.world.entry import BOOK, KINDS, OWN, PLACE_KINDS, Entry
from gm_companion.world.gazetteer import Gazetteer, by_name

_LONGEST_NAME = 12  # In words, for a name without quotes.


def handle(world: Gazetteer, entry: Entry) -> str:
    """What to write for this entry: its name, unless that leads to a namesake."""
    if world.names.find(entry.name) == entry.id:
        return entry.name
    if entry.id.startswith(OWN):
        return entry.id
    return BOOK + entry.id


def entry_now(call: Call, entry: Entry) -> Entry:
    """An entry that a request holds, as the campaign now has it."""
    if entry.id in visible_gazetteer(call.before).entries:
        return gazetteer_of(call.campaign).entries[entry.id]
    if call.before.secrets_hidden:
        raise Refusal("That is no public entry, and secrets are hidden.")
    raise Refusal(f"{entry.name} is no longer in the world.")


def take_entry(reading: Reading) -> Entry:
    """While secrets are hidden only a public entry can be named, but it is still all of that entry that is given."""
    named = _take_named(reading, visible_gazetteer(reading.call.before))
    return gazetteer_of(reading.call.campaign).entries[named.id]


def _take_named(reading: Reading, world: Gazetteer) -> Entry:
    """The longest run of words that is a whole name needs no quotes."""
    words = reading.words
    room = max(1, len(words.left) - reading.needed)
    for count in range(min(room, _LONGEST_NAME), 0, -1):
        has_letters = count == 1 or any(map(str.isalnum, words.left[count - 1].raw))
        entry = world.named(words.run(count) or "")
        if has_letters and entry:
            words.take(count)
            return entry
    if not reading.needed and words.run(room):  # All that is left is the start of one name.
        return _by_its_start(reading, world, words.take(room))
    return _by_its_start(reading, world, words.take(1))


def _by_its_start(reading: Reading, world: Gazetteer, words: list[Word]) -> Entry:
    text = " ".join(word.text for word in words)
    found = matching(text, world.entries.values())
    if not found and not reading.call.before.secrets_hidden:
        _require_no_character(reading, text)
    if len(found) == 1:
        return found[0]

    def offer(entry: Entry) -> Offer:
        return reading.words.offer(entry.name, words, as_word(handle(world, entry)))

    if found:
        names = listed([entry.name for entry in found], "or", 6)
        raise Refusal(f"“{text}” could be {names}.", *map(offer, found[:4]))
    by_names = {entry.name: entry for entry in world.entries.values()}
    offers = []
    hint = f"To make one: world add place {quote(text)}"
    if near := nearest(text, by_names, 0.7):
        offers.append(offer(by_names[near]))
        hint = f"Did you mean {near}?"
    if reading.call.before.secrets_hidden:
        raise Refusal(f"No public entry is called “{text}”, and secrets are hidden.", *offers)
    raise Refusal(f"There is no entry called “{text}”. {hint}", *offers)


def _require_no_character(reading: Reading, name: str) -> None:
    if who := Reader(reading.call.campaign).bearer_of(name):
        line = f"world add person {as_word(who.name)}"
        if who.hidden:
            line += " secret=yes"
        raise Refusal(f"{who.name} has a sheet, but no entry in the world yet.", Offer("Add one", line))


def take_entries(reading: Reading) -> list[Entry]:
    """Names, with or without commas; `all`; `ours`; or `all:KIND`."""
    world = visible_gazetteer(reading.call.before)
    words = reading.words
    chosen: dict[str, Entry] = {}
    for phrase in between_commas(words.take(len(words.left))):
        words.left = phrase
        while words:
            entries = _several(world, words.left[0].keyword)
            if entries is None:
                entries = [take_entry(reading)]
            else:
                words.take()
            chosen |= {entry.id: entry for entry in entries}
    return list(chosen.values())


def between_commas(words: list[Word]) -> list[list[Word]]:
    phrases: list[list[Word]] = [[]]
    for word in words:
        for piece in word.pieces():
            if piece.start > word.start:
                phrases.append([])
            phrases[-1].append(piece)
        if word.raw.endswith(","):
            phrases.append([])
    return phrases


def _several(world: Gazetteer, word: str) -> list[Entry] | None:
    """The entries that a word such as `all` stands for. None if it is no such word."""
    kind = plain(word.removeprefix("all:"))
    if word == "all":
        return [entry for kind in KINDS if kind != "rule" for entry in world.of_kind(kind)]
    if word == "ours":
        return sorted((world.entries[id_] for id_ in world.canon), key=by_name)
    if not word.startswith("all:"):
        return None
    if kind not in KIND_WORDS:
        raise Refusal(f"There is no kind of entry called “{kind}”. Choose {listed(KIND_WORDS, 'or', 30)}.")
    if kind == "place":
        return [entry for each in PLACE_KINDS for entry in world.of_kind(each)]
    return world.of_kind(kind)
