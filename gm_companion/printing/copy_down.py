"""The copy-down list, on one page if type that can still be read will get it there."""

from collections.abc import Sequence
from html import escape

from gm_companion.features.public.copy_down import FATAL, NOTHING, CopyDown, Line
from gm_companion.printing.documents import Printed
from gm_companion.printing.paper import Paper
from gm_companion.printing.pdf import open_pdf

# Roomiest first: columns, points, and the most lines that are worth trying that way.
_LAYOUTS = ((1, 11, 42), (1, 9, 56), (2, 8, 110), (2, 7, 140), (2, 6, 170))


def copy_down_pdf(title: str, sheet: CopyDown, paper: Paper) -> Printed:
    """No deadline is ever left out to make it fit."""
    for columns, points, most in _LAYOUTS:
        if len(sheet.lines) > most:
            continue
        printed = _printed(title, _html(title, sheet, columns, points), paper)
        if printed.pages == 1:
            return printed
    return _printed(title, _html(title, sheet, 1, 9), paper)


def _printed(title: str, html: str, paper: Paper) -> Printed:
    with open_pdf(title, paper) as writer:
        writer.flow(html, title)
    return Printed(writer.pages, writer.pdf)


def _html(title: str, sheet: CopyDown, columns: int, points: int) -> str:
    half = (len(sheet.lines) + 1) // 2
    if not sheet.lines:
        body = f"<p>{NOTHING}</p>"
    elif columns == 1:
        body = _table(sheet.lines, points)
    else:
        halves = (sheet.lines[:half], sheet.lines[half:])
        cells = "".join(f"<td width='50%'>{_table(lines, points)}</td>" for lines in halves)
        body = f"<table width='100%' cellspacing='4'><tr>{cells}</tr></table>"
    top = f"<p style='font-size: 14pt; margin: 0'><b>{escape(title)}</b></p>"
    return f"{top}<p style='font-size: 9pt'>{escape(sheet.heading)}<br>{escape(sheet.advice)}</p>{body}"


def _table(lines: Sequence[Line], points: int) -> str:
    """Each row ends with an empty cell, to tick or to write a new time in."""
    rows = []
    for line in lines:
        what = f"<b>{escape(line.what)}</b>" if line.kind in FATAL else escape(line.what)
        note = f" <i>({escape(line.note)})</i>" if line.note else ""
        when = f"<td style='white-space: nowrap'><b>{line.when}</b></td>"
        rows.append(f"<tr>{when}<td>{escape(line.who)}</td><td>{what}{note}</td><td width='10%'></td></tr>")
    style = f"font-size: {points}pt; border-collapse: collapse; border-color: #888"
    padding = 2 if points > 8 else 1
    return f"<table width='100%' border='1' cellpadding='{padding}' style='{style}'>{''.join(rows)}</table>"
