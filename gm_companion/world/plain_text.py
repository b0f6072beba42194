"""An entry as plain text, for the command line."""

import textwrap
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from gm_companion.world.entry import Entry, Table, unlinked

WIDTH = 100
_GAP = "  "


def entry_text(entry: Entry, related: Iterable[tuple[str, Sequence[Entry]]]) -> str:
    heading = [f"{entry.name} ({entry.subtitle})"]
    if entry.aliases:
        heading.append(_labelled("Also", ", ".join(entry.aliases)))
    links = [(label, ", ".join(map(_name, entries))) for label, entries in related]
    blocks = [
        "\n".join(heading),
        *(textwrap.fill(paragraph, WIDTH) for paragraph in unlinked(entry.text).split("\n\n")),
        "\n".join(_labelled(*fact) for fact in entry.facts),
        *map(table_text, entry.tables),
        *(_labelled(*remark) for remark in entry.remarks),
        "\n".join(_labelled(*link) for link in links),
        entry.credit,
    ]
    return "\n\n".join(filter(None, blocks))


def table_text(table: Table) -> str:
    rows = [[unlinked(cell) for cell in row] for row in (table.columns, *table.rows)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    while sum(widths) + len(_GAP) * (len(widths) - 1) > WIDTH:
        widths[widths.index(max(widths))] -= 1
    rows.insert(1, ["-" * width for width in widths])
    lines = [table.caption] if table.caption else []
    for row in rows:
        cells = (textwrap.wrap(cell, max(width, 1)) for cell, width in zip(row, widths, strict=True))
        lines += (_GAP.join(map(str.ljust, line, widths)).rstrip() for line in zip_longest(*cells, fillvalue=""))
    return "\n".join(lines)


def _name(entry: Entry) -> str:
    return f"{entry.name} ({entry.when})" if entry.when else entry.name


def _labelled(label: str, text: str) -> str:
    return textwrap.fill(f"{label}: {text}", WIDTH, subsequent_indent=_GAP)
