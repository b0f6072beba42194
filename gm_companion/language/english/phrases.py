"""Finding every phrase in a line: the vocabulary's, the campaign's own, and names, numbers, times and places."""

from collections.abc import Iterable, Sequence
from itertools import count, zip_longest

from gm_companion.campaign.derived import derived
from gm_companion.campaign.queries.catalogue import catalogue_of
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables.own_words import A_PLACE
from gm_companion.language.call import Call
from gm_companion.language.english.numbers import add_numbers
from gm_companion.language.english.people import Cast, add_people, add_strangers, cast_of
from gm_companion.language.english.places import add_guessed_places, add_places, places_in_use
from gm_companion.language.english.sentence import Sentence
from gm_companion.language.english.slips import ANY_SLIP_IN_A_WORD, slips_for
from gm_companion.language.english.times import add_times
from gm_companion.language.english.tokens import Token, key_of, tokens_of
from gm_companion.language.english.vocabulary import (
    Phrasebook,
    Sense,
    is_everyday,
    known_words,
    mendable_words,
    ordinary_words,
    respellings,
    vocabulary,
)

_PAUSES = (",", ".", ":", "-", "—", "!", "(", ")", "...", "=")
_OF_A_KIND = (
    {"PERSON", "TALLY"},
    {"GRADE", "CURT_GRADE", "CODE", "FIGURE", "STATE"},
    {"PART", "SIDED_PART"},
    {"SIDE"},
    {"PLACE_NAME"},
)
LONGEST_LABEL = 4  # Words.


def sentence_of(call: Call, tokens: Sequence[Token]) -> Sentence:
    campaign = call.campaign
    cast = cast_of(campaign)
    things = [_on_sheets(campaign), places_in_use(campaign), _of_the_moment(call)]
    own = _in_shipped_words(campaign, _said_once(_with_times_parted(tokens, cast)))
    sentence = Sentence([_mended(token, cast, things) for token in own])
    for at in range(len(sentence)):
        _add_words(sentence, at, things)
    add_numbers(sentence, cast.numbers)
    add_people(sentence, cast)
    add_times(sentence, call.moment_made)
    for at in range(len(sentence)):
        _add_free_words(sentence, at)
        _add_slash(sentence, at)
        _add_hesitation(sentence, at)
    add_places(sentence, call.campaign)
    is_about_a_timer = any(sentence.has(at, "TIMER", "REMIND", "CLOCK", "give") for at in range(len(sentence)))
    for at in reversed(range(len(sentence))):
        if is_about_a_timer:
            _add_labels(sentence, at)
        _mark_a_fresh_call(sentence, at)
        _pass_over_noise(sentence, at)
    return sentence


def add_guesses(sentence: Sentence) -> bool:
    """Let words that mean nothing be a stranger's name, or a place. It says whether any could be."""
    before = sentence.count
    add_strangers(sentence)
    add_guessed_places(sentence)
    return sentence.count > before


@derived("words")
def _own_words(campaign: Campaign) -> Phrasebook[str]:
    book: Phrasebook[str] = Phrasebook()
    for own in campaign.tables["words"].values():
        if own.means != A_PLACE and key_of(own.name) not in vocabulary().meanings:
            book.add(key_of(own.name), own.means)
    return book


def _with_times_parted(tokens: Sequence[Token], cast: Cast) -> list[Token]:
    """The x of `singlex2` is a word of its own, and no slip. That of `Alex 2b` isn't."""
    parted: list[Token] = []
    for token, following in zip_longest(tokens, tokens[1:]):
        is_word_and_x = token.text.endswith("x") and token.text[:-1] in known_words()
        is_a_word = token.text in known_words() or token.text in ordinary_words()
        is_a_name = (token.text,) in cast.names.meanings
        is_counted = following is not None and following.text.isdecimal()
        if is_word_and_x and is_counted and not is_a_word and not is_a_name:
            parted += [Token(token.text[:-1], token.raw[:-1], token.start), Token("x", token.raw[-1], token.end - 1)]
        else:
            parted.append(token)
    return parted


def _said_once(tokens: Sequence[Token]) -> Sequence[Token]:
    """Without an `I say again`, if what follows it is word for word what came before it."""
    words = [token.text for token in tokens]
    for at in range(1, len(words)):
        for end, senses in vocabulary().starting(words, at):
            if Sense("SAY_AGAIN") not in senses:
                continue
            before = [word for word in words[:at] if word not in _PAUSES]
            again = [word for word in words[end:] if word not in _PAUSES]
            if again and before[-len(again) :] == again:
                return tokens[:at]
    return tokens


