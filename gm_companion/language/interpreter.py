"""Which command a typed line is."""

from functools import cache

from gm_companion.campaign.present import Present
from gm_companion.language.call import Call
from gm_companion.language.command import COMMANDS, SPELLINGS, Command
from gm_companion.language.english.slips import one_slip_from
from gm_companion.language.grammar import Reading
from gm_companion.language.kinds.blows import blow_length, has_location
from gm_companion.language.kinds.names import people_matching
from gm_companion.language.via import take_via
from gm_companion.language.words import LONGEST_LINE, Word, Words, is_blank, require_text, split
from gm_companion.rules.refusal import Offer, Refusal
from gm_companion.rules.text import listed

LONGEST_LOOKUP = 3  # Words. Any more are a sentence, not a name to find.
SHORTEST_LOOKUP = 3  # Letters. Any fewer are the start of half the gazetteer.


def recognise(call: Call, line: str) -> tuple[Command[...], Reading]:
    """The command, with its words ready to read. Any prefix, such as `overrule`, has been applied to the call."""
    require_text(line)
    if line.strip() and is_blank(line):
        raise Refusal("A line that starts with # is a comment. For a remark in the Chronicle, use note.")
    found = split(line)
    if not found:
        raise Refusal("Type a command, or help.")
    words = Words(line[: found[-1].end], found)
    call.line = words.line.strip()
    while len(words.left) > 1 and is_prefix(words.left[0].keyword):
        prefix = COMMANDS[words.take()[0].keyword]
        if permit := call.request.permit:
            permit.check_name(prefix.name)
        prefix(call)
    for count in (2, 1):
        spelling = " ".join(word.keyword for word in words.left[:count])
        if len(words.left) >= count and spelling in SPELLINGS:
            words.take(count)
            take_via(call, words, SPELLINGS[spelling])
            return SPELLINGS[spelling], Reading(call, words)
    if words.left[0].keyword in _first_words():
        raise _half_a_command(words)
    if words.left[0].keyword != "via":
        take_via(call, words)
    if _is_a_call(call.present, words):
        return COMMANDS["hit"], Reading(call, words)
    raise _unknown(words)


def is_prefix(word: str) -> bool:
    return word in COMMANDS and COMMANDS[word].is_prefix


def starts_a_command(word: str) -> bool:
    return word in _first_words()


@cache
def _first_words() -> set[str]:
    """Every command has been registered before any line is read."""
    return {spelling.partition(" ")[0] for spelling in SPELLINGS}


def _is_a_call(present: Present, words: Words) -> bool:
    """It is a `hit` with that word left out."""
    first = words.left[0]
    is_a_number = first.raw.removeprefix("#")[:1].isdecimal()
    is_several = "," in first.raw or "*" in first.raw
    if is_a_number or is_several or first.quoted:
        return True
    if people_matching(present.campaign, first.text):
        return True
    if not blow_length(words, 1):
        return False
    return not (words.left[1].raw.isdecimal() and _near_command(first))


def _near_command(word: Word) -> str | None:
    return one_slip_from(word.text, sorted(_first_words()))


def _half_a_command(words: Words) -> Refusal:
    """The first word of a command of two, such as `keep`, is no more a name than any other command is."""
    first = words.left[0].keyword
    seconds = [name.split()[1] for name in SPELLINGS if name.startswith(f"{first} ")]
    offers = []
    for word in words.left[1:2]:
        if near := one_slip_from(word.text, seconds):
            offers.append(words.respelt(word, near))
    return Refusal(f"“{first}” starts a command, and goes on with {listed(seconds, 'or')}.", *offers)


def _unknown(words: Words) -> Refusal:
    word = words.left[0]
    if near := _near_command(word):
        return Refusal(f"There is no command “{word.text}”. Did you mean {near}?", words.respelt(word, near))
    reason = f"There is no command “{word.text}”, and nobody is called that. Type help for the list."
    if len(words.left) > LONGEST_LOOKUP or any(letter.isdecimal() for letter in words.line):
        return Refusal(reason)
    if len(words.line) < SHORTEST_LOOKUP and words.line.isascii():
        return Refusal(reason)
    return Refusal(reason, Offer("Look it up in the gazetteer", f"find {words.line}", "spelling"))


def other_commands(present: Present, line: str) -> list[Offer]:
    """A refused line may be a sum, or a hit on someone whose name starts like a command."""
    if line[:1] in "(.0123456789":
        return [Offer("Work out the sum", f"coins {line}", "reading")]
    words = Words(line, split(line[:LONGEST_LINE]))
    length = blow_length(words, 1)
    if not length or words.left[0].keyword not in _first_words():
        return []
    if not has_location(words.run(length, 1) or ""):
        return []
    named = people_matching(present.campaign, words.left[0].text)
    return [words.offer(f"A hit on {who.name}", words.left[:1], str(who.number)) for who in named[:2]]
