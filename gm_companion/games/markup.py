"""The look of the printed pages, in Qt's rich text. Whatever isn't `Markup` is escaped on its way in."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

RED = "#7a1216"
GREY = "#555555"
RULE = "#b9b09e"
WASH = "#f4efe4"
MOST_PIPS = 20
LEADS = 1  # The user state of a paragraph that must stay with the next.
# Qt parses a style written on a cell afresh for every cell.
STYLE = f"""
.titles {{ border-bottom: 0.7px solid {GREY}; color: {GREY}; font-style: italic }}
.row {{ border-bottom: 0.5px solid {RULE} }}
.box {{ border: 0.7px solid {RULE}; background-color: {WASH} }}
"""
_TABLE = '<table width="100%" cellspacing="0" cellpadding="{}" style="border-collapse: collapse; margin-top: {}px">'


class Markup(str):
    """Rich text that is ready to set."""


class Box(NamedTuple):
    title: str
    figure: object
    under: object = ""


def text(*parts: object) -> Markup:
    return Markup("".join(map(_as_markup, parts)))


def _as_markup(part: object) -> str:
    if isinstance(part, Markup):
        return part
    return escape(str(part)).replace("\n", "<br>")


def signed(number: int) -> str:
    """With a true minus sign."""
    return f"{number:+}".replace("-", "−") if number else "0"


def joined(parts: Iterable[object], joint: str = " · ") -> Markup:
    return Markup(text(joint).join(text(part) for part in parts if part != ""))


def unbroken(markup: Markup) -> Markup:
    """No line ends between a number and its unit."""
    return Markup(re.sub(r"(?<=[0-9]) (?=[A-Za-z][^<>]*<)", "\u00a0", markup))


def bold(*parts: object) -> Markup:
    return Markup(f"<b>{text(*parts)}</b>")


def quiet(*parts: object) -> Markup:
    inside = text(*parts)
    if not inside:
        return inside
    return Markup(f'<font color="{GREY}">{inside}</font>')


def sized(points: float, *parts: object) -> Markup:
    return Markup(f'<span style="font-size: {points}pt">{text(*parts)}</span>')


def pips(count: int, struck: int = 0) -> Markup:
    """To cross off in play, in fives. More than anyone would count off are left to the number."""
    if count > MOST_PIPS:
        return text()
    marks = "○" * (count - struck) + "●" * struck
    return text(" ".join(marks[start : start + 5] for start in range(0, len(marks), 5)))


def paragraph(*parts: object, above: int = 3, leads: bool = False) -> Markup:
    """One that `leads` is never left at the foot of a page, apart from what follows it."""
    inside = text(*parts)
    if not inside:
        return inside
    state = LEADS if leads else -1
    return Markup(f'<p style="margin: {above}px 0 0 0; -qt-user-state: {state}">{inside}</p>')


def heading(title: str, above: int = 13) -> Markup:
    red = Markup(f'<span style="color: {RED}; font-size: large">{bold(title)}</span>')
    return paragraph(red, above=above, leads=True)


def section(title: str, *paragraphs: object, above: int = 9) -> Markup:
    return text(heading(title, above), *(paragraph(each, above=2) for each in paragraphs))


def masthead(name: str, lines: Iterable[object], corner: object, points: float = 24) -> Markup:
    """A page's or card's heading. A long name is set smaller, and then wraps."""
    if len(name) > 60:
        points *= 0.62
    elif len(name) > 28:
        points *= 0.75
    under = f"border-bottom: 1.5px solid {RED}; padding-bottom: {round(points / 4)}px"
    left = text(paragraph(bold(sized(points, name)), above=0), *(paragraph(line, above=1) for line in lines))
    return Markup(
        f'{_TABLE.format(0, 0)}<tr><td style="{under}">{left}</td>'
        f'<td align="right" style="{under}; padding-left: 10px; color: {RED}; white-space: nowrap">{text(corner)}</td>'
        "</tr></table>"
    )


def table(
    columns: dict[str, int], rows: Iterable[Sequence[object]], pad: int = 2, centred: int = 99, blank_rows: int = 0
) -> Markup:
    """`columns` gives each title its share of 100. They are repeated over a page's end, and left out if all blank.

    From the column `centred` on, text is centred. With no rows, it has `blank_rows` to write in.
    """

    def line(cells: Iterable[object], style: str) -> str:
        made = []
        for index, (cell, width) in enumerate(zip(cells, columns.values(), strict=True)):
            align = "center" if index >= centred else "left"
            made.append(f'<td width="{width}%" align="{align}" class="{style}">{text(cell)}</td>')
        return f"<tr>{''.join(made)}</tr>"

    head = ""
    if any(title.strip() for title in columns):
        head = f"<thead>{line(columns, 'titles')}</thead>"
    body = "".join(line(row, "row") for row in rows)
    if not body:
        blank = [" "] + [""] * (len(columns) - 1)
        body = line(blank, "row") * blank_rows
    return Markup(f"{_TABLE.format(pad, 2)}{head}{body}</table>")


def boxes(items: Sequence[Box], points: float = 20, above: int = 10, pad: int = 5) -> Markup:
    """A row of figures, each with its title over it and something under it."""
    cells = []
    for box in items:
        inside = joined([quiet(box.title), bold(sized(points, box.figure)), box.under], "\n")
        cells.append(f'<td align="center" width="{100 / len(items):.2f}%" class="box">{inside}</td>')
    return Markup(f"{_TABLE.format(pad, above)}<tr>{''.join(cells)}</tr></table>")


def beside(left: Markup, right: Markup, share: int = 48) -> Markup:
    cells = f'<td width="{share}%">{left}</td><td width="4%"></td><td width="{96 - share}%">{right}</td>'
    return Markup(f"{_TABLE.format(0, 10)}<tr>{cells}</tr></table>")