def _in_shipped_words(campaign: Campaign, tokens: Sequence[Token]) -> list[Token]:
    """With what each of the campaign's own words means in its place."""
    words = [token.text for token in tokens]
    plain_tokens: list[Token] = []
    own_words = _own_words(campaign)
    at = 0
    while at < len(tokens):
        if found := list(own_words.starting(words, at)):
            at, meanings = found[-1]
            means = meanings[0].removeprefix("a ").removeprefix("an ")  # The line has its own.
            if means.isdecimal():
                means = f"#{means}"
            plain_tokens += tokens_of(means)
        else:
            plain_tokens.append(tokens[at])
            at += 1
    return plain_tokens


def _add_names(book: Phrasebook[Sense], kind: str, names: Iterable[str]) -> None:
    """Each by the whole of it, or by any telling word."""
    for name in sorted(set(names)):
        key = key_of(name)
        telling = [(word,) for word in key if word.isalpha() and not is_everyday(word)]
        for each in {key, *telling}:
            book.add(each, Sense(kind, name))


@derived("characters", "skills", "abilities")
def _on_sheets(campaign: Campaign) -> Phrasebook[Sense]:
    book: Phrasebook[Sense] = Phrasebook()
    sheets = [who.sheet for who in campaign.cast]
    abilities = {ability.name for sheet in sheets for ability in sheet.abilities}
    for name in abilities.union(entry.name for entry in catalogue_of(campaign).abilities):
        if Sense("TREATMENT") not in [Sense(each.kind) for each in vocabulary().meanings.get(key_of(name), ())]:
            book.add(key_of(name), Sense("ABILITY", name))
    _add_names(book, "TIE_NAME", (tie.name for sheet in sheets for tie in sheet.ties))
    return book


def _of_the_moment(call: Call) -> Phrasebook[Sense]:
    book: Phrasebook[Sense] = Phrasebook()
    _add_names(book, "TIMER_NAME", (timer.name for timer in call.campaign.timers.values()))
    scenes = [scene.name for scene in call.campaign.scenes.values() if not scene.closed]
    _add_names(book, "SCENE", scenes)
    for place in scenes:
        book.add(key_of(place), Sense("PLACE_NAME"))
    for referee in call.history.referees():
        book.add(key_of(referee), Sense("KNOWN_REFEREE", referee))
    return book


def _mended(token: Token, cast: Cast, things: list[Phrasebook[Sense]]) -> Token:
    """The word that it was meant for, if it is no word itself and only one meaning fits."""
    word = token.text
    if word == "w/":
        return token._replace(text="with")
    if not word.isalpha() or word in known_words() or word in ordinary_words():
        return token
    if (
        any((word,) in book.meanings for book in things)
        or (word,) in cast.names.meanings
        or word.removesuffix("s") in cast.batches
    ):
        return token
    if word in respellings():
        return token._replace(text=respellings()[word])
    named = [key[0] for book in things for key, senses in book.meanings.items() if _is_mendable(key, senses)]
    near = [*slips_for(word, [*mendable_words(), *named], ANY_SLIP_IN_A_WORD), *cast.nearly(word)]
    values = {frozenset(_values_of(each)) for each in near}
    if not near or not frozenset.intersection(*values):
        return token
    return token._replace(text=max(near, key=lambda each: (each[-1] == word[-1], -len(each), each)))


def _is_mendable(key: tuple[str, ...], senses: list[Sense]) -> bool:
    return len(key) == 1 and senses[0].kind in ("TIE_NAME", "ABILITY")


def _values_of(word: str) -> set[str]:
    """`single` and `singles` have one value, and `bind` and `binds` too. Tenses of first aid differ by more."""
    senses = vocabulary().meanings.get((word,), ())
    return {sense.value or sense.kind for sense in senses} or {word}


def _add_words(sentence: Sentence, at: int, things: list[Phrasebook[Sense]]) -> None:
    token = sentence.tokens[at]
    if token.text != ",":
        sentence.add(token.text, at, at + 1)
    if token.text == ",":
        sentence.add("COMMA", at, at + 1)
    if token.text in _PAUSES:
        sentence.add(",", at, next(end for end in count(at) if sentence.word(end) not in _PAUSES))
    if token.text in (*_PAUSES, ";"):
        sentence.add("BREAK", at, at + 1)
    if token.is_quoted:
        sentence.add("QUOTED", at, at + 1, token.raw[1:-1])
        sentence.add("LABEL", at, at + 1, token.raw[1:-1])
        sentence.add("LOOSE_LABEL", at, at + 1, token.raw[1:-1])
    for book in (vocabulary(), *things):
        for end, senses in book.starting(sentence.words, at):
            for kind, value in senses:
                sentence.add(kind, at, end, value)
    for end in sentence.ends("SPOKEN_MARK", at):
        sentence.add(",", at, end)
        sentence.add("BREAK", at, end)


