"""`via REFEREE`: who reported a call."""

from gm_companion.language.call import Call
from gm_companion.language.command import Command
from gm_companion.language.grammar import Argument, Maybe, Missing, Reading
from gm_companion.language.kinds.arguments import Clause, Name, tidy
from gm_companion.language.kinds.names import Who, is_in_a_name
from gm_companion.language.kinds.when import when_length
from gm_companion.language.words import Word, Words, as_word
from gm_companion.rules.refusal import Forbidden, Refusal
from gm_companion.rules.text import plain

REFEREE = Name("REFEREE")


def set_author(call: Call, name: str) -> None:
    """This referee reported the call. Their name is spelt as it was when they were first heard."""
    name = tidy(name, "A referee's name")
    phone = call.request.phone
    if phone and plain(name) != plain(phone):
        raise Forbidden(f"This is {phone}'s phone, so its calls can't be {name}'s.")
    known = (referee for referee in call.history.referees() if plain(referee) == plain(name))
    call.author = phone or next(known, name)


def via_words(author: str) -> str:
    """For the end of a line, with a space before them."""
    if not author:
        return ""
    return f" via {as_word(author)}"


def take_via(call: Call, words: Words, command: Command[...] | None = None) -> None:
    """Take `via REFEREE` out of a command's words, unless it is part of a name or of free text."""
    places = [place for place, word in enumerate(words.left) if word.keyword == "via"]
    places = [place for place in places if not _is_in_a_name(call, words, place)]
    if not places:
        return
    place = places[-1]
    if command and _has_free_text(command):
        if not _ends_the_call(words, place) or _reads_as_text(call, words, place, command):
            return
    elif len(places) > 1:
        raise Refusal("A call has one referee. Give each referee's call a line of its own.")
    if place + 1 == len(words.left):
        raise Missing(REFEREE)
    _require_a_name(words, place + 1)
    _, name = words.take(2, place)
    set_author(call, name.text)


def _is_in_a_name(call: Call, words: Words, place: int) -> bool:
    """`Lucia Via Roma 3b`; or `hit Via 3b`, where no referee's name follows it."""
    is_last = place + 1 == len(words.left)
    names_no_referee = is_last or not _could_be_a_referee(words, place + 1)
    if names_no_referee and any(plain(person.name) == "via" for person in call.campaign.everyone):
        return True
    runs = [words.run(2, place)]
    if place:
        runs.append(words.run(2, place - 1))
    return any(run and is_in_a_name(call.campaign, run) for run in runs)


def _has_free_text(command: Command[...]) -> bool:
    """A name may hold the word too, as in `show entry Via Appia`, except in a call about someone."""
    arguments = [_unwrapped(argument) for argument in command.arguments]
    if any(argument.takes_any_text for argument in arguments):
        return True
    return bool(arguments) and not isinstance(arguments[0], Who)


def _unwrapped(argument: Argument) -> Argument:
    if isinstance(argument, Clause | Maybe):
        return argument.inner
    return argument


def _ends_the_call(words: Words, place: int) -> bool:
    """Only a name follows it, and perhaps a WHEN."""
    after = len(words.left) - place - 2
    return after == 0 or (after > 0 and when_length(words, place + 2) == after)


def _reads_as_text(call: Call, words: Words, place: int, command: Command[...]) -> bool:
    """The command can be read with these words left in. Text that is all in quotes has ended before them."""
    if _follows_quoted_text(words.left[:place], command):
        return False
    try:
        command.read(Reading(call.trial(), Words(words.line, list(words.left))))
    except Refusal:
        return False
    return True


def _follows_quoted_text(before: list[Word], command: Command[...]) -> bool:
    """`place 17 "by the ford" via Kit`, but not `note he said "go" via the bridge`."""
    if not before or not before[-1].quoted or before[-1].unclosed:
        return False
    return len(before) <= len(command.arguments)


def _require_a_name(words: Words, place: int) -> None:
    word = words.left[place]
    if ";" in word.raw and not word.quoted:
        raise Refusal("A line has one referee, so via goes at its end.")
    if not _could_be_a_referee(words, place):
        raise Refusal(f"“{word.text}” is not a referee's name. Say who reported it, as in: via Kit")


def _could_be_a_referee(words: Words, place: int) -> bool:
    word = words.left[place]
    return word.text[:1].isalpha() and not word.unclosed and "=" not in word.keyword and not when_length(words, place)
