"""From a file's bytes to text."""

import codecs
import locale
import logging
from typing import NamedTuple

from gm_companion.rules.refusal import Refusal

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # It would warn on standard error of an empty file.


class Decoded(NamedTuple):
    text: str
    encoding: str
    has_gaps: bool = False  # No encoding fitted, and U+FFFD stands for each byte that couldn't be read.

    @property
    def is_assumed(self) -> bool:
        """Bytes don't say which code page they are in, so whoever reads one should say which was taken."""
        return not self.encoding.startswith("utf")


def decoded(data: bytes) -> Decoded:
    """Unicode, or else this computer's own code page, which is what its spreadsheets and editors save in."""
    from bs4 import UnicodeDammit  # It takes 35 ms to load, and all but a tiny campaign opens from a cache.

    found = UnicodeDammit(data, user_encodings=["utf-8", locale.getencoding(), "windows-1252"])
    return Decoded(
        found.unicode_markup or "", found.original_encoding or "utf-8", found.contains_replacement_characters
    )


def decoded_as(data: bytes, encoding: str) -> Decoded:
    """In the encoding that the user has named, or not at all."""
    try:
        return Decoded(data.decode(encoding), codecs.lookup(encoding).name)
    except UnicodeError:
        raise Refusal(f"It can't be read as {encoding}. Choose another encoding.") from None
    except (LookupError, ValueError):
        raise Refusal(f"There is no encoding “{encoding}”. Try one such as cp1250, cp1251 or mac-roman.") from None
