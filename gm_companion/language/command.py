"""Declaring a command. The one declaration gives its parsing, its requests, its completion and its help."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from types import ModuleType
from typing import Any, Concatenate, Generic, ParamSpec

from gm_companion.campaign.subjects import Subject
from gm_companion.language.call import Call
from gm_companion.language.english.slips import one_slip_from
from gm_companion.language.grammar import CLAUSE, IN_ORDER, Argument, Missing, Prefix, Reading
from gm_companion.language.request import Request
from gm_companion.rules.refusal import Refusal

Values = ParamSpec("Values")


class Command(Generic[Values]):
    """A handler, with the arguments that fill its parameters. Calling it calls the handler."""

    def __init__(
        self,
        name: str,
        arguments: tuple[Argument, ...],
        handler: Callable[Concatenate[Call, Values], str],
        aliases: tuple[str, ...],
        example: str,
        about: Subject | None,
        backup_before: str,
    ) -> None:
        self.name = name
        self.arguments = arguments
        self.handler = handler
        self.aliases = aliases
        self.example = example
        self.about = about
        self.backup_before = backup_before

    def __call__(self, call: Call, /, *values: Values.args, **named: Values.kwargs) -> str:
        return self.handler(call, *values, **named)

    def request(self, /, *values: Values.args, **named: Values.kwargs) -> Request:
        """Takes what the handler takes after its call, and the type checker holds it to that."""
        given = dict(zip(self.parameters, values, strict=False))
        return Request(command=self.name, values={**given, **named})

    @cached_property
    def parameters(self) -> list[str]:
        """The handler's name for each argument."""
        return list(inspect.signature(self.handler).parameters)[1:]

    @property
    def usage(self) -> str:
        return " ".join([self.name, *(argument.usage for argument in self.arguments)])

    @property
    def help(self) -> str:
        return " ".join((self.handler.__doc__ or "").split())

    @property
    def is_prefix(self) -> bool:
        return any(isinstance(argument, Prefix) for argument in self.arguments)

    def receive(self, reading: Reading, given: Mapping[str, Any]) -> list[Any]:
        """A value for each argument, from those of a request."""
        parameters = self.parameters
        if unknown := given.keys() - parameters:
            raise Refusal(f"{self.name} takes no “{min(unknown)}”.")
        values = []
        for parameter, argument in zip(parameters, self.arguments, strict=True):
            try:
                values.append(argument.receive(reading, given.get(parameter)))
            except Missing as missing:
                raise Missing(missing.argument, in_a_form=True) from None
            if argument.stage == IN_ORDER:
                reading.found.append(values[-1])
        return values

    def spell(self, reading: Reading, values: Sequence[Any]) -> str:
        """The line that somebody would type for these values."""
        words = [self.name]
        for argument, value in zip(self.arguments, values, strict=True):
            if value is not None:
                words.append(argument.spell(reading, value))
        return " ".join(filter(None, words))

    def read(self, reading: Reading) -> list[Any]:
        """A value for each argument, from typed words."""
        taken = zip(self.arguments, self.share_out(reading), strict=True)
        return [argument.resolve(reading, value) for argument, value in taken]

    def share_out(self, reading: Reading) -> list[Any]:
        """Each argument takes its words. Completion goes no further, since the line isn't whole yet."""
        words = reading.words
        takes_any_text = any(argument.takes_any_text for argument in self.arguments)
        if not takes_any_text and any(word.unclosed for word in words.left):
            raise Refusal("A quote is opened and never closed.")
        values: list[Any] = [None] * len(self.arguments)
        for index in sorted(range(len(self.arguments)), key=self._turn):
            values[index] = self._read_one(reading, index)
        if words:
            raise self._left_over(reading)
        return values

    def _turn(self, index: int) -> tuple[int, int]:
        """The order in which arguments read. Clauses go from the last, since each may run on to the end of the line."""
        stage = self.arguments[index].stage
        if stage == CLAUSE:
            return stage, -index
        return stage, index

    def _read_one(self, reading: Reading, index: int) -> Any:
        argument = self.arguments[index]
        if argument.stage == IN_ORDER:
            later = self.arguments[index + 1 :]
            reading.needed = sum(each.stage == IN_ORDER and not each.optional for each in later)
            value = argument.read(reading) if reading.words else argument.receive(reading, None)
            reading.found.append(value)
        else:
            reading.needed = 0
            value = argument.read(reading)
        if not value:
            reading.wanted.append(argument)
        return value

    def _left_over(self, reading: Reading) -> Refusal:
        word = reading.words.left[0]
        offers = [offer for argument in self.arguments for offer in argument.readings(reading)]
        expected = [choice for argument in reading.wanted for choice in argument.suggest(reading)]
        if near := one_slip_from(word.text, expected):
            offers.append(reading.words.respelt(word, near))
        return Refusal(f"“{word.text}” doesn't belong here. The form is: {self.usage}", *offers)


def command(
    name: str,
    *arguments: Argument,
    also: str = "",
    example: str = "",
    about: Subject | None = None,
    backup_before: str = "",
) -> Callable[[Callable[Concatenate[Call, Values], str]], Command[Values]]:
    """The handler gets the call and one value for each argument, and returns the message. Its docstring is the help.

    `about` is the subject of an answer that wants room: the window turns to whatever shows that subject.
    `backup_before` asks for a backup first, and is what the list of backups calls the command: "an import".
    """
    aliases = tuple(also.split(", ")) if also else ()

    def declare(handler: Callable[Concatenate[Call, Values], str]) -> Command[Values]:
        return Command(name, arguments, handler, aliases, example, about, backup_before)

    return declare


# `session/topics.py` fills these at the start, in the order of the help.
COMMANDS: dict[str, Command[...]] = {}
SPELLINGS: dict[str, Command[...]] = {}  # By name, and by alias too.
TOPICS: dict[str, list[Command[...]]] = {}


def register(topic: ModuleType) -> None:
    """Make a module's commands known. Its docstring is their heading in the help."""
    found = [each for each in vars(topic).values() if isinstance(each, Command)]
    own = [each for each in found if each.handler.__module__ == topic.__name__]
    TOPICS[topic.__doc__ or topic.__name__] = own
    for each in own:
        COMMANDS[each.name] = each
        for spelling in (each.name, *each.aliases):
            if SPELLINGS.setdefault(spelling, each) is not each:
                raise ValueError(f"Two commands are called {spelling}.")
