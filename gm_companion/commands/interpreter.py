"""From a typed line to its outcome."""

from random import Random

from gm_companion.campaign.baselines import DeeplySealed, Sealed
from gm_companion.campaign.history import History
from gm_companion.campaign.present import Present
from gm_companion.campaign.records import Change
from gm_companion.campaign.sealing import reopening
from gm_companion.commands.aftermath import aftermath
from gm_companion.commands.blows import blow_length
from gm_companion.commands.call import Call
from gm_companion.commands.grammar import COMMANDS, Command, Missing, Reading
from gm_companion.commands.index import ALIASES, PREFIXES
from gm_companion.commands.names import matching
from gm_companion.commands.seniority import still_a_hit, still_a_sheet
from gm_companion.commands.settling import settle
from gm_companion.commands.words import Word, Words, split
from gm_companion.rules.refusal import Illegal, Offer, Refusal
from gm_companion.rules.text import nearest

LONGEST_LINE = 100_000  # An entry of the GM's own world is saved as one command.
_UNSEEN = Random()  # Dice for calls that are only being tried.


class Outcome:
    def __init__(self, command: Command, call: Call, message: str) -> None:
        self.command, self.message = command.name, message
        self.words, self.campaign, self.changes = call.line, call.campaign, call.changes
        self.kind = call.kind or ("entry" if self.changes else None)  # None: there is nothing to save.
        self.entry, self.happened, self.data, self.effect = call.entry, call.happened, call.data, call.effect
        self.rolled = call.rolled
        self.before, self.at, self.concerns = call.before.campaign, call.now, call.reported
        self.reopened: list[Change] = []  # Sealed history that had to be brought back first.


def is_blank(line: str) -> bool:
    return line.lstrip()[:1] in ("", "#")


def begin(present: Present, history: History, line: str, chance: Random = _UNSEEN) -> tuple[Command, Reading]:
    """Which command this is, with its words ready to read."""
    if len(line) > LONGEST_LINE:
        raise Refusal(f"A command can have at most {LONGEST_LINE} characters, and this has {len(line)}.")
    if bad := next((c for c in line if (c < " " and not c.isspace()) or "\ud800" <= c <= "\udfff"), None):
        raise Refusal(f"The line holds a character that is not text (U+{ord(bad):04X}).")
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
            if still_a_hit(present, words):
                return COMMANDS["hit"], Reading(call, words)
            if count == 2 and still_a_sheet(present, words):
                continue
            words.take(count)
            return COMMANDS[name], Reading(call, words)
    if _is_a_call(present, words):
        return COMMANDS["hit"], Reading(call, words)
    raise _unknown(words, words.left[0])


def _is_a_call(present: Present, words: Words) -> bool:
    """`hit` may be left out."""
    first = words.left[0]
    if first.raw[0].isdecimal() or first.quoted or "," in first.raw or "*" in first.raw:
        return True
    if matching(first.text, present.campaign.everyone):
        return True
    return bool(blow_length(words, 1)) and not (words.left[1].raw.isdecimal() and _near_command(first))


def _near_command(word: Word) -> str | None:
    return nearest(word.text, [name for name in (*COMMANDS, *ALIASES) if " " not in name])


def _unknown(words: Words, word: Word) -> Refusal:
    near = _near_command(word)
    if not near:
        reason = f"There is no command “{word.text}”, and nobody is called that. Type help for the list."
        return Refusal(reason, Offer("Look it up in the gazetteer", f"find {words.line}"))
    return Refusal(f"There is no command “{word.text}”. Did you mean {near}?", words.offer(f"Use {near}", [word], near))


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
        raise Illegal(illegal.message, *illegal.offers, Offer("Overrule", f"overrule {call.line}")) from None
    return Outcome(command, call, " ".join([message, *call.remarks, *aftermath(call)]))


def interpret(present: Present, history: History, line: str, chance: Random = _UNSEEN) -> Outcome:
    """Raises a refusal, whose offers have each been tried and lead somewhere."""
    try:
        return _attempt(present, history, line, chance)
    except Refusal as refusal:
        a_sum = [Offer("Work out the sum", f"coins {line}")] if line[:1] in "(.0123456789" else []
        offers = (*a_sum, *refusal.offers)
        refusal.offers = tuple(offer for offer in offers if _leads_somewhere(present, history, offer))
        raise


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


def _leads_somewhere(present: Present, history: History, offer: Offer) -> bool:
    try:
        _attempt(present, history, offer.line)
    except Refusal as refusal:
        return bool(refusal.offers) and offer.label not in ("Overrule", "Work out the sum")
    return True
