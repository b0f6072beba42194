"""An entry as plain text, for the command line."""

import textwrap
from itertools import zip_longest

from gm_companion.world.article import Article, Reference
from gm_companion.world.entry import Entry, Table, unlinked
from gm_companion.world.secret_marks import without_mark
from gm_companion.world.secrets import passages

WIDTH = 100
_GAP = "  "


def article_text(article: Article) -> str:
    entry = article.entry
    subtitle = f"{entry.subtitle}, GM only" if entry.secret else entry.subtitle
    heading = [f"{entry.name} ({subtitle})"]
    if entry.aliases:
        heading.append(_labelled("Also", ", ".join(entry.aliases)))
    links = [(label, ", ".join(map(_name, references))) for label, references in article.groups]
    blocks = [
        "\n".join(heading),
        "\n".join(textwrap.fill(line, WIDTH) for line in _prose(entry).splitlines()),
        "\n".join(_labelled(*fact) for fact in entry.facts),
        *map(table_text, entry.tables),
        *(_labelled(*remark) for remark in entry.remarks),
        "\n".join(_labelled(*link) for link in links),
        entry.credit,
    ]
    return "\n\n".join(filter(None, blocks))


def _prose(entry: Entry) -> str:
    """With brackets to show how far each secret runs."""
    parts = []
    for text in (entry.text, entry.annotation):
        for words, secret, _ in passages(text):
            if secret:
                parts.append("{GM only: " + without_mark(words.strip()) + "}")
            else:
                parts.append(words)
        parts.append("\n\n")
    return unlinked("".join(parts)).strip()


def table_text(table: Table) -> str:
    rows = [[unlinked(cell) for cell in row] for row in (table.columns, *table.rows)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    while sum(widths) + len(_GAP) * (len(widths) - 1) > WIDTH:
        widths[widths.index(max(widths))] -= 1
    rows.insert(1, ["-" * width for width in widths])
    lines = []
    if table.caption:
        lines.append(table.caption)
    for row in rows:
        cells = (textwrap.wrap(cell, max(width, 1)) for cell, width in zip(row, widths, strict=True))
        for line in zip_longest(*cells, fillvalue=""):
            padded = map(str.ljust, line, widths)
            lines.append(_GAP.join(padded).rstrip())
    return "\n".join(lines)


def _name(found: Reference) -> str:
    details = [found.detail]
    if found.missing:
        details.append("no entry")
    elif not found.public:
        details.append("GM only")
    detail = ", ".join(filter(None, details))
    return f"{found.name} ({detail})" if detail else found.name


def _labelled(label: str, text: str) -> str:
    return textwrap.fill(f"{label}: {text}", WIDTH, subsequent_indent=_GAP)
