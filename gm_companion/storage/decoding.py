"""From a file's bytes to text."""

import locale
import logging
from typing import NamedTuple

from bs4 import UnicodeDammit

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # It would warn on standard error of an empty file.


class Decoded(NamedTuple):
    text: str
    encoding: str

    @property
    def is_assumed(self) -> bool:
        """Bytes don't say which code page they are in, so whoever reads one should say which was taken."""
        return not self.encoding.startswith("utf")


def decoded(data: bytes) -> Decoded:
    """Unicode, or else this computer's own code page, which is what its spreadsheets and editors save in."""
    found = UnicodeDammit(data, user_encodings=["utf-8", locale.getencoding(), "windows-1252"])
    return Decoded(found.unicode_markup or "", found.original_encoding or "utf-8")
