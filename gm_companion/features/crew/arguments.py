"""The names of the crew, who are real people and no characters."""

from collections.abc import Iterable, Sequence

from gm_companion.campaign.queries.crew import crew_names
from gm_companion.language.grammar import Argument, Missing, Reading
from gm_companion.language.kinds.arguments import tidy
from gm_companion.language.words import as_word, quote
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import plain

FREE = "free"  # In place of names: whoever has no part at the moment.
MOST_NAMES = 200


class CrewNames(Argument):
    """`Bob, Sue Smith`. Anyone who is known already is spelt as they were before."""

    name = "NAMES"

    def read(self, reading: Reading) -> list[str]:
        names: list[list[str]] = [[]]
        for word in reading.words.take(len(reading.words.left)):
            if word.raw.startswith(","):
                names.append([])
            for place, piece in enumerate(word.pieces()):
                if place:
                    names.append([])
                names[-1].append(piece.text)
            if word.raw.endswith(","):
                names.append([])
        return self.accept(reading, [" ".join(words) for words in names if words])

    def accept(self, reading: Reading, value: Sequence[str]) -> list[str]:
        if not value:
            raise Missing(self)
        if len(value) > MOST_NAMES:
            raise Refusal(f"Give at most {MOST_NAMES} names at once.")
        known = {plain(name): name for name in crew_names(reading.call.campaign)}
        names = {plain(name): known.get(plain(name), name) for name in map(tidy, value)}
        if FREE in names and len(names) > 1:
            raise Refusal(f"Give either names or “{FREE}”, not both.")
        return list(names.values())

    def spell(self, reading: Reading, value: Sequence[str]) -> str:
        return ",".join(map(quote, value))

    def suggest(self, reading: Reading) -> Iterable[str]:
        return map(as_word, crew_names(reading.call.campaign))
