"""Fudge dice typed from real ones: a total, or faces such as `+ + - 0`."""

import re
from collections.abc import Iterator

from gm_companion.language.call import Call
from gm_companion.language.grammar import Argument, Reading
from gm_companion.language.names import Who
from gm_companion.rules.blades.dice import FACES, Dice
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import plain

Rolls = list[Dice | None]  # None: typed as ?, for the app to roll.


def _readings(words: list[str]) -> Iterator[Rolls]:
    if not words:
        yield []
        return
    faces = words[0].replace(" ", "")
    if re.fullmatch("[-+0]{4}", faces):
        yield from ([Dice.showing(faces), *rest] for rest in _readings(words[1:]))
    elif faces == "?":
        yield from ([None, *rest] for rest in _readings(words[1:]))
    elif re.fullmatch("[-+]?[0-4]", words[0]):
        yield from ([Dice(int(words[0])), *rest] for rest in _readings(words[1:]))
    if len(words) >= 4 and all(word in FACES for word in words[:4]):
        yield from ([Dice.showing("".join(words[:4])), *rest] for rest in _readings(words[4:]))


def _typed(reading: Reading) -> list[str]:
    pieces = (piece for word in reading.words.left for piece in word.pieces())
    return [plain(piece.text) for piece in pieces][:20]


class FudgeDice(Argument):
    """The rest of the line, as one of these numbers of rolls. None typed: the app rolls."""

    optional = True

    def __init__(self, name: str, *counts: int) -> None:
        self.name, self.counts = name, counts

    def fits(self, reading: Reading) -> list[Rolls]:
        return [dice for dice in _readings(_typed(reading)) if len(dice) in self.counts]

    def read(self, reading: Reading) -> Rolls:
        found, words = self.fits(reading), _typed(reading)
        reading.words.left.clear()
        if len({tuple(each and each.total for each in dice) for dice in found}) > 1:
            raise Refusal("Those dice can be read two ways. Write each side's faces with no spaces, as in ++-0.")
        if found:
            return found[0]
        if bad := next((word for word in words if word not in FACES and not any(_readings([word]))), None):
            raise Refusal(f"“{bad}” is no roll of four Fudge dice, which give -4 to +4, or faces such as + + - 0.")
        wanted = "a roll for each side" if self.counts == (2,) else "one roll" + ", or two" * (2 in self.counts)
        raise Refusal(f"Give {wanted}, as a total or as four faces. For none, or for a ?, the app rolls.")


BOTH_SIDES = FudgeDice("A B", 2)


class WhoBeforeDice(Who):
    """It may be left out, though a number looks much like a roll."""

    optional = True

    def read(self, reading: Reading) -> object:  # type: ignore[override]
        two_numbers = len(reading.words.left) == 2 and all(re.fullmatch("[-+]?[0-9]+", w) for w in _typed(reading))
        return None if two_numbers or BOTH_SIDES.fits(reading) else super().read(reading)


def thrown(call: Call, typed: Rolls | None, index: int = 0) -> Dice:
    return (typed[index] if typed and index < len(typed) else None) or Dice.rolled(call.chance)


def both(call: Call, typed: Rolls | None) -> tuple[Dice, Dice]:
    return thrown(call, typed), thrown(call, typed, 1)
