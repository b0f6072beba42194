"""Which games a campaign is for"""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from gm_companion.campaign.records import GameWord
from gm_companion.games.registry import GAMES, games_on
from gm_companion.language.call import Call
from gm_companion.language.command import command
from gm_companion.language.grammar import Argument, Reading
from gm_companion.language.kinds.arguments import shaped
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import listed, squash

_WORDS = [game.word for game in GAMES]
_BY_NAME = {
    squash(name): game.word for game in GAMES for name in (game.word, game.title, game.short_title, *game.other_names)
}
_LONGEST_NAME = 3  # Words.


class Games(Argument):
    """One or more of the games, each by its word or its title; or `all`."""

    name = "GAME..."

    def read(self, reading: Reading) -> tuple[GameWord, ...]:
        named: list[str] = []
        while reading.words:
            named += self._take_some(reading)
        return self.accept(reading, named)

    def _take_some(self, reading: Reading) -> Sequence[str]:
        for count in range(_LONGEST_NAME, 0, -1):
            if game := _BY_NAME.get(squash(reading.words.run(count) or "")):
                reading.words.take(count)
                return [game]
        (word,) = reading.words.take()
        if word.keyword == "all":
            return _WORDS
        if word.keyword == "and":
            return []
        return word.text.lower().split(",")

    def accept(self, reading: Reading, value: Sequence[str]) -> tuple[GameWord, ...]:
        named = shaped(value, list[str], self.name)
        if not named:
            raise Refusal("A campaign is for one game at least.")
        for word in named:
            if word not in _WORDS:
                raise Refusal(f"“{word}” is no game here. They are {listed(_WORDS)}.")
        return tuple(word for word in _WORDS if word in named)

    def spell(self, reading: Reading, value: Sequence[str]) -> str:
        return " ".join(value)

    def suggest(self, reading: Reading) -> Iterable[str]:
        return [*_WORDS, "all"]


@command("games", Games(), example="games blades stunts")
def games(call: Call, chosen: tuple[GameWord, ...]) -> str:
    """Choose which games the window shows controls for: lace, blades, stunts or all. Every command still works, and a
    game that has characters is always on."""
    call.put(replace(call.campaign.title, games=chosen))
    message = f"This campaign is for {listed([game.title for game in GAMES if game.word in chosen])}."
    for game in games_on(call.campaign):
        if game.word not in chosen:
            message += f" {game.title} stays on while it has characters."
    return message


@command("show games")
def show_games(call: Call) -> str:
    """The games that are on."""
    on = games_on(call.campaign)
    data = {"games": [game.word for game in on], "chosen": list(call.campaign.title.games)}
    return call.answer(f"This campaign is for {listed([game.title for game in on])}.", data)
