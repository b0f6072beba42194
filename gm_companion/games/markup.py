"""The look of the printed pages, in Qt's rich text. Whatever isn't `Markup` is escaped on its way in."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import escape

RED, GREY, RULE, WASH = "#7a1216", "#555555", "#b9b09e", "#f4efe4"
MOST_PIPS = 20
LEADS = 1
# Qt parses a style written on a cell afresh for every cell.
STYLE = f"""
.titles {{ border-bottom: 0.7px solid {GREY}; color: {GREY}; font-style: italic }}
.row {{ border-bottom: 0.5px solid {RULE} }}
.box {{ border: 0.7px solid {RULE}; background-color: {WASH} }}
"""
_TABLE = '<table width="100%" cellspacing="0" cellpadding="{}" style="border-collapse: collapse; margin-top: {}px">'


class Markup(str):
    pass


def text(*parts: object) -> Markup:
    return Markup("".join([part if isinstance(part, Markup) else _escaped(str(part)) for part in parts]))


@lru_cache(maxsize=2048)
def _escaped(words: str) -> str:
    return escape(words).replace("\n", "<br>")


def joined(parts: Iterable[object], joint: str = " · ") -> Markup:
    return Markup(text(joint).join(text(part) for part in parts if part != ""))


def unbroken(markup: Markup) -> Markup:
    """No line ends between a number and its unit."""
    return Markup(re.sub(r"(?<=[0-9]) (?=[A-Za-z][^<>]*<)", "\u00a0", markup))


def bold(*parts: object) -> Markup:
    return Markup(f"<b>{text(*parts)}</b>")


def quiet(*parts: object) -> Markup:
    return Markup(f'<font color="{GREY}">{inside}</font>' if (inside := text(*parts)) else "")


def sized(points: float, *parts: object) -> Markup:
    return Markup(f'<span style="font-size: {points}pt">{text(*parts)}</span>')


def pips(count: int, struck: int = 0) -> Markup:
    """To cross off in play, in fives. More than anyone would count off are left to the number."""
    marks = "○" * (count - struck) + "●" * struck if count <= MOST_PIPS else ""
    return text(" ".join(marks[start : start + 5] for start in range(0, len(marks), 5)))


def paragraph(*parts: object, above: int = 3, leads: bool = False) -> Markup:
    """One that `leads` is never left at the foot of a page, apart from what follows it."""
    inside = text(*parts)
    return Markup(
        f'<p style="margin: {above}px 0 0 0; -qt-user-state: {LEADS if leads else -1}">{inside}</p>' if inside else ""
    )


def heading(title: str, above: int = 13) -> Markup:
    return paragraph(
        Markup(f'<span style="color: {RED}; font-size: large">{bold(title)}</span>'), above=above, leads=True
    )


def masthead(name: str, lines: Iterable[object], corner: object, points: float = 24) -> Markup:
    """A long name is set smaller, and then wraps."""
    points *= 1 if len(name) <= 28 else 0.75 if len(name) <= 60 else 0.62
    under = f"border-bottom: 1.5px solid {RED}; padding-bottom: {round(points / 4)}px"
    left = text(paragraph(bold(sized(points, name)), above=0), *(paragraph(line, above=1) for line in lines))
    return Markup(
        f'{_TABLE.format(0, 0)}<tr><td style="{under}">{left}</td>'
        f'<td align="right" style="{under}; padding-left: 10px; color: {RED}; white-space: nowrap">{text(corner)}</td>'
        "</tr></table>"
    )


def table(columns: dict[str, int], rows: Iterable[Sequence[object]], pad: int = 2, centred: int = 99) -> Markup:
    """`columns` gives each title its share of 100. They are repeated over a page's end, and left out if all blank.
    From the column `centred` on, text is centred."""

    def line(cells: Iterable[object], style: str) -> str:
        made = (
            f'<td width="{width}%" align="{"center" if n >= centred else "left"}" class="{style}">{text(cell)}</td>'
            for n, (cell, width) in enumerate(zip(cells, columns.values(), strict=True))
        )
        return f"<tr>{''.join(made)}</tr>"

    head = line(columns, "titles")
    body = "".join(line(row, "row") for row in rows)
    return Markup(
        f"{_TABLE.format(pad, 2)}{f'<thead>{head}</thead>' if ''.join(columns).strip() else ''}{body}</table>"
    )


def boxes(items: Sequence[tuple[str, object, object]], points: float = 20, above: int = 10, pad: int = 5) -> Markup:
    """A row of figures, each with its title over it and something under it."""
    cells = "".join(
        f'<td align="center" width="{100 / len(items):.2f}%" class="box">'
        f"{joined([quiet(title), bold(sized(points, figure)), under], chr(10))}</td>"
        for title, figure, under in items
    )
    return Markup(f"{_TABLE.format(pad, above)}<tr>{cells}</tr></table>")


def beside(left: Markup, right: Markup, share: int = 48) -> Markup:
    cells = f'<td width="{share}%">{left}</td><td width="4%"></td><td width="{96 - share}%">{right}</td>'
    return Markup(f"{_TABLE.format(0, 10)}<tr>{cells}</tr></table>")
