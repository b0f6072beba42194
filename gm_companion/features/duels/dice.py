"""Real dice as arguments. Fudge dice are a total, or faces such as `+ + - 0`."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from gm_companion.campaign.queries.tabletop_duels import DuelInPlay
from gm_companion.games.registry import duels_like, game_of_duel
from gm_companion.language.call import Call
from gm_companion.language.grammar import Argument, Reading
from gm_companion.language.kinds.names import Who
from gm_companion.language.request import AsTyped
from gm_companion.rules.blades.dice import FACES, HIGHEST_TOTAL, Dice
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.stunts.dice import Roll
from gm_companion.rules.text import plain

Rolls = list[Dice | None]  # None: typed as ?, for the app to roll.
_MOST_WORDS = 20
_FOUR_FACES = re.compile("[-+0]{4}")
_TOTAL = re.compile("[-+]?[0-4]")


def _first_rolls(words: list[str]) -> Iterator[tuple[Dice | None, int]]:
    """Each roll that these words could start with, and how many words it takes: `0` is a total and a face."""
    joined = words[0].replace(" ", "")
    if _FOUR_FACES.fullmatch(joined):
        yield Dice.showing(joined), 1
    elif joined == "?":
        yield None, 1
    elif _TOTAL.fullmatch(words[0]):
        yield Dice(int(words[0])), 1
    if len(words) >= 4 and all(word in FACES for word in words[:4]):
        yield Dice.showing("".join(words[:4])), 4


def _readings(words: list[str]) -> Iterator[Rolls]:
    """Every way to read all of these words as rolls."""
    if not words:
        yield []
        return
    for roll, length in _first_rolls(words):
        for rest in _readings(words[length:]):
            yield [roll, *rest]


def _words_left(reading: Reading) -> list[str]:
    pieces = [piece for word in reading.words.left for piece in word.pieces()]
    return [plain(piece.text) for piece in pieces[:_MOST_WORDS]]


def _totals(rolls: Rolls) -> tuple[int | None, ...]:
    return tuple(roll.total if roll else None for roll in rolls)


def _no_roll(text: str) -> Refusal:
    return Refusal(f"“{text}” is no roll of four Fudge dice, which give -4 to +4, or faces such as + + - 0.")


class FudgeDice(Argument):
    """The rest of the line, as one of these numbers of rolls. With none, the app rolls.

    In a request each roll may be `as_typed`, since each has a box of its own.
    """

    optional = True

    def __init__(self, name: str, *counts: int) -> None:
        self.name = name
        self.counts = counts

    def fits(self, reading: Reading) -> list[Rolls]:
        return [rolls for rolls in _readings(_words_left(reading)) if len(rolls) in self.counts]

    def read(self, reading: Reading) -> Rolls:
        found = self.fits(reading)
        words = _words_left(reading)
        reading.words.left.clear()
        if len(set(map(_totals, found))) > 1:
            raise Refusal("Those dice can be read two ways. Write each side's faces with no spaces, as in ++-0.")
        if found:
            return found[0]
        for word in words:
            if word not in FACES and not any(_readings([word])):
                raise _no_roll(word)
        raise self._wrong_count()

    def accept(self, reading: Reading, value: Sequence[Any]) -> Rolls | None:
        if not isinstance(value, list) or len(value) not in self.counts:
            raise self._wrong_count()
        rolls = [_accept_roll(reading, roll) for roll in value]
        return rolls if any(rolls) else None

    def spell(self, reading: Reading, value: Rolls) -> str:
        return " ".join(map(_spell_roll, value))

    def _wrong_count(self) -> Refusal:
        wanted = {(1,): "one roll", (2,): "a roll for each side", (1, 2): "one roll, or two"}[self.counts]
        return Refusal(f"Give {wanted}, as a total or as four faces. For none, or for a ?, the app rolls.")


ONE_ROLL = FudgeDice("DICE", 1)
BOTH_SIDES = FudgeDice("A B", 2)


def _accept_roll(reading: Reading, roll: Dice | AsTyped | None) -> Dice | None:
    if roll is None:
        return None
    if isinstance(roll, AsTyped):
        rolls: Rolls | None = ONE_ROLL.receive(reading, roll)
        if not rolls:
            return None
        return rolls[0]
    if abs(roll.total) > HIGHEST_TOTAL:
        raise _no_roll(str(roll))
    if roll.faces and not (_FOUR_FACES.fullmatch(roll.faces) and roll == Dice.showing(roll.faces)):
        raise _no_roll(str(roll))
    return roll


def _spell_roll(roll: Dice | None) -> str:
    if roll is None:
        return "?"
    return roll.faces or f"{roll.total:+}"


class OneTotal(Argument):
    """The total of a round's one roll."""

    name = "DICE"
    optional = True

    def __init__(self, game_title: str) -> None:
        self._game_title = game_title

    def read(self, reading: Reading) -> Roll:
        words = reading.words.take(len(reading.words.left))
        text = " ".join(plain(word.text) for word in words)
        if not re.fullmatch("[-+]?[0-9]{1,6}", text):
            raise self._refusal(text)
        return Roll(int(text))

    def accept(self, reading: Reading, value: Any) -> Roll:
        if not isinstance(value, Roll):
            raise self._refusal("a roll for each side")
        return Roll(value.total)

    def spell(self, reading: Reading, value: Roll) -> str:
        return f"{value.total:+}"

    def _refusal(self, text: str) -> Refusal:
        how = f"{self._game_title} has one roll for the pair, added to the first side"
        return Refusal(f"{how}: a total such as -1, not “{text}”.")


def dice_of(table: DuelInPlay) -> Argument:
    """For a round of this duel."""
    match duels_like(table).dice:
        case "fudge":
            return BOTH_SIDES
        case "total":
            return OneTotal(game_of_duel(table).short_title)


class WhoBeforeDice(Who):
    """It may be left out, though a number looks much like a roll."""

    optional = True

    def read(self, reading: Reading) -> Any:
        all_numbers = all(re.fullmatch("[-+]?[0-9]+", word) for word in _words_left(reading))
        if (len(reading.words.left) == 2 and all_numbers) or BOTH_SIDES.fits(reading):
            return None
        return super().read(reading)


def thrown(call: Call, rolls: Rolls | None, index: int = 0) -> Dice:
    """The roll that was given in this place, or else one that the app makes."""
    given = rolls[index] if rolls and index < len(rolls) else None
    return given or Dice.rolled(call.chance)


def both(call: Call, rolls: Rolls | None) -> tuple[Dice, Dice]:
    return thrown(call, rolls, 0), thrown(call, rolls, 1)
