"""From a typed line to its outcome."""

from collections.abc import Iterable
from functools import partial
from random import Random

from gm_companion.campaign.baselines import DeeplySealed, Sealed
from gm_companion.campaign.history import History
from gm_companion.campaign.present import Present
from gm_companion.campaign.records import Change
from gm_companion.campaign.sealing import reopening
from gm_companion.commands.aftermath import aftermath
from gm_companion.commands.blows import blow_length, has_location
from gm_companion.commands.call import Call
from gm_companion.commands.effects import Pace, Wait
from gm_companion.commands.everyday import one_slip_from
from gm_companion.commands.grammar import COMMANDS, Command, Missing, Reading
from gm_companion.commands.index import ALIASES, PREFIXES
from gm_companion.commands.names import matching
from gm_companion.commands.offers import tried
from gm_companion.commands.settling import settle
from gm_companion.commands.words import Word, Words, is_blank, split
from gm_companion.rules.refusal import Illegal, Offer, Refusal
from gm_companion.rules.text import listed

LONGEST_LINE = 100_000  # An entry of the GM's own world is saved as one command.
LONGEST_LOOKUP = 3  # Words. Any more are a sentence, not a name to find.
_UNSEEN = Random()  # Dice for calls that are only being tried.
_SPELLINGS = (*COMMANDS, *ALIASES)
_COMMAND_WORDS = frozenset(name.split()[0] for name in _SPELLINGS)


class Outcome:
    def __init__(self, command: Command, call: Call, message: str) -> None:
        self.command, self.message = command.name, message
        self.words, self.campaign, self.changes = call.line, call.campaign, call.changes
        self.kind = call.kind or ("entry" if self.changes else None)  # None: there is nothing to save.
        self.entry, self.happened, self.data, self.effect = call.entry, call.happened, call.data, call.effect
        self.rolled = call.rolled
        self.before, self.at, self.concerns = call.before.campaign, call.now, call.reported
        self.reopened: list[Change] = []  # Sealed history that had to be brought back first.
        self.offers = tuple(call.offers)  # What the referee may want to say next.


def begin(present: Present, history: History, line: str, chance: Random = _UNSEEN) -> tuple[Command, Reading]:
    """Which command this is, with its words ready to read."""
    if len(line) > LONGEST_LINE:
        raise Refusal(f"A command can have at most {LONGEST_LINE} characters, and this has {len(line)}.")
    if bad := next((c for c in line if (c < " " and not c.isspace()) or "\ud800" <= c <= "\udfff"), None):
        raise Refusal(f"The line holds a character that is not text (U+{ord(bad):04X}).")
    if line.strip() and is_blank(line):
        raise Refusal("A line that starts with # is a comment. For a remark in the Chronicle, use note.")
    found = split(line)
    words = Words(line[: found[-1].end] if found else "", found)
    call = Call(present, history, words.line.strip(), chance)
    while len(words.left) > 1 and words.left[0].keyword in PREFIXES:
        COMMANDS[words.take()[0].keyword].handler(call)
    if not words:
        raise Refusal("Type a command, or help.")
    for count in (2, 1):
        name = " ".join(word.keyword for word in words.left[:count])
        if len(words.left) >= count and (name := ALIASES.get(name, name)) in COMMANDS:
            words.take(count)
            return COMMANDS[name], Reading(call, words)
    if words.left[0].keyword in _COMMAND_WORDS:
        raise _half_a_command(words)
    if _is_a_call(present, words):
        return COMMANDS["hit"], Reading(call, words)
    raise _unknown(words)


def _is_a_call(present: Present, words: Words) -> bool:
    """`hit` may be left out."""
    first = words.left[0]
    if first.raw.removeprefix("#")[:1].isdecimal() or first.quoted or "," in first.raw or "*" in first.raw:
        return True
    if matching(first.text, present.campaign.everyone):
        return True
    return bool(blow_length(words, 1)) and not (words.left[1].raw.isdecimal() and _near_command(first))


def _near_command(word: Word) -> str | None:
    return one_slip_from(word.text, sorted(_COMMAND_WORDS))


def _half_a_command(words: Words) -> Refusal:
    """The first word of a command of two, such as `keep`, is no more a name than any other command is."""
    first = words.left[0].keyword
    seconds = [name.split()[1] for name in _SPELLINGS if name.startswith(f"{first} ")]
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
    return Refusal(reason, Offer("Look it up in the gazetteer", f"find {words.line}", "spelling"))


def _attempt(present: Present, history: History, line: str, chance: Random = _UNSEEN) -> Outcome:
    command, reading = begin(present, history, line, chance)
    call = reading.call
    try:
        message = command.handler(call, *command.read(reading))
        if call.campaign.people is not call.before.campaign.people:
            from gm_companion.commands.topics.canon import follow_renames

            follow_renames(call)
        settle(call)
    except Missing as missing:
        missing.message += f" The form is: {command.usage}"
        raise
    except Illegal as illegal:
        overrule = Offer("Overrule", f"overrule {call.line}", "overrule")
        raise Illegal(illegal.message, *illegal.offers, overrule) from None
    return Outcome(command, call, " ".join([message, *call.remarks, *aftermath(call)]))


def interpret(present: Present, history: History, line: str, chance: Random = _UNSEEN) -> Outcome:
    """Raises a refusal. Its offers have each been tried, as have an outcome's."""
    try:
        outcome = _attempt(present, history, line, chance)
    except Refusal as refusal:
        refusal.offers = working_offers(present, history, [*_other_commands(present, line), *refusal.offers])
        raise
    if outcome.offers:
        outcome.offers = working_offers(Present(outcome.campaign, present.moment), history, outcome.offers)
    return outcome


def interpret_reopening(present: Present, history: History, line: str, chance: Random, live: bool) -> Outcome:
    """The same, reopening as much sealed history as the command reaches back to. That is too slow for a preview."""
    reopened: list[Change] = []
    while True:
        try:
            outcome = interpret(present, history, line, chance)
        except (Sealed, DeeplySealed) as sealed:
            if live and isinstance(sealed, DeeplySealed):
                raise
            changes = reopening(present.campaign, history)
            present, reopened = Present(present.campaign.applied(changes), present.moment), reopened + changes
        else:
            outcome.reopened = reopened
            return outcome


def working_offers(present: Present, history: History, offers: Iterable[Offer]) -> tuple[Offer, ...]:
    """Those that would be accepted as things stand, each with its result."""
    return tried(offers, partial(_result_of, present, history))


def is_accepted(present: Present, history: History, line: str) -> bool:
    try:
        _attempt(present, history, line)
    except Refusal:
        return False
    return True


def _result_of(present: Present, history: History, line: str) -> str:
    outcome = _attempt(present, history, line)
    if isinstance(outcome.effect, Wait | Pace):
        raise Refusal("Only the session knows whether its clock may be moved.")
    return "The dice are rolled when you take it." if outcome.rolled else outcome.message


def _other_commands(present: Present, line: str) -> list[Offer]:
    """A refused line may be a sum, or a hit on someone whose name starts like a command."""
    if line[:1] in "(.0123456789":
        return [Offer("Work out the sum", f"coins {line}", "reading")]
    words = Words(line, split(line[:LONGEST_LINE]))
    length = blow_length(words, 1)
    if not length or words.left[0].keyword not in _COMMAND_WORDS or not has_location(words.run(length, 1) or ""):
        return []
    named = matching(words.left[0].text, present.campaign.everyone)
    return [words.offer(f"A hit on {who.name}", words.left[:1], str(who.number)) for who in named[:2]]
