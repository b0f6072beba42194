"""Comparing words the way people type them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

# Letters and marks that Unicode doesn't decompose, but that people type plainly.
_PLAIN = str.maketrans(
    {"’": "'", "‘": "'", "`": "'", "ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i", "−": "-", "–": "-"}
)
# For a character class. These put no spaces within a name: Thai, Lao, Tibetan, Burmese, Khmer, kana, Chinese, Hangul.
UNSPACED_SCRIPTS = (
    r"\u0e00-\u109f\u1780-\u17ff\u3005-\u30ff\u3400-\u9fff\uac00-\ud7a3\uf900-\ufaff\U00020000-\U0003ffff"
)
# Accents on a Latin letter, and the selectors that only choose how a character is drawn.
_LATIN_ACCENTS = re.compile(r"(?<![^\0-\u02ff])[\u0300-\u036f]+|[\ufe00-\ufe0f\U000e0100-\U000e01ef]")
# Marks that belong to a name, but that the writers of its script often leave out.
_OPTIONAL_MARKS = re.compile(
    r"(?<=[α-ω])[\u0300-\u036f]+"  # Greek accents and breathings
    r"|(?<=[аеиоуыэюя])[\u0300\u0301]|(?<=е)\u0308"  # Cyrillic stress, and the dots of ё
    r"|[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7]"  # Hebrew points
    r"|[\u0640\u064b-\u065f\u0670]"  # Arabic vowels, hamza and the stretching stroke
)


@lru_cache(maxsize=32_768)
def plain(text: str) -> str:
    """Without case, Latin accents or spare spaces. Two names are the same if this is.

    In other scripts a mark makes another letter, so ハン is not パン.
    """
    if text.isascii():
        letters = text.lower()
    else:
        decomposed = unicodedata.normalize("NFKD", text).casefold()
        letters = unicodedata.normalize("NFC", _LATIN_ACCENTS.sub("", decomposed))
    return " ".join(letters.translate(_PLAIN).split())


def unmarked(text: str) -> str:
    """`plain`, less the marks that people may not type. It is for finding a name, never for telling two apart."""
    if text.isascii():
        return " ".join(text.lower().replace("`", "'").split())
    decomposed = unicodedata.normalize("NFD", plain.__wrapped__(text))  # Long texts would flush the cache of names.
    return unicodedata.normalize("NFC", _OPTIONAL_MARKS.sub("", decomposed))


def split_words(text: str) -> list[str]:
    r"""The runs of letters and digits, with their marks. A regular expression's `\w` would cut रीमा at each vowel."""
    spaced = (each if unicodedata.category(each)[0] in "LMN" else " " for each in text)
    return "".join(spaced).split()


@lru_cache(maxsize=32_768)
def squash(text: str) -> str:
    """Only the letters and digits, so that `Half Horse` and `half-horse` are one word."""
    return "".join(split_words(plain(text)))


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The choice that `word` is most likely a slip for, if any is close."""
    from rapidfuzz import distance, process  # It takes 10 ms to load, and only a slip needs it.

    scorer = distance.OSA.normalized_similarity
    found = process.extractOne(word, list(choices), scorer=scorer, processor=plain, score_cutoff=cutoff)
    if not found:
        return None
    return found[0]


def places_within(slips: int, word: str, choices: Sequence[str]) -> list[int]:
    """Where those choices are that differ by so many slips at most: a letter added, lost, changed or swapped."""
    from rapidfuzz import distance, process  # As in `nearest`.

    near = process.extract(word, choices, scorer=distance.OSA.distance, score_cutoff=slips, limit=None)
    return [place for _, _, place in near]


def did_you_mean(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str:
    """A sentence to end a refusal with, or nothing."""
    near = nearest(word, choices, cutoff)
    if not near:
        return ""
    return f" Did you mean {near}?"


MOST_NAMED = 8  # People in one sentence of a reply, before "and 12 more".


def listed(items: Sequence[str], joint: str = "and", most: int = 12) -> str:
    """`a, b and c`, cut short past `most`."""
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1} more"]
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {joint} {items[-1]}"


def counted(count: int, noun: str) -> str:
    if count == 1:
        return f"{count} {noun}"
    return f"{count} {noun}s"
