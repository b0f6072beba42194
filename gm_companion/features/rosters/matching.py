"""Whom each row is about. A name says who someone is; a number alone may be no more than a form's count of rows."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from gm_companion.campaign.tables.rosters import RosterMemory
from gm_companion.features.rosters.cells import stored
from gm_companion.features.rosters.comparing import said_by
from gm_companion.features.rosters.memory import Marks, Recollection, listed_cells, mark, mark_in_app
from gm_companion.features.rosters.shapes import ALL, Choices, Known
from gm_companion.features.rosters.updating import Setting
from gm_companion.games.game import Game
from gm_companion.games.registry import game_of
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import plain

_MOST_SPREAD = 3  # A count of rows still looks like one when two in three of them have been deleted.


class Entry(NamedTuple):
    """A row that is about some character."""

    row: int
    cells: dict[str, str]  # Those that aren't empty, by field.
    name: str | None
    number: int | None
    game: Game[Any] | None


class Match(NamedTuple):
    # removed: someone who has left the cast. unsure: a newcomer, or someone renamed.
    kind: Literal["known", "new", "removed", "unsure"]
    known: Known | None = None
    withheld: frozenset[str] = frozenset()  # The name or the number, if the row's is not to be used.
    remark: str = ""
    resembles: str = ""
    could_rename: bool = False


class Matcher:
    """Finds whom each row of one file is about."""

    def __init__(
        self,
        cast: Iterable[Known],
        memories: Iterable[RosterMemory],
        source: str,
        entries: Sequence[Entry],
        setting: Setting,
        choices: Choices,
    ) -> None:
        self._source = source
        self._setting = setting
        self._choices = choices
        self._by_id = {known.member.person.id: known for known in cast}
        self._by_name = {plain(known.member.person.name): known for known in self._by_id.values()}
        self.by_number = {known.member.person.number: known for known in self._by_id.values()}
        self._memories = {memory.id: memory for memory in memories}
        self._called_here: dict[str, list[str]] = {}  # Ids, by the mark of the name that this file gave them.
        self._called_elsewhere: dict[str, list[str]] = {}
        self._numbers_here: set[str] = set()  # The marks of those that this file gave to anyone.
        for memory in self._memories.values():
            self._index(memory)
        self._named = {entry.row: self._id_named(entry) for entry in entries}
        self._in_the_file = set(self._named.values())
        self.foreign_numbers = ALL not in choices.renames and self._are_foreign(entries)

    def recollection(self, known: Known) -> Recollection:
        person = known.member.person
        memory = self._memories.get(person.id, RosterMemory(person.id))
        return Recollection(memory, game_of(person), self._source)

    def match(self, entry: Entry) -> Match:
        if not entry.name:
            return self._by_number_alone(entry)
        named = self._named[entry.row]
        if named in self._by_id:
            return self._known_by_name(entry, self._by_id[named])
        if entry.name.isdecimal():
            raise Refusal(f"A name can't be only digits, or it would be taken for a number: “{entry.name}”.")
        if named and not self._said_to_be_new(entry):
            return Match("removed", resembles=entry.name)
        return self._stranger(entry)

    def _index(self, memory: RosterMemory) -> None:
        for row in memory.files:
            index = self._called_here if row.name == self._source else self._called_elsewhere
            cells = listed_cells(row)
            if "name" in cells:
                index.setdefault(cells["name"].said, []).append(memory.id)
            if row.name == self._source and "number" in cells:
                self._numbers_here.add(cells["number"].said)
        for word in memory.earlier.split():
            key, _, said = word.partition("=")
            if key == "name":
                self._called_elsewhere.setdefault(said, []).append(memory.id)

    def _id_named(self, entry: Entry) -> str | None:
        """Whoever has the row's name, or had it when a roster last named them. They may have left the cast."""
        if not entry.name:
            return None
        bearer = self._by_name.get(plain(entry.name))
        here = self._called_here.get(mark(entry.name), [])
        if bearer and bearer.member.person.id in here:
            return bearer.member.person.id
        if not self._said_to_be_new(entry):
            for each in here:
                if each in self._by_id:
                    return each
        if bearer:
            return bearer.member.person.id
        if self._said_to_be_new(entry):
            return None
        for each in (*here, *self._called_elsewhere.get(mark(entry.name), [])):
            if not self._had_another_player(each, entry):
                return each
        return None

    def _had_another_player(self, character_id: str, entry: Entry) -> bool:
        rows = map(listed_cells, self._memories[character_id].files)
        players = {cells["player"].said for cells in rows if "player" in cells} - {""}
        return bool(players) and "player" in entry.cells and mark(entry.cells["player"]) not in players

    def _said_to_be_new(self, entry: Entry) -> bool:
        if str(entry.row) in self._choices.renames:
            return False
        return ALL in self._choices.new or str(entry.row) in self._choices.new

    def _said_to_rename(self, entry: Entry) -> bool:
        asked = ALL in self._choices.renames or str(entry.row) in self._choices.renames
        return asked and not self._said_to_be_new(entry)

    def _holder(self, entry: Entry) -> Known | None:
        return None if entry.number is None else self.by_number.get(entry.number)

    def _are_foreign(self, entries: Sequence[Entry]) -> bool:
        """The numbers could be a mere count of rows, some are at odds with the cast's, and nothing speaks for any."""
        numbered = [entry for entry in entries if entry.name and entry.number is not None]
        numbers = [entry.number or 0 for entry in numbered]
        if not _could_count_rows(numbers):
            return False
        counts_rows = len(numbers) > 1 and numbers == list(range(1, len(numbers) + 1))
        at_odds = False
        for entry in numbered:
            holder = self._holder(entry)
            named = self._by_id.get(self._named[entry.row] or "")
            if holder and (holder is named or self._may_be(entry, holder)):
                return False
            if named and self._number_was_theirs(entry, named):
                return False
            if holder or (named and counts_rows):
                at_odds = True
        return at_odds

    def _number_was_theirs(self, entry: Entry, known: Known) -> bool:
        """When this file was last imported or exported."""
        number = mark(entry.number)
        return self.recollection(known).own.get("number") == Marks(number, number)

    def _may_be(self, entry: Entry, holder: Known) -> bool:
        """Whether more than the number suggests that this is the holder's row, under another name."""
        member = holder.member
        if member.person.provisional or self._number_was_theirs(entry, holder):
            return True
        recollection = self.recollection(holder)
        for key in ("player", "xp", "purse"):
            if key in entry.cells and stored(member, key):
                said = said_by(member, key, entry.cells[key], self._setting)
                last = recollection.last(key)
                if said == mark_in_app(member, key) or (last and said == last.said):
                    return True
        return False

    def _by_number_alone(self, entry: Entry) -> Match:
        if entry.number is None or self.foreign_numbers:
            raise Refusal("There is no name.")
        holder = self._holder(entry)
        if not holder:
            raise Refusal(f"There is no name, and nobody is no. {entry.number}.")
        person = holder.member.person
        if not self._number_was_theirs(entry, holder) and mark(entry.number) in self._numbers_here:
            raise Refusal(f"No. {person.number} is {person.name} now, but was someone else. Give the row a name.")
        player = entry.cells.get("player")
        another_player = player and person.player and plain(player) != plain(person.player)
        if another_player and ("xp" in entry.cells or "purse" in entry.cells):
            raise Refusal(f"No. {person.number} is {person.name}, whom {person.player} plays. Give the row a name.")
        return Match("known", holder)

    def _known_by_name(self, entry: Entry, known: Known) -> Match:
        person = known.member.person
        recollection = self.recollection(known)
        withheld = set()
        remark = ""
        respelled = plain(entry.name or "") == plain(person.name)
        if entry.name != person.name and not (respelled and self._said_to_rename(entry)):
            withheld.add("name")
            remark = f"the file has the name as {entry.name}"
        holder = self._holder(entry)
        if self.foreign_numbers:
            withheld.add("number")
        elif holder and holder is not known:
            last = recollection.last("number")
            if not last or last.said != mark(entry.number):
                raise Refusal(
                    f"The number {entry.number} is {holder.member.person.name}'s, but {person.name} is no."
                    f" {person.number}. Correct one, or ignore the column of numbers."
                )
            withheld.add("number")
        match = Match("known", known, frozenset(withheld), remark)
        if respelled and entry.name != person.name:
            return match._replace(resembles=person.name, could_rename=True)
        return match

    def _stranger(self, entry: Entry) -> Match:
        """A name that nobody has."""
        holder = self._holder(entry)
        no_number = frozenset({"number"})
        if not holder and self.foreign_numbers:
            return Match("new", withheld=no_number)
        if not holder:
            return Match("new")
        person = holder.member.person
        remark = "" if self.foreign_numbers else f"no. {entry.number} is {person.name}'s"
        if person.id in self._in_the_file:
            return Match("new", withheld=no_number, remark=remark)
        if self._said_to_rename(entry):
            return Match("known", holder, resembles=person.name, could_rename=True)
        if self._may_be(entry, holder) and not self._said_to_be_new(entry):
            return Match("unsure", resembles=person.name, could_rename=True)
        return Match("new", None, no_number, remark, person.name, could_rename=True)


def _could_count_rows(numbers: list[int]) -> bool:
    """They run on from one another, in any order, with no more gaps than deleted rows might leave."""
    if not numbers:
        return False
    span = max(numbers) - min(numbers) + 1
    return span <= _MOST_SPREAD * len(numbers)