def _add_free_words(sentence: Sentence, at: int) -> None:
    """A NEW_WORD means nothing that we know of, so it may be a referee's name or describe a place."""
    token = sentence.tokens[at]
    if not token.text[:1].isalpha():
        return
    is_new = len(sentence.phrases[at]) == 1 and token.text not in known_words() and not _is_within_a_name(sentence, at)
    if is_new or sentence.has(at, "NAMED"):
        sentence.add("ANY_WORD", at, at + 1, token.raw)
    if is_new:
        sentence.add("NEW_WORD", at, at + 1, token.raw)
    if is_new and (token.raw.istitle() or token.text not in ordinary_words()):
        sentence.add("NEW_NAME", at, at + 1, token.raw)
    if is_new and token.raw.istitle():
        sentence.add("CAPITALISED", at, at + 1)


def _add_slash(sentence: Sentence, at: int) -> None:
    """It is a comma in `17/double/leg`, but between two of a kind it means `or`. An arrow there is a correction."""
    if sentence.has(at, "ARROW"):
        sentence.add("to", at, at + 1)
    elif sentence.word(at) != "/":
        return
    if (
        sentence.word(at) == "/"
        and sentence.follows(at, "PART", "SIDED_PART", "CODE")
        and sentence.has(at + 1, "NAMED")
    ):
        sentence.add("BREAK", at, at + 1)
    ends_a_wound = sentence.follows(at, "PART", "SIDED_PART") and sentence.has(at + 1, "GRADE", "SIDE", "STATE")
    if not are_of_a_kind(sentence, at, at + 1) and not ends_a_wound:
        sentence.add(",", at, at + 1)


def are_of_a_kind(sentence: Sentence, end: int, start: int) -> bool:
    """What ends at one word and what starts at another are both people, or both grades, or the like."""
    return any(sentence.has(start, *kinds) and sentence.follows(end, *kinds) for kinds in _OF_A_KIND)


def _add_hesitation(sentence: Sentence, at: int) -> None:
    """It is noise, and so are the commas round it: `took a, um, double`."""
    for end in sentence.ends("HESITATION", at):
        for start in {at, at - sentence.has(at - 1, "COMMA")}:
            sentence.add("NOISE", start, end)
            sentence.add("NOISE", start, sentence.after(end, ","))


def _is_within_a_name(sentence: Sentence, at: int) -> bool:
    return any(end > at for start in range(at) for end in sentence.ends("NAMED", start))


def _add_labels(sentence: Sentence, at: int) -> None:
    """A timer's name. After `for` or `called` it is LOOSE, and may hold words such as `check` or `next`."""
    is_plain = not sentence.has(at, "CANCEL", "EXTEND", "PAUSE", "RESTART", "OPENER", "CONTROL")
    for last in range(at, at + LONGEST_LABEL):
        if last > at and sentence.word(last) == "the":
            continue
        is_a_suffix = (
            last > at and sentence.word(last).isdecimal() and sentence.has(last + 1, "in", "for", ",", "TIMER")
        )
        if not is_a_suffix and not _may_be_in_a_label(sentence, last):
            return
        is_plain = is_plain and not sentence.has(last, "DOUBT", "CANCELLED", "FINISHED", "DIES", "TIMER_NEWS")
        sentence.add("LOOSE_LABEL", at, last + 1, sentence.as_typed(at, last + 1))
        if is_plain:
            sentence.add("LABEL", at, last + 1, sentence.as_typed(at, last + 1))


def _may_be_in_a_label(sentence: Sentence, at: int) -> bool:
    """It can't be part of a length of time, or of another call, and it takes nothing back."""
    if not sentence.word(at)[:1].isalpha() or sentence.has(at, "NO_LABEL", "AMOUNT", "TIMER", "GRADE", "STATE", "DEAD"):
        return False
    if sentence.has(at, "UNIT") and not sentence.has(at, "ORDINAL"):
        return False
    return all(why in ("question", "intention") and sentence.word(at) != "if" for _, why in sentence.found("DOUBT", at))


def _mark_a_fresh_call(sentence: Sentence, at: int) -> None:
    """One call may run on into the next with no comma, if a wound has plainly ended and a person plainly begins."""
    ends_a_call = sentence.has(at - 1, "GRADE", "PART", "SIDED_PART", "AGO", "PLACE_NAME", "down")
    if sentence.has(at - 1, "CODE") and sentence.word(at).isalpha():
        ends_a_call = True
    is_a_subject = sentence.has(at, "CAST") and sentence.has(at + 1, "GRADE", "STATE", "IS", "TAKES")
    if ends_a_call and (is_a_subject or sentence.has(at, "NAMED")):
        sentence.add("FRESH", at, at)


def _pass_over_noise(sentence: Sentence, at: int) -> None:
    """Whatever starts after an `um` or a `nasty` starts at it too. No adjective ends a call: `14 is dead lucky`."""
    for end in sentence.ends("NOISE", at):
        sentence.add("CLOSER", at, end)
    for start in sentence.ends("NOISE", at) + sentence.ends("ADJECTIVE", at):
        for kind, found in sentence.phrases[start].items():
            for end, value in found:
                sentence.add(kind, at, end, value)
