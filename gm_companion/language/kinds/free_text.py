"""Names, places and reasons need no quotes, so they could swallow a word that was meant as something else.

Each check here refuses such a line. Quoting the text always gets past them.
"""

import re
from itertools import pairwise

from gm_companion.language.english.vocabulary import is_everyday
from gm_companion.language.grammar import Reading
from gm_companion.language.words import Word, quote
from gm_companion.rules.refusal import Offer, Refusal
from gm_companion.rules.text import plain
from gm_companion.rules.time_grades import NUMBER_WORDS, is_lone_unit, read_duration

_KEY = re.compile(r"[^\W\d][\w-]*=.*")
_TIME = re.compile(r"[-@][0-9].*|[0-9]{1,2}:[0-9]{2}.*|[0-9]{1,2}[ap]m")
_WOUND = re.compile(r"[0-9]{1,2}(b|la|ra|ll|rl),?")
_LEADS_ON = re.compile("about|after|and|at|before|by|every|for|from|in|of|till|to|until|within")
_AMOUNTS = ("a", "an", "couple", "few", "half", "hundred", "quarter", "several", *NUMBER_WORDS)
_TURNS = ("round", "rounds", "turn", "turns")


def swallowed(reading: Reading, text: list[Word], stray: str, meant_as: str, *offers: Offer) -> Refusal:
    """The refusal for a `stray` word in `text` that looks like what `meant_as` says."""
    typed = reading.words.as_typed(text)
    if typed == stray:
        return Refusal(f"Is “{stray}” {meant_as}? If it is meant as text, put it in quotes.", *offers)
    return Refusal(f"Is “{stray}” {meant_as}? If it belongs in “{typed}”, put that in quotes.", *offers)


def in_quotes(reading: Reading, text: list[Word]) -> Offer:
    """The offer to quote the text, for where it is as likely meant whole as not."""
    typed = reading.words.as_typed(text)
    return reading.words.offer(f"It is “{typed}”", text, quote(typed))


def require_unbroken(reading: Reading, words: list[Word]) -> None:
    """Words on both sides of another argument are not one text: `build Flavia player=Alice Smith`."""
    for word, following in pairwise(words):
        if reading.words.line[word.end : following.start].strip():
            raise stranded(reading, following)


def stranded(reading: Reading, word: Word) -> Refusal:
    """The refusal for a word that another argument has cut off from the rest of its text."""
    before = reading.words.before(word)
    reason = f"“{word.text}” doesn't belong here. A value of several words needs quotes, and a list needs commas."
    if not before or "=" in before.raw:
        return Refusal(reason)
    return Refusal(reason, reading.words.offer("Both of them", [before, word], f"{before.raw},{word.raw}"))


def check_text(reading: Reading, words: list[Word]) -> None:
    """For any free text: it holds no key and no time, and doesn't start with one more person."""
    if len(words) == 1 and words[0].quoted:
        return
    _require_no_one_else(reading, words)
    _require_no_other_call(reading, words)
    for place, word in enumerate(words):
        if not word.raw.startswith('"') and _KEY.fullmatch(word.raw):
            raise swallowed(reading, words, word.raw, "a key, which this command doesn't take")
        if _TIME.fullmatch(word.keyword):
            raise swallowed(reading, words, word.raw, "a time, which can't go there")
        if place and word.keyword == "ago" and any(_is_an_amount(each) for each in words[:place][-2:]):
            raise swallowed(reading, words, reading.words.as_typed(words[: place + 1][-3:]), "a time")


def check_place(reading: Reading, words: list[Word]) -> None:
    check_text(reading, words)
    for word in words:
        if _WOUND.fullmatch(word.keyword):
            raise swallowed(reading, words, word.raw, "a wound, which needs a line of its own")


def check_name(reading: Reading, words: list[Word]) -> None:
    """For a name that other arguments follow: it has lost no word to them, and taken none of theirs."""
    _require_no_flag(reading, words)
    if len(words) == 1 and words[0].quoted:
        return
    require_unbroken(reading, words)
    check_text(reading, words)
    _require_no_length(reading, words)
    if reading.words:
        _require_a_clean_end(reading, words, reading.words.left[0])


def _is_an_amount(word: Word) -> bool:
    return word.keyword[:1].isdecimal() or word.keyword in _AMOUNTS


