"""WOUND arguments: calls as they come over the radio."""

from collections.abc import Iterable

from gm_companion.campaign.records import Character
from gm_companion.commands.arguments import Number, Option
from gm_companion.commands.call import Call
from gm_companion.commands.grammar import Argument, Reading
from gm_companion.commands.when import read_when, when_length
from gm_companion.commands.words import Words
from gm_companion.rules.lace.wounds import GRADE_NAMES, HIGHEST_GRADE, LOCATION_CODES, Blow, Wound, read_blow
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import counted, nearest

WOUND_NUMBER = Option("wound", Number())
_CODES = [f"{grade}{code}" for grade in range(1, 6) for code in list(LOCATION_CODES.values())[:5]]


def blow_length(words: Words, at: int = 0) -> int:
    """How many words here make a wound; 0 if none do."""
    return next((n for n in (3, 2, 1) if read_blow((words.run(n, at) or "").rstrip(","))), 0)


class OneBlow(Argument):
    name = "WOUND"

    def read(self, reading: Reading) -> Blow:
        words = reading.words.take(blow_length(reading.words) or 1)
        text = " ".join(word.text for word in words).rstrip(",")
        blow = read_blow(text)
        if not blow:
            near = nearest(text, [*_CODES, *(name.lower() for name in GRADE_NAMES), "body", "left", "right"], 0.5)
            offers = [reading.words.offer(f"Use {near}", words, near)] if near else []
            places = "b, la, ra, ll, rl, a or l"
            raise Refusal(f"“{text}” is not a wound. Give a grade and a place ({places}), as in 3b or 2la.", *offers)
        if not 1 <= (blow.grade or 0) <= HIGHEST_GRADE:
            raise Refusal(f"“{text}” has no such grade: the least is 1, a Single, and the most is {HIGHEST_GRADE}.")
        return blow

    def suggest(self, reading: Reading) -> Iterable[str]:
        return _CODES


class Blows(OneBlow):
    """Wounds with their times. A WHEN covers the wounds before it."""

    name = "WOUND... [WHEN]"

    def read(self, reading: Reading) -> list[tuple[Blow, int | None]]:  # type: ignore[override]
        words = reading.words
        dated: list[tuple[Blow, int | None]] = []
        waiting: list[Blow] = []
        while words:
            if count := when_length(words, 0):
                if not waiting:
                    raise Refusal(f"{words.left[0].text} has no wound before it: a time follows the wounds it covers.")
                at = read_when(reading, words.take(count))
                dated, waiting = [*dated, *((blow, at) for blow in waiting)], []
            elif words.left[0].keyword == "down":
                words.take()
                waiting.append(Blow(None))
            else:
                waiting.append(super().read(reading))
        reading.wanted.append(self)
        return [*dated, *((blow, None) for blow in waiting)]


def numbered_wound(call: Call, who: Character, number: int) -> Wound:
    wounds = call.present.wounds(who.id)
    if number > len(wounds):
        raise Refusal(f"{who.name} has {counted(len(wounds), 'wound')}, so there is no wound {number}.")
    return wounds[number - 1]
