"""A line of English, as the phrases that may start at each of its words."""

from collections.abc import Sequence
from typing import Any

from gm_companion.language.english.parser import Phrases
from gm_companion.language.english.tokens import Token


class Sentence:
    """Phrases overlap, and the grammar chooses among them."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = tokens
        self.words = [token.text for token in tokens]
        self.phrases: list[Phrases] = [{} for _ in range(len(tokens) + 1)]
        self.count = 0  # Of phrases.

    def __len__(self) -> int:
        return len(self.tokens)

    def add(self, kind: str, start: int, end: int, value: Any = "") -> None:
        found = self.phrases[start].setdefault(kind, [])
        if (end, value) not in found:
            found.append((end, value))
            self.count += 1

    def found(self, kind: str, at: int) -> list[tuple[int, Any]]:
        """The phrases of this kind that start here: where each ends, and its value."""
        if not 0 <= at < len(self.words):
            return []
        return self.phrases[at].get(kind, [])

    def ends(self, kind: str, at: int) -> list[int]:
        return [end for end, _ in self.found(kind, at)]

    def has(self, at: int, *kinds: str) -> bool:
        return 0 <= at < len(self.words) and not self.phrases[at].keys().isdisjoint(kinds)

    def starts(self, kind: str, end: int) -> list[int]:
        """Where the phrases of this kind that end here start."""
        return [start for start in range(end) if end in self.ends(kind, start)]

    def follows(self, at: int, *kinds: str) -> bool:
        """A phrase of one of these kinds ends here."""
        return any(self.starts(kind, at) for kind in kinds)

    def word(self, at: int) -> str:
        """Empty beyond either end of the line."""
        if not 0 <= at < len(self.words):
            return ""
        return self.words[at]

    def after(self, at: int, *words: str) -> int:
        """Past the word here, if it is one of these."""
        return at + (self.word(at) in words)

    def as_typed(self, start: int, end: int) -> str:
        text = self.tokens[start].raw
        for at in range(start + 1, end):
            if self.tokens[at].start != self.tokens[at - 1].end:
                text += " "
            text += self.tokens[at].raw
        return text
