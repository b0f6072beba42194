"""The arguments for adding to the cast."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from gm_companion.campaign.records import AnySheet
from gm_companion.games.registry import GAMES, LACE, TABLETOP_GAMES, game_with, games_on, plays_live
from gm_companion.language.grammar import FLAG, Argument, Reading
from gm_companion.language.kinds.arguments import shaped, tidy, whole_number
from gm_companion.language.kinds.free_text import check_text, swallowed
from gm_companion.language.words import Word, quote
from gm_companion.rules.lace import sheet as lace
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import listed, nearest

LARGEST_BATCH = 1000
_SHEETS: dict[str, type[AnySheet]] = {game.word: game.sheet for game in GAMES}


class Newcomer(NamedTuple):
    name: str
    game: type[AnySheet] = lace.Sheet


class NewName(Argument):
    """A newcomer's name, and their game unless that is the usual one."""

    name = "NAME [GAME]"

    def read(self, reading: Reading) -> Newcomer:
        words = reading.words.take(len(reading.words.left))
        game = None
        if len(words) > 1 and words[-1].keyword in _SHEETS:
            game = _SHEETS[words.pop().keyword]
        if len(words) > 1:
            raise _too_many_words(reading, words)
        mark = re.search("[,;*]", words[0].raw)
        if mark and not words[0].quoted:
            raise swallowed(reading, words, mark[0], "meant to make it several people, who are added one at a time")
        check_text(reading, words)
        return Newcomer(tidy(words[0].text), game or _usual_game(reading, words[0]))

    def accept(self, reading: Reading, value: Newcomer) -> Newcomer:
        name, game = shaped(value, tuple[str, Any], self.name)
        if game not in _SHEETS.values():
            raise Refusal(f"{name} must play {listed(list(_SHEETS), 'or')}.")
        return Newcomer(tidy(name), game)

    def spell(self, reading: Reading, value: Newcomer) -> str:
        if value.game is lace.Sheet and plays_live(reading.call.campaign):
            return quote(value.name)
        return f"{quote(value.name)} {game_with(value.game).word}"


def _usual_game(reading: Reading, name: Word) -> type[AnySheet]:
    """Lace & Steel if that is on, and else the campaign's one game."""
    on = games_on(reading.call.campaign)
    if LACE in on or len(on) == 1:
        return on[0].sheet
    offers = [reading.words.offer(game.short_title, [name], f"{name.raw} {game.word}") for game in on]
    raise Refusal(f"Which game does {name.text} play: {listed([game.word for game in on], 'or')}?", *offers)


def _too_many_words(reading: Reading, words: list[Word]) -> Refusal:
    """The last may be a race without its key, or a slip for a game, or all may be one name."""
    last = words[-1]
    offers = []
    if last.keyword in lace.RACES:
        offers.append(reading.words.offer(f"Use race={last.keyword}", [last], f"race={last.keyword}"))
    elif game := nearest(last.keyword, _SHEETS):
        offers.append(reading.words.offer(f"Use {game}", [last], game))
    name = " ".join(word.text for word in words)
    offers.append(reading.words.offer(f"Add “{name}”", words, quote(name)))
    return Refusal(f"“{words[1].text}” doesn't belong here. A name of several words needs quotes.", *offers)


class Batch(Argument):
    """How many to add, each with a number after their name."""

    name = "xN"
    stage = FLAG
    optional = True

    def read(self, reading: Reading) -> int | None:
        said = [word for word in reading.words.left[1:] if re.fullmatch("[x×][0-9]+", word.keyword)]
        if not said:
            return None
        if len(said) > 1:
            raise Refusal(f"How many: {said[0].raw} or {said[1].raw}?")
        reading.words.left.remove(said[0])
        return whole_number(said[0].raw[1:], "A batch", 1, LARGEST_BATCH)

    def accept(self, reading: Reading, value: int) -> int:
        return whole_number(str(value), "A batch", 1, LARGEST_BATCH)

    def spell(self, reading: Reading, value: int) -> str:
        return f"x{value}"

    def suggest(self, reading: Reading) -> Iterable[str]:
        if reading.words.line.lower().startswith("add"):
            return ["x4", *(game.word for game in TABLETOP_GAMES)]
        return ["x4"]
