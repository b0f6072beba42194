"""A handout's articles, as a PDF, a web page or Markdown."""

import re
from collections.abc import Sequence
from html import escape
from pathlib import Path

from gm_companion.printing.paper import Paper
from gm_companion.printing.pdf import pdf_bytes
from gm_companion.printing.pictures import embedded
from gm_companion.world.article import Article
from gm_companion.world.entry import CREDITS, CROSS_LINK, Table, unlinked
from gm_companion.world.illustrations import STORED_FILE
from gm_companion.world.rich_text import article_markup

_STYLE = """
    body { font-family: serif; font-size: 14px; color: black; }
    h1 { margin-top: 26px; margin-bottom: 0; }
    p { margin-top: 8px; margin-bottom: 0; }
    pre { white-space: pre-wrap; }
    table { margin-top: 8px; border-collapse: collapse; }
    .title { font-size: 15px; font-weight: bold; color: #555; }
    .subtitle { font-style: italic; margin-top: 0; }
    .caption { font-weight: bold; }
    .label { color: #555; padding-right: 12px; white-space: nowrap; }
    .head, .cell, .remark { border: 1px solid #999; padding: 3px 6px; }
    .head { font-weight: bold; }
    .credit { color: #555; font-size: 11px; margin-top: 24px; }
"""
_WEB_STYLE = """
    body { max-width: 44em; margin: 1em auto; padding: 0 1em; font-size: 17px; line-height: 1.4; background: white; }
    h1 { clear: both; }
"""
_WEB_HEAD = """
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
"""


def _credit(articles: Sequence[Article]) -> str:
    entries = (article.entry for article in articles)
    games = dict.fromkeys(CREDITS[entry.game] for entry in entries if not entry.own)
    return f"Retold in part from {'; '.join(games)}." if games else ""


def _body(articles: Sequence[Article], title: str, pictures: Path | None) -> str:
    body = "".join(article_markup(article, lambda _, words: escape(words), whole=True) for article in articles)
    page = f"<p class='title'>{escape(title)}</p>{body}<p class='credit'>{escape(_credit(articles))}</p>"
    return f"<body>{embedded(page, pictures)}</body>"


def as_pdf(articles: Sequence[Article], title: str, paper: Paper, pictures: Path | None = None) -> bytes:
    body = _body(articles, title, pictures)
    return pdf_bytes(f"<html><head><style>{_STYLE}</style></head>{body}</html>", title, paper)


def as_html(articles: Sequence[Article], title: str, pictures: Path | None) -> bytes:
    """One file, with its pictures inside it."""
    head = f"<head>{_WEB_HEAD}<title>{escape(title)}</title><style>{_STYLE}{_WEB_STYLE}</style></head>"
    return f"<!DOCTYPE html>\n<html>{head}{_body(articles, title, pictures)}</html>\n".encode()


def as_markdown(articles: Sequence[Article], title: str) -> bytes:
    blocks = [f"# {_literal(title)}"]
    for article in articles:
        entry = article.entry
        also = f" · also {', '.join(entry.aliases)}" if entry.aliases else ""
        listed = [(label, ", ".join(each.name for each in found)) for label, found in article.groups]
        blocks += [f"## {_literal(entry.name)}", f"*{_literal(entry.subtitle + also)}*", _harmless(entry.text)]
        blocks += map(_table, entry.tables)
        pairs = (*entry.facts, *entry.remarks, *listed)
        blocks.append("\n".join(f"- **{_literal(label)}:** {_literal(value)}" for label, value in pairs))
    return ("\n\n".join(filter(None, [*blocks, _credit(articles)])) + "\n").encode()


def _literal(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&#~]", r"\\\g<0>", " ".join(text.split()))


def _harmless(text: str) -> str:
    """The GM's Markdown stands, but whatever opens the file must find no HTML to run and no picture to fetch."""
    text = CROSS_LINK.sub(lambda link: _literal(link[2]), text)
    text = re.sub(r"\\.|<|!\[(?:([^\[\]\n]*)\]\(([^()\n]*)\))?", _defused, text)
    return re.sub(r"(?m)^#{1,2}(?= )", "###", text)


def _defused(found: re.Match[str]) -> str:
    """A picture is only named, as on the page. Escaping just its `!` would leave a link."""
    if found[2] is not None and not found[1] and re.fullmatch(STORED_FILE, found[2]):
        return _literal("[picture]")
    if found[2] is not None:
        return _literal(f"[picture: {found[1] or found[2]}]")
    is_escaped = found[0].startswith("\\")
    return found[0] if is_escaped else _literal(found[0])


def _table(table: Table) -> str:
    rows = [[_literal(unlinked(cell)) for cell in row] for row in (table.columns, *table.rows)]
    rows.insert(1, ["---"] * len(table.columns))
    caption = f"**{_literal(table.caption)}**\n\n" if table.caption else ""
    return caption + "\n".join(f"| {' | '.join(row)} |" for row in rows)
