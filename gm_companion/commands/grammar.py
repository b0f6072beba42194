"""Declaring a command, and reading its words."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from gm_companion.commands.everyday import one_slip_from
from gm_companion.commands.index import TOPIC_OF
from gm_companion.commands.words import Word, Words
from gm_companion.rules.refusal import Offer, Refusal

if TYPE_CHECKING:  # A worker that reads a roster wants the parsers, and not the whole of play.
    from gm_companion.commands.call import Call

Handler = TypeVar("Handler", bound=Callable[..., str])

# Flags and options may stand anywhere, so they are picked out first; WHEN is then last of what is left.
FLAG, WHEN, CLAUSE, IN_ORDER = range(4)


class Reading:
    """One pass over a command's words."""

    def __init__(self, call: "Call", words: Words) -> None:
        self.call, self.words = call, words
        self.found: list[Any] = []  # Values read in order so far: an Ability belongs to the WHO before it.
        self.wanted: list[Argument] = []  # What could have come next when the words ran out.
        self.typing = ""  # For completion: the word begun, by which a long list of suggestions can be cut.
        self.flags: list[Word] = []  # Those that have been picked out.
        self.needed = 0  # Words that later arguments can't do without.


class Missing(Refusal):
    """The line is right so far, but unfinished."""

    def __init__(self, argument: "Argument") -> None:
        super().__init__(f"{argument.name} is missing.")
        self.argument = argument


class Argument:
    name = ""
    stage = IN_ORDER
    optional = False
    takes_any_text = False

    def read(self, reading: Reading) -> Any:
        """Take its words. An IN_ORDER argument is asked only if there are some."""
        raise NotImplementedError

    def suggest(self, reading: Reading) -> Iterable[str]:
        return ()

    def readings(self, reading: Reading) -> list[Offer]:
        """How words that are left over might have been meant for this argument."""
        return []

    @property
    def usage(self) -> str:
        return f"[{self.name}]" if self.optional else self.name


class Maybe(Argument):
    """None if the line ends first."""

    optional = True

    def __init__(self, inner: Argument) -> None:
        self.inner, self.name, self.takes_any_text = inner, inner.name, inner.takes_any_text

    def read(self, reading: Reading) -> Any:
        return self.inner.read(reading)

    def suggest(self, reading: Reading) -> Iterable[str]:
        return self.inner.suggest(reading)


class Prefix(Argument):
    """Marks a command that only changes how the one after it is run. Its handler gets the call alone."""

    name = "COMMAND"


class Command(NamedTuple):
    name: str
    arguments: tuple[Argument, ...]
    handler: Callable[..., str]
    aliases: tuple[str, ...]
    example: str

    @property
    def usage(self) -> str:
        return " ".join([self.name, *(argument.usage for argument in self.arguments)])

    @property
    def help(self) -> str:
        return " ".join((self.handler.__doc__ or "").split())

    @property
    def is_prefix(self) -> bool:
        return any(isinstance(argument, Prefix) for argument in self.arguments)

    def read(self, reading: Reading) -> list[Any]:
        words = reading.words
        if not any(argument.takes_any_text for argument in self.arguments) and any(w.unclosed for w in words.left):
            raise Refusal("A quote is opened and never closed.")
        values: dict[int, Any] = {}
        for index, argument in sorted(enumerate(self.arguments), key=self._turn):
            in_order = argument.stage == IN_ORDER
            later = self.arguments[index + 1 :] if in_order else ()
            reading.needed = sum(each.stage == IN_ORDER and not each.optional for each in later)
            if in_order and not words and not argument.optional:
                raise Missing(argument)
            values[index] = argument.read(reading) if words or not in_order else None
            if not values[index]:
                reading.wanted.append(argument)
            if in_order:
                reading.found.append(values[index])
        if words:
            raise self._left_over(reading)
        return [values[index] for index in range(len(self.arguments))]

    @staticmethod
    def _turn(numbered: tuple[int, Argument]) -> tuple[int, int]:
        """Clauses are read from the last, since each may run on to the end of the line."""
        index, argument = numbered
        return argument.stage, -index if argument.stage == CLAUSE else index

    def _left_over(self, reading: Reading) -> Refusal:
        word = reading.words.left[0]
        offers = [offer for argument in self.arguments for offer in argument.readings(reading)]
        expected = [choice for argument in reading.wanted for choice in argument.suggest(reading)]
        if near := one_slip_from(word.text, expected):
            offers.append(reading.words.respelt(word, near))
        return Refusal(f"“{word.text}” doesn't belong here. The form is: {self.usage}", *offers)


DECLARED: dict[str, Command] = {}  # By the topics that have been imported.


class _Commands(Mapping[str, Command]):
    """By name. A topic is imported when one of its commands is first wanted: importing all would slow a launch."""

    def __getitem__(self, name: str) -> Command:
        if name not in DECLARED:
            import_module(f"gm_companion.commands.topics.{TOPIC_OF[name]}")
        return DECLARED[name]

    def __contains__(self, name: object) -> bool:
        return name in TOPIC_OF

    def __iter__(self) -> Iterator[str]:
        return iter(TOPIC_OF)

    def __len__(self) -> int:
        return len(TOPIC_OF)


COMMANDS = _Commands()


def command(name: str, *arguments: Argument, also: str = "", example: str = "") -> Callable[[Handler], Handler]:
    """The handler gets the call and one value for each argument, and returns the message. Its docstring is the help."""

    def declare(handler: Handler) -> Handler:
        DECLARED[name] = Command(name, arguments, handler, tuple(also.split(", ")) if also else (), example)
        return handler

    return declare
