"""Splitting a line into words, and quoting text so that it reads back as one."""

import re
from typing import NamedTuple

from gm_companion.rules.refusal import Offer, OfferKind, Refusal
from gm_companion.rules.text import plain

LONGEST_LINE = 100_000  # An entry of the GM's own world is saved as one command.
_QUOTES = '"“”„'
_QUOTE_MARKS = frozenset(_QUOTES)
_QUOTED = rf"[{_QUOTES}](?:[^{_QUOTES}]|[{_QUOTES}]{{2}})*+[{_QUOTES}]?"
_WORD = re.compile(rf"(?:{_QUOTED}|[^\s{_QUOTES}])++")
_PIECE = re.compile(rf"(?:{_QUOTED}|[^,{_QUOTES}])++")


class Word(NamedTuple):
    """A word as it was typed, and where it starts in its line."""

    raw: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.raw)

    @property
    def quoted(self) -> bool:
        return not _QUOTE_MARKS.isdisjoint(self.raw)

    @property
    def unclosed(self) -> bool:
        return sum(map(self.raw.count, _QUOTES)) % 2 == 1

    @property
    def text(self) -> str:
        """Without its quotes. Inside them, a doubled quote stands for itself."""
        if not self.quoted:
            return self.raw
        return re.sub(_QUOTED, _unquoted, self.raw)

    @property
    def keyword(self) -> str:
        """As a word of the language. Quoting a word keeps it from being one."""
        if self.quoted:
            return ""
        return plain(self.raw)

    def pieces(self) -> list["Word"]:
        """Its parts between commas."""
        return [Word(piece[0], self.start + piece.start()) for piece in _PIECE.finditer(self.raw)]


def _unquoted(match: re.Match[str]) -> str:
    inside = match[0][1:]
    if not Word(match[0], 0).unclosed:
        inside = inside[:-1]
    return re.sub(rf"([{_QUOTES}])[{_QUOTES}]", r"\1", inside)


def is_blank(line: str) -> bool:
    """It is empty, or all comment. `#17 3b` is a call."""
    text = line.lstrip()
    return not text or (text.startswith("#") and not text[1:2].isdecimal())


def require_text(line: str) -> None:
    if len(line) > LONGEST_LINE:
        raise Refusal(f"A command can have at most {LONGEST_LINE} characters, and this has {len(line)}.")
    for character in line:
        is_control = character < " " and not character.isspace()
        if is_control or "\ud800" <= character <= "\udfff":
            raise Refusal(f"The line holds a character that is not text (U+{ord(character):04X}).")


def split(line: str, *, comments: bool = True) -> list[Word]:
    """A line's words, up to any comment, which starts at a `#` that stands alone."""
    if comments and is_blank(line):
        return []
    words = []
    for match in _WORD.finditer(line):
        if comments and match[0] == "#":
            break
        words.append(Word(match[0], match.start()))
    return words


def quote(text: str) -> str:
    return '"' + re.sub(f"([{_QUOTES}])", r"\1\1", text) + '"'


def as_word(text: str) -> str:
    """Quoted only if it has to be."""
    if re.fullmatch(r"[^\W\d][\w'’.-]*", text):
        return text
    return quote(text)


class Words:
    """The words of one command that are still to be read."""

    def __init__(self, line: str, words: list[Word]) -> None:
        self.line = line
        self.left = words

    def __bool__(self) -> bool:
        return bool(self.left)

    def take(self, count: int = 1, at: int = 0) -> list[Word]:
        taken = self.left[at : at + count]
        del self.left[at : at + count]
        return taken

    def run(self, count: int, at: int = 0) -> str | None:
        """Several words as one phrase. A quoted word is a whole phrase already, and joins no other."""
        words = self.left[at : at + count]
        if len(words) < count or (count > 1 and any(word.quoted for word in words)):
            return None
        return " ".join(word.text for word in words)

    def take_keys(self) -> list[Word]:
        """Every KEY=VALUE, wherever it stands."""
        keys = [word for word in self.left if "=" in word.raw and not Word(word.raw.split("=")[0], 0).quoted]
        self.left[:] = [word for word in self.left if word not in keys]
        return keys

    def as_typed(self, words: list[Word]) -> str:
        """The line from the first of these to the last, with whatever lies between."""
        return self.line[words[0].start : words[-1].end]

    def before(self, word: Word) -> Word | None:
        """The word that was typed just before this one, even if it has been read."""
        earlier = split(self.line[: word.start])
        return earlier[-1] if earlier else None

    def offer(self, label: str, instead_of: list[Word], text: str, kind: OfferKind = "reading") -> Offer:
        """The line again, with some words changed."""
        return Offer(label, self.with_instead(instead_of, text), kind)

    def with_instead(self, words: list[Word], text: str) -> str:
        """The line with this text in place of these words."""
        return self.line[: words[0].start] + text + self.line[words[-1].end :]

    def respelt(self, word: Word, meant: str) -> Offer:
        return self.offer(f"Use {meant}", [word], meant, "spelling")
