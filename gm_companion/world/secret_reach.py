"""How far each secret in a Markdown text runs. Where that is in doubt, it runs further."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from gm_companion.world.entry import CROSS_LINK
from gm_companion.world.outline import Outline, cells_of
from gm_companion.world.secret_marks import (
    FILLER,
    HINT,
    LABEL,
    OPENING,
    TAG,
    comments,
    is_callout,
    is_secret_callout,
)

_ITEM = re.compile(r"\s*(?:[-*+•–—]|\d+[.)]|[a-z][.)])\s")
_CONTINUATION = re.compile(rf"{_ITEM.pattern}|[\s>|{FILLER}]|```|~~~|!\[")
_INTRODUCES = re.compile(rf"[:：][\s*_){FILLER}]*$")
_DEFINITION = re.compile(r"[\s>]*\[([^\[\]]+)\]:")
_REFERENCE = re.compile(r"(?<!\[)\[([^\[\]\n]+)\](?!\])")


class Span(NamedTuple):
    start: int
    end: int
    inline: bool = False  # It is part of a line or of a table, which goes on around it.


def secret_spans(text: str) -> list[Span]:
    """Where the secrets are: in order, and none overlapping another."""
    if not HINT.search(text):
        return []
    commented = _merged(Span(start, end, "\n" not in text[start:end]) for start, end in comments(text))
    reach = _Reach(_blanked(text, commented))
    spans = [*commented, *reach.marked_spans()]
    # `<!-- GM only -->` holds no secret, so it must be announcing one.
    labels = (span for span in commented if LABEL.fullmatch(text, span.start, span.end))
    spans += [reach.section_from(label.start) for label in labels]
    spans += reach.definition_spans(text, _merged(spans))
    return _merged(_with_whole_links(text, spans))


def _merged(spans: Iterable[Span]) -> list[Span]:
    merged: list[Span] = []
    for span in sorted(spans):
        if merged and span.start < merged[-1].end:
            last = merged.pop()
            span = Span(last.start, max(last.end, span.end), last.inline and span.inline)
        merged.append(span)
    return merged


def _blanked(text: str, spans: list[Span]) -> str:
    letters = list(text)
    for start, end, _ in spans:
        letters[start:end] = FILLER * (end - start)
    return "".join(letters)


def _with_whole_links(text: str, spans: list[Span]) -> Iterator[Span]:
    """Half a link would show as text, with the name that it leads to."""
    link_at: dict[int, re.Match[str]] = {}
    for link in CROSS_LINK.finditer(text):
        link_at |= dict.fromkeys(range(link.start() + 1, link.end()), link)
    for start, end, inline in spans:
        if start in link_at:
            start = link_at[start].start()
        if end in link_at:
            end = link_at[end].end()
        yield Span(start, end, inline)


class _Reach:
    """The secrets of a text whose comments have been blanked out. Lines go by number."""

    def __init__(self, text: str) -> None:
        self._page = Outline(text)

    def marked_spans(self) -> Iterator[Span]:
        for number, line in enumerate(self._page.lines):
            if not HINT.search(line):
                continue
            if number in self._page.tables:
                yield from self._row(number)
            elif span := self._section(number) or self._paragraph(number):
                yield span

    def section_from(self, start: int) -> Span:
        return Span(start, self._end_of_section(self._page.line_at(start)))

    def definition_spans(self, text: str, secrets: list[Span]) -> list[Span]:
        """A footnote, or the address of a `[reference]`, is public only if public text, and no secret, refers to it."""
        definitions = list(self._definitions())
        outside_definitions = _blanked(text, [span for _, span in definitions])
        open_text = _blanked(text, secrets)
        public: set[str] = set()
        secret: set[str] = set()
        for reference in _REFERENCE.finditer(outside_definitions):
            labels = secret if open_text[reference.start()] == FILLER else public
            labels.add(reference[1].casefold())
        return [span for label, span in definitions if label in secret or label not in public]

    def _definitions(self) -> Iterator[tuple[str, Span]]:
        labels = {}
        for number, line in enumerate(self._page.lines):
            if found := _DEFINITION.match(line):
                labels[number] = found[1].casefold()
        for number, label in labels.items():
            last = number
            for following in range(number + 1, len(self._page.lines)):
                if following in labels or not self._is_more_of_a_note(following):
                    break
                last = following
            yield label, Span(self._page.starts[number], self._page.end(last))

    def _is_more_of_a_note(self, number: int) -> bool:
        line = self._page.lines[number]
        return bool(self._page.lines[number - 1].strip()) or not line or line[0].isspace()

    def _section(self, number: int) -> Span | None:
        """From a marked heading, or from a mark with nothing after it."""
        line = self._page.lines[number]
        start = self._page.starts[number]
        mark = OPENING.search(line)
        is_label = _is_a_label(line)
        if level := self._page.levels.get(number) or self._page.underlined_level(number):
            if mark or is_label or TAG.search(line):
                return Span(start, self._page.before_heading(number, level))
        elif is_label or (mark and line.lstrip().startswith("#")):
            return self.section_from(start)
        elif mark and not line[mark.end() :].strip():
            return self.section_from(start + mark.start())
        elif is_secret_callout(line) and self._is_an_empty_callout(number):
            return self.section_from(start)
        return None

    def _is_an_empty_callout(self, number: int) -> bool:
        has_no_title = self._page.lines[number].rstrip("-+ ").endswith("]")
        return has_no_title and len(self._page.block_of(number)) == 1

    def _paragraph(self, number: int) -> Span | None:
        line = self._page.lines[number]
        if is_secret_callout(line):
            start = self._page.starts[number]
        elif TAG.search(line):
            first_line = number if _ITEM.match(line) else self._page.block_of(number).start
            start = self._page.starts[first_line]
        elif mark := OPENING.search(line):
            start = self._page.starts[number] + mark.start()
        else:
            return None
        if number in self._page.fenced:
            return Span(start, self._page.end(self._page.fenced[number]))
        return Span(start, self._paragraph_ends[self._page.place_of_block(number)])

    @cached_property
    def _paragraph_ends(self) -> list[int]:
        """Where a secret in each block ends: after any lists, tables and quotations that follow it.

        If it ends in a colon and none follows, paragraphs or headings must be its list, and it takes its section.
        """
        ends = [self._page.end(block[-1]) for block in self._page.blocks]
        for place in reversed(range(len(self._page.blocks) - 1)):
            last = self._page.blocks[place][-1]
            if self._continues(self._page.blocks[place + 1].start):
                ends[place] = ends[place + 1]
            elif _INTRODUCES.search(self._page.lines[last]):
                ends[place] = self._end_of_section(last)
        return ends

    def _continues(self, number: int) -> bool:
        """A table that marks its own secrets, or a callout, says for itself what it is."""
        if rows := self._page.tables.get(number):
            return not any(OPENING.search(self._page.lines[row]) for row in rows)
        line = self._page.lines[number]
        return bool(_CONTINUATION.match(line)) and not is_callout(line)

    def _end_of_section(self, number: int) -> int:
        """The section that holds this line, with its subsections, and any run of headings that the line introduces."""
        level = self._page.level_above(number) or 6
        if introduced := self._page.level_next(number):
            level = min(level, introduced - 1)
        return self._page.before_heading(number, level)

    def _row(self, number: int) -> Iterator[Span]:
        """The rest of a table's row; or, from its titles, that column and those after it."""
        rows = self._page.tables[number]
        line = self._page.lines[number]
        for column, (start, end) in enumerate(cells_of(line)):
            cell = line[start:end]
            secret_from = _secret_in_cell(cell)
            if number == rows.start and (secret_from is not None or LABEL.fullmatch(cell)):
                yield from self._columns(rows, column)
                return
            if secret_from is not None:
                whole_row = column == 0 and not cell[:secret_from].strip()
                first = 0 if whole_row else start + secret_from
                yield self._rest_of_row(number, first)
                return

    def _columns(self, rows: range, column: int) -> Iterator[Span]:
        if column == 0:
            yield Span(self._page.starts[rows.start], self._page.end(rows[-1]))
            return
        for number in rows:
            cells = cells_of(self._page.lines[number])
            if len(cells) > column:
                yield self._rest_of_row(number, cells[column][0])

    def _rest_of_row(self, number: int, first: int) -> Span:
        """With any lines that it has been wrapped on to."""
        rows = self._page.tables[number]
        last = number
        walled = self._page.lines[rows.start].lstrip("> ").startswith("|")
        while last + 1 in rows:
            following = self._page.lines[last + 1].lstrip("> ")
            if following.startswith("|") or ("|" in following and not walled):
                break
            last += 1
        return Span(self._page.starts[number] + first, self._page.end(last), inline=True)


def _is_a_label(line: str) -> bool:
    """It says only that something is secret, and is no item of a list, no link and no callout."""
    if _ITEM.match(line) or "[[" in line or is_callout(line):
        return False
    return bool(LABEL.fullmatch(line))


def _secret_in_cell(cell: str) -> int | None:
    """Where one starts."""
    if TAG.search(cell) or is_secret_callout(cell):
        return 0
    mark = OPENING.search(cell)
    return mark.start() if mark else None
