"""Which lines of the history concern someone, or hold some text."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from gm_companion.campaign.history import History, Line
from gm_companion.campaign.queries.corrected import quick_changes
from gm_companion.campaign.tables.rolls import Roll
from gm_companion.rules.initiative import Board
from gm_companion.rules.text import unmarked

USUAL_LINES = 20
SEARCHED_PER_LINE = 100  # A command is previewed at each key, so it can't read a whole long journal.


class Filter(NamedTuple):
    who: str | None = None  # A character's id.
    text: str = ""  # Already `unmarked`.

    def candidates(self, history: History) -> Sequence[Line]:
        """Oldest first. Each has still to be put to `admits`."""
        return history.concerning(self.who) if self.who else history.shown

    def admits(self, line: Line) -> bool:
        if line.kind == "aside" or not self._has_the_text(line):
            return False
        return not (self.who and (_only_sat_by(self.who, line) or _only_outdated(self.who, line)))

    def _has_the_text(self, line: Line) -> bool:
        if not self.text:
            return True
        text = f"e{line.entry} {line.message} {line.words} {line.author}".replace("→", ">")
        searched = text.lower() if text.isascii() else unmarked(text)
        return self.text in searched


def _only_outdated(who: str, line: Line) -> bool:
    """Each new roll takes the place of an old one, which may have been theirs."""
    if line.kind != "entry" or not line.begins_with("rolls"):
        return False
    return not any(isinstance(change.after, Roll) and who in change.after.who for change in quick_changes(line))


def _only_sat_by(who: str, line: Line) -> bool:
    """The initiative board's record names everyone on it, whoever moved."""
    if not line.begins_with("initiative"):
        return False
    changes = quick_changes(line)
    if not changes:
        return False
    before = changes[0].before or Board()
    after = changes[0].after or Board()
    assert isinstance(before, Board) and isinstance(after, Board)
    return not _has_part_in(who, before, after)


def _has_part_in(who: str, before: Board, after: Board) -> bool:
    """Their turn came, or they joined, left, moved, or had their score or conditions changed."""
    if after.turn == who and (before.turn, before.round) != (after.turn, after.round):
        return True
    was = before.place(who)
    now = after.place(who)
    if was is None or now is None:
        return was != now
    has_moved = was != now and len(before.seats) == len(after.seats)
    return has_moved or before.seats[was] != after.seats[now]


def latest_lines(history: History, count: int, wanted: Filter) -> tuple[list[Line], int]:
    """Oldest first; and how many were searched, if that was not all and more were wanted."""
    candidates = wanted.candidates(history)
    most = max(count, USUAL_LINES) * SEARCHED_PER_LINE
    admitted = filter(wanted.admits, islice(reversed(candidates), most))
    found = list(islice(admitted, count))
    stopped_short = len(found) < count and len(candidates) > most
    searched = most if stopped_short else 0
    return found[::-1], searched
