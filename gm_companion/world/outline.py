"""A Markdown text as numbered lines, with its blocks, headings, tables and code.

A parser would give what the text strictly means. This gives where things are, even in a text that is slightly wrong.
"""

import re
from bisect import bisect_right
from itertools import accumulate, groupby, zip_longest

from gm_companion.world.entry import CROSS_LINK

_HEADING = re.compile(r" {0,3}(#{1,6})(?:\s|$)")
_UNDERLINE = re.compile(r" {0,3}(?:(=+)|--+)\s*")
_FENCE = re.compile(r" {0,3}(?:```|~~~)")
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[\s|:>-]+")
_CELL_WALL = re.compile(rf"{CROSS_LINK.pattern}|\\\||(?P<wall>\|)")


class Outline:
    """Lines go by number, from 0."""

    def __init__(self, text: str) -> None:
        self.lines = text.split("\n")
        self.starts = [0, *accumulate(len(line) + 1 for line in self.lines)]
        self.fenced = self._fenced_lines()
        self.blocks = self._blocks()
        self.tables = self._table_rows()
        self.levels = self._heading_levels()
        self._headings = list(self.levels)

    def end(self, number: int) -> int:
        return self.starts[number + 1] - 1

    def line_at(self, position: int) -> int:
        return bisect_right(self.starts, position) - 1

    def place_of_block(self, number: int) -> int:
        return bisect_right(self.blocks, number, key=lambda block: block.start) - 1

    def block_of(self, number: int) -> range:
        return self.blocks[self.place_of_block(number)]

    def level_above(self, number: int) -> int | None:
        """Of the heading that this line is under."""
        place = bisect_right(self._headings, number)
        if not place:
            return None
        return self.levels[self._headings[place - 1]]

    def level_next(self, number: int) -> int | None:
        """Of a heading that comes straight after this line."""
        following = (n for n in range(number + 1, len(self.lines)) if self.lines[n].strip())
        return self.levels.get(next(following, -1))

    def underlined_level(self, number: int) -> int | None:
        """Of a heading that is made by `===` or `---` on the next line."""
        if number + 1 >= len(self.lines):
            return None
        underline = _UNDERLINE.fullmatch(self.lines[number + 1])
        if not underline:
            return None
        return 1 if underline[1] else 2

    def before_heading(self, number: int, level: int) -> int:
        """Where the text ends, or else the line before the next heading of this level or a higher one."""
        for place in range(bisect_right(self._headings, number), len(self._headings)):
            if self.levels[self._headings[place]] <= level:
                return self.end(self._headings[place] - 1)
        return self.end(len(self.lines) - 1)

    def _fenced_lines(self) -> dict[int, int]:
        """For each line of code, the last one before its closing fence."""
        fences = [number for number, line in enumerate(self.lines) if _FENCE.match(line)]
        fenced: dict[int, int] = {}
        for opens, closes in zip_longest(fences[::2], fences[1::2], fillvalue=len(self.lines)):
            fenced |= dict.fromkeys(range(opens + 1, closes), closes - 1)
        return fenced

    def _blocks(self) -> list[range]:
        """Runs of lines with no blank one, except within code."""
        blocks = []
        for is_filled, run in groupby(range(len(self.lines)), key=self._is_filled):
            numbers = list(run)
            if is_filled:
                blocks.append(range(numbers[0], numbers[-1] + 1))
        return blocks

    def _is_filled(self, number: int) -> bool:
        return number in self.fenced or bool(self.lines[number].strip())

    def _table_rows(self) -> dict[int, range]:
        """For each line of a table, all of its lines."""
        tables: dict[int, range] = {}
        for block in self.blocks:
            rule = next((n for n in block[1:] if _TABLE_RULE.fullmatch(self.lines[n])), None)
            if rule is not None and rule not in self.fenced:
                headings = (n for n in range(rule + 1, block.stop) if _HEADING.match(self.lines[n]))
                rows = range(rule - 1, next(headings, block.stop))
                tables |= dict.fromkeys(rows, rows)
        return tables

    def _heading_levels(self) -> dict[int, int]:
        """By line, for those that begin with `#`."""
        levels = {}
        for number, line in enumerate(self.lines):
            heading = _HEADING.match(line)
            if heading and number not in self.fenced:
                levels[number] = len(heading[1])
        return levels


def cells_of(row: str) -> list[tuple[int, int]]:
    """Where each starts and ends. The bar in `[[Zenda|the town]]` divides none."""
    walls = [found.start() for found in _CELL_WALL.finditer(row) if found["wall"]]
    starts = [0, *(wall + 1 for wall in walls)]
    cells = list(zip(starts, [*walls, len(row)], strict=True))
    if walls and not row[: walls[0]].strip("> "):  # The row starts with a wall.
        return cells[1:]
    return cells
