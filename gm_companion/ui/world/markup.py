"""Entries as the rich text that Qt shows. Every word is escaped, and the only links are to other entries."""

from collections.abc import Iterable
from html import escape

from gm_companion.ui.theme import Colours
from gm_companion.world.entry import Entry, Table, spans
from gm_companion.world.gazetteer import Related

SCHEME = "entry"


def style_sheet(theme: Colours) -> str:
    return f"""
        a {{ color: {theme.accent}; }}
        h1 {{ margin: 0; }}
        p {{ margin-top: 10px; margin-bottom: 0; line-height: 120%; }}
        table {{ margin-top: 10px; border-collapse: collapse; }}
        .muted {{ color: {theme.muted}; }}
        .subtitle {{ color: {theme.muted}; margin-top: 2px; }}
        .caption {{ font-weight: bold; margin-top: 14px; }}
        .credit {{ color: {theme.muted}; font-size: 12px; margin-top: 14px; }}
        .label {{ color: {theme.muted}; padding: 2px 12px 2px 0; white-space: nowrap; }}
        .value {{ padding: 2px 0; }}
        .remark {{ background-color: {theme.warning_wash}; padding: 6px 8px; }}
        .head, .cell, .present {{ border: 1px solid {theme.line}; padding: 3px 6px; }}
        .head {{ background-color: {theme.window}; font-weight: bold; }}
        .present {{ background-color: {theme.selected}; font-weight: bold; }}
    """


def entry_markup(entry: Entry, related: Iterable[Related], present_year: int | None = None) -> str:
    """`present_year` is added as the last row of the entry's table: give it only for the timeline."""
    also = f" · also {', '.join(entry.aliases)}" if entry.aliases else ""
    last_row = () if present_year is None else (str(present_year), "The present year of this campaign.")
    parts = [
        f"<h1>{escape(entry.name)}</h1><p class='subtitle'>{escape(entry.subtitle + also)}</p>",
        *(f"<p>{_linked(paragraph)}</p>" for paragraph in entry.text.split("\n\n")),
        _pairs((label, escape(value)) for label, value in entry.facts),
        *(_table(table, last_row) for table in entry.tables),
        *(_remark(label, text) for label, text in entry.remarks),
        _pairs((label, _listed(entries)) for label, entries in related),
        f"<p class='credit'>{escape(entry.credit)}</p>",
    ]
    return "".join(parts)


def no_hit_markup(text: str) -> str:
    return (
        f"<h1>Nothing found</h1><p>Nothing in the world or the rules matches “{escape(text)}”.</p>"
        "<p class='muted'>Try fewer words or the start of a name, or choose a kind on the left.</p>"
    )


def _link(id_: str, words: str) -> str:
    return f'<a href="{SCHEME}:{escape(id_)}">{escape(words)}</a>'


def _linked(text: str) -> str:
    return "".join(_link(target, words) if target else escape(words) for words, target in spans(text))


def _listed(entries: Iterable[Entry]) -> str:
    return ", ".join(_link(entry.id, entry.name) + (f"&nbsp;({entry.when})" if entry.when else "") for entry in entries)


def _pairs(pairs: Iterable[tuple[str, str]]) -> str:
    rows = "".join(f"<tr><td class='label'>{escape(label)}</td><td class='value'>{it}</td></tr>" for label, it in pairs)
    return f"<table>{rows}</table>" if rows else ""


def _remark(label: str, text: str) -> str:
    return f"<table width='100%'><tr><td class='remark'><b>{escape(label)}.</b> {escape(text)}</td></tr></table>"


def _table(table: Table, last_row: tuple[str, ...]) -> str:
    rows = [_row(table.columns, "head"), *(_row(row, "cell") for row in table.rows), _row(last_row, "present")]
    if not table.caption:
        return f"<table>{''.join(rows)}</table>"
    return f"<p class='caption'>{escape(table.caption)}</p><table style='margin-top: 2px'>{''.join(rows)}</table>"


def _row(cells: tuple[str, ...], style: str) -> str:
    """The first cell names the row, and stays on one line."""
    if not cells:
        return ""
    name, *rest = map(_linked, cells)
    others = "".join(f"<td class='{style}'>{cell}</td>" for cell in rest)
    return f"<tr><td class='{style}'><nobr>{name}</nobr></td>{others}</tr>"
