"""A secret that is typed into the file with a slip stays a secret."""

from collections.abc import Mapping
from typing import Any

from gm_companion.rules.text import nearest, plain, squash

SECRECY_KEYS = ("hidden", "secret")
_OTHER_WORDS = ("hide", "hid", "private", "gmonly", "gm", "ishidden", "issecret", "concealed", "unlisted")
_YES = ("true", "yes", "y", "t", "on", "x", "1")


def means_secret(value: Any) -> bool:
    if isinstance(value, str):
        return plain(value) in _YES or nearest(value, ("true", "yes"), 0.65) is not None
    return isinstance(value, int) and value == 1


def slips_among(unknown: Mapping[str, Any]) -> list[str]:
    """Of some keys that aren't ours, those that say `hidden = true` in another word or spelling.

    One with any other value, such as `secret = "owes the Duke"`, is the GM's own.
    """
    return [spelling for spelling, value in unknown.items() if means_secret(value) and _is_secrecy(squash(spelling))]


def _is_secrecy(word: str) -> bool:
    return word in _OTHER_WORDS or nearest(word, SECRECY_KEYS, 0.65) is not None