def _require_no_one_else(reading: Reading, words: list[Word]) -> None:
    """`place 17 18 by the ford`."""
    follows_people = len(reading.found) == 1 and isinstance(reading.found[0], list)
    joined = words[0].keyword in ("and", "&")
    first = 1 if joined else 0
    if not follows_people or len(words) <= first:
        return
    word = words[first]
    said = word.keyword.removeprefix("#").rstrip(",")
    cast = reading.call.campaign.everyone
    by_number = any(said == str(who.number) for who in cast)
    is_a_first_name = any(plain(who.name).split()[:1] == [said] for who in cast)
    by_name = is_a_first_name and (joined or len(words) > 1) and not is_everyday(said)
    last_named = reading.words.before(words[0])
    if last_named and (by_number or by_name):
        both = reading.words.offer("Both of them", [last_named, word], f"{last_named.raw},{word.raw}")
        offers = []
        if word is not words[-1]:
            offers.append(both)
        if not joined:
            offers.append(in_quotes(reading, words))
        raise swallowed(reading, words, word.raw, "someone else", *offers)


def _require_no_other_call(reading: Reading, words: list[Word]) -> None:
    """`halt for a fall; 17 3b`."""
    is_past_a_semicolon = False
    for word in words:
        if is_past_a_semicolon and (_WOUND.fullmatch(word.keyword) or word.keyword in ("down", "dying", "dead")):
            raise swallowed(reading, words, word.raw, "part of another call")
        if ";" in word.raw and not word.quoted:
            is_past_a_semicolon = True


def _require_no_flag(reading: Reading, words: list[Word]) -> None:
    """`timer big push 5m`. A flag is beyond doubt only after the argument that follows the name."""
    if all(word.quoted for word in words):
        return
    end = reading.words.left[0].start if reading.words else words[-1].start
    for flag in reading.flags:
        if words[0].start < flag.start < end or flag == reading.words.before(words[0]):
            line = reading.words.line
            without = line[: flag.start] + line[flag.end :].lstrip()
            at_the_end = Offer(f"It means {flag.raw}", f"{without} {flag.raw}", "reading")
            whole = sorted([*words, flag], key=lambda word: word.start)
            offers = [at_the_end, in_quotes(reading, whole)]
            if flag is not whole[-1]:
                offers.reverse()
            raise swallowed(reading, whole, flag.raw, "a word of the command, which goes last", *offers)


def _require_no_length(reading: Reading, words: list[Word]) -> None:
    """`timer tea 5m 10m`, `condition Guy Stunned 2 rounds`."""
    for place, word in enumerate(words):
        if not word.keyword[:1].isdecimal():
            continue
        for length in (words[place : place + 1], words[place : place + 2]):
            text = " ".join(each.keyword for each in length)
            if read_duration(text) is not None:
                raise swallowed(reading, words, text, "a length of time")
            if length[-1].keyword in _TURNS:
                rounds = reading.words.offer(text, length, word.raw)
                raise swallowed(reading, words, text, "a length of time", rounds)


def _require_a_clean_end(reading: Reading, words: list[Word], following: Word) -> None:
    """Where the name stops and the number or duration starts must be beyond doubt."""
    last = words[-1]
    if len(words) > 1 and _LEADS_ON.fullmatch(last.keyword):
        without = reading.words.offer(f"Without “{last.raw}”", [last, following], following.raw)
        offers = []
        if last.keyword in ("for", "about"):
            offers.append(without)
        if last.keyword in ("by", "till", "until"):
            offers.append(reading.words.offer(f"At {following.raw}", [last], "at"))
        raise swallowed(reading, words, last.raw, f"meant to go with “{following.raw}”", *offers)
    if following.keyword[:1].isalpha() and _is_an_amount(last):
        raise swallowed(reading, words, last.raw, f"meant to go with “{following.raw}”")
    two_numbers = last.raw.isdecimal() and following.raw.isdecimal()
    if len(words) > 1 and two_numbers and not _is_someone(reading, words):
        raise swallowed(reading, words, last.raw, "a second number")
    if is_lone_unit(following.keyword):
        one = reading.words.offer(f"1 {following.raw}", [following], f"1 {following.raw}")
        raise Refusal(f"Is “{following.raw}” part of the name, or how long it takes? Give it a number.", one)


def _is_someone(reading: Reading, words: list[Word]) -> bool:
    name = plain(reading.words.as_typed(words))
    return any(plain(who.name) == name for who in reading.call.campaign.everyone)
