"""What could be typed next."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache, lru_cache
from typing import NamedTuple

from gm_companion.campaign.derived import derived
from gm_companion.campaign.history import History
from gm_companion.campaign.present import Present
from gm_companion.campaign.state import Campaign
from gm_companion.language.call import Call
from gm_companion.language.command import COMMANDS
from gm_companion.language.grammar import Missing
from gm_companion.language.interpreter import is_prefix, recognise
from gm_companion.language.words import LONGEST_LINE, Word, as_word, split
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import plain
from gm_companion.world.secrets import public_name


class Completions(NamedTuple):
    start: int  # Where the word being typed begins.
    choices: list[str]


def complete(present: Present, history: History, line: str) -> Completions:
    words = split(line[:LONGEST_LINE])
    nothing_yet = Word("", len(line))
    typing = nothing_yet
    if words and words[-1].end == len(line):
        typing = words.pop()
    before = [word.keyword for word in words]
    while before and is_prefix(before[0]):
        before.pop(0)
    choices = _command_words(before)
    if before:
        with suppress(Refusal):  # The preview says what is wrong.
            choices += _arguments(present, history, line[: typing.start], typing)
    elif typing.raw:
        choices += _names_as_words(present.campaign)
    pieces = typing.pieces()
    if "," in typing.raw and pieces:  # Only the last of a list is being typed.
        typing = pieces[-1] if pieces[-1].end == len(line) else nothing_yet
    if present.secrets_hidden:
        choices = _without_the_hidden(present, choices)
    return Completions(typing.start, _starting_with(plain(typing.text), choices))


@derived("characters")
def _names_as_words(campaign: Campaign) -> list[str]:
    return [as_word(character.name) for character in campaign.everyone]


@lru_cache(maxsize=32_768)
def _compared_as(choice: str) -> str:
    """Every name is compared at each keystroke."""
    return plain(Word(choice, 0).text)


@cache
def _command_names() -> list[list[str]]:
    """Every command has been registered before any line is typed."""
    return [name.split() for name in COMMANDS]


def _command_words(before: list[str]) -> list[str]:
    """The next word of each command that starts with these."""
    place = len(before)
    return [name[place] for name in _command_names() if len(name) > place and name[:place] == before]


def _starting_with(wanted: str, choices: list[str]) -> list[str]:
    """Those that start so, and then those with a later word that does."""
    first = []
    later = []
    for choice in dict.fromkeys(choices):
        text = _compared_as(choice)
        if text.startswith(wanted):
            first.append(choice)
        elif f" {wanted}" in text:
            later.append(choice)
    return first + later


def _without_the_hidden(present: Present, choices: list[str]) -> list[str]:
    secret = {who.name for who in present.campaign.everyone if who.hidden or public_name(who.name) != who.name}
    return [choice for choice in choices if Word(choice, 0).text not in secret]


def _arguments(present: Present, history: History, line: str, typing: Word) -> Iterable[str]:
    command, reading = recognise(Call(present, history), line)
    reading.typing = "" if "," in typing.raw else plain(typing.text)
    try:
        command.share_out(reading)
    except Missing as missing:
        return missing.argument.suggest(reading)
    wanted = sorted(reading.wanted, key=command.arguments.index)
    return [choice for argument in wanted for choice in argument.suggest(reading)]
