"""An article as Qt's rich text, for the window and for paper. Every word is escaped."""

from collections.abc import Iterable
from html import escape

from gm_companion.world.article import Article, Group, Reference
from gm_companion.world.entry import Table, spans
from gm_companion.world.markdown import SHADE_OFF, SHADE_ON, LinkWriter, rich_text
from gm_companion.world.outline import cells_of
from gm_companion.world.secret_marks import without_mark
from gm_companion.world.secrets import passages, public_aliases, public_name

GM_ONLY = "GM only"
_SHADED = "<span class='aside'>"
_MOST_LISTED = 150  # Rich text is slow to lay out, and a longer list isn't read.


def article_markup(article: Article, link: LinkWriter, *, whole: bool = False) -> str:
    """`whole` lists every reference, however many."""
    entry = article.entry
    parts = [
        f"<h1>{_name(entry.name)}</h1><p class='subtitle'>{escape(entry.subtitle)}{_also(entry.aliases)}</p>",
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
    """With each secret in a box, or else shaded within its line or its table."""
    markup = []
    run = ""
    for part, secret, inline in passages(text):
        if not secret:
            run += part
        elif inline:
            run += _shaded_cells(part)
        else:
            markup.append(rich_text(run.strip(), link))
            markup.append(_box("secret", f"<b>{GM_ONLY}</b>{rich_text(without_mark(part.strip()), link)}"))
            run = ""
    markup.append(rich_text(run.strip(), link))
    return "".join(markup).replace(SHADE_ON, f"{_SHADED}<b>{GM_ONLY}:</b> ").replace(SHADE_OFF, "</span>")


def _shaded_cells(secret: str) -> str:
    """A table's bars and its rule stay outside the shading, so that it is still a table."""
    for start, end in reversed(cells_of(secret)):
        words = secret[start:end].strip()
        if words.strip("-:"):
            secret = f"{secret[:start]} {SHADE_ON}{without_mark(words)}{SHADE_OFF}{secret[end:]}"
    return secret


def _name(name: str) -> str:
    public = public_name(name)
    if public == name:
        return escape(name)
    return f"{escape(public)}{_SHADED}{escape(name.removeprefix(public))}</span>"


def _also(aliases: tuple[str, ...]) -> str:
    if not aliases:
        return ""
    whole = ", ".join(aliases)
    public = ", ".join(public_aliases(aliases))
    if public == whole:
        return f" · also {escape(whole)}"
    return f" · also {escape(public)}{_SHADED}{escape(whole.removeprefix(public))}</span>"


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
