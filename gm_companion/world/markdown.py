"""Markdown to Qt's rich text. HTML stays text, and a web link or an outside picture is only named: none is fetched."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import cache
from html import escape
from typing import TYPE_CHECKING, Any

from gm_companion.world.entry import CROSS_LINK, unlinked
from gm_companion.world.illustrations import (
    NO_ILLUSTRATIONS,
    WRITTEN_PICTURE,
    Illustrations,
    figure_markup,
    illustration_called,
)

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

LinkWriter = Callable[[str, str], str]  # From an id and words, to markup.

# A link or a picture is kept out of Markdown's way as a number between two code points that are never text.
_KEPT = re.compile("\ufdd0([0-9]+)\ufdd1")
# Around words that are to be shaded where they stand.
SHADE_ON = "\ufdd2"
SHADE_OFF = "\ufdd3"
_MAY_BE_MARKDOWN = re.compile(r"[*_`\[\\<~|#>]|&\w+;|^[ \t]*[-+=0-9]|(?<!\n)\n(?!\n)", re.MULTILINE)


def rich_text(text: str, link: LinkWriter, pictures: Illustrations = NO_ILLUSTRATIONS) -> str:
    kept: list[str] = []

    def keep(markup: str) -> str:
        kept.append(markup)
        return f"\ufdd0{len(kept) - 1}\ufdd1"

    def keep_picture(found: re.Match[str]) -> str:
        picture = illustration_called(pictures, found[2])
        return keep(figure_markup(picture, unlinked(found[1]))) if picture else found[0]

    text = WRITTEN_PICTURE.sub(keep_picture, text.replace("\ufdd0", ""))
    text = CROSS_LINK.sub(lambda found: keep(link(found[1], found[2] or found[1])), text)
    if _MAY_BE_MARKDOWN.search(text):
        markup: str = parser().render(text)
    else:  # As nearly all of the book is, which then needs no parser.
        markup = "".join(f"<p>{escape(each)}</p>" for each in text.split("\n\n") if each.strip())
    markup = _KEPT.sub(lambda found: kept[int(found[1])], markup)
    return markup.replace("<p><img", "<p style='line-height: 100%'><img")  # Or a tall picture has a tall gap.


def without_marks(text: str) -> str:
    """Markdown as plain words, with a blank line after each paragraph, heading, item and row of a table."""
    blocks = []
    parts: list[str] = []  # Of one block: a row has one for each cell.
    bullet = ""
    for token in parser().parse(text):
        if token.type == "list_item_open":
            bullet = f"{token.info}. " if token.info else "• "
        elif token.type == "fence":
            blocks.append(token.content.rstrip())
        elif token.type == "inline":
            parts.append("".join(map(_words_of, token.children or ())))
        elif token.type in ("paragraph_close", "heading_close", "tr_close"):
            blocks.append(bullet + " · ".join(filter(None, parts)))
            parts = []
            bullet = ""
    return "\n\n".join(filter(None, blocks))


def _words_of(token: Token) -> str:
    if token.type in ("softbreak", "hardbreak"):
        return "\n"
    return token.content


@cache
def parser() -> MarkdownIt:
    from markdown_it import MarkdownIt  # It takes 25 ms to load, and most sittings show no Markdown.

    # A reference would vanish from the page, and an indented line is far likelier to be prose than code.
    made = MarkdownIt("js-default", {"html": False, "breaks": True}).disable(["reference", "code", "autolink"])
    made.normalizeLink = lambda url: url  # type: ignore[method-assign]
    rules: dict[str, Callable[[Sequence[Token], int], str]] = {
        "image": lambda tokens, at: escape(f"[picture: {tokens[at].content or tokens[at].attrs['src']}]"),
        "link_open": lambda tokens, at: "",
        "link_close": _address,
        "fence": lambda tokens, at: f"<pre>{escape(tokens[at].content.rstrip())}</pre>",
        "heading_open": lambda tokens, at: f"<{_heading_tag(tokens[at])}>",
        "heading_close": lambda tokens, at: f"</{_heading_tag(tokens[at])}>",
        "th_open": lambda tokens, at: "<td class='head'>",
        "th_close": lambda tokens, at: "</td>",
        "td_open": lambda tokens, at: "<td class='cell'>",
    }
    for name, rule in rules.items():
        made.add_render_rule(name, _as_method(rule))
    return made


def _as_method(rule: Callable[[Sequence[Token], int], str]) -> Callable[..., str]:
    def method(_renderer: object, tokens: Sequence[Token], at: int, *_: Any) -> str:
        return rule(tokens, at)

    return method


def _address(tokens: Sequence[Token], at: int) -> str:
    opening = next(tokens[n] for n in range(at, -1, -1) if tokens[n].type == "link_open")
    return escape(f" ({opening.attrs['href']})")


def _heading_tag(heading: Token) -> str:
    """One that is smaller than the entry's own name."""
    return "h3" if heading.tag in ("h1", "h2") else "h4"
