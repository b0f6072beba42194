"""Finding the entry that some words mean."""

from gm_companion.campaign.queries.world import gazetteer_of
from gm_companion.features.canon.arguments import KIND_WORDS
from gm_companion.features.canon.public_world import visible_gazetteer
from gm_companion.language.grammar import Reading
from gm_companion.language.names import matching
from gm_companion.language.words import Word, as_word, quote
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import listed, nearest, plain
from gm_companion.world.entry import BOOK, KINDS, OWN, PLACE_KINDS, Entry
from gm_companion.world.gazetteer import Gazetteer, by_name

_LONGEST_NAME = 12  # In words, for a name without quotes.


def handle(world: Gazetteer, entry: Entry) -> str:
    """What to write for this entry: its name, unless that leads to a namesake."""
    if world.names.find(entry.name) == entry.id:
        return entry.name
    return entry.id if entry.id.startswith(OWN) else BOOK + entry.id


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
        if has_letters and (entry := world.named(words.run(count) or "")):
            words.take(count)
            return entry
    return _by_its_start(reading, world, words.take(room if not reading.needed and words.run(room) else 1))


def _by_its_start(reading: Reading, world: Gazetteer, words: list[Word]) -> Entry:
    text = " ".join(word.text for word in words)
    found = matching(text, world.entries.values())
    if len(found) == 1:
        return found[0]
    names = {entry.name: entry for entry in world.entries.values()}
    near = found or [names[name] for name in filter(None, [nearest(text, names, 0.7)])]
    offers = [reading.words.offer(entry.name, words, as_word(handle(world, entry))) for entry in near[:4]]
    if found:
        raise Refusal(f"“{text}” could be {listed([entry.name for entry in found], 'or', 6)}.", *offers)
    hint = f"Did you mean {near[0].name}?" if near else f"To make one: world add place {quote(text)}"
    if reading.call.before.secrets_hidden:
        raise Refusal(f"No public entry is called “{text}”, and secrets are hidden.", *offers)
    raise Refusal(f"There is no entry called “{text}”. {hint}", *offers)


def take_entries(reading: Reading) -> list[Entry]:
    """Names, with or without commas; `all`; `ours`; or `all:KIND`."""
    world = visible_gazetteer(reading.call.before)
    words = reading.words
    phrases: list[list[Word]] = [[]]
    for word in words.take(len(words.left)):
        for piece in word.pieces():
            phrases += [[]] * (piece.start > word.start)
            phrases[-1].append(piece)
        phrases += [[]] * word.raw.endswith(",")
    chosen: dict[str, Entry] = {}
    for words.left in phrases:
        while words:
            several = _several(world, words.left[0].keyword)
            if several is not None:
                words.take()
            chosen |= {entry.id: entry for entry in ([take_entry(reading)] if several is None else several)}
    return list(chosen.values())


def _several(world: Gazetteer, word: str) -> list[Entry] | None:
    kind = plain(word.removeprefix("all:"))
    if word == "all":
        return [entry for kind in KINDS if kind != "rule" for entry in world.of_kind(kind)]
    if word == "ours":
        return sorted(map(world.entries.__getitem__, world.canon), key=by_name)
    if not word.startswith("all:"):
        return None
    if kind not in KIND_WORDS:
        raise Refusal(f"There is no kind of entry called “{kind}”. Choose {listed(KIND_WORDS, 'or', 30)}.")
    return [entry for each in (PLACE_KINDS if kind == "place" else [kind]) for entry in world.of_kind(each)]
