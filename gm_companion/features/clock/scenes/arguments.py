"""The arguments that name a scene, and a halt's reason."""

from collections.abc import Iterable
from typing import Any

from gm_companion.campaign.queries.scenes import all_scenes, open_scenes, scene_named
from gm_companion.campaign.tables.scenes import Scene
from gm_companion.language.english.vocabulary import is_everyday
from gm_companion.language.grammar import FLAG, Argument, Reading
from gm_companion.language.kinds.arguments import tidy
from gm_companion.language.kinds.free_text import check_text
from gm_companion.language.kinds.names import OneOf
from gm_companion.language.kinds.when import as_a_when, take_when
from gm_companion.language.words import Word, Words, as_word, quote
from gm_companion.rules.refusal import Offer, Refusal
from gm_companion.rules.text import plain, split_words
from gm_companion.rules.time_grades import read_duration, spoken, typed

NO_SCENE = "none"
_THE_WHOLE_GAME = ("all", "clock", "everyone", "everything", "game", "play", "whole game")


class SceneName(OneOf[Scene]):
    """A scene that is open. A closed one is found by its whole name, for a late report."""

    def __init__(self, *, optional: bool = False) -> None:
        super().__init__("SCENE", lambda reading: open_scenes(reading.call.present), "There is no scene")
        self.optional = optional

    def read(self, reading: Reading) -> Any:
        words = reading.words
        if len(words.left) > 1 and words.left[0].keyword == "the" and not _name_length(reading):
            words.take()
        count = _name_length(reading)
        if count and (reading.needed or count == len(words.left)):
            return scene_named(reading.call.campaign, _joined(words.take(count)))
        if self.optional and plain(_joined(words.left)) in _THE_WHOLE_GAME:
            words.take(len(words.left))
            return None
        if self.optional and (as_a_when(words, words.left) or not reading.call.campaign.scenes):
            return None  # What is left over is refused, with the times that it could mean.
        return super().read(reading)

    def accept(self, reading: Reading, value: Any) -> Scene:
        campaign = reading.call.campaign
        if isinstance(value, Scene):
            found = campaign.scenes.get(value.id)
            value = value.name
        else:
            found = scene_named(campaign, str(value))
        if not found:
            raise Refusal(f"There is no scene “{value}”.")
        return found


class Destination(Argument):
    """The name of a scene, which may be new, or NO_SCENE. A new name of several words needs quotes."""

    name = "NAME|none"

    def read(self, reading: Reading) -> str:
        words = reading.words.take(_name_length(reading) or 1)
        if not scene_named(reading.call.campaign, _joined(words)):
            check_text(reading, words)
        return self.accept(reading, _joined(words))

    def accept(self, reading: Reading, value: Any) -> str:
        if not isinstance(value, str):
            raise Refusal("Give the scene's name, or none.")
        name = tidy(value, "A scene's name")
        return NO_SCENE if plain(name) == NO_SCENE else name

    def spell(self, reading: Reading, value: str) -> str:
        return as_word(value)

    def suggest(self, reading: Reading) -> Iterable[str]:
        return [*(as_word(scene.name) for scene in open_scenes(reading.call.present)), NO_SCENE]


def _joined(words: list[Word]) -> str:
    return " ".join(word.text for word in words)


def _name_length(reading: Reading) -> int:
    """How many of the next words spell out a scene's whole name; 0 if none do."""
    names = {plain(scene.name) for scene in all_scenes(reading.call.campaign)}
    longest = max((len(name.split()) for name in names), default=0)
    left = reading.words.left
    counts = range(min(longest, len(left)), 0, -1)
    return next((count for count in counts if plain(_joined(left[:count])) in names), 0)


class Reason(Argument):
    """`for a twisted ankle`: the rest of the line, but for a WHEN at its end."""

    name = "for REASON"
    stage = FLAG  # It is picked out first, so that a WHEN before it is then last.
    optional = True
    takes_any_text = True

    def read(self, reading: Reading) -> str | None:
        left = reading.words.left
        places = range(_name_length(reading), len(left))  # A scene may be called Fight for the Gate.
        start = next((place for place in places if left[place].keyword == "for"), None)
        if start is None:
            return None
        keyword = left[start]
        after = Words(reading.words.line, left[start + 1 :])
        when = take_when(after)
        left[start:] = when
        if not after:
            raise Refusal("REASON is missing.")
        if len(after.left) == 1 and after.left[0].quoted:
            return self.accept(reading, after.left[0].text)
        _require_no_length(reading, keyword, after.left)
        check_text(reading, after.left)
        if start == 0:
            _require_no_scene(reading, after.left)
        return self.accept(reading, after.as_typed(after.left))

    def accept(self, reading: Reading, value: Any) -> str:
        if not isinstance(value, str):
            raise Refusal("A reason has to be text.")
        return tidy(value, "A reason", empty=True)

    def spell(self, reading: Reading, value: str) -> str:
        return f"for {quote(value)}"

    def suggest(self, reading: Reading) -> Iterable[str]:
        return ("for",)


def _require_no_scene(reading: Reading, words: list[Word]) -> None:
    """`halt for a fall at the ford` must not stop the whole game if it meant that scene."""
    reason = reading.words.as_typed(words)
    said = {word for word in split_words(plain(reason)) if not is_everyday(word)}
    for scene in open_scenes(reading.call.present):
        if said.intersection(split_words(plain(scene.name))):
            keyword = reading.words.before(words[0]) or words[0]
            only = reading.words.offer(scene.name, [keyword, *words], f"{as_word(scene.name)} for {quote(reason)}")
            everywhere = reading.words.offer("The whole game", words, quote(reason))
            raise Refusal(f"Is that a halt for the whole game, or only for {scene.name}?", only, everywhere)


def _require_no_length(reading: Reading, keyword: Word, words: list[Word]) -> None:
    """`halt for 5 minutes` may be over already, or only just beginning."""
    text = _joined(words)
    seconds = read_duration(text)
    if not seconds or text.isalpha():  # `for lunch` is a reason, whatever else it may be.
        return
    whole = [keyword, *words]
    offers: list[Offer] = [
        reading.words.offer(f"It was halted for the last {spoken(seconds)}", whole, f"-{typed(seconds)}..now"),
        reading.words.offer("Halt now, until I say go", whole, ""),
    ]
    raise Refusal(f"Is “{text}” over, or only beginning? A halt lasts until it is resumed.", *offers)
