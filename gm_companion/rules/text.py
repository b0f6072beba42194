"""Comparing words the way people type them."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

# Letters and marks that Unicode doesn't decompose, but that people type plainly.
_PLAIN = str.maketrans(
    {"’": "'", "‘": "'", "`": "'", "ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i", "−": "-", "–": "-"}
)


@lru_cache(maxsize=32_768)
def plain(text: str) -> str:
    """Without case, accents or spare spaces."""
    letters = text.casefold()
    if not letters.isascii():
        letters = "".join(c for c in unicodedata.normalize("NFKD", letters) if not unicodedata.combining(c))
    return " ".join(letters.translate(_PLAIN).split())


@lru_cache(maxsize=32_768)
def squash(text: str) -> str:
    """Only the letters and digits, so that `Half Horse` and `half-horse` are one word."""
    return "".join(filter(str.isalnum, plain(text)))


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The choice that `word` is most likely a slip for, if any is close."""
    from rapidfuzz import process  # Only mistakes pay for this import.
    from rapidfuzz.distance import OSA

    found = process.extractOne(
        word, list(choices), scorer=OSA.normalized_similarity, processor=plain, score_cutoff=cutoff
    )
    return found[0] if found else None


def did_you_mean(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str:
    """A sentence to end a refusal with, or nothing."""
    near = nearest(word, choices, cutoff)
    return f" Did you mean {near}?" if near else ""


def listed(items: Sequence[str], joint: str = "and", most: int = 12) -> str:
    """`a, b and c`, cut short past `most`."""
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1} more"]
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
