"""Where someone lies. A place must end in a word that is known for one, so that it swallows nothing else."""

from collections.abc import Iterator

from gm_companion.language.english.sentence import Sentence

MOST_QUALIFIERS = 3


def add_places(sentence: Sentence, *, any_name: bool) -> None:
    """`any_name`: a word that means nothing may be a place's name too. Such a reading is only offered."""
    for at in range(len(sentence)):
        for start in sentence.ends("NEAR", at):
            for end in _place_ends(sentence, start, any_name):
                text = _text(sentence, at, start, end)
                sentence.add("PLACE", at, end, text)
                if sentence.has(at - 2, "GRADE", "PART", "SIDED_PART", "CODE") and sentence.word(at - 1) == "down":
                    sentence.add("PLACE", at - 1, end, text)  # `A double down by the ford` may not have felled them.
        for start in sentence.ends("TOWARDS", at):
            for end in _place_ends(sentence, start, any_name):
                sentence.add("DESTINATION", at, end, _text(sentence, start, start, end))
        if sentence.has(at - 1, ","):
            for end in _place_ends(sentence, at, any_name=False):
                if _stands_alone(sentence, at, end):
                    sentence.add("PLACE", at, end, sentence.as_typed(at, end))


def _stands_alone(sentence: Sentence, start: int, end: int) -> bool:
    """`17 down, north gate`."""
    means_more = any(sentence.has(at, "PART", "PERSON", "CONTROL", "OPENER", "NEW_WORD") for at in range(start, end))
    if end == start + 1 and sentence.has(start, "NEEDS_A_PREPOSITION"):
        return False
    return not means_more and (end == len(sentence) or sentence.has(end, "BREAK"))


def _text(sentence: Sentence, at: int, name: int, end: int) -> str:
    if sentence.tokens[name].is_quoted:
        return sentence.tokens[name].raw[1:-1]
    if sentence.word(at) == "@":
        return sentence.as_typed(name, end)
    return sentence.as_typed(at, end)


def _place_ends(sentence: Sentence, at: int, any_name: bool) -> Iterator[int]:
    """`the old mill`, `the top of the hill`, `the bridge by Anna's tent`."""
    if sentence.has(at, "QUOTED"):
        yield at + 1
    at = sentence.after(at, "the", "a", "his", "her", "their", "our")
    for _ in range(MOST_QUALIFIERS + 1):
        ends = sentence.ends("PLACE_NAME", at)
        if any_name:
            ends += sentence.ends("NEW_WORD", at)
        if sentence.has(at, "NUMBERED_PLACE"):
            ends += sentence.ends("AMOUNT", sentence.after(at + 1, "#"))
        yield from ends
        for end in (*ends, *sentence.ends("PLACE_PART", at)):
            for start in (*sentence.ends("of", end), *sentence.ends("NEAR", end)):
                if end in ends or sentence.word(end) == "of":
                    yield from _place_ends(sentence, start, any_name)
        qualified = _qualifier_ends(sentence, at)
        if not qualified:
            return
        at = max(qualified)


def _qualifier_ends(sentence: Sentence, at: int) -> list[int]:
    ends = [end for kind in ("PLACE_WORD", "PLACE_NAME", "NEW_WORD") for end in sentence.ends(kind, at)]
    owners = [end for kind in ("NAMED", "FOE") for end in sentence.ends(kind, at)]
    return ends + [end + 1 for end in (*ends, *owners) if sentence.word(end) in ("'s", "'")]
