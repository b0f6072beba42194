"""A text or a name, parted into what is public and what is for the GM only."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from gm_companion.world.secret_marks import HINT, OPENING, TAG, comments, is_secret_callout
from gm_companion.world.secret_reach import secret_spans

_BLANK_LINES = re.compile(r"\n(?:[^\S\n]*\n)+")

_CALLED_SECRET = re.compile(r"\b(secret|secretly|hidden)\b", re.IGNORECASE)


class Passage(NamedTuple):
    text: str
    secret: bool
    inline: bool = False  # A secret within a line or a table, which goes on around it.


def passages(text: str) -> Iterator[Passage]:
    """The public and secret parts in turn. Together they are the whole text."""
    done = 0
    for start, end, inline in secret_spans(text):
        yield Passage(text[done:start], False)
        yield Passage(text[start:end], True, inline)
        done = end
    yield Passage(text[done:], False)


def public_text(text: str) -> str:
    """The text without its secrets. It closes up, so that no gap shows where a secret was."""
    while spans := secret_spans(text):  # A footnote may be left with nothing that refers to it.
        for start, end, inline in reversed(spans):
            before = text[:start].rstrip(" \t")
            after = text[end:]
            if inline and (not before or before.endswith("\n")):
                after = after.lstrip(" \t").removeprefix("\n")
            elif after[:1].isalnum():
                before = text[:start]
            text = before + after
        text = _BLANK_LINES.sub("\n\n", text)
    return text.strip()


def public_name(name: str) -> str:
    """What comes before any mark: `Anna` of `Anna (GM: a spy)`. It is empty if the whole name is secret."""
    if not HINT.search(name):
        return name
    if TAG.search(name) or is_secret_callout(name):
        return ""
    starts = [start for start, _ in comments(name)]
    if mark := OPENING.search(name):
        starts.append(mark.start())
    if not starts:
        return name
    return name[: min(starts)].rstrip(" ([,;–—-")


def public_aliases(aliases: Sequence[str]) -> tuple[str, ...]:
    """Those that players may see. They are typed as one line, so a mark in one takes in all that follow it."""
    shown = []
    for alias in aliases:
        shown.append(public_name(alias))
        if shown[-1] != alias:
            break
    return tuple(filter(None, shown))


def are_marked_secret(phrases: Iterable[str]) -> bool:
    """A link's own words say that it is secret, as `secret lover` does."""
    return any(public_name(words) != words or _CALLED_SECRET.search(words) for words in phrases)
