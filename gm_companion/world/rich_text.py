"""An article as Qt's rich text, for the window and for paper. Every word is escaped."""

from collections.abc import Iterable
from html import escape

from gm_companion.world.article import Article, Group, Reference
from gm_companion.world.entry import Table, spans
from gm_companion.world.markdown import LinkWriter, rich_text
from gm_companion.world.secrets import passages

GM_ONLY = "GM only"
_MOST_LISTED = 150  # Rich text is slow to lay out, and a longer list isn't read.


def article_markup(article: Article, link: LinkWriter, *, whole: bool = False) -> str:
    """`whole` lists every reference, however many."""
    entry = article.entry
    also = f" · also {', '.join(entry.aliases)}" if entry.aliases else ""
    parts = [
        f"<h1>{escape(entry.name)}</h1><p class='subtitle'>{escape(entry.subtitle + also)}</p>",
        _box("secret", f"<b>{GM_ONLY}.</b> This entry is left out of handouts.") * entry.secret,
        prose(entry.text, link),
        "<p class='caption'>In this campaign</p>" * bool(entry.annotation and entry.text and not entry.own),
        prose(entry.annotation, link),
        _pairs((label, escape(value)) for label, value in entry.facts),
        *(_table(table, link) for table in entry.tables),
        *(_box("remark", f"<b>{escape(label)}.</b> {escape(text)}") for label, text in entry.remarks),
        groups_markup(article.groups, link, whole),
    ]
    return "".join(parts)


def groups_markup(groups: Iterable[Group], link: LinkWriter, whole: bool = False) -> str:
    return _pairs((label, _listed(references, link, whole)) for label, references in groups)


def prose(text: str, link: LinkWriter) -> str:
    return "".join(
        _box("secret", f"<b>{GM_ONLY}</b>{rich_text(part, link)}") if secret else rich_text(part, link)
        for part, secret in passages(text)
    )


def _box(style: str, markup: str) -> str:
    return f"<table width='100%'><tr><td class='{style}'>{markup}</td></tr></table>"


def _listed(references: tuple[Reference, ...], link: LinkWriter, whole: bool) -> str:
    shown, items = references if whole else references[:_MOST_LISTED], []
    for each in shown:
        detail = ", ".join(filter(None, (each.detail, GM_ONLY * (not each.public and not each.missing))))
        items.append(link(each.id, each.name) + f" <span class='muted'>({escape(detail)})</span>" * bool(detail))
    return ", ".join(items) + f", and {len(references) - len(shown):,} more" * (len(shown) < len(references))


def _pairs(pairs: Iterable[tuple[str, str]]) -> str:
    rows = "".join(f"<tr><td class='label'>{escape(label)}</td><td class='value'>{it}</td></tr>" for label, it in pairs)
    return f"<table>{rows}</table>" if rows else ""


def _table(table: Table, link: LinkWriter) -> str:
    rows = "".join([_row(table.columns, "head", link), *(_row(row, "cell", link) for row in table.rows)])
    if not table.caption:
        return f"<table>{rows}</table>"
    return f"<p class='caption'>{escape(table.caption)}</p><table style='margin-top: 2px'>{rows}</table>"


def _row(cells: tuple[str, ...], style: str, link: LinkWriter) -> str:
    """The first cell names the row, and a short one stays on one line."""
    name, *rest = ("".join(link(to, words) if to else escape(words) for words, to in spans(cell)) for cell in cells)
    if sum(len(words) for words, _ in spans(cells[0])) < 20:
        name = f"<nobr>{name}</nobr>"
    return "<tr>" + "".join(f"<td class='{style}'>{cell}</td>" for cell in (name, *rest)) + "</tr>"
