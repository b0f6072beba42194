"""A line that has waited to be mended still means the time at which it came in."""

from gm_companion.campaign.history import History
from gm_companion.campaign.present import Present
from gm_companion.commands.blows import CASUALTIES, Blows, around_semicolons
from gm_companion.commands.downs import bare_down
from gm_companion.commands.grammar import Reading
from gm_companion.commands.interpreter import begin, is_accepted
from gm_companion.commands.when import When, read_when, when_length, when_words
from gm_companion.commands.words import Word, Words
from gm_companion.rules.refusal import Refusal

PROMPTLY = 15_000  # Mended this soon, it is left as typed.

Edit = tuple[int, int, str]  # From, to, and what goes there.


def as_of(present: Present, history: History, line: str, entered: int) -> str:
    """The line with its times counted from `entered`, and that time added where it has none.

    If it would be refused like that, it is left as it was.
    """
    waited = present.moment.at - entered
    if waited < PROMPTLY:
        return line
    try:
        command, reading = begin(present, history, line)
        if not any(isinstance(argument, When | Blows) for argument in command.arguments) or not reading.words:
            return line
        is_a_hit = command.name == "hit"
        edits = []
        for words in _calls(reading.words):
            edits += _dating(Reading(reading.call, Words(line, words)), entered, is_a_hit)
    except Refusal:
        return line
    dated = line
    for start, end, text in reversed(edits):
        dated = dated[:start] + text + dated[end:]
    return dated if is_accepted(present, history, dated) else line


def _calls(words: Words) -> list[list[Word]]:
    """Its words, between semicolons and without keys."""
    words.take_keys()
    calls: list[list[Word]] = [[]]
    for piece in (piece for word in words.left for piece in around_semicolons(word)):
        if piece.raw == ";":
            calls.append([])
        else:
            calls[-1].append(piece)
    return [call for call in calls if call]


def _dating(reading: Reading, entered: int, is_a_hit: bool) -> list[Edit]:
    call = reading.call
    words = reading.words
    end = words.left[-1].end
    edits: list[Edit] = []
    has_a_time = is_a_hit and _could_be_details(reading)
    while words:
        length = when_length(words, 0)
        when = words.take(length or 1)
        if length:
            has_a_time = has_a_time or not (is_a_hit and words)
        if length and when[0].keyword != "now" and not when[0].raw.startswith("@"):
            at = read_when(reading, when) - (call.now - entered)
            edits.append((when[0].start, when[-1].end, when_words(call, at).strip()))
    return edits if has_a_time else [*edits, (end, end, when_words(call, entered))]


def _could_be_details(reading: Reading) -> bool:
    """A time of their own would keep wounds from being the details of a bare `down`."""
    copy = Reading(reading.call, Words(reading.words.line, list(reading.words.left)))
    copy.needed = 1
    try:
        casualties = CASUALTIES.read(copy)
    except Refusal:
        return False
    characters = reading.call.campaign.characters
    return any(bare_down(reading.call, characters[who.id]) for who in casualties)
