"""Which of a row's cells count: those that were edited in the file, and not those that the app has left behind."""

from typing import NamedTuple

from gm_companion.features.rosters.cells import LISTS, blank_member, read_purse, read_value, written
from gm_companion.features.rosters.columns import FIELDS, aside, fields_of
from gm_companion.features.rosters.memory import OVERRULED, Cells, Marks, Recollection, mark, mark_in_app
from gm_companion.features.rosters.shapes import ALL, CLASHES, Cause, Choices, Difference, Known, Member, Side
from gm_companion.features.rosters.updating import Setting, Update, updated
from gm_companion.games.registry import game_of
from gm_companion.rules.refusal import Refusal

_NEVER_OVERWRITTEN_UNASKED = ("notes", "hidden")


class Comparison(NamedTuple):
    update: Update
    differences: list[Difference]
    cells: Cells  # To be remembered.


def said_by(member: Member, key: str, text: str, setting: Setting) -> str:
    """The mark of what a cell means, so that `5,0` and `5`, or `Troll` and `trolls`, say the same."""
    if not text or key in LISTS:
        return mark(text)
    try:
        if key == "purse":
            return mark(read_purse(text, aside(setting.columns[key].heading), setting.gold_rate))
        return mark(read_value(game_of(member.person), key, text))
    except Refusal:  # It is refused if and when it is used.
        return mark(text)


def first_cells(member: Member, cells: dict[str, str], setting: Setting) -> Cells:
    """What to remember of a newcomer's row."""
    marks = {}
    for key in _compared_keys(member, setting):
        marks[key] = Marks(said_by(member, key, cells.get(key, ""), setting), mark_in_app(member, key))
    return marks


def _compared_keys(member: Member, setting: Setting) -> list[str]:
    theirs = fields_of(game_of(member.person))
    return [key for key in setting.columns if key in theirs and key != "game"]


class RowComparison:
    """One row, set against whom it is about and what was last said of them.

    `withheld` are the cells that matching has ruled out, such as a name that nobody asked to change.
    """

    def __init__(
        self,
        known: Known,
        recollection: Recollection,
        row: int,
        cells: dict[str, str],
        withheld: frozenset[str],
        setting: Setting,
        choices: Choices,
    ) -> None:
        self._known = known
        self._old = known.member
        self._recollection = recollection
        self._row = row
        self._cells = cells
        self._withheld = withheld
        self._setting = setting
        self._choices = choices

    def result(self) -> Comparison:
        said = {}
        unused = set(self._withheld)
        differences = []
        for key in _compared_keys(self._old, self._setting):
            said[key] = said_by(self._old, key, self._cells.get(key, ""), self._setting)
            if key in unused or key == "name":
                continue
            counts, difference = self._judge(key, said[key])
            if not counts:
                unused.add(key)
            if difference:
                differences.append(difference)
        update = self._updated([key for key in self._setting.columns if key not in unused])
        marks = {key: self._marks(key, said[key], update.member, used=key not in unused) for key in said}
        return Comparison(update, differences, marks)

    def _judge(self, key: str, said: str) -> tuple[bool, Difference | None]:
        """Whether the cell counts, and what to show the GM of it."""
        if key not in self._cells and not self._setting.clear:
            return True, None  # It changes nothing, and the reply names what was kept.
        if said == mark_in_app(self._old, key):
            return not self._is_unedited(key, said), None
        cause = self._doubt(key, said)
        if not cause:
            return self._chosen(key, ALL) != "app", None
        taken = self._updated([key]).member
        if taken == self._old:
            return cause != "stale", None
        if cause == "stale":
            winner: Side | None = self._chosen(key, ALL) or "app"
        else:
            winner = self._chosen(key, CLASHES, ALL)
        cell = f"{self._setting.columns[key].letter}{self._row}"
        difference = Difference(cell, FIELDS[key].title, _shown(self._old, key), _shown(taken, key), cause, winner)
        return winner == "file", difference

    def _is_unedited(self, key: str, said: str) -> bool:
        last = self._recollection.last(key)
        return last is not None and last.said == said

    def _doubt(self, key: str, said: str) -> Cause | None:
        """Why the file's value may not be the newer one."""
        last = self._recollection.last(key)
        if last is None:
            return "unknown" if self._is_worth_asking(key) else None
        app_changed = last.had != mark_in_app(self._old, key)
        if last.said == said:
            newly_erases = self._setting.clear and not app_changed and (not said or key in LISTS)
            return None if newly_erases else "stale"
        if app_changed:
            return "both"
        if self._recollection.was_said_earlier(key, said):
            return "earlier"
        if key == "player" and key not in self._recollection.own and self._may_be_a_namesake():
            return "unknown"
        return None

    def _is_worth_asking(self, key: str) -> bool:
        """With nothing remembered, a roster fills in blanks, and is the GM's word on anyone not yet played."""
        if key in self._known.ledgers:
            return True
        blank = blank_member(game_of(self._old.person))
        if key == "number" or mark_in_app(self._old, key) == mark_in_app(blank, key):
            return False
        return self._known.played or key in _NEVER_OVERWRITTEN_UNASKED

    def _may_be_a_namesake(self) -> bool:
        """Another player's character of the same name must not come into their XP and purse."""
        return bool(self._old.person.player and (self._old.xp or self._old.purse))

    def _chosen(self, key: str, *more_widely: str) -> Side | None:
        """The GM's word on a cell comes before that on its row, its column or the whole file."""
        letter = self._setting.columns[key].letter
        for place in (f"{letter}{self._row}", str(self._row), letter, *more_widely):
            if place in self._choices.keep:
                return "app"
            if place in self._choices.take:
                return "file"
        return None

    def _updated(self, keys: list[str]) -> Update:
        columns = {key: self._setting.columns[key] for key in keys}
        return updated(self._old, self._cells, self._setting._replace(columns=columns), new=False)

    def _marks(self, key: str, said: str, after: Member, *, used: bool) -> Marks:
        """The app's side moves only with a cell that is taken in, so a value of its own stays known for one."""
        last = self._recollection.last(key)
        now = mark_in_app(after, key)
        if last and key not in self._cells and not self._setting.clear:
            return last
        if used or said == now:
            return Marks(said, now)
        if not last or last.said != said:
            return Marks(said, OVERRULED)
        if key in ("ties", "antipathies") and last.had == mark_in_app(self._old, key):
            return Marks(said, now)  # Two columns share one list, and the other may have changed it.
        return last


def _shown(member: Member, key: str) -> str:
    return " ".join(str(written(member, key)).split())[:300] or "nothing"
