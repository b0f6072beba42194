"""An article as Qt's rich text, for the window and for paper. Every word is escaped."""

from collections.abc import Iterable
from html import escape

from gm_companion.world.article import Article, Group, Reference
from gm_companion.world.entry import JOURNAL_PAGE, Table, spans, unlinked
from gm_companion.world.illustrations import NO_ILLUSTRATIONS, Illustrations, portrait_markup
from gm_companion.world.markdown import SHADE_OFF, SHADE_ON, LinkWriter, rich_text
from gm_companion.world.outline import cells_of
from gm_companion.world.secret_marks import without_mark
from gm_companion.world.secrets import passages, public_aliases, public_name

GM_ONLY = "GM only"
_SHADED = "<span class='aside'>"
_SHORT = 20  # Characters.
_MOST_LISTED = 150  # Rich text is slow to lay out, and a longer list isn't read.


def article_markup(article: Article, link: LinkWriter, *, whole: bool = False) -> str:
    """`whole` lists every reference, however many."""
    entry = article.entry
    portrait = portrait_markup(article.portrait) if article.portrait else ""
    parts = [
        f"<h1>{portrait}{_name(entry.name)}</h1>",
        f"<p class='subtitle'>{escape(entry.subtitle)}{_also(entry.aliases)}</p>",
    ]
    if entry.secret and entry.kind == JOURNAL_PAGE:
        parts.append(f"<p>{_SHADED}<b>{GM_ONLY}</b>, until you make it public.</span></p>")
    elif entry.secret:
        parts.append(_box("secret", f"<b>{GM_ONLY}.</b> This entry is left out of handouts."))
    elif article.portrait and article.portrait.secret:
        parts.append(f"<p>{_SHADED}The portrait is {GM_ONLY}.</span></p>")
    parts.append(prose(entry.text, link, article.pictures))
    if entry.annotation and entry.text and not entry.own:
        parts.append("<p class='caption'>In this campaign</p>")
    parts += [
        prose(entry.annotation, link, article.pictures),
        _pairs((label, escape(value)) for label, value in entry.facts),
        *(_table(table, link) for table in entry.tables),
        *(_box("remark", f"<b>{escape(label)}.</b> {escape(text)}") for label, text in entry.remarks),
        groups_markup(article.groups, link, whole),
    ]
    return "".join(parts)


def groups_markup(groups: Iterable[Group], link: LinkWriter, whole: bool = False) -> str:
    return _pairs((label, _listed(references, link, whole)) for label, references in groups)


def prose(text: str, link: LinkWriter, pictures: Illustrations = NO_ILLUSTRATIONS) -> str:
    """With each secret in a box, or else shaded within its line or its table."""
    markup = []
    run = ""
    for part, secret, inline in passages(text):
        if not secret:
            run += part
        elif inline:
            run += _shaded_cells(part)
        else:
            markup.append(rich_text(run.strip(), link, pictures))
            boxed = rich_text(without_mark(part.strip()), link, pictures)
            markup.append(_box("secret", f"<b>{GM_ONLY}</b>{boxed}"))
            run = ""
    markup.append(rich_text(run.strip(), link, pictures))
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
    shown = references if whole else references[:_MOST_LISTED]
    items = [_reference(each, link) for each in shown]
    if len(shown) < len(references):
        items.append(f"and {len(references) - len(shown):,} more")
    return ", ".join(items)


def _reference(reference: Reference, link: LinkWriter) -> str:
    markup = link(reference.id, reference.name)
    details = [reference.detail]
    if not reference.public and not reference.missing:
        details.append(GM_ONLY)
    if detail := ", ".join(filter(None, details)):
        markup += f" <span class='muted'>({escape(detail)})</span>"
    return markup


def _pairs(pairs: Iterable[tuple[str, str]]) -> str:
    """A table of labels, each with its markup."""
    rows = ""
    for label, markup in pairs:
        rows += f"<tr><td class='label'>{escape(label)}</td><td class='value'>{markup}</td></tr>"
    return f"<table>{rows}</table>" if rows else ""


def _table(table: Table, link: LinkWriter) -> str:
    rows = "".join([_row(table.columns, "head", link), *(_row(row, "cell", link) for row in table.rows)])
    if not table.caption:
        return f"<table>{rows}</table>"
    return f"<p class='caption'>{escape(table.caption)}</p><table style='margin-top: 2px'>{rows}</table>"


def _row(cells: tuple[str, ...], style: str, link: LinkWriter) -> str:
    """The first cell names the row, and a short one stays on one line."""
    markup = [_cell(cell, link) for cell in cells]
    if len(unlinked(cells[0])) < _SHORT:
        markup[0] = f"<nobr>{markup[0]}</nobr>"
    return "<tr>" + "".join(f"<td class='{style}'>{cell}</td>" for cell in markup) + "</tr>"


def _cell(text: str, link: LinkWriter) -> str:
    markup = ""
    for words, target in spans(text):
        markup += link(target, words) if target else escape(words)
    return markup
