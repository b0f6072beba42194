"""The arguments of the commands that import, export and print the cast."""

import os
import re
from collections.abc import Iterable, Sequence

from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.events import checked_in
from gm_companion.campaign.records import Anyone
from gm_companion.features.rosters.columns import FIELDS, IGNORE, field_called
from gm_companion.features.rosters.shapes import ALL
from gm_companion.games.registry import GAMES, game_of
from gm_companion.language.grammar import FLAG, Argument, Reading
from gm_companion.language.kinds.arguments import Choice, Flag, Option, Text, shaped
from gm_companion.language.kinds.company import Company
from gm_companion.language.words import Word, quote
from gm_companion.rules.refusal import Offer, Refusal
from gm_companion.rules.text import did_you_mean, listed, plain

GAME = Option("game", Choice(*(game.word for game in GAMES)))
ROW = "[0-9]{1,7}"
CELL_ROW_OR_COLUMN = f"[a-z]{{1,2}}|[a-z]{{0,2}}{ROW}"
WHY_EMPTY = {
    "all": "Nobody has been added yet.",
    "players": "All are NPCs.",
    "npcs": "There are no NPCs.",
    "present": "Nobody is checked in to an event.",
}

Meaning = tuple[str, str]  # A heading or a column's letter, and the field that it holds.


def is_npc(person: Anyone) -> bool:
    return game_of(person).is_npc(person)


def group(present: Present, word: str) -> list[Anyone]:
    """`word` is one of those in `WHY_EMPTY`."""
    everyone = present.campaign.everyone
    if word == "present":
        return list(checked_in(present))
    if word == "players":
        return [who for who in everyone if not is_npc(who)]
    if word == "npcs":
        return [who for who in everyone if is_npc(who)]
    return list(everyone)


class Chosen(Company):
    """Several people, or a group: `all`, `players`, `npcs` or `present`."""

    _GROUPS = ("all", "players", "npcs")

    def read(self, reading: Reading) -> list[Anyone]:  # type: ignore[override]
        word = reading.words.left[0].keyword
        if word not in self._GROUPS:
            return super().read(reading)
        reading.words.take()
        if found := group(reading.call.present, word):
            return found
        raise Refusal(WHY_EMPTY[word])

    def suggest(self, reading: Reading) -> Iterable[str]:
        return [*self._GROUPS, *super().suggest(reading)]


class Meanings(Argument):
    """`C=player`, `"Dietary needs"=ignore`. The first word is the file's name, whatever it looks like."""

    name = "COLUMN=FIELD..."
    stage = FLAG
    optional = True

    def read(self, reading: Reading) -> tuple[Meaning, ...]:
        meanings = []
        for word in reading.words.left[1:]:
            column, equals, field = word.raw.rpartition("=")
            if equals and not Word(column, 0).unclosed:
                reading.words.left.remove(word)
                meanings.append((Word(column, 0).text, Word(field, 0).text))
        return self.accept(reading, meanings)

    def absent(self, reading: Reading) -> tuple[Meaning, ...]:
        return ()

    def accept(self, reading: Reading, value: Sequence[Meaning]) -> tuple[Meaning, ...]:
        meanings = shaped(value, tuple[Meaning, ...], self.name)
        return tuple((column, self._field(field)) for column, field in meanings)

    def spell(self, reading: Reading, value: Sequence[Meaning]) -> str:
        """A heading is always quoted, so that one such as Game isn't taken for an option."""
        words = []
        for column, field in value:
            is_a_letter = re.fullmatch("[A-Z]{1,2}", column)
            words.append(f"{column}={field}" if is_a_letter else f"{quote(column)}={field}")
        return " ".join(words)

    def _field(self, text: str) -> str:
        if plain(text) in ("", IGNORE, "ignored"):
            return IGNORE
        if key := field_called(text):
            return key
        hint = did_you_mean(text, [*FIELDS, IGNORE]) or f" Choose {listed([IGNORE, *FIELDS], 'or', most=60)}."
        raise Refusal(f"A roster has no field “{text}”.{hint}")


class Places(Argument):
    """`keep=C4,7,D`: cells, rows and columns of a spreadsheet. It may be said more than once."""

    stage = FLAG
    optional = True

    def __init__(self, key: str, kind: str, pattern: str, *words: str) -> None:
        self.name = f"{key}={kind}"
        self._key = key
        self._pattern = pattern
        self._words = words

    def read(self, reading: Reading) -> tuple[str, ...]:
        places = []
        for word in reading.words.left[1:]:
            key, equals, texts = word.keyword.partition("=")
            if equals and key == self._key:
                reading.words.left.remove(word)
                places += texts.split(",")
        return self.accept(reading, places)

    def absent(self, reading: Reading) -> tuple[str, ...]:
        return ()

    def accept(self, reading: Reading, value: Sequence[str]) -> tuple[str, ...]:
        places = shaped(value, tuple[str, ...], self.name)
        return tuple(self._place(text.lower()) for text in places)

    def spell(self, reading: Reading, value: Sequence[str]) -> str:
        return f"{self._key}={','.join(value)}" if value else ""

    def _place(self, text: str) -> str:
        if text in self._words:
            return text
        if re.fullmatch(self._pattern, text):
            return text.upper()
        example = "4,7" if self._pattern == ROW else "C4,7,D"
        forms = [f"a list such as {example}", *self._words]
        raise Refusal(f"{self._key}= takes {listed(forms, 'or')}, not “{text}”.")

    def suggest(self, reading: Reading) -> Iterable[str]:
        return [f"{self._key}={word}" for word in self._words]


class Renames(Places):
    """`renames` for every row, or `renames=4,7` for some."""

    def __init__(self) -> None:
        super().__init__("renames", "ROWS", ROW, ALL)
        self.name = "renames[=ROWS]"

    def read(self, reading: Reading) -> tuple[str, ...]:
        rows = super().read(reading)
        return (ALL,) if Flag("renames").read(reading) else rows

    def suggest(self, reading: Reading) -> Iterable[str]:
        return ("renames",)


class File(Text):
    """One to be written. Its ending says what kind it is, and the first is added if it has none."""

    def __init__(self, *endings: str) -> None:
        super().__init__("FILE")
        self.endings = endings

    def read(self, reading: Reading) -> str:
        words = list(reading.words.left)
        file = super().read(reading)
        self._require_a_name(file)
        stem, ending = os.path.splitext(file)
        # Several words with no ending are likelier a slip than a name.
        if ending.lower() in self.endings or (not ending and len(words) == 1):
            return self.accept(reading, file)
        offers = [reading.words.offer(f"Use {each}", words, quote(stem + each)) for each in self.endings[:2]]
        raise self._wrong_ending(file, *offers)

    def accept(self, reading: Reading, value: str) -> str:
        self._require_a_name(value)
        ending = os.path.splitext(value)[1]
        if not ending:
            return value + self.endings[0]
        if ending.lower() not in self.endings:
            raise self._wrong_ending(value)
        return value

    def _require_a_name(self, file: str) -> None:
        if not os.path.basename(file).strip(". "):
            raise Refusal(f"Give the file a name, as in cast{self.endings[0]}.")

    def _wrong_ending(self, file: str, *offers: Offer) -> Refusal:
        return Refusal(f"“{file}” should end in {listed(self.endings, 'or')}.", *offers)
